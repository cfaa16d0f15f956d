// Where each entry of a plan's tables lies, and which entry a move leads to. It holds no values,
// and is made again on every load.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/core/pages.hpp"
#include "wend/tiles/tables/cohorts.hpp"
#include "wend/tiles/tables/orders.hpp"
#include "wend/tiles/tables/plan.hpp"

namespace wend::detail::pattern {

/// A link is a cohort's number above a shift's, or 0 where the tile cannot make the move.
inline constexpr int link_shift_bits = 11;
inline constexpr std::uint32_t link_shift_mask = (1U << link_shift_bits) - 1;
/// A cohort's links: four moves for each slot.
inline constexpr std::uint32_t links_a_cohort = 4 * largest_group;

class Layout {
 public:
  /// One group's table, within the 32-bit words of them all.
  struct Table {
    Cells homes;
    int size;
    std::uint32_t first_word;
    std::uint32_t stride;  ///< Words for each cohort; an even number.
    std::uint32_t words;
    std::uint32_t base;  ///< Where cohort 0 would begin, modulo 2^32.
  };

  /// Quick and small until `link` is called. Throws `Error` for tables too large to address.
  explicit Layout(Plan plan)
      : plan_(std::move(plan)), cohorts_(plan_), shifts_(largest(plan_), plan_.shape.width) {
    for (const Cells homes : plan_.groups) {
      const int size = ones(homes);
      const std::uint32_t stride = (order_count(size) + 63) / 64 * 2;
      const auto first = static_cast<std::uint32_t>(words_);
      tables_.push_back({homes, size, first, stride, stride * cohorts_.count(size),
                         first - stride * cohorts_.first(size)});
      words_ += std::uint64_t{stride} * cohorts_.count(size);
    }
    // Vector gathers take signed 32-bit indices.
    if (words_ >> 31 != 0 || cohorts_.size() >> (32 - link_shift_bits) != 0) {
      throw Error("the " + group_sizes(plan_) + " tables for " + to_string(plan_.shape) +
                  " would take " + std::to_string(words_ >> 18) +
                  " MiB, and the most is 8192 MiB; use smaller groups");
    }
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Cohorts& cohorts() const { return cohorts_; }
  [[nodiscard]] const Shifts& shifts() const { return shifts_; }
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }
  [[nodiscard]] const std::uint32_t* links(std::uint32_t cohort = 0) const {
    return links_.as<std::uint32_t>() + std::size_t{cohort} * links_a_cohort;
  }

  /// Of the values of all the tables.
  [[nodiscard]] std::uint64_t value_bytes() const { return words_ * sizeof(std::uint32_t); }
  /// Of the values and the layout, once linked.
  [[nodiscard]] std::uint64_t bytes() const {
    return value_bytes() + link_bytes() + cohorts_.bytes() + shifts_.bytes();
  }

  void link() {
    links_ = Pages(link_bytes());
    if (!links_) throw std::bad_alloc();
    for (const tiles::Move move : tiles::all_moves) {
      for (int cell = 0; cell < plan_.shape.cells(); ++cell) {
        if (is_legal(plan_.shape, cell, move)) open_[static_cast<std::size_t>(move)] |= only(cell);
      }
    }
    for (std::uint32_t cohort = 1; cohort < cohorts_.size(); ++cohort) link(cohort);
  }

 private:
  static int largest(const Plan& plan) {
    int size = 1;
    for (const Cells group : plan.groups) size = std::max(size, ones(group));
    return size;
  }

  [[nodiscard]] std::size_t link_bytes() const {
    return cohorts_.size() * links_a_cohort * sizeof(std::uint32_t);
  }

  void link(std::uint32_t cohort) {
    const auto [tiles, region] = cohorts_[cohort];
    const int size = ones(tiles);
    std::uint32_t* row = links_.as<std::uint32_t>() + std::size_t{cohort} * links_a_cohort;
    for (const tiles::Move move : tiles::all_moves) {
      const int step = blank_step(plan_.shape, move);
      const Cells blanks = region & open_[static_cast<std::size_t>(move)];
      Cells movers = tiles & (step > 0 ? blanks << step : blanks >> -step);
      for (; movers != 0; movers &= movers - 1) {
        const int from = std::countr_zero(movers);
        const Cells after = tiles ^ only(from) ^ only(from - step);
        const int slot = slot_of(tiles, from);
        row[slot * 4 + static_cast<int>(move)] =
            cohorts_.find(size, after, from) << link_shift_bits |
            shifts_.between(size, slot, slot_of(after, from - step));
      }
    }
  }

  Plan plan_;
  Cohorts cohorts_;
  Shifts shifts_;
  std::vector<Table> tables_;
  std::uint64_t words_ = 0;
  std::array<Cells, 4> open_{};  // The blank's cells from which each move is legal.
  Pages links_;
};

}  // namespace wend::detail::pattern
