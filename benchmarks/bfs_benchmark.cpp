// Breadth-first search beside hand-written searches that keep the same kind of record: a hash table
// with open addressing and prefetching, or a bit for each rank. Those find only the length, which
// spares them the links to parents that the library keeps.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/system/block.hpp"
#include "wend/tiles/puzzle.hpp"

namespace {

using Word = std::uint64_t;

/// A hardest 3x3 board. Four bits a cell from the lowest, and then the blank's cell.
struct Tiles {
  static constexpr Word start = 0x7'103452768;
  static constexpr Word goal = 0x8'087654321;
  static constexpr int length = 31;

  template <class Add>
  static void children(Word board, Add add) {
    const Word blank = board >> 36;
    const auto slide = [&](Word from) {
      const Word tile = board >> (4 * from) & 15U;
      add(board ^ tile << (4 * from) ^ tile << (4 * blank) ^ (blank ^ from) << 36);
    };
    if (blank < 6) slide(blank + 3);
    if (blank > 2) slide(blank - 3);
    if (blank % 3 != 2) slide(blank + 1);
    if (blank % 3 != 0) slide(blank - 1);
  }
};

/// The towers of Hanoi with four pegs. Two bits a disk give its peg, from the smallest disk up.
template <int disks, int moves>
struct Hanoi {
  static constexpr Word start = 0;
  static constexpr Word goal = (Word{1} << 2 * disks) - 1;
  static constexpr int length = moves;  ///< Frame and Stewart's number.

  template <class Add>
  static void children(Word pegs, Add add) {
    std::array<int, 4> top{};  // Twice the number of each peg's smallest disk; 64 if it has none.
    for (Word peg = 0; peg < 4; ++peg) {
      const Word off = pegs ^ goal / 3 * peg;
      top[peg] = std::countr_zero(~(off | off >> 1) & goal / 3);
    }
    // Between any two pegs, the smaller of their top disks can move.
    for (Word a = 0; a < 3; ++a) {
      for (Word b = a + 1; b < 4; ++b) {
        if (const int disk = std::min(top[a], top[b]); disk < 64) add(pegs ^ (a ^ b) << disk);
      }
    }
  }
};

/// At most five eighths full, and on huge pages as the library's tables are.
class HashSet {
 public:
  [[nodiscard]] std::size_t bytes() const { return block_.size(); }
  void prefetch(Word key) const { wend::detail::prefetch(block_.as<Word>() + home(key)); }

  bool insert(Word key) {
    if (size_ > mask() / 8 * 5) grow();
    const bool is_new = put(key);
    size_ += is_new ? 1 : 0;
    return is_new;
  }

 private:
  using Block = wend::detail::Block;

  [[nodiscard]] std::size_t mask() const { return (std::size_t{1} << bits_) - 1; }
  [[nodiscard]] std::size_t home(Word key) const { return wend::detail::mix(key) >> (64 - bits_); }

  bool put(Word key) {
    Word* table = block_.as<Word>();  // A key + 1, or 0.
    std::size_t at = home(key);
    while (table[at] != 0 && table[at] != key + 1) at = (at + 1) & mask();
    return std::exchange(table[at], key + 1) == 0;
  }

  void grow() {
    const Block old = std::exchange(block_, Block::zeroed(sizeof(Word) << ++bits_));
    for (std::size_t i = 0; i < old.size() / sizeof(Word); ++i) {
      if (old.as<Word>()[i] != 0) put(old.as<Word>()[i] - 1);
    }
  }

  int bits_ = 10;
  std::size_t size_ = 0;
  Block block_ = Block::zeroed(sizeof(Word) << 10);
};

/// A bit for each Lehmer code of a 3x3 board.
class RankSet {
 public:
  [[nodiscard]] std::size_t bytes() const { return seen_.size() / 8; }
  static void prefetch(Word /*board*/) {}

  bool insert(Word board) {
    std::size_t rank = 0;
    Word codes = 0x876543210;  // Four bits a tile: how many smaller tiles are yet to come.
    for (std::size_t left = 9; left > 1; --left, board >>= 4) {
      const Word shift = 4 * (board & 15U);
      rank = rank * left + (codes >> shift & 15U);
      codes -= Word{0x111111110} << shift;
    }
    const bool is_new = !seen_[rank];
    seen_[rank] = true;
    return is_new;
  }

 private:
  std::vector<bool> seen_ = std::vector<bool>(362'880);
};

struct Outcome {
  int length = 0;
  std::uint64_t bytes = 0;
  std::uint64_t states = 0;
};

template <class Space, class Set>
Outcome by_hand() {
  Set seen;
  seen.insert(Space::start);
  std::vector<Word> layer{Space::start};
  std::vector<Word> next;
  std::array<Word, 128> batch{};
  Outcome outcome;
  bool found = false;
  while (!found) {
    ++outcome.length;
    for (std::size_t i = 0; i < layer.size() && !found;) {
      std::size_t count = 0;
      for (; i < layer.size() && count + 8 < batch.size(); ++i) {
        Space::children(layer[i], [&](Word child) {
          found |= child == Space::goal;
          seen.prefetch(batch[count++] = child);
        });
      }
      for (std::size_t k = 0; k < count; ++k) {
        if (seen.insert(batch[k])) next.push_back(batch[k]);
      }
    }
    outcome.states += next.size();
    layer.swap(next);
    next.clear();
  }
  outcome.bytes = seen.bytes() + (layer.capacity() + next.capacity()) * sizeof(Word);
  return outcome;
}

template <class Result>
Outcome outcome_of(const Result& result) {
  return {result.cost, result.stats.peak_bytes, result.stats.enqueued};
}

template <class Space>
Outcome from_lambdas() {
  const auto problem =
      wend::make_problem<Word>([](Word state, auto add) { Space::children(state, add); },
                               [](Word state) { return state == Space::goal; });
  return outcome_of(wend::solve(problem, Space::start, wend::Bfs{}));
}

Outcome puzzle() {
  const wend::tiles::Board<3> board{8, 6, 7, 2, 5, 4, 3, 0, 1};
  return outcome_of(wend::solve(wend::tiles::Puzzle<3>(), board, wend::Bfs{}));
}

template <class Space, Outcome (*search)()>
void measure(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    const Outcome outcome = search();
    if (outcome.length != Space::length) state.SkipWithError("wrong length");
    state.counters["bytes_a_state"] =
        static_cast<double>(outcome.bytes) / static_cast<double>(outcome.states);
  }
}

using Hanoi11 = Hanoi<11, 65>;
using Hanoi13 = Hanoi<13, 97>;

// NOLINTBEGIN(bugprone-macro-parentheses): these are template arguments
#define WEND_BFS_BENCHMARK(name, Space, ...) \
  BENCHMARK(measure<Space, __VA_ARGS__>)->Name(name)->Unit(benchmark::kMillisecond)
// NOLINTEND(bugprone-macro-parentheses)

WEND_BFS_BENCHMARK("3x3/ranked/wend", Tiles, puzzle);
WEND_BFS_BENCHMARK("3x3/ranked/by_hand", Tiles, by_hand<Tiles, RankSet>);
WEND_BFS_BENCHMARK("3x3/hashed/wend", Tiles, from_lambdas<Tiles>);
WEND_BFS_BENCHMARK("3x3/hashed/by_hand", Tiles, by_hand<Tiles, HashSet>);
WEND_BFS_BENCHMARK("hanoi11/hashed/wend", Hanoi11, from_lambdas<Hanoi11>);
WEND_BFS_BENCHMARK("hanoi11/hashed/by_hand", Hanoi11, by_hand<Hanoi11, HashSet>);
WEND_BFS_BENCHMARK("hanoi13/hashed/wend", Hanoi13, from_lambdas<Hanoi13>);
WEND_BFS_BENCHMARK("hanoi13/hashed/by_hand", Hanoi13, by_hand<Hanoi13, HashSet>);

}  // namespace
