// Routes between random nodes of a road map, beside a hand-written Dijkstra: a binary heap of
// packed words over arrays that are kept from query to query. Every cost is held against that
// search's.
//
//   bench-roads FILE.gr      a DIMACS file
//   bench-roads SIDE         a generated map of SIDE x SIDE nodes
//
// Times are the processor's, and the searches take turns on the same queries. With
// -DWEND_ROUTINGKIT, and linked to RoutingKit, it times that library too.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#ifdef WEND_ROUTINGKIT
#include <routingkit/contraction_hierarchy.h>
#endif

#include "support/roads.hpp"
#include "wend/graph.hpp"

namespace {

using Graph = wend::graph::Graph<int>;
constexpr int no_path = -1;

class HandWritten {
 public:
  explicit HandWritten(const Graph& graph) : nodes_(graph.state_count()) {
    for (int node = 0; node < graph.node_count(); ++node) {
      for (const auto& [to, cost] : graph.edges_from(node)) arcs_.emplace_back(to, cost);
      first_.push_back(static_cast<std::uint32_t>(arcs_.size()));
    }
  }

  /// Settles nodes until `is_last(node)`.
  template <class IsLast>
  void run(int source, IsLast is_last) {
    ++stamp_;
    heap_.clear();
    reach(static_cast<std::uint32_t>(source), 0, 0);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
      const auto node = static_cast<std::uint32_t>(heap_.back());
      const auto so_far = static_cast<int>(heap_.back() >> 32);
      heap_.pop_back();
      if (so_far != nodes_[node].cost) continue;
      if (is_last(static_cast<int>(node))) return;
      for (std::uint32_t arc = first_[node]; arc != first_[node + 1]; ++arc) {
        reach(arcs_[arc].first, so_far + arcs_[arc].second, node);
      }
    }
  }
  [[nodiscard]] int cost(int node) const {
    const Node& found = nodes_[static_cast<std::size_t>(node)];
    return found.stamp == stamp_ ? found.cost : no_path;
  }

 private:
  struct Node {
    int cost = 0;
    std::uint32_t parent = 0;
    std::uint32_t stamp = 0;
  };

  void reach(std::uint32_t node, int cost, std::uint32_t parent) {
    if (nodes_[node].stamp == stamp_ && nodes_[node].cost <= cost) return;
    nodes_[node] = {cost, parent, stamp_};
    heap_.push_back(static_cast<std::uint64_t>(cost) << 32 | node);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  std::vector<std::uint32_t> first_{0};
  std::vector<std::pair<std::uint32_t, int>> arcs_;
  std::vector<Node> nodes_;
  std::vector<std::uint64_t> heap_;
  std::uint32_t stamp_ = 0;
};

template <class Work>
double seconds_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

struct Contender {
  const char* name;
  /// Gives the costs that the queries ask for.
  std::function<std::vector<int>()> run;
};

/// Gives the first contender's time for a query. The others must agree with its costs.
double race(std::size_t queries, const std::vector<Contender>& contenders) {
  constexpr std::size_t rounds = 5;
  std::vector<std::vector<double>> times(contenders.size());
  std::vector<std::vector<int>> costs(contenders.size());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
      times[i].push_back(seconds_of([&] { costs[i] = contenders[i].run(); }));
      if (costs[i].size() < costs[0].size() ||
          !std::equal(costs[0].begin(), costs[0].end(), costs[i].begin())) {
        throw std::runtime_error(std::string("a wrong cost from ") + contenders[i].name);
      }
    }
  }
  double baseline = 0;
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    std::sort(times[i].begin(), times[i].end());
    const std::size_t count = queries * costs[i].size() / costs[0].size();
    const double each = times[i][rounds / 2] / static_cast<double>(count);
    if (i == 0) baseline = each;
    std::printf("  %-30s %12.2f us %9.2f x\n", contenders[i].name, each * 1e6, baseline / each);
  }
  return baseline;
}

class Benchmark {
 public:
  explicit Benchmark(const Graph& graph) : graph_(graph), plain_(graph) {
    std::printf("%d nodes, %zu edges\n", graph.node_count(), graph.edge_count());
    for (std::size_t i = 0; i < many_pairs; ++i) pairs_.emplace_back(any_node(), any_node());
  }

  void run() {
    std::vector<std::pair<const char*, double>> chores;
    std::vector<Contender> contenders = plain_searches();

    std::optional<wend::graph::Hierarchy<int>> built;
    const double build = seconds_of([&] { built.emplace(graph_); });
    const auto& hierarchy = built.value();
    std::printf("the hierarchy has %.1f MB, and its build took %.1f MB; %d nodes in its core\n",
                static_cast<double>(hierarchy.bytes()) / 1e6,
                static_cast<double>(hierarchy.stats().peak_bytes) / 1e6, hierarchy.core_size());
    chores.emplace_back("the build", build);
    contenders.push_back(on_pairs("route, with its path", many_pairs, [&](int from, int to) {
      return cost_of(hierarchy.route(workspace_, from, to));
    }));
#ifdef WEND_ROUTINGKIT
    RoutingKit::ContractionHierarchy peer;
    chores.emplace_back("RoutingKit's build", seconds_of([&] { peer = build_peer(); }));
    RoutingKit::ContractionHierarchyQuery query(peer);
    contenders.push_back(on_pairs("RoutingKit, with its path", many_pairs, [&](int from, int to) {
      query.reset().add_source(unsigned(from)).add_target(unsigned(to)).run();
      return query.get_node_path().empty() ? no_path : static_cast<int>(query.get_distance());
    }));
#endif
    std::printf("random pairs, and times the hand-written speed\n");
    const double plain_query = race(few_pairs(), contenders);

    chores.emplace_back("a 100x100 matrix", time_matrix(hierarchy));
    std::printf("in seconds, and in hand-written queries\n");
    for (const auto& [name, seconds] : chores) {
      std::printf("  %-30s %12.4f s  %9.1f\n", name, seconds, seconds / plain_query);
    }
    race_in_district();
  }

 private:
  /// Enough that neither the cache nor the branch predictor learns them.
  static constexpr std::size_t many_pairs = 10'000;
  /// The first of those, for the searches that take time in proportion to the map.
  [[nodiscard]] std::size_t few_pairs() const {
    return static_cast<std::size_t>(std::clamp(8'000'000 / graph_.node_count(), 10, 200));
  }

  int any_node() {
    return static_cast<int>(random_.below(static_cast<std::uint32_t>(graph_.node_count())));
  }
  static int cost_of(const wend::Result<int, int>& path) { return path ? path.cost : no_path; }

  template <class Search>
  Contender on_pairs(const char* name, std::size_t count, Search search) {
    return {name, [this, count, search] {
              std::vector<int> costs(count);
              for (std::size_t i = 0; i < count; ++i) {
                costs[i] = search(pairs_[i].first, pairs_[i].second);
              }
              return costs;
            }};
  }

  std::vector<Contender> plain_searches() {
    const auto by_hand = [this](int from, int to) {
      plain_.run(from, [to](int node) { return node == to; });
      return plain_.cost(to);
    };
    const auto one_ended = [this](int from, int to) {
      return cost_of(wend::solve(workspace_, graph_.to(to), from, wend::Dijkstra{}));
    };
    const auto two_ended = [this](int from, int to) {
      return cost_of(wend::solve(workspace_, graph_.to(to), from, wend::BidirectionalDijkstra{to}));
    };
    return {on_pairs("hand-written", few_pairs(), by_hand),
            on_pairs("Dijkstra", few_pairs(), one_ended),
            on_pairs("BidirectionalDijkstra", few_pairs(), two_ended)};
  }

  double time_matrix(const wend::graph::Hierarchy<int>& hierarchy) {
    std::vector<int> sources(100);
    std::vector<int> targets(100);
    for (int& node : sources) node = any_node();
    for (int& node : targets) node = any_node();
    const auto matrix = hierarchy.matrix(sources, targets);
    for (std::size_t i = 0; i < sources.size(); i += 20) {
      plain_.run(sources[i], [](int /*node*/) { return false; });
      for (std::size_t j = 0; j < targets.size(); ++j) {
        if (matrix.cost(i, j).value_or(no_path) != plain_.cost(targets[j])) {
          throw std::runtime_error("a wrong cost in the matrix");
        }
      }
    }
    constexpr int rounds = 10;
    const auto repeat = [&] {
      for (int i = 0; i < rounds; ++i) static_cast<void>(hierarchy.matrix(sources, targets));
    };
    return seconds_of(repeat) / rounds;
  }

  /// Twenty stops among the 400 nodes that are nearest to one, and that have a way back to it.
  std::vector<int> district() {
    const int centre = any_node();
    std::vector<int> near;
    plain_.run(centre, [&](int node) {
      near.push_back(node);
      return near.size() == 400;
    });
    std::vector<int> stops;
    for (std::size_t i = 0; i < near.size(); i += 20) {
      plain_.run(near[i], [&](int node) { return node == centre; });
      if (plain_.cost(centre) != no_path) stops.push_back(near[i]);
    }
    return stops;
  }

  void race_in_district() {
    std::vector<std::vector<int>> districts(25);
    for (auto& stops : districts) stops = district();
    const auto each_row = [&](auto fill_row) {
      return [&districts, fill_row] {
        std::vector<int> costs;
        for (const auto& stops : districts) {
          for (const int source : stops) fill_row(source, stops, costs);
        }
        return costs;
      };
    };
    std::vector<char> is_stop(graph_.state_count());
    const auto by_hand = [&](int source, const std::vector<int>& stops, std::vector<int>& costs) {
      std::size_t left = stops.size();
      for (const int stop : stops) is_stop[graph_.rank(stop)] = 1;
      plain_.run(source, [&](int node) {
        return std::exchange(is_stop[graph_.rank(node)], char{0}) != 0 && --left == 0;
      });
      for (const int stop : stops) costs.push_back(plain_.cost(stop));
    };
    const auto by_wend = [&](int source, const std::vector<int>& stops, std::vector<int>& costs) {
      const auto found = wend::distances_to(workspace_, graph_, source, stops);
      for (const int stop : stops) costs.push_back(found.cost(stop).value_or(no_path));
    };
    std::printf("a matrix of 20 stops within a district of 400 nodes\n");
    race(districts.size(),
         {{"hand-written", each_row(by_hand)}, {"distances_to", each_row(by_wend)}});
  }

#ifdef WEND_ROUTINGKIT
  [[nodiscard]] RoutingKit::ContractionHierarchy build_peer() const {
    std::vector<unsigned> tails;
    std::vector<unsigned> heads;
    std::vector<unsigned> costs;
    for (int node = 0; node < graph_.node_count(); ++node) {
      for (const auto& [to, cost] : graph_.edges_from(node)) {
        tails.push_back(unsigned(node));
        heads.push_back(unsigned(to));
        costs.push_back(unsigned(cost));
      }
    }
    return RoutingKit::ContractionHierarchy::build(unsigned(graph_.node_count()), tails, heads,
                                                   costs);
  }
#endif

  Graph graph_;
  HandWritten plain_;
  wend::Workspace workspace_;
  wend::Random random_{1};
  std::vector<std::pair<int, int>> pairs_;
};

Graph graph_of(const std::string& name) {
  if (name.find_first_not_of("0123456789") != std::string::npos) {
    std::ifstream file(name);
    return wend::graph::read_dimacs(file);
  }
  const int side = std::stoi(name);
  if (side < 1 || side > 10'000) throw std::runtime_error("SIDE must be 1 to 10000");
  return {side * side, wend_test::road_edges(side, 1)};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: bench-roads FILE.gr, or bench-roads SIDE");
  Benchmark(graph_of(argv[1])).run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
