// Fills tables by breadth-first search from the goal, with one bit for each entry.
//
// A move changes an entry's value by exactly one, so a table stores only bit 1 of each value: with
// the value before the move, that tells whether it rose or fell.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "wend/core/pages.hpp"
#include "wend/core/threads.hpp"
#include "wend/tiles/tables/layout.hpp"
#include "wend/tiles/tables/options.hpp"

namespace wend::detail::pattern {

/// Each cohort pulls the next level from its neighbours. Those are of the other parity, and stand
/// still meanwhile, so threads need no locks and one frontier serves both levels.
class Sweep {
  using Word = std::uint64_t;

 public:
  Sweep(const Layout& layout, const Layout::Table& table, std::uint32_t* values)
      : layout_(&layout),
        size_(table.size),
        first_(layout.cohorts().first(table.size)),
        stride_(table.stride / 2),
        values_(values + table.first_word),
        seen_(table.words * sizeof(std::uint32_t)),
        frontier_(seen_.size()),
        unseen_(layout.cohorts().count(table.size), order_count(table.size)),
        active_(unseen_.size()),
        goal_parity_(layout.cohorts().parity(table.homes)) {
    if (!seen_ || !frontier_) throw std::bad_alloc();
    const std::size_t goal =
        layout.cohorts().find(size_, table.homes, layout.plan().blank) - first_;
    seen_.as<Word>()[goal * stride_] = frontier_.as<Word>()[goal * stride_] = 1;
    active_[goal] = 1;
    --unseen_[goal];
  }

  /// Finds the entries of this value, and gives their number. Cut short by a request to stop.
  std::uint64_t level(std::uint32_t value, const tiles::TableOptions& options) {
    const std::size_t chunk = std::max<std::size_t>(16, 8192 / stride_);
    const auto useful = static_cast<int>(unseen_.size() / chunk / 4 + 1);
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::uint64_t> found = 0;
    run_on_threads(std::min(thread_count(options.threads), useful), [&](int /*thread*/) {
      std::vector<Word> reached(stride_);
      for (std::size_t begin = 0;
           !options.stop.stop_requested() && (begin = taken.fetch_add(chunk)) < unseen_.size();) {
        found += pull(begin, std::min(begin + chunk, unseen_.size()), value, reached.data());
      }
    });
    return found;
  }

 private:
  std::uint64_t pull(std::size_t begin, std::size_t end, std::uint32_t value, Word* reached) {
    const Cohorts& cohorts = layout_->cohorts();
    std::uint64_t found = 0;
    for (std::size_t index = begin; index < end; ++index) {
      const auto cohort = static_cast<std::uint32_t>(first_ + index);
      if ((cohorts.parity(cohorts[cohort].tiles) ^ goal_parity_) != value % 2) continue;
      const std::uint32_t fresh =
          unseen_[index] != 0 && collect(cohort, reached) ? settle(index, value, reached) : 0;
      active_[index] = fresh != 0 ? 1 : 0;
      unseen_[index] -= fresh;
      found += fresh;
    }
    return found;
  }

  /// Marks the orders that are one move from the frontier. False if no neighbour is on it.
  bool collect(std::uint32_t cohort, Word* reached) const {
    std::array<std::uint32_t, links_a_cohort> sources{};
    std::size_t count = 0;
    for (int i = 0; i < size_ * 4; ++i) {
      const std::uint32_t link = layout_->links(cohort)[i];
      sources[count] = link;
      count += link != 0 && active_[(link >> link_shift_bits) - first_] != 0 ? 1U : 0U;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Word* from =
          frontier_.as<Word>() + ((sources[i] >> link_shift_bits) - first_) * stride_;
      if (const std::uint32_t shift = sources[i] & link_shift_mask; shift != 0) {
        scatter(from, layout_->shifts().changes(Shifts::inverse(shift)), reached);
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
  Pages seen_;
  Pages frontier_;
  std::vector<std::uint32_t> unseen_;
  std::vector<std::uint8_t> active_;  // Whether the cohort has a frontier.
  std::uint32_t goal_parity_;
};

/// The memory that a build needs at its peak.
inline std::uint64_t build_bytes(const Layout& layout) {
  std::uint64_t words = 0;
  for (const auto& table : layout.tables()) words = std::max<std::uint64_t>(words, table.words);
  return layout.bytes() + 2 * words * sizeof(std::uint32_t) + 5 * layout.cohorts().size();
}

/// Fills `values`, which start as zeros. False if it was asked to stop.
inline bool build_values(const Layout& layout, std::uint32_t* values,
                         const tiles::TableOptions& options) {
  const auto total = static_cast<double>(layout.value_bytes() * 8);
  for (const auto& table : layout.tables()) {
    Sweep sweep(layout, table, values);
    std::uint64_t done = std::uint64_t{table.first_word} * 32;
    for (std::uint32_t value = 1;; ++value) {
      const std::uint64_t found = sweep.level(value, options);
      if (options.stop.stop_requested()) return false;
      if (found == 0) break;
      done += found;
      if (options.on_build_progress) options.on_build_progress(static_cast<double>(done) / total);
    }
  }
  if (options.on_build_progress) options.on_build_progress(1);
  return true;
}

}  // namespace wend::detail::pattern
