// The generic IDA* with Manhattan distance, beside a loop written by hand for the 15-puzzle,
// and with a transposition table on the boards of $WEND_DATA_DIR/korf100-astar5.txt.
#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "wend/core/result_summary.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"

namespace {

using namespace wend::tiles;

std::vector<Board<4>> sample_boards() {
  wend::Random random(1);
  std::vector<Board<4>> boards(12);
  for (auto& board : boards) board = jumble(board, 70, random);
  return boards;
}

/// In place, with tables of each cell's neighbours and of each move's change to the distance.
class HandWritten {
 public:
  HandWritten() {
    const Shape shape{4, 4};
    for (std::size_t blank = 0; blank < 16; ++blank) {
      const int to = static_cast<int>(blank);
      for (const Move move : all_moves) {
        if (!wend::detail::is_legal(shape, to, move)) continue;
        const int from = to + wend::detail::blank_step(shape, move);
        neighbours_[blank][counts_[blank]++] = static_cast<std::size_t>(from);
        for (int tile = 1; tile < 16; ++tile) {
          change_[static_cast<std::size_t>(tile)][static_cast<std::size_t>(from)][blank] =
              wend::detail::cell_distance(shape, to, tile - 1) -
              wend::detail::cell_distance(shape, from, tile - 1);
        }
      }
    }
  }

  std::uint64_t generated_solving(const Board<4>& board, int estimate) {
    std::copy(board.tiles().begin(), board.tiles().end(), tiles_.begin());
    generated_ = 0;
    const auto blank = static_cast<std::size_t>(board.blank());
    for (int bound = estimate; !search(blank, 16, estimate, bound);) bound += 2;
    return generated_;
  }

 private:
  bool search(std::size_t blank, std::size_t back, int estimate, int room) {
    if (estimate == 0) return true;
    for (std::size_t i = 0; i < counts_[blank]; ++i) {
      const std::size_t from = neighbours_[blank][i];
      if (from == back) continue;
      ++generated_;
      const std::size_t tile = tiles_[from];
      const int next = estimate + change_[tile][from][blank];
      if (next >= room) continue;
      tiles_[blank] = tile;
      if (search(from, blank, next, room - 1)) return true;
      tiles_[from] = tile;
    }
    return false;
  }

  std::array<std::array<std::size_t, 4>, 16> neighbours_{};
  std::array<std::size_t, 16> counts_{};
  std::array<std::array<std::array<int, 16>, 16>, 16> change_{};
  std::array<std::size_t, 16> tiles_{};
  std::uint64_t generated_ = 0;
};

template <class Solve>
void measure(benchmark::State& state, Solve generated_solving) {
  const auto boards = sample_boards();
  std::uint64_t generated = 0;
  for ([[maybe_unused]] auto _ : state) {
    for (const auto& board : boards) generated += generated_solving(board);
  }
  state.counters["generated"] = {static_cast<double>(generated), benchmark::Counter::kIsRate};
}

const Puzzle<4> puzzle;

void ida_generic(benchmark::State& state) {
  const wend::IdaStar strategy{Manhattan<4>(puzzle)};
  measure(state, [&](const auto& b) { return wend::solve(puzzle, b, strategy).stats.generated; });
}

void ida_hand_written(benchmark::State& state) {
  const Manhattan<4> manhattan(puzzle);
  HandWritten loop;
  measure(state, [&](const auto& b) { return loop.generated_solving(b, manhattan(b)); });
}

/// The argument is the table's size in MiB.
void ida_transpositions(benchmark::State& state) {
  const char* folder = std::getenv("WEND_DATA_DIR");  // NOLINT(concurrency-mt-unsafe)
  std::ifstream file(std::string(folder != nullptr ? folder : ".") + "/korf100-astar5.txt");
  if (!file) return state.SkipWithError("WEND_DATA_DIR has no korf100-astar5.txt");
  std::vector<Board<4>> boards;
  for (BoardReader reader{TextSource(file)}; const auto board = reader.next();)
    boards.emplace_back(*board);

  const Puzzle<4> korfs(Goal::blank_first().board({4, 4}));
  const auto bytes = static_cast<std::uint64_t>(state.range(0)) << 20;
  const wend::IdaStar strategy{Manhattan<4>(korfs), 1, bytes};
  wend::ResultSummary summary;
  for ([[maybe_unused]] auto _ : state) {
    summary = {};
    for (const auto& board : boards) summary.add(wend::solve(korfs, board, strategy));
  }
  state.counters["generated"] = static_cast<double>(summary.stats.generated);
  state.counters["moves"] = static_cast<double>(summary.total_cost);
}

BENCHMARK(ida_transpositions)->Arg(0)->Arg(256)->Unit(benchmark::kMillisecond);
BENCHMARK(ida_generic)->Unit(benchmark::kMillisecond);
BENCHMARK(ida_hand_written)->Unit(benchmark::kMillisecond);

}  // namespace
