// A node for each state seen, holding the last step of the path that is chosen for it so far.
#pragma once

#include <cstddef>

#include "wend/containers/state_table.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/strategies/stepping/route.hpp"

namespace wend::detail {

template <class P>
struct PathNode {
  template <class Last>
  PathNode(const KeyOf<P>& key, NodeId from, const Last& action, PathCost<typename P::Cost> cost)
      : state(key), g(cost), parent(from), last(action) {}

  [[nodiscard]] typename P::Cost note() const { return g.sum; }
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
  PathCost<typename P::Cost> g;
  NodeId parent;
  bool closed = false;
  [[no_unique_address]] LastAction<P> last;
};

/// A state belongs to its path: equal states may differ, as mirror images do, and a node holds the
/// one that its own path made. A closed node never changes, since its children came from it.
template <class P>
class PathTree : public StateTable<P, PathNode<P>, Record::nodes, typename P::Cost> {
  using Table = StateTable<P, PathNode<P>, Record::nodes, typename P::Cost>;

 public:
  using Node = PathNode<P>;

  PathTree(const P& problem, Budget& budget) : Table(problem, budget), starts_(budget) {}

  /// Gives a state that was looked up a new path, and an open node for it.
  template <class Last>
  NodeId link(const typename Table::Lookup& found, const KeyOf<P>& key, NodeId parent,
              [[maybe_unused]] const Last& action, PathCost<typename P::Cost> g) {
    if (found.id == no_node || (*this)[found.id].closed) {
      if constexpr (ActionIsChild<P>) {
        return this->add(found, key, parent, LastAction<P>{}, g);
      } else {
        return this->add(found, key, parent, action, g);
      }
    }
    (*this)[found.id] = Node(key, parent, action, g);
    this->update_note(found);
    return found.id;
  }

  /// Makes a root, before any other node. `no_node` if the state is one at no greater cost.
  NodeId link_root(const typename P::State& state, PathCost<typename P::Cost> g,
                   std::size_t start) {
    const auto found = this->look_up(state);
    if (found.id != no_node && (*this)[found.id].g.sum <= g.sum) return no_node;
    const NodeId id = link(found, key_of(this->problem(), state), no_node, LastAction<P>{}, g);
    starts_.set(id, start);
    return id;
  }

  [[nodiscard]] decltype(auto) state(NodeId id) const {
    if constexpr (Packable<P>) {
      return state_of(this->problem(), (*this)[id].state);
    } else {
      return ((*this)[id].state);
    }
  }

  // For route.hpp.
  [[nodiscard]] NodeId parent(NodeId id) const { return (*this)[id].parent; }
  [[nodiscard]] const typename P::Action& action(NodeId id) const { return (*this)[id].action(); }
  [[nodiscard]] std::size_t start(NodeId root) const { return starts_[root]; }

 private:
  RootStarts starts_;
};

}  // namespace wend::detail
