// Dijkstra's, or uniform-cost, search: expands the state that is cheapest to reach.
//
//   Guarantees  the cheapest path. Proves a finite space unsolvable.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node, as in A*, for every state that is cheaper to reach than the goal.
//
//   auto result = wend::solve(problem, start, wend::Dijkstra{});
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/best_first_run.hpp"

namespace wend {

struct Dijkstra {
  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

namespace detail {

template <>
inline constexpr bool takes_start_costs<Dijkstra> = true;

template <class Search>
auto begin_run(Search& search, const Dijkstra& /*strategy*/) {
  return begin_best_first<BySum>(search, no_estimate);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
