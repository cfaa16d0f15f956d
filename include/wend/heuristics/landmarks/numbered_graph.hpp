// A graph whose states are numbers and whose costs are whole, kept for many searches.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wend/containers/open_list.hpp"
#include "wend/core/lease.hpp"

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
    auto operator<=>(const Edge&) const = default;
  };
  /// Where a state's edges lie among all.
  struct Extent {
    std::size_t first = 0;
    std::size_t size = 0;
  };

  /// The vectors must grow through the lease.
  explicit NumberedGraph(Budget& budget) : lease(budget) {}

  [[nodiscard]] std::span<Edge> edges_from(NodeId id) {
    return std::span(edges).subspan(extents[id].first, extents[id].size);
  }

  /// Whether each edge has one back that is no dearer. Sorts each state's edges.
  [[nodiscard]] bool is_undirected() {
    for (NodeId id = 0; id < extents.size() && !lease.budget().interrupted(); ++id) {
      std::sort(edges_from(id).begin(), edges_from(id).end());
    }
    for (NodeId id = 0; id < extents.size(); ++id) {
      if (lease.budget().interrupted()) return false;
      for (const Edge edge : edges_from(id)) {
        const std::span<Edge> others = edges_from(edge.to);
        const auto back = std::lower_bound(others.begin(), others.end(), Edge{id, 0});
        if (back == others.end() || *back > Edge{id, edge.cost}) return false;
      }
    }
    return true;
  }

  /// Becomes the other graph with its edges turned round. False at a limit.
  [[nodiscard]] bool reverse(NumberedGraph& other) {
    if (!lease.enlarge(extents, other.extents.size())) return false;
    if (!lease.enlarge(edges, other.edges.size())) return false;
    for (const Edge edge : other.edges) ++extents[edge.to].size;
    std::size_t first = 0;
    for (Extent& extent : extents) {
      extent.first = first;
      first += std::exchange(extent.size, 0);
    }
    for (NodeId id = 0; id < extents.size(); ++id) {
      if (lease.budget().interrupted()) return false;
      for (const Edge edge : other.edges_from(id)) {
        Extent& extent = extents[edge.to];
        edges[extent.first + extent.size++] = {id, edge.cost};
      }
    }
    return true;
  }

  /// Fills in the distance from `source` to each state, stopping at `most`. False at a limit.
  template <class Search>
  [[nodiscard]] bool measure(Search& search, NodeId source, Units most, std::span<Units> costs) {
    std::fill(costs.begin(), costs.end(), unreachable);
    OpenList<Units> open(search);
    costs[source] = 0;
    if (!open.push(0, source)) return false;
    while (!open.empty()) {
      const Units g = open.least();
      const NodeId id = open.pop();
      if (g != costs[id]) continue;
      if (!search.proceed()) return false;
      ++search.stats().expanded;
      for (const Edge edge : edges_from(id)) {
        const Units next = std::min(g + edge.cost, most);
        if (next >= costs[edge.to]) continue;
        costs[edge.to] = next;
        if (!open.push(next, edge.to)) return false;
      }
    }
    return true;
  }

  Lease lease;
  std::vector<Extent> extents;
  std::vector<Edge> edges;
};

}  // namespace wend::detail
