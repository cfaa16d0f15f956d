// Dijkstra's, or uniform-cost, search: expands the state that is cheapest to reach.
//
//   Guarantees  the cheapest path. Proves a finite space unsolvable.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node, as in A*, for every state that is cheaper to reach than the goal.
//
//   auto result = wend::solve(problem, start, wend::Dijkstra{});
#pragma once

#include "wend/strategies/a_star.hpp"

namespace wend {
namespace detail {

struct NoEstimate {
  template <class State>
  int operator()(const State& /*state*/) const {
    return 0;
  }
};

inline constexpr NoEstimate no_estimate;

}  // namespace detail

struct Dijkstra {
  template <class Search>
  auto begin(Search& search) const {
    return detail::begin_best_first(search, detail::no_estimate, detail::BySum{});
  }

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, begin(search));
  }
};

}  // namespace wend
