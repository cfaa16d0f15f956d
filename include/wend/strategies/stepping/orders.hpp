// The orders in which a best-first search takes its nodes. Each has:
//
//   heuristic         a reference, or what `up_to_date` made of it
//   priority(g, h)    the node with the least is taken first
//   bound(priority)   what no solution can cost less than, once that priority has been taken
//   is_sum            whether the priority is g + h
//   trusts_estimates  whether they are taken for lower bounds
#pragma once

#include <limits>
#include <type_traits>

#include "wend/core/cost.hpp"

namespace wend::detail {

/// A*.
template <class H>
struct BySum {
  static constexpr bool is_sum = true;
  static constexpr bool trusts_estimates = true;

  template <class Cost>
  [[nodiscard]] static Cost priority(PathCost<Cost> g, Cost h) {
    return std::is_same_v<std::remove_cvref_t<H>, NoEstimate> ? g.sum : g.total(h);
  }
  template <class Cost>
  [[nodiscard]] static Cost bound(Cost priority) {
    return priority;
  }

  H heuristic;
};

/// Dijkstra's search.
using ByCost = BySum<NoEstimate>;

/// Weighted A*.
template <class H>
struct ByWeightedSum {
  static constexpr bool is_sum = false;
  static constexpr bool trusts_estimates = true;

  /// Wide enough for every cost, where the machine has such a type.
  template <class Cost>
  using Real = std::conditional_t<(std::numeric_limits<Cost>::digits > 53), long double, double>;

  /// Divided through by the weight, so that it cannot overflow and is itself a bound.
  template <class Cost>
  [[nodiscard]] Real<Cost> priority(PathCost<Cost> g, Cost h) const {
    return static_cast<Real<Cost>>(g.sum) / weight + static_cast<Real<Cost>>(h);
  }

  template <class Cost>
  [[nodiscard]] Cost bound(Real<Cost> priority) const {
    // Rounding must not lift the bound.
    using Limits = std::numeric_limits<Real<Cost>>;
    if (weight != 1 || Limits::digits < std::numeric_limits<Cost>::digits) {
      priority *= 1 - 4 * Limits::epsilon();
    }
    const Cost whole = saturating_cast<Cost>(priority);
    if constexpr (std::is_integral_v<Cost>) {
      if (static_cast<Real<Cost>>(whole) < priority) return saturating_add(whole, Cost{1});
    }
    return whole;
  }

  H heuristic;
  double weight = 1;
};

/// Greedy search. It takes any score, and so proves nothing from it.
template <class H>
struct ByEstimate {
  static constexpr bool is_sum = false;
  static constexpr bool trusts_estimates = false;

  template <class Cost>
  [[nodiscard]] static Cost priority(PathCost<Cost> /*g*/, Cost h) {
    return h;
  }
  template <class Cost>
  [[nodiscard]] static Cost bound(Cost /*priority*/) {
    return 0;
  }

  H heuristic;
};

}  // namespace wend::detail
