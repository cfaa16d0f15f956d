#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "wend/tiles/board.hpp"

namespace wend::tiles {

/// Whether moves can turn `board` into `goal`. Exact, in time proportional to the cells.
template <int W, int H>
bool is_solvable(const Board<W, H>& board, const Board<W, H>& goal) {
  if (board.shape() != goal.shape()) return false;
  if (detail::is_single_line(board.shape())) {
    // In one line, tiles never pass each other.
    for (int i = 0; i + 1 < board.cells(); ++i) {
      if (board[i < board.blank() ? i : i + 1] != goal[i < goal.blank() ? i : i + 1]) return false;
    }
    return true;
  }
  // A move is one swap and one step of the blank, so the swaps that sort the board and the blank's
  // distance from home have the same parity. Every board where they do can be solved.
  const std::vector<int> home = detail::cells_by_tile(goal);
  std::vector<std::size_t> target;
  target.reserve(home.size());
  for (const auto tile : board.tiles()) target.push_back(static_cast<std::size_t>(home[tile]));
  int swaps = 0;
  for (std::size_t cell = 0; cell < target.size(); ++cell) {
    for (; target[cell] != cell; ++swaps) std::swap(target[cell], target[target[cell]]);
  }
  return (swaps + detail::cell_distance(board.shape(), board.blank(), goal.blank())) % 2 == 0;
}

/// The reason why `board` cannot reach `goal`, as a clause; empty if it can.
template <int W, int H>
std::string why_unsolvable(const Board<W, H>& board, const Board<W, H>& goal) {
  if (is_solvable(board, goal)) return "";
  if (board.shape() != goal.shape()) return "its shape differs from the goal's";
  return detail::is_single_line(board.shape())
             ? "in a single line, tiles never pass each other"
             : "its parity differs from the goal's, and no move changes that";
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
