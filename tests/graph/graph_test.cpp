#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <limits>
#include <list>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>
#include <wend/graph.hpp>

#include "support/edge_lists.hpp"
#include "support/scratch.hpp"

namespace graph_test {

using namespace wend_test;
using wend::graph::Edge;
using wend::graph::Graph;
using wend::graph::Ways;

template <class Cost>
std::string text_of(const Graph<Cost>& graph) {
  std::ostringstream text;
  text << graph.node_count() << ':';
  for (int node = 0; node < graph.node_count(); ++node) {
    for (const auto& [to, cost] : graph.edges_from(node)) {
      text << ' ' << node << '>' << to << '=' << cost;
    }
  }
  return text.str();
}

TEST_CASE("a graph is made from any range of edges, and keeps the cheapest of parallel ones") {
  const std::vector<Edge<int>> edges{{1, 2, 5}, {0, 1, 9}, {0, 1, 7}, {2, 2, 0}};
  CHECK(text_of(Graph(3, edges)) == "3: 0>1=7 1>2=5 2>2=0");
  CHECK(text_of(Graph(3, edges, Ways::both)) == "3: 0>1=7 1>0=7 1>2=5 2>1=5 2>2=0");
  CHECK(Graph(3, edges).edges_into(1)[0].to == 0);
  CHECK(Graph(3, edges).edge_count() == 3);

  const std::list<std::tuple<std::size_t, unsigned, float>> tuples{
      {0, 1, 0.5F}, {1, 0, std::numeric_limits<float>::infinity()}};
  CHECK(text_of(Graph<double>(tuples.size(), tuples)) == "2: 0>1=0.5");
}

TEST_CASE("a bad edge is named") {
  const auto fault = [](Edge<std::int64_t> edge) {
    return error_of(
        [&] { return Graph<int>(3, std::vector<Edge<std::int64_t>>{{0, 1, 1}, edge}); });
  };
  CHECK(fault({1, 3, 1}) == "edge 1, from 1 to 3: the graph has 3 nodes, numbered from 0");
  CHECK(contains(fault({-1, 0, 1}), "edge 1, from -1 to 0"));
  CHECK(fault({1, 2, -4}) == "edge 1, from 1 to 2: the cost -4 is negative");
  CHECK(contains(fault({1, 2, 3'000'000'000}), "does not fit"));
  CHECK(contains(
      error_of([] { return Graph<double>(2, {{0, 1, std::numeric_limits<double>::quiet_NaN()}}); }),
      "not a number"));
  CHECK(contains(error_of([] { return Graph<int>(-1, {}); }), "not -1"));
  CHECK(contains(error_of([] { return Graph<int>(std::int64_t{1} << 32, {}); }), "not 4294967296"));

  const Graph<int> graph(2, {{0, 1, 1}});
  CHECK(contains(error_of([&] { return graph.to(2); }), "node 2 is not in the graph"));
  CHECK(contains(error_of([&] { return wend::solve(graph.to(1), 5, wend::Dijkstra{}); }),
                 "node 5 is not in the graph"));
}

TEST_CASE("searches, landmarks and path questions work on seeded graphs") {
  wend::Workspace workspace;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    wend::Random random(seed);
    const auto list =
        random_edge_list<int>(random, 14, [&] { return static_cast<int>(random.below(6)); });
    const Graph<int> graph = list.graph();
    const int goal = list.node_count / 2;
    const auto truth = list.costs_from(0)[static_cast<std::size_t>(goal)];
    const auto check = [&](const wend::Result<int, int>& path) {
      REQUIRE(path.status == (truth ? wend::Status::solved : wend::Status::unsolvable));
      REQUIRE((!truth || list.walk(0, path.actions, goal) == truth));
    };
    const auto problem = graph.to(goal);
    check(wend::solve(workspace, problem, 0, wend::Dijkstra{}));
    check(wend::solve(workspace, problem, 0, wend::BidirectionalDijkstra{goal}));
    const wend::Landmarks marks(graph, 0, 2);
    check(wend::solve(workspace, problem, 0, wend::AStar{marks.to(goal)}));

    const auto cost = wend::distances_to(workspace, graph, 0, {goal}).cost(goal);
    REQUIRE((cost ? std::optional(list.wide(*cost)) : std::nullopt) == truth);
    std::optional<WideCost> last = truth;
    for (const auto& path : wend::k_best_paths(problem, 0, 3)) {
      REQUIRE(list.walk(0, path.actions, goal) >= last);
      last = list.wide(path.cost);
    }
  }
}

template <class Cost = int>
Graph<Cost> read(const std::string& text, wend::graph::DimacsLimits limits = {}) {
  std::istringstream stream(text);
  return wend::graph::read_dimacs<Cost>(stream, limits);
}

TEST_CASE("a node keeps the number that its DIMACS file gave it") {
  CHECK(text_of(read("c a note\np sp 4 2\nc\na 1 2 7\na 3 1 0\n")) == "5: 1>2=7 3>1=0");
  CHECK(text_of(read("a 0 2 7\na 2 2 1\n")) == "3: 0>2=7 2>2=1");
  CHECK(text_of(read<double>("a 0 1 2.5\na 1 0 1e2\n")) == "2: 0>1=2.5 1>0=100");
  // As an editor may save it.
  CHECK(text_of(read("\xEF\xBB\xBFp sp 2 1\r\n\r\n  a\t1  2 7 ")) == "3: 1>2=7");
  CHECK(text_of(read("c a note\ra 1 2 7\r")) == "3: 1>2=7");
}

TEST_CASE("a bad DIMACS file is refused by its line") {
  const auto fault = [](const char* text) { return error_of([&] { return read(text); }); };
  CHECK(fault("p sp 2 1\na 1 3 5\n") ==
        "line 2: there is no node 3: the p line gives nodes 1 to 2");
  CHECK(contains(fault("p sp 2 1\na 0 1 5\n"), "line 2: there is no node 0"));
  CHECK(fault("a 0 1 5\r\na 1 0 -5\r\n") == "line 2: the cost \"-5\" is negative");
  CHECK(contains(fault("a 0 1 2.5\n"), "line 1: the cost \"2.5\" is not a whole number"));
  CHECK(contains(fault("a 0 1 2.5\n"), "read_dimacs<double>"));
  CHECK(contains(error_of([] { return read({"\xFF\xFEp\0 \0", 6}); }), "save it as UTF-8"));
  CHECK(contains(fault("a 0 1 3000000000\n"), "line 1: the cost 3000000000 does not fit"));
  CHECK(fault("a 0 1 5\na 1 0") == "line 2: it ends before the cost");
  CHECK(contains(fault("p sp 2 2\na 1 2 5\n"), "line 2: the file ends after 1 of the 2 edges"));
  CHECK(contains(fault("p sp 2 1\na 1 2 5\na 2 1 5\n"), "line 3: the p line gives 1 edges"));
  CHECK(contains(fault("a 1 2 5\np sp 2 1\n"), "line 2: there can be one p line"));
  CHECK(contains(fault("p max 2 1\n"), "line 1: the p line must read"));
  CHECK(contains(fault("a 1 2 5 6\n"), "line 1: \"6\" is one word too many"));
  CHECK(contains(fault("v 1 20 30\n"), "line 1: a line begins with the word c, p or a"));
  CHECK(contains(fault(""), "no line that begins with p or a"));
  CHECK(contains(fault("p sp 2000000000 1\n"), "line 1: the number of nodes, 2000000000, passes"));
  CHECK(contains(fault("p sp 2 2000000000\n"), "line 1: 2000000000 edges pass max_edges"));
  CHECK(contains(fault("a 0 99999999999999999999 1\n"), "is too large"));
  CHECK(contains(error_of([] { return read("a 0 1 1\na 0 6 1\n", {.max_nodes = 5}); }), "line 2"));
  CHECK(contains(error_of([] { return read("a 0 1 1\na 1 0 1\n", {.max_edges = 1}); }), "line 2"));
  for (const std::string cost : {"nan", "inf", "1e999", "1,5", "-0.5"}) {
    CHECK(contains(error_of([&] { return read<double>("a 0 1 " + cost); }), "line 1: the cost"));
  }
  std::ifstream missing(Scratch() / "missing.gr");
  CHECK(contains(error_of([&] { return wend::graph::read_dimacs(missing); }), "cannot be read"));
}

TEST_CASE("the published roads are read") {
  if (data_folder().empty()) return;
  std::ifstream rome(data_folder() + "/roads/rome99.gr");
  CHECK(wend::graph::read_dimacs(rome).node_count() == 3353 + 1);
  std::ifstream bremen(data_folder() + "/roads/bremen_time.gr");
  CHECK(wend::graph::read_dimacs(bremen).edges_from(0)[0].to == 24021);
}

}  // namespace graph_test
