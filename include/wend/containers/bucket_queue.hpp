#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/containers/arena.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

/// Node numbers by whole-number priority, in a ring with a stack for each priority: Dial's buckets.
/// Push and pop take constant time, but the priorities held at any one time must be close together.
class BucketQueue {
 public:
  static constexpr std::size_t width = 1024;

  explicit BucketQueue(Budget& budget) : lease_(budget) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// The queue must not be empty.
  [[nodiscard]] std::uint64_t least() const { return least_; }

  [[nodiscard]] bool accepts(std::uint64_t priority) const {
    return empty() || std::max(most_, priority) - std::min(least_, priority) < width;
  }

  /// False if memory ran out.
  bool push(std::uint64_t priority, NodeId id) {
    const std::size_t at = priority % width;
    if (!push_on(stacks_[at], id)) return false;
    filled_[at / 64] |= std::uint64_t{1} << (at % 64);
    least_ = empty() ? priority : std::min(least_, priority);
    most_ = empty() ? priority : std::max(most_, priority);
    ++size_;
    return true;
  }

  /// The latest node of the least priority.
  NodeId pop() {
    const std::size_t at = least_ % width;
    const NodeId id = pop_from(stacks_[at]);
    --size_;
    if (stacks_[at] == nullptr) {
      filled_[at / 64] &= ~(std::uint64_t{1} << (at % 64));
      if (!empty()) find_least();
    }
    return id;
  }

  /// A node that will be popped soon, for fetching ahead. The queue must not be empty.
  [[nodiscard]] NodeId upcoming() const {
    constexpr std::uint32_t ahead = 4;
    const Slab& top = *stacks_[least_ % width];
    return top.ids[std::max(top.count, ahead) - ahead];
  }

  /// Reorders a large stack of the least priority so that the nodes with the least `grade(id)` come
  /// first. Grades from `grades` up count as one.
  template <class Grade>
  void sort_least(const Grade& grade) {
    Slab*& stack = stacks_[least_ % width];
    std::size_t slabs = 0;
    for (const Slab* slab = stack; slab != nullptr && slabs < grades; slab = slab->below) ++slabs;
    if (slabs < grades) return;
    // Each grade may leave a slab part full. With those in hand, nothing below can fail.
    for (std::size_t i = 0; i <= grades && spares_ <= grades; ++i) {
      if (!add_spare()) return;
    }
    std::array<Slab*, grades> by_grade{};
    while (stack != nullptr) {
      const NodeId id = pop_from(stack);
      const std::uint64_t capped = std::min<std::uint64_t>(grade(id), grades - 1);
      push_on(by_grade[static_cast<std::size_t>(capped)], id);
    }
    Slab** end = &stack;
    for (Slab* top : by_grade) {
      for (*end = top; *end != nullptr;) end = &(*end)->below;
    }
  }

 private:
  static constexpr std::size_t grades = 64;

  /// A piece of a stack. One that is in a stack is never empty.
  struct Slab {
    Slab* below = nullptr;
    std::uint32_t count = 0;
    std::array<NodeId, 61> ids{};
  };

  bool push_on(Slab*& top, NodeId id) {
    if (top == nullptr || top->count == top->ids.size()) {
      if (spare_ == nullptr && !add_spare()) return false;
      move_top(spare_, top);
      --spares_;
    }
    top->ids[top->count++] = id;
    return true;
  }

  NodeId pop_from(Slab*& top) {
    const NodeId id = top->ids[--top->count];
    if (top->count == 0) {
      move_top(top, spare_);
      ++spares_;
    }
    return id;
  }

  static void move_top(Slab*& from, Slab*& to) {
    Slab* slab = std::exchange(from, from->below);
    slab->below = std::exchange(to, slab);
  }

  [[gnu::noinline]] bool add_spare() {
    if (!make_room(slabs_, lease_)) return false;
    Slab* slab = &slabs_.emplace();
    move_top(slab, spare_);
    ++spares_;
    return true;
  }

  void find_least() {
    std::uint64_t ahead = 0;
    while ((ahead = filled_[least_ % width / 64] >> (least_ % 64)) == 0) least_ = (least_ | 63) + 1;
    least_ += static_cast<std::uint64_t>(std::countr_zero(ahead));
  }

  Lease lease_;
  Arena<Slab> slabs_;
  Slab* spare_ = nullptr;
  std::size_t spares_ = 0;
  std::size_t size_ = 0;
  std::uint64_t least_ = 0;
  std::uint64_t most_ = 0;
  std::array<std::uint64_t, width / 64> filled_{};
  std::array<Slab*, width> stacks_{};
};

}  // namespace wend::detail
