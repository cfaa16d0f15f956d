#pragma once

#include "wend/system/hide_macros.inc"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "wend/system/text.hpp"

namespace wend::tiles {

/// The direction in which the tile slides: `left` on `7 0 5` gives `7 5 0`.
enum class Move : std::uint8_t { up, down, left, right };

/// In the order in which searches try them.
inline constexpr std::array<Move, 4> all_moves{Move::up, Move::down, Move::left, Move::right};

/// The move back, which is also the direction in which the blank goes.
constexpr Move inverse(Move move) { return static_cast<Move>(static_cast<unsigned>(move) ^ 1U); }

/// Whose direction the letters U, D, L and R name. A `Move` is always the tile's.
enum class MovesOf : std::uint8_t { tile, blank };

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::Move> = true;
template <>
inline constexpr bool printable<tiles::MovesOf> = true;

// In the order of `Move`.
inline constexpr std::array<std::string_view, 4> direction_names{"up", "down", "left", "right"};

/// From the tile's move to the one that is written, and back.
constexpr tiles::Move as_written(tiles::Move move, tiles::MovesOf of) {
  return of == tiles::MovesOf::tile ? move : inverse(move);
}

constexpr char letter_of(tiles::Move move, tiles::MovesOf of) {
  return "UDLR"[static_cast<std::size_t>(as_written(move, of))];
}

}  // namespace wend::detail

namespace wend::tiles {

inline std::string to_string(Move move) { return {detail::letter_of(move, MovesOf::tile)}; }

inline std::string to_string(MovesOf of) { return of == MovesOf::tile ? "tile" : "blank"; }

/// As in `RRDDD`.
inline std::string to_letters(std::span<const Move> moves, MovesOf of = MovesOf::tile) {
  std::string text(moves.size(), ' ');
  for (std::size_t i = 0; i < moves.size(); ++i) text[i] = detail::letter_of(moves[i], of);
  return text;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
