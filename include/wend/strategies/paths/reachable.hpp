#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "wend/strategies/paths/cost_tree.hpp"

namespace wend::detail {

/// Keeps a temporary, and only points to anything else.
template <class P>
std::shared_ptr<const std::remove_cvref_t<P>> hold(P&& problem) {
  if constexpr (std::is_lvalue_reference_v<P>) {
    return {std::shared_ptr<void>(), &problem};
  } else {
    return std::make_shared<const std::remove_cvref_t<P>>(std::forward<P>(problem));
  }
}

/// As `hold`, but keeps a copy of a problem that is needed to look up a state.
template <class P>
std::shared_ptr<const P> hold_for_look_ups(const P& problem) {
  if constexpr ((Rankable<P> || Packable<P>) && std::is_copy_constructible_v<P>) {
    return std::make_shared<const P>(problem);
  } else {
    return hold(problem);
  }
}

/// The tree of cheapest paths to every state that can be reached, with all that the tree points to,
/// so that an answer can keep it.
template <class P>
struct Reachable {
  Reachable(std::shared_ptr<const P> held, Limits limits)
      : problem(std::move(held)), search(*problem, {}, std::move(limits), observer), tree(search) {}

  /// Goes on from the tree's roots. Calls `settled(id)` for each node in order of cost, until that
  /// gives false, and then `edge(to, cost)` for each of its actions.
  template <class Settled, class Edge>
  void explore(const Settled& settled, const Edge& edge) {
    while (!search.stopped_by() && tree.has_open()) {
      if (tree.least() > search.max_cost()) return search.drop(tree.least());
      const NodeId id = tree.take();
      if (!settled(id) || !search.proceed()) return;
      const auto sum = tree.sum(id);
      search.expand(tree.state(id), [&](const auto& action, const auto& child, auto cost) {
        edge(tree.reach(id, action, child, sum.plus(cost)).id, cost);
      });
    }
  }

  std::shared_ptr<const P> problem;
  NoObserver observer;
  Search<P> search;
  CostTree<Search<P>> tree;
};

}  // namespace wend::detail
