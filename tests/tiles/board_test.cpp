#include "wend/tiles/board.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <sstream>

#include "support/tiles_reference.hpp"
#include "wend/core/replay.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/puzzle.hpp"

namespace board_test {

using namespace wend::tiles;
using namespace wend_test;

static_assert(wend::Problem<Puzzle<>> && wend::InPlace<Puzzle<>> && wend::UnitCost<Puzzle<>>);
static_assert(wend::Reversible<Puzzle<>> && wend::Prechecked<Puzzle<>>);
static_assert(wend::Packable<Puzzle<4>> && wend::Packable<Puzzle<5>> && !wend::Packable<Puzzle<>>);
static_assert(wend::Rankable<Puzzle<3>> && !wend::Rankable<Puzzle<4>>);

TEST_CASE("a move names the direction of the tile") {
  Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};
  CHECK_FALSE(board.can_move(Move::up));
  board.move(Move::left);
  CHECK(to_string(board) == "1 2 3/4 6 8/7 5 0");
  board.move(Move::down);
  std::ostringstream out;
  out << board << ' ' << Move::down << ' ' << board.shape() << ' ' << Goal::spiral();
  CHECK(out.str() == "1 2 3/4 6 0/7 5 8 D 3x3 spiral");
}

TEST_CASE("a board is always valid") {
  CHECK_THROWS_WITH_AS((Board<2>{1, 1, 2, 0}), "tile 1 is given twice", wend::Error);
  CHECK_THROWS_WITH_AS((Board<2>{1, -1, 2, 0}), "a 2x2 board has no tile -1", wend::Error);
  CHECK_THROWS_WITH_AS((Board<2>{1, 0}), "a 2x2 board has 4 cells, not 2", wend::Error);
  CHECK_THROWS_AS(Board<>(Shape{0, 3}), wend::Error);
  CHECK_THROWS_AS(Board<>(Shape{2'000'000'000, 2'000'000'000}), wend::Error);
  CHECK_THROWS_AS((Board<3, 2>(Board<>(Shape{2, 3}))), wend::Error);
}

TEST_CASE("fixed and run-time sizes agree") {
  wend::Random a(1);
  wend::Random b(1);
  CHECK(Board<>(jumble(Board<100>(), 5000, a)) == jumble(Board<>(Shape{100, 100}), 5000, b));
  CHECK(Board<>(random_board(Board<2, 7>(), a)) == random_board(Board<>(Shape{2, 7}), b));
  for (int side = 1; side <= 100; ++side) {
    const Board<> goal(Shape{side, side});
    CHECK(is_solvable(jumble(goal, 1000, a), goal));
    CHECK(is_solvable(random_board(goal, a), goal));
  }
}

TEST_CASE("the named goals") {
  CHECK(to_string(Goal::blank_last().board({3, 2})) == "1 2 3/4 5 0");
  CHECK(to_string(Goal::blank_first().board({3, 2})) == "0 1 2/3 4 5");
  CHECK(to_string(Goal::spiral().board({3, 3})) == "1 2 3/8 0 4/7 6 5");
  CHECK(to_string(Goal::spiral().board({4, 4})) == "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
  CHECK(to_string(Goal::spiral().board({2, 3})) == "1 2/0 3/5 4");
  CHECK(to_string(Goal::spiral().board({1, 3})) == "1/2/0");
  CHECK_THROWS_AS(static_cast<void>(Goal(Board<2>()).board({3, 3})), wend::Error);
}

TEST_CASE("solvability agrees with exhaustive search on every shape up to 9 cells") {
  for (int width = 1; width <= 9; ++width) {
    for (int height = 1; width * height <= 9; ++height) {
      const Shape shape{width, height};
      auto goals = goals_of_each_kind(shape);
      if (shape.cells() == 9) goals = {goals.back()};
      for (const Goal& named : goals) {
        const Board<> goal = named.board(shape);
        const auto reachable = distances_from(goal);
        Tiles tiles(static_cast<std::size_t>(shape.cells()));
        std::iota(tiles.begin(), tiles.end(), 0);
        int wrong = 0;
        do {
          wrong += static_cast<int>(is_solvable(Board<>(shape, tiles), goal) !=
                                    reachable.contains(tiles));
        } while (std::next_permutation(tiles.begin(), tiles.end()));
        CHECK_MESSAGE(wrong == 0, to_string(goal));
      }
    }
  }
}

TEST_CASE("random boards are uniform over the solvable ones") {
  wend::Random random(7);
  for (const Shape shape : {Shape{2, 2}, Shape{3, 2}, Shape{5, 1}}) {
    const Board<> goal(shape);
    const auto reachable = distances_from(goal);
    std::map<Tiles, int> counts;
    for (std::size_t i = 0; i < 200 * reachable.size(); ++i)
      ++counts[tiles_of(random_board(goal, random))];
    CHECK(counts.size() == reachable.size());
    for (const auto& entry : counts) {
      CHECK(reachable.contains(entry.first));
      CHECK(std::abs(entry.second - 200) < 70);  // Five standard deviations.
    }
  }
}

TEST_CASE("a jumble never undoes its last move") {
  // The 2x2 boards form one cycle of 12, so such a walk goes round it.
  const auto distance = distances_from(Board<2>());
  wend::Random random(3);
  for (int moves = 0; moves <= 12; ++moves) {
    const auto board = jumble(Board<2>(), static_cast<std::uint64_t>(moves), random);
    CHECK(distance.at(tiles_of(board)) == std::min(moves, 12 - moves));
  }
}

TEST_CASE("neighbours come in the order of the moves, and replay checks each move") {
  const Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};
  const auto next = neighbours(board);
  REQUIRE(next.size() == 3);
  CHECK(next[0].first == Move::down);
  CHECK(to_string(next[2].second) == "1 2 3/4 6 8/0 7 5");
  std::vector moves{Move::left, Move::down, Move::right, Move::up, Move::left};
  CHECK(wend::replay(Puzzle<3>(), board, moves).back() == Board<3>());
  moves.push_back(Move::left);
  CHECK_THROWS_AS(wend::replay(Puzzle<3>(), board, moves), wend::Error);
}

}  // namespace board_test
