#include "wend/tiles/erase_loops.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "wend/tiles/jumble.hpp"

namespace erase_loops_test {

using wend::tiles::Board;
using wend::tiles::Move;
using wend::tiles::Shape;

TEST_CASE("erase_loops agrees with erasing each loop as it closes") {
  wend::Random random(1);
  for (const Shape shape : {Shape{3, 1}, {2, 2}, {3, 2}, {3, 3}, {12, 12}}) {
    for (const std::size_t length : {0U, 1U, 2U, 50U, 1500U}) {
      std::vector<Move> moves;
      std::vector<Move> kept;
      std::vector<Board<>> path{Board<>(shape)};
      while (moves.size() < length) {
        Board<> board = path.back();
        board.move(moves.emplace_back(*wend::tiles::random_move(board, random)));
        kept.push_back(moves.back());
        path.erase(std::find(path.begin(), path.end(), board), path.end());
        path.push_back(board);
        kept.resize(path.size() - 1);
      }
      CHECK(wend::tiles::erase_loops(Board<>(shape), moves) == kept);
    }
  }
}

TEST_CASE("erase_loops obeys limits and refuses an illegal move") {
  const Board<> board({2, 2});
  std::vector<Move> moves;
  for (int i = 0; i < 1000; ++i) moves.insert(moves.end(), {Move::down, Move::up});
  CHECK(wend::tiles::erase_loops(board, moves) == std::vector<Move>{});
  CHECK_FALSE(wend::tiles::erase_loops(board, moves, {.max_bytes = 20'000}));
  CHECK_FALSE(wend::tiles::erase_loops(board, moves, {.max_seconds = 0}));
  CHECK_THROWS_AS(wend::tiles::erase_loops(board, std::vector{Move::up}), wend::Error);
}

}  // namespace erase_loops_test
