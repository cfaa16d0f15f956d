// Where each entry of the tables lies, and which entry a move leads to. It holds no values, and is
// made again on every load.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "wend/system/block.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/tables/patterns.hpp"
#include "wend/tiles/tables/placements.hpp"
#include "wend/tiles/tables/rank_shifts.hpp"

namespace wend::detail::pattern {

/// A link says where a move of one tile leads from a placement. It is 0 if the move is impossible.
///
///   bits 0-10    the number of the shift that the tiles' order undergoes
///   bits 11-31   the number of the new placement
inline constexpr int link_shift_bits = 11;
inline constexpr std::uint32_t link_shift_mask = (1U << link_shift_bits) - 1;
/// A placement's links: four moves for each of its tiles, in reading order.
inline constexpr std::uint32_t links_per_placement = 4 * largest_group;

class Layout {
 public:
  /// One group's table, within the 32-bit words of them all.
  struct Table {
    Cells homes;
    int size;
    std::uint32_t first_word;
    std::uint32_t stride;  ///< Words for each placement; an even number.
    std::uint32_t words;
    std::uint32_t base;  ///< Where placement 0 would begin, modulo 2^32.
  };

  /// Quick and small until `link` is called. Throws `Error` for tables too large to address.
  explicit Layout(PatternCollection patterns)
      : patterns_(std::move(patterns)),
        placements_(patterns_),
        shifts_(largest(patterns_), patterns_.shape.width) {
    for (const Cells homes : patterns_.groups) {
      const int size = ones(homes);
      const std::uint32_t stride = (order_count(size) + 63) / 64 * 2;
      const auto first = static_cast<std::uint32_t>(words_);
      tables_.push_back({homes, size, first, stride, stride * placements_.count(size),
                         first - stride * placements_.first(size)});
      words_ += std::uint64_t{stride} * placements_.count(size);
    }
    // Vector gathers take signed 32-bit indices.
    if (words_ >> 31 != 0 || placements_.size() >> (32 - link_shift_bits) != 0) {
      throw Error(name_of(patterns_) + " would take " + std::to_string(words_ >> 18) +
                  " MiB, and the most is 8192 MiB; use smaller groups");
    }
  }

  [[nodiscard]] const PatternCollection& patterns() const { return patterns_; }
  [[nodiscard]] const Placements& placements() const { return placements_; }
  [[nodiscard]] const RankShifts& shifts() const { return shifts_; }
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  [[nodiscard]] const std::uint32_t* links(std::uint32_t placement = 0) const {
    return links_.as<std::uint32_t>() + std::size_t{placement} * links_per_placement;
  }

  /// Of the values of all the tables.
  [[nodiscard]] std::uint64_t value_bytes() const { return words_ * sizeof(std::uint32_t); }
  /// Of the values and the layout, once linked.
  [[nodiscard]] std::uint64_t bytes() const {
    return value_bytes() + link_bytes() + placements_.bytes() + shifts_.bytes();
  }

  void link() {
    links_ = Block::zeroed(link_bytes());
    for (const tiles::Move move : tiles::all_moves) {
      for (int cell = 0; cell < patterns_.shape.cells(); ++cell) {
        if (is_legal(patterns_.shape, cell, move))
          open_[static_cast<std::size_t>(move)] |= only(cell);
      }
    }
    for (std::uint32_t placement = 1; placement < placements_.size(); ++placement) link(placement);
  }

 private:
  static int largest(const PatternCollection& patterns) {
    int size = 1;
    for (const Cells group : patterns.groups) size = std::max(size, ones(group));
    return size;
  }

  [[nodiscard]] std::size_t link_bytes() const {
    return placements_.size() * links_per_placement * sizeof(std::uint32_t);
  }

  void link(std::uint32_t placement) {
    const auto [tiles, region] = placements_[placement];
    const int size = ones(tiles);
    std::uint32_t* row = links_.as<std::uint32_t>() + std::size_t{placement} * links_per_placement;
    for (const tiles::Move move : tiles::all_moves) {
      const int step = blank_step(patterns_.shape, move);
      const Cells blanks = region & open_[static_cast<std::size_t>(move)];
      Cells movers = tiles & (step > 0 ? blanks << step : blanks >> -step);
      for (; movers != 0; movers &= movers - 1) {
        const int from = std::countr_zero(movers);
        const Cells after = tiles ^ only(from) ^ only(from - step);
        const int position = position_of(tiles, from);
        row[position * 4 + static_cast<int>(move)] =
            placements_.find(size, after, from) << link_shift_bits |
            shifts_.between(size, position, position_of(after, from - step));
      }
    }
  }

  PatternCollection patterns_;
  Placements placements_;
  RankShifts shifts_;
  std::vector<Table> tables_;
  std::uint64_t words_ = 0;
  std::array<Cells, 4> open_{};  // The blank's cells from which each move is legal.
  Block links_;
};

}  // namespace wend::detail::pattern
