// Reads, writes and plays lists of moves.
//
//   auto moves = wend::tiles::parse_moves("left down R U L");
//   auto last = wend::tiles::play(board, moves);
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/io/move_parser.hpp"
#include "wend/tiles/io/text_source.hpp"
#include "wend/tiles/move.hpp"

namespace wend::tiles {

/// Whose direction the letters U, D, L and R name. A `Move` is always the tile's.
enum class MovesOf : std::uint8_t { tile, blank };

inline std::string to_string(MovesOf of) { return of == MovesOf::tile ? "tile" : "blank"; }

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::MovesOf> = true;

/// From the tile's move to the one that is written, and back.
constexpr tiles::Move as_written(tiles::Move move, tiles::MovesOf of) {
  return of == tiles::MovesOf::tile ? move : inverse(move);
}

inline std::string why_illegal(tiles::Move move, tiles::MovesOf of) {
  const auto index = static_cast<std::size_t>(move);
  const std::string edge =
      std::array{"bottom row", "top row", "right column", "left column"}[index];
  const std::string way(io::direction_names[static_cast<std::size_t>(as_written(move, of))]);
  if (of == tiles::MovesOf::blank)
    return "the blank is in the " + edge + ", so it cannot go " + way;
  return "the blank is in the " + edge + ", so no tile can slide " + way + " into it";
}

}  // namespace wend::detail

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

/// As in `RRDDD`.
inline std::string to_letters(std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  std::string text(moves.size(), ' ');
  std::transform(moves.begin(), moves.end(), text.begin(), [of](Move move) {
    return "UDLR"[static_cast<std::size_t>(detail::as_written(move, of))];
  });
  return text;
}

/// As in `R2D3`.
inline std::string to_runs(std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  std::string text;
  for (std::size_t from = 0, to = 0; from < moves.size(); from = to) {
    while (to < moves.size() && moves[to] == moves[from] && to - from < max_side) ++to;
    text += to_string(detail::as_written(moves[from], of));
    if (to - from > 1) text += std::to_string(to - from);
  }
  return text;
}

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
