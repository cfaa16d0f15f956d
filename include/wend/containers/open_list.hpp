// The priority queue of a best-first search: node numbers, least priority first, and among equals
// mostly the latest. It is a `BandQueue`, but once many nodes share few whole-number priorities,
// as in a puzzle, they go in a `BucketQueue`, which takes a quarter of the memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "wend/containers/band_queue.hpp"
#include "wend/containers/bucket_queue.hpp"

namespace wend::detail {

template <class Priority>
class WholeNumberQueue {
 public:
  explicit WholeNumberQueue(Budget& budget) : budget_(&budget), bands_(budget) {}

  [[nodiscard]] bool empty() const { return bands_.empty() && (!buckets_ || buckets_->empty()); }
  [[nodiscard]] Priority least() {
    return buckets_are_next() ? static_cast<Priority>(buckets_->least()) : bands_.least();
  }
  /// A node that may be popped soon, or `no_node`.
  [[nodiscard]] NodeId upcoming() const {
    return !buckets_ || buckets_->empty() ? no_node : buckets_->upcoming();
  }

  bool push(Priority priority, NodeId id) {
    const auto wide = static_cast<std::uint64_t>(priority);
    if (buckets_) {
      if (buckets_->accepts(wide)) return buckets_->push(wide, id);
    } else if (bands_.size() == next_review_) [[unlikely]] {
      review();
    }
    return bands_.push(priority, id);
  }
  NodeId pop() { return take().id; }
  /// `least` and `pop` in one.
  Prioritised<Priority> take() {
    if (!buckets_are_next()) return bands_.take();
    return {static_cast<Priority>(buckets_->least()), buckets_->pop()};
  }

  [[nodiscard]] bool has_buckets() const { return buckets_ != nullptr; }
  template <class Grade>
  [[gnu::noinline]] void sort_least(const Grade& grade) {
    if (buckets_are_next()) buckets_->sort_least(grade);
  }

 private:
  [[nodiscard]] bool buckets_are_next() {
    return buckets_ && !buckets_->empty() &&
           (bands_.empty() || static_cast<Priority>(buckets_->least()) <= bands_.least());
  }

  /// Buckets pay where each priority has a few nodes.
  [[gnu::noinline]] void review() {
    const auto range = static_cast<std::uint64_t>(bands_.range());
    if (range < BucketQueue::width && range < next_review_ / 8) {
      buckets_ = std::make_unique<BucketQueue>(*budget_);
    }
    next_review_ *= 2;
  }

  Budget* budget_;
  std::unique_ptr<BucketQueue> buckets_;
  std::size_t next_review_ = 512;
  BandQueue<Priority> bands_;
};

/// Priorities must not be negative.
template <class Priority>
using OpenList = std::conditional_t<std::is_integral_v<Priority>, WholeNumberQueue<Priority>,
                                    BandQueue<Priority>>;

}  // namespace wend::detail
