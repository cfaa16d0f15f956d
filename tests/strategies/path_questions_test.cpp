// The path questions and landmarks, held against a list of every path of a small graph.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <numbers>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "support/graphs.hpp"
#include "wend/wend.hpp"

namespace path_questions_test {

using namespace wend;
using namespace wend_test;
using Edges = std::vector<std::size_t>;

// A graph as a problem, in three forms. Each is its own list of predecessors.
template <class C>
struct Ranked : Graph<C> {
  explicit Ranked(const Graph<C>& graph) : Graph<C>(graph) {}
  static int state(int vertex) { return vertex; }
  static int vertex(int state) { return state; }
  static std::size_t edge(std::size_t action) { return action; }
  [[nodiscard]] int rank(int state) const { return state; }
  [[nodiscard]] int state_count() const { return this->size; }
  void operator()(int state, auto add) const {
    for (const auto& edge : this->edges) {
      if (edge.to == state) add(edge.from);
    }
  }
};

/// States own memory, and actions have no `==` and no default.
template <class C>
struct Owning {
  struct State {
    std::string name;
    std::optional<std::vector<int>> number;
    bool operator==(const State&) const = default;
  };
  struct Action {
    explicit Action(std::size_t edge) : index(1, edge) {}
    Edges index;
  };
  using Cost = C;

  explicit Owning(const Graph<C>& edges) : graph(edges) {}
  static State state(int vertex) { return {"a name that does not fit", std::vector{vertex}}; }
  static int vertex(const State& state) { return state.number->front(); }
  static std::size_t edge(const Action& action) { return action.index[0]; }
  [[nodiscard]] bool is_goal(const State& at) const { return graph.is_goal(vertex(at)); }
  void successors(const State& at, auto add) const {
    graph.successors(vertex(at),
                     [&](std::size_t i, int to, C cost) { add(Action(i), state(to), cost); });
  }
  void operator()(const State& at, auto add) const {
    graph(vertex(at), [&](int from) { add(state(from)); });
  }

  Ranked<C> graph;
};

template <class C>
struct PackedInPlace {
  using State = std::pair<int, int>;
  using Action = std::size_t;
  using Cost = C;

  explicit PackedInPlace(const Graph<C>& edges) : graph(edges) {}
  static State state(int vertex) { return {vertex, -vertex}; }
  static int vertex(State state) { return state.first; }
  static std::size_t edge(std::size_t action) { return action; }
  [[nodiscard]] std::int64_t pack(State at) const { return at.first; }
  [[nodiscard]] State unpack(std::int64_t key) const { return state(static_cast<int>(key)); }
  [[nodiscard]] bool is_goal(State at) const { return graph.is_goal(at.first); }
  void actions(State at, auto add) const {
    graph.successors(at.first, [&](std::size_t i, int /*to*/, C /*cost*/) { add(i); });
  }
  [[nodiscard]] C cost(State /*at*/, Action i) const { return graph.edges[i].cost; }
  void apply(State& at, Action i) const { at = state(graph.edges[i].to); }
  void undo(State& at, Action i) const { at = state(graph.edges[i].from); }
  void operator()(State at, auto add) const {
    graph(at.first, [&](int from) { add(state(from)); });
  }

  Ranked<C> graph;
};

template <class P>
Edges edges_of(const std::vector<typename P::Action>& actions) {
  Edges edges;
  for (const auto& action : actions) edges.push_back(P::edge(action));
  return edges;
}

/// Every path from vertex 0 to the first goal that it meets, with no vertex twice.
template <class Cost>
std::map<Edges, double> every_path(const Graph<Cost>& graph) {
  std::map<Edges, double> paths;
  const auto extend = [&](auto& self, std::set<int> seen, int at, Edges edges, double g) -> void {
    if (!seen.insert(at).second) return;
    if (graph.is_goal(at)) return void(paths[edges] = g);
    edges.push_back(0);
    graph.successors(at, [&](std::size_t edge, int to, Cost cost) {
      edges.back() = edge;
      self(self, seen, to, edges, g + static_cast<double>(cost));
    });
  };
  extend(extend, {}, 0, {}, 0);
  return paths;
}

template <class Cost>
std::optional<Cost> distance(Graph<Cost> graph, int from, int to) {
  graph.goals = {to};
  return distances_to_goal(graph)[static_cast<std::size_t>(from)];
}

/// One type for all the tests of a form, so that they share the searches that are compiled for it.
template <class P>
struct Guess {
  typename P::Cost operator()(const typename P::State& at) const {
    return (*by_vertex)(P::vertex(at));
  }
  const Estimates<typename P::Cost>* by_vertex;
};

/// Sums are exact. A third of the graphs have many ties, and cycles of no cost.
template <class P, class Check>
void for_each_graph(int count, const Check& check) {
  using Cost = typename P::Cost;
  Random random(15);
  for (int i = 0; i < count; ++i) {
    CAPTURE(i);
    const auto unit = static_cast<Cost>(std::is_integral_v<Cost> ? 1 : 0.25);
    Graph<Cost> graph = random_graph<Cost>(random, 8, unit, 0, i % 3 == 0 ? 1 : 9);
    for (std::size_t edge = i % 2 == 0 ? graph.edges.size() : 0; edge-- > 0;) {
      const auto [from, to, cost] = graph.edges[edge];
      graph.edges.push_back({to, from, cost});
    }
    if (i % 5 == 0) graph.goals.push_back(graph.size / 2);
    const auto estimates = admissible_estimates(graph, random);
    const double max_cost = i % 4 == 1 ? random.below(12) * 1.0 * unit : 1e30;
    check(graph, P(graph), Guess<P>{&estimates}, max_cost);
  }
}

#define WEND_TEST_FORMS Ranked<std::uint8_t>, Owning<double>, PackedInPlace<std::int64_t>

TEST_CASE_TEMPLATE("distances are those of the plain reference", P, WEND_TEST_FORMS) {
  for_each_graph<P>(200, [](const auto& graph, const P& problem, auto /*h*/, double max_cost) {
    const std::vector<int> starts{0, 0, graph.size / 3};
    const auto near = distances_from_any(problem, {P::state(0), P::state(0), P::state(starts[2])},
                                         {.max_cost = max_cost});
    std::size_t within = 0;
    bool beyond = false;
    for (int to = 0; to < graph.size; ++to) {
      auto truth = distance(graph, 0, to);
      if (const auto other = distance(graph, starts[2], to); other && (!truth || other < truth)) {
        truth = other;
      }
      if (!truth || static_cast<double>(*truth) > max_cost) {
        beyond |= truth.has_value();
        CHECK(!near.cost(P::state(to)));
        CHECK_THROWS_AS(void(near.actions_to(P::state(to))), Error);
        continue;
      }
      ++within;
      CHECK(near.cost(P::state(to)) == truth);
      auto ending = graph;
      ending.goals = {to};
      const auto before = near.previous(P::state(to));
      const auto actions = edges_of<P>(near.actions_to(P::state(to)));
      CHECK((before ? P::vertex(*before) == graph.edges[actions.back()].from : actions.empty()));
      CHECK(cost_of(ending, starts[near.start_of(P::state(to))],
                    edges_of<P>(near.actions_to(P::state(to)))) == truth);
    }
    CHECK(near.size() == within);
    CHECK(near.stopped_by == (beyond ? std::optional(Status::cost_limit) : std::nullopt));
    typename P::Cost last = 0;
    for (const auto& [state, cost] : near) {
      CHECK((near.cost(state) == cost && std::exchange(last, cost) <= cost));
    }
  });
}

TEST_CASE_TEMPLATE("all best paths are the cheapest of every path", P, WEND_TEST_FORMS) {
  for_each_graph<P>(400, [](const auto& graph, const P& problem, auto h, double max_cost) {
    const auto all = every_path(graph);
    double least = max_cost;
    for (const auto& [edges, cost] : all) least = std::min(least, cost);
    std::multiset<Edges> paths;
    std::set<int> vertices;
    for (const auto& [edges, cost] : all) {
      if (cost != least) continue;
      paths.insert(edges);
      vertices.insert(0);
      for (const std::size_t edge : edges) vertices.insert(graph.edges[edge].to);
    }
    for (const auto& best : {all_best_paths(problem, P::state(0), {.max_cost = max_cost}),
                             all_best_paths(problem, P::state(0), h, {.max_cost = max_cost})}) {
      std::multiset<Edges> listed;
      for (const auto& actions : best) listed.insert(edges_of<P>(actions));
      std::set<int> seen;
      for (const auto& state : best.states()) CHECK(seen.insert(P::vertex(state)).second);
      CHECK((listed == paths && seen == vertices && best.count() == paths.size()));
      CHECK(best.cost().has_value() == !paths.empty());
      if (!paths.empty()) CHECK((static_cast<double>(*best.cost()) == least && !best.stopped_by));
      if (paths.empty() && !all.empty()) CHECK(best.stopped_by == Status::cost_limit);
    }
  });
}

TEST_CASE_TEMPLATE("the k best paths begin the sorted list of every path", P, WEND_TEST_FORMS) {
  std::size_t k = 0;
  for_each_graph<P>(300, [&](const auto& graph, const P& problem, auto h, double max_cost) {
    const auto all = every_path(graph);
    std::vector<double> costs;
    for (const auto& [edges, cost] : all) {
      if (cost <= max_cost) costs.push_back(cost);
    }
    std::sort(costs.begin(), costs.end());
    k = (k + 7) % 40;
    costs.resize(std::min(costs.size(), k));
    for (const auto& best : {k_best_paths(problem, P::state(0), k, {.max_cost = max_cost}),
                             k_best_paths(problem, P::state(0), k, h, {.max_cost = max_cost})}) {
      std::set<Edges> seen;
      std::vector<double> found;
      for (const auto& path : best) {
        found.push_back(static_cast<double>(path.cost));
        CHECK(seen.insert(edges_of<P>(path.actions)).second);
        CHECK(all.at(edges_of<P>(path.actions)) == found.back());
      }
      CHECK(found == costs);
      if (costs.size() < std::min(k, all.size())) CHECK(best.stopped_by == Status::cost_limit);
      if (costs.size() == k || max_cost > 100) CHECK(!best.stopped_by);
    }
    std::vector<double> lazily;
    for (const auto& path : paths_by_cost(problem, P::state(0), h, {.max_cost = max_cost})) {
      if (lazily.size() == k) break;
      lazily.push_back(all.at(edges_of<P>(path.actions)));
    }
    CHECK(lazily == costs);
  });
}

TEST_CASE_TEMPLATE("a search from both ends finds the cheapest path", P, WEND_TEST_FORMS) {
  for_each_graph<P>(400, [](const auto& graph, const P& problem, auto /*h*/, double max_cost) {
    if (graph.goals.size() > 1) return;
    const auto truth = distance(graph, 0, graph.goals[0]);
    const auto result =
        solve(problem, P::state(0), BidirectionalDijkstra{P::state(graph.goals[0]), problem},
              {.max_cost = max_cost});
    if (truth && static_cast<double>(*truth) <= max_cost) {
      CHECK((result.optimal && result.cost == truth));
      CHECK(cost_of(graph, 0, edges_of<P>(result.actions)) == truth);
    } else if (truth) {
      CHECK((result.status == Status::cost_limit && result.lower_bound <= truth));
    } else {
      CHECK((result.status == Status::unsolvable || result.status == Status::cost_limit));
    }
  });
}

TEST_CASE_TEMPLATE("landmarks never overestimate, and all of them are exact", P, WEND_TEST_FORMS) {
  constexpr auto dead_end = std::numeric_limits<typename P::Cost>::max();
  for_each_graph<P>(60, [&](const auto& graph, const P& problem, auto /*h*/, double /*max_cost*/) {
    const Landmarks few(P(graph), P::state(0), 2);
    const Landmarks all(problem, P::state(0), 20);
    for (int to = 0; to < graph.size; ++to) {
      for (int from = 0; from < graph.size; ++from) {
        const auto truth = distance(graph, from, to).value_or(dead_end);
        CHECK(few.to(P::state(to))(P::state(from)) <= truth);
        const auto estimate = all.to(P::state(to))(P::state(from));
        if (!distance(graph, 0, from)) {
          CHECK(estimate == 0);
        } else if (truth == dead_end) {
          CHECK(estimate == 0);  // Without a revision, the table may be stale.
        } else if (all.is_undirected()) {
          CHECK(estimate == truth);
        } else {
          CHECK(estimate <= truth);
        }
      }
    }
  });
}

TEST_CASE("each start's cost is added to its paths") {
  for_each_graph<Ranked<int>>(200, [](const auto& graph, const auto& problem, auto h, double) {
    const std::vector<Start<int, int>> starts{{0, 7}, {graph.size / 2, 9}, {graph.size / 2, 3}};
    const auto least_to = [&](int to) {
      std::optional<int> least;
      for (const auto& [from, cost] : starts) {
        const auto way = distance(graph, from, to);
        if (way) least = std::min(*way + cost, least.value_or(1000));
      }
      return least;
    };
    const auto near = distances_from_any(problem, starts);
    for (int to = 0; to < graph.size; ++to) CHECK(near.cost(to) == least_to(to));
    if (graph.goals.size() > 1) return;
    const auto truth = least_to(graph.goals[0]);
    for (const auto& result :
         {solve_from_any(problem, starts, AStar{h}),
          solve_from_any(problem, starts, BidirectionalDijkstra{graph.goals[0], problem})}) {
      CHECK(result.optimal == truth.has_value());
      if (!truth) continue;
      const auto& [from, cost] = starts[result.start];
      CHECK((result.cost == truth && cost_of(graph, from, result.actions) == *truth - cost));
    }
  });
  const Ranked<int> pair({2, {{0, 1, 1}}, {1}});
  CHECK(solve_from_any(pair, {Start{0, 1}, Start{1, 5}}, Dijkstra{}).cost == 2);
  CHECK_THROWS_AS(solve_from_any(pair, {Start{0, 1}}, Bfs{}), Error);
  CHECK_THROWS_AS(solve_from_any(pair, {Start{0, -1}}, Dijkstra{}), Error);
}

using Cell = std::pair<int, int>;

/// An open square with eight neighbours, or with four if a diagonal step costs infinity.
template <class Cost>
auto field(int side, Cell goal, Cost straight, Cost diagonal) {
  const auto steps = [=](Cell at, auto add) {
    for (int x = std::max(at.first - 1, 0); x <= std::min(at.first + 1, side - 1); ++x) {
      for (int y = std::max(at.second - 1, 0); y <= std::min(at.second + 1, side - 1); ++y) {
        if (Cell{x, y} != at) add({x, y}, x != at.first && y != at.second ? diagonal : straight);
      }
    }
  };
  return make_problem<Cell, Cost>(steps, [=](Cell at) { return at == goal; });
}
constexpr double no_way = std::numeric_limits<double>::infinity();

TEST_CASE_TEMPLATE("real sums that differ by rounding are ties", Cost, float, double) {
  const auto open = field<Cost>(41, {40, 20}, 1, std::numbers::sqrt2_v<Cost>);
  const Cost cost = solve(open, {0, 0}, Dijkstra{}).cost;
  const Landmarks marks(open, {0, 0}, 4);
  const std::uint64_t orders = combination_count(40, 20);
  CHECK(all_best_paths(open, {0, 0}).count() == orders);
  CHECK(all_best_paths(open, {0, 0}, {.max_cost = cost}).count() == orders);
  CHECK(all_best_paths(open, {0, 0}, marks.to({40, 20})).count() == orders);

  CHECK(marks.is_undirected());
  const auto to_goal = marks.to({40, 20});
  for (const auto& [cell, truth] : distances(open, {40, 20})) CHECK(to_goal(cell) <= truth);
  CHECK(to_goal({0, 0}) > cost * Cost(0.9));

  const auto back = [&](Cell at, auto add) { open.successors(at, add); };
  const auto met =
      solve(open, {0, 0}, BidirectionalDijkstra{Cell{40, 20}, back}, {.max_cost = cost});
  CHECK((met.optimal && met.cost == cost));

  const auto count = [](Cost first, Cost second, Cost direct) {
    const Graph<Cost> graph{3, {{0, 1, first}, {1, 2, second}, {0, 2, direct}}, {2}};
    return all_best_paths(graph, 0).count();
  };
  CHECK(
      (count(Cost(0.1), Cost(0.2), Cost(0.3)) == 2 && count(Cost(0.1), Cost(0.7), Cost(0.8)) == 2));
  CHECK(count(8'000'000, 8'000'001, 16'000'002) == 1);
}

TEST_CASE("counts and costs never wrap") {
  CHECK(all_best_paths(field(34, {33, 33}, 1.0, no_way), {0, 0}).count() ==
        7'219'428'434'016'265'740U);
  const auto vast = all_best_paths(field(40, {39, 39}, 1.0, no_way), {0, 0});
  CHECK((vast.count() == ~std::uint64_t{0} && vast.states().size() == 1600));
  CHECK(vast.begin()->size() == 78);

  const Ranked<std::uint8_t> dear({3, {{0, 1, 200}, {1, 2, 200}}, {2}});
  CHECK(distances(dear, 0).stopped_by == Status::cost_overflow);
  CHECK(all_best_paths(dear, 0).stopped_by == Status::cost_overflow);
  CHECK(k_best_paths(dear, 0, 1).stopped_by == Status::cost_overflow);
  CHECK(solve(dear, 0, BidirectionalDijkstra{2, dear}).status == Status::cost_overflow);

  constexpr std::int64_t far = 3'000'000'000'000'000'001;
  const PackedInPlace<std::int64_t> wide({3, {{0, 1, far}, {1, 2, far}}, {2}});
  const std::int64_t estimate = Landmarks(wide, {0, 0}).to({2, -2})({0, 0});
  CHECK((estimate <= 2 * far && estimate > 2 * far - far / 1000));
}

TEST_CASE("the self-avoiding walks across a square are counted where steps are free") {
  CHECK(all_best_paths(field(5, {4, 4}, 0.0, no_way), {0, 0}).count() == 8512);
  CHECK(k_best_paths(field(4, {3, 3}, 1.0, no_way), {0, 0}, 1000).size() == 184);
  const auto cut = all_best_paths(field(12, {11, 11}, 0.0, no_way), {0, 0}, {.max_expanded = 5000});
  CHECK((cut.stopped_by == Status::node_limit && cut.count() == 0 && cut.cost() == 0));
}

TEST_CASE("each question obeys limits in an endless space") {
  const auto endless = field(1 << 30, {-1, -1}, 1.0, no_way);
  wend::StopSource stop;
  stop.request_stop();
  const std::vector<std::pair<Limits, Status>> cases{
      {{.max_expanded = 500}, Status::node_limit},
      {{.max_seconds = 0.01}, Status::time_limit},
      {{.max_bytes = 300'000}, Status::memory_limit},
      {{.stop = stop.get_token()}, Status::cancelled},
      {{.max_cost = 9}, Status::cost_limit}};
  for (const auto& [limits, status] : cases) {
    CHECK(distances(endless, {0, 0}, limits).stopped_by == status);
    CHECK(all_best_paths(endless, {0, 0}, limits).stopped_by == status);
    CHECK(k_best_paths(endless, {0, 0}, 2, limits).stopped_by == status);
    const Landmarks marks(endless, {0, 0}, 4, limits);
    CHECK((marks.stopped_by() == status && marks.size() == 0 && marks.to({1, 1})({0, 0}) == 0));
  }
  const Landmarks some(field(10, {}, 1.0, no_way), {0, 0}, 8, {.max_expanded = 350});
  CHECK((some.stopped_by() == Status::node_limit && some.size() == 2));
  CHECK(some.to({9, 9})({0, 0}) == 18);
}

TEST_CASE("distances stay exact wherever memory runs out") {
  const auto endless = field(1 << 30, {}, 1.0, no_way);
  for (std::uint64_t bytes = 0; bytes < 400'000; bytes += bytes / 16 + 1000) {
    const auto near = distances(endless, {0, 0}, {.max_bytes = bytes});
    std::size_t right = 0;
    for (const auto& [at, cost] : near) {
      right += near.cost(at) == cost && cost == at.first + at.second ? 1U : 0U;
    }
    CHECK((right == near.size() && near.stats.peak_bytes <= bytes));
  }
}

TEST_CASE("distances end at their targets, and can be found in slices") {
  const auto endless = field(1 << 30, {}, 1.0, no_way);
  const auto some = distances_to(endless, {0, 0}, {{3, 4}, {9, 1}, {0, 0}, {3, 4}});
  CHECK((!some.stopped_by && some.cost({3, 4}) == 7 && some.cost({9, 1}) == 10));
  CHECK(some.size() <= 11 * 12 / 2);
  const auto walled = distances_to(field(3, {}, 1.0, no_way), {0, 0}, {{7, 7}, {1, 1}});
  CHECK((!walled.stopped_by && !walled.cost({7, 7}) && walled.cost({1, 1}) == 2));

  auto job = start_distances(field(20, {}, 1.0, no_way), {0, 0});
  for (std::size_t slices = 1; !job.advance(50); ++slices) {
    REQUIRE((job.result().stopped_by == Status::unfinished && job.result().size() == 50 * slices));
  }
  CHECK((job.result().size() == 400 && job.result().cost({19, 19}) == 38 &&
         !job.result().stopped_by));
}

TEST_CASE("an answer outlives its problem, and a temporary answer its states") {
  auto problem = std::make_unique<Ranked<int>>(Graph<int>{3, {{0, 1, 1}, {1, 2, 1}}, {2}});
  const auto near = distances(*problem, 0);
  const Landmarks marks(*problem, 0);
  auto paths = paths_by_cost(*problem, 0);
  int sum = 0;
  for (const int state : all_best_paths(*problem, 0).states()) sum += state;
  problem.reset();
  CHECK((sum == 3 && near.cost(2) == 2 && marks.to(2)(0) == 2 && paths.begin()->cost == 2));
}

TEST_CASE("work off the best paths, and along a corridor, grows no faster than the graph") {
  const auto square = field(9, {}, 0.0, no_way);
  const auto plaza = make_problem<Cell, double>(
      [&](Cell at, auto add) {
        if (at == Cell{0, 0}) add({-1, -1}, 5);
        square.successors(at, add);
      },
      [](Cell at) { return at.first < 0; });
  CHECK(all_best_paths(plaza, {0, 0}, {.max_expanded = 500}).count() == 1);

  static constexpr int length = 2000;
  std::size_t calls = 0;
  const auto corridor =
      make_problem<int>([&](int at, auto add) { ++calls, add(at + 1), add(std::max(at - 1, 0)); },
                        [](int at) { return at == length; });
  CHECK((k_best_paths(corridor, 0, 2).size() == 1 && calls < std::size_t{5} * length));
}

TEST_CASE("an endless branch does not hide the next path") {
  const auto steps = [](int n, auto add) {
    if (n < 0 || n == 1) add(n - 2, 1);
    if (n == 0) add(1, 1), add(9, 500);
    if (n == 1) add(9, 1);
  };
  const auto paths = k_best_paths(make_problem<int>(steps, [](int n) { return n == 9; }), 0, 2);
  CHECK((paths.size() == 2 && paths[1].cost == 500 && !paths.stopped_by));
}

TEST_CASE("a search from both ends distrusts a wrong list of predecessors") {
  const Graph<int> graph{4, {{0, 1, 1}, {1, 3, 1}, {0, 3, 5}, {0, 2, 1}}, {3}};
  const auto wrong = [](int /*state*/, auto add) { add(0), add(1), add(2); };
  const auto result = solve(graph, 0, BidirectionalDijkstra{3, wrong});
  CHECK((result.optimal && result.cost == 2));
  CHECK_THROWS_AS(solve(graph, 0, BidirectionalDijkstra{2, wrong}), Error);
}

}  // namespace path_questions_test
