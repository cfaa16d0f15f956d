// Node numbers by any priority, in exact order; among equal priorities, mostly the latest first.
//
// A calendar queue (Brown, 1988) with one year. The range of the priorities is cut into several
// times as many bands as there are items, and a bit map finds the first band that has any. Each
// band is a pairing heap (Fredman et al., 1986), which is a plain stack while its priorities are
// equal. Items beyond the range wait unsorted in one more band until the others are empty, and the
// range is then cut afresh. So push and pop take about constant time at any scale of costs, and a
// heap's time at worst.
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
struct Prioritised {
  Priority priority;
  NodeId id;
};

template <class Priority>
class BandQueue {
 public:
  explicit BandQueue(Budget& budget) : lease_(budget) {
    items_[none] = {greatest, no_node, none, none};
    roots_[0] = none;
    filled_[0] = 0;
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// How far apart the priorities were when the range was last cut.
  [[nodiscard]] Priority range() const { return range_; }
  /// The queue must not be empty. May run out of memory, which stops the search but loses nothing.
  [[nodiscard]] Priority least() { return items_[roots_[first_band()]].priority; }

  /// False if memory ran out.
  bool push(Priority priority, NodeId id) {
    Link link = free_;
    if (link != none) {
      free_ = items_[link].sibling;
    } else if (size_ + 1 < items_.size() || grow()) {
      link = static_cast<Link>(size_ + 1);
    } else {
      return false;
    }
    ++size_;
    items_[link].priority = priority;
    items_[link].id = id;
    enter(link, priority);
    return true;
  }

  NodeId pop() { return take().id; }

  /// `least` and `pop` in one.
  Prioritised<Priority> take() {
    const Link link = remove_root(first_band());
    items_[link].sibling = std::exchange(free_, link);
    --size_;
    return {items_[link].priority, items_[link].id};
  }

 private:
  using Link = std::uint32_t;  // An item's place in `items_`.

  struct Item {
    Priority priority;
    NodeId id;
    Link child;
    Link sibling;  ///< Or the next free item.
  };

  /// Stands for no item. Its priority is the greatest, so an empty band needs no branch.
  static constexpr Link none = 0;
  static constexpr Priority greatest = std::numeric_limits<Priority>::has_infinity
                                           ? std::numeric_limits<Priority>::infinity()
                                           : std::numeric_limits<Priority>::max();
  static constexpr std::size_t built_in_bands = 256;

  /// Never falls as the priority rises, however the arithmetic rounds.
  [[nodiscard]] std::size_t band_of(Priority priority) const {
    if constexpr (std::is_integral_v<Priority>) {
      const auto above = static_cast<std::uint64_t>(std::max(priority, low_) - low_);
      return static_cast<std::size_t>(std::min<std::uint64_t>(above >> scale_, beyond_));
    } else {
      const double band = priority > low_ ? static_cast<double>(priority - low_) * scale_ : 0;
      const auto last = static_cast<double>(static_cast<std::int64_t>(beyond_));
      return static_cast<std::size_t>(static_cast<std::int64_t>(band < last ? band : last));
    }
  }

  void enter(Link link, Priority priority) {
    const std::size_t band = band_of(priority);
    const Link root = roots_[band];
    Item& item = items_[link];
    const Link rival = root * Link{band != beyond_};  // As a branch, this would be mispredicted.
    if (priority <= items_[rival].priority) [[likely]] {
      item.child = root;
      item.sibling = none;
      roots_[band] = link;
    } else {
      item.child = none;
      item.sibling = std::exchange(items_[root].child, link);
    }
    filled_[band / 64] |= std::uint64_t{1} << (band % 64);
    first_word_ = std::min(first_word_, band / 64);
  }

  Link remove_root(std::size_t band) {
    const Link link = roots_[band];
    Link root = items_[link].child;
    if (items_[root].sibling != none) root = merge_pairs(root);
    roots_[band] = root;
    filled_[band / 64] ^= std::uint64_t{root == none} << (band % 64);
    return link;
  }

  std::size_t first_filled() {
    std::size_t word = first_word_;
    for (;; first_word_ = ++word) {
      if (const std::uint64_t bits = filled_[word]; bits != 0) {
        return 64 * word + static_cast<unsigned>(std::countr_zero(bits));
      }
    }
  }

  std::size_t first_band() {
    const std::size_t band = first_filled();
    if (band != beyond_) [[likely]] {
      return band;
    }
    cut_range();
    return 0;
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

  /// More items want more bands too.
  [[gnu::noinline]] bool grow() {
    const std::size_t factor = size_ < 1024 ? 4 : 2;
    if (items_.size() > std::numeric_limits<Link>::max() / factor) {
      lease_.budget().stop(Status::memory_limit);
    }
    if (lease_.budget().stopped_by()) return false;
    if (!items_.grow(lease_, factor * items_.size(), items_.size())) return false;
    cut_range();
    return true;
  }

  /// Puts every item in a new band, the least in band 0. Equal items keep their order.
  [[gnu::noinline]] void cut_range() {
    Link list = none;
    Priority low = greatest;
    Priority high = 0;
    for (std::size_t left = size_; left > 0; --left) {
      const Link link = remove_root(first_filled());
      items_[link].sibling = std::exchange(list, link);
      low = std::min(low, items_[link].priority);
      high = std::max(high, items_[link].priority);
    }
    choose_bands(low, high);
    while (list != none) {
      const Link link = std::exchange(list, items_[list].sibling);
      enter(link, items_[link].priority);
    }
  }

  /// The bands reach `headroom` times as far as the priorities do, since those will rise. Few bands
  /// should hold two priorities, unless that takes more memory than the items do.
  void choose_bands(Priority low, Priority high) {
    constexpr std::size_t headroom = 4;
    constexpr std::size_t cached = std::size_t{1} << 14;
    low_ = low;
    range_ = static_cast<Priority>(high - low);
    std::size_t wanted = std::bit_floor(std::max(std::min(32 * size_, cached), 2 * size_));
    if constexpr (std::is_integral_v<Priority>) {
      const auto range = static_cast<std::uint64_t>(range_);
      if (range < wanted / headroom)
        wanted = std::bit_ceil(headroom * static_cast<std::size_t>(range + 1));
    }
    wanted = size_ <= built_in_bands / 4 ? built_in_bands : std::max(wanted, built_in_bands);
    // Removing the items has left the bands clear, so only new ones need it.
    if (beyond_ == 0 || wanted >= roots_.size()) {
      if (wanted >= roots_.size() && filled_.grow(lease_, wanted / 64 + 1, 0))
        roots_.grow(lease_, wanted + 1, 0);
      wanted = roots_.size() - 1;
      std::fill_n(roots_.data(), wanted + 1, none);
      std::fill_n(filled_.data(), wanted / 64 + 1, 0);
    }
    beyond_ = wanted;
    first_word_ = 0;
    if constexpr (std::is_integral_v<Priority>) {
      scale_ = static_cast<int>(
          std::bit_width(static_cast<std::uint64_t>(range_) / (wanted / headroom)));
    } else {
      constexpr double narrowest = 1e-200;
      scale_ =
          static_cast<double>(wanted) / headroom / std::max(narrowest, static_cast<double>(range_));
    }
  }

  Lease lease_;
  std::size_t size_ = 0;
  std::size_t beyond_ = 0;      // The band for what lies beyond the range.
  std::size_t first_word_ = 0;  // No word of `filled_` before it has a bit.
  Link free_ = none;
  Priority low_{};
  Priority range_{};
  /// From a priority to a band: a shift, or a factor.
  std::conditional_t<std::is_integral_v<Priority>, int, double> scale_ = 0;
  Buffer<Item, 128> items_;
  Buffer<Link, built_in_bands + 1> roots_;
  Buffer<std::uint64_t, built_in_bands / 64 + 1> filled_;  // A bit for each band that has items.
};

}  // namespace wend::detail
