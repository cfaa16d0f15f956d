// The paths with no state twice, cheapest first: Yen's method (1971), with Lawler's division of the
// remaining paths into disjoint sets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/core/revision.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend {

template <class Action, class Cost>
struct Path {
  std::vector<Action> actions{};
  Cost cost{};
};

namespace detail {

template <class P, class H>
class PathEnumerator {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Order = BySum<decltype(up_to_date(std::declval<const H&>(), std::declval<const P&>()))>;
  using Tree = BestFirst<P, Order>;

 public:
  /// The heuristic must outlive it.
  PathEnumerator(Search<P>& search, const H& heuristic)
      : search_(&search),
        order_{up_to_date(heuristic, search.problem())},
        states_(search.problem(), search),
        steps_(search),
        actions_(search),
        exclusions_(search),
        sets_(search) {
    const State& start = search.starts()[0];
    if (is_hopeless(search.problem(), start)) return;
    steps_.push_back({start, {}, none, 0, 0, number(start)});
    push({0, 0, none, none});
  }

  /// Nothing once there is no other, or the search has stopped.
  std::optional<Path<Action, Cost>> next() {
    if (given_) divide(*std::exchange(given_, std::nullopt));
    while (!sets_.empty() && !search_->stopped_by()) {
      std::pop_heap(sets_.begin(), sets_.end(), comes_later);
      const PathSet set = sets_.pop_back();
      if (set.best != none ? set.bound > search_->max_cost()
                           : is_surely_too_dear(*search_, set.bound)) {
        dropped_ = true;
      } else if (set.best == none) {
        search_in(set);
      } else if (!search_->may_have_changed() || holds(set.best)) {
        given_ = set;
        return path_to(set.best);
      } else {
        search_->give_up_changed();
      }
    }
    if (dropped_) search_->drop(cost_ceiling<Cost>);
    return std::nullopt;
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  /// The paths that were found, as a tree. Actions need no `==`, so an edge is known by its place
  /// among its state's children.
  struct Step {
    State state;
    PathCost<Cost> g;
    std::size_t before;  // `none` at the start.
    std::size_t edge;
    std::size_t depth;
    NodeId number;  // In `states_`.
  };
  /// A state of any of those paths.
  struct Visited {
    explicit Visited(const KeyOf<P>& key) : state(key) {}
    KeyOf<P> state;
    bool is_forbidden = false;
  };
  /// A list of edges from one state.
  struct Exclusion {
    std::size_t edge;
    std::size_t next;
  };
  /// The paths that begin as the one to the step `fork`, and go on by no excluded edge.
  struct PathSet {
    Cost bound;  // The cost of the cheapest, or less until that is found.
    std::size_t fork;
    std::size_t excluded;
    std::size_t best;  // The last step of the cheapest, or `none`.
  };

  /// Among equals, a found path spares a search, and a late fork makes a short one.
  static bool comes_later(const PathSet& a, const PathSet& b) {
    return std::tuple(a.bound, a.best == none, b.fork) >
           std::tuple(b.bound, b.best == none, a.fork);
  }

  void push(PathSet set) {
    sets_.push_back(set);
    std::push_heap(sets_.begin(), sets_.end(), comes_later);
  }

  NodeId number(const State& state) {
    const auto found = states_.look_up(state);
    return found.id != no_node ? found.id : states_.add(found, key_of(search_->problem(), state));
  }

  [[nodiscard]] bool is_excluded(std::size_t list, std::size_t edge) const {
    while (list != none && exclusions_[list].edge != edge) list = exclusions_[list].next;
    return list != none;
  }

  /// Forbids just the states of the path to this step. It changes only those in which that differs
  /// from the last such path, which is mostly one.
  void forbid_up_to(std::size_t step) {
    const auto set_down_to = [&](std::size_t from, std::size_t shared, bool is_forbidden) {
      for (; from != shared; from = steps_[from].before) {
        states_[steps_[from].number].is_forbidden = is_forbidden;
      }
    };
    std::size_t shared = forbidden_;
    for (std::size_t other = step; shared != other;) {
      std::size_t& deeper = steps_[shared].depth > steps_[other].depth ? shared : other;
      deeper = steps_[deeper].before;
    }
    set_down_to(std::exchange(forbidden_, step), shared, false);
    set_down_to(step, shared, true);
    states_[0].is_forbidden = true;
  }

  /// Puts the set back with its cheapest path, or with a higher bound, unless it is empty. A search
  /// may be endless while another set holds the next path. So once it has passed that set's bound,
  /// it gets as many expansions again and then yields.
  void search_in(PathSet set) {
    forbid_up_to(set.fork);
    Tree tree(search_->problem(), *search_, order_);
    tree.open_root(steps_[set.fork].state, steps_[set.fork].g);

    const Cost rival = sets_.empty() ? cost_ceiling<Cost> : sets_[0].bound;
    constexpr std::uint64_t least_allowance = 64;
    std::uint64_t allowance = least_allowance;
    for (std::uint64_t expanded = 0; tree.has_open(); ++expanded) {
      set.bound = std::max(set.bound, tree.least());
      if (set.bound <= rival) allowance = least_allowance + 2 * expanded;
      if (expanded > allowance || is_surely_too_dear(*search_, set.bound)) return push(set);
      const NodeId id = tree.take();
      const auto& state = tree.state(id);
      if (search_->problem().is_goal(state)) return add_best(set, tree, id);
      if (!search_->proceed()) return;
      std::size_t edge = 0;
      tree.expand(*search_, id, state, nullptr, [&](const State& child, Cost /*cost*/) {
        if (id == 0 && is_excluded(set.excluded, edge++)) return false;
        const NodeId known = states_.find(child);
        return known == no_node || !states_[known].is_forbidden;
      });
    }
  }

  void add_best(PathSet set, const Tree& tree, NodeId goal) {
    expect_no_overestimate(*search_, tree, goal);
    Vector<NodeId> ids(*search_);
    for (NodeId id = goal; id != 0; id = tree.parent(id)) ids.push_back(id);
    set.best = set.fork;
    while (!ids.empty()) {
      if (search_->interrupted()) return;
      add_step(set.best, set.best == set.fork ? set.excluded : none, tree[ids.pop_back()].state);
      set.best = steps_.size() - 1;
    }
    set.bound = steps_[set.best].g.sum;
    push(set);
  }

  /// By the cheapest edge that is not excluded.
  void add_step(std::size_t before, std::size_t excluded, const KeyOf<P>& to) {
    const P& problem = search_->problem();
    const Step& from = steps_[before];
    std::size_t edge = 0;
    std::optional<Step> step;
    Cost least = 0;
    for_each_child(problem, from.state, [&](const Action& action, const State& child, Cost cost) {
      if (is_excluded(excluded, edge++) || (step && least <= cost)) return;
      if (!same_key(problem, key_of(problem, child), to)) return;
      if (step) actions_.pop_back();
      actions_.push_back(action);
      step = {child, from.g.plus(cost), before, edge - 1, from.depth + 1, number(child)};
      least = cost;
    });
    if (!step) reject("a state's successors changed during the search");
    steps_.push_back(std::move(*step));
  }

  /// Whether each edge of the path to a step is still there, at its cost.
  [[nodiscard]] bool holds(std::size_t last) const {
    const P& problem = search_->problem();
    bool is_there = true;
    for (std::size_t at = last; at != 0 && is_there; at = steps_[at].before) {
      const Step& step = steps_[at];
      const Step& from = steps_[step.before];
      std::size_t edge = 0;
      is_there = false;
      for_each_child(
          problem, from.state, [&](const Action& /*action*/, const State& child, Cost cost) {
            is_there |= edge++ == step.edge && from.g.plus(cost).sum == step.g.sum &&
                        same_key(problem, key_of(problem, child), key_of(problem, step.state));
          });
    }
    return is_there;
  }

  [[nodiscard]] Path<Action, Cost> path_to(std::size_t last) const {
    Path<Action, Cost> path{{}, steps_[last].g.sum};
    path.actions.reserve(steps_[last].depth);
    for (std::size_t at = last; at != 0; at = steps_[at].before) {
      path.actions.push_back(actions_[at - 1]);
    }
    std::reverse(path.actions.begin(), path.actions.end());
    return path;
  }

  /// Each other path of the set leaves its cheapest at one of that path's steps.
  void divide(const PathSet& set) {
    for (std::size_t at = set.best; at != set.fork && !search_->interrupted();
         at = steps_[at].before) {
      const std::size_t fork = steps_[at].before;
      exclusions_.push_back({steps_[at].edge, fork == set.fork ? set.excluded : none});
      push({set.bound, fork, exclusions_.size() - 1, none});
    }
  }

  Search<P>* search_;
  Order order_;
  StateTable<P, Visited> states_;
  Vector<Step> steps_;
  Vector<Action> actions_;  // Of the steps after the start.
  Vector<Exclusion> exclusions_;
  Vector<PathSet> sets_;  // A heap.
  std::optional<PathSet>
      given_;  // That of the last path, which is divided only if more are wanted.
  std::size_t forbidden_ = 0;
  bool dropped_ = false;
};

}  // namespace detail
}  // namespace wend
