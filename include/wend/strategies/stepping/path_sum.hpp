#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wend/strategies/stepping/drift.hpp"
#include "wend/strategies/stepping/path_tree.hpp"

namespace wend::detail {

/// A path's cost as a result reports it, with what rounding has taken from a real one.
template <class Cost>
struct PathSum {
  using Extra = std::conditional_t<std::floating_point<Cost>, Drift<Cost>, NoExtra>;

  [[nodiscard]] PathSum plus(Cost step) const {
    PathSum next{saturating_add(g, step)};
    if constexpr (std::floating_point<Cost>) {
      if (next.g < cost_ceiling<Cost>) next.drift = drift.after(g, step);
    }
    return next;
  }

  /// With an estimate added, and what rounding has taken put back.
  [[nodiscard]] Cost total(Cost h) const {
    if constexpr (std::floating_point<Cost>) {
      return std::max<Cost>(saturating_add(g, h + drift.value()), 0);
    } else {
      return saturating_add(g, h);
    }
  }

  /// Whether it is dearer by more than rounding explains. Each real cost may be half a unit off in
  /// its last place, as 0.1 is; but sums of whole numbers that never rounded are exact.
  [[nodiscard]] bool exceeds(const PathSum& other) const {
    if constexpr (std::floating_point<Cost>) {
      if (g <= other.g) return false;
      const Cost gap = (g - other.g) + (drift.value() - other.drift.value());
      return gap > g * std::numeric_limits<Cost>::epsilon() || (is_whole() && other.is_whole());
    } else {
      return g > other.g;
    }
  }

  Cost g = 0;
  [[no_unique_address]] Extra drift{};

 private:
  [[nodiscard]] bool is_whole() const { return drift.value() == 0 && std::floor(g) == g; }
};

}  // namespace wend::detail
