// Reads lists of moves as people write them; docs/input.md has the forms.
//
//   auto moves = wend::tiles::parse_moves("left down R U L");
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/tiles/io/move_parser.hpp"

namespace wend::tiles {

/// Letters, words, arrows or runs such as `R2D3`, or what wend-solve prints for one board.
/// Throws `Error` for anything else, with `name` at the start of its message.
inline std::vector<Move> parse_moves(TextSource source, MovesOf of = MovesOf::tile,
                                     std::string_view name = {}) {
  return detail::io::MoveParser(nullptr, of).parse(std::move(source), name);
}

inline std::vector<Move> parse_moves(std::string_view text, MovesOf of = MovesOf::tile) {
  return parse_moves(TextSource(text), of);
}

/// With the board that they start from, moves may also name tiles: `5 8 6` or `5 L, 8 D`.
inline std::vector<Move> parse_moves(TextSource source, const Board<>& start,
                                     MovesOf of = MovesOf::tile, std::string_view name = {}) {
  return detail::io::MoveParser(&start, of).parse(std::move(source), name);
}

inline std::vector<Move> parse_moves(std::string_view text, const Board<>& start,
                                     MovesOf of = MovesOf::tile) {
  return parse_moves(TextSource(text), start, of);
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
