#include "wend/strategies/beam.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "support/graphs.hpp"
#include "support/tiles_reference.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/anytime.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"

namespace beam_test {

using namespace wend;
using wend_test::Estimates;
using wend_test::Graph;

template <class Cost>
void check_random_graphs(Cost unit) {
  Random random(4);
  int gave_up = 0;
  for (int i = 0; i < 3000; ++i) {
    const auto graph = wend_test::random_graph<Cost>(random, 14, unit);
    const auto estimates = wend_test::admissible_estimates(graph, random);
    const auto truth = wend_test::distances_to_goal(graph)[0];

    const auto exact = solve(graph, 0, Anytime{estimates});
    REQUIRE(exact.status == (truth ? Status::solved : Status::unsolvable));
    REQUIRE(exact.optimal == truth.has_value());
    if (truth) REQUIRE(wend_test::cost_of(graph, 0, exact.actions) == truth);

    for (const std::size_t width : {1U, 2U, 100U}) {
      const auto result = solve(graph, 0, Beam{estimates, width});
      if (width == 100) REQUIRE((truth ? result && result.cost == truth : !result));
      REQUIRE(result.lower_bound == 0);
      if (result) {
        REQUIRE(wend_test::cost_of(graph, 0, result.actions) == result.cost);
      } else {
        REQUIRE(result.status == Status::gave_up);
        gave_up += static_cast<int>(truth.has_value());
      }
    }
  }
  CHECK(gave_up > 0);
}

TEST_CASE("Beam and Anytime agree with the reference on random graphs") {
  check_random_graphs<std::uint8_t>(1);
  check_random_graphs<double>(0.25);
}

TEST_CASE("Beam and Anytime keep within a cost limit, and tell it from there being no path") {
  Random random(13);
  for (int i = 0; i < 1000; ++i) {
    const auto graph = wend_test::random_graph<double>(random, 14, 0.25);
    const auto estimates = wend_test::admissible_estimates(graph, random);
    const auto truth = wend_test::distances_to_goal(graph)[0];
    if (!truth) continue;
    const double limit = random.below(12) / 4.0;
    const auto exact = solve(graph, 0, Anytime{estimates}, {.max_cost = limit});
    REQUIRE(exact.status == (truth <= limit ? Status::solved : Status::cost_limit));
    REQUIRE((exact ? exact.cost == truth : exact.lower_bound <= truth));
    const auto wide = solve(graph, 0, Beam{estimates}, {.max_cost = limit});
    REQUIRE((truth <= limit ? wide && wide.cost == truth : wide.status == Status::gave_up));
    const auto narrow = solve(graph, 0, Beam{estimates, 1}, {.max_cost = limit});
    REQUIRE((narrow ? narrow.cost <= limit : narrow.status == Status::gave_up || truth > limit));
  }
}

TEST_CASE("Beam and Anytime stop at dead ends and walls, and lead as near as they came") {
  static constexpr double wall = std::numeric_limits<double>::infinity();
  const auto steps = [](int n, auto add) {
    add(n + 1, 1.0);
    add(-1, wall);
  };
  const auto line = make_problem<int, double>(steps, [](int n) { return n == -1; });
  const auto nearest_at_70 = [](int n) { return n == 3000 ? wall : 1.0 + std::abs(n - 70); };
  const auto exhausted = solve(line, 0, Anytime{nearest_at_70});
  CHECK((exhausted.status == Status::unsolvable && exhausted.partial.size() == 70));
  const auto beam = solve(line, 0, Beam{nearest_at_70, 1});
  CHECK((beam.stats.expanded == 3000 && beam.partial == exhausted.partial));
  CHECK(solve(line, 0, Beam{nearest_at_70}, {.max_expanded = 900}).partial == exhausted.partial);
  CHECK(solve(line, 3000, Anytime{nearest_at_70}).stats.expanded == 0);
}

TEST_CASE("A* takes sums that differ by rounding as ties, and no others") {
  using Cell = std::pair<int, int>;
  static constexpr double diagonal = std::numbers::sqrt2;
  const auto steps = [](Cell at, auto add) {
    add({at.first + 1, at.second}, 1.0);
    add({at.first + 1, at.second + 1}, diagonal);
  };
  for (int rise = 50; rise < 250; rise += 7) {
    const auto field =
        make_problem<Cell, double>(steps, [=](Cell at) { return at == Cell{300, rise}; });
    const auto octile = [=](Cell at) {
      const int dx = std::abs(300 - at.first);
      const int dy = std::abs(rise - at.second);
      return std::max(dx, dy) + (diagonal - 1) * std::min(dx, dy);
    };
    const auto result = solve(field, {0, 0}, AStar{octile});
    CHECK((result.optimal && result.stats.expanded == 300));
  }
  const Graph<float> close{3, {{0, 2, 2'000'007}, {0, 1, 2'000'000}, {1, 2, 6}}, {2}};
  CHECK(solve(close, 0, Anytime{Estimates<float>{{0, 0, 0}}}).cost == 2'000'006);
}

TEST_CASE("a beam stops within one expansion, and its path keeps within the memory limit") {
  wend::StopSource stop;
  int asked = 0;
  const auto wide = [](int n, auto add) {
    for (int i = 1; i <= 100'000; ++i) add(n + i);
  };
  const auto never = [](int /*n*/) { return false; };
  const auto asks = [&](int /*n*/) { return ++asked == 100 && stop.request_stop() ? 1 : 0; };
  const auto cut = solve(make_problem<int>(wide, never), 0, Beam{asks}, {.stop = stop.get_token()});
  CHECK((cut.status == Status::cancelled && asked <= 100 + 8));

  const auto verbose = make_problem_with_actions<int, std::string>(
      [](int n, auto add) { add(std::string(100'000, 'a'), n + 1); }, never);
  const auto full = solve(verbose, 0, Beam{asks, 1}, {.max_bytes = 20'000'000});
  CHECK((full.status == Status::memory_limit && full.partial.size() < 25));
}

TEST_CASE("Beam and Anytime report a sum that overflows, and reject a bad cost or width") {
  const Graph<std::uint8_t> dear{3, {{0, 1, 200}, {1, 2, 100}}, {2}};
  const Estimates<std::uint8_t> none{{0, 0, 0}};
  CHECK(solve(dear, 0, Beam{none}).status == Status::cost_overflow);
  CHECK(solve(dear, 0, Anytime{none}).status == Status::cost_overflow);
  CHECK_THROWS_AS(solve(dear, 0, Beam{none, 0}), Error);

  for (const double cost : {-1.0, std::numeric_limits<double>::quiet_NaN()}) {
    const Graph<double> bad{2, {{0, 1, cost}}, {1}};
    CHECK_THROWS_AS(solve(bad, 0, Anytime{Estimates<double>{{0, 0}}}), Error);
  }
}

TEST_CASE("Anytime copes with an inconsistent heuristic and with several starts") {
  const Graph<double> graph{4, {{0, 1, 3}, {1, 2, 3}, {2, 3, 3}, {0, 2, 8}, {0, 3, 10}}, {3}};
  const Anytime strategy{Estimates<double>{{9, 6, 0, 0}}};
  CHECK(solve(graph, 0, strategy).cost == 9);
  const auto result = solve_from_any(graph, std::vector{0, 0, 1}, strategy);
  CHECK(result.start == 2);
  CHECK(result.cost == 6);
}

TEST_CASE("Anytime reports each better solution with its bound") {
  struct Log {
    std::vector<Result<tiles::Move, int>> solutions;
    void on_solution(const Result<tiles::Move, int>& result) { solutions.push_back(result); }
  } log;
  const tiles::Puzzle<3> puzzle;
  const tiles::Board<3> hardest{8, 6, 7, 2, 5, 4, 3, 0, 1};
  const auto result = solve(puzzle, hardest, Anytime{tiles::Manhattan(puzzle)}, {}, log);
  CHECK(result.cost == 31);
  CHECK(result.optimal);
  REQUIRE(log.solutions.size() > 1);
  int last = std::numeric_limits<int>::max();
  for (const auto& solution : log.solutions) {
    CHECK(wend_test::reaches(hardest, solution.actions, puzzle.goal()));
    CHECK(solution.cost < std::exchange(last, solution.cost));
    CHECK(solution.lower_bound >= 21);
    CHECK(solution.lower_bound <= 31);
  }
}

TEST_CASE("Beam and Anytime obey each limit in an endless space") {
  const auto words = make_problem<std::string>(
      [](const std::string& word, auto add) {
        add(word + 'a');
        add(word + 'b');
      },
      [](const std::string& word) { return word == "c"; });
  const auto none = [](const std::string& /*word*/) { return 0; };
  const wend::StopSource source;
  source.request_stop();
  const auto check = [&](const auto& strategy) {
    const auto cut = solve(words, "", strategy, {.max_expanded = 500});
    CHECK(cut.status == Status::node_limit);
    CHECK(cut.stats.expanded == 500);
    CHECK_FALSE(cut.partial.empty());
    const auto full = solve(words, "", strategy, {.max_bytes = 1 << 20});
    CHECK(full.status == Status::memory_limit);
    CHECK(full.stats.peak_bytes <= 1 << 20);
    CHECK(solve(words, "", strategy, {.max_seconds = 0}).status == Status::time_limit);
    CHECK(solve(words, "", strategy, {.stop = source.get_token()}).status == Status::cancelled);
  };
  check(Beam{none, 8});
  check(Anytime{none});
}

TEST_CASE("Selection by counting keeps what a stable sort keeps") {
  Random random(5);
  for (int i = 0; i < 500; ++i) {
    std::vector<std::int32_t> scores(1 + random.below(300));
    const std::uint32_t spread = 1U << random.below(31);
    for (auto& score : scores) score = static_cast<std::int32_t>(random.below(spread)) - 1000;
    const std::size_t count = 1 + random.below(300);

    std::vector<std::uint32_t> expected(scores.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return scores[a] < scores[b]; });
    expected.resize(std::min(count, scores.size()));

    std::vector<std::uint32_t> room(detail::selection_room(scores.size()));
    const auto kept = detail::select_best<std::int32_t>(scores, count, room);
    REQUIRE(std::is_permutation(kept.begin(), kept.end(), expected.begin(), expected.end()));
  }
}

}  // namespace beam_test
