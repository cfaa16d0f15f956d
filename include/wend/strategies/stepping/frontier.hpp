// The heart of every breadth-first search: nodes in an arena, and the intrusive queue through them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "wend/containers/intrusive_queue.hpp"
#include "wend/containers/level_order_tree.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/stepping/child_batch.hpp"
#include "wend/strategies/stepping/node_costs.hpp"
#include "wend/strategies/stepping/route.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// `Moves` lists the children: the problem itself, or its mirror image when searching backward.
/// Nodes leave the queue in the order of their numbers.
template <class Search, Record record, class Moves = typename Search::Problem>
class Frontier {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Action = typename Moves::Action;
  using Last = LastAction<Moves>;

 public:
  struct Node : QueueHook {
    explicit Node(const KeyOf<P>& key) : state(key) {}
    template <class Stored>
    Node(const KeyOf<P>& key, const Stored& action) : state(key), last(action) {}

    KeyOf<P> state;
    [[no_unique_address]] Last last{};
  };

  /// To follow cheaper paths, it keeps each node's cost, drops a child beyond `max_cost()`, and
  /// places a state again when it is reached for less.
  Frontier(Search& search, const Moves& moves, CheaperPaths paths = CheaperPaths::ignored)
      : search_(&search),
        moves_(&moves),
        table_(search.problem(), search),
        parents_(search),
        starts_(search) {
    // Without a record, states cannot be compared to price a route afterwards.
    if (!UnitCost<P> && (paths == CheaperPaths::followed || record == Record::none)) {
      costs_.emplace(search);
    }
  }

  /// Places a root before the first expansion. False if it is there already, or memory ran out.
  bool add_root(const State& state, std::size_t start) {
    if (!starts_.reserve() || !place(no_node, state, 0)) return false;
    starts_.push(start);
    ++left_in_layer_;
    return true;
  }

  /// Places the search's starts, and gives the first that is a goal, or `no_node`.
  NodeId add_starts() {
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& start = search_->starts()[i];
      if (is_hopeless(search_->problem(), start)) continue;
      if (i > 0 && search_->interrupted()) break;
      if (add_root(start, i) && search_->problem().is_goal(start)) return newest();
    }
    return no_node;
  }

  [[nodiscard]] std::size_t size() const { return queue_.size(); }
  /// Whether every node of the layer has been expanded. The queue then holds just the next layer.
  [[nodiscard]] bool layer_is_done() const { return left_in_layer_ == 0; }
  void begin_layer() {
    bound_ = bound_after_layer();
    left_in_layer_ = queue_.size();
  }
  /// The least that a path costs if it has an action for each finished layer.
  [[nodiscard]] Cost bound() const { return bound_; }
  /// The same with the present layer too: final once that is done, and until then it may fall.
  [[nodiscard]] Cost bound_after_layer() const { return saturating_add(bound_, cheapest_); }

  /// Removes the first node and places its new children, until `ends(child)` holds for one; gives
  /// that child's node, or `no_node`. `ends` may be asked about any child, and `placed(child)` is
  /// told of each new one, by the end of the layer or `flush`.
  template <class Ends, class Placed>
  NodeId expand_next(const Ends& ends, const Placed& placed) {
    ++search_->stats().dequeued;
    NodeId last = no_node;
    const NodeId id = popped_;
    [[maybe_unused]] const bool waits = table_.misses_cache();
    list_children([&](const State& state, const Action& action, const State& child, Cost cost) {
      if (last != no_node) return;
      count_generated(state, action, child);
      if constexpr (batches) {
        if (waits && !ends(child)) {
          const auto& key = key_of(search_->problem(), child);
          if (batch_.push({table_.prefetch_slot(key), key, stored(action), id})) flush(placed);
          return;
        }
        if (waits) flush(placed);
      }
      if (!place(id, child, cost, stored(action))) return;
      placed(child);
      if (ends(child)) last = newest();
    });
    if (layer_is_done()) flush(placed);
    return last;
  }

  /// Places the children that wait in the batch.
  template <class Placed>
  void flush([[maybe_unused]] const Placed& placed) {
    if constexpr (batches) {
      if (batch_.empty()) return;
      batch_.flush(table_, [&](const Child& child, const auto& found) {
        if (found.id != no_node || !parents_.reserve(child.parent)) return;
        if (enqueue(table_.add(found, child.key, child.last).added, child.parent)) {
          placed(state_of(search_->problem(), child.key));
        }
      });
    }
  }

  /// Offers the path to a goal's node, as `offer_route` does.
  Status offer(NodeId goal) {
    Route<Action> path = route(goal);
    const Cost cost = price_of(goal, path).sum;
    return offer_route(*search_, std::move(path), cost);
  }

  [[nodiscard]] PathCost<Cost> price_of(NodeId id, Route<Action>& path) const {
    // An action that is its child does not tell parallel edges apart, so it means the cheapest.
    if constexpr (UnitCost<P> || record != Record::none ||
                  (ActionIsChild<P> && std::equality_comparable<State>)) {
      return price(search_->problem(), *this, id, path);
    } else {
      return {costs_->of(id)};  // NOLINT(bugprone-unchecked-optional-access): see the constructor
    }
  }

  /// Where costs may differ, a path with the fewest actions is proved cheapest only when the rest
  /// of the layer has no cheaper action. Looks at one more node, if `before + bound_after_layer()`
  /// may still reach the solution in hand, and at the last raises the search's bound to that.
  /// `rounding` is that of the solution's cost.
  std::optional<Status> prove(Cost before = 0, Cost rounding = 0) {
    const auto& best = search_->best();
    const Cost bound = saturating_add(before, bound_after_layer());
    const bool reaches = proves_optimal(bound, best.cost, rounding);
    if (search_->stopped_by()) return Status::solved;  // A cheaper action may have gone unseen.
    if (!UnitCost<P> && left_in_layer_ > 0) {
      if (best.optimal || !reaches || !search_->proceed()) return Status::solved;
      list_children([&](const State& state, const Action& action, const State& child,
                        Cost /*cost*/) { count_generated(state, action, child); });
      return std::nullopt;
    }
    search_->raise_bound(reaches ? best.cost : bound);
    return Status::solved;
  }

  [[nodiscard]] NodeId find(const State& state) const { return table_.find(state); }
  [[nodiscard]] const Node& operator[](NodeId id) const { return table_[id]; }

  [[nodiscard]] Route<Action> route(NodeId id) const { return route_to(*search_, *this, id); }
  /// With no heuristic to judge by, the most promising state is the farthest.
  [[nodiscard]] Route<Action> partial() const {
    return table_.size() == 0 ? Route<Action>{} : route(newest());
  }

  // For `route_to`.
  [[nodiscard]] NodeId parent(NodeId id) const { return parents_.parent(id); }
  [[nodiscard]] const Action& action(NodeId id) const {
    return action_of<P>(table_[id].state, table_[id].last);
  }
  [[nodiscard]] std::size_t start(NodeId root) const { return starts_[root]; }

 private:
  struct Child {
    std::uint64_t hash;
    KeyOf<P> key;
    [[no_unique_address]] Last last;
    NodeId parent;
  };
  static constexpr bool batches = record == Record::seen && ChildBatch<Child>::is_possible;

  static decltype(auto) stored([[maybe_unused]] const Action& action) {
    if constexpr (ActionIsChild<Moves>) {
      return ImpliedAction{};
    } else {
      return (action);
    }
  }

  [[nodiscard]] NodeId newest() const { return static_cast<NodeId>(table_.size() - 1); }

  /// False if the state is not new, or memory ran out.
  template <class... Stored>
  bool place(NodeId parent, const State& state, [[maybe_unused]] Cost cost,
             const Stored&... action) {
    if (!parents_.reserve(parent)) return false;
    if constexpr (!UnitCost<P>) {
      if (costs_) {
        if (!costs_->admit(parent, state, cost)) return false;
        return enqueue(table_.append(key_of(search_->problem(), state), action...).added, parent);
      }
    }
    return enqueue(table_.insert(state, action...).added, parent);
  }

  bool enqueue(Node* node, NodeId parent) {
    if (node == nullptr) return false;
    parents_.push(parent);
    queue_.push(*node);
    ++search_->stats().enqueued;
    if constexpr (SmallStates<P>) static_cast<void>(search_->interrupted());
    return true;
  }

  /// Removes the first node, and calls `visit(state, action, child, cost)` for its children.
  template <class Visit>
  void list_children(const Visit& visit) {
    const Node& node = queue_.pop();
    --left_in_layer_;
    const auto& state = state_of(search_->problem(), node.state);
    search_->count_expanded(state);
    const Action* last = nullptr;
    if constexpr (Reversible<Moves>) {
      if (popped_ >= starts_.size()) last = &action_of<P>(node.state, node.last);
    }
    ++popped_;
    for_each_child(
        *moves_, state, [&](const Action& action) { return !undoes(*moves_, action, last); },
        [&](const Action& action, const State& child, Cost cost) {
          // A small state takes time only if it is placed, and `enqueue` asks then.
          if (SmallStates<P> ? search_->stopped_by().has_value() : search_->interrupted()) return;
          if constexpr (!UnitCost<P>) cheapest_ = std::min(cheapest_, cost);
          visit(state, action, child, cost);
        });
  }

  void count_generated([[maybe_unused]] const State& state, [[maybe_unused]] const Action& action,
                       [[maybe_unused]] const State& child) {
    if constexpr (std::same_as<Action, typename P::Action>) {
      search_->count_generated(state, action, child);
    } else {
      ++search_->stats().generated;
    }
  }

  Search* search_;
  const Moves* moves_;
  IntrusiveQueue<Node> queue_;
  NodeId popped_ = 0;
  std::size_t left_in_layer_ = 0;
  Cost cheapest_ = UnitCost<P> ? Cost{1} : cost_ceiling<Cost>;
  Cost bound_ = 0;
  StateTable<P, Node, record> table_;
  LevelOrderTree parents_;
  RootStarts starts_;
  std::optional<NodeCosts<Search, record>> costs_;
  ChildBatch<Child> batch_;
};

/// Raises the search's bound as a layer ends, and gives the ending that follows from that, if any.
template <class Search>
std::optional<Status> raise_bound_of_layers(Search& search, typename Search::Cost bound) {
  search.raise_bound(bound);
  if (search.best().optimal) return Status::solved;
  if (bound <= search.max_cost() || !has_cost_limit(search)) return std::nullopt;
  search.drop(bound);
  return Status::unsolvable;
}

}  // namespace wend::detail
