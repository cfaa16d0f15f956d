// The loop of A*, Dijkstra's search, weighted A* and greedy search. They differ in their `Order`:
//
//   priority(g, h)     the node with the least is expanded first
//   bound(priority)    what no solution can cost less than, once that priority is the least
//   reopens            whether an expanded state is expanded again when a cheaper path turns up
//   is_sum             whether the priority is g + h
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/open_list.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/graph/route.hpp"
#include "wend/strategies/graph/run.hpp"

namespace wend::detail {

template <class P>
struct BestFirstNode {
  using Cost = typename P::Cost;
  static constexpr bool plain_action = std::default_initializable<StoredAction<P>>;
  using Last = std::conditional_t<plain_action, StoredAction<P>, std::optional<StoredAction<P>>>;

  explicit BestFirstNode(KeyOf<P> key) : state(std::move(key)) {}

  [[nodiscard]] const typename P::Action& action() const {
    if constexpr (plain_action) {
      return action_of<P>(state, last);
    } else {
      return *last;
    }
  }

  KeyOf<P> state;
  Cost g = 0;
  NodeId parent = no_node;
  bool closed = false;
  [[no_unique_address]] Last last{};
};

template <class Search, class H, class Order>
class BestFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Node = BestFirstNode<P>;
  using Priority = decltype(std::declval<Order>().priority(Cost{}, Cost{}));

 public:
  /// The heuristic must outlive the run.
  BestFirstRun(Search& search, const H& heuristic, Order order)
      : search_(&search),
        heuristic_(&heuristic),
        order_(order),
        table_(search.problem(), search),
        open_(search),
        lease_(search) {
    Cost least = cost_ceiling<Cost>;
    for (std::size_t i = 0; i < search.starts().size(); ++i) {
      const State& start = search.starts()[i];
      if (is_hopeless(search.problem(), start)) continue;
      const auto entry = table_.insert(start);
      if (entry.added == nullptr) continue;
      starts_.push_back(i);
      const Cost h = checked_estimate<Cost>(heuristic(start));
      least = std::min(least, h);
      place(entry.id, 0, h);
    }
    if (!starts_.empty() && !search.stopped_by()) search.raise_bound(least);
  }

  std::optional<Status> step() {
    // 1. Take the best node. A child lost to a limit may have been better, so look for that first.
    if (search_->stopped_by()) return Status::gave_up;
    if (open_.empty()) return Status::unsolvable;
    const auto [priority, id] = open_.pop();
    ++search_->stats().dequeued;
    Node& node = table_[id];
    if (node.closed) return std::nullopt;  // It was placed again by a cheaper path.
    node.closed = true;

    // 2. End at a goal, or when the solution already in hand cannot be bettered.
    const auto& state = state_of(search_->problem(), node.state);
    search_->raise_bound(order_.template bound<Cost>(priority));
    if (search_->best().optimal) return Status::solved;
    if (search_->problem().is_goal(state)) {
      // A cheaper path to an ancestor may not have reached this node yet.
      return offer_route(*search_, route_to(*search_, *this, &node),
                         reopened_ ? std::nullopt : std::optional(node.g));
    }

    // 3. Place each child that is new, or reached more cheaply than before.
    if (!search_->proceed()) return Status::gave_up;
    expand(id, node, state, priority);
    return std::nullopt;
  }

  [[nodiscard]] Route<Action> partial() const {
    if (table_.size() == 0) return {};
    return route_to(*search_, *this, &table_[promising_]);
  }

  // The tree, for `route_to`.
  [[nodiscard]] const Node* parent(const Node& node) const {
    return node.parent == no_node ? nullptr : &table_[node.parent];
  }
  [[nodiscard]] const Action& action(const Node& node) const { return node.action(); }
  [[nodiscard]] std::size_t start(const Node& root) const {
    std::size_t id = 0;
    while (&table_[id] != &root) ++id;
    return starts_[id];
  }

 private:
  void expand(NodeId id, const Node& node, const State& state, Priority priority) {
    const Cost g = node.g;
    [[maybe_unused]] const auto h = estimate_to_update(state, g, priority);
    const auto visit = [&](const Action& action, const State& child, Cost cost) {
      const Cost child_g = saturating_add(g, cost);
      if (child_g == cost_ceiling<Cost>) [[unlikely]] {
        if (table_.find(child) == no_node) static_cast<void>(search_->add(g, cost));
        return;
      }
      const auto entry = table_.insert(child);
      if (entry.id == no_node) return;
      Node& known = entry.added != nullptr ? *entry.added : table_[entry.id];
      if (entry.added == nullptr && !improves(known, child_g)) return;
      if (!link(known, id, action, child_g)) return;
      if constexpr (Incremental<H, P>) {
        place(entry.id, child_g, checked_estimate<Cost>(heuristic_->after(state, action, h)));
      } else {
        place(entry.id, child_g, checked_estimate<Cost>((*heuristic_)(child)));
      }
    };
    search_->expand(state, visit, node.parent == no_node ? nullptr : &node.action());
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
    if (g >= known.g || (known.closed && !Order::reopens)) return false;
    reopened_ |= known.closed;
    return true;
  }

  bool link(Node& node, NodeId parent, [[maybe_unused]] const Action& action, Cost g) {
    if constexpr (!ActionIsChild<P>) {
      const std::size_t outside = heap_bytes(action);
      if (outside != 0 && !lease_.take(outside)) return false;
      node.last = action;
    }
    node.g = g;
    node.parent = parent;
    node.closed = false;
    return true;
  }

  void place(NodeId id, Cost g, Cost h) {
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
  StateTable<P, Node, Record::nodes> table_;
  OpenList<Priority> open_;
  Lease lease_;
  std::vector<std::size_t> starts_;  // Of the roots, which are the table's first nodes.
  NodeId promising_ = 0;
  Cost least_h_ = cost_ceiling<Cost>;
  bool reopened_ = false;
};

template <class Search, class H, class Order>
auto begin_best_first(Search& search, const H& heuristic, Order order) {
  using P = typename Search::Problem;
  if constexpr (diagnose_keys<P>() && diagnose_heuristic<H, P>()) {
    return BestFirstRun<Search, H, Order>(search, heuristic, order);
  } else {
    return NoRun{};
  }
}

}  // namespace wend::detail
