// Fills tables by breadth-first search from the goal, with one bit for each entry.
//
// A move changes an entry's value by exactly one, so a table stores only bit 1 of each value: with
// the value before the move, that tells whether it rose or fell.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/system/block.hpp"
#include "wend/system/table_file.hpp"
#include "wend/system/worker_group.hpp"
#include "wend/tiles/tables/layout.hpp"
#include "wend/tiles/tables/options.hpp"

namespace wend::detail::pattern {

/// A bottom-up breadth-first search: each placement looks for its neighbours on the frontier, and
/// holds a bit for each order of its tiles. The neighbours are of the other parity, and do not
/// change meanwhile, so threads need no locks and one frontier serves both levels.
class TableBuilder {
  using Word = std::uint64_t;

 public:
  TableBuilder(const Layout& layout, const Layout::Table& table, std::uint32_t* values)
      : layout_(&layout),
        size_(table.size),
        first_(layout.placements().first(table.size)),
        stride_(table.stride / 2),
        values_(values + table.first_word),
        seen_(Block::zeroed(table.words * sizeof(std::uint32_t))),
        frontier_(Block::zeroed(seen_.size())),
        unseen_(layout.placements().count(table.size), order_count(table.size)),
        active_(unseen_.size()),
        goal_parity_(layout.placements().parity(table.homes)) {
    const std::size_t goal =
        layout.placements().find(size_, table.homes, layout.patterns().blank) - first_;
    seen_.as<Word>()[goal * stride_] = frontier_.as<Word>()[goal * stride_] = 1;
    active_[goal] = 1;
    --unseen_[goal];
  }

  /// Finds the entries of this value, and gives their number. Cut short at a limit.
  std::uint64_t level(std::uint32_t value, WorkerGroup& workers, const Budget& budget) {
    const std::size_t chunk = std::max<std::size_t>(16, 8192 / stride_);
    std::atomic<std::uint64_t> found = 0;
    workers.for_each((unseen_.size() + chunk - 1) / chunk, [&](std::size_t i, int /*worker*/) {
      if (budget.limit_reached(0)) return;
      std::vector<Word> reached(stride_);
      found += pull(i * chunk, std::min((i + 1) * chunk, unseen_.size()), value, reached.data());
    });
    return found;
  }

 private:
  std::uint64_t pull(std::size_t begin, std::size_t end, std::uint32_t value, Word* reached) {
    const Placements& placements = layout_->placements();
    std::uint64_t found = 0;
    for (std::size_t index = begin; index < end; ++index) {
      const auto placement = static_cast<std::uint32_t>(first_ + index);
      if ((placements.parity(placements[placement].tiles) ^ goal_parity_) != value % 2) continue;
      const std::uint32_t fresh =
          unseen_[index] != 0 && collect(placement, reached) ? settle(index, value, reached) : 0;
      active_[index] = fresh != 0 ? 1 : 0;
      unseen_[index] -= fresh;
      found += fresh;
    }
    return found;
  }

  /// Marks the orders that are one move from the frontier. False if no neighbour is on it.
  bool collect(std::uint32_t placement, Word* reached) const {
    std::array<std::uint32_t, links_per_placement> sources{};
    std::size_t count = 0;
    for (int i = 0; i < size_ * 4; ++i) {
      const std::uint32_t link = layout_->links(placement)[i];
      sources[count] = link;
      count += link != 0 && active_[(link >> link_shift_bits) - first_] != 0 ? 1U : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Word* from =
          frontier_.as<Word>() + ((sources[i] >> link_shift_bits) - first_) * stride_;
      if (const std::uint32_t shift = sources[i] & link_shift_mask; shift != 0) {
        scatter(from, layout_->shifts().changes(RankShifts::inverse(shift)), reached);
      } else {
        for (std::size_t word = 0, end = stride_; word < end; ++word) reached[word] |= from[word];
      }
    }
    return count != 0;
  }

  void scatter(const Word* from, const std::uint16_t* changes, Word* reached) const {
    for (std::size_t word = 0, end = stride_; word < end; ++word) {
      for (Word bits = from[word]; bits != 0; bits &= bits - 1) {
        const std::size_t rank = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
        const auto shifted = static_cast<std::uint16_t>(rank + changes[rank]);
        reached[shifted / 64] |= Word{1} << shifted % 64;
      }
    }
  }

  /// Gives the value to the marked orders that have none yet, and clears the marks.
  std::uint32_t settle(std::size_t index, std::uint32_t value, Word* reached) {
    Word* seen = seen_.as<Word>() + index * stride_;
    Word* frontier = frontier_.as<Word>() + index * stride_;
    std::uint32_t* values = values_ + index * stride_ * 2;
    int count = 0;
    for (std::size_t word = 0, end = stride_; word < end; ++word) {
      const Word fresh = std::exchange(reached[word], 0) & ~seen[word];
      seen[word] |= fresh;
      frontier[word] = fresh;
      count += ones(fresh);
      if ((value & 2U) == 0) continue;
      values[2 * word] |= static_cast<std::uint32_t>(fresh);
      values[2 * word + 1] |= static_cast<std::uint32_t>(fresh >> 32);
    }
    return static_cast<std::uint32_t>(count);
  }

  const Layout* layout_;
  int size_;
  std::uint32_t first_;
  std::size_t stride_;
  std::uint32_t* values_;
  Block seen_;
  Block frontier_;
  std::vector<std::uint32_t> unseen_;
  std::vector<std::uint8_t> active_;  // Whether the placement has a frontier.
  std::uint32_t goal_parity_;
};

/// The memory that a build needs at its peak.
inline std::uint64_t build_bytes(const Layout& layout) {
  std::uint64_t words = 0;
  for (const auto& table : layout.tables()) words = std::max<std::uint64_t>(words, table.words);
  return layout.bytes() + 2 * words * sizeof(std::uint32_t) + 5 * layout.placements().size();
}

/// Nothing if the budget's time ran out, or it was cancelled.
inline std::optional<Block> build_values(const Layout& layout, const tiles::TableOptions& options,
                                         const Budget& budget) {
  Block values = Block::zeroed(static_cast<std::size_t>(layout.value_bytes()));
  WorkerGroup workers(options.threads);
  const auto total = static_cast<double>(layout.value_bytes() * 8);
  for (const auto& table : layout.tables()) {
    TableBuilder builder(layout, table, values.as<std::uint32_t>());
    std::uint64_t done = std::uint64_t{table.first_word} * 32;
    for (std::uint32_t value = 1;; ++value) {
      const std::uint64_t found = builder.level(value, workers, budget);
      if (budget.limit_reached(0)) return std::nullopt;
      if (found == 0) break;
      done += found;
      if (options.on_build_progress) options.on_build_progress(static_cast<double>(done) / total);
    }
  }
  if (options.on_build_progress) options.on_build_progress(1);
  return values;
}

}  // namespace wend::detail::pattern
