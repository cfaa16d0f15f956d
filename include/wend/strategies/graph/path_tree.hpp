// One node for each state seen, holding the last step of the path chosen for it so far.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

#include "wend/containers/state_table.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/graph/route.hpp"

namespace wend::detail {

template <class P>
struct PathNode {
  static constexpr bool plain_action = std::default_initializable<StoredAction<P>>;
  using Last = std::conditional_t<plain_action, StoredAction<P>, std::optional<StoredAction<P>>>;

  explicit PathNode(const KeyOf<P>& key) : state(key) {}

  [[nodiscard]] const typename P::Action& action() const {
    if constexpr (ActionIsChild<P>) {
      return state;
    } else if constexpr (plain_action) {
      return last;
    } else {
      return *last;
    }
  }
  /// Null at a start.
  [[nodiscard]] const typename P::Action* last_action() const {
    return parent == no_node ? nullptr : &action();
  }

  SnugKey<P> state;
  typename P::Cost g = 0;
  NodeId parent = no_node;
  bool closed = false;
  [[no_unique_address]] Last last{};
};

template <class Search>
class PathTree : public StateTable<typename Search::Problem, PathNode<typename Search::Problem>,
                                   Record::nodes> {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  using Node = PathNode<P>;

  explicit PathTree(Search& search)
      : StateTable<P, Node, Record::nodes>(search.problem(), search),
        search_(&search),
        lease_(search) {}

  /// Makes the roots, and calls `planted(id, start)` for each.
  template <class Planted>
  void plant_starts(const Planted& planted) {
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& start = search_->starts()[i];
      if (is_hopeless(search_->problem(), start)) continue;
      const auto entry = this->insert(start);
      if (entry.added == nullptr) continue;
      starts_.push_back(i);
      planted(entry.id, start);
    }
  }

  /// Whether the cost of a path to the child has reached the ceiling. If so, the search is told,
  /// unless it has another path to that child.
  bool overflows(Cost g, const State& child) {
    if (g < cost_ceiling<Cost>) [[likely]] {
      return false;
    }
    note_overflow(child);
    return true;
  }

  /// Gives the node a new last step, and opens it. False if memory ran out.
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

  [[nodiscard]] Route<Action> route(NodeId id) const {
    return id < this->size() ? route_to(*search_, *this, &(*this)[id]) : Route<Action>{};
  }

  // For `route_to`.
  [[nodiscard]] const Node* parent(const Node& node) const {
    return node.parent == no_node ? nullptr : &(*this)[node.parent];
  }
  [[nodiscard]] const Action& action(const Node& node) const { return node.action(); }
  [[nodiscard]] std::size_t start(const Node& root) const {
    return starts_[this->id_of_root(root)];
  }

 private:
  [[gnu::noinline]] void note_overflow(const State& child) {
    if (this->find(child) == no_node) static_cast<void>(search_->add(cost_ceiling<Cost>, 0));
  }

  Search* search_;
  Lease lease_;
  std::vector<std::size_t> starts_;  // Of the roots, which are the first nodes.
};

}  // namespace wend::detail
