// Dijkstra's search among the nodes that were not contracted, from those that a climb has reached.
#pragma once

#include <cstdint>

#include "wend/graph/hierarchy/climb.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend::detail {

template <class Cost>
using GraphSearch = Search<graph::Graph<Cost>>;

/// Its states are ranks, of which there are as many as the graph has nodes.
template <class Cost>
class CoreSearch : public BestFirst<graph::Graph<Cost>> {
 public:
  CoreSearch(const HierarchyArcs<Cost>& arcs, const Climb<Cost>& climb, GraphSearch<Cost>& search)
      : BestFirst<graph::Graph<Cost>>(search.problem(), search),
        arcs_(&arcs),
        side_(climb.side()),
        stats_(&search.stats()) {
    for (const std::uint32_t rank : climb.reached()) {
      if (rank >= arcs.header.core_begin) {
        this->open_root(static_cast<int>(rank), {climb.cost(rank)});
      }
    }
  }

  [[nodiscard]] std::uint32_t rank(NodeId id) const {
    return static_cast<std::uint32_t>(this->state(id));
  }
  [[nodiscard]] Cost cost(NodeId id) const { return (*this)[id].g.sum; }

  /// Takes the best open node, and expands it.
  NodeId settle() {
    const NodeId id = this->take();
    const auto g = (*this)[id].g;
    const auto row = arcs_->row(rank(id), side_);
    ++stats_->expanded;
    stats_->generated += row.size();
    for (const auto& arc : row) {
      this->reach(id, g, LastAction<graph::Graph<Cost>>{}, static_cast<int>(arc.to), arc.cost);
    }
    this->flush();
    return id;
  }

  /// Adds the arcs from a node back to where the climb entered the core, and gives that rank.
  std::uint32_t trace(NodeId id, Vector<std::uint32_t>& path) const {
    for (NodeId parent = no_node; (parent = this->parent(id)) != no_node; id = parent) {
      const typename HierarchyArcs<Cost>::Arc* cheapest = nullptr;
      for (const auto& arc : arcs_->row(rank(parent), side_)) {
        if (arc.to == rank(id) && (!cheapest || arc.cost < cheapest->cost)) cheapest = &arc;
      }
      path.push_back(arcs_->number_of(*cheapest));
    }
    return rank(id);
  }

 private:
  const HierarchyArcs<Cost>* arcs_;
  Side side_;
  Statistics* stats_;
};

}  // namespace wend::detail
