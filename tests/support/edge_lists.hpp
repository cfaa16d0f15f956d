// Graphs as plain lists of edges: seeded ones, and their truth by Dijkstra's search at its
// plainest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/graph/graph.hpp"

namespace wend_test {

/// Holds every sum of the tests' costs exactly.
using WideCost = std::uint64_t;

template <class Cost>
struct EdgeList {
  int node_count = 0;
  std::vector<wend::graph::Edge<Cost>> edges{};

  [[nodiscard]] wend::graph::Graph<Cost> graph() const { return {node_count, edges}; }

  /// Real costs count in quarters.
  static WideCost wide(Cost cost) {
    return static_cast<WideCost>(std::numeric_limits<Cost>::is_integer ? cost : cost * 4);
  }

  [[nodiscard]] std::vector<std::optional<WideCost>> costs_from(int source) const {
    const auto at = [](int node) { return static_cast<std::size_t>(node); };
    std::vector<std::optional<WideCost>> costs(at(node_count));
    std::vector<char> is_done(costs.size());
    costs[at(source)] = 0;
    for (std::size_t next = at(source); next != costs.size();) {
      is_done[next] = 1;
      for (const auto& [from, to, cost] : edges) {
        if (at(from) != next) continue;
        const WideCost sum = costs[next].value_or(0) + wide(cost);
        costs[at(to)] = std::min(costs[at(to)].value_or(sum), sum);
      }
      next = costs.size();
      for (std::size_t node = 0; node < costs.size(); ++node) {
        if (is_done[node] != 0 || !costs[node]) continue;
        if (next == costs.size() || costs[node] < costs[next]) next = node;
      }
    }
    return costs;
  }

  /// The cost of a path. Nothing if it takes no edge, comes to a node twice, or ends elsewhere.
  [[nodiscard]] std::optional<WideCost> walk(int source, const std::vector<int>& path,
                                             int target) const {
    WideCost sum = 0;
    int at = source;
    for (const int next : path) {
      std::optional<Cost> step;
      for (const auto& [from, to, cost] : edges) {
        if (from == at && to == next) step = std::min(step.value_or(cost), cost);
      }
      if (!step || next == source || std::count(path.begin(), path.end(), next) > 1) return {};
      sum += wide(*step);
      at = next;
    }
    return at == target ? std::optional(sum) : std::nullopt;
  }
};

/// Up to `most_nodes`, sparse or dense, with loops, parallel and one-way edges, and parts that do
/// not connect. `draw_cost()` gives each cost.
template <class Cost, class DrawCost>
EdgeList<Cost> random_edge_list(wend::Random& random, int most_nodes, const DrawCost& draw_cost) {
  const auto below = [&](int bound) {
    return static_cast<int>(random.below(static_cast<std::uint32_t>(bound)));
  };
  EdgeList<Cost> list{1 + below(most_nodes)};
  const int reach = 1 + below(list.node_count);
  const int two_way_in_four = below(5);
  for (int left = below(4 * list.node_count); left > 0; --left) {
    const int from = below(list.node_count);
    const int to = (from + below(reach + 1)) % list.node_count;
    list.edges.push_back({from, to, draw_cost()});
    if (below(4) < two_way_in_four) list.edges.push_back({to, from, list.edges.back().cost});
  }
  return list;
}

/// The message of the `Error` that a call throws.
template <class Call>
std::string error_of(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const wend::Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace wend_test
