// A placement of a group is the set of cells that its tiles stand on, with the connected region of
// the other cells that holds the blank. A table has one entry for each order of the tiles in each
// placement. Other tiles' moves keep the blank in its region, so they leave the entry alone.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/tiles/shape.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail::pattern {

/// Numbers the placements of every size in a collection, from 1: by size, then by set, then by the
/// region's lowest cell. Stored tables depend on this order.
class Placements {
 public:
  struct Placement {
    Cells tiles = 0;
    Cells region = 0;
  };

  explicit Placements(const PatternCollection& patterns) : shape_(patterns.shape), placements_(1) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      if (cell % shape_.width != 0) has_left_ |= only(cell);
      if ((cell % shape_.width + cell / shape_.width) % 2 != 0) dark_ |= only(cell);
    }
    for (int size = 1; size <= largest_group; ++size) {
      const auto has_size = [size](Cells group) { return ones(group) == size; };
      if (std::any_of(patterns.groups.begin(), patterns.groups.end(), has_size)) add_size(size);
    }
  }

  /// One more than the highest number.
  [[nodiscard]] std::size_t size() const { return placements_.size(); }
  [[nodiscard]] const Placement& operator[](std::uint32_t number) const {
    return placements_[number];
  }
  [[nodiscard]] std::uint32_t first(int size) const { return of_size(size).first_of_set.front(); }
  [[nodiscard]] std::uint32_t count(int size) const { return of_size(size).end - first(size); }

  /// The placement of `size` tiles on these cells.
  [[nodiscard]] std::uint32_t find(int size, Cells tiles, int blank) const {
    const OfSize& all = of_size(size);
    std::uint32_t number = all.first_of_set[all.low[tiles % half] + all.high[tiles / half]];
    while ((placements_[number].region & only(blank)) == 0) ++number;
    return number;
  }

  /// Every move of a group's tile flips this, so it gives the low bit of a table's value.
  [[nodiscard]] std::uint32_t parity(Cells tiles) const {
    return static_cast<std::uint32_t>(ones(tiles & dark_)) & 1U;
  }

  [[nodiscard]] std::size_t bytes() const {
    return size() * (2 * sizeof(Placement) + sizeof(Cells));
  }

 private:
  static constexpr Cells half = 1U << 12;

  /// A set's place among those of its size is the sum of a term for each half of its bits.
  struct OfSize {
    std::vector<std::uint32_t> low;
    std::vector<std::uint32_t> high;
    std::vector<std::uint32_t> first_of_set;
    std::uint32_t end = 0;
  };

  [[nodiscard]] const OfSize& of_size(int size) const {
    return by_size_[static_cast<std::size_t>(size)];
  }

  void add_size(int size) {
    OfSize& all = by_size_[static_cast<std::size_t>(size)];
    const Cells board = only(shape_.cells()) - 1;
    all.low.resize(half);
    all.high.resize(board / half + 1);
    Cells last_high = 0;
    for (Cells tiles = only(size) - 1; tiles <= board; tiles = next_set(tiles)) {
      const auto place = static_cast<std::uint32_t>(all.first_of_set.size());
      if (tiles / half != last_high) all.high[tiles / half] = place;
      last_high = tiles / half;
      all.low[tiles % half] = place - all.high[last_high];
      all.first_of_set.push_back(static_cast<std::uint32_t>(placements_.size()));
      for (Cells free = board & ~tiles; free != 0; free &= ~placements_.back().region) {
        placements_.push_back({tiles, first_region(free)});
      }
    }
    all.end = static_cast<std::uint32_t>(placements_.size());
  }

  /// The next greater number with as many bits (Gosper's hack).
  static Cells next_set(Cells set) {
    const Cells carried = set + (set & (0 - set));
    return carried | ((set ^ carried) >> 2 >> std::countr_zero(set));
  }

  /// The region of the lowest free cell, by flood fill.
  [[nodiscard]] Cells first_region(Cells free) const {
    Cells region = free & (0 - free);
    for (Cells before = 0; region != before;) {
      before = region;
      region |= (region << 1 & has_left_) | (region & has_left_) >> 1 | region << shape_.width |
                region >> shape_.width;
      region &= free;
    }
    return region;
  }

  tiles::Shape shape_;
  Cells has_left_ = 0;
  Cells dark_ = 0;  // As on a chessboard.
  std::vector<Placement> placements_;
  std::array<OfSize, largest_group + 1> by_size_;
};

}  // namespace wend::detail::pattern
