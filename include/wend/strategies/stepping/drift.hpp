// Compensated summation of a path's real costs. A node's `g` is the rounded sum that a result
// reports, and its drift is the exact sum less that. With it, paths that add the same costs in
// another order are equal, and a sum that never rounded is known to be exact.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "wend/core/cost.hpp"

namespace wend::detail {

template <class Cost>
class Drift {
 public:
  /// The drift once `step` is added to `g`.
  [[nodiscard]] Drift after(Cost g, Cost step) const {
    const Cost error = rounding_error(g, step);
    Drift next;
    next.value_ = value_ + error;
    // Zero is kept for a path none of whose sums rounded, so errors never quite cancel.
    if (next.value_ == 0 && error != 0) next.value_ = least;
    return next;
  }

  [[nodiscard]] Cost value() const { return value_; }

  /// For `proves_optimal`: how far the rounded sum may lie above the exact one.
  [[nodiscard]] Cost excess() const { return value_ == 0 ? 0 : std::max(-value_, least); }

  /// Whether this path is cheaper than another whose `g` is greater by `gain`, were neither
  /// rounded. A gain of up to `noise` does not count, as far as the two have drifted that much.
  [[nodiscard]] bool beats(Drift other, Cost gain, Cost noise) const {
    const Cost drifted = std::abs(value_) + std::abs(other.value_);
    return gain + (other.value_ - value_) > std::min(drifted, noise + 2 * least);
  }

 private:
  static constexpr Cost least = std::numeric_limits<Cost>::min();

  Cost value_ = 0;
};

}  // namespace wend::detail
