// From a chain of nodes to a result's actions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/search.hpp"

namespace wend::detail {

template <class Action>
struct Route {
  std::vector<Action> actions{};
  std::size_t start = 0;
  bool whole = true;  ///< False if only its beginning fitted in memory.
};

/// The actions that lead to `node`. `tree` gives `parent(node)`, which is null at a start,
/// `action(node)`, and `start(root)`.
template <class Search, class Tree, class Node>
Route<typename Search::Action> route_to(const Search& search, const Tree& tree, const Node* node) {
  using Action = typename Search::Action;
  const auto bytes_of = [&](const Node* at) {
    return sizeof(Action) + heap_bytes(tree.action(*at));
  };
  std::size_t length = 0;
  std::uint64_t bytes = 0;
  for (const Node* at = node; tree.parent(*at) != nullptr; at = tree.parent(*at)) {
    ++length;
    bytes += bytes_of(at);
  }
  // A search that ran out of memory still owes a path, so that may pass the limit by a little.
  Route<Action> route;
  const std::uint64_t grace = search.limits().max_bytes / 32 + (std::uint64_t{1} << 20);
  for (; bytes > grace && bytes - grace > search.free_bytes(); node = tree.parent(*node)) {
    --length;
    bytes -= bytes_of(node);
    route.whole = false;
  }
  route.actions.reserve(length);
  for (; tree.parent(*node) != nullptr; node = tree.parent(*node)) {
    route.actions.push_back(tree.action(*node));
  }
  std::reverse(route.actions.begin(), route.actions.end());
  route.start = tree.start(*node);
  return route;
}

/// What the route costs, or nothing if `Cost` cannot hold that.
template <class Search>
std::optional<typename Search::Cost> price(Search& search,
                                           const Route<typename Search::Action>& route) {
  using Cost = typename Search::Cost;
  if constexpr (UnitCost<typename Search::Problem>) {
    return search.add(0, saturating_cast<Cost>(route.actions.size()));
  } else {
    std::optional<Cost> total = Cost{0};
    typename Search::State state = search.starts()[route.start];
    for (std::size_t i = 0; total && i < route.actions.size(); ++i) {
      const auto cost = try_apply(search.problem(), state, route.actions[i]);
      if (!cost) throw Error("a state's successors changed during the search");
      total = search.add(*total, *cost);
    }
    return total;
  }
}

/// Offers a route that reaches a goal, and gives the status with which to end. Without `cost`, the
/// route is replayed to find it.
template <class Search>
Status offer_route(Search& search, Route<typename Search::Action> route,
                   std::optional<typename Search::Cost> cost = std::nullopt) {
  if (!route.whole) {
    search.stop(Status::memory_limit);
    return Status::gave_up;
  }
  if (!cost) cost = price(search, route);
  if (!cost) return Status::gave_up;
  search.offer(std::move(route.actions), *cost, route.start);
  return Status::solved;
}

}  // namespace wend::detail
