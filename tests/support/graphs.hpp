// Explicit weighted graphs as problems, and a plain reference that shares no code with the library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "wend/core/random.hpp"

namespace wend_test {

/// States are vertices, and an action is an index into `edges`.
template <class C>
struct Graph {
  using State = int;
  using Action = std::size_t;
  using Cost = C;

  struct Edge {
    int from;
    int to;
    Cost cost;
  };

  int size = 0;
  std::vector<Edge> edges{};
  std::vector<int> goals{};

  [[nodiscard]] bool is_goal(int vertex) const {
    return std::find(goals.begin(), goals.end(), vertex) != goals.end();
  }
  template <class Add>
  void successors(int vertex, Add add) const {
    for (std::size_t i = 0; i < edges.size(); ++i) {
      if (edges[i].from == vertex) add(i, edges[i].to, edges[i].cost);
    }
  }
};

/// A heuristic given as a value for each vertex.
template <class Cost>
struct Estimates {
  std::vector<Cost> values;
  Cost operator()(int vertex) const { return values[static_cast<std::size_t>(vertex)]; }
};

/// Up to `most` vertices, with loops, parallel edges and dead ends; the last vertex is the goal.
/// Costs run from `least` to `least + spread` times `unit`. A power of two for `unit` keeps
/// floating-point sums exact.
template <class Cost>
Graph<Cost> random_graph(wend::Random& random, std::uint32_t most = 12, Cost unit = 1,
                         std::uint32_t least = 0, std::uint32_t spread = 9) {
  const std::uint32_t size = 1 + random.below(most);
  const auto vertex = [&] { return static_cast<int>(random.below(size)); };
  Graph<Cost> graph{static_cast<int>(size), {}, {static_cast<int>(size) - 1}};
  for (std::uint32_t left = random.below(3 * size + 1); left > 0; --left) {
    const auto units = static_cast<Cost>(least + random.below(spread + 1));
    graph.edges.push_back({vertex(), vertex(), static_cast<Cost>(units * unit)});
  }
  return graph;
}

/// Each vertex's cost to the nearest goal, by Bellman and Ford's method; nothing if there is none.
template <class Cost>
std::vector<std::optional<Cost>> distances_to_goal(const Graph<Cost>& graph) {
  std::vector<std::optional<Cost>> distances(static_cast<std::size_t>(graph.size));
  const auto at = [&](int vertex) -> auto& { return distances[static_cast<std::size_t>(vertex)]; };
  for (const int goal : graph.goals) at(goal) = Cost{0};
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& edge : graph.edges) {
      if (!at(edge.to)) continue;
      const auto through = static_cast<Cost>(*at(edge.to) + edge.cost);
      if (at(edge.from) && *at(edge.from) <= through) continue;
      at(edge.from) = through;
      changed = true;
    }
  }
  return distances;
}

/// None, half or all of each true distance, at random: admissible and seldom consistent.
template <class Cost>
Estimates<Cost> admissible_estimates(const Graph<Cost>& graph, wend::Random& random) {
  Estimates<Cost> estimates;
  for (const auto& distance : distances_to_goal(graph)) {
    const Cost whole = distance.value_or(static_cast<Cost>(random.below(20)));
    const std::uint32_t part = random.below(3);
    estimates.values.push_back(part == 0 ? Cost{0} : static_cast<Cost>(whole / Cost(3 - part)));
  }
  return estimates;
}

/// Where the edges lead from `vertex`; nothing if they do not join up.
template <class Cost>
std::optional<int> end_of(const Graph<Cost>& graph, int vertex,
                          const std::vector<std::size_t>& actions) {
  for (const std::size_t action : actions) {
    if (action >= graph.edges.size() || graph.edges[action].from != vertex) return std::nullopt;
    vertex = graph.edges[action].to;
  }
  return vertex;
}

/// The cost of the edges, if they lead from `start` to a goal.
template <class Cost>
std::optional<Cost> cost_of(const Graph<Cost>& graph, int start,
                            const std::vector<std::size_t>& actions) {
  const auto end = end_of(graph, start, actions);
  if (!end || !graph.is_goal(*end)) return std::nullopt;
  Cost cost = 0;
  for (const std::size_t action : actions)
    cost = static_cast<Cost>(cost + graph.edges[action].cost);
  return cost;
}

}  // namespace wend_test
