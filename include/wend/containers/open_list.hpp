// The priority queue of a best-first search: node numbers, least priority first, and among equals
// mostly the latest. It is a `BandQueue`. Whole-number priorities move to a quicker `RingQueue` if
// they lie from tens to thousands apart, as on a map; or to a `BucketQueue`, which takes a quarter
// of the memory, once many nodes share few of them, as in a puzzle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "wend/containers/band_queue.hpp"
#include "wend/containers/bucket_queue.hpp"
#include "wend/containers/ring_queue.hpp"

namespace wend::detail {

template <class Priority>
class WholeNumberQueue {
 public:
  explicit WholeNumberQueue(Budget& budget) : budget_(&budget), ring_(budget), bands_(budget) {}

  [[nodiscard]] bool empty() const {
    return ring_.empty() && bands_.empty() && (!buckets_ || buckets_->empty());
  }
  [[nodiscard]] Priority least() {
    if (!ring_.empty()) return static_cast<Priority>(ring_.least());
    return buckets_are_next() ? static_cast<Priority>(buckets_->least()) : bands_.least();
  }
  /// A node that may be popped soon, or `no_node`.
  [[nodiscard]] NodeId upcoming() const {
    return !buckets_ || buckets_->empty() ? no_node : buckets_->upcoming();
  }

  bool push(Priority priority, NodeId id) {
    const auto wide = static_cast<std::uint64_t>(priority);
    if (ring_.has_room(wide)) {
      ring_.push(wide, id);
      return true;
    }
    if (buckets_) {
      if (buckets_->accepts(wide)) return buckets_->push(wide, id);
    } else if (uses_ring_ || bands_.size() >= next_review_) [[unlikely]] {
      return review_and_push(priority, id);
    }
    return bands_.push(priority, id);
  }
  NodeId pop() { return take().id; }
  /// `least` and `pop` in one.
  Prioritised<Priority> take() {
    if (!ring_.empty()) return {static_cast<Priority>(ring_.least()), ring_.pop_least()};
    if (!buckets_are_next()) return bands_.take();
    return {static_cast<Priority>(buckets_->least()), buckets_->pop()};
  }

  [[nodiscard]] bool has_buckets() const { return buckets_ != nullptr; }
  template <class Grade>
  [[gnu::noinline]] void sort_least(const Grade& grade) {
    if (buckets_are_next()) buckets_->sort_least(grade);
  }

 private:
  /// A search with fewer open nodes than this would not repay the clearing of a ring.
  static constexpr std::size_t first_review = 48;

  [[nodiscard]] bool buckets_are_next() {
    return buckets_ && !buckets_->empty() &&
           (bands_.empty() || static_cast<Priority>(buckets_->least()) <= bands_.least());
  }

  [[gnu::noinline]] bool review_and_push(Priority priority, NodeId id) {
    if (!uses_ring_) review();
    return uses_ring_ ? push_on_ring(priority, id) : bands_.push(priority, id);
  }

  void review() {
    if (next_review_ == first_review) {
      next_review_ = 512;
      return try_ring();
    }
    const auto range = static_cast<std::uint64_t>(bands_.range());
    if (range < BucketQueue::width && is_crowded(range, next_review_)) {
      buckets_ = std::make_unique<BucketQueue>(*budget_);
    }
    next_review_ *= 2;
  }

  /// Buckets pay where each priority has a few nodes.
  static bool is_crowded(std::uint64_t range, std::size_t size) { return range < size / 8; }

  void try_ring() {
    std::array<Prioritised<Priority>, first_review> nodes{};
    for (auto& node : nodes) node = bands_.take();
    const auto range = static_cast<std::uint64_t>(nodes.back().priority - nodes.front().priority);
    uses_ring_ = range >= first_review && range < RingQueue::widest;
    // The bands have room for these, so none is lost.
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
      uses_ring_ ? push_on_ring(node->priority, node->id) : bands_.push(node->priority, node->id);
    }
  }

  /// Goes back to the bands for good if the ring cannot take the node, or buckets would do better.
  bool push_on_ring(Priority priority, NodeId id) {
    const auto wide = static_cast<std::uint64_t>(priority);
    const bool wants_buckets =
        ring_.width() <= BucketQueue::width && is_crowded(ring_.width(), ring_.size() / 8);
    if (!wants_buckets && ring_.make_room(wide)) {
      ring_.push(wide, id);
      return true;
    }
    uses_ring_ = false;
    ring_.drain(
        [&](std::uint64_t old, NodeId node) { bands_.push(static_cast<Priority>(old), node); });
    return bands_.push(priority, id);
  }

  Budget* budget_;
  std::unique_ptr<BucketQueue> buckets_;
  std::size_t next_review_ = first_review;
  bool uses_ring_ = false;
  RingQueue ring_;
  BandQueue<Priority> bands_;
};

/// Priorities must not be negative.
template <class Priority>
using OpenList = std::conditional_t<std::is_integral_v<Priority>, WholeNumberQueue<Priority>,
                                    BandQueue<Priority>>;

}  // namespace wend::detail
