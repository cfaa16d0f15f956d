// Neighbours, random moves and random solvable boards.
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/legal_moves.hpp"
#include "wend/tiles/solvable.hpp"

namespace wend::tiles {

/// Every board one move away, with its move, in the order up, down, left, right.
template <int W, int H>
std::vector<std::pair<Move, Board<W, H>>> neighbours(const Board<W, H>& board) {
  std::vector<std::pair<Move, Board<W, H>>> found;
  for (const Move move : all_moves) {
    if (board.can_move(move)) found.emplace_back(move, board).second.move(move);
  }
  return found;
}

/// A legal move, each as likely as another, that does not undo `last`; nothing if there is none.
template <int W, int H>
std::optional<Move> random_move(const Board<W, H>& board, Random& random,
                                std::optional<Move> last = std::nullopt) {
  const auto legal = detail::legal_moves(board.shape(), board.blank(), last ? &*last : nullptr);
  if (legal.empty()) return std::nullopt;
  return legal[random.below(static_cast<std::uint32_t>(legal.size()))];
}

/// The board after random moves, none undoing the last except at the end of a single line.
/// `made`, unless it is null, gets the moves.
template <int W, int H>
Board<W, H> jumble(Board<W, H> board, std::uint64_t moves, Random& random,
                   std::vector<Move>* made = nullptr) {
  std::optional<Move> last;
  for (std::uint64_t i = 0; i < moves; ++i) {
    last = random_move(board, random, last);
    if (!last) last = random_move(board, random);
    if (!last) break;
    board.move(*last);
    if (made != nullptr) made->push_back(*last);
  }
  return board;
}

/// One of the boards that can reach `goal`, each as likely as another.
template <int W, int H>
Board<W, H> random_board(const Board<W, H>& goal, Random& random) {
  std::vector<int> tiles(goal.tiles().begin(), goal.tiles().end());
  const auto cells = static_cast<std::uint32_t>(goal.cells());
  if (detail::is_single_line(goal.shape())) {
    tiles.erase(tiles.begin() + goal.blank());
    tiles.insert(tiles.begin() + static_cast<std::ptrdiff_t>(random.below(cells)), 0);
    return {goal.shape(), tiles};
  }
  for (std::uint32_t i = cells - 1; i > 0; --i) std::swap(tiles[i], tiles[random.below(i + 1)]);
  Board<W, H> board(goal.shape(), tiles);
  if (is_solvable(board, goal)) return board;
  // Swapping two tiles pairs each unsolvable board with one solvable board.
  const std::size_t first = board.blank() < 2 ? 2 : 0;
  std::swap(tiles[first], tiles[first + 1]);
  return {goal.shape(), tiles};
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
