#include "wend/tiles/solver/refine.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/large_boards.hpp"
#include "support/tiles_reference.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"

namespace refine_test {

using namespace wend;
using namespace wend::tiles;
using wend_test::reaches;

/// Replays the solution, and holds it against that of `Instant`.
ResultOf<Puzzle<>> checked(const Puzzle<>& puzzle, const Board<>& board, const Refine& strategy,
                           const Limits& limits) {
  INFO(board.shape(), ": ", board.cells() < 200 ? to_string(board) : "");
  auto result = solve(puzzle, board, strategy, limits);
  REQUIRE(result);
  CHECK(reaches(board, result.actions, puzzle.goal()));
  CHECK(result.cost == std::ssize(result.actions));
  CHECK(result.cost <= solve(puzzle, board, Instant{}).cost);
  CHECK(result.lower_bound >= Manhattan(puzzle)(board));
  CHECK(result.lower_bound <= result.cost);
  CHECK(result.stats.expanded <= limits.max_expanded);
  return result;
}

TEST_CASE("Refine solves every shape up to 12x12, for each kind of goal") {
  Random random(1);
  for (int width = 1; width <= 12; ++width) {
    for (int height = 1; height <= 12; ++height) {
      const Shape shape{width, height};
      for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
        const Puzzle<> puzzle(shape, goal);
        const auto nodes = static_cast<std::uint64_t>(150 * shape.cells());
        checked(puzzle, random_board(puzzle.goal(), random), {}, {.max_expanded = nodes});
      }
    }
  }
}

TEST_CASE("Refine solves awkward and large boards, on any number of threads" *
          doctest::test_suite("threads")) {
  Random random(2);
  for (const Shape shape : {Shape{7, 7}, Shape{30, 2}, Shape{3, 25}, Shape{17, 14}}) {
    const Puzzle<> puzzle(shape, shape.width == 7 ? Goal::spiral() : Goal::blank_last());
    for (const Board<>& board : wend_test::awkward_boards(puzzle.goal())) {
      checked(puzzle, board, {.threads = 3}, {.max_expanded = 100'000});
    }
  }
  const Puzzle<> puzzle({32, 32}, Goal::spiral());
  const auto result = checked(puzzle, random_board(puzzle.goal(), random), {.threads = 2},
                              {.max_expanded = 3'000'000});
  CHECK(result.cost < 3 * result.lower_bound);  // Instant takes about four times the bound.
}

TEST_CASE("Refine takes far fewer moves than Instant on a long board") {
  Random random(10);
  for (const Shape shape : {Shape{2, 40}, Shape{35, 3}, Shape{6, 30}}) {
    const Puzzle<> puzzle(shape, shape.width == 6 ? Goal::spiral() : Goal::blank_last());
    const Board<> board = random_board(puzzle.goal(), random);
    const auto cost = checked(puzzle, board, {}, {.max_expanded = 400'000}).cost;
    CHECK(10 * cost < 7 * solve(puzzle, board, Instant{}).cost);
  }
}

TEST_CASE("Refine solves a jumbled board in about the moves of its jumble") {
  Random random(11);
  const Puzzle<> puzzle({40, 40}, Goal::blank_first());
  std::int64_t sum = 0;
  for (int i = 0; i < 3; ++i) {
    sum += checked(puzzle, jumble(puzzle.goal(), 300, random), {}, {.max_expanded = 600'000}).cost;
  }
  CHECK(sum < 3 * 360);  // Bands take about 450 each.
}

TEST_CASE("the trail ends at the goal, or at a limit" * doctest::test_suite("threads")) {
  Random random(12);
  for (const Shape shape : {Shape{4, 30}, Shape{25, 5}, Shape{13, 14}}) {
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Puzzle<> puzzle(shape, goal);
      const Board<> board = jumble(puzzle.goal(), 150 + random.below(300), random);
      checked(puzzle, board, {.threads = 2}, {.max_expanded = 2'000 + random.below(100'000)});
      CHECK(checked(puzzle, board, {}, {.max_expanded = 30'000, .max_bytes = 200'000})
                .stats.peak_bytes <= 200'000);
    }
  }
}

TEST_CASE("swaps far apart are solved, also when the blank starts at home") {
  const Puzzle<> puzzle({24, 20}, Goal::blank_last());
  std::vector<int> tiles(puzzle.goal().tiles().begin(), puzzle.goal().tiles().end());
  for (const std::size_t cell : {0U, 22U, 250U, 456U}) std::swap(tiles[cell], tiles[cell + 1]);
  const Board<> board({24, 20}, tiles);
  const detail::Grid start(board, puzzle.goal());
  REQUIRE(detail::suits_trail(start));
  detail::Budget budget({});
  detail::SharedBudget shared(budget, 1);
  Random random(13);
  const auto moves = detail::solve_by_beams(start, shared, {300'000}, random);
  REQUIRE(moves);
  CHECK(reaches(board, *moves, puzzle.goal()));
  CHECK(std::ssize(*moves) < solve(puzzle, board, Instant{}).cost / 2);
}

TEST_CASE("what Refine calls optimal is, and its bound holds" * doctest::test_suite("threads")) {
  for (const Shape shape : {Shape{3, 3}, Shape{4, 2}, Shape{2, 3}}) {
    const Puzzle<> puzzle(shape, Goal::spiral());
    const PatternTables tables(puzzle.goal(), TableSize::small, {.cache_folder = ""});
    std::size_t count = 0;
    for (const auto& [tiles, distance] : wend_test::distances_from(puzzle.goal())) {
      if (count++ % (shape.cells() > 6 ? 499 : 1) != 0) continue;
      const Refine strategy{count % 3 == 0 ? 2 : 1, 0, count % 2 == 0 ? &tables : nullptr};
      const auto cut = checked(puzzle, {shape, tiles}, strategy, {.max_expanded = 300});
      CHECK(cut.lower_bound <= distance);
      CHECK(checked(puzzle, {shape, tiles}, strategy, {}).lower_bound == distance);
    }
  }
}

TEST_CASE("a beam on the tables that is wide enough finds the shortest, on each vector path" *
          doctest::test_suite("threads")) {
  Random random(3);
  const Puzzle<> puzzle({4, 3});
  const PatternTables tables(puzzle.goal(), TableSize::small, {.cache_folder = ""});
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
    const Board<> board = random_board(puzzle.goal(), random);
    const auto shortest = solve(puzzle, board, IdaStar{LinearConflict(puzzle)}).cost;
    const auto beam = [&](std::int64_t bound) {
      detail::Budget budget({});
      detail::SharedBudget shared(budget, 3);
      return detail::pattern::TableBeam(
                 detail::TableAccess::wrap(detail::TableAccess::set(tables), simd), board, shared)
          .run(bound, {1'000'000});
    };
    const auto moves = beam(200);
    REQUIRE(moves);
    CHECK(std::ssize(*moves) == shortest);
    CHECK(reaches(board, *moves, puzzle.goal()));
    CHECK_FALSE(beam(shortest));
  }
}

TEST_CASE("a lightly jumbled 100x100 board is proved in few nodes") {
  Random random(4);
  const Puzzle<> puzzle({100, 100});
  const auto result = checked(puzzle, jumble(puzzle.goal(), 50, random), {}, {});
  CHECK(result.optimal);
  CHECK(result.cost <= 50);
  CHECK(result.stats.expanded < 1'000'000);
}

TEST_CASE("with one thread and a node limit Refine repeats, and more nodes buy fewer moves") {
  Random random(5);
  const Puzzle<> puzzle({12, 12});
  const Board<> board = random_board(puzzle.goal(), random);
  const auto run = [&](std::uint64_t seed, std::uint64_t nodes) {
    return checked(puzzle, board, {.seed = seed}, {.max_expanded = nodes}).actions;
  };
  const auto first = run(1, 30'000);
  CHECK(run(1, 30'000) == first);
  CHECK(run(2, 30'000) != first);
  CHECK(run(1, 1'000'000).size() < first.size());
}

TEST_CASE("Refine reports each gain, and obeys cancellation and the memory limit") {
  struct Watcher {
    wend::StopSource stop;
    std::vector<std::int64_t> costs;
    void on_solution(const ResultOf<Puzzle<>>& result) {
      costs.push_back(result.cost);
      if (costs.size() == 2) stop.request_stop();
    }
  } watcher;
  Random random(6);
  const Puzzle<> puzzle({10, 10});
  const Board<> board = random_board(puzzle.goal(), random);
  const auto result = solve(puzzle, board, Refine{},
                            {.max_expanded = 1U << 30, .stop = watcher.stop.get_token()}, watcher);
  CHECK(result.stopped_by == Status::cancelled);
  REQUIRE(watcher.costs.size() == 2);
  CHECK(watcher.costs[1] < watcher.costs[0]);
  for (const std::uint64_t bytes : {20'000U, 100'000U, 1'000'000U}) {
    CHECK(checked(puzzle, board, {}, {.max_expanded = 300'000, .max_bytes = bytes})
              .stats.peak_bytes <= bytes);
  }
}

TEST_CASE("Refine's proofs report to the observer as they go") {
  struct Watcher {
    std::vector<std::int64_t> bounds;
    void on_bound(std::int64_t bound) { bounds.push_back(bound); }
  } watcher;
  Random random(8);
  const Puzzle<> puzzle({4, 3});
  const Board<> board = random_board(puzzle.goal(), random);
  REQUIRE(solve(puzzle, board, Refine{}, {.max_expanded = 100'000'000}, watcher).optimal);
  // From the estimate on, each iteration raises the bound by two.
  for (std::int64_t bound = LinearConflict(puzzle)(board); bound < watcher.bounds.back();
       bound += 2) {
    CHECK(std::ranges::count(watcher.bounds, bound) == 1);
  }
}

TEST_CASE("Refine solves the best of several starts") {
  Random random(9);
  const Puzzle<> puzzle({3, 3});
  const std::vector<Board<>> starts{Board<3>{2, 1, 3, 4, 5, 6, 7, 8, 0},
                                    random_board(puzzle.goal(), random),
                                    random_board(puzzle.goal(), random)};
  const auto result = solve_from_any(puzzle, starts, Refine{});
  CHECK(reaches(starts[result.start], result.actions, puzzle.goal()));
  CHECK(result.cost == solve_from_any(puzzle, starts, IdaStar{Manhattan(puzzle)}).cost);
}

TEST_CASE("shorten keeps the end, and takes out loops and detours" *
          doctest::test_suite("threads")) {
  Random random(7);
  for (const Shape shape :
       {Shape{1, 1}, Shape{6, 1}, Shape{2, 2}, Shape{3, 3}, Shape{2, 9}, Shape{8, 6}}) {
    const Puzzle<> puzzle(shape);
    const Board<> board = random_board(puzzle.goal(), random);
    const auto moves = solve(puzzle, board, Instant{}).actions;
    const auto shorter = shorten(board, moves, {.max_expanded = 100'000}, 2);
    CHECK(reaches(board, shorter, puzzle.goal()));
    CHECK(shorter.size() + (shape.cells() > 40 ? moves.size() / 10 : 0) <= moves.size());
    CHECK(reaches(board, shorten(board, moves, {.max_seconds = 0}), puzzle.goal()));
  }
  // Ten steps round a 2x2 block are two the other way.
  using enum Move;
  const std::vector<Move> detour{right, down, left, up, right, down, left, up, right, down};
  CHECK(shorten(Board<3>{}, detour) == std::vector<Move>{down, right});
  CHECK_THROWS_AS(shorten(Board<3>{}, std::vector{left}), Error);
}

}  // namespace refine_test
