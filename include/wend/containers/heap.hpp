#pragma once

#include <cstddef>
#include <vector>

#include "wend/containers/hash_index.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

/// Node numbers in a binary heap. Among equal priorities the latest pushed is on top.
/// Which child is less cannot be predicted, so it is chosen without a branch.
template <class Priority>
class Heap {
  struct Item {
    Priority priority;
    NodeId id;
  };

 public:
  explicit Heap(Budget& budget) : lease_(budget) {}

  [[nodiscard]] bool empty() const { return items_.empty(); }
  [[nodiscard]] Priority least() const { return items_.front().priority; }

  /// False if memory ran out.
  bool push(Priority priority, NodeId id) {
    if (!lease_.make_room(items_)) return false;
    items_.emplace_back();
    rise(items_.size() - 1, {priority, id});
    return true;
  }

  NodeId pop() {
    const NodeId id = items_.front().id;
    const std::size_t last = items_.size() - 1;
    // The hole sinks to a leaf, since the last item, which fills it, seldom belongs much higher.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(items_[child + 1].priority < items_[child].priority);
      items_[hole] = items_[child];
      hole = child;
    }
    rise(hole, items_[last]);
    items_.pop_back();
    return id;
  }

 private:
  void rise(std::size_t hole, Item item) {
    for (; hole > 0 && item.priority <= items_[(hole - 1) / 2].priority; hole = (hole - 1) / 2) {
      items_[hole] = items_[(hole - 1) / 2];
    }
    items_[hole] = item;
  }

  Lease lease_;
  std::vector<Item> items_;
};

}  // namespace wend::detail
