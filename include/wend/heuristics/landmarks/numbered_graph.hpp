// A graph whose states are numbers and whose costs are whole, kept for many searches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"
#include "wend/system/when_called.hpp"

namespace wend::detail {

class NumberedGraph {
 public:
  /// Costs and distances are below 2^30, so that no sum or difference of them overflows.
  using Units = std::int32_t;
  static constexpr Units most_units = (1 << 30) - 1;
  static constexpr Units unreachable = 0x7fff'ffff;

  struct Edge {
    NodeId to;
    Units cost;
  };

  [[nodiscard]] std::size_t state_count() const { return ends_.size() - 1; }

  explicit NumberedGraph(Budget& budget) : budget_(&budget), ends_(budget), edges_(budget) {
    ends_.push_back(0);
  }

  [[nodiscard]] bool reserve(std::uint64_t states, std::uint64_t edges) {
    return ends_.reserve(states + 1) && edges_.reserve(edges);
  }
  /// The states are given in order: the edges of each, and then its end.
  void add_edge(Edge edge) { edges_.push_back(edge); }
  void end_state() { ends_.push_back(edges_.size()); }

  [[nodiscard]] std::span<const Edge> edges_from(NodeId id) const {
    return {edges_.data() + ends_[id], edges_.data() + ends_[id + 1]};
  }

  /// Becomes the other graph with its edges turned round, unless a limit stops it.
  template <WhenCalled = when_called>
  void reverse(const NumberedGraph& other) {
    if (!ends_.resize(other.ends_.size() + 1, 0) || !edges_.resize(other.edges_.size())) return;
    // A counting sort. Filling a state's edges moves its beginning up to its end.
    for (const Edge edge : other.edges_) ++ends_[edge.to + 2];
    for (std::size_t i = 1; i < ends_.size(); ++i) ends_[i] += ends_[i - 1];
    for (NodeId id = 0; id < other.state_count() && !budget_->interrupted(); ++id) {
      for (const Edge edge : other.edges_from(id)) edges_[ends_[edge.to + 1]++] = {id, edge.cost};
    }
    ends_.pop_back();
  }

  /// Whether each edge has one back that is no dearer.
  template <WhenCalled = when_called>
  [[nodiscard]] bool is_undirected(const NumberedGraph& reversed) const {
    Vector<Units> least(*budget_);
    bool holds = least.resize(state_count(), unreachable);
    for (NodeId id = 0; id < state_count() && holds && !budget_->interrupted(); ++id) {
      for (const Edge edge : edges_from(id)) least[edge.to] = std::min(least[edge.to], edge.cost);
      for (const Edge back : reversed.edges_from(id)) holds &= least[back.to] <= back.cost;
      for (const Edge edge : edges_from(id)) least[edge.to] = unreachable;
    }
    return holds;
  }

  // For `LandmarkTable`.
  [[nodiscard]] std::size_t place_count() const { return state_count(); }
  [[nodiscard]] static NodeId place(NodeId id) { return id; }
  template <class Visit>
  void for_each_edge(NodeId state, const Visit& visit) const {
    for (const Edge edge : edges_from(state)) visit(edge.to, edge.cost);
  }
  /// The edges take most of the memory, and are not wanted until their state is taken.
  void prefetch_edges(NodeId state) const {
    const std::span<const Edge> edges = edges_from(state);
    prefetch(edges.data());
    prefetch(edges.data() + edges.size());
  }

 private:
  Budget* budget_;
  Vector<std::size_t> ends_;  // Of each state's edges, after a 0.
  Vector<Edge> edges_;
};

}  // namespace wend::detail
