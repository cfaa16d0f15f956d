#pragma once

#include "wend/system/hide_macros.inc"

#include <array>
#include <cstddef>
#include <span>
#include <string>

#include "wend/system/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/move.hpp"

namespace wend::detail {

inline std::string why_illegal(tiles::Move move, tiles::MovesOf of) {
  const std::string edge = std::array{"bottom row", "top row", "right column",
                                      "left column"}[static_cast<std::size_t>(move)];
  const std::string way(direction_names[static_cast<std::size_t>(as_written(move, of))]);
  const std::string outcome =
      of == tiles::MovesOf::blank ? "it cannot go " + way : "no tile can slide " + way + " into it";
  return "the blank is in the " + edge + ", so " + outcome;
}

/// Says so if the moves are legal when each names the other's direction, the blank's or the tile's.
inline std::string other_reading(tiles::Shape shape, int blank, std::span<const tiles::Move> moves,
                                 tiles::MovesOf of) {
  for (const tiles::Move move : moves) {
    if (!is_legal(shape, blank, inverse(move))) return {};
    blank += blank_step(shape, inverse(move));
  }
  return std::string("; with --moves-of ") + (of == tiles::MovesOf::tile ? "blank" : "tile") +
         " the list is legal";
}

}  // namespace wend::detail

namespace wend::tiles {

/// The board after the moves. Throws `Error` at an illegal one, in the words that `of` calls for.
template <int W, int H>
Board<W, H> play(Board<W, H> board, std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  const int first_blank = board.blank();
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!board.can_move(moves[i])) {
      throw Error("move " + std::to_string(i + 1) + ", " + to_letters(moves.subspan(i, 1), of) +
                  ", is illegal: " + detail::why_illegal(moves[i], of) +
                  detail::other_reading(board.shape(), first_blank, moves, of));
    }
    board.move(moves[i]);
  }
  return board;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
