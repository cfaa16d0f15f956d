#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "wend/core/text.hpp"

namespace wend::tiles {

/// The direction in which the tile slides: `left` on `7 0 5` gives `7 5 0`.
enum class Move : std::uint8_t { up, down, left, right };

/// In the order in which searches try them.
inline constexpr std::array<Move, 4> all_moves{Move::up, Move::down, Move::left, Move::right};

/// The move back, which is also the direction in which the blank goes.
constexpr Move inverse(Move move) { return static_cast<Move>(static_cast<unsigned>(move) ^ 1U); }

inline std::string to_string(Move move) { return {"UDLR"[static_cast<std::size_t>(move)]}; }

inline std::string to_string(std::span<const Move> moves) {
  std::string text;
  text.reserve(moves.size());
  for (const Move move : moves) text += "UDLR"[static_cast<std::size_t>(move)];
  return text;
}

}  // namespace wend::tiles

template <>
inline constexpr bool wend::detail::printable<wend::tiles::Move> = true;
