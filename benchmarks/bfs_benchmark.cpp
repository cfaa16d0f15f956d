// Breadth-first search of a hardest 3x3 board, beside `std::queue` with `std::unordered_set`.
#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <queue>
#include <string>
#include <unordered_set>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/tiles/puzzle.hpp"

namespace {

using wend::tiles::Board;
using wend::tiles::Puzzle;

constexpr int hardest_length = 31;
Board<3> hardest() { return {8, 6, 7, 2, 5, 4, 3, 0, 1}; }

void library_bfs(benchmark::State& state) {
  const Puzzle<3> puzzle;
  const Board<3> start = hardest();
  for ([[maybe_unused]] auto iteration : state) {
    if (wend::solve(puzzle, start, wend::Bfs{}).cost != hardest_length) {
      state.SkipWithError("wrong length");
    }
  }
}

/// A board as a short string, which needs no hash written and no allocation.
struct AsString {
  using Key = std::string;
  static Key of(const Board<3>& board) { return {board.tiles().begin(), board.tiles().end()}; }
  static Key slide(Key key, std::size_t blank, std::size_t from) {
    std::swap(key[blank], key[from]);
    return key;
  }
};

/// A board as a word with four bits a cell: the baseline at its quickest.
struct AsWord {
  using Key = std::uint64_t;
  static Key of(const Board<3>& board) {
    Key key = 0;
    for (const auto tile : board.tiles()) key = key >> 4 | Key{tile} << 32;
    return key;
  }
  static Key slide(Key key, std::size_t blank, std::size_t from) {
    const Key tile = key >> (4 * from) & 15U;
    return key - (tile << (4 * from)) + (tile << (4 * blank));
  }
};

/// Finds only the length, which spares it the parent links that the library keeps.
template <class Form>
int textbook_length(const Board<3>& start) {
  struct Entry {
    typename Form::Key key;
    std::size_t blank;
    int depth;
  };
  const auto goal = Form::of(Board<3>());
  std::unordered_set<typename Form::Key> seen{Form::of(start)};
  std::queue<Entry> queue;
  queue.push({Form::of(start), static_cast<std::size_t>(start.blank()), 0});
  for (; !queue.empty(); queue.pop()) {
    const auto& [key, blank, depth] = queue.front();
    for (const std::size_t from : {blank + 3, blank - 3, blank + 1, blank - 1}) {
      if (from >= 9 || (from / 3 != blank / 3 && from % 3 != blank % 3)) continue;
      const auto child = Form::slide(key, blank, from);
      if (child == goal) return depth + 1;
      if (seen.insert(child).second) queue.push({child, from, depth + 1});
    }
  }
  return -1;
}

template <class Form>
void textbook_bfs(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    if (textbook_length<Form>(hardest()) != hardest_length) state.SkipWithError("wrong length");
  }
}

BENCHMARK(library_bfs)->Unit(benchmark::kMillisecond);
BENCHMARK(textbook_bfs<AsString>)->Unit(benchmark::kMillisecond);
BENCHMARK(textbook_bfs<AsWord>)->Unit(benchmark::kMillisecond);

}  // namespace
