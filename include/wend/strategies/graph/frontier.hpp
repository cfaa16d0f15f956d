// The heart of every breadth-first search: nodes in an arena, and the intrusive queue through them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "wend/containers/intrusive_queue.hpp"
#include "wend/containers/node.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/graph/route.hpp"

namespace wend::detail {

/// `Moves` lists the children: the problem itself, or its mirror image when searching backward.
template <class Search, Record record, class Moves = typename Search::Problem>
class Frontier {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Action = typename Moves::Action;

 public:
  using Node = wend::Node<KeyOf<P>, StoredAction<Moves>>;

  Frontier(Search& search, const Moves& moves)
      : search_(&search), moves_(&moves), table_(search.problem(), search) {}

  /// Places a root before the first expansion. Null if it is there already, or memory ran out.
  const Node* plant(const State& state, std::size_t start) {
    Node* root = table_.insert(state).added;
    if (root == nullptr) return nullptr;
    starts_.push_back(start);
    place(*root);
    ++left_in_layer_;
    return root;
  }

  /// Plants the search's starts, and gives the first that is a goal, if any.
  const Node* plant_starts() {
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& start = search_->starts()[i];
      if (is_hopeless(search_->problem(), start)) continue;
      const Node* root = plant(start, i);
      if (root != nullptr && search_->problem().is_goal(start)) return root;
    }
    return nullptr;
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

  /// Removes the first node and places its new children, until `ends(child)` holds for one.
  /// Gives that child's node, or null.
  template <class Ends>
  const Node* expand_next(const Ends& ends) {
    const Node& node = queue_.pop();
    --left_in_layer_;
    ++search_->stats().dequeued;
    const Node* last = nullptr;
    const auto& state = state_of(search_->problem(), node.state);
    list_children(node, state, [&](const Action& action, const State& child) {
      if (last != nullptr) return;
      count_generated(state, action, child);
      Node* added = table_.insert(child, node, stored(action)).added;
      if (added == nullptr) return;
      place(*added);
      if (ends(child)) last = added;
    });
    return last;
  }

  /// Where costs may differ, a path with the fewest actions is proved cheapest only when the rest
  /// of the layer has no cheaper action. Looks at one more node, if `before + bound_after_layer()`
  /// may still reach the solution in hand, and at the last raises the search's bound to that.
  std::optional<Status> prove(Cost before = 0) {
    const Cost bound = saturating_add(before, bound_after_layer());
    if constexpr (!UnitCost<P>) {
      if (left_in_layer_ > 0) {
        const auto& best = search_->best();
        if (best.optimal || bound < best.cost || !search_->proceed()) return Status::solved;
        const Node& node = queue_.pop();
        --left_in_layer_;
        const auto& state = state_of(search_->problem(), node.state);
        list_children(node, state, [&](const Action& action, const State& child) {
          count_generated(state, action, child);
        });
        return std::nullopt;
      }
    }
    search_->raise_bound(bound);
    return Status::solved;
  }

  [[nodiscard]] const Node* find(const State& state) const {
    const NodeId id = table_.find(state);
    return id == no_node ? nullptr : &table_[id];
  }

  [[nodiscard]] Route<Action> route(const Node& node) const {
    return route_to(*search_, *this, &node);
  }
  /// With no heuristic to judge by, the most promising state is the farthest.
  [[nodiscard]] Route<Action> partial() const {
    return table_.size() == 0 ? Route<Action>{} : route(table_[table_.size() - 1]);
  }

  // The tree, for `route_to`.
  [[nodiscard]] const Node* parent(const Node& node) const { return node.parent; }
  [[nodiscard]] const Action& action(const Node& node) const {
    return action_of<P>(node.state, *node.action);
  }
  [[nodiscard]] std::size_t start(const Node& root) const {
    return starts_[table_.id_of_root(root)];
  }

 private:
  static decltype(auto) stored([[maybe_unused]] const Action& action) {
    if constexpr (ActionIsChild<Moves>) {
      return ImpliedAction{};
    } else {
      return (action);
    }
  }

  void place(Node& node) {
    queue_.push(node);
    ++search_->stats().enqueued;
  }

  template <class Visit>
  void list_children([[maybe_unused]] const Node& node, const State& state, const Visit& visit) {
    search_->count_expanded(state);
    const Action* last = nullptr;
    if constexpr (Reversible<Moves>) last = node.action ? &*node.action : nullptr;
    for_each_child(
        *moves_, state, [&](const Action& action) { return !undoes(*moves_, action, last); },
        [&](const Action& action, const State& child, [[maybe_unused]] Cost cost) {
          if constexpr (!UnitCost<P>) cheapest_ = std::min(cheapest_, cost);
          visit(action, child);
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
  StateTable<P, Node, record> table_;
  IntrusiveQueue<Node> queue_;
  std::vector<std::size_t> starts_;  // Of the roots, which are the table's first nodes.
  std::size_t left_in_layer_ = 0;
  Cost cheapest_ = UnitCost<P> ? Cost{1} : cost_ceiling<Cost>;
  Cost bound_ = 0;
};

}  // namespace wend::detail
