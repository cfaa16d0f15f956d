#include "wend/tiles/large/instant.hpp"

#include <doctest/doctest.h>

#include <vector>

#include "support/large_boards.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/solve.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"

namespace instant_test {

using namespace wend;
using namespace wend::tiles;

bool solves(const Puzzle<>& puzzle, const Board<>& board) {
  const auto result = solve(puzzle, board, Instant{});
  return result && wend_test::reaches(board, result.actions, puzzle.goal()) &&
         result.cost == std::ssize(result.actions) &&
         result.lower_bound == Manhattan<>(puzzle)(board);
}

#ifdef NDEBUG
constexpr int stride = 1;
#else
constexpr int stride = 13;  // The sanitizers' builds would take a minute over them all.
#endif

TEST_CASE("Instant solves every solvable board of up to 9 cells") {
  for (int width = 1; width <= 9; ++width) {
    for (int height = 1; width * height <= 9; ++height) {
      for (const Goal& goal : wend_test::goals_of_each_kind({width, height})) {
        const Puzzle<> puzzle({width, height}, goal);
        int failures = 0;
        int count = 0;
        wend_test::for_each_solvable(puzzle.goal(), [&](const Board<>& board) {
          if (count++ % stride != 0) return;
          const auto result = solve(puzzle, board, Instant{});
          if (!wend_test::reaches(board, result.actions, puzzle.goal())) ++failures;
        });
        CHECK_MESSAGE(failures == 0, to_string(puzzle.goal()));
      }
    }
  }
}

TEST_CASE("Instant solves random and awkward boards of every shape") {
  std::vector<Shape> shapes{{100, 2}, {2, 100}, {1, 100}, {100, 1}, {3, 70}, {37, 23}};
  for (int i = 0; i < 144; ++i) shapes.push_back({i % 12 + 1, i / 12 + 1});
  Random random(1);
  for (const Shape shape : shapes) {
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Puzzle<> puzzle(shape, goal);
      std::vector<Board<>> boards{puzzle.goal(), jumble(puzzle.goal(), 20, random)};
      for (int i = 0; i < 3; ++i) boards.push_back(random_board(puzzle.goal(), random));
      if (shape.width > 1 && shape.height > 1) {
        for (const auto& board : wend_test::awkward_boards(puzzle.goal())) boards.push_back(board);
      }
      for (const auto& board : boards) REQUIRE_MESSAGE(solves(puzzle, board), to_string(board));
    }
  }
}

TEST_CASE("Instant on a 100x100 board") {
  const Puzzle<> puzzle({100, 100});
  Random random(2);
  const Board<> board = random_board(puzzle.goal(), random);

  SUBCASE("takes about four times the Manhattan distance") {
    const auto result = solve(puzzle, board, Instant{});
    CHECK(wend_test::reaches(board, result.actions, puzzle.goal()));
    CHECK(result.cost < 2'700'000);
    CHECK(result.stats.peak_bytes >= result.actions.size());
  }
  SUBCASE("obeys each limit") {
    const auto cut = solve(puzzle, board, Instant{}, {.max_expanded = 10});
    CHECK(cut.status == Status::node_limit);
    CHECK(cut.stats.expanded == 10);
    CHECK(replay(puzzle, board, cut.partial, [](const auto&) {}) != board);
    CHECK(solve(puzzle, board, Instant{}, {.max_seconds = 0}).status == Status::time_limit);
    CHECK(solve(puzzle, board, Instant{}, {.max_bytes = 1 << 20}).status == Status::memory_limit);
    const wend::StopSource source;
    source.request_stop();
    CHECK(solve(puzzle, board, Instant{}, {.stop = source.get_token()}).status ==
          Status::cancelled);
  }
}

TEST_CASE("Instant takes fixed sizes and several starts") {
  const std::vector<Board<3>> starts{
      {2, 1, 3, 4, 5, 6, 7, 8, 0}, {8, 6, 7, 2, 5, 4, 3, 0, 1}, {1, 2, 3, 4, 5, 6, 7, 0, 8}};
  const auto result = solve_from_any(Puzzle<3>(), starts, Instant{});
  CHECK(result.start == 2);
  CHECK(result.cost == 1);
  CHECK(result.optimal);
  CHECK(solve(Puzzle<3>(), starts[0], Instant{}).status == Status::unsolvable);
}

}  // namespace instant_test
