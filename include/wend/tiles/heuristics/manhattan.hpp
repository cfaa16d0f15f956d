#pragma once

#include "wend/system/hide_macros.inc"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <type_traits>
#include <vector>

#include "wend/tiles/puzzle.hpp"

namespace wend::tiles {

/// The sum of the tiles' distances from home. Admissible, consistent and incremental.
template <int W = dynamic, int H = W>
class Manhattan {
  using Cost = typename Puzzle<W, H>::Cost;
  static constexpr std::size_t cells = std::size_t{W} * H;
  static constexpr bool tabulated = cells > 0 && cells <= 36;

 public:
  explicit Manhattan(const Puzzle<W, H>& puzzle) : home_(detail::cells_by_tile(puzzle.goal())) {
    if constexpr (tabulated) {
      for (std::size_t tile = 1; tile < cells; ++tile) {
        for (int blank = 0; blank < W * H; ++blank) {
          for (const Move move : all_moves) {
            change_[tile][static_cast<std::size_t>(blank)][static_cast<std::size_t>(move)] =
                static_cast<std::int8_t>(change({W, H}, tile, blank, move));
          }
        }
      }
    }
  }

  Cost operator()(const Board<W, H>& board) const {
    Cost sum = 0;
    for (int cell = 0; cell < board.cells(); ++cell) {
      const auto tile = static_cast<std::size_t>(board[cell]);
      if (tile != 0) sum += detail::cell_distance(board.shape(), cell, home_[tile]);
    }
    return sum;
  }

  [[nodiscard]] Cost after(const Board<W, H>& board, Move move, Cost estimate) const {
    const int blank = board.blank();
    const auto tile =
        static_cast<std::size_t>(board[blank + detail::blank_step(board.shape(), move)]);
    if constexpr (tabulated) {
      return estimate +
             change_[tile][static_cast<std::size_t>(blank)][static_cast<std::size_t>(move)];
    } else {
      return estimate + change(board.shape(), tile, blank, move);
    }
  }

 private:
  /// -1 if sliding into the blank's cell takes the tile nearer home, else 1.
  [[nodiscard]] int change(Shape shape, std::size_t tile, int blank, Move move) const {
    const int home = home_[tile];
    const int beyond = move < Move::left ? home / shape.width - blank / shape.width
                                         : home % shape.width - blank % shape.width;
    return (move == Move::up || move == Move::left ? beyond <= 0 : beyond >= 0) ? -1 : 1;
  }

  std::vector<int> home_;
  std::array<std::array<std::array<std::int8_t, 4>, cells>, tabulated ? cells : 0> change_{};
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
