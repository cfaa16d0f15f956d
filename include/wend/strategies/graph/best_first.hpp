// The loop of A*, Dijkstra's search, weighted A* and greedy search. They differ in their `Order`:
//
//   priority(g, h)     the node with the least is expanded first
//   bound(priority)    what no solution can cost less than, once that priority is the least
//   reopens            whether an expanded state is expanded again when a cheaper path turns up
//   is_sum             whether the priority is g + h
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/containers/open_list.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/graph/path_tree.hpp"
#include "wend/strategies/graph/run.hpp"

namespace wend::detail {

template <class Search, class H, class Order>
class BestFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Node = PathNode<P>;
  using Entry = typename PathTree<Search>::Entry;
  using Priority = decltype(std::declval<Order>().priority(Cost{}, Cost{}));

 public:
  BestFirstRun(Search& search, const H& heuristic, Order order)
      : search_(&search), heuristic_(&heuristic), order_(order), tree_(search), open_(search) {
    tree_.plant_starts([&](NodeId id, const State& start) { place(id, 0, estimate(start)); });
    if (!open_.empty() && !search.stopped_by()) search.raise_bound(least_h_);
  }

  std::optional<Status> step() {
    // 1. Take the best node. A child lost to a limit may have been better, so look for that first.
    if constexpr (delays) admit_delayed();
    if (search_->stopped_by()) return Status::gave_up;
    if (open_.empty()) return Status::unsolvable;
    const Priority priority = open_.least();
    if (priority > level_) begin_level(priority);
    const NodeId id = pop();
    Node& node = tree_[id];
    if (node.closed) return std::nullopt;  // It was placed again by a cheaper path.
    node.closed = true;

    // 2. End at a goal, or when the solution already in hand cannot be bettered.
    const auto& state = state_of(search_->problem(), node.state);
    if (search_->best().optimal) return Status::solved;
    if (search_->problem().is_goal(state)) {
      // A cheaper path to an ancestor may not have reached this node yet.
      return offer_route(*search_, tree_.route(id),
                         reopened_ ? std::nullopt : std::optional(node.g));
    }

    // 3. Place each child that is new, or reached more cheaply than before.
    if (!search_->proceed()) return Status::gave_up;
    in_one_piece<P>([&] { expand(id, node, state, priority); });
    return std::nullopt;
  }

  [[nodiscard]] Route<Action> partial() const { return tree_.route(promising_); }

 private:
  /// A child that waits for its slot in a large hash table to reach the cache.
  struct Delayed {
    std::uint64_t hash;
    KeyOf<P> key;
    [[no_unique_address]] StoredAction<P> action;
    NodeId parent;
    Cost g;
    Cost h;  ///< Only if the heuristic is incremental.
  };
  static constexpr bool delays = std::is_trivially_destructible_v<Delayed> &&
                                 std::is_default_constructible_v<Delayed> && sizeof(Delayed) <= 96;
  static constexpr unsigned most_delayed = 32;

  NodeId pop() {
    ++search_->stats().dequeued;
    const NodeId id = open_.pop();
    if constexpr (std::integral<Priority>) {
      if (const NodeId soon = open_.upcoming(); soon != no_node) fetch_ahead(&tree_[soon]);
    }
    return id;
  }

  void begin_level(Priority priority) {
    level_ = priority;
    search_->raise_bound(order_.template bound<Cost>(priority));
    if constexpr (Order::is_sum && std::integral<Cost> && !std::same_as<H, NoEstimate>) {
      // The last level ends soonest if the nodes that look nearest to a goal come first.
      open_.sort_least(
          [&](NodeId id) { return static_cast<std::uint64_t>(priority - tree_[id].g); });
    }
  }

  void expand(NodeId id, const Node& node, const State& state, Priority priority) {
    const Cost g = node.g;
    [[maybe_unused]] const auto h = estimate_to_update(state, g, priority);
    const auto visit = [&](const Action& action, const State& child, Cost cost) {
      const Cost child_g = saturating_add(g, cost);
      if (tree_.overflows(child_g, child)) return;
      const auto child_h = [&] {
        if constexpr (Incremental<H, P>) {
          return checked_estimate<Cost>(heuristic_->after(state, action, h));
        } else {
          return estimate(child);
        }
      };
      if constexpr (delays) {
        if (tree_.misses_cache()) {
          return delay(child, id, action, child_g, Incremental<H, P> ? child_h() : Cost{0});
        }
      }
      admit(tree_.insert(child), id, action, child_g, child_h);
    };
    search_->expand(state, visit, node.last_action());
  }

  template <class Estimate>
  void admit(Entry entry, NodeId parent, const Action& action, Cost g, const Estimate& h) {
    if (entry.id == no_node) return;
    Node& node = entry.added != nullptr ? *entry.added : tree_[entry.id];
    if (entry.added == nullptr && !improves(node, g)) return;
    if (tree_.link(node, parent, action, g)) place(entry.id, g, h());
  }

  void delay(const State& state, NodeId parent, const Action& action, Cost g, Cost h) {
    const KeyOf<P> key = key_of(search_->problem(), state);
    delayed_[delayed_in_++ % most_delayed] = {tree_.fetch(key), key, StoredAction<P>(action),
                                              parent,           g,   h};
    if (delayed_in_ - delayed_out_ == most_delayed) admit_until(most_delayed / 2);
  }

  /// Any node within the proved bound may be expanded next, so children can wait until that rises.
  void admit_delayed() {
    if (delayed_in_ == delayed_out_) return;
    const bool within_bound = Order::is_sum && !open_.empty() && open_.least() <= level_;
    if (!within_bound) admit_until(0);
  }

  [[gnu::noinline, gnu::flatten]] void admit_until(unsigned left) {
    while (delayed_in_ - delayed_out_ > left) {
      const Delayed& child = delayed_[delayed_out_++ % most_delayed];
      admit(tree_.insert_fetched(child.key, child.hash), child.parent,
            action_of<P>(child.key, child.action), child.g, [&] {
              return Incremental<H, P> ? child.h
                                       : estimate(state_of(search_->problem(), child.key));
            });
    }
  }

  [[nodiscard]] Cost estimate(const State& state) const {
    return checked_estimate<Cost>((*heuristic_)(state));
  }

  /// The heuristic's own value for a state, if the children's are found from it.
  auto estimate_to_update([[maybe_unused]] const State& state, [[maybe_unused]] Cost g,
                          [[maybe_unused]] Priority priority) const {
    if constexpr (Incremental<H, P>) {
      using Value = std::remove_cvref_t<decltype((*heuristic_)(state))>;
      if constexpr (Order::is_sum && std::integral<Cost> && std::integral<Value>) {
        // At either end of its range the estimate may have been cut short.
        if (priority > g && priority < cost_ceiling<Cost>) return static_cast<Value>(priority - g);
      }
      return static_cast<Value>((*heuristic_)(state));
    } else {
      return 0;
    }
  }

  bool improves(const Node& known, Cost g) {
    if (g >= known.g) return false;
    if (!known.closed) return true;
    if (!Order::reopens) return false;
    if constexpr (std::floating_point<Cost>) {
      // The same costs added in another order differ by rounding, which is not worth a new search.
      if (known.g - g <= g * 16 * std::numeric_limits<Cost>::epsilon()) return false;
    }
    reopened_ = true;
    return true;
  }

  [[gnu::noinline]] void place(NodeId id, Cost g, Cost h) {
    if (!open_.push(order_.priority(g, h), id)) return;
    ++search_->stats().enqueued;
    // Among equal estimates the latest wins, which with no heuristic is about the farthest.
    if (h <= least_h_) {
      least_h_ = h;
      promising_ = id;
    }
  }

  Search* search_;
  const H* heuristic_;
  Order order_;
  PathTree<Search> tree_;
  OpenList<Priority> open_;
  Priority level_ = 0;  // The highest priority taken so far.
  NodeId promising_ = 0;
  Cost least_h_ = cost_ceiling<Cost>;
  bool reopened_ = false;
  unsigned delayed_in_ = 0;
  unsigned delayed_out_ = 0;
  std::conditional_t<delays, std::array<Delayed, most_delayed>, std::array<char, 0>> delayed_{};
};

/// The heuristic must outlive the run.
template <class Search, class H, class Order>
auto begin_best_first(Search& search, const H& heuristic, Order order) {
  using P = typename Search::Problem;
  if constexpr (diagnose_keys<P>() && diagnose_heuristic<H, P>()) {
    return BestFirstRun<Search, H, Order>(search, heuristic, order);
  } else {
    return NoRun<Search>{};
  }
}

}  // namespace wend::detail
