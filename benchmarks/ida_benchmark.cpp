// IDA* with Manhattan distance, generic and through the `Solver`, beside a loop written by hand for
// the 15-puzzle; and with a transposition table on the boards of $WEND_DATA_DIR/korf100-astar5.txt.
#include <benchmark/benchmark.h>

#include <algorithm>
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
#include "wend/tiles/solver.hpp"

namespace {

using namespace wend::tiles;

std::vector<Board<4>> sample_boards() {
  wend::Random random(1);
  std::vector<Board<4>> boards(12);
  for (auto& board : boards) board = jumble(board, 70, random);
  return boards;
}

/// A recursion in place. It reads a table of changes by tile, source and target, and tests the
/// bound before it moves. Its arrays are static, which is quicker than reaching them through
/// `this`.
class HandWritten {
 public:
  static void prepare() {
    const Shape shape{4, 4};
    for (int blank = 0; blank < 16; ++blank) {
      int* next = neighbours_[blank];
      for (const Move move : all_moves) {
        if (!wend::detail::is_legal(shape, blank, move)) continue;
        const int from = *next++ = blank + wend::detail::blank_step(shape, move);
        for (int tile = 1; tile < 16; ++tile) {
          change_[tile][from][blank] = wend::detail::cell_distance(shape, blank, tile - 1) -
                                       wend::detail::cell_distance(shape, from, tile - 1);
        }
      }
      *next = -1;
    }
  }

  static std::uint64_t generated_solving(const Board<4>& board, int estimate) {
    std::copy(board.tiles().begin(), board.tiles().end(), tiles_);
    generated_ = 0;
    for (int bound = estimate; !search(board.blank(), -1, estimate, bound);) bound += 2;
    return generated_;
  }

 private:
  static bool search(int blank, int back, int estimate, int room) {
    if (estimate == 0) return true;
    for (const int* cell = neighbours_[blank]; *cell >= 0; ++cell) {
      const int from = *cell;
      if (from == back) continue;
      ++generated_;
      const int tile = tiles_[from];
      const int next = estimate + change_[tile][from][blank];
      if (next >= room) continue;
      tiles_[blank] = tile;
      if (search(from, blank, next, room - 1)) return true;
      tiles_[from] = tile;
    }
    return false;
  }

  // NOLINTBEGIN(*-avoid-c-arrays)
  static inline int neighbours_[16][5];
  static inline int change_[16][16][16];
  static inline int tiles_[16];
  // NOLINTEND(*-avoid-c-arrays)
  static inline std::uint64_t generated_ = 0;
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

void ida_solver(benchmark::State& state) {
  Solver solver(
      {.strategy = StrategyChoice::idastar, .heuristic = HeuristicChoice::manhattan, .threads = 1});
  measure(state, [&](const auto& b) { return solver.solve(b).stats.generated; });
}

void ida_hand_written(benchmark::State& state) {
  const Manhattan<4> manhattan(puzzle);
  HandWritten::prepare();
  measure(state, [&](const auto& b) { return HandWritten::generated_solving(b, manhattan(b)); });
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
BENCHMARK(ida_solver)->Unit(benchmark::kMillisecond);
BENCHMARK(ida_hand_written)->Unit(benchmark::kMillisecond);

}  // namespace
