// The first steps of A*, with no table of states and no open list. It follows a child whose g + h
// is within the start's estimate, for as long as there is one. A goal that is reached so is the
// cheapest, and most short queries on a map end there. Every child is listed, so that A* proper can
// take over and expand no state again.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <utility>

#include "wend/core/keys.hpp"
#include "wend/strategies/stepping/child_batch.hpp"
#include "wend/strategies/stepping/path_sum.hpp"
#include "wend/strategies/stepping/route.hpp"

namespace wend::detail {

template <class P>
class Descent {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  /// The start, or a child.
  struct Entry {
    State state;
    [[no_unique_address]] LastAction<P> last;
    PathSum<Cost> sum;
    Cost h;
    NodeId parent;  ///< Its place in the list.

    [[nodiscard]] const Action& action() const {
      if constexpr (ActionIsChild<P>) {
        return state;
      } else if constexpr (std::default_initializable<Action>) {
        return last;
      } else {
        return *last;
      }
    }
  };

 private:
  /// Room for some twenty steps on a map, if that takes no more than 6 KiB.
  using List = ChildBatch<Entry, std::min<std::size_t>(192, 6144 / sizeof(Entry))>;

 public:
  static constexpr bool is_possible = List::is_possible;

  void begin(const State& start, Cost h) {
    static_cast<void>(list_.push({start, {}, {}, h, 0}));
    level_ = least_h_ = h;
  }

  /// Whether it has begun, and not been handed over.
  [[nodiscard]] bool is_going() const { return !list_.empty(); }
  [[nodiscard]] const Entry& current() const { return list_[current_]; }
  /// Null at the start.
  [[nodiscard]] const Action* last_action() const {
    return current_ == 0 ? nullptr : &current().action();
  }

  /// Lists a child of the current state. True if there is no room for another.
  [[nodiscard]] bool add(const State& child, const Action& action, Cost cost, Cost h) {
    const PathSum<Cost> sum = sum_.plus(cost);
    // No branch could predict this.
    const Cost grade = ties_with(sum.total(h), level_) ? h : cost_ceiling<Cost>;
    next_ = grade < least_h_ ? size() : next_;
    least_h_ = std::min(least_h_, grade);
    return list_.push({child, StoredAction<P>(action), sum, h, current_});
  }

  /// Moves to the child that looks nearest to a goal, of those within the start's estimate. It must
  /// look nearer than its parent, so no state comes twice. False if there is none.
  [[nodiscard]] bool advance() {
    sum_ = list_[next_].sum;
    return std::exchange(current_, next_) != next_;
  }

  [[nodiscard]] Route<Action> route() const { return route_to(current_); }

  /// The way to the state that looks nearest to a goal.
  [[nodiscard]] Route<Action> partial() const {
    NodeId nearest = 0;
    for (NodeId at = 1; at < size(); ++at) {
      if (list_[at].h < list_[nearest].h) nearest = at;
    }
    return route_to(nearest);
  }

  /// Ends the descent. Calls `expanded(entry)` for each state on its way, the current one too, and
  /// after each `child(entry)` for the children of that.
  template <class Expanded, class Child>
  void hand_over(const Expanded& expanded, const Child& child) {
    NodeId parent = no_node;
    for (NodeId at = 1; at < size(); ++at) {
      if (list_[at].parent != parent) expanded(list_[parent = list_[at].parent]);
      child(list_[at]);
    }
    if (parent != current_) expanded(current());
    list_.clear();
  }

 private:
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(list_.size()); }

  [[nodiscard]] Route<Action> route_to(NodeId end) const {
    std::size_t length = 0;
    for (NodeId at = end; at != 0; at = list_[at].parent) ++length;
    Route<Action> route;
    route.actions.reserve(length);
    for (NodeId at = end; at != 0; at = list_[at].parent)
      route.actions.push_back(list_[at].action());
    std::reverse(route.actions.begin(), route.actions.end());
    return route;
  }

  NodeId current_ = 0;
  NodeId next_ = 0;
  Cost level_ = 0;     // The start's estimate.
  Cost least_h_ = 0;   // That of the next state.
  PathSum<Cost> sum_;  // That of the current one.
  List list_;
};

}  // namespace wend::detail
