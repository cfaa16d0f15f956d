// Dijkstra's search with no goal, which lists the states as their costs become final.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "wend/strategies/paths/settled_states.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend::detail {

template <class P>
class DistanceRun {
  using State = typename P::State;
  using Settled = typename SettledStates<P>::Node;

 public:
  /// With `targets`, it ends once the cost of each is known.
  DistanceRun(Search<P>& search, std::optional<std::span<const State>> targets)
      : search_(&search),
        has_targets_(targets.has_value()),
        targets_(targets.value_or(std::span<const State>())),
        nodes_(search.problem(), search),
        places_(search),
        settled_(search) {
    if constexpr (states_stand_alone<P>) search.rely_on_state_hash();
    // A start from which no goal can be reached counts too.
    for (std::size_t i = 0; i < search.starts().size() && (i == 0 || !search.interrupted()); ++i) {
      nodes_.open_root(search.starts()[i], {search.start_cost(i)}, i);
    }
  }

  std::optional<Status> step() {
    if (!nodes_.has_open()) return Status::unsolvable;
    if (drop_if_too_dear(*search_, nodes_.least())) return Status::unsolvable;
    const NodeId id = nodes_.take();
    settle(id);
    if ((has_targets_ && knows_targets()) || !search_->proceed()) return Status::unsolvable;
    nodes_.expand(*search_, id);
    return std::nullopt;
  }

  [[nodiscard]] Route<typename P::Action> partial() const { return {}; }
  [[nodiscard]] Vector<Settled>& settled() { return settled_; }
  [[nodiscard]] const Vector<Settled>& settled() const { return settled_; }

  /// Whether the last step to each settled state is still there, at its cost.
  [[nodiscard]] bool holds() const {
    return std::all_of(settled_.begin(), settled_.end(), [&](const Settled& node) {
      if (node.parent == no_node) return true;
      const Settled& parent = settled_[node.parent];
      const auto step = step_cost(search_->problem(), parent.state, node.state);
      return step && saturating_add(parent.cost, *step) == node.cost;
    });
  }

 private:
  void settle(NodeId id) {
    while (places_.size() <= id) places_.push_back(no_node);
    places_[id] = static_cast<NodeId>(settled_.size());
    const auto& node = nodes_[id];
    const bool is_root = node.parent == no_node;
    const NodeId parent = is_root ? no_node : places_[node.parent];
    const NodeId start = is_root ? static_cast<NodeId>(nodes_.start(id)) : settled_[parent].start;
    settled_.push_back({nodes_.state(id), node.g.sum, parent, start, node.last});
    nodes_.count_heap(SettledStates<P>::index_bytes_a_node);
  }

  /// It waits for one target at a time, so that a step looks at that one alone.
  bool knows_targets() {
    for (; !targets_.empty(); targets_ = targets_.subspan(1)) {
      if (awaited_ == no_node) awaited_ = nodes_.find(targets_.front());
      if (awaited_ == no_node || !nodes_[awaited_].closed) return false;
      awaited_ = no_node;
    }
    return true;
  }

  Search<P>* search_;
  bool has_targets_;
  std::span<const State> targets_;  // Those that are left.
  NodeId awaited_ = no_node;        // The node of the first, once it has one.
  BestFirst<P> nodes_;
  Vector<NodeId> places_;  // Of each closed node among the settled.
  Vector<Settled> settled_;
};

}  // namespace wend::detail
