// The two steps of Dijkstra's search and of A*, for the questions that need their own loop round
// them: reach a state, and take the cheapest.
#pragma once

#include <utility>

#include "wend/containers/open_list.hpp"
#include "wend/strategies/stepping/path_sum.hpp"
#include "wend/strategies/stepping/path_tree.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// It keeps paths beyond `max_cost()` too, so its user can tell whether that limit left anything
/// out. The heuristic need not be consistent, and must outlive the tree.
template <class Search, class H = NoEstimate>
class CostTree : public PathTree<Search, typename PathSum<typename Search::Cost>::Extra> {
  using State = typename Search::State;
  using Action = typename Search::Action;
  using Cost = typename Search::Cost;
  using Sum = PathSum<Cost>;
  using Tree = PathTree<Search, typename Sum::Extra>;

 public:
  explicit CostTree(Search& search, const H& heuristic = no_estimate)
      : Tree(search), search_(&search), heuristic_(&heuristic), open_(search) {}

  [[nodiscard]] Sum sum(NodeId id) const { return {(*this)[id].g, (*this)[id].extra}; }
  [[nodiscard]] decltype(auto) state(NodeId id) const {
    if constexpr (Packable<typename Search::Problem>) {
      return state_of(search_->problem(), (*this)[id].state);
    } else {
      return ((*this)[id].state);
    }
  }

  /// Opens the search's starts, as `route` needs it.
  void open_starts() {
    this->add_starts([&](NodeId id, const State& start) { open(id, start); });
  }
  /// Opens a root that is reached at this cost. False if it has a node, or memory ran out.
  bool open_root(const State& state, Sum sum = {}) {
    const auto entry = this->insert(state);
    if (entry.added == nullptr) return false;
    entry.added->g = sum.g;
    entry.added->extra = sum.drift;
    open(entry.id, state);
    return true;
  }
  /// Keeps every path out of a state. It is closed at no cost, so none improves on it.
  void forbid(const State& state) {
    if (auto* node = this->insert(state).added) node->closed = true;
  }

  struct Reached {
    NodeId id = no_node;  ///< `no_node` if a limit has stopped the search.
    bool improved = false;
  };

  /// Gives the child this path if it is its first or cheapest.
  Reached reach(NodeId parent, const Action& action, const State& child, Sum sum) {
    if (search_->interrupted()) return {};
    const auto entry = this->insert(child);
    if (entry.id == no_node) return {};
    auto& node = (*this)[entry.id];
    if (entry.added == nullptr) {
      if (sum.g >= node.g) return {entry.id};
      // A cost limit is held against the rounded sums, so under one every gain counts.
      if (node.closed && !this->sum(entry.id).exceeds(sum) && !has_cost_limit(*search_)) {
        return {entry.id};
      }
    }
    if (!this->link(node, parent, action, sum.g)) return {};
    node.extra = sum.drift;
    open(entry.id, child);
    return {entry.id, true};
  }

  /// Whether a node is open. Ask before `least` and `take`.
  [[nodiscard]] bool has_open() {
    while (next_ == no_node && !open_.empty()) {
      least_ = open_.least();
      const NodeId id = open_.pop();
      if (!(*this)[id].closed) next_ = id;
    }
    return next_ != no_node;
  }
  /// The least sum of an open node's cost and its estimate.
  [[nodiscard]] Cost least() const { return least_; }
  /// Closes that node. Nothing may have been reached since `has_open`.
  NodeId take() {
    ++search_->stats().dequeued;
    (*this)[next_].closed = true;
    return std::exchange(next_, no_node);
  }

 private:
  void open(NodeId id, const State& state) {
    const Cost h = checked_estimate<Cost>((*heuristic_)(state));
    if (is_dead_end(h) || !open_.push(saturating_add((*this)[id].g, h), id)) return;
    ++search_->stats().enqueued;
  }

  Search* search_;
  const H* heuristic_;
  NodeId next_ = no_node;  // Popped, and not yet taken.
  Cost least_ = 0;
  OpenList<Cost> open_;
};

}  // namespace wend::detail
