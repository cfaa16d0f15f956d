// Right answers whatever the compiler does with floating point: CI also builds this file with
// -ffast-math, and for x87. Each truth is worked out in whole numbers.
#include <doctest/doctest.h>

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>
#include <wend/wend.hpp>

namespace ports_real_test {

using namespace wend;
using Cell = std::pair<int, int>;

TEST_CASE("whole costs need no infinity for a limit that is not set") {
  const auto line = make_problem<int>([](int n, auto add) { add(n + 1), add(n * 2); },
                                      [](int n) { return n == 100; });
  CHECK(solve(line, 1, Bfs{}).cost == 8);
  CHECK(solve(line, 1, Bfs{}, {.max_cost = 7}).status == Status::cost_limit);
  CHECK(solve(line, 1, IterativeDeepening{}, {.max_seconds = 1000}).optimal);
  CHECK(to_string(Limits{.max_bytes = 1}) == "at most 1 bytes");
}

/// Steps right cost 0.1 and steps down 0.7, so every way across costs the same but for rounding.
template <class Cost>
void check_equal_ways(int side, std::uint64_t ways) {
  const auto right = static_cast<Cost>(0.1);
  const auto down = static_cast<Cost>(0.7);
  const auto field = make_problem<Cell, Cost>(
      [=](Cell at, auto add) {
        if (at.first < side) add(Cell{at.first + 1, at.second}, right);
        if (at.second < side) add(Cell{at.first, at.second + 1}, down);
      },
      [=](Cell at) { return at == Cell{side, side}; });
  const auto exact = [=](Cell at) {
    return static_cast<Cost>(side - at.first) * right + static_cast<Cost>(side - at.second) * down;
  };
  CHECK(all_best_paths(field, {0, 0}).count() == ways);
  CHECK(all_best_paths(field, {0, 0}, exact).count() == ways);
  const auto check = [&](const auto& result) {
    CHECK(result.optimal);
    CHECK(std::abs(static_cast<double>(result.cost) * 10 - 8 * side) < 0.01);
  };
  check(solve(field, {0, 0}, Dijkstra{}));
  check(solve(field, {0, 0}, AStar{exact}));
  check(solve(field, {0, 0}, IdaStar{exact}));
}

TEST_CASE("paths that add the same real costs in another order are equally good") {
  check_equal_ways<double>(6, 924);
  check_equal_ways<double>(15, 155'117'520);
  check_equal_ways<float>(10, 184'756);
}

TEST_CASE("the error of a sum is exact") {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const auto a = static_cast<std::int64_t>(random.below(1U << 24)) << 8;
    const auto b = static_cast<std::int64_t>(random.below(1U << 24));
    const auto sum = detail::PathCost<float>{static_cast<float>(a)}.plus(static_cast<float>(b));
    if (sum.error > 0 && sum.error < 1) continue;
    REQUIRE(static_cast<std::int64_t>(sum.sum) + static_cast<std::int64_t>(sum.error) == a + b);
  }
}

TEST_CASE("an infinite cost is a wall, and a sum that is too large is reported") {
  const auto ending = [](std::uint64_t bits) {
    const volatile std::uint64_t read_later = bits;
    const auto line = make_problem<int, double>(
        [&](int n, auto add) { add(n + 1, std::bit_cast<double>(std::uint64_t{read_later})); },
        [](int n) { return n == 3; });
    return solve(line, 0, Dijkstra{}).status;
  };
  CHECK(ending(std::uint64_t{0x7ff} << 52) == Status::unsolvable);
  CHECK(ending(std::uint64_t{0x7fe} << 52) == Status::cost_overflow);
  CHECK(ending(std::uint64_t{0x3ff} << 52) == Status::solved);
  CHECK_THROWS_AS(ending(std::uint64_t{0xfff} << 51), Error);  // NaN.
}

}  // namespace ports_real_test
