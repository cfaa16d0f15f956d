// Landmarks (Goldberg and Harrelson, 2005): a heuristic for any goal, from the stored distances
// between every state and a few far-flung ones.
//
//   Guarantees  it never overestimates, on one-way edges too. Threads may share it.
//   Needs       states that can be compared and hashed, packed or ranked, and that fit in memory.
//   Costs       to build, a search of every state for each landmark. To keep, a node for each state
//               and 4 bytes for each landmark, in sixteens. Both double if some edge is one-way.
//
//   const wend::Landmarks marks(roads, some_state, 16);
//   auto result = wend::solve(roads, start, wend::AStar{marks.to(goal)});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "wend/heuristics/landmarks/table.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/paths/reachable.hpp"

namespace wend {
namespace detail {

template <class P>
struct LandmarkData : Reachable<P> {
  using Cost = typename P::Cost;
  using Reachable<P>::Reachable;

  void build(const typename P::State& root, std::size_t count) {
    // 1. Number the states, and list their edges.
    NumberedGraph graph(this->search);
    std::vector<Cost> costs;
    NodeId last = no_node;
    const auto settled = [&](NodeId id) {
      if (!graph.lease.enlarge(graph.extents, this->tree.size())) return false;
      graph.extents[last = id].first = graph.edges.size();
      return true;
    };
    this->tree.open_root(root);
    this->explore(settled, [&](NodeId to, Cost cost) {
      if (!graph.lease.make_room(graph.edges) || !graph.lease.make_room(costs)) return;
      graph.edges.push_back({to, 0});
      costs.push_back(cost);
      ++graph.extents[last].size;
    });
    // Distances within a part of the graph could be too long.
    if (this->search.stopped_by() || this->tree.has_open()) return;

    // 2. Count the costs in whole units, and measure from each landmark.
    Cost radius = this->tree[last].g;
    if (radius == 0 && !costs.empty()) radius = *std::max_element(costs.begin(), costs.end());
    unit = CostUnit<Cost>(radius);
    for (std::size_t i = 0; i < costs.size(); ++i) graph.edges[i].cost = unit.count(costs[i]);
    table.build(this->search, graph, last, count, unit.most());
  }

  CostUnit<Cost> unit;
  LandmarkTable table;
  Outcome outcome;
};

template <class P>
class LandmarkHeuristic {
  using Cost = typename P::Cost;

 public:
  LandmarkHeuristic(std::shared_ptr<const LandmarkData<P>> data, const typename P::State& goal) {
    if (data->table.size() == 0) return;
    if (const NodeId id = data->tree.find(goal); id != no_node) goal_ = data->table.row(id);
    data_ = std::move(data);
  }

  Cost operator()(const typename P::State& state) const {
    const NodeId id = data_ ? data_->tree.find(state) : no_node;
    if (id == no_node) return 0;
    // All that a known state leads to is known.
    if (goal_ == nullptr) return cost_ceiling<Cost>;
    const auto units = data_->table.bound(data_->table.row(id), goal_);
    return units > NumberedGraph::most_units ? cost_ceiling<Cost> : data_->unit.cost(units);
  }

 private:
  std::shared_ptr<const LandmarkData<P>> data_;
  const LandmarkTable::Units* goal_ = nullptr;
};

}  // namespace detail

/// Copies share one table, which lasts as long as any of them or of their heuristics.
template <class P>
class Landmarks {
 public:
  /// Covers the states that `root` leads to; any other gets the estimate 0. Goals play no part.
  Landmarks(const P& problem, const detail::StateOf<P>& root, std::size_t count = 16,
            Limits limits = {}) {
    if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>()) {
      const auto data = std::make_shared<detail::LandmarkData<P>>(
          detail::hold_for_look_ups(problem), std::move(limits));
      data->outcome = detail::run_to_outcome(data->search, [&] { data->build(root, count); });
      data_ = data;
    }
  }

  /// The heuristic for one goal. It marks a dead end where it can tell that there is no path.
  [[nodiscard]] detail::LandmarkHeuristic<P> to(const detail::StateOf<P>& goal) const {
    return {data_, goal};
  }

  /// The landmarks that were finished. With none, every estimate is 0.
  [[nodiscard]] std::size_t size() const { return data_->table.size(); }
  /// Whether every edge was found to go both ways at one cost.
  [[nodiscard]] bool is_undirected() const { return data_->table.is_undirected(); }
  /// The limit that cut the build short.
  [[nodiscard]] std::optional<Status> stopped_by() const { return data_->outcome.stopped_by; }
  [[nodiscard]] const Statistics& stats() const { return data_->outcome.stats; }

 private:
  std::shared_ptr<const detail::LandmarkData<P>> data_;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
