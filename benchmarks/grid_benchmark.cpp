// A* and Dijkstra from corner to corner of a 1024x1024 weighted grid with obstacles: as lambdas
// beside a textbook search, and as a rankable problem beside Boost.Graph on a graph already built.
// `int` has four moves a cell; `double` has the diagonals too.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numbers>
#include <queue>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wend/wend.hpp"

namespace {

constexpr int side = 1024;
constexpr int cells = side * side;
constexpr int target = cells - 1;

/// The cost of entering each cell, from 1 to 9. A fifth are walls, marked 0.
const std::vector<std::uint8_t>& terrain() {
  static const auto weights = [] {
    wend::Random random(1);
    std::vector<std::uint8_t> made(cells);
    for (std::size_t cell = 0; cell < made.size(); ++cell) {
      const std::size_t from_start = cell / side + cell % side;
      const bool near_a_corner = from_start < 8 || from_start > 2 * side - 10;
      const bool wall = random.below(5) == 0 && !near_a_corner;
      made[cell] = wall ? 0 : static_cast<std::uint8_t>(1 + random.below(9));
    }
    return made;
  }();
  return weights;
}

template <class C>
struct Grid {
  using State = int;
  using Action = int;
  using Cost = C;
  static constexpr bool diagonals = std::is_floating_point_v<Cost>;

  template <class Add>
  void successors(int cell, Add add) const {
    const auto step = [&](int dx, int dy, Cost length) {
      const int x = cell % side + dx;
      const int y = cell / side + dy;
      if (x < 0 || x >= side || y < 0 || y >= side) return;
      const int next = y * side + x;
      if (weights[next] != 0) add(next, next, length * weights[next]);
    };
    for (const int d : {-1, 1}) {
      step(d, 0, 1);
      step(0, d, 1);
      if constexpr (diagonals) {
        step(d, d, std::numbers::sqrt2);
        step(d, -d, std::numbers::sqrt2);
      }
    }
  }
  [[nodiscard]] bool is_goal(int cell) const { return cell == target; }
  [[nodiscard]] std::uint64_t rank(int cell) const { return static_cast<std::uint64_t>(cell); }
  [[nodiscard]] std::uint64_t state_count() const { return cells; }

  const std::uint8_t* weights = terrain().data();
};

template <class Cost, bool informed>
struct Estimate {
  Cost operator()(int cell) const {
    const int dx = side - 1 - cell % side;
    const int dy = side - 1 - cell / side;
    if constexpr (!informed) {
      return 0;
    } else if constexpr (Grid<Cost>::diagonals) {
      return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
    } else {
      return dx + dy;
    }
  }
};

template <class Cost, bool informed>
Cost textbook() {
  struct Best {
    Cost g;
    int parent;
  };
  const Grid<Cost> grid;
  const Estimate<Cost, informed> h;
  std::unordered_map<int, Best> best{{0, {0, -1}}};
  std::priority_queue<std::pair<Cost, int>, std::vector<std::pair<Cost, int>>, std::greater<>> open;
  for (open.emplace(h(0), 0); !open.empty();) {
    const Cost f = open.top().first;
    const int cell = open.top().second;
    open.pop();
    const Cost g = best.at(cell).g;
    if (f > g + h(cell)) continue;
    if (cell == target) return g;
    grid.successors(cell, [&](int /*action*/, int next, Cost cost) {
      const auto [known, is_new] = best.try_emplace(next, Best{g + cost, cell});
      if (!is_new && known->second.g <= g + cost) return;
      known->second = {g + cost, cell};
      open.emplace(g + cost + h(next), next);
    });
  }
  return -1;
}

template <bool informed, class P>
typename P::Cost library(const P& problem) {
  if constexpr (informed) {
    return wend::solve(problem, 0, wend::AStar{Estimate<typename P::Cost, true>{}}).cost;
  } else {
    return wend::solve(problem, 0, wend::Dijkstra{}).cost;
  }
}

template <class Cost, bool informed>
Cost lambdas() {
  const Grid<Cost> grid;
  return library<informed>(wend::make_problem<int, Cost>(
      [&](int cell, auto add) {
        grid.successors(cell, [&](int /*action*/, int next, Cost cost) { add(next, cost); });
      },
      [](int cell) { return cell == target; }));
}

template <class Cost, bool informed>
Cost rankable() {
  static_assert(wend::Rankable<Grid<Cost>>);
  return library<informed>(Grid<Cost>{});
}

/// Compressed rows with 32-bit indices: the quickest of Boost's graphs.
template <class Cost>
using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Cost,
                                                      boost::no_property, unsigned, unsigned>;

template <class Cost>
const BoostGraph<Cost>& built_graph() {
  static const auto graph = [] {
    std::vector<std::pair<unsigned, unsigned>> edges;
    std::vector<Cost> costs;
    const Grid<Cost> grid;
    for (int cell = 0; cell < cells; ++cell) {
      if (grid.weights[cell] == 0) continue;
      grid.successors(cell, [&](int /*action*/, int next, Cost cost) {
        edges.emplace_back(cell, next);
        costs.push_back(cost);
      });
    }
    return BoostGraph<Cost>(boost::edges_are_sorted, edges.begin(), edges.end(), costs.begin(),
                            cells);
  }();
  return graph;
}

struct Arrived {};

template <class Visitor>
struct StopAtTarget : Visitor {
  template <class Graph>
  void examine_vertex(unsigned vertex, const Graph& /*graph*/) {
    if (vertex == target) throw Arrived{};
  }
};

template <class Cost, bool informed>
Cost boost_graph() {
  const auto& graph = built_graph<Cost>();
  std::vector<Cost> distances(cells);
  std::vector<unsigned> parents(cells);
  const auto weights = boost::get(boost::edge_bundle, graph);
  const auto index = boost::get(boost::vertex_index, graph);
  const auto distance_map = boost::make_iterator_property_map(distances.data(), index);
  const auto parent_map = boost::make_iterator_property_map(parents.data(), index);
  try {
    if constexpr (informed) {
      const auto h = [](unsigned cell) { return Estimate<Cost, true>{}(static_cast<int>(cell)); };
      boost::astar_search(graph, 0U, h,
                          boost::weight_map(weights)
                              .distance_map(distance_map)
                              .predecessor_map(parent_map)
                              .visitor(StopAtTarget<boost::default_astar_visitor>{}));
    } else {
      boost::dijkstra_shortest_paths(graph, 0U,
                                     boost::weight_map(weights)
                                         .distance_map(distance_map)
                                         .predecessor_map(parent_map)
                                         .visitor(StopAtTarget<boost::default_dijkstra_visitor>{}));
    }
  } catch (const Arrived&) {
    return distances[target];
  }
  return -1;
}

template <class Cost, Cost (*search)()>
void measure(benchmark::State& state) {
  static const auto cheapest = static_cast<double>(boost_graph<Cost, false>());
  for ([[maybe_unused]] auto iteration : state) {
    if (std::abs(static_cast<double>(search()) - cheapest) > 1e-6)
      state.SkipWithError("wrong cost");
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are template arguments
#define WEND_GRID_BENCHMARK(search, Cost, informed, name) \
  BENCHMARK(measure<Cost, search<Cost, informed>>)        \
      ->Name(name "/" #Cost "/" #search)                  \
      ->Unit(benchmark::kMillisecond)
// NOLINTEND(bugprone-macro-parentheses)
#define WEND_GRID_BENCHMARKS(Cost, informed, name)     \
  WEND_GRID_BENCHMARK(lambdas, Cost, informed, name);  \
  WEND_GRID_BENCHMARK(textbook, Cost, informed, name); \
  WEND_GRID_BENCHMARK(rankable, Cost, informed, name); \
  WEND_GRID_BENCHMARK(boost_graph, Cost, informed, name)

WEND_GRID_BENCHMARKS(int, true, "a_star");
WEND_GRID_BENCHMARKS(int, false, "dijkstra");
WEND_GRID_BENCHMARKS(double, true, "a_star");
WEND_GRID_BENCHMARKS(double, false, "dijkstra");

}  // namespace
