// A board's legal moves as a list, found without a branch. For code that picks one at random, where
// the processor could predict none.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "wend/tiles/move.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::detail {

constexpr unsigned move_bit(tiles::Move move) { return 1U << static_cast<unsigned>(move); }

struct MoveList {
  std::array<tiles::Move, 4> moves{};
  unsigned size = 0;
};

/// For each set of `move_bit`s, its moves in order.
inline constexpr std::array<MoveList, 16> move_lists = [] {
  std::array<MoveList, 16> lists{};
  for (std::size_t set = 0; set < lists.size(); ++set) {
    for (const tiles::Move move : tiles::all_moves) {
      if ((set & move_bit(move)) != 0) lists[set].moves[lists[set].size++] = move;
    }
  }
  return lists;
}();

/// In the order up, down, left, right, without the one that undoes `last`, which may be null.
constexpr std::span<const tiles::Move> legal_moves(tiles::Shape shape, int blank,
                                                   const tiles::Move* last) {
  const auto bit = [&](tiles::Move move) {
    return static_cast<unsigned>(is_legal(shape, blank, move)) * move_bit(move);
  };
  using enum tiles::Move;
  const unsigned back = last == nullptr ? 0 : move_bit(inverse(*last));
  const MoveList& list = move_lists[(bit(up) | bit(down) | bit(left) | bit(right)) & ~back];
  return {list.moves.data(), list.size};
}

}  // namespace wend::detail
