// What a search may claim, and how much work it may do, whatever its heuristic is.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <vector>

#include "wend/wend.hpp"

namespace honest_claims_test {

using namespace wend;

TEST_CASE("a score that is no lower bound proves nothing") {
  const auto counting = make_problem<int>(
      [](int n, auto add) {
        if (n < 120) add(n + 1), add(n * 3);
      },
      [](int n) { return n == 90; });
  const int least = solve(counting, 1, Dijkstra{}).cost;
  const auto score = [](int n) { return (90 - n) * (90 - n); };
  const auto check = [&](const auto& strategy) {
    const auto result = solve(counting, 1, strategy);
    CHECK((result && !result.optimal && result.lower_bound == 0));
  };
  check(Greedy{score});
  check(Beam{score, 2});
  check(AStar{score});
  check(ParallelAStar{score});
  check(WeightedAStar{score, 3});
  check(Anytime{score});
  check(IdaStar{score});
  check(Stages{Greedy{score}, AStar{score}});
  CHECK_THROWS_WITH(all_best_paths(counting, 1, score), doctest::Contains("overestimates"));
  CHECK_THROWS_WITH(k_best_paths(counting, 1, 2, score), doctest::Contains("overestimates"));
  const auto staged = solve(counting, 1, Stages{Greedy{score}, AStar{score}, Dijkstra{}});
  CHECK((staged.optimal && staged.cost == least));

  // Too high at one state only, and by less than the weight hides.
  const auto line =
      make_problem<int>([](int n, auto add) { add(n + 1); }, [](int n) { return n == 9; });
  CHECK(solve(line, 0, WeightedAStar{[](int n) { return n == 8 ? 3 : 0; }, 2}).lower_bound == 0);
}

TEST_CASE("a search from both ends refuses a second goal") {
  const auto both_ways = [](int n, auto add) { add(n - 1), add(n + 1); };
  for (const int other : {3, 28}) {
    const auto line = make_problem<int>(both_ways, [=](int n) { return n == other || n == 30; });
    CHECK_THROWS_WITH_AS(solve(line, 0, Bidirectional{30, both_ways}), doctest::Contains("is_goal"),
                         Error);
    CHECK_THROWS_AS(solve(line, 0, BidirectionalDijkstra{30, both_ways}), Error);
  }
}

/// An open square with a bay that faces the start, and the goal behind it.
constexpr int side = 120;
constexpr int start = 60 * side + 4;
constexpr int goal = 55 * side + 115;
const auto bay = make_problem<int, double>(
    [](int at, auto add) {
      const auto is_wall = [](int cell) {
        const int x = cell % side;
        const int y = cell / side;
        return x % (side - 1) == 0 || y % (side - 1) == 0 || (x == 90 && std::abs(y - 60) <= 45) ||
               (std::abs(y - 60) == 45 && std::abs(x - 60) <= 30);
      };
      for (const int dy : {-side, 0, side}) {
        for (const int dx : {-1, 0, 1}) {
          if (dx + dy == 0 || is_wall(at + dx) || is_wall(at + dy) || is_wall(at + dx + dy))
            continue;
          add(at + dx + dy, dx != 0 && dy != 0 ? std::numbers::sqrt2 : 1);
        }
      }
    },
    [](int at) { return at == goal; });
const auto octile = [](int at) {
  const int dx = std::abs(at % side - goal % side);
  const int dy = std::abs(at / side - goal / side);
  return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
};

TEST_CASE("weighted A* does less than A*, and anytime search soon has a good path") {
  const auto best = solve(bay, start, AStar{octile});
  for (const double weight : {1.2, 2.0, 5.0}) {
    const auto result = solve(bay, start, WeightedAStar{octile, weight});
    CHECK((result.cost <= weight * best.cost && result.stats.expanded <= best.stats.expanded));
  }
  const auto first = solve(bay, start, Anytime{octile}, {.max_expanded = best.stats.expanded});
  CHECK((first && first.cost < 1.5 * best.cost && first.lower_bound <= best.cost));
  CHECK(solve(bay, start, Anytime{octile}).cost == doctest::Approx(best.cost));
}

TEST_CASE("under a cost limit the partial path gets as near as the limit allows") {
  const auto check = [](const auto& strategy) {
    const auto result = solve(bay, start, strategy, {.max_cost = 20});
    REQUIRE((result.status == Status::cost_limit && !result.partial.empty()));
    double nearest = octile(start);
    for (const auto& [cell, cost] : distances(bay, start, {.max_cost = 20})) {
      nearest = std::min(nearest, octile(cell));
    }
    CHECK(octile(result.partial.back()) == nearest);
  };
  check(AStar{octile});
  check(ParallelAStar{octile});
  check(WeightedAStar{octile, 2});
}

}  // namespace honest_claims_test
