// Boards for the tests of the large-board solvers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "support/tiles_reference.hpp"

namespace wend_test {

/// Reversed, transposed, one row rotated, two far swaps, and one move from the goal. Where the
/// pattern is unsolvable, two tiles are swapped. The goal is at least 2x2.
inline std::vector<wend::tiles::Board<>> awkward_boards(const wend::tiles::Board<>& goal) {
  const auto width = static_cast<std::size_t>(goal.width());
  const auto height = static_cast<std::size_t>(goal.height());
  std::vector<Tiles> patterns(4, tiles_of(goal));
  std::reverse(patterns[0].begin(), patterns[0].end());
  for (std::size_t i = 0; i < width * height; ++i) {
    patterns[1][i] = static_cast<int>(goal.tiles()[i % height * width + i / height]);
  }
  std::rotate(patterns[2].begin(), patterns[2].begin() + 1, patterns[2].begin() + goal.width());
  std::swap(patterns[3][0], patterns[3][1]);
  std::vector<wend::tiles::Board<>> boards;
  for (Tiles& tiles : patterns) {
    if (!is_solvable(wend::tiles::Board<>(goal.shape(), tiles), goal)) {
      const std::size_t last = tiles.size() - 1;
      const std::size_t at = tiles[last] == 0 || tiles[last - 1] == 0 ? last - 2 : last;
      std::swap(tiles[at], tiles[at - 1]);
    }
    boards.emplace_back(goal.shape(), tiles);
  }
  boards.push_back(neighbours(goal).front().second);
  return boards;
}

/// Calls `visit(board)` for every board that can reach the goal.
template <class Visit>
void for_each_solvable(const wend::tiles::Board<>& goal, const Visit& visit) {
  if (goal.width() == 1 || goal.height() == 1) {
    for (const auto& entry : distances_from(goal)) visit({goal.shape(), entry.first});
    return;
  }
  Tiles tiles = tiles_of(goal);
  std::sort(tiles.begin(), tiles.end());
  do {
    const wend::tiles::Board<> board(goal.shape(), tiles);
    if (is_solvable(board, goal)) visit(board);
  } while (std::next_permutation(tiles.begin(), tiles.end()));
}

}  // namespace wend_test
