// A*: expands the state with the least sum of cost so far and estimate to go.
//
//   Guarantees  the cheapest path, if the heuristic never overestimates. It need not be consistent:
//               a state is expanded again when a cheaper path to it turns up. Proves a finite space
//               unsolvable.
//   Needs       a heuristic; states that can be compared and hashed, packed or ranked.
//   Costs       a node for every state seen: the state, a cost and some 15 bytes.
//
//   auto result = wend::solve(problem, start, wend::AStar{[](int n) { return n < 100 ? 1 : 0; }});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/best_first_run.hpp"

namespace wend {

template <class H>
struct AStar {
  explicit AStar(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }

  H heuristic;
};

namespace detail {

template <class H>
inline constexpr bool takes_start_costs<AStar<H>> = true;

template <class Search, class H>
auto begin_run(Search& search, const AStar<H>& strategy) {
  return begin_best_first<BySum>(search, strategy.heuristic);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
