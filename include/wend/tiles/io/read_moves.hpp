// Reads lists of moves as people write them; docs/input.md has the forms.
//
//   auto moves = wend::tiles::parse_moves("left down R U L");
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/tiles/io/move_parser.hpp"
#include "wend/tiles/io/text_source.hpp"
#include "wend/tiles/move.hpp"

namespace wend::tiles {

/// Letters, words, arrows or runs such as `R2D3`, or what wend-solve prints for one board.
/// Throws `Error` for anything else, with `name` at the start of its message.
inline std::vector<Move> parse_moves(TextSource source, MovesOf of = MovesOf::tile,
                                     std::string_view name = {}) {
  try {
    std::vector<Move> moves = detail::io::MoveParser().parse(std::move(source));
    for (Move& move : moves) move = detail::as_written(move, of);
    return moves;
  } catch (const detail::io::Fault& fault) {
    throw Error(fault.message(name));
  }
}

inline std::vector<Move> parse_moves(std::string_view text, MovesOf of = MovesOf::tile) {
  return parse_moves(TextSource(text), of);
}

}  // namespace wend::tiles
