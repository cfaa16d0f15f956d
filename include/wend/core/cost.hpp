// Arithmetic on costs that never wraps, and that knows when it has rounded.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "wend/system/error.hpp"
#include "wend/system/real.hpp"

namespace wend::detail {

/// Stands for "too dear to count": sums stop here, and no path may cost this much.
template <class Cost>
inline constexpr Cost cost_ceiling = std::numeric_limits<Cost>::max();

/// Of two costs that are not negative.
template <class Cost>
constexpr Cost saturating_add(Cost a, Cost b) {
  if constexpr (std::is_floating_point_v<Cost>) {
    const Cost sum = rounded(rounded(a) + rounded(b));
    return sum < cost_ceiling<Cost> ? sum : cost_ceiling<Cost>;
  } else if constexpr (std::is_signed_v<Cost>) {
    using Unsigned = std::make_unsigned_t<decltype(a + b)>;
    const Unsigned sum = static_cast<Unsigned>(a) + static_cast<Unsigned>(b);
    return static_cast<Cost>(std::min(sum, Unsigned{cost_ceiling<Cost>}));
  } else {
    return a >= cost_ceiling<Cost> - b ? cost_ceiling<Cost> : static_cast<Cost>(a + b);
  }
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

/// Whether a value that is not negative is more than `Cost` holds. Infinity and the greatest value
/// of its own type are not: they are how a user writes "no way".
template <class Cost, class Value>
constexpr bool is_too_large([[maybe_unused]] Value value) {
  if constexpr (!std::is_arithmetic_v<Value> || std::is_same_v<Cost, Value>) {
    return false;
  } else if constexpr (std::is_integral_v<Cost> && std::is_integral_v<Value>) {
    return std::cmp_greater(+value, +cost_ceiling<Cost>) && value < cost_ceiling<Value>;
  } else {
    using Real = std::common_type_t<Cost, Value>;
    return static_cast<Real>(value) > static_cast<Real>(cost_ceiling<Cost>) &&
           value < cost_ceiling<Value>;
  }
}

/// An action's cost as the user gave it, checked before conversion could hide a fault.
template <class Cost, class Value>
constexpr Cost checked_cost(Value value) {
  if constexpr (std::is_enum_v<Value>) {
    return checked_cost<Cost>(static_cast<std::underlying_type_t<Value>>(value));
  } else if constexpr (!std::is_arithmetic_v<Value>) {
    return checked_cost<Cost, Cost>(value);
  } else {
    if constexpr (std::is_signed_v<Value>) {
      if (!is_zero_or_more(value)) reject("an action's cost is negative or not a number");
    }
    if (is_too_large<Cost>(value)) reject("an action's cost does not fit the problem's Cost type");
    return rounded(saturating_cast<Cost>(value));
  }
}

struct NoEstimate {
  template <class State>
  int operator()(const State& /*state*/) const {
    return 0;
  }
};

inline constexpr NoEstimate no_estimate;

/// A heuristic's value as a cost. A negative estimate says no more than zero does, and one that is
/// merely too large for `Cost` stops short of marking a dead end.
template <class Cost, class Value>
constexpr Cost checked_estimate(Value value) {
  if constexpr (std::is_signed_v<Value>) {
    if (!is_zero_or_more(value)) [[unlikely]] {
      if (!is_nan(value)) return Cost{0};
      reject("the heuristic's value is not a number");
    }
  }
  if (is_too_large<Cost>(value)) {
    constexpr Cost step =
        std::is_integral_v<Cost>
            ? Cost{1}
            : static_cast<Cost>(cost_ceiling<Cost> * std::numeric_limits<Cost>::epsilon());
    return static_cast<Cost>(cost_ceiling<Cost> - step);
  }
  return rounded(saturating_cast<Cost>(value));
}

/// Whether a checked estimate says that no goal can be reached from its state.
template <class Cost>
constexpr bool is_dead_end(Cost estimate) {
  return estimate == cost_ceiling<Cost>;
}

// Real costs. A search may take nearly equal totals in any order, but its proof allows only for
// rounding that really occurred. For whole costs all of these are exact, and cost nothing.

/// The exact sum of two costs less their rounded sum, which must be finite: Knuth's two-sum.
template <class Cost>
constexpr Cost rounding_error([[maybe_unused]] Cost a, [[maybe_unused]] Cost b) {
  if constexpr (std::is_floating_point_v<Cost>) {
    a = rounded(a);
    b = rounded(b);
    const Cost sum = rounded(a + b);
    const Cost b_part = rounded(sum - a);
    return rounded(rounded(a - rounded(sum - b_part)) + rounded(b - b_part));
  } else {
    return 0;
  }
}

/// The cost of a path, added up from its start. It stops at the ceiling.
template <class Cost>
struct PathCost {
  Cost sum{};

  [[nodiscard]] PathCost plus(Cost step) const { return {saturating_add(sum, step)}; }
  [[nodiscard]] Cost total(Cost estimate) const { return saturating_add(sum, estimate); }
  [[nodiscard]] static Cost rounding() { return 0; }
  [[nodiscard]] static bool beats(PathCost /*dearer*/) { return true; }
  [[nodiscard]] bool exceeds(PathCost other) const { return sum > other.sum; }
};

/// Real costs are added by compensated summation. So paths that add the same costs in another order
/// are equal, and a sum that never rounded is known to be exact.
template <class Cost>
  requires std::is_floating_point_v<Cost>
struct PathCost<Cost> {
  Cost sum{};    ///< Rounded, as a result reports it.
  Cost error{};  ///< The exact sum less that. It is 0 only if no sum on the way has rounded.

  [[nodiscard]] PathCost plus(Cost step) const {
    const Cost next = saturating_add(sum, step);
    const Cost lost = next < cost_ceiling<Cost> ? rounding_error(sum, step) : 0;
    // The last term is too small to matter, but keeps errors from cancelling altogether.
    return {next, rounded(error + lost) + lost * (epsilon * epsilon)};
  }
  /// With an estimate added, and what rounding has taken put back.
  [[nodiscard]] Cost total(Cost estimate) const { return saturating_add(sum, estimate + error); }
  [[nodiscard]] Cost rounding() const { return error < 0 ? -error : error; }

  /// Whether it is cheaper, were neither rounded, by more than the last bit of sums that have
  /// rounded, as 0.3 is not beside 0.1 + 0.2.
  [[nodiscard]] bool beats(PathCost other) const {
    return other.less(*this) > std::min(rounding() + other.rounding(), sum * epsilon);
  }

  /// Whether it is dearer by more than its costs can tell. Each may be half a unit off in its last
  /// place, as 0.1 is; but whole numbers that never rounded are exact.
  [[nodiscard]] bool exceeds(PathCost other) const {
    return sum > other.sum && (less(other) > sum * epsilon || (is_whole() && other.is_whole()));
  }

 private:
  static constexpr Cost epsilon = std::numeric_limits<Cost>::epsilon();

  [[nodiscard]] Cost less(PathCost other) const {
    return rounded(rounded(sum - other.sum) + rounded(error - other.error));
  }
  [[nodiscard]] bool is_whole() const {
    return error == 0 &&
           (sum * epsilon >= 1 || static_cast<Cost>(static_cast<std::uint64_t>(sum)) == sum);
  }
};

/// The greatest total that may belong to a path of this cost. Real sums round all along the way,
/// which half of the digits more than cover.
template <class Cost>
Cost with_slack(Cost cost) {
  if constexpr (std::is_floating_point_v<Cost>) {
    constexpr auto parts = std::uint64_t{1} << std::numeric_limits<Cost>::digits / 2;
    const Cost more = saturating_add(cost, cost / static_cast<Cost>(parts));
    return more < cost_ceiling<Cost> ? more : cost;
  } else {
    return cost;
  }
}

/// Two to four units in the last place: what the few operations of a heuristic may be off by.
template <class Cost>
constexpr Cost last_bits(Cost total) {
  return static_cast<Cost>(total * (2 * std::numeric_limits<Cost>::epsilon()));
}

/// For ordering only: whether `total` is at most `level`, or so near it as to count as a tie.
template <class Cost>
constexpr bool ties_with(Cost total, Cost level) {
  if constexpr (std::is_floating_point_v<Cost>) {
    return rounded(total - level) <= 4 * last_bits(level);
  } else {
    return total <= level;
  }
}

/// Whether a solution is optimal, if no path that is still open has a total below `bound`.
template <class Cost>
constexpr bool proves_optimal(Cost bound, PathCost<Cost> cost) {
  return bound >= cost.sum || (cost.rounding() > 0 &&
                               rounded(cost.sum - bound) <= cost.rounding() + last_bits(cost.sum));
}

}  // namespace wend::detail
