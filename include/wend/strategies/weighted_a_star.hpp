// Weighted A*: trusts the estimate more than the cost so far, to find a good path sooner.
//
//   Guarantees  a path that costs at most `weight` times the cheapest, if the heuristic never
//               overestimates. Proves a finite space unsolvable.
//   Needs       what A* needs, and a weight of at least 1.
//   Costs       the same for a node as A*, and usually far fewer nodes.
//
//   auto result = wend::solve(problem, start, wend::WeightedAStar{heuristic, 1.5});
#pragma once

#include "wend/system/hide_macros.inc"

#include <limits>
#include <type_traits>
#include <utility>

#include "wend/strategies/stepping/best_first.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

struct ByWeightedSum {
  static constexpr bool weighs_cost = true;
  static constexpr bool is_sum = false;

  /// Wide enough for every cost, where the machine has such a type.
  template <class Cost>
  using Real = std::conditional_t<(std::numeric_limits<Cost>::digits > 53), long double, double>;

  template <class Cost>
  [[nodiscard]] Real<Cost> priority(Cost g, Cost h) const {
    // Divided through by the weight, so that it cannot overflow and is itself a bound.
    return static_cast<Real<Cost>>(g) / weight + static_cast<Real<Cost>>(h);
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

  double weight;
};

}  // namespace detail

template <class H>
struct WeightedAStar {
  WeightedAStar(H estimate, double factor) : heuristic(std::move(estimate)), weight(factor) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

  H heuristic;
  double weight;

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    if (!(weight >= 1 && weight <= std::numeric_limits<double>::max())) {
      detail::fail(Error("the weight must be a finite number of at least 1"));
    }
    return detail::begin_best_first(search, heuristic, detail::ByWeightedSum{weight});
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
