// A search node as 32-bit fields, which is how vector lanes hold it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/tiles/move.hpp"
#include "wend/tiles/tables/layout.hpp"

namespace wend::detail::pattern {

/// One group's entry in its table, under one symmetry. The entry is bit `rank` of its placement.
///
///   occupancy   bits 0-24    the cells that the group's tiles stand on
///               bits 25-26   the entry's value, modulo 4
///               bits 27-31   rank % 32
///   address     bits 0-10    rank / 32
///               bits 11-31   the placement's number
struct PatternIndex {
  static constexpr int value_at = most_cells;
  static constexpr int bit_at = value_at + 2;

  std::uint32_t occupancy;
  std::uint32_t address;

  static PatternIndex of(Cells cells, std::uint32_t placement, std::uint32_t rank,
                         std::uint32_t value_mod_4) {
    return {cells | value_mod_4 << value_at | rank << bit_at,
            placement << link_shift_bits | rank / 32};
  }
  [[nodiscard]] Cells cells() const { return occupancy & (only(value_at) - 1); }
  [[nodiscard]] std::uint32_t value_mod_4() const { return occupancy >> value_at & 3U; }
  [[nodiscard]] std::uint32_t placement() const { return address >> link_shift_bits; }
  [[nodiscard]] std::uint32_t rank() const {
    return (address & link_shift_mask) * 32 + (occupancy >> bit_at);
  }
};

/// A blank state is the blank's cell and the last move, which together decide the next moves:
/// 4 * cell + move, or 100 + cell where no move has been made.
inline constexpr int blank_state_bits = 7;
inline constexpr std::uint32_t blank_states = 1U << blank_state_bits;
constexpr std::uint32_t blank_state(int blank, tiles::Move move) {
  return static_cast<std::uint32_t>(blank * 4) + static_cast<std::uint32_t>(move);
}
constexpr std::uint32_t blank_state(int blank) {
  return static_cast<std::uint32_t>(most_cells * 4 + blank);
}

/// A move as one symmetry sees it. A transition is a move as the kernel needs it, and is never 0:
///
///   bits 0-6     the blank state after the move
///   bits 8-19    the `MappedMove` in the first symmetry: 5 bits each for the cells that the tile
///                leaves and enters, then 2 for the direction
///   bits 20-31   the same in the second
struct MappedMove {
  int from;
  int to;
  int move;

  static constexpr int at(std::size_t symmetry) { return 8 + 12 * static_cast<int>(symmetry); }
  static MappedMove of(std::uint32_t transition, std::size_t symmetry) {
    const auto bits = static_cast<int>(transition >> at(symmetry));
    return {bits & 31, bits >> 5 & 31, bits >> 10 & 3};
  }
  [[nodiscard]] std::uint32_t for_symmetry(std::size_t symmetry) const {
    return static_cast<std::uint32_t>(from | to << 5 | move << 10) << at(symmetry);
  }
};

/// A node's fields: these two, then the occupancy and address of each `PatternIndex`, and last the
/// edge of the `MoveAutomaton`, if there is one.
///
///   path    bits 0-6     the blank state
///           bits 7-31    up to 12 moves from the root, 2 bits each, below a 1 bit
///   slack   bits 0-9     the estimate in the first symmetry
///           bits 10-19   how many more times that may rise within the bound
///           bit 20       a guard: 1, until a rise too many borrows from it
///           bits 21-31   the same count and guard for the second symmetry
enum Field : std::size_t { path_field, slack_field, index_fields };

inline constexpr std::uint32_t full_path = 1U << 31;
inline constexpr std::uint32_t value_mask = (1U << 10) - 1;
inline constexpr std::uint32_t slack_guard = 1U << 10;
constexpr int slack_at(std::size_t symmetry) { return 10 + 11 * static_cast<int>(symmetry); }
inline constexpr std::uint32_t slack_guards =
    (slack_guard << slack_at(0)) | (slack_guard << slack_at(1));

}  // namespace wend::detail::pattern
