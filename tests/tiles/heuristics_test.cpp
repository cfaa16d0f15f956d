#include <doctest/doctest.h>

#include <algorithm>

#include "support/tiles_reference.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"

namespace heuristics_test {

using namespace wend::tiles;
using namespace wend_test;

static_assert(wend::Incremental<Manhattan<4>, Puzzle<4>>);
static_assert(wend::Incremental<LinearConflict<>, Puzzle<>>);

TEST_CASE("no heuristic overestimates on any 3x3 board") {
  const Puzzle<3> puzzle;
  const auto distances = distances_from(puzzle.goal());
  REQUIRE(distances.size() == 181'440);
  const Manhattan manhattan(puzzle);
  const LinearConflict conflict(puzzle);
  double sum = 0;
  int farthest = 0;
  int wrong = 0;
  for (const auto& entry : distances) {
    const Board<3> board({3, 3}, entry.first);
    sum += entry.second;
    farthest += static_cast<int>(entry.second >= 31);
    wrong += static_cast<int>(manhattan(board) > conflict(board) || conflict(board) > entry.second);
  }
  CHECK(wrong == 0);
  CHECK(farthest == 2);
  CHECK(sum / 181'440 == doctest::Approx(21.9724).epsilon(1e-5));
}

TEST_CASE("linear conflict counts the tiles that must leave, not the pairs") {
  const Puzzle<3> puzzle;
  const Board<3> reversed_row{3, 2, 1, 4, 5, 6, 7, 8, 0};
  CHECK(Manhattan(puzzle)(reversed_row) == 4);
  CHECK(LinearConflict(puzzle)(reversed_row) == 8);
}

template <int W, int H>
void check_incremental(Shape shape) {
  for (const Goal& goal : goals_of_each_kind(shape)) {
    const Puzzle<W, H> puzzle(shape, goal);
    const Manhattan manhattan(puzzle);
    const LinearConflict conflict(puzzle);
    wend::Random random(5);
    Board<W, H> board = puzzle.goal();
    CHECK(conflict(board) == 0);
    for (int step = 0; step < 500; ++step) {
      const Board<W, H> before = board;
      const Move move = *random_move(board, random);
      board.move(move);
      REQUIRE(manhattan.after(before, move, manhattan(before)) == manhattan(board));
      REQUIRE(conflict.after(before, move, conflict(before)) == conflict(board));
    }
  }
}

TEST_CASE("the incremental values equal the recomputed ones") {
  check_incremental<4, 4>({4, 4});
  for (const Shape shape : {Shape{2, 5}, Shape{7, 3}, Shape{1, 4}, Shape{4, 1}}) {
    check_incremental<dynamic, dynamic>(shape);
  }
}

}  // namespace heuristics_test
