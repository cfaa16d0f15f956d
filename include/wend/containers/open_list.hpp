// The priority queue of a best-first search: node numbers, least priority first, and among equals
// mostly the latest. Whole-number priorities near the least go in buckets, and all others in bands.
#pragma once

#include <cstdint>
#include <type_traits>

#include "wend/containers/band_queue.hpp"
#include "wend/containers/bucket_queue.hpp"

namespace wend::detail {

template <class Priority>
class WholeNumberQueue {
 public:
  explicit WholeNumberQueue(Budget& budget) : near_(budget), far_(budget) {}

  [[nodiscard]] bool empty() const { return near_.empty() && far_.empty(); }
  [[nodiscard]] Priority least() const {
    return near_is_next() ? static_cast<Priority>(near_.least()) : far_.least();
  }
  /// A node that may be popped soon, or `no_node`.
  [[nodiscard]] NodeId upcoming() const { return near_.empty() ? no_node : near_.upcoming(); }

  bool push(Priority priority, NodeId id) {
    const auto wide = static_cast<std::uint64_t>(priority);
    return near_.accepts(wide) ? near_.push(wide, id) : push_far(priority, id);
  }
  NodeId pop() { return near_is_next() ? near_.pop() : far_.pop(); }

  template <class Grade>
  void sort_least(const Grade& grade) {
    if (near_is_next()) near_.sort_least(grade);
  }

 private:
  [[nodiscard]] bool near_is_next() const {
    return far_.empty() || (!near_.empty() && static_cast<Priority>(near_.least()) <= far_.least());
  }
  [[gnu::noinline]] bool push_far(Priority priority, NodeId id) { return far_.push(priority, id); }

  BucketQueue near_;
  BandQueue<Priority> far_;
};

/// Priorities must not be negative.
template <class Priority>
using OpenList = std::conditional_t<std::is_integral_v<Priority>, WholeNumberQueue<Priority>,
                                    BandQueue<Priority>>;

}  // namespace wend::detail
