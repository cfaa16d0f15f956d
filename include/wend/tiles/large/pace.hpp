// Spends an allowance evenly over a beam's layers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "wend/core/budget.hpp"

namespace wend::detail {

/// A first guess at the nodes that one thread's beam expands in a second.
inline constexpr double likely_beam_rate = 1e7;

/// What a piece of work may spend. Nodes are counted over all threads.
struct Effort {
  double nodes = 0;
  double seconds = 0;

  [[nodiscard]] Effort operator*(double share) const { return {nodes * share, seconds * share}; }
  [[nodiscard]] Effort each_of(int threads) const { return {nodes / threads, seconds}; }
  [[nodiscard]] double likely_nodes(int threads) const {
    return std::min(nodes, seconds * likely_beam_rate * threads);
  }
};

/// Chooses a beam's width so that its layers use up an effort. While the nodes are the tighter
/// limit, the clock has no say, so a run repeats exactly.
class Pace {
 public:
  /// `rate` is a first guess at the nodes a second, and `spent` the count so far.
  Pace(Effort effort, double rate, std::uint64_t spent)
      : effort_(effort), guess_(rate), before_(spent) {}

  [[nodiscard]] Effort left(std::uint64_t spent) const {
    return {effort_.nodes - static_cast<double>(spent - before_),
            effort_.seconds - clock_.seconds()};
  }

  /// 0 if there is not a node for each layer.
  [[nodiscard]] std::size_t width(std::uint64_t spent, double layers_left) const {
    constexpr double guess_seconds = 0.002;  // How much measuring the guess is worth.
    constexpr double widest = 1 << 21;       // A wider layer would delay a cancellation.
    const double rate = (static_cast<double>(spent - before_) + guess_ * guess_seconds) /
                        (clock_.seconds() + guess_seconds);
    const Effort rest = left(spent);
    const double nodes = std::min(rest.nodes, rest.seconds * rate);
    return static_cast<std::size_t>(std::clamp(nodes / std::max(layers_left, 1.0), 0.0, widest));
  }

 private:
  Effort effort_;
  double guess_;
  std::uint64_t before_;
  Stopwatch clock_;
};

}  // namespace wend::detail
