// The loop of A*, Dijkstra's search, weighted A* and greedy search. They differ in their `Order`:
//
//   priority(g, h)     the node with the least is expanded first
//   bound(priority)    what no solution can cost less than, once that priority is the least
//   weighs_cost        whether the priority rises with g
//   is_sum             whether the priority is g + h
//
// With real costs, A* gives a child whose g + h is just above its parent's priority that same
// priority, so that it follows one of many equal paths to its end. A priority is thus never too
// high, but may be too low; so A* goes on from a solution until `proves_optimal` holds.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/containers/duplicate_filter.hpp"
#include "wend/containers/open_list.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/stepping/child_batch.hpp"
#include "wend/strategies/stepping/descent.hpp"
#include "wend/strategies/stepping/drift.hpp"
#include "wend/strategies/stepping/path_tree.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

template <class Search, class H, class Order>
class BestFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Priority = decltype(std::declval<Order>().priority(Cost{}, Cost{}));

  static constexpr bool informed = !std::same_as<H, NoEstimate>;
  static constexpr bool drifts = std::floating_point<Cost> && informed && Order::weighs_cost;
  static constexpr bool has_near_ties = drifts && Order::is_sum;

  using Extra = std::conditional_t<drifts, Drift<Cost>, NoExtra>;
  using Tree = PathTree<Search, Extra>;
  using Node = typename Tree::Node;
  using Lookup = typename Tree::Lookup;

 public:
  BestFirstRun(Search& search, CheaperPaths paths, const H& heuristic, Order order)
      : search_(&search),
        heuristic_(&heuristic),
        order_(order),
        reopens_(paths == CheaperPaths::followed),
        limited_(has_cost_limit(search)),
        max_total_(limited_ && Order::weighs_cost ? with_slack(search.max_cost())
                                                  : cost_ceiling<Cost>),
        tree_(search),
        open_(search),
        filter_(search) {
    if constexpr (may_descend) {
      if (begin_descent()) return;
    }
    tree_.add_starts([&](NodeId id, const State& start) { place(id, 0, estimate(start), {}); });
    if (!open_.empty() && !search.stopped_by()) search.raise_bound(least_h_);
  }

  std::optional<Status> step() {
    if constexpr (may_descend) {
      if (descent_.is_going()) return descend();
    }
    return inline_all<P>([this] { return expand_best(); });
  }

  [[nodiscard]] Route<Action> partial() const {
    if constexpr (may_descend) {
      if (descent_.is_going()) return descent_.partial();
    }
    return tree_.route(promising_);
  }

 private:
  /// The last step of a path to a child.
  struct Arrival {
    NodeId parent;
    Cost g;
    [[no_unique_address]] Extra drift;
  };

  struct Child {
    std::uint64_t hash;
    KeyOf<P> key;
    [[no_unique_address]] LastAction<P> action;
    Arrival arrival;
    Cost h;  ///< If the heuristic is incremental.
  };
  static constexpr bool batches = ChildBatch<Child>::is_possible;
  static constexpr bool may_descend =
      informed && Order::is_sum && !Incremental<H, P> && Descent<P>::is_possible;
  static constexpr bool filters = DuplicateFilter<State, Cost>::is_possible && !Packable<P>;

  bool begin_descent() {
    if (limited_ || search_->starts().size() != 1) return false;
    const State& start = search_->starts()[0];
    if (is_hopeless(search_->problem(), start)) return false;
    const Cost h = estimate(start);
    if (h > cost_ceiling<Cost> / 2) return false;  // So that no sum on the way overflows.
    descent_.begin(start, h);
    search_->raise_bound(level_ = priority_ = h);
    return true;
  }

  [[gnu::noinline]] std::optional<Status> descend() {
    return inline_all<P>([this]() -> std::optional<Status> {
      if (search_->stopped_by()) return Status::gave_up;
      if (search_->best().optimal) return Status::solved;
      ++search_->stats().enqueued;
      ++search_->stats().dequeued;
      const auto& at = descent_.current();
      if (search_->problem().is_goal(at.state)) return end_descent_at_goal();
      if (!search_->proceed()) return Status::gave_up;
      const auto visit = [&](const Action& action, const State& child, Cost cost) {
        if (!descent_.is_going()) [[unlikely]] {
          return reach(child, action, cost, 0);
        }
        if (search_->interrupted()) return;
        if (descent_.add(child, action, cost, estimate(child))) leave_descent(true);
      };
      search_->expand(at.state, visit, descent_.last_action());
      if (descent_.is_going() && !search_->stopped_by() && !descent_.advance()) leave_descent(true);
      return std::nullopt;
    });
  }

  std::optional<Status> end_descent_at_goal() {
    const PathSum<Cost> sum = descent_.current().sum;
    if constexpr (drifts) {
      if (!proves_optimal(level_, sum.g, sum.drift.excess())) {
        leave_descent(false);
        return std::nullopt;
      }
    }
    search_->offer(descent_.route().actions, sum.g);
    return prove();
  }

  /// Gives a node to all that the descent has listed, and closes those that it has expanded.
  [[gnu::noinline]] void leave_descent(bool current_is_expanded) {
    const auto* const unexpanded = current_is_expanded ? nullptr : &descent_.current();
    tree_.add_starts([&](NodeId id, const State& /*start*/) { place(id, 0, level_, {}); });
    const auto close = [&](const auto& entry) {
      if (search_->stopped_by() || &entry == unexpanded) return;
      parent_ = {tree_.find(entry.state), entry.sum.g, entry.sum.drift};
      // If another of the listed paths has taken the node, it is expanded again.
      Node& node = tree_[parent_.parent];
      (node.g == entry.sum.g ? node.closed : reopened_) = true;
    };
    descent_.hand_over(close, [&](const auto& entry) {
      if constexpr (filters) {
        if (!filter_.passes(entry.state, entry.sum.g, 0)) return;
      }
      if (search_->interrupted()) return;
      admit(tree_.look_up(entry.state), key_of(search_->problem(), entry.state), entry.action(),
            {parent_.parent, entry.sum.g, entry.sum.drift}, [&] { return entry.h; });
    });
  }

  std::optional<Status> expand_best() {
    // 1. Take the best node. A child lost to a limit may have been better, so look for that first.
    if constexpr (batches) {
      if (!batch_.empty() && !may_wait()) admit_batch();
    }
    if (search_->stopped_by()) return Status::gave_up;
    if (open_.empty()) return run_out();
    const NodeId id = take_best();
    if constexpr (has_near_ties) {
      if (solved_ && proves_optimal(priority_, search_->best().cost, excess_)) return prove();
    }
    Node& node = tree_[id];
    if (node.closed) return std::nullopt;  // It was placed again by a cheaper path.
    node.closed = true;

    // 2. End at a goal, or when the solution already in hand cannot be bettered.
    search_->raise_bound(order_.template bound<Cost>(level_));
    if (search_->best().optimal) return Status::solved;
    const auto& state = state_of(search_->problem(), node.state);
    if (search_->problem().is_goal(state)) [[unlikely]] {
      return reach_goal(id);
    }

    // 3. Place each child that is new, or reached more cheaply than before.
    if (!search_->proceed()) return Status::gave_up;
    expand(id, node, state);
    return std::nullopt;
  }

  NodeId take_best() {
    if constexpr (std::integral<Priority>) {
      if (open_.has_buckets()) prepare_buckets();
    }
    ++search_->stats().dequeued;
    const auto [priority, id] = open_.take();
    priority_ = priority;
    level_ = std::max(level_, priority);
    return id;
  }

  void prepare_buckets() {
    if constexpr (Order::is_sum && informed) {
      // The last level ends soonest if the nodes that look nearest to a goal come first.
      if (const Priority least = open_.least(); least > level_) {
        open_.sort_least(
            [&](NodeId id) { return static_cast<std::uint64_t>(least - tree_[id].g); });
      }
    }
    if (const NodeId soon = open_.upcoming(); soon != no_node) prefetch(&tree_[soon]);
  }

  void expand(NodeId id, const Node& node, const State& state) {
    const Cost g = node.g;
    parent_ = {id, g, node.extra};
    [[maybe_unused]] const auto h = estimate_to_update(state, g);
    if constexpr (filters) filter_.fit(tree_.size());
    const auto visit = [&](const Action& action, const State& child, Cost cost) {
      if constexpr (filters) {
        if (!filter_.passes(child, g, cost)) return;
      }
      Cost child_h = 0;
      if constexpr (Incremental<H, P>) {
        if (search_->stopped_by()) return;
        child_h = checked_estimate<Cost>(heuristic_->after(state, action, h));
      }
      reach(child, action, cost, child_h);
    };
    search_->expand(state, visit, node.last_action());
  }

  /// Stands apart from the problem's loop over its children, which then stays short. `updated_h` is
  /// the child's estimate if the heuristic is incremental.
  [[gnu::noinline]] void reach(Argument<State> child, Argument<Action> action, Cost cost,
                               Cost updated_h) {
    inline_all<P>([&] {
      if (search_->interrupted()) return;
      const Arrival arrival = arrival_by(cost);
      const auto& key = key_of(search_->problem(), child);
      if constexpr (batches) {
        if (tree_.misses_cache()) {
          if (batch_.push(
                  {tree_.prefetch_slot(key), key, StoredAction<P>(action), arrival, updated_h}))
            admit_batch();
          return;
        }
      }
      admit(tree_.look_up(child), key, action, arrival,
            [&] { return Incremental<H, P> ? updated_h : estimate(child); });
    });
  }

  [[nodiscard]] Arrival arrival_by(Cost cost) const {
    Arrival arrival{parent_.parent, saturating_add(parent_.g, cost), {}};
    if constexpr (drifts) arrival.drift = parent_.drift.after(parent_.g, cost);
    return arrival;
  }

  /// Places a child if it is new, or reached more cheaply than before. `h()` gives its estimate.
  template <class Estimate>
  void admit(const Lookup& found, const KeyOf<P>& key, const Action& action, Arrival arrival,
             const Estimate& h) {
    NodeId id = found.id;
    Node* node = nullptr;
    if (id != no_node) {
      node = &tree_[id];
      if (arrival.g >= node->g || !improves(*node, arrival)) return;
    } else if (arrival.g > search_->max_cost()) [[unlikely]] {
      return drop(arrival.g, h());
    } else {
      const auto entry = tree_.add(found, key);
      if (entry.added == nullptr) return;
      id = entry.id;
      node = entry.added;
    }
    if (!tree_.link(*node, arrival.parent, action, arrival.g)) return;
    node->extra = arrival.drift;
    place(id, arrival.g, h(), arrival.drift);
  }

  /// Whether to take a path whose `g` is less than the known one's.
  bool improves(const Node& known, [[maybe_unused]] const Arrival& arrival) {
    if (known.closed && !reopens_) return false;
    if constexpr (drifts) {
      // A state is not expanded again for the last bit of its costs, as between 0.1 + 0.2 and 0.3.
      // A cost limit is held against the rounded sums, so under one every gain counts.
      const Cost noise = known.closed ? arrival.g * std::numeric_limits<Cost>::epsilon() : 0;
      if (!limited_ && !arrival.drift.beats(known.extra, known.g - arrival.g, noise)) return false;
    }
    reopened_ |= known.closed;
    return true;
  }

  void place(NodeId id, Cost g, Cost h, [[maybe_unused]] Extra drift) {
    if (informed && (is_dead_end(h) || saturating_add(g, h) > max_total_)) [[unlikely]] {
      return drop(g, h);
    }
    Priority priority = order_.priority(g, h);
    if constexpr (has_near_ties) {
      priority = std::max<Cost>(saturating_add(g, h + drift.value()), 0);
      if (ties_with(priority, priority_) && !solved_) priority = std::min(priority, priority_);
    }
    if (!open_.push(priority, id)) return;
    ++search_->stats().enqueued;
    if (h <= least_h_) note_promising(id, g, h);
  }

  /// Among equal estimates, a limit leaves the way to the latest, which with no heuristic is about
  /// the farthest; the end of the space leaves the way to the cheapest.
  void note_promising(NodeId id, Cost g, Cost h) {
    promising_ = id;
    if (informed && (h < least_h_ || g < tree_[nearest_].g)) nearest_ = id;
    least_h_ = h;
  }

  /// For a child whose solutions would pass `max_cost()`, if it has any.
  [[gnu::noinline]] void drop(Cost g, Cost h) {
    if (is_dead_end(h)) return;
    search_->drop(Order::weighs_cost ? saturating_add(g, h) : g);
    dropped_ = true;
  }

  /// Any node within the proved bound may be expanded next, so children can wait until that rises.
  [[nodiscard]] bool may_wait() {
    return Order::is_sum && !solved_ && !open_.empty() && open_.least() <= level_;
  }

  [[gnu::noinline]] void admit_batch() {
    batch_.flush(tree_, [&](const Child& child, const Lookup& found) {
      if (search_->interrupted()) return;
      admit(found, child.key, action_of<P>(child.key, child.action), child.arrival, [&] {
        return Incremental<H, P> ? child.h : estimate(state_of(search_->problem(), child.key));
      });
    });
  }

  [[nodiscard]] Cost estimate(const State& state) const {
    return checked_estimate<Cost>((*heuristic_)(state));
  }

  /// The heuristic's own value for a state, if the children's are found from it.
  auto estimate_to_update([[maybe_unused]] const State& state, [[maybe_unused]] Cost g) const {
    if constexpr (Incremental<H, P>) {
      using Value = std::remove_cvref_t<decltype((*heuristic_)(state))>;
      if constexpr (Order::is_sum && std::integral<Cost> && std::integral<Value>) {
        // At either end of its range the estimate may have been cut short.
        if (priority_ > g && priority_ < cost_ceiling<Cost> - 1) {
          return static_cast<Value>(priority_ - g);
        }
      }
      return static_cast<Value>((*heuristic_)(state));
    } else {
      return 0;
    }
  }

  std::optional<Status> reach_goal(NodeId id) {
    Route<Action> route = tree_.route(id);
    Cost cost = tree_[id].g;
    // A cheaper path to an ancestor may not have reached this node yet.
    if (reopened_) cost = price(search_->problem(), tree_, id, route).sum;
    [[maybe_unused]] const bool is_best = !search_->best() || cost < search_->best().cost;
    const Status ending = offer_route(*search_, std::move(route), cost);
    if constexpr (has_near_ties) {
      if (ending == Status::solved && !search_->best().optimal) {
        if (is_best) excess_ = cost == tree_[id].g ? tree_[id].extra.excess() : 0;
        solved_ = true;
        return std::nullopt;
      }
    }
    return ending;
  }

  Status prove() {
    search_->raise_bound(search_->best().cost);
    return Status::solved;
  }

  [[gnu::noinline]] Status run_out() {
    if (dropped_ && !reopens_) return Status::cost_overflow;
    if (informed && !search_->best()) {
      Route<Action> route = tree_.route(nearest_);
      search_->offer_partial(std::move(route.actions), route.start);
    }
    return Status::unsolvable;
  }

  Search* search_;
  const H* heuristic_;
  Order order_;
  bool reopens_;
  bool limited_;
  bool reopened_ = false;
  bool dropped_ = false;
  bool solved_ = false;  // A solution is in hand, and the search goes on to prove it.
  Cost excess_ = 0;      // What rounding may have added to its cost.
  Cost max_total_;
  Priority priority_ = 0;  // Of the node last taken.
  Priority level_ = 0;     // The highest priority taken so far.
  Cost least_h_ = cost_ceiling<Cost>;
  NodeId promising_ = no_node;
  NodeId nearest_ = no_node;
  Arrival parent_{};  // The node being expanded.
  Tree tree_;
  OpenList<Priority> open_;
  DuplicateFilter<State, Cost> filter_;
  ChildBatch<Child> batch_;
  [[no_unique_address]] std::conditional_t<may_descend, Descent<P>, NoExtra> descent_;
};

/// The heuristic must outlive the run.
template <class Search, class H, class Order>
auto begin_best_first(Search& search, const H& heuristic, Order order) {
  using P = typename Search::Problem;
  using Run = BestFirstRun<Search, H, Order>;
  if constexpr (!diagnose_keys<P>() || !diagnose_heuristic<H, P>()) {
    return NoRun<Search>{};
  } else if constexpr (Order::weighs_cost) {
    return Run(search, CheaperPaths::followed, heuristic, order);
  } else {
    return WithinMaxCost<Search, Run, const H&, Order>(search, heuristic, order);
  }
}

}  // namespace wend::detail
