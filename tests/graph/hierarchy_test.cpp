#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <thread>
#include <vector>
#include <wend/graph.hpp>

#include "support/edge_lists.hpp"
#include "support/roads.hpp"
#include "support/scratch.hpp"

namespace hierarchy_test {

using namespace wend_test;
using wend::Status;
using wend::graph::Graph;
using wend::graph::Hierarchy;

/// Holds the routes and the matrix from some sources to every `stride`th node against the truth.
template <class Cost>
void check_answers(const EdgeList<Cost>& list, const Hierarchy<Cost>& hierarchy,
                   wend::Workspace& workspace, const std::vector<int>& sources, int stride = 1) {
  constexpr WideCost too_dear = std::numeric_limits<Cost>::is_integer
                                    ? static_cast<WideCost>(std::numeric_limits<Cost>::max())
                                    : ~WideCost{0};
  std::vector<int> targets;
  for (int node = 0; node < list.node_count; node += stride) targets.push_back(node);
  const auto matrix = hierarchy.matrix(workspace, sources, targets);
  bool overflows = false;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto costs = list.costs_from(sources[i]);
    for (std::size_t j = 0; j < targets.size(); ++j) {
      const auto truth = costs[static_cast<std::size_t>(targets[j])];
      const auto route = hierarchy.route(workspace, sources[i], targets[j]);
      bool is_right = false;
      if (truth && truth < too_dear) {
        is_right = route.optimal && list.wide(route.cost) == truth &&
                   list.walk(sources[i], route.actions, targets[j]) == truth &&
                   matrix.cost(i, j) == route.cost;
      } else {
        overflows |= truth.has_value();
        is_right = route.status == (truth ? Status::cost_overflow : Status::unsolvable) &&
                   !matrix.cost(i, j);
      }
      if (!is_right) FAIL("from ", sources[i], " to ", targets[j], ": ", to_string(route));
    }
  }
  REQUIRE(matrix.stopped_by.value_or(Status::solved) ==
          (overflows ? Status::cost_overflow : Status::solved));
}

/// Every other hierarchy is cut short, and so has a core.
template <class Cost, class DrawCost>
void check_seeded(int graphs, const DrawCost& draw_cost) {
  wend::Workspace workspace;
  for (int seed = 0; seed < graphs; ++seed) {
    CAPTURE(seed);
    wend::Random random(static_cast<std::uint64_t>(seed));
    const auto list = random_edge_list<Cost>(random, seed % 50 < 2 ? 70 : 14,
                                             [&] { return static_cast<Cost>(draw_cost(random)); });
    const auto nodes = static_cast<std::uint32_t>(list.node_count);
    wend::Limits limits;
    if (seed % 2 == 1) limits.max_expanded = 1 + random.below(nodes);
    const Hierarchy hierarchy(list.graph(), limits);
    REQUIRE((hierarchy.core_size() > 0 || limits.max_expanded >= nodes));
    check_answers(list, hierarchy, workspace, {0, static_cast<int>(random.below(nodes))});
  }
}

TEST_CASE("a hierarchy agrees with a plain Dijkstra on seeded graphs") {
  check_seeded<int>(800, [](wend::Random& random) { return random.below(100); });
}

TEST_CASE("a hierarchy's paths have no loops where edges cost nothing") {
  check_seeded<int>(600, [](wend::Random& random) { return random.below(4) / 3; });
  check_seeded<int>(200, [](wend::Random& /*random*/) { return 0; });
}

TEST_CASE("a hierarchy tells a cost that its type cannot hold from no path") {
  check_seeded<int>(600, [](wend::Random& random) {
    const auto most = static_cast<std::uint32_t>(std::numeric_limits<int>::max());
    return random.below(3) == 0 ? random.below(3) : most / (1 + random.below(4)) - random.below(3);
  });
  check_seeded<std::uint8_t>(400, [](wend::Random& random) { return random.below(256); });
}

TEST_CASE("a hierarchy takes real costs") {
  check_seeded<double>(400, [](wend::Random& random) { return random.below(40) / 4.0; });

  // Tenths round, and a route's cost is their sum from the start.
  std::vector<wend::graph::Edge<double>> chain;
  double sum = 0;
  for (int node = 0; node < 50; ++node) {
    chain.push_back({node, node + 1, 0.1 * (1 + node % 7)});
    sum += chain.back().cost;
  }
  wend::Workspace workspace;
  CHECK(Hierarchy(Graph(51, chain)).route(workspace, 0, 50).cost == doctest::Approx(sum));
}

EdgeList<int> town(int side = 20) { return {side * side, road_edges(side, 1)}; }

TEST_CASE("roads contract whole, and a route looks at a small part of them") {
  const auto list = town();
  const Hierarchy hierarchy(list.graph());
  CHECK(hierarchy.core_size() == 0);
  CHECK(!hierarchy.stopped_by());
  CHECK(hierarchy.stats().expanded == 400);
  wend::Workspace workspace;
  check_answers(list, hierarchy, workspace, {4, 210}, 3);
  const auto route = hierarchy.route(workspace, 4, 392);
  CHECK(route.actions.size() >= 27);
  CHECK(route.stats.expanded < 80);
}

TEST_CASE("a dense or random graph is left with a core, and few shortcuts") {
  wend::Random random(1);
  wend::Workspace workspace;
  const auto any_cost = [&] { return static_cast<int>(100 + random.below(10)); };
  EdgeList<int> list{150};
  SUBCASE("dense") {
    for (int pair = 0; pair < 150 * 150; ++pair) {
      list.edges.push_back({pair / 150, pair % 150, any_cost()});
    }
  }
  SUBCASE("random") {
    list.node_count = 300;
    for (int i = 0; i < 1800; ++i) {
      list.edges.push_back({i % 300, static_cast<int>(random.below(300)), any_cost()});
    }
  }
  const Hierarchy hierarchy(list.graph());
  CHECK(!hierarchy.stopped_by());
  CHECK(hierarchy.core_size() > list.node_count / 3);
  CHECK(hierarchy.bytes() < 100 * list.edges.size());
  check_answers(list, hierarchy, workspace, {7}, 15);
}

TEST_CASE("two hubs may share all their neighbours") {
  EdgeList<int> list{600};
  for (int node = 2; node < 600; ++node) {
    for (const int hub : {0, 1}) {
      list.edges.push_back({hub, node, 1 + (node * (hub + 3)) % 97});
      list.edges.push_back({node, hub, 1 + (node * (hub + 5)) % 89});
    }
  }
  wend::Workspace workspace;
  check_answers(list, Hierarchy(list.graph()), workspace, {0}, 43);
  check_answers(list, Hierarchy(list.graph(), {.max_expanded = 300}), workspace, {1}, 43);
}

TEST_CASE("a build keeps to any memory limit, and what it leaves is right or empty") {
  // Its shortcuts outgrow their first room, so that some limits are met amid a contraction.
  wend::Random random(1);
  EdgeList<int> list{81};
  for (int i = 0; i < 5 * 81; ++i) {
    list.edges.push_back({i % 81, static_cast<int>(random.below(81)), 100 + i % 7});
  }
  const Graph<int> graph = list.graph();
  const std::uint64_t needed = Hierarchy(graph).stats().peak_bytes;
  wend::Workspace workspace;
  int cut_short = 0;
  for (std::uint64_t most = 0; most < needed + needed / 8; most += needed / 24) {
    CAPTURE(most);
    const Hierarchy hierarchy(graph, {.max_bytes = most});
    CHECK(hierarchy.stats().peak_bytes <= most);
    if (hierarchy.empty()) {
      CHECK(hierarchy.route(workspace, 0, 80).status == Status::memory_limit);
    } else {
      cut_short += hierarchy.stopped_by() == Status::memory_limit;
      check_answers(list, hierarchy, workspace, {40}, 4);
    }
  }
  CHECK(cut_short > 0);
}

TEST_CASE("a build reports its progress, and can be cancelled") {
  struct Watcher {
    void on_progress(const wend::Progress& progress) {
      seconds = progress.stats.seconds;
      source.request_stop();
    }
    wend::StopSource source;
    double seconds = 0;
  } watcher;
  // It would take far longer than the tenth of a second to the first report.
  const Graph<int> graph = town(250).graph();
  const Hierarchy hierarchy(graph, {.stop = watcher.source.get_token()}, watcher);
  CHECK(watcher.seconds > 0);
  CHECK(hierarchy.stopped_by() == Status::cancelled);
  REQUIRE(hierarchy.empty());
  wend::Workspace workspace;
  CHECK(hierarchy.route(workspace, 0, 1).status == Status::cancelled);
  CHECK(hierarchy.matrix({0}, {1}).stopped_by == Status::cancelled);
  CHECK(
      contains(error_of([&] { hierarchy.save(Scratch() / "empty"); }), "left the hierarchy empty"));
  CHECK(Hierarchy(graph, {.max_seconds = 0}).stopped_by() == Status::time_limit);
}

TEST_CASE("queries keep to their limits, and leave the workspace fit for use") {
  const auto list = town(12);
  wend::Workspace workspace;
  for (const std::uint64_t contracted : {144U, 100U}) {
    const Hierarchy hierarchy(list.graph(), {.max_expanded = contracted});
    const auto whole = hierarchy.route(workspace, 4, 136);
    REQUIRE(whole);
    for (std::uint64_t most = 0; most < whole.stats.expanded; ++most) {
      const auto cut = hierarchy.route(workspace, 4, 136, {.max_expanded = most});
      REQUIRE(cut.status == Status::node_limit);
      REQUIRE(cut.stats.expanded <= most);
    }
    for (std::uint64_t most = 0; most < 60'000; most += 500) {
      const auto cut = hierarchy.route(workspace, 4, 136, {.max_bytes = most});
      REQUIRE((cut.status == Status::memory_limit || cut.actions == whole.actions));
      const auto matrix = hierarchy.matrix(workspace, {4}, {136}, {.max_bytes = most});
      REQUIRE((matrix.stopped_by == Status::memory_limit || matrix.cost(0, 0) == whole.cost));
    }
    CHECK(hierarchy.route(workspace, 4, 136, {.max_cost = whole.cost}).optimal);
    CHECK(hierarchy.route(workspace, 4, 136, {.max_cost = whole.cost - 1}).status ==
          Status::cost_limit);

    const auto near = hierarchy.matrix({4}, {4, 136}, {.max_cost = whole.cost - 1});
    CHECK(near.stopped_by == Status::cost_limit);
    CHECK(near.cost(0, 0) == 0);
    CHECK(!near.cost(0, 1));
    const std::uint64_t one_row = hierarchy.matrix({4}, {136}).stats.expanded;
    const auto first = hierarchy.matrix({4, 4}, {136}, {.max_expanded = one_row + 1});
    CHECK(first.stopped_by == Status::node_limit);
    CHECK(first.cost(0, 0) == whole.cost);
    CHECK(!first.cost(1, 0));
    check_answers(list, hierarchy, workspace, {4}, 5);
  }
}

TEST_CASE("a query names a node that is not there") {
  const Hierarchy hierarchy(Graph<int>(2, {{0, 1, 5}}));
  wend::Workspace workspace;
  CHECK(contains(error_of([&] { return hierarchy.route(workspace, 0, 2); }), "node 2 is not"));
  CHECK(contains(error_of([&] { return hierarchy.route(workspace, -1, 1); }), "node -1 is not"));
  CHECK(contains(error_of([&] { return hierarchy.matrix({0}, {1, 9}); }), "node 9 is not"));
  CHECK(contains(error_of([&] { return hierarchy.matrix({0}, {1}).cost(0, 1); }), "no such cell"));
  CHECK(hierarchy.matrix({0, 1}, std::vector<int>{}).source_count() == 2);
  CHECK(Hierarchy(Graph<int>(0, {})).core_size() == 0);
}

TEST_CASE("a saved hierarchy is mapped again, for its own graph alone") {
  const Scratch folder;
  const std::string file = folder / "town";
  auto list = town(10);
  const Hierarchy built(list.graph(), {.max_expanded = 90});
  built.save(file);
  const auto loaded = Hierarchy<int>::load(list.graph(), file);
  CHECK(loaded.core_size() == 10);
  CHECK(loaded.stopped_by() == Status::node_limit);
  wend::Workspace workspace;
  check_answers(list, loaded, workspace, {4, 44});

  const auto fault = [&] {
    return error_of([&] { return Hierarchy<int>::load(list.graph(), file); });
  };
  const std::string bytes = read_file(file);
  const auto with_byte = [&](std::size_t place, char byte) {
    return std::string(bytes).replace(place, 1, 1, byte);
  };
  // A mapped file must not be written in place, so these go to another.
  const auto fault_in = [&](const std::string& changed) {
    write_file(folder / "changed", changed);
    return error_of([&] { return Hierarchy<int>::load(list.graph(), folder / "changed"); });
  };
  CHECK(contains(fault_in(bytes.substr(0, bytes.size() - 1)), "cut short"));
  CHECK(contains(fault_in(with_byte(8, 2)), "format version 2"));
  CHECK(contains(fault_in(with_byte(500, static_cast<char>(~bytes[500]))), "checksum"));
  CHECK(contains(fault_in("a 1 2 3\n"), "not a table file"));
  CHECK(contains(error_of([&] { return Hierarchy<int>::load(list.graph(), folder / "none"); }),
                 "cannot be read"));
  CHECK(contains(error_of([&] { return Hierarchy<double>::load({100, list.edges}, file); }),
                 "another Cost type"));
  CHECK(contains(error_of([&] { built.save(folder / "town/below"); }), "cannot write"));

  std::swap(list.edges.front(), list.edges.back());
  CHECK(fault() == "no error");
  for (auto& edge : list.edges) {
    ++edge.cost;
    REQUIRE(contains(fault(), "another graph"));
    --edge.cost;
  }
  std::swap(list.edges[0].from, list.edges[0].to);
  CHECK(contains(fault(), "another graph"));
}

TEST_CASE("threads share a hierarchy" * doctest::test_suite("threads")) {
  const Hierarchy hierarchy(town(10).graph(), {.max_expanded = 90});
  const auto total = [&](long& sum) {
    wend::Workspace workspace;
    for (int node = 0; node < 100; ++node) sum += hierarchy.route(workspace, 44, node).cost;
  };
  long own = 0;
  long other = 0;
  std::thread thread([&] { total(other); });
  total(own);
  thread.join();
  CHECK(own > 0);
  CHECK(own == other);
}

TEST_CASE("a hierarchy agrees with Dijkstra on the published roads") {
  if (data_folder().empty()) return;
  std::ifstream file(data_folder() + "/roads/rome99.gr");
  const auto rome = wend::graph::read_dimacs(file);
  const Hierarchy hierarchy(rome);
  CHECK(hierarchy.core_size() == 0);
  wend::Workspace workspace;
  const auto truth = wend::distances(rome, 1);
  for (int node = 0; node < rome.node_count(); node += 7) {
    const auto route = hierarchy.route(workspace, 1, node);
    REQUIRE((route ? std::optional(route.cost) : std::nullopt) == truth.cost(node));
  }
}

}  // namespace hierarchy_test
