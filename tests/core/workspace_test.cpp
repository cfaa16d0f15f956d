#include <doctest/doctest.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

#include "support/graphs.hpp"
#include "support/stepped.hpp"

namespace workspace_test {

using namespace wend;
using namespace wend_test;

template <class Cost>
struct Ranked : Graph<Cost> {
  [[nodiscard]] static int rank(int vertex) { return vertex; }
  [[nodiscard]] int state_count() const { return this->size; }
  void operator()(int vertex, auto add) const {
    for (const auto& edge : this->edges) {
      if (edge.to == vertex) add(edge.from);
    }
  }
};

TEST_CASE("one workspace serves searches of any kind, and changes no answer") {
  Workspace workspace;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Ranked<int> graph{random_graph<int>(random, 40)};
    const auto h = admissible_estimates(graph, random);
    const auto check = [&](const auto& strategy) {
      const auto plain = solve(graph, 0, strategy, {.max_expanded = 300});
      const auto kept = solve(workspace, graph, 0, strategy, {.max_expanded = 300});
      CHECK((kept.status == plain.status && kept.actions == plain.actions));
      CHECK(kept.stats.expanded == plain.stats.expanded);
    };
    for_each_pausable(h, graph.goals[0], graph, check);
    check(Beam{h, 3});

    const Ranked<double> real{random_graph<double>(random, 40, 0.25)};
    const auto result = solve(workspace, real, 0, Dijkstra{});
    CHECK(cost_of(real, 0, result.actions) == distances_to_goal(real)[0]);
  }
}

const auto doubling = make_problem<int>([](int n, auto add) { add(n + 1), add(2 * n % 1'000'003); },
                                        [](int n) { return n == 54'321; });

TEST_CASE("its memory stops growing, counts against a limit, and can be freed") {
  Workspace workspace;
  CHECK(workspace.bytes() == 0);
  const auto first = solve(workspace, doubling, 1, Dijkstra{});
  const std::uint64_t kept = workspace.bytes();
  CHECK(kept >= first.stats.expanded * sizeof(int));
  CHECK(solve(workspace, doubling, 54'320, Dijkstra{}).stats.peak_bytes >= kept);
  solve(workspace, doubling, 1, Dijkstra{});
  CHECK(workspace.bytes() == kept);

  const auto tight = solve(workspace, doubling, 54'320, Dijkstra{}, {.max_bytes = kept / 2});
  CHECK((tight && tight.stats.peak_bytes <= kept / 2 && workspace.bytes() <= kept / 2));
  workspace.clear();
  CHECK(workspace.bytes() == 0);
}

TEST_CASE("a problem that keeps growing leaves no outgrown arrays behind") {
  Workspace workspace;
  Ranked<int> graph;
  graph.size = 10'000;
  solve(workspace, graph, 0, Dijkstra{});
  const std::uint64_t first = workspace.bytes();
  while (++graph.size < 10'020) solve(workspace, graph, 0, Dijkstra{});
  CHECK(workspace.bytes() < first + first / 10);
}

TEST_CASE("two live searches are refused, and no ending spoils it") {
  Workspace workspace;
  const int cost = solve(doubling, 1, Dijkstra{}).cost;
  {
    auto search = start_search(workspace, doubling, 1, Dijkstra{});
    search.advance(10);
    CHECK_THROWS_AS(solve(workspace, doubling, 1, Bfs{}), Error);
    CHECK((search.advance(1'000'000) && search.result().cost == cost));
    CHECK(solve(workspace, doubling, 1, Dijkstra{}, {.max_bytes = 30'000}).status ==
          Status::memory_limit);
    search = start_search(workspace, doubling, 1, Dijkstra{});
    search.advance(10);
  }
  const auto throws = [](int n) { return n > 500 ? throw std::logic_error("thrown") : 0; };
  CHECK_THROWS_AS(solve(workspace, doubling, 1, AStar{throws}), std::logic_error);
  CHECK(solve(workspace, doubling, 1, Dijkstra{}).cost == cost);

  auto orphan = start_search(workspace, doubling, 1, Dijkstra{});
  orphan.advance(10);
  workspace = {};
  CHECK((orphan.advance(1'000'000) && orphan.result().cost == cost));
}

}  // namespace workspace_test
