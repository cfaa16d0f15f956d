// `CompactBfs` and `PatternDatabase`, held against the plain reference and published counts.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "problems/cube.hpp"
#include "problems/hanoi.hpp"
#include "support/graphs.hpp"
#include "support/scratch.hpp"
#include "wend/wend.hpp"

namespace compact_test {

using namespace wend;
using namespace wend_test;

/// A graph with its edges listed by vertex. It is its own list of predecessors.
template <class C>
struct Listed {
  using State = int;
  using Action = std::size_t;
  using Cost = C;

  explicit Listed(Graph<C> edges) : graph(std::move(edges)), out(state_count()), in(state_count()) {
    for (std::size_t i = 0; i < graph.edges.size(); ++i) {
      out[rank(graph.edges[i].from)].push_back(i);
      in[rank(graph.edges[i].to)].push_back(graph.edges[i].from);
    }
  }
  static int state(int vertex) { return vertex; }
  [[nodiscard]] bool is_goal(int at) const { return graph.is_goal(at); }
  void successors(int at, auto add) const {
    for (const Action i : out[rank(at)]) add(i, graph.edges[i].to, graph.edges[i].cost);
  }
  void operator()(int at, auto add) const {
    for (const int from : in[rank(at)]) add(from);
  }
  [[nodiscard]] std::size_t rank(int at) const { return static_cast<std::size_t>(at); }
  [[nodiscard]] std::size_t state_count() const { return rank(graph.size); }

  Graph<C> graph;
  std::vector<std::vector<Action>> out;
  std::vector<std::vector<int>> in;
};

/// Edge `i ^ 1` leads back from edge `i`.
template <class C>
struct BothWays : Listed<C> {
  using Listed<C>::Listed;
  [[nodiscard]] std::size_t inverse(std::size_t edge) const { return edge ^ 1U; }
  [[nodiscard]] int unrank(std::uint64_t number) const { return static_cast<int>(number); }
};

/// States own memory.
template <class C, bool unranks>
struct Worded {
  using State = std::string;
  using Action = std::size_t;
  using Cost = C;

  explicit Worded(const Graph<C>& edges) : plain(edges) {}
  static State state(int vertex) { return std::to_string(vertex).append(20, ' '); }
  [[nodiscard]] bool is_goal(const State& at) const { return plain.is_goal(rank(at)); }
  void successors(const State& at, auto add) const {
    plain.successors(rank(at), [&](Action i, int to, C cost) { add(i, state(to), cost); });
  }
  void operator()(const State& at, auto add) const {
    plain(rank(at), [&](int from) { add(state(from)); });
  }
  [[nodiscard]] int rank(const State& at) const { return std::stoi(at); }
  [[nodiscard]] std::size_t state_count() const { return plain.state_count(); }
  [[nodiscard]] State unrank(std::uint64_t number) const
    requires unranks
  {
    return state(static_cast<int>(number));
  }

  Listed<C> plain;
};

/// A deep graph is a path with some edges back.
template <class P>
Graph<typename P::Cost> draw_graph(Random& random, std::uint32_t size, bool is_deep, bool is_even) {
  using Cost = typename P::Cost;
  const auto vertex = [&] { return static_cast<int>(random.below(size)); };
  Graph<Cost> graph{static_cast<int>(size), {}, {static_cast<int>(size) - 1}};
  const auto join = [&](int from, int to) {
    const double units = is_even ? 2 : random.below(4);
    const auto cost = static_cast<Cost>(std::is_integral_v<Cost> ? units : units / 4);
    graph.edges.push_back({from, to, cost});
    if (Reversible<P>) graph.edges.push_back({to, from, cost});
  };
  for (int at = 1; is_deep && at < graph.size; ++at) join(at - 1, at);
  for (std::uint32_t left = is_deep ? size / 8 : size * (Reversible<P> ? 1 : 2); left > 0; --left) {
    const auto [low, high] = std::minmax({vertex(), vertex()});
    is_deep || left % 2 == 0 ? join(high, low) : join(low, high);
  }
  return graph;
}

/// Most are small, some are deep, and the last has layers for several threads to share. Half have
/// one cost for all edges.
template <class P, class Check>
void for_each_graph(const Check& check) {
  constexpr int count = 160;
  Random random(16);
  for (int i = 0; i <= count; ++i) {
    CAPTURE(i);
    const bool is_deep = i % 8 < 2 && i != count;
    const std::uint32_t size = i == count ? 30'000 : 1 + random.below(is_deep ? 200 : 24);
    auto graph = draw_graph<P>(random, size, is_deep, i == count ? !Reversible<P> : i % 2 == 0);
    if (i % 5 == 1) graph.goals.push_back(graph.size / 2);
    check(graph, P(graph));
  }
}

template <class Cost>
Graph<int> with_unit_costs(const Graph<Cost>& graph) {
  Graph<int> unit{graph.size, {}, graph.goals};
  for (const auto& edge : graph.edges) unit.edges.push_back({edge.from, edge.to, 1});
  return unit;
}

// The three share one sweep of the layers, so only the last gets every form.
#define WEND_TEST_RANKED Listed<std::int64_t>, BothWays<float>, WordedWithout
using WordedWith = Worded<std::uint16_t, true>;
using WordedWithout = Worded<double, false>;

TEST_CASE_TEMPLATE("CompactBfs finds the same shortest path on any threads", P, WEND_TEST_RANKED) {
  for_each_graph<P>([](const auto& graph, const P& problem) {
    const auto fewest = distances_to_goal(with_unit_costs(graph))[0];
    const auto cheapest = distances_to_goal(graph)[0];
    const auto result = solve(problem, P::state(0), CompactBfs{});
    REQUIRE(result.status == (fewest ? Status::solved : Status::unsolvable));
    const auto shared = solve(problem, P::state(0), CompactBfs{3});
    CHECK((shared.actions == result.actions && shared.stats.expanded == result.stats.expanded));
    if (!fewest) return;
    CHECK((std::ssize(result.actions) == fewest && result.lower_bound <= cheapest));
    CHECK(cost_of(graph, 0, result.actions) == result.cost);
    CHECK(solve(problem, P::state(0), CompactBfs{}, {.max_cost = *cheapest}).cost == cheapest);
    if (cheapest == 0) return;
    const double less = static_cast<double>(*cheapest) - 0.1;
    CHECK(solve(problem, P::state(0), CompactBfs{}, {.max_cost = less}).status ==
          Status::cost_limit);
  });
}

TEST_CASE_TEMPLATE("CompactBfs counts the layers of the plain reference", P, WEND_TEST_RANKED) {
  for_each_graph<P>([](const auto& graph, const P& problem) {
    Graph<int> reversed = with_unit_costs(graph);
    reversed.goals = {0};
    for (auto& edge : reversed.edges) std::swap(edge.from, edge.to);
    std::vector<std::uint64_t> sizes;
    for (const auto depth : distances_to_goal(reversed)) {
      if (!depth) continue;
      sizes.resize(std::max(sizes.size(), static_cast<std::size_t>(*depth) + 1));
      ++sizes[static_cast<std::size_t>(*depth)];
    }
    for (const int threads : {1, 3}) {
      const Layers layers = count_layers(problem, P::state(0), CompactBfs{threads});
      CHECK(
          (layers.sizes == sizes && !layers.stopped_by && layers.stats.expanded == layers.total()));
    }
  });
}

TEST_CASE_TEMPLATE("a pattern database is exact, and sound after any limit", P, WEND_TEST_RANKED,
                   WordedWith) {
  using Cost = typename P::Cost;
  for_each_graph<P>([](const auto& graph, const P& problem) {
    std::vector<typename P::State> goals;
    goals.reserve(graph.goals.size());
    for (const int goal : graph.goals) goals.push_back(P::state(goal));
    const auto build = [&](int threads, const Limits& limits) {
      if constexpr (Reversible<P>) {
        return PatternDatabase(problem, goals, threads, limits);
      } else {
        return PatternDatabase(problem, goals, problem, threads, limits);
      }
    };
    const auto whole = build(1 + graph.size % 7 % 3, {});
    const auto nearby = build(1, {.max_cost = 3});
    const auto cut = build(2, {.max_expanded = graph.edges.size() / 5});
    const auto cramped = build(1, {.max_bytes = 100 * graph.edges.size()});
    int wrong = 0;
    for (int vertex = 0; const auto& distance : distances_to_goal(graph)) {
      const Cost truth = distance.value_or(std::numeric_limits<Cost>::max());
      const auto state = P::state(vertex++);
      wrong += whole(state) != truth || cut(state) > truth || cramped(state) > truth;
      wrong += truth <= 3 ? nearby(state) != truth : nearby(state) <= 3 || nearby(state) > truth;
    }
    CHECK((wrong == 0 && !whole.stopped_by()));
  });
}

using hanoi::Hanoi;

struct UnrankableHanoi : Hanoi {
  [[nodiscard]] State unrank(std::uint64_t rank) const { return static_cast<State>(rank); }
};

TEST_CASE("four-peg Hanoi takes the Frame-Stewart numbers of moves") {
  for (int disks = 2; const int moves : {3, 5, 9, 13, 17, 25, 33}) {
    const Hanoi problem{disks};
    const auto result = solve(problem, hanoi::start(disks), CompactBfs{2});
    CHECK((result.optimal && result.cost == moves));
    CHECK(replay(problem, hanoi::start(disks), result).back() == 0);
    CHECK(solve(problem, hanoi::start(disks), AStar{hanoi::additive(disks, disks - 1)}).cost ==
          moves);
    ++disks;
  }
  // Layers of many chunks, whose states lie close together: the threads write under locks.
  CHECK(count_layers(Hanoi{9}, 0, CompactBfs{3}).sizes == count_layers(Hanoi{9}, 0).sizes);
  // Enough ranks for the threads to share a scan. 41 moves take 6 bits.
  const PatternDatabase listed(Hanoi{9}, 0U, 2);
  const PatternDatabase scanned(UnrankableHanoi{{9}}, 0U, 2);
  int differ = 0;
  for (hanoi::Pegs pegs = 0; pegs < 1U << 18; ++pegs) differ += listed(pegs) != scanned(pegs);
  CHECK((differ == 0 && listed(hanoi::start(9)) == 41));
  CHECK(listed.bytes() == (6U << 18) / 8 + 43 * sizeof(int));
}

TEST_CASE("a table of the 2x2x2 cube's pieces has the depths of plain search") {
  // Without twists: 5,040 states in wide layers, the last of which look for their neighbours.
  struct Pieces : cube::Corners<7> {
    [[nodiscard]] std::uint64_t state_count() const { return permutation_count(7); }
    [[nodiscard]] std::uint64_t rank(const State& at) const { return rank_permutation(at.piece); }
    [[nodiscard]] State unrank(std::uint64_t rank) const { return Corners::unrank(rank * twists); }
  };
  Pieces pieces;
  for (auto& turn : pieces.turns) turn.twist = {};
  const PatternDatabase table(pieces, pieces.solved, 2);
  int wrong = 0;
  const Layers layers = visit_layers(pieces, pieces.solved, [&](const auto& at, std::size_t depth) {
    wrong += table(at) != static_cast<int>(depth);
  });
  CHECK((wrong == 0 && layers.total() == 5040));
}

TEST_CASE("CompactBfs obeys limits, starts and observers") {
  const Hanoi problem{12};
  const auto from = hanoi::start(12);
  const auto full = solve(Hanoi{16}, from, CompactBfs{}, {.max_bytes = 1 << 20});
  CHECK((full.status == Status::memory_limit && full.stats.expanded == 0));
  const Layers some = count_layers(problem, from, CompactBfs{2}, {.max_expanded = 5000});
  CHECK((some.stopped_by == Status::node_limit && some.stats.expanded == 5000));
  CHECK(solve(problem, from, CompactBfs{2}, {.max_seconds = 0.01}).status == Status::time_limit);
  CHECK(count_layers(problem, from, CompactBfs{2}, {.max_bytes = 2'200'000}).stopped_by ==
        Status::memory_limit);
  const auto nearer = solve_from_any(problem, {from, 15U}, CompactBfs{});
  CHECK((nearer.start == 1 && nearer.cost == 3));
  CHECK_THROWS_AS(solve(Hanoi{2}, from, CompactBfs{}), Error);
  CHECK_THROWS_AS(solve(problem, from, CompactBfs{-1}), Error);

  struct {
    std::uint64_t expanded = 0;
    void on_expand(hanoi::Pegs /*pegs*/) { ++expanded; }
  } counter;
  CHECK(count_layers(Hanoi{8}, 0, CompactBfs{3}, {}, counter).total() == 65'536);
  CHECK(counter.expanded == 65'536);
}

TEST_CASE("a distance that Cost cannot hold is no dead end") {
  for (const std::uint8_t last : std::initializer_list<std::uint8_t>{200, 100}) {
    const Listed<std::uint8_t> dear({4, {{0, 1, 200}, {1, 2, 200}, {2, 3, last}}, {3}});
    const PatternDatabase table(dear, 3, dear);
    CHECK((table(0) == 254 && table(2) == last && table.stopped_by() == Status::cost_overflow));
  }
}

TEST_CASE("a saved pattern database maps again, and a damaged or foreign one is refused") {
  const Scratch folder;
  const PatternFile file{folder / "table", "four pegs"};
  const PatternDatabase built(Hanoi{6}, 0U);
  built.save(file);
  const PatternDatabase mapped(Hanoi{6}, 0U, file);
  int differ = 0;
  for (hanoi::Pegs pegs = 0; pegs < 1U << 12; ++pegs) differ += built(pegs) != mapped(pegs);
  CHECK(differ == 0);

  CHECK_THROWS_AS(PatternDatabase(Hanoi{5}, 0U, file), Error);
  CHECK_THROWS_AS(PatternDatabase(Hanoi{6}, 1U, file), Error);
  CHECK_THROWS_AS(PatternDatabase(Hanoi{6}, 0U, PatternFile{file.path}), Error);
  CHECK_THROWS_AS(PatternDatabase(Hanoi{6}, 0U, PatternFile{folder / "missing"}), Error);
  CHECK_THROWS_AS(built.save({folder / "missing/table"}), Error);
  CHECK_THROWS_AS(PatternDatabase(Hanoi{6}, 0U, 1, {.max_bytes = 10}).save(file), Error);

  const std::string whole = read_file(file.path);
  for (std::size_t at = 0; at < whole.size(); at += at < 48 ? 1 : 41) {
    std::string damaged = whole;
    damaged[at] ^= 4;
    for (const std::string& bytes : {damaged, whole.substr(0, at)}) {
      write_file(file.path + "2", bytes);
      CHECK_THROWS_AS(PatternDatabase(Hanoi{6}, 0U, PatternFile{file.path + "2", file.name}),
                      Error);
    }
  }

  Graph<std::int64_t> graph{3, {{0, 1, 2}, {1, 2, 3}}, {2}};
  const Listed one_way(graph);
  PatternDatabase(one_way, 2, one_way).save(file);
  CHECK(PatternDatabase(one_way, 2, one_way, file)(0) == 5);
  graph.edges[0].cost = 1;
  const Listed cheaper(graph);
  CHECK_THROWS_AS(PatternDatabase(cheaper, 2, cheaper, file), Error);
}

TEST_CASE("a small table's file is refused for a change at the far end") {
  const Scratch folder;
  const PatternFile file{folder / "table"};
  Graph<std::int64_t> line{10'000, {}, {0}};
  for (int at = 1; at < line.size; ++at) line.edges.push_back({at, at - 1, 2});
  const Listed saved(line);
  line.edges.back().cost = 1;
  const Listed changed(line);
  PatternDatabase(saved, 0, saved).save(file);
  CHECK_THROWS_AS(PatternDatabase(changed, 0, changed, file), Error);

  // Bounds serve any problem for which they hold.
  PatternDatabase(saved, 0, saved, {.max_cost = 10}).save(file);
  const PatternDatabase bounds(changed, 0, changed, file);
  CHECK((bounds(5) == 10 && bounds(9000) == 12 && bounds.stopped_by() == Status::cost_limit));
}

TEST_CASE("16 distances take 4 bits, and a dead end besides takes a fifth") {
  Graph<std::int64_t> graph{640, {}, {0}};
  for (int at = 1; at < graph.size; ++at) graph.edges.push_back({at, std::min(at - 1, 14), 1});
  const Listed whole(graph);
  const PatternDatabase table(whole, 0, whole);
  CHECK((table(0) == 0 && table(14) == 14 && table(639) == 15 && table.bytes() == 320 + 16 * 8));
  graph.edges.pop_back();
  const Listed cut_off(graph);
  CHECK(PatternDatabase(cut_off, 0, cut_off).bytes() == 400 + 17 * 8);
}

TEST_CASE("a false inverse and a missing predecessor are errors") {
  const BothWays<float> uphill({3, {{0, 1, 1}, {1, 0, 1}, {1, 2, 5}, {2, 1, 1}}, {0}});
  CHECK_THROWS_AS(PatternDatabase(uphill, 0), Error);
  CHECK(PatternDatabase(uphill, 0, uphill)(2) == 2);

  Listed<std::int64_t> forgetful({3, {{1, 0, 1}, {2, 1, 1}, {2, 0, 1}}, {0}});
  forgetful.in[0] = {1};
  CHECK_THROWS_AS(PatternDatabase(forgetful, 0, forgetful), Error);
}

/// A row of cells, longer than a named table is checked whole for, with a door near its far end.
struct Corridor {
  using State = int;
  using Action = int;
  using Cost = int;
  static constexpr int cells = 300'000;
  static constexpr int door = cells - 10;

  static bool is_goal(int at) { return at == 0; }
  void successors(int at, auto add) const {
    for (const int to : {at - 1, at + 1}) {
      if (to >= 0 && to < cells && (*is_open || std::max(at, to) != door)) add(to - at, to);
    }
  }
  static int inverse(int step) { return -step; }
  [[nodiscard]] int rank(int at) const { return at % ranks; }
  static int state_count() { return cells; }

  std::shared_ptr<bool> is_open = std::make_shared<bool>(false);
  int ranks = cells;
};

TEST_CASE("a table with no name is checked whole as it loads, and ranks that collide are named") {
  const wend_test::Scratch folder;
  const PatternFile file{folder / "corridor"};
  const Corridor corridor;
  for (const Limits& limits : {Limits{.max_cost = 50}, Limits{}}) {
    PatternDatabase(corridor, 0, limits).save(file);
    CHECK(PatternDatabase(corridor, 0, file)(42) == 42);
  }
  *corridor.is_open = true;
  CHECK_THROWS_WITH_AS(PatternDatabase(corridor, 0, file), doctest::Contains("another problem"),
                       Error);
  CHECK_THROWS_WITH_AS(PatternDatabase(Corridor{.ranks = 100}, 0),
                       doctest::Contains("rank is the same"), Error);
}

TEST_CASE("a table owns its problem, and gives no estimate once its revision has passed") {
  struct Unique : Corridor {
    [[nodiscard]] std::uint64_t revision() const { return *is_open ? 1 : 0; }
    [[nodiscard]] int rank(int at) const { return at + *first; }
    std::unique_ptr<int> first = std::make_unique<int>(0);
  };
  Unique shut;
  const auto is_open = shut.is_open;
  const PatternDatabase table(std::move(shut), 0);
  CHECK(table(42) == 42);
  CHECK(table(Corridor::door) == std::numeric_limits<int>::max());

  // Another copy of the world has changed; then the table's own.
  const Unique opened;
  *opened.is_open = true;
  CHECK(detail::up_to_date(table, opened)(Corridor::door) == 0);
  CHECK(detail::up_to_date(table, Unique{})(42) == 42);
  const Projection same{table, [](int at) { return at; }};
  CHECK(detail::up_to_date(same, opened)(Corridor::door) == std::numeric_limits<int>::max());
  *is_open = true;
  CHECK(table(Corridor::door) == 0);
}

TEST_CASE("without a revision, a table's dead ends prove nothing, and the search finds out") {
  const Corridor corridor;
  const PatternDatabase table(corridor, 0);
  CHECK(solve(corridor, Corridor::door, AStar{table}).status == Status::unsolvable);
  *corridor.is_open = true;
  CHECK(solve(corridor, Corridor::door, AStar{table}).cost == Corridor::door);
  CHECK(detail::up_to_date(MaxOf{std::vector{table}}, corridor)(Corridor::door) ==
        Corridor::door - 1);
  const Projection moved{table, [by = 1](int at) { return at + by; }};
  CHECK(detail::up_to_date(SumOf{std::vector{moved}}, corridor)(Corridor::door) ==
        Corridor::door - 1);
}

TEST_CASE("sums and maxima keep dead ends, and make none") {
  constexpr int dead_end = std::numeric_limits<int>::max();
  const auto same = [](int n) { return n; };
  const auto is_odd = [](int n) { return n % 2 != 0; };
  CHECK(SumOf{same, is_odd, Projection{same, [](int n) { return n / 2; }}}(7) == 11);
  CHECK(SumOf{is_odd, is_odd}(1) == 2);
  CHECK(SumOf{std::vector(3, same)}(2) == 6);
  CHECK(SumOf{same, is_odd}(dead_end) == dead_end);
  CHECK(SumOf{same, same}(dead_end - 1) == dead_end - 1);
  CHECK(MaxOf{same, [](int /*n*/) { return 2.5; }}(2) == 2.5);
  CHECK(MaxOf{same}(-3) == 0);
}

}  // namespace compact_test
