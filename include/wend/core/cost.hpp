// Arithmetic on costs that never wraps.
#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include "wend/core/error.hpp"

namespace wend::detail {

/// Stands for "too dear to count": sums stop here, and no path may cost this much.
template <class Cost>
inline constexpr Cost cost_ceiling = std::numeric_limits<Cost>::max();

template <class Cost>
constexpr Cost saturating_add(Cost a, Cost b) {
  return a >= cost_ceiling<Cost> - b ? cost_ceiling<Cost> : static_cast<Cost>(a + b);
}

/// Converts a value that is not negative, stopping at the ceiling.
template <class Cost, class Value>
constexpr Cost saturating_cast(Value value) {
  if constexpr (std::is_same_v<Value, bool>) {
    return static_cast<Cost>(value);
  } else if constexpr (std::is_integral_v<Cost> && std::is_integral_v<Value>) {
    return std::cmp_less(+value, +cost_ceiling<Cost>) ? static_cast<Cost>(value)
                                                      : cost_ceiling<Cost>;
  } else {
    using Real = std::common_type_t<Cost, Value>;
    return static_cast<Real>(value) < static_cast<Real>(cost_ceiling<Cost>)
               ? static_cast<Cost>(value)
               : cost_ceiling<Cost>;
  }
}

/// An action's cost as the user gave it, checked before conversion could hide a fault.
template <class Cost, class Value>
constexpr Cost checked_cost(Value value) {
  static_assert(std::is_floating_point_v<Cost> || !std::is_floating_point_v<Value>,
                "wend: a floating-point cost needs a floating-point Cost, as in "
                "make_problem<State, double>");
  if constexpr (std::is_signed_v<Value>) {
    if (!(value >= 0)) reject("an action's cost is negative or not a number");
  }
  return saturating_cast<Cost>(value);
}

struct NoEstimate {
  template <class State>
  int operator()(const State& /*state*/) const {
    return 0;
  }
};

inline constexpr NoEstimate no_estimate;

/// A heuristic's value as a cost. A negative estimate says no more than zero does.
template <class Cost, class Value>
constexpr Cost checked_estimate(Value value) {
  if constexpr (std::is_signed_v<Value>) {
    if (value < 0) return Cost{0};
    if (!(value >= 0)) reject("the heuristic's value is not a number");
  }
  return saturating_cast<Cost>(value);
}

}  // namespace wend::detail
