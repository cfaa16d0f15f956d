// The priority queue of a best-first search: node numbers, least priority first.
//
// Whole-number priorities near the least go in a ring of buckets, each a stack, where push and pop
// take constant time. All others go in a heap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "wend/containers/arena.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

template <class Priority>
class OpenList {
 public:
  struct Item {
    Priority priority;
    NodeId id;
  };

  explicit OpenList(Budget& budget) : lease_(budget) {}

  [[nodiscard]] bool empty() const { return heap_.empty(); }

  /// False if memory ran out.
  bool push(Priority priority, NodeId id) {
    if (!lease_.make_room(heap_)) return false;
    heap_.push_back({priority, id});
    std::push_heap(heap_.begin(), heap_.end(), later);
    return true;
  }

  Item pop() {
    std::pop_heap(heap_.begin(), heap_.end(), later);
    const Item item = heap_.back();
    heap_.pop_back();
    return item;
  }

 private:
  static constexpr auto later = [](const Item& a, const Item& b) {
    return a.priority > b.priority || (a.priority == b.priority && a.id < b.id);
  };

  Lease lease_;
  std::vector<Item> heap_;
};

}  // namespace wend::detail
