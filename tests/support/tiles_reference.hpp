// A plain exhaustive search of the puzzle that shares no search code with the library.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/jumble.hpp"

namespace wend_test {

using Tiles = std::vector<int>;

template <int W, int H>
Tiles tiles_of(const wend::tiles::Board<W, H>& board) {
  return {board.tiles().begin(), board.tiles().end()};
}

/// The distance from the goal of every board that can reach it.
inline std::map<Tiles, int> distances_from(const wend::tiles::Board<>& goal) {
  const int width = goal.width();
  std::map<Tiles, int> distance{{tiles_of(goal), 0}};
  std::deque<std::pair<Tiles, int>> queue{{tiles_of(goal), goal.blank()}};
  for (; !queue.empty(); queue.pop_front()) {
    const Tiles& tiles = queue.front().first;
    const int blank = queue.front().second;
    const int next_distance = distance.at(tiles) + 1;
    for (const int cell : {blank - width, blank + width, blank - 1, blank + 1}) {
      if (cell < 0 || cell >= goal.cells()) continue;
      if (cell / width != blank / width && cell % width != blank % width) continue;
      Tiles next = tiles;
      std::swap(next[static_cast<std::size_t>(blank)], next[static_cast<std::size_t>(cell)]);
      if (distance.emplace(next, next_distance).second) queue.emplace_back(next, cell);
    }
  }
  return distance;
}

/// Whether the moves are all legal and lead from the board to the goal.
template <int W, int H>
bool reaches(const wend::tiles::Board<W, H>& board, std::span<const wend::tiles::Move> moves,
             const wend::tiles::Board<W, H>& goal) {
  using wend::tiles::Move;
  Tiles tiles = tiles_of(board);
  int row = board.blank() / board.width();
  int column = board.blank() % board.width();
  const auto blank = [&]() -> int& {
    const int cell = row * board.width() + column;
    return tiles[static_cast<std::size_t>(cell)];
  };
  for (const Move move : moves) {
    int& before = blank();
    row += static_cast<int>(move == Move::up) - static_cast<int>(move == Move::down);
    column += static_cast<int>(move == Move::left) - static_cast<int>(move == Move::right);
    if (row < 0 || row >= board.height() || column < 0 || column >= board.width()) return false;
    std::swap(before, blank());
  }
  return tiles == tiles_of(goal);
}

/// One goal of each kind: the three named ones and a random board.
inline std::vector<wend::tiles::Goal> goals_of_each_kind(wend::tiles::Shape shape) {
  using wend::tiles::Goal;
  wend::Random random(static_cast<std::uint64_t>(shape.cells()));
  return {Goal::blank_last(), Goal::blank_first(), Goal::spiral(),
          Goal(wend::tiles::random_board(Goal::spiral().board(shape), random))};
}

}  // namespace wend_test
