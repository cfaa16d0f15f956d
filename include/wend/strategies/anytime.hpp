// Anytime search: weighted A* with falling weights, and last A* (Richter et al., 2010). An
// observer's `on_solution` gets each better solution with its bound, and a limit ends the search
// with the best in hand.
//
//   Guarantees  given the time and memory, the cheapest path, if the heuristic never overestimates.
//               Proves a finite space unsolvable.
//   Needs       what A* needs.
//   Costs       the memory of its largest search. A* alone is quicker to a proof.
//
//   auto result = wend::solve(problem, start, wend::Anytime{heuristic}, {.max_seconds = 0.1});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/a_star.hpp"
#include "wend/strategies/weighted_a_star.hpp"

namespace wend {

template <class H>
struct Anytime {
  explicit Anytime(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    for (const double weight : {5.0, 3.0, 2.0, 1.5, 1.2}) {
      const auto& best = search.best();
      // The solution in hand is already known to be as good as this weight promises.
      if (best &&
          static_cast<double>(best.cost) <= weight * static_cast<double>(best.lower_bound)) {
        continue;
      }
      auto run = detail::begin_best_first<detail::ByWeightedSum>(search, heuristic, weight);
      const Status ending = detail::finish_run(search, run);
      if (ending != Status::solved || best.optimal) return ending;
    }
    auto run = detail::begin_best_first<detail::BySum>(search, heuristic);
    return detail::finish_run(search, run);
  }

  H heuristic;
};

template <class H>
inline constexpr bool detail::takes_start_costs<Anytime<H>> = true;

}  // namespace wend

#include "wend/system/restore_macros.inc"
