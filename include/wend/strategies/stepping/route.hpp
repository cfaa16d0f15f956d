// From a tree of nodes to a result's actions and cost. A tree gives, by a node's number:
//
//   parent(id)   `no_node` at a root
//   action(id)   the action that led to a node that is no root
//   start(id)    which of the search's starts a root is
//   [id].state   the node's key
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/search.hpp"

namespace wend::detail {

template <class Action>
struct Route {
  std::vector<Action> actions{};
  std::size_t start = 0;
  bool whole = true;  ///< False if only its beginning fitted in memory, or holds now.
};

/// Which of the search's starts each root is. The roots are a tree's first nodes.
class RootStarts {
 public:
  explicit RootStarts(Budget& budget) : starts_(budget) {}

  std::size_t operator[](NodeId root) const { return root < starts_.size() ? starts_[root] : 0; }
  void set(NodeId root, std::size_t start) {
    if (start == 0) return;  // So that one start takes no memory.
    while (starts_.size() <= root) starts_.push_back(0);
    starts_[root] = start;
  }

 private:
  Vector<std::size_t> starts_;
};

/// An action of such a problem stands for `steps_between(parent, child)` smaller ones, as a jump
/// does. A route has room for them all, so that they can be spelt out with no second allocation.
template <class P>
concept SpellsOutSteps = requires { requires P::spells_out_steps; };

/// The actions that lead to a node, as the tree holds them.
template <class Search, class Tree>
Route<typename Search::Action> route_to(const Search& search, const Tree& tree, NodeId id) {
  using Action = typename Search::Action;
  const auto bytes_of = [&](NodeId at) { return sizeof(Action) + heap_bytes(tree.action(at)); };
  std::size_t length = 0;
  std::size_t steps = 0;
  std::uint64_t bytes = 0;
  for (NodeId at = id, above = 0; (above = tree.parent(at)) != no_node; at = above) {
    ++length;
    bytes += bytes_of(at);
    if constexpr (SpellsOutSteps<typename Search::Problem>) {
      steps += search.problem().steps_between(tree[above].state, tree[at].state);
    }
  }

  // A search that ran out of memory still owes a path, so that may pass the limit by a little.
  Route<Action> route;
  const std::uint64_t grace = search.limits().max_bytes / 32 + (std::uint64_t{1} << 20);
  for (; bytes > grace && bytes - grace > search.free_bytes(); id = tree.parent(id)) {
    --length;
    bytes -= bytes_of(id);
    route.whole = false;
  }

  route.actions.reserve(std::max(length, steps));
  for (; length > 0; --length, id = tree.parent(id)) route.actions.push_back(tree.action(id));
  std::reverse(route.actions.begin(), route.actions.end());
  route.start = tree.start(id);
  return route;
}

/// Calls `visit(action, child, cost)` for each action from a state to one that has the key, if it
/// is cheaper than those before it.
template <class P, class Visit>
void for_each_cheaper_step(const P& problem, const typename P::State& from, const KeyOf<P>& to,
                           const Visit& visit) {
  std::optional<typename P::Cost> least;
  for_each_child(problem, from, [&](const auto& action, const auto& child, typename P::Cost cost) {
    if (least && *least <= cost) return;
    if constexpr (Rankable<P> || std::equality_comparable<KeyOf<P>>) {
      if (!same_key(problem, key_of(problem, child), to)) return;
    } else {
      if (!identical<KeyOf<P>>(key_of(problem, child), to)) return;
    }
    least = cost;
    visit(action, child, cost);
  });
}

/// What the cheapest action from one state to another costs; nothing if there is none.
template <class P>
std::optional<typename P::Cost> step_cost(const P& problem, const typename P::State& from,
                                          const typename P::State& to) {
  std::optional<typename P::Cost> least;
  for_each_cheaper_step(
      problem, from, key_of(problem, to),
      [&](const auto& /*action*/, const auto& /*child*/, auto cost) { least = cost; });
  return least;
}

/// A route that is asked of the problem, step by step. It goes on from each child as the problem
/// made it, so it holds where equal states differ, and in the world as it is now.
template <class P>
class Retrace {
  using State = typename P::State;

 public:
  Retrace(const P& problem, const State& start, typename P::Cost start_cost = 0)
      : cost{start_cost}, problem_(&problem), at_(start) {}

  /// Takes the cheapest action to the state with this key. Without one, the route ends here.
  void step_to(const KeyOf<P>& key) {
    if (!route.whole) return;
    std::optional<State> next;
    const auto before = cost;
    for_each_cheaper_step(*problem_, at_, key,
                          [&](const auto& action, const State& child, auto step) {
                            if (next) route.actions.pop_back();
                            route.actions.push_back(action);
                            next = child;
                            cost = before.plus(step);
                          });
    route.whole = next.has_value();
    if (next) at_ = std::move(*next);
  }

  [[nodiscard]] bool ends_at_goal() const { return problem_->is_goal(at_); }

  Route<typename P::Action> route;
  PathCost<typename P::Cost> cost;

 private:
  const P* problem_;
  State at_;
};

/// The way to a node, through the states of its ancestors.
template <class Search, class Tree>
[[gnu::noinline]] Retrace<typename Search::Problem> retrace(const Search& search, const Tree& tree,
                                                            NodeId id) {
  Vector<NodeId> ids;
  for (NodeId above = 0; (above = tree.parent(id)) != no_node; id = above) ids.push_back(id);
  const std::size_t start = tree.start(id);
  Retrace trace(search.problem(), search.starts()[start], search.start_cost(start));
  trace.route.start = start;
  trace.route.actions.reserve(ids.size());
  for (; !ids.empty(); ids.pop_back()) trace.step_to(tree[ids.back()].state);
  return trace;
}

/// As much of the way to a node, which may be `no_node`, as holds now.
template <class Search, class Tree>
Route<typename Search::Action> partial_route(const Search& search, const Tree& tree, NodeId id) {
  if (id == no_node) return {};
  return search.may_have_changed() ? retrace(search, tree, id).route : route_to(search, tree, id);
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

/// The same for a route that was retraced. `holds` says whether it is what the search had found.
template <class Search>
Status offer_retraced(Search& search, Retrace<typename Search::Problem> trace, bool holds = true) {
  if (holds && trace.route.whole && (!search.may_have_changed() || trace.ends_at_goal()))
    return offer_route(search, std::move(trace.route), trace.cost.sum);
  if (!search.may_have_changed()) {
    reject("a path cannot be followed again: successors changed, or differs between equal states");
  }
  search.give_up_changed();
  return Status::gave_up;
}

/// The same for the path to a goal's node, in a tree that knows its cost.
template <class Search, class Tree>
[[gnu::noinline]] Status offer_path(Search& search, const Tree& tree, NodeId goal) {
  const auto cost = tree[goal].g.sum;
  if (!search.may_have_changed()) return offer_route(search, route_to(search, tree, goal), cost);
  auto trace = retrace(search, tree, goal);
  const bool holds = trace.cost.sum == cost;
  return offer_retraced(search, std::move(trace), holds);
}

}  // namespace wend::detail
