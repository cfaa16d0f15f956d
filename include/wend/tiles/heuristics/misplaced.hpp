#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/tiles/puzzle.hpp"

namespace wend::tiles {

/// The number of tiles out of place, also called the Hamming distance. The blank is no tile.
/// Admissible, consistent and incremental, and never more than `Manhattan`.
template <int W = dynamic, int H = W>
class Misplaced {
  using Cost = typename Puzzle<W, H>::Cost;

 public:
  explicit Misplaced(const Puzzle<W, H>& puzzle) : goal_(puzzle.goal()) {}

  Cost operator()(const Board<W, H>& board) const {
    Cost count = 0;
    for (int cell = 0; cell < board.cells(); ++cell) {
      count += board[cell] != 0 && board[cell] != goal_[cell];
    }
    return count;
  }

  [[nodiscard]] Cost after(const Board<W, H>& board, Move move, Cost estimate) const {
    const int from = board.blank() + detail::blank_step(board.shape(), move);
    return estimate + (board[from] == goal_[from]) - (board[from] == goal_[board.blank()]);
  }

 private:
  Board<W, H> goal_;
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
