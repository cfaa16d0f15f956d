#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>

#include "wend/core/error.hpp"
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

}  // namespace wend::detail

namespace wend::tiles {

/// The board after the moves. Throws `Error` at an illegal one, in the words that `of` calls for.
template <int W, int H>
Board<W, H> play(Board<W, H> board, std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (!board.can_move(moves[i])) {
      throw Error("move " + std::to_string(i + 1) + ", " + to_letters(moves.subspan(i, 1), of) +
                  ", is illegal: " + detail::why_illegal(moves[i], of));
    }
    board.move(moves[i]);
  }
  return board;
}

}  // namespace wend::tiles
