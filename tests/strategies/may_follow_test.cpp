// `may_follow` against exhaustive search, alone and beside a table and the check for cycles.
#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "support/graphs.hpp"
#include "support/scratch.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/depth_first.hpp"
#include "wend/strategies/iterative_deepening.hpp"
#include "wend/strategies/long_proof.hpp"

namespace may_follow_test {

using namespace wend;

/// Three dials on one number each. An action adds to one dial, so those of different dials commute,
/// and those of one dial too.
template <class C>
struct Dials {
  using State = int;
  using Action = std::size_t;
  using Cost = C;

  struct Turn {
    int unit;  // 1, size or size * size.
    int by;
    Cost cost;
  };

  [[nodiscard]] int turned(int state, Action action, int times) const {
    const Turn& turn = turns[action];
    const int dial = state / turn.unit % size;
    return state + ((dial + times * turn.by) % size - dial) * turn.unit;
  }
  [[nodiscard]] bool is_goal(int state) const { return state == goal; }
  /// The listed order is not the allowed one, so that a state is often first reached by an action
  /// after which its best way on is forbidden.
  [[nodiscard]] bool may_follow(Action last, Action next) const {
    return priority[last] <= priority[next];
  }

  int size = 0;
  int goal = 0;
  std::vector<Turn> turns{};
  std::vector<std::uint32_t> priority{};
};

template <class Cost>
struct Copied : Dials<Cost> {
  void successors(int state, auto add) const {
    for (std::size_t i = 0; i < this->turns.size(); ++i) {
      add(i, this->turned(state, i, 1), this->turns[i].cost);
    }
  }
};

template <class Cost>
struct Turned : Dials<Cost> {
  void actions(int /*state*/, auto add) const {
    for (std::size_t i = 0; i < this->turns.size(); ++i) add(i);
  }
  void apply(int& state, std::size_t i) const { state = this->turned(state, i, 1); }
  void undo(int& state, std::size_t i) const { state = this->turned(state, i, this->size - 1); }
  [[nodiscard]] Cost cost(int /*state*/, std::size_t i) const { return this->turns[i].cost; }
};

template <class Cost>
Dials<Cost> random_dials(Random& random, Cost unit, std::uint32_t least_cost) {
  const auto below = [&](int n) { return static_cast<int>(random.below(std::uint32_t(n))); };
  const int size = 2 + below(4);
  Dials<Cost> dials{size, below(size * size * size)};
  for (int count = 3 + below(4); count > 0; --count) {
    const int dial = count % 3;
    const auto cost = static_cast<Cost>(least_cost + random.below(3)) * unit;
    dials.turns.push_back({dial == 0 ? 1 : dial == 1 ? size : size * size, below(size), cost});
    dials.priority.push_back(random.below(100));
  }
  return dials;
}

/// The same states and actions, with no rule.
template <class Cost>
wend_test::Graph<Cost> as_graph(const Dials<Cost>& dials) {
  wend_test::Graph<Cost> graph{dials.size * dials.size * dials.size, {}, {dials.goal}};
  for (int state = 0; state < graph.size; ++state) {
    for (std::size_t i = 0; i < dials.turns.size(); ++i) {
      graph.edges.push_back({state, dials.turned(state, i, 1), dials.turns[i].cost});
    }
  }
  return graph;
}

template <class Cost>
void check_answer(const Dials<Cost>& dials, const Result<std::size_t, Cost>& result,
                  std::optional<Cost> distance) {
  REQUIRE(result.status == (distance ? Status::solved : Status::unsolvable));
  if (!distance) return;
  int state = 0;
  for (const std::size_t action : result.actions) state = dials.turned(state, action, 1);
  CHECK(state == dials.goal);
  CHECK(std::abs(result.cost - *distance) < 1e-9);
}

template <class P>
void check_tables(typename P::Cost unit) {
  Random random(5);
  for (std::uint32_t trial = 0; trial < 300; ++trial) {
    const P dials{random_dials(random, unit, trial % 2)};  // Every other has free actions.
    const auto graph = as_graph(dials);
    const auto distance = wend_test::distances_to_goal(graph)[0];
    const auto estimates = wend_test::admissible_estimates(graph, random);
    for (const std::uint64_t bytes : {0U, 200U, 100'000U}) {
      const IdaStar strategy{estimates, trial % 3 == 0 ? 2 : 1, bytes};
      check_answer(dials, solve(dials, 0, strategy), distance);
    }
  }
}

TEST_CASE("may_follow keeps IDA* optimal beside a table, free cycles and sums that round" *
          doctest::test_suite("threads")) {
  check_tables<Turned<int>>(1);
  check_tables<Copied<double>>(0.1);
}

TEST_CASE("BfsTree keeps the fewest actions, and searches with a record ignore may_follow") {
  Random random(6);
  for (int trial = 0; trial < 200; ++trial) {
    Turned<int> dials{random_dials(random, 1, 1)};
    for (auto& turn : dials.turns) turn.cost = 1;
    const auto distance = wend_test::distances_to_goal(as_graph(dials))[0];
    check_answer(dials, solve(dials, 0, Bfs{}), distance);
    CHECK(static_cast<bool>(solve(dials, 0, DepthFirst{})) == distance.has_value());
    if (distance) check_answer(dials, solve(dials, 0, BfsTree{}), distance);
  }
}

/// Counters that only rise, and must be raised in order. There is one path to each state.
struct Counters {
  using State = int;  // Two decimal digits for each.
  using Action = int;
  using Cost = int;

  static bool is_goal(int state) { return state == 6'05'04'03; }
  static void actions(int /*state*/, auto add) {
    for (const int unit : {1'00'00'00, 1, 1'00'00, 1'00}) add(unit);
  }
  static void apply(int& state, int unit) { state += unit; }
  static void undo(int& state, int unit) { state -= unit; }
  static bool may_follow(int last, int next) { return last <= next; }
};

TEST_CASE("may_follow leaves one order, on threads and across checkpoints" *
          doctest::test_suite("threads")) {
  std::vector<int> in_order;
  for (int unit = 1, count = 3; count <= 6; unit *= 100, ++count) {
    in_order.insert(in_order.end(), std::size_t(count), unit);
  }
  const auto by_layers = solve(Counters{}, 0, BfsTree{}, {.max_expanded = 100'000});
  CHECK(by_layers.actions == in_order);
  CHECK(by_layers.stats.enqueued <= 22 * 21 * 20 * 19 / 24);  // The states within 18 actions.

  for (const int threads : {1, 3}) {
    const auto result = solve(Counters{}, 0, IterativeDeepening{threads});
    CHECK(result.actions == in_order);
    // The states within each bound up to 18, against 4^18 paths.
    CHECK(result.stats.expanded <= 23 * 22 * 21 * 20 * 19 / 120);

    const wend_test::Scratch folder;
    const LongProof proof{detail::no_estimate,
                          {.threads = threads, .checkpoint_file = folder / "saved", .label = "x"}};
    ResultOf<Counters> resumed;
    for (std::uint64_t limit = 500; !resumed; limit *= 2) {
      resumed = solve(Counters{}, 0, proof, {.max_expanded = limit});
    }
    CHECK(resumed.optimal);
    CHECK(resumed.actions == in_order);
  }
}

/// Any order of its two actions is allowed.
struct Lattice : Counters {
  static bool is_goal(int state) { return state == 20'20; }
  static void actions(int /*state*/, auto add) { add(1), add(1'00); }
  static bool may_follow(int /*last*/, int /*next*/) { return true; }
};

TEST_CASE("a table still drops the duplicates that may_follow lets through") {
  const IdaStar strategy{detail::no_estimate, 1, 1 << 20};
  CHECK(solve(Lattice{}, 0, strategy, {.max_expanded = 100'000}).cost == 40);
}

}  // namespace may_follow_test
