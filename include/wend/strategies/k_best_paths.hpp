// The k cheapest paths with no state twice, in order: Yen's method (1971), with Lawler's division
// of the remaining paths into disjoint sets.
//
//   Guarantees  the k cheapest, or all there are, if the heuristic never overestimates. A path ends
//               at the first goal that it meets. Parallel actions make different paths.
//   Needs       states that can be compared and hashed, packed or ranked; and a state's children
//               must always be listed in the same order.
//   Costs       up to one A* search for each state of each path, and the memory of one search.
//
//   for (const auto& path : wend::k_best_paths(problem, start, 3)) std::cout << path.cost;
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/strategies/paths/cost_tree.hpp"
#include "wend/strategies/paths/outcome.hpp"

namespace wend {

template <class Action, class Cost>
struct Path {
  std::vector<Action> actions{};
  Cost cost{};
};

/// A vector of the paths, cheapest first. After a limit it has the cheapest few.
template <class Action, class Cost>
struct KBestPaths : std::vector<Path<Action, Cost>>, detail::Outcome {};

namespace detail {

template <class Search, class H>
class KBestPathsRun {
  using State = typename Search::State;
  using Action = typename Search::Action;
  using Cost = typename Search::Cost;
  using Tree = CostTree<Search, H>;

 public:
  KBestPathsRun(Search& search, const H& heuristic)
      : search_(&search), heuristic_(&heuristic), lease_(search) {}

  void run(std::size_t k, std::vector<Path<Action, Cost>>& paths) {
    const State& start = search_->starts()[0];
    if (is_hopeless(search_->problem(), start) || !lease_.make_room(steps_)) return;
    steps_.push_back({start, {}, none, 0});
    push({0, 0, none, none});
    while (paths.size() < k && !sets_.empty() && !search_->stopped_by()) {
      std::pop_heap(sets_.begin(), sets_.end(), comes_later);
      const PathSet set = sets_.back();
      sets_.pop_back();
      if (set.bound > (set.best != none ? search_->max_cost() : with_slack(search_->max_cost()))) {
        dropped_ = true;
      } else if (set.best == none) {
        search_in(set);
      } else if (report(set.best, paths)) {
        divide(set);
      }
    }
    if (dropped_ && paths.size() < k) search_->drop(cost_ceiling<Cost>);
  }

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  /// The paths that were found, as a tree. Actions need no `==`, so an edge is known by its place
  /// among its state's children.
  struct Step {
    State state;
    PathSum<Cost> sum;
    std::size_t before;  // `none` at the start.
    std::size_t edge;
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
    if (!lease_.make_room(sets_)) return;
    sets_.push_back(set);
    std::push_heap(sets_.begin(), sets_.end(), comes_later);
  }

  [[nodiscard]] bool is_excluded(std::size_t list, std::size_t edge) const {
    while (list != none && exclusions_[list].edge != edge) list = exclusions_[list].next;
    return list != none;
  }

  /// Puts the set back with its cheapest path, or with a higher bound, unless it is empty. A search
  /// may be endless while another set holds the next path. So once it has passed that set's bound,
  /// it gets as many expansions again and then yields.
  void search_in(PathSet set) {
    Tree tree(*search_, *heuristic_);
    tree.open_root(steps_[set.fork].state, steps_[set.fork].sum);
    for (std::size_t at = steps_[set.fork].before; at != none; at = steps_[at].before) {
      if (search_->interrupted()) return;
      tree.forbid(steps_[at].state);
    }
    const Cost rival = sets_.empty() ? cost_ceiling<Cost> : sets_.front().bound;
    constexpr std::uint64_t least_allowance = 64;
    std::uint64_t allowance = least_allowance;
    for (std::uint64_t expanded = 0; !search_->stopped_by() && tree.has_open(); ++expanded) {
      set.bound = std::max(set.bound, tree.least());
      if (set.bound <= rival) allowance = least_allowance + 2 * expanded;
      if (expanded > allowance || set.bound > with_slack(search_->max_cost())) return push(set);
      const NodeId id = tree.take();
      if (search_->problem().is_goal(tree.state(id))) return add_best(set, tree, id);
      if (!search_->proceed()) return;
      const auto sum = tree.sum(id);
      std::size_t edge = 0;
      search_->expand(tree.state(id), [&](const Action& action, const State& child, Cost cost) {
        if (id != 0 || !is_excluded(set.excluded, edge++)) {
          tree.reach(id, action, child, sum.plus(cost));
        }
      });
    }
  }

  void add_best(PathSet set, const Tree& tree, NodeId goal) {
    std::vector<NodeId> ids;
    for (NodeId id = goal; id != 0; id = tree.parent(id)) ids.push_back(id);
    set.best = set.fork;
    for (; !ids.empty(); ids.pop_back()) {
      const std::size_t excluded = set.best == set.fork ? set.excluded : none;
      if (!add_step(set.best, excluded, tree.state(ids.back()))) return;
      set.best = steps_.size() - 1;
    }
    set.bound = steps_[set.best].sum.g;
    push(set);
  }

  /// By the cheapest edge that is not excluded.
  bool add_step(std::size_t before, std::size_t excluded, const State& state) {
    const auto& problem = search_->problem();
    if (!lease_.make_room(steps_) || !lease_.make_room(actions_)) return false;
    std::size_t edge = 0;
    std::size_t chosen = none;
    Cost least = 0;
    for_each_child(problem, steps_[before].state, [&](const auto& action, auto& child, Cost cost) {
      if (is_excluded(excluded, edge++) || (chosen != none && least <= cost)) return;
      if (!same_key(problem, key_of(problem, child), key_of(problem, state))) return;
      if (chosen != none) actions_.pop_back();
      actions_.push_back(action);
      chosen = edge - 1;
      least = cost;
    });
    if (chosen == none) reject("a state's successors changed during the search");
    steps_.push_back({state, steps_[before].sum.plus(least), before, chosen});
    return lease_.take(heap_bytes(state) + heap_bytes<Action>(actions_.back())) &&
           !search_->interrupted();
  }

  bool report(std::size_t last, std::vector<Path<Action, Cost>>& paths) {
    Path<Action, Cost> path{{}, steps_[last].sum.g};
    for (std::size_t at = last; at != 0; at = steps_[at].before) {
      if (!lease_.make_room(path.actions) || !lease_.take(heap_bytes<Action>(actions_[at - 1]))) {
        return false;
      }
      path.actions.push_back(actions_[at - 1]);
    }
    std::reverse(path.actions.begin(), path.actions.end());
    if (!lease_.make_room(paths)) return false;
    // With a heuristic, rounding may bring a path out just after one that is a last bit dearer.
    const auto cheaper = [](const auto& a, const auto& b) { return a.cost < b.cost; };
    paths.insert(std::upper_bound(paths.begin(), paths.end(), path, cheaper), std::move(path));
    return true;
  }

  /// Each other path of the set leaves its cheapest at one of that path's steps.
  void divide(const PathSet& set) {
    for (std::size_t at = set.best; at != set.fork; at = steps_[at].before) {
      const std::size_t fork = steps_[at].before;
      if (!lease_.make_room(exclusions_)) return;
      exclusions_.push_back({steps_[at].edge, fork == set.fork ? set.excluded : none});
      push({set.bound, fork, exclusions_.size() - 1, none});
    }
  }

  Search* search_;
  const H* heuristic_;
  Lease lease_;
  std::vector<Step> steps_;
  std::vector<Action> actions_;  // Of the steps after the start.
  std::vector<Exclusion> exclusions_;
  std::vector<PathSet> sets_;  // A heap.
  bool dropped_ = false;
};

}  // namespace detail

template <class P, class H>
  requires(!std::same_as<H, Limits>)
auto k_best_paths(const P& problem, const detail::StateOf<P>& start, std::size_t k,
                  const H& heuristic, Limits limits = {}) {
  KBestPaths<typename detail::TypesOf<P>::Action, typename detail::TypesOf<P>::Cost> paths;
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>() &&
                detail::diagnose_heuristic<H, P>()) {
    detail::NoObserver observer;
    Search<P> search(problem, std::span(&start, 1), std::move(limits), observer);
    static_cast<detail::Outcome&>(paths) = detail::run_to_outcome(
        search, [&] { detail::KBestPathsRun<Search<P>, H>(search, heuristic).run(k, paths); });
  }
  return paths;
}

template <class P>
auto k_best_paths(const P& problem, const detail::StateOf<P>& start, std::size_t k,
                  Limits limits = {}) {
  return k_best_paths(problem, start, k, detail::no_estimate, std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
