// Dijkstra's, or uniform-cost, search: expands the state that is cheapest to reach.
//
//   Guarantees  the cheapest path. Proves a finite space unsolvable.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node, as in A*, for every state that is cheaper to reach than the goal.
//
//   auto result = wend::solve(problem, start, wend::Dijkstra{});
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/strategies/a_star.hpp"

namespace wend {

struct Dijkstra {
  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    return detail::begin_best_first(search, detail::no_estimate, detail::BySum{});
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
