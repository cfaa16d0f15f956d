// Spends an allowance evenly over a beam's layers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "wend/core/budget.hpp"

namespace wend::detail {

/// Chooses a beam's width so that its layers use up an allowance. While the nodes are the tighter
/// limit, the clock has no say, so a run repeats exactly.
class Pace {
 public:
  /// The work is what `budget` counts from now on. `rate` is a first guess at its nodes a second.
  Pace(const Budget& budget, Allowance allowance, double rate)
      : budget_(&budget), allowance_(allowance), guess_(rate), before_(budget.stats().expanded) {}

  [[nodiscard]] Allowance left() const {
    return {allowance_.expanded - std::min(spent(), allowance_.expanded),
            std::max(allowance_.seconds - clock_.seconds(), 0.0)};
  }

  /// The nodes a second so far.
  [[nodiscard]] double rate() const {
    constexpr double guess_seconds = 0.002;  // How much measuring the guess is worth.
    return (static_cast<double>(spent()) + guess_ * guess_seconds) /
           (clock_.seconds() + guess_seconds);
  }

  /// 0 if there is not a node for each layer.
  [[nodiscard]] std::size_t width(double layers_left) const {
    constexpr double widest = 1 << 21;  // A wider layer would delay a cancellation.
    const double nodes = nodes_within(left(), rate());
    return static_cast<std::size_t>(std::min(nodes / std::max(layers_left, 1.0), widest));
  }

  /// How many expansions an allowance is good for, at so many a second.
  static double nodes_within(Allowance allowance, double rate) {
    return std::min(static_cast<double>(allowance.expanded), allowance.seconds * rate);
  }

 private:
  [[nodiscard]] std::uint64_t spent() const { return budget_->stats().expanded - before_; }

  const Budget* budget_;
  Allowance allowance_;
  double guess_;
  std::uint64_t before_;
  Stopwatch clock_;
};

}  // namespace wend::detail
