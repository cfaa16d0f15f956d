// Weighted A*: trusts the estimate more than the cost so far, to find a good path sooner.
//
//   Guarantees  a path that costs at most `weight` times the cheapest, if the heuristic never
//               overestimates. Proves a finite space unsolvable.
//   Needs       what A* needs, and a weight of at least 1.
//   Costs       the same for a node as A*, and usually far fewer nodes. With a consistent heuristic
//               and no `max_cost`, no state is expanded twice.
//
//   auto result = wend::solve(problem, start, wend::WeightedAStar{heuristic, 1.5});
#pragma once

#include "wend/system/hide_macros.inc"

#include <limits>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/best_first_run.hpp"

namespace wend {

template <class H>
struct WeightedAStar {
  WeightedAStar(H estimate, double factor) : heuristic(std::move(estimate)), weight(factor) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }

  H heuristic;
  double weight;
};

namespace detail {

template <class H>
inline constexpr bool takes_start_costs<WeightedAStar<H>> = true;

template <class Search, class H>
auto begin_run(Search& search, const WeightedAStar<H>& strategy) {
  if (!(strategy.weight >= 1 && strategy.weight <= std::numeric_limits<double>::max())) {
    reject("the weight must be a finite number of at least 1");
  }
  return begin_best_first<ByWeightedSum>(search, strategy.heuristic, strategy.weight);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
