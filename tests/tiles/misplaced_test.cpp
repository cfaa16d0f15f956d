#include "wend/tiles/heuristics/misplaced.hpp"

#include <doctest/doctest.h>

#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/jumble.hpp"

namespace misplaced_test {

using namespace wend::tiles;

TEST_CASE("misplaced tiles leave out the blank, and follow each move") {
  CHECK(Misplaced(Puzzle<3>())(Board<3>{8, 1, 3, 4, 0, 2, 7, 6, 5}) == 5);

  wend::Random random(1);
  for (const Shape shape : {Shape{3, 3}, Shape{5, 2}, Shape{1, 4}}) {
    const Puzzle<> puzzle(shape, Goal::spiral());
    const Misplaced misplaced(puzzle);
    CHECK(misplaced(puzzle.goal()) == 0);
    for (int round = 0; round < 50; ++round) {
      const Board<> board = random_board(puzzle.goal(), random);
      CHECK(misplaced(board) <= Manhattan(puzzle)(board));
      for (const auto& [move, next] : neighbours(board)) {
        CHECK(misplaced.after(board, move, misplaced(board)) == misplaced(next));
      }
    }
  }
}

}  // namespace misplaced_test
