// Hill climbing, for the `partial` of an IDA* that `max_cost` has cut off.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "wend/core/cost.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

/// Takes the child of least estimate for as long as that falls and the cost is within the limit.
/// Gives the path and its last estimate. It is no part of the proof, so its nodes are not counted,
/// and a limit ends it without changing the search's status.
template <class Search, class H>
auto climb(const Search& search, const H& heuristic, std::size_t start) {
  using State = typename Search::State;
  using Action = typename Search::Action;
  using Cost = typename Search::Cost;
  using Node = Step<Action, Cost, State>;

  typename Node::Path path{{}, Cost{0}, start};
  State state = search.starts()[start];
  Cost estimate = checked_estimate<Cost>(heuristic(state));
  while (estimate > 0 && !search.limit_reached(search.stats().expanded + path.actions.size())) {
    std::optional<Node> best;
    for_each_child(search.problem(), state, [&](const Action& action, const State& child, Cost c) {
      const Cost cost = saturating_add(path.cost, c);
      if (cost > search.max_cost()) return;
      const Cost next = checked_estimate<Cost>(heuristic(child));
      if (next < (best ? best->estimate : estimate)) best = Node{action, {cost}, next, child};
    });
    if (!best) break;
    path.actions.push_back(std::move(best->action));
    path.cost = best->cost.sum;
    estimate = best->estimate;
    state = std::move(best->state);
  }
  return std::pair(std::move(path), estimate);
}

}  // namespace wend::detail
