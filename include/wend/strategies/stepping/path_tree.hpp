// One node for each state seen, holding the last step of the path chosen for it so far.
#pragma once

#include <cstddef>
#include <type_traits>

#include "wend/containers/buffer.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/stepping/route.hpp"

namespace wend::detail {

struct NoExtra {};

/// `Extra` is whatever else a search keeps for the path.
template <class P, class Extra = NoExtra>
struct PathNode {
  explicit PathNode(const KeyOf<P>& key) : state(key) {}

  [[nodiscard]] const typename P::Action& action() const {
    if constexpr (ActionIsChild<P>) {
      return state;
    } else {
      return action_of<P>(state, last);
    }
  }
  /// Null at a start.
  [[nodiscard]] const typename P::Action* last_action() const {
    return parent == no_node ? nullptr : &action();
  }

  NodeKey<P> state;
  typename P::Cost g = 0;
  [[no_unique_address]] Extra extra{};
  NodeId parent = no_node;
  bool closed = false;
  [[no_unique_address]] LastAction<P> last{};
};

/// Which of the search's starts each root is. The roots are a tree's first nodes.
class RootStarts {
 public:
  explicit RootStarts(Budget& budget) : lease_(budget) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  std::size_t operator[](NodeId root) const { return starts_[root]; }

  /// Makes sure that `push` has room. False if memory ran out.
  [[nodiscard]] bool reserve() {
    return size_ < starts_.size() || starts_.grow(lease_, 2 * size_, size_);
  }
  void push(std::size_t start) { starts_[size_++] = start; }

 private:
  Lease lease_;
  std::size_t size_ = 0;
  Buffer<std::size_t, 4> starts_;
};

template <class Search, class Extra = NoExtra>
class PathTree : public StateTable<typename Search::Problem,
                                   PathNode<typename Search::Problem, Extra>, Record::nodes> {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  using Node = PathNode<P, Extra>;

  explicit PathTree(Search& search)
      : StateTable<P, Node, Record::nodes>(search.problem(), search),
        search_(&search),
        lease_(search),
        starts_(search) {}

  /// Makes a root of each start that is not hopeless, and calls `added(id, start)` for it.
  template <class Added>
  void add_starts(const Added& added) {
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& start = search_->starts()[i];
      if (is_hopeless(search_->problem(), start)) continue;
      if ((i > 0 && search_->interrupted()) || !starts_.reserve()) return;
      const auto entry = this->insert(start);
      if (entry.added == nullptr) continue;
      starts_.push(i);
      added(entry.id, start);
    }
  }

  /// Whether the cost of a path to the child passes `max_cost()`. If so the search is told, unless
  /// it has another path to that child.
  bool overflows(Cost g, const State& child) {
    if (g <= search_->max_cost()) [[likely]] {
      return false;
    }
    drop_unless_known(g, child);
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

  /// Empty if there is no such node.
  [[nodiscard]] Route<Action> route(NodeId id) const {
    return id < this->size() ? route_to(*search_, *this, id) : Route<Action>{};
  }

  // For `route_to`.
  [[nodiscard]] NodeId parent(NodeId id) const { return (*this)[id].parent; }
  [[nodiscard]] const Action& action(NodeId id) const { return (*this)[id].action(); }
  [[nodiscard]] std::size_t start(NodeId root) const { return starts_[root]; }

 private:
  [[gnu::noinline]] void drop_unless_known(Cost g, const State& child) {
    if (this->find(child) == no_node) search_->drop(g);
  }

  Search* search_;
  Lease lease_;
  RootStarts starts_;
};

}  // namespace wend::detail
