// The searches that keep a record of states: on the puzzle, on large graphs, and in slices.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>
#include <queue>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "support/graphs.hpp"
#include "support/tiles_reference.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/wend.hpp"

namespace graph_search_test {

using namespace wend;
using namespace wend::tiles;

const Puzzle<3> puzzle;
const Manhattan<3> manhattan(puzzle);
const Board<3> hardest{8, 6, 7, 2, 5, 4, 3, 0, 1};

const auto& true_distances() {
  static const auto distances = wend_test::distances_from(puzzle.goal());
  return distances;
}

TEST_CASE("breadth-first search places and removes the documented numbers of boards") {
  struct Row {
    Board<3> board;
    std::string moves;
    std::array<std::uint64_t, 4> counts;
  };
  for (const Row& row : {Row{{1, 2, 3, 4, 6, 8, 7, 0, 5}, "LDRUL", {48, 27, 48, 27}},
                         Row{{1, 2, 3, 7, 4, 0, 6, 5, 8}, "URRDLULDRUL", {881, 552, 1112, 649}},
                         Row{{7, 2, 5, 8, 1, 0, 6, 3, 4},
                             "DRUULDRURDDLLUURRDLLU",
                             {65074, 47745, 286096, 166769}}}) {
    const auto graph = solve(puzzle, row.board, Bfs{});
    const auto tree = solve(puzzle, row.board, BfsTree{});
    CHECK(to_letters(graph.actions) == row.moves);
    CHECK(to_letters(tree.actions) == row.moves);
    CHECK(row.counts == std::array{graph.stats.enqueued, graph.stats.dequeued, tree.stats.enqueued,
                                   tree.stats.dequeued});
  }
}

TEST_CASE("every optimal strategy gives the true distance of a seeded sample of 3x3 boards") {
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const Board<3> board = i == 0 ? hardest : jumble(puzzle.goal(), random.below(40), random);
    CAPTURE(to_string(board));
    const int distance = true_distances().at(wend_test::tiles_of(board));
    const auto check = [&](const ResultOf<Puzzle<3>>& result) {
      CHECK(result.optimal);
      CHECK(result.cost == distance);
      CHECK(std::ssize(result.actions) == distance);
      CHECK(wend_test::reaches(board, result.actions, puzzle.goal()));
    };
    check(solve(puzzle, board, Bfs{}));
    check(solve(puzzle, board, Bidirectional{puzzle.goal()}));
    check(solve(puzzle, board, Dijkstra{}));
    check(solve(puzzle, board, AStar{manhattan}));
    check(solve(puzzle, board, IdaStar{manhattan}));
    check(solve(puzzle, board, Anytime{manhattan}));
    if (distance > 20) continue;
    check(solve(puzzle, board, BfsTree{}));
    check(solve(puzzle, board, IterativeDeepening{}));
  }
}

TEST_CASE("the layers of the 3x3 puzzle are those of a plain search") {
  std::vector<std::uint64_t> expected(32);
  for (const auto& entry : true_distances()) ++expected.at(static_cast<std::size_t>(entry.second));
  const Layers layers = count_layers(puzzle, puzzle.goal());
  CHECK(layers.sizes == expected);
  CHECK(to_string(layers) == "181440 states in 32 layers");

  const Layers cut = count_layers(puzzle, puzzle.goal(), {.max_expanded = 20});
  CHECK(cut.sizes == std::vector<std::uint64_t>{1, 2, 4, 8, 16});
  CHECK(cut.stopped_by == Status::node_limit);
}

TEST_CASE("layers from several starts visit each state once, at its least depth") {
  using Cells = std::array<int, 2>;
  const auto ring = make_problem<Cells>([](Cells at, auto add) { add({(at[0] + 1) % 7, 0}); },
                                        [](Cells /*at*/) { return true; });
  std::string seen;
  visit_layers_from_all(ring, {{0, 0}, {4, 0}, {0, 0}}, [&](Cells at, std::size_t depth) {
    seen.append(std::to_string(at[0])).append("@").append(std::to_string(depth)).append(" ");
  });
  CHECK(seen == "0@0 4@0 1@1 5@1 2@2 6@2 3@3 ");
}

TEST_CASE("depth-first search visits states in the order of a recursion") {
  struct Order {
    std::vector<int> vertices;
    void on_expand(int vertex) { vertices.push_back(vertex); }
  };
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    auto graph = wend_test::random_graph<int>(random);
    graph.goals.clear();
    for (auto& edge : graph.edges) edge.cost = 1;
    Order expected;
    const std::function<void(int)> descend = [&](int vertex) {
      if (std::count(expected.vertices.begin(), expected.vertices.end(), vertex) != 0) return;
      expected.on_expand(vertex);
      graph.successors(vertex, [&](std::size_t /*edge*/, int to, int /*cost*/) { descend(to); });
    };
    descend(0);
    Order order;
    CHECK(solve(graph, 0, DepthFirst{}, {}, order).status == Status::unsolvable);
    CHECK(order.vertices == expected.vertices);
  }
}

/// Large enough that the record outgrows the cache and then becomes an array by rank.
struct Web {
  using State = std::uint32_t;
  using Action = State;
  using Cost = std::uint64_t;
  static constexpr State size = 100'000;

  template <class Add>
  void successors(State vertex, Add add) const {
    Random random(vertex);
    for (int i = 0; i < 3; ++i) {
      const State next = random.below(size);
      add(next, next, random.below(dearest + 1));
    }
  }
  [[nodiscard]] bool is_goal(State vertex) const { return vertex == goal; }
  [[nodiscard]] static std::uint64_t rank(State vertex) { return vertex; }
  [[nodiscard]] std::uint64_t state_count() const { return ranks; }

  std::uint32_t dearest;
  std::uint64_t ranks;
  State goal = size;
};

TEST_CASE("A* on large graphs agrees with a textbook search, whatever the record and the queue") {
  for (Web web :
       {Web{3, Web::size}, Web{3, 1ULL << 40}, Web{2000, 5'000'000}, Web{1U << 30, 1ULL << 40}}) {
    constexpr Web::Cost unreached = ~Web::Cost{0};
    std::vector<Web::Cost> distances(Web::size, unreached);
    using Item = std::pair<Web::Cost, Web::State>;
    std::priority_queue<Item, std::vector<Item>, std::greater<>> open;
    Web::State farthest = 0;
    std::uint64_t reached = 0;
    for (open.emplace(0, 0); !open.empty();) {
      const Item item = open.top();
      open.pop();
      if (distances[item.second] != unreached) continue;
      distances[farthest = item.second] = item.first;
      ++reached;
      web.successors(farthest, [&](auto /*action*/, auto next, auto cost) {
        open.emplace(item.first + cost, next);
      });
    }

    // No vertex is nearer to the goal than the difference of their distances from the start.
    std::uint32_t informed_one_in = 0;
    const AStar a_star{[&](Web::State vertex) {
      const bool informed = informed_one_in != 0 && vertex % informed_one_in == 1;
      return informed ? distances[farthest] - distances[vertex] : 0;
    }};
    const auto all = solve(web, 0, a_star);
    CHECK(all.status == Status::unsolvable);
    CHECK(all.stats.expanded == reached);

    web.goal = farthest;
    informed_one_in = 5;
    const auto result = solve(web, 0, a_star);
    CHECK(result.optimal);
    CHECK(result.cost == distances[farthest]);
    CHECK(replay(web, 0, result).back() == farthest);
  }
  CHECK_THROWS_WITH_AS(count_layers(Web{3, 1000}, 0), "a state's rank is not below state_count()",
                       Error);
}

TEST_CASE_TEMPLATE("A* is right among many ties, wherever a limit ends it", Cost, int, double) {
  using namespace wend_test;
  struct Expansions {
    std::vector<int> vertices;
    void on_expand(int vertex) { vertices.push_back(vertex); }
  };
  const auto unit = static_cast<Cost>(std::is_integral_v<Cost> ? 1 : 0.1);
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    auto graph = random_graph<Cost>(random, 30, unit, 0, 3);
    for (auto edge : std::vector(graph.edges)) {
      for (std::uint32_t i = random.below(seed % 3 * 40 + 1); i > 0; --i) {
        graph.edges.push_back({edge.from, edge.to, edge.cost + unit * Cost(random.below(3))});
      }
    }
    const auto truth = distances_to_goal(graph);
    if (!truth[0]) continue;
    // Exact up to a cap, which is consistent; or inconsistent, and exact at the start.
    const bool is_consistent = seed % 2 == 0;
    const Cost cap = unit * Cost(random.below(12));
    Estimates<Cost> h = admissible_estimates(graph, random);
    for (std::size_t v = 0; v < truth.size(); ++v) {
      if (is_consistent || v == 0) h.values[v] = truth[v].value_or(cap);
      if (is_consistent) h.values[v] = std::min(h.values[v], cap);
    }

    Expansions seen;
    const auto result = solve(graph, 0, AStar{h}, {}, seen);
    REQUIRE((result.optimal && cost_of(graph, 0, result.actions) == result.cost));
    REQUIRE(result.cost - *truth[0] < 1e-12);
    std::sort(seen.vertices.begin(), seen.vertices.end());
    if (is_consistent) {
      REQUIRE(std::adjacent_find(seen.vertices.begin(), seen.vertices.end()) ==
              seen.vertices.end());
    }
    for (std::uint64_t most = 0; most < result.stats.expanded; ++most) {
      const auto cut = solve(graph, 0, AStar{h}, {.max_expanded = most}, seen);
      REQUIRE((cut.stats.expanded == most && cut.lower_bound - *truth[0] < 1e-12));
      REQUIRE(end_of(graph, 0, cut.partial).has_value());
    }
  }
}

TEST_CASE("rounding does not make A* expand a state twice") {
  constexpr int side = 200;
  const auto field = make_problem<int, double>(
      [](int cell, auto add) {
        const bool right = cell % side + 1 < side;
        if (right) add(cell + 1, 1);
        if (cell + side >= side * side) return;
        add(cell + side, 1);
        if (right) add(cell + side + 1, std::numbers::sqrt2);
      },
      [](int /*cell*/) { return false; });
  const auto result =
      solve(field, 0, AStar{[](int cell) {
              const int dx = side - cell % side;
              const int dy = side - cell / side;
              return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
            }});
  CHECK(result.stats.expanded == side * side);
}

template <class Strategy>
void check_slices(const Strategy& strategy) {
  const auto whole = solve(puzzle, hardest, strategy);
  SlicedSearch<Move, int> search = start_search(Puzzle<3>(), hardest, strategy);
  for (std::uint64_t expanded = 777; !search.advance(777); expanded += 777) {
    const auto paused = search.result();
    REQUIRE(paused.stats.expanded == expanded);
    REQUIRE(paused.status == Status::unfinished);
    REQUIRE(paused.lower_bound <= 31);
    REQUIRE(replay(puzzle, hardest, std::span(paused.partial)).size() > 1);
  }
  CHECK(search.advance(1));
  CHECK(search.result().optimal);
  CHECK(search.result().actions == whole.actions);
  CHECK(search.result().stats.generated == whole.stats.generated);
}

TEST_CASE("a search in slices does the work of a whole one") {
  check_slices(Bfs{});
  check_slices(AStar{manhattan});
  check_slices(Bidirectional{puzzle.goal()});
}

TEST_CASE("limits hold over all slices, and the time between them does not count") {
  auto search = start_search(puzzle, hardest, Bfs{}, {.max_expanded = 50, .max_seconds = 1000});
  CHECK_FALSE(search.advance_for(0));
  CHECK(search.result().stats.expanded == 1);
  CHECK(search.result().status == Status::unfinished);

  const detail::Stopwatch clock;
  const double before = search.result().stats.seconds;
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  CHECK(search.advance(100));
  CHECK(search.result().stats.seconds - before < clock.seconds() - 0.015);
  CHECK(search.result().status == Status::node_limit);
  CHECK(search.result().stats.expanded == 50);
  CHECK_FALSE(search.result().partial.empty());

  const Board<3> hopeless{2, 1, 3, 4, 5, 6, 7, 8, 0};
  CHECK(start_search(puzzle, hopeless, Bfs{}).result().status == Status::unsolvable);
  auto either = start_search_from_any(puzzle, {hopeless, hardest}, Bfs{});
  CHECK(either.advance_for(1000));
  CHECK(either.result().start == 1);
}

TEST_CASE(
    "a slice keeps to its size while it proves a solution, and an exception ends the search") {
  using Word = std::vector<int>;
  bool broken = false;
  const auto words = make_problem<Word>(
      [&](Word word, auto add) {
        if (broken) throw std::logic_error("thrown");
        for (word.push_back(0); word.back() < 3; ++word.back()) add(word);
      },
      [](const Word& word) { return word == Word{0, 0, 0, 1}; });
  auto search = start_search(words, {}, Bfs{});
  std::uint64_t slices = 1;
  for (; !search.advance(1); ++slices) REQUIRE(search.result().stats.expanded == slices);
  CHECK(search.result().optimal);

  search = start_search(words, {}, Bfs{});
  search.advance(2);
  broken = true;
  CHECK_THROWS_AS(search.advance(2), std::logic_error);
  CHECK(search.done());
  CHECK(search.result().status == Status::cancelled);
}

TEST_CASE("a bad weight, or a goal that is none, is an error") {
  const wend_test::Graph<int> graph{2, {{0, 1, 1}}, {1}};
  for (const double weight : {0.5, std::nan(""), HUGE_VAL}) {
    CHECK_THROWS_AS(solve(graph, 0, WeightedAStar{detail::no_estimate, weight}), Error);
  }
  CHECK_THROWS_AS(solve(puzzle, hardest, Bidirectional{hardest}), Error);
}

}  // namespace graph_search_test
