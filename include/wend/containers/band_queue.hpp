// Node numbers by any priority, in exact order; among equal priorities, mostly the latest first.
//
// A calendar queue (Brown, 1988) with one year. The range of the priorities is cut into several
// times as many bands as there are items, and a bit map finds the first band that has any. Each
// band is a pairing heap (Fredman et al., 1986), which is a plain stack while its priorities are
// equal. Items beyond the range wait unsorted until the bands are empty, and the range is then cut
// afresh. So push and pop take about constant time at any scale of costs, and a heap's time at
// worst.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "wend/containers/buffer.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

template <class Priority>
class BandQueue {
 public:
  explicit BandQueue(Budget& budget) : lease_(budget) {
    items_[none] = {greatest, no_node, none, none};
    roots_[0] = roots_[1] = none;
    filled_[0] = 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// How far apart the priorities were when the range was last cut.
  [[nodiscard]] Priority range() const { return static_cast<Priority>(high_ - low_); }
  /// The queue must not be empty. May run out of memory, which stops the search but loses nothing.
  [[nodiscard]] Priority least() { return items_[roots_[first_band()]].priority; }

  /// False if memory ran out.
  bool push(Priority priority, NodeId id) {
    if (used_ == items_.size() && !make_room()) [[unlikely]] {
      return false;
    }
    if (size_++ == 0 && band_count_ == 1) [[unlikely]] {
      low_ = high_ = priority;
    }
    items_[used_].priority = priority;
    items_[used_].id = id;
    enter(used_++, priority);
    return true;
  }

  NodeId pop() {
    const std::size_t band = first_band();
    Item& item = items_[roots_[band]];
    Link root = item.child;
    if (items_[root].sibling != none) root = merge_pairs(root);
    roots_[band] = root;
    filled_[band / 64] ^= std::uint64_t{root == none} << (band % 64);
    --size_;
    --in_bands_;
    return std::exchange(item.id, no_node);
  }

 private:
  using Link = std::uint32_t;  // An item's place in `items_`.

  struct Item {
    Priority priority;
    NodeId id;  ///< `no_node` once popped.
    Link child;
    Link sibling;
  };

  /// Stands for no item. Its priority is the greatest, so an empty band needs no branch.
  static constexpr Link none = 0;
  static constexpr Priority greatest = std::numeric_limits<Priority>::has_infinity
                                           ? std::numeric_limits<Priority>::infinity()
                                           : std::numeric_limits<Priority>::max();
  static constexpr std::size_t built_in_bands = 256;

  /// Never falls as the priority rises, however the arithmetic rounds. The priority must lie
  /// within the range.
  [[nodiscard]] std::size_t band_of(Priority priority) const {
    if constexpr (std::is_integral_v<Priority>) {
      return static_cast<std::size_t>(static_cast<std::uint64_t>(priority - low_) >> scale_);
    } else {
      const double band = static_cast<double>(priority - low_) * scale_;  // Infinity gives NaN.
      return static_cast<std::size_t>(static_cast<std::int64_t>(std::min(last_band_, band)));
    }
  }

  /// Whether an item lies beyond the range cannot be predicted, so such an item too is put in a
  /// band: the one after the last, which is emptied at once.
  void enter(Link link, Priority priority) {
    const bool within = priority <= high_;
    const std::size_t mask = std::size_t{0} - within;
    const std::size_t band =
        (band_of(std::min(std::max(priority, low_), high_)) & mask) | (band_count_ & ~mask);
    Item& item = items_[link];
    const Link root = roots_[band];
    if (priority <= items_[root].priority) [[likely]] {
      item.child = root;
      item.sibling = none;
      roots_[band] = link;
    } else {
      item.child = none;
      item.sibling = std::exchange(items_[root].child, link);
    }
    roots_[band_count_] = none;
    filled_[band / 64] |= std::uint64_t{within} << (band % 64);
    first_word_ = std::min(first_word_, band / 64);
    in_bands_ += within;
  }

  std::size_t first_band() {
    if (in_bands_ == 0) [[unlikely]] {
      cut_range();
    }
    while (filled_[first_word_] == 0) ++first_word_;
    return 64 * first_word_ + static_cast<std::size_t>(std::countr_zero(filled_[first_word_]));
  }

  /// Of two equal roots, the first stays one.
  Link meld(Link first, Link second) {
    if (items_[second].priority < items_[first].priority) std::swap(first, second);
    items_[second].sibling = std::exchange(items_[first].child, second);
    return first;
  }

  /// Makes one heap of a list of two or more: melds them in pairs, then the pairs from the last.
  [[gnu::noinline]] Link merge_pairs(Link list) {
    Link pairs = none;
    while (list != none) {
      const Link second = items_[list].sibling;
      const Link rest = items_[second].sibling;
      const Link pair = second == none ? list : meld(list, second);
      items_[pair].sibling = std::exchange(pairs, pair);
      list = rest;
    }
    Link root = pairs;
    for (Link next = items_[root].sibling; next != none;) {
      root = meld(std::exchange(next, items_[next].sibling), root);
    }
    items_[root].sibling = none;
    return root;
  }

  [[gnu::noinline]] bool make_room() {
    if (size_ >= items_.size() / 2) {
      constexpr std::size_t most = std::numeric_limits<Link>::max();
      const std::size_t factor = size_ < 1024 ? 4 : 2;
      if (items_.size() > most / factor) lease_.budget().stop(Status::memory_limit);
      if (lease_.budget().stopped_by()) return false;
      if (!items_.grow(lease_, factor * items_.size(), used_)) return false;
    }
    cut_range();
    return true;
  }

  /// Drops the popped items, and puts all others in new bands.
  [[gnu::noinline]] void cut_range() {
    Priority low = greatest;
    Priority high = 0;
    Link kept = 1;
    for (Link link = 1; link < used_; ++link) {
      items_[kept] = items_[link];
      kept += items_[link].id != no_node;
    }
    used_ = kept;
    for (Link link = 1; link < kept; ++link) {
      low = std::min(low, items_[link].priority);
      high = std::max(high, items_[link].priority);
    }
    low_ = std::min(low, high);
    high_ = high;
    clear_bands();
    if constexpr (std::is_integral_v<Priority>) {
      scale_ =
          static_cast<int>(std::bit_width(static_cast<std::uint64_t>(high_ - low_) / band_count_));
    } else {
      constexpr double narrowest = 1e-200;
      last_band_ = static_cast<double>(band_count_ - 1);
      scale_ = last_band_ / std::max(narrowest, static_cast<double>(high_ - low_));
    }
    for (Link link = 1; link < kept; ++link) enter(link, items_[link].priority);
  }

  void clear_bands() {
    // Few bands should hold two priorities, unless that takes more memory than the items do.
    constexpr std::size_t cached = std::size_t{1} << 14;
    std::size_t wanted = std::bit_floor(std::max(std::min(16 * size_, cached), size_));
    if constexpr (std::is_integral_v<Priority>) {
      const auto range = static_cast<std::uint64_t>(high_ - low_);
      if (range < wanted) wanted = std::bit_ceil(static_cast<std::size_t>(range) + 1);
    }
    wanted = size_ <= built_in_bands / 4 ? built_in_bands : std::max(wanted, built_in_bands);
    // Popping leaves the bands clear, so only those that are new or still in use need it.
    std::size_t unclear = band_count_ == 1 ? built_in_bands : in_bands_ != 0 ? band_count_ : 0;
    if (wanted >= roots_.size()) {
      if (filled_.grow(lease_, wanted / 64 + 1, 0)) roots_.grow(lease_, wanted + 1, 0);
      unclear = wanted = roots_.size() - 1;
    }
    std::fill_n(roots_.data(), unclear + 1, none);
    std::fill_n(filled_.data(), unclear / 64 + 1, 0);
    band_count_ = wanted;
    first_word_ = 0;
    in_bands_ = 0;
  }

  Lease lease_;
  std::size_t size_ = 0;
  std::size_t in_bands_ = 0;
  std::size_t band_count_ = 1;
  std::size_t first_word_ = 0;  // No word of `filled_` before it has a bit.
  Link used_ = 1;
  Priority low_{};
  Priority high_{};
  std::conditional_t<std::is_integral_v<Priority>, int, double> scale_ =
      0;  // A shift, or a factor.
  double last_band_ = 0;
  Buffer<Item, 128> items_;  // In the order of their pushes.
  Buffer<Link, built_in_bands + 1> roots_;
  Buffer<std::uint64_t, built_in_bands / 64 + 1> filled_;  // A bit for each band that has items.
};

}  // namespace wend::detail
