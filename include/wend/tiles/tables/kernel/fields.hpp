// A search node as 32-bit fields, which is how vector lanes hold it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/tiles/move.hpp"
#include "wend/tiles/tables/layout.hpp"

namespace wend::detail::pattern {

/// One group in one view.
struct Part {
  static constexpr int phase_at = most_cells;
  static constexpr int bit_at = phase_at + 2;

  std::uint32_t marks;  ///< The cells; the value modulo 4; the entry's bit in its word.
  std::uint32_t place;  ///< The entry's word in its cohort; the cohort, placed as in a link.

  static Part of(Cells cells, std::uint32_t cohort, std::uint32_t rank, std::uint32_t phase) {
    return {cells | phase << phase_at | rank << bit_at, cohort << link_shift_bits | rank / 32};
  }
  [[nodiscard]] Cells cells() const { return marks & (only(phase_at) - 1); }
  [[nodiscard]] std::uint32_t phase() const { return marks >> phase_at & 3U; }
  [[nodiscard]] std::uint32_t cohort() const { return place >> link_shift_bits; }
  [[nodiscard]] std::uint32_t rank() const {
    return (place & link_shift_mask) * 32 + (marks >> bit_at);
  }

  friend bool operator==(const Part&, const Part&) = default;
};

/// An arrival is the blank's cell with the move that brought it there, if one did.
inline constexpr int arrival_bits = 7;
inline constexpr std::uint32_t arrivals = 1U << arrival_bits;
constexpr std::uint32_t arrival(int blank, tiles::Move move) {
  return static_cast<std::uint32_t>(blank * 4) + static_cast<std::uint32_t>(move);
}
constexpr std::uint32_t arrival(int blank) {
  return static_cast<std::uint32_t>(most_cells * 4 + blank);
}

/// A move in a view's cells. A turn is an arrival, below a slide for each view; it is never 0.
struct Slide {
  int from;
  int to;
  int move;

  static constexpr int at(std::size_t view) { return 8 + 12 * static_cast<int>(view); }
  static Slide of(std::uint32_t turn, std::size_t view) {
    const auto bits = static_cast<int>(turn >> at(view));
    return {bits & 31, bits >> 5 & 31, bits >> 10 & 3};
  }
  [[nodiscard]] std::uint32_t in_view(std::size_t view) const {
    return static_cast<std::uint32_t>(from | to << 5 | move << 10) << at(view);
  }
};

/// A node's fields: these two, then the marks and place of each part.
///
/// The trail is an arrival, below the first twelve moves from the root, below a 1.
/// The budget is the first view's value, below each view's slack: how many more times its value
/// may rise. A slack is kept above a guard bit, which it borrows when it runs out.
enum Field : std::size_t { trail_field, budget_field, part_fields };

inline constexpr std::uint32_t full_trail = 1U << 31;
inline constexpr std::uint32_t value_mask = (1U << 10) - 1;
inline constexpr std::uint32_t slack_guard = 1U << 10;
constexpr int slack_at(std::size_t view) { return 10 + 11 * static_cast<int>(view); }
inline constexpr std::uint32_t slack_guards = slack_guard << slack_at(0) | slack_guard
                                                                               << slack_at(1);

}  // namespace wend::detail::pattern
