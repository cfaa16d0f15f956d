#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "wend/containers/arena.hpp"
#include "wend/containers/heap.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

/// Node numbers by any priority, in exact order. A range of priorities is cut into bands of a few
/// items each, and only the first band is kept in order, in a heap. What lies beyond the range
/// waits unsorted, to become the next range. Push and pop take about constant time where
/// priorities are spread evenly, and the heap's time at worst.
template <class Priority>
class BandQueue {
 public:
  explicit BandQueue(Budget& budget) : lease_(budget), first_(budget) {}

  [[nodiscard]] bool empty() const { return first_.empty(); }
  [[nodiscard]] Priority least() const { return first_.least(); }

  /// False if memory ran out.
  bool push(Priority priority, NodeId id) {
    if (empty()) low_ = high_ = priority;
    if (priority <= low_) return first_.push(priority, id);
    if (priority > high_) return add(beyond_, priority, id);
    const std::size_t band = band_of(priority);
    return band < next_ ? first_.push(priority, id) : add(bands_[band], priority, id);
  }

  /// May run out of memory too, which stops the search.
  NodeId pop() {
    const NodeId id = first_.pop();
    if (first_.empty() && waiting_ != 0) take_next_band();
    return id;
  }

 private:
  struct Item {
    Priority priority{};
    NodeId id = 0;
    Item* next = nullptr;
  };

  static void move_first(Item*& from, Item*& to) {
    Item* item = std::exchange(from, from->next);
    item->next = std::exchange(to, item);
  }

  /// Never falls as the priority rises, however the arithmetic rounds.
  [[nodiscard]] std::size_t band_of(Priority priority) const {
    const double band = static_cast<double>(priority - low_) * scale_;  // Infinity gives NaN.
    return band < static_cast<double>(bands_.size() - 1) ? static_cast<std::size_t>(band)
                                                         : bands_.size() - 1;
  }

  bool add(Item*& list, Priority priority, NodeId id) {
    if (spare_ == nullptr && !add_spare()) return false;
    move_first(spare_, list);
    list->priority = priority;
    list->id = id;
    ++waiting_;
    return true;
  }

  [[gnu::noinline]] bool add_spare() {
    if (!make_room(items_, lease_)) return false;
    spare_ = &items_.emplace();
    return true;
  }

  void take_next_band() {
    while (next_ >= bands_.size() || bands_[next_] == nullptr) {
      if (++next_ >= bands_.size() && !cut_next_range()) return;
    }
    for (Item*& band = bands_[next_++]; band != nullptr; --waiting_) {
      if (!first_.push(band->priority, band->id)) return;
      move_first(band, spare_);
    }
  }

  /// Every waiting item is beyond the range.
  [[gnu::noinline]] bool cut_next_range() {
    for (bands_.clear(); bands_.size() < waiting_; bands_.push_back(nullptr)) {
      if (!lease_.make_room(bands_)) return false;
    }
    low_ = high_ = beyond_->priority;
    for (const Item* item = beyond_; item != nullptr; item = item->next) {
      low_ = std::min(low_, item->priority);
      high_ = std::max(high_, item->priority);
    }
    constexpr double narrowest = 1e-200;
    scale_ = static_cast<double>(waiting_) / std::max(static_cast<double>(high_ - low_), narrowest);
    next_ = 0;
    while (beyond_ != nullptr) move_first(beyond_, bands_[band_of(beyond_->priority)]);
    return true;
  }

  Lease lease_;
  Heap<Priority> first_;  // Empty only if the whole queue is.
  Arena<Item> items_;
  std::vector<Item*> bands_;
  Item* beyond_ = nullptr;
  Item* spare_ = nullptr;
  std::size_t next_ = 0;     // The bands before this one are in the heap.
  std::size_t waiting_ = 0;  // The items that are not.
  Priority low_{};
  Priority high_{};
  double scale_ = 0;
};

}  // namespace wend::detail
