// Node numbers by whole-number priority, the latest first among equals: Dial's buckets, for
// priorities that lie thousands apart and have a node or two each. Each bucket is a linked stack,
// and a bit map finds the next that is not empty.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/containers/buffer.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

class RingQueue {
 public:
  /// The priorities held at any one time differ by less. A wider ring would not stay in the cache.
  static constexpr std::size_t widest = std::size_t{1} << 14;

  explicit RingQueue(Budget& budget) : lease_(budget) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t width() const { return tops_.size(); }

  /// Whether `push` needs no `make_room` first.
  [[nodiscard]] bool has_room(std::uint64_t priority) const {
    return priority >= least_ && priority - least_ <= mask_ && free_ != none;
  }

  /// False if the priority is too far from the others, or memory is short, which stops no search.
  [[gnu::noinline]] bool make_room(std::uint64_t priority) {
    const std::uint64_t low = empty() ? priority : std::min(least_, priority);
    if (empty()) most_ = priority;
    const std::uint64_t range = std::max(most_, priority) - low;
    if (range >= widest ||
        ((mask_ == 0 || range > mask_) && !widen(static_cast<std::size_t>(range)))) {
      return false;
    }
    least_ = low;
    return free_ != none || add_items();
  }

  void push(std::uint64_t priority, NodeId id) {
    const std::size_t at = bucket_of(priority);
    const Link link = free_;
    free_ = items_[link].next;
    items_[link] = {id, tops_[at]};
    tops_[at] = link;
    filled_[at / 64] |= std::uint64_t{1} << (at % 64);
    most_ = std::max(most_, priority);
    ++size_;
  }

  /// The queue must not be empty.
  std::uint64_t least() {
    std::uint64_t priority = least_;
    std::uint64_t ahead = 0;
    while ((ahead = filled_[bucket_of(priority) / 64] >> (priority % 64)) == 0) {
      priority = (priority | 63) + 1;
    }
    return least_ = priority + static_cast<unsigned>(std::countr_zero(ahead));
  }

  /// A node of the priority that `least` has just given.
  NodeId pop_least() {
    const std::size_t at = bucket_of(least_);
    const Link link = tops_[at];
    const Item item = items_[link];
    tops_[at] = item.next;
    filled_[at / 64] ^= std::uint64_t{item.next == none} << (at % 64);
    items_[link].next = std::exchange(free_, link);
    --size_;
    return item.id;
  }

  /// Empties it for good. Calls `take(priority, id)` for each node, the earliest first among
  /// equals.
  template <class Take>
  void drain(const Take& take) {
    while (!empty()) {
      Link& top = tops_[bucket_of(least())];
      Link reversed = none;
      for (Link link = top; link != none;) {
        link = std::exchange(items_[link].next, std::exchange(reversed, link));
      }
      for (top = reversed; top != none;) take(least_, pop_least());
    }
    free_ = none;
  }

 private:
  using Link = std::uint32_t;  // An item's place in `items_`.
  static constexpr Link none = 0;

  struct Item {
    NodeId id;
    Link next;  ///< Below it on its stack, or the next free item.
  };

  [[nodiscard]] std::size_t bucket_of(std::uint64_t priority) const {
    return static_cast<std::size_t>(priority & mask_);
  }

  [[nodiscard]] bool can_spare(std::size_t bytes) const {
    return bytes < lease_.budget().free_bytes() / 4;
  }

  /// A bucket keeps its place, or moves to one that is new.
  bool widen(std::size_t range) {
    const std::size_t width = std::max<std::size_t>(std::bit_ceil(range + 1), 64);
    const std::size_t old = mask_ == 0 ? 0 : mask_ + 1;
    if (!can_spare(2 * width * sizeof(Link)) || !tops_.grow(lease_, width, old) ||
        !filled_.grow(lease_, width / 64, old / 64)) {
      return false;
    }
    mask_ = width - 1;
    std::fill(&tops_[old], tops_.data() + width, none);
    std::fill(&filled_[old / 64], filled_.data() + width / 64, 0);
    for (std::size_t word = 0; word < old / 64; ++word) {
      for (std::uint64_t bits = std::exchange(filled_[word], 0); bits != 0; bits &= bits - 1) {
        const std::size_t from = 64 * word + static_cast<unsigned>(std::countr_zero(bits));
        const std::size_t to = bucket_of(least_ + ((from - least_) & (old - 1)));
        const Link top = std::exchange(tops_[from], none);
        tops_[to] = top;
        filled_[to / 64] |= std::uint64_t{1} << (to % 64);
      }
    }
    return true;
  }

  bool add_items() {
    const std::size_t old = items_.size();
    const std::size_t count = std::max<std::size_t>(2 * old, 256);
    if (count > no_node / 16 || !can_spare(count * sizeof(Item))) return false;
    if (!items_.grow(lease_, count, empty() ? 0 : old)) return false;
    for (auto link = static_cast<Link>(count); link-- > old;) {
      items_[link].next = std::exchange(free_, link);
    }
    return true;
  }

  Lease lease_;
  std::size_t size_ = 0;
  std::size_t mask_ = 0;     // The width less one.
  std::uint64_t least_ = 0;  // No priority is less.
  std::uint64_t most_ = 0;   // No priority is greater.
  Link free_ = none;
  Buffer<Item, 1> items_;
  Buffer<Link, 1> tops_;
  Buffer<std::uint64_t, 1> filled_;  // A bit for each bucket that has items.
};

}  // namespace wend::detail
