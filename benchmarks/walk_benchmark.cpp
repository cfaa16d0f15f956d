// Steps a second of the random walk, beside a textbook walk that copies boards and scans a deque.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/random_walk.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/puzzle.hpp"

namespace {

using wend::tiles::Board;
using wend::tiles::Puzzle;
using wend::tiles::Shape;

Shape shape_of(const benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  return {side, side};
}

Board<> start_of(Shape shape) {
  wend::Random random(1);
  return wend::tiles::random_board(Board<>(shape), random);
}

/// As a user calls it: with limits, statistics and the path.
template <int Side>
void library_walk(benchmark::State& state) {
  const Puzzle<Side> puzzle(shape_of(state));
  const Board<Side> start(start_of(shape_of(state)));
  wend::RandomWalk walk{.tabu = static_cast<std::size_t>(state.range(1)), .max_steps = 1'000'000};
  std::uint64_t steps = 0;
  for ([[maybe_unused]] auto iteration : state) {
    ++walk.seed;
    steps += wend::solve(puzzle, start, walk).stats.expanded;
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(steps));
}

using Tiles = std::vector<int>;

std::vector<Tiles> textbook_neighbours(const Tiles& tiles, std::size_t side) {
  const auto blank =
      static_cast<std::size_t>(std::find(tiles.begin(), tiles.end(), 0) - tiles.begin());
  std::vector<Tiles> found;
  found.reserve(4);
  const auto add = [&](std::size_t cell) {
    Tiles& next = found.emplace_back(tiles);
    std::swap(next[blank], next[cell]);
  };
  if (blank >= side) add(blank - side);
  if (blank + side < tiles.size()) add(blank + side);
  if (blank % side > 0) add(blank - 1);
  if (blank % side + 1 < side) add(blank + 1);
  return found;
}

void textbook_walk(benchmark::State& state) {
  const Board<> start = start_of(shape_of(state));
  const Board<> solved(shape_of(state));
  const Tiles goal(solved.tiles().begin(), solved.tiles().end());
  Tiles tiles(start.tiles().begin(), start.tiles().end());
  std::deque<Tiles> recent;
  wend::Random random(1);
  for ([[maybe_unused]] auto iteration : state) {
    std::vector<Tiles> free;
    for (;; recent.pop_front()) {
      free = textbook_neighbours(tiles, static_cast<std::size_t>(start.width()));
      std::erase_if(free, [&](const Tiles& next) {
        return std::find(recent.begin(), recent.end(), next) != recent.end();
      });
      if (!free.empty()) break;
    }
    recent.push_back(std::move(tiles));
    if (std::cmp_greater(recent.size(), state.range(1))) recent.pop_front();
    tiles = std::move(free[random.below(static_cast<std::uint32_t>(free.size()))]);
    bool done = tiles == goal;
    benchmark::DoNotOptimize(done);
  }
  state.SetItemsProcessed(state.iterations());
}

BENCHMARK(textbook_walk)->ArgNames({"side", "tabu"})->ArgsProduct({{3, 4, 5}, {20}});
BENCHMARK(library_walk<3>)->ArgNames({"side", "tabu"})->ArgsProduct({{3}, {20, 10'000}});
BENCHMARK(library_walk<4>)->ArgNames({"side", "tabu"})->ArgsProduct({{4}, {20, 10'000}});
BENCHMARK(library_walk<5>)->ArgNames({"side", "tabu"})->ArgsProduct({{5}, {20, 10'000}});
BENCHMARK(library_walk<wend::tiles::dynamic>)
    ->ArgNames({"side", "tabu"})
    ->ArgsProduct({{5, 100}, {20, 10'000}});

}  // namespace
