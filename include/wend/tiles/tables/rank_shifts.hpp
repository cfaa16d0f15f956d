// The order in which a group's tiles stand, read row by row, is kept as a lexicographic rank. A
// sideways move keeps it. A vertical move takes one tile past a few others in that reading: a
// "shift", whose effect on every rank is tabulated here.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/core/ranking.hpp"
#include "wend/system/block.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail::pattern {

constexpr std::uint32_t order_count(int tiles) {
  return static_cast<std::uint32_t>(permutation_count(static_cast<std::size_t>(tiles)));
}

/// The rank of the first `count` items.
constexpr std::uint32_t order_rank(const int* items, std::size_t count) {
  return static_cast<std::uint32_t>(rank_permutation(std::min<std::size_t>(count, largest_group),
                                                     [&](std::size_t i) { return items[i]; }));
}

/// One table serves smaller groups too: their ranks are those of the last positions alone.
class RankShifts {
 public:
  /// For groups of up to `tiles`, on a board of this width.
  RankShifts(int tiles, int width)
      : tiles_(tiles), row_bits_(static_cast<int>(std::bit_width(order_count(tiles)))) {
    std::uint32_t next = 2;
    for (int low = 0; low < tiles; ++low) {
      for (int high = low + 1; high < std::min(tiles, low + width); ++high) {
        number(low, high) = next++;
        number(high, low) = next++;
      }
    }
    changes_ = Block::zeroed(sizeof(std::uint16_t) * next << row_bits_);
    for (int from = 0; from < tiles; ++from) {
      for (int to = 0; to < tiles; ++to) {
        if (number(from, to) != 0) fill(from, to);
      }
    }
  }

  /// The shift that moves a tile between two positions of a group of `tiles`. 0 changes nothing.
  [[nodiscard]] std::uint32_t between(int tiles, int from, int to) const {
    return numbers_[at(from + tiles_ - tiles, to + tiles_ - tiles)];
  }
  /// Not for shift 0.
  static std::uint32_t inverse(std::uint32_t shift) { return shift ^ 1U; }

  /// What a shift adds to each rank, modulo 2^16. Rows lie `1 << row_bits()` apart.
  [[nodiscard]] const std::uint16_t* changes(std::uint32_t shift = 0) const {
    return changes_.as<std::uint16_t>() + (shift << row_bits_);
  }
  [[nodiscard]] int row_bits() const { return row_bits_; }
  [[nodiscard]] std::uint32_t apply(std::uint32_t shift, std::uint32_t rank) const {
    return static_cast<std::uint16_t>(rank + changes(shift)[rank]);
  }
  [[nodiscard]] std::size_t bytes() const { return changes_.size(); }

 private:
  static std::size_t at(int from, int to) {
    return static_cast<std::size_t>(from) * largest_group + static_cast<std::size_t>(to);
  }
  std::uint32_t& number(int from, int to) { return numbers_[at(from, to)]; }

  // The positions before the shift make the changes repeat, and those after it make them come in
  // runs.
  void fill(int from, int to) {
    const int low = std::min(from, to);
    const int span = std::max(from, to) - low + 1;
    const std::uint32_t period = order_count(tiles_ - low);
    const std::uint32_t run = order_count(tiles_ - low - span);
    std::uint16_t* row = changes_.as<std::uint16_t>() + (number(from, to) << row_bits_);

    std::array<int, largest_group> items{0, 1, 2, 3, 4, 5, 6, 7};
    const auto count = static_cast<std::size_t>(tiles_ - low);
    for (std::uint32_t rank = 0; rank < period; rank += run) {
      auto moved = items;
      std::rotate(moved.data(), moved.data() + (from < to ? 1 : span - 1), moved.data() + span);
      const std::uint32_t change = order_rank(moved.data(), count) - rank;
      std::fill_n(row + rank, run, static_cast<std::uint16_t>(change));
      std::reverse(items.data() + span, items.data() + count);
      std::next_permutation(items.data(), items.data() + count);
    }
    for (std::uint32_t rank = period; rank < order_count(tiles_); rank += period) {
      std::copy_n(row, period, row + rank);
    }
  }

  int tiles_;
  int row_bits_;
  std::array<std::uint32_t, std::size_t{largest_group} * largest_group> numbers_{};
  Block changes_;
};

}  // namespace wend::detail::pattern
