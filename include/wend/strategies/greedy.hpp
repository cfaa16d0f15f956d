// Greedy best-first search: expands the state that looks nearest to a goal, whatever it cost.
//
//   Guarantees  a path in a finite space, or the proof that there is none. The path may be long.
//   Needs       what A* needs, but any score will do for a heuristic: it proves no bound.
//   Costs       the same for a node as A*. No state is expanded twice, except to keep
//               within `max_cost`.
//
//   auto result = wend::solve(problem, start, wend::Greedy{heuristic});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/best_first_run.hpp"

namespace wend {

template <class H>
struct Greedy {
  explicit Greedy(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }

  H heuristic;
};

namespace detail {

template <class H>
inline constexpr bool takes_start_costs<Greedy<H>> = true;

template <class Search, class H>
auto begin_run(Search& search, const Greedy<H>& strategy) {
  return begin_best_first<ByEstimate>(search, strategy.heuristic);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
