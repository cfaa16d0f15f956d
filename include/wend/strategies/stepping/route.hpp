// From a tree of nodes to a result's actions and cost. A tree gives, by a node's number:
//
//   parent(id)   `no_node` at a root
//   action(id)   the action that led to a node that is no root
//   start(id)    which of the search's starts a root is
//   [id].state   the node's key
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/containers/hash_index.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/search.hpp"

namespace wend::detail {

template <class Action>
struct Route {
  std::vector<Action> actions{};
  std::size_t start = 0;
  bool whole = true;  ///< False if only its beginning fitted in memory.
};

/// The actions that lead to a node.
template <class Search, class Tree>
Route<typename Search::Action> route_to(const Search& search, const Tree& tree, NodeId id) {
  using Action = typename Search::Action;
  const auto bytes_of = [&](NodeId at) { return sizeof(Action) + heap_bytes(tree.action(at)); };
  std::size_t length = 0;
  std::uint64_t bytes = 0;
  for (NodeId at = id, above = 0; (above = tree.parent(at)) != no_node; at = above) {
    ++length;
    bytes += bytes_of(at);
  }
  // A search that ran out of memory still owes a path, so that may pass the limit by a little.
  Route<Action> route;
  const std::uint64_t grace = search.limits().max_bytes / 32 + (std::uint64_t{1} << 20);
  for (; bytes > grace && bytes - grace > search.free_bytes(); id = tree.parent(id)) {
    --length;
    bytes -= bytes_of(id);
    route.whole = false;
  }
  route.actions.reserve(length);
  for (; length > 0; --length, id = tree.parent(id)) route.actions.push_back(tree.action(id));
  std::reverse(route.actions.begin(), route.actions.end());
  route.start = tree.start(id);
  return route;
}

/// The cheapest action from one state to another, with its cost; nothing if there is none.
template <class P>
std::optional<std::pair<typename P::Action, typename P::Cost>> cheapest_action(const P& problem,
                                                                               const KeyOf<P>& from,
                                                                               const KeyOf<P>& to) {
  std::optional<std::pair<typename P::Action, typename P::Cost>> best;
  for_each_child(problem, state_of(problem, from),
                 [&](const auto& action, const auto& child, typename P::Cost cost) {
                   if (best && best->second <= cost) return;
                   if (same_key(problem, key_of(problem, child), to)) best.emplace(action, cost);
                 });
  return best;
}

/// The cost of `route_to` a node whose tree does not know it. Of parallel actions, the cheapest
/// takes the place of the one in the route.
template <class P, class Tree>
PathCost<typename P::Cost> price([[maybe_unused]] const P& problem,
                                 [[maybe_unused]] const Tree& tree, [[maybe_unused]] NodeId id,
                                 Route<typename P::Action>& route) {
  using Cost = typename P::Cost;
  if constexpr (UnitCost<P>) {
    return {saturating_cast<Cost>(route.actions.size())};
  } else {
    if (!route.whole) return {};
    std::vector<Cost> steps(route.actions.size());
    for (std::size_t i = steps.size(); i-- > 0;) {
      const NodeId child = std::exchange(id, tree.parent(id));
      auto step = cheapest_action(problem, tree[id].state, tree[child].state);
      if (!step) reject("a state's successors changed during the search");
      route.actions[i] = std::move(step->first);
      steps[i] = step->second;
    }
    PathCost<Cost> cost;
    for (const Cost step : steps) cost = cost.plus(step);
    return cost;
  }
}

/// Offers a route that reaches a goal. Gives `solved`; `gave_up` if it did not fit in memory; or
/// `cost_overflow` if it costs more than `search.max_cost()`.
template <class Search>
Status offer_route(Search& search, Route<typename Search::Action> route,
                   typename Search::Cost cost) {
  if (!route.whole) {
    search.stop(Status::memory_limit);
    return Status::gave_up;
  }
  search.offer(std::move(route.actions), cost, route.start);
  return cost <= search.max_cost() ? Status::solved : Status::cost_overflow;
}

}  // namespace wend::detail
