// The generic library on any toolchain: this file needs no exceptions, RTTI, threads or files.
#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <vector>
#include <wend/wend.hpp>

namespace ports_generic_test {

const auto no_estimate = [](const auto& /*state*/) { return 0; };

/// The fewest steps from 1 to n, each adding one or doubling, read off its binary digits.
int fewest_steps(int n) { return n == 1 ? 0 : 1 + fewest_steps(n % 2 == 0 ? n / 2 : n - 1); }

struct Doubling {
  using State = int;
  using Action = int;
  using Cost = int;

  [[nodiscard]] bool is_goal(int n) const { return n == goal; }
  template <class Add>
  void successors(int n, Add add) const {
    if (n + 1 <= most) add(0, n + 1, 1);
    if (n <= most / 2) add(1, n * 2, 1);
    if (source != nullptr && n == 500) source->request_stop();
  }

  int goal = 0;
  int most = 1 << 30;
  wend::StopSource* source = nullptr;
};

TEST_CASE("the exact strategies find the fewest steps, and the others a path") {
  for (const int goal : {1, 100, 255}) {
    const Doubling problem{goal, goal};
    const auto check = [&](const auto& strategy, bool is_exact) {
      const auto result = wend::solve(problem, 1, strategy);
      REQUIRE(result.status == wend::Status::solved);
      int n = 1;
      for (const int action : result.actions) n = action == 0 ? n + 1 : n * 2;
      CHECK(n == goal);
      if (is_exact) CHECK(result.cost == fewest_steps(goal));
    };
    check(wend::Bfs{}, true);
    check(wend::AStar{no_estimate}, true);
    check(wend::IdaStar{no_estimate, 2}, true);
    check(wend::Beam{no_estimate, 300}, false);
    CHECK(wend::distances(problem, 1).cost(goal) == fewest_steps(goal));
  }
}

TEST_CASE("every limit ends in its status") {
  using wend::Status;
  const auto check = [](const auto& strategy) {
    CHECK(wend::solve(Doubling{}, 1, strategy, {.max_expanded = 99}).status == Status::node_limit);
    CHECK(wend::solve(Doubling{}, 1, strategy, {.max_seconds = 0.01}).status == Status::time_limit);
    CHECK(wend::solve(Doubling{}, 1, strategy, {.max_bytes = 100}).status == Status::memory_limit);
    wend::StopSource source;
    CHECK(wend::solve(Doubling{.source = &source}, 1, strategy, {.stop = source.get_token()})
              .status == Status::cancelled);
    CHECK(source.stop_requested());
    CHECK_FALSE(source.request_stop());
  };
  check(wend::Bfs{});
  check(wend::AStar{no_estimate});
  check(wend::IdaStar{no_estimate, 2});
}

TEST_CASE("blocks of some megabytes are taken and given back") {
  for (int round = 0; round < 2; ++round) {
    const auto result = wend::solve(Doubling{0, 300'000}, 1, wend::Bfs{}, {.max_bytes = 40 << 20});
    CHECK(result.status == wend::Status::unsolvable);
    CHECK(result.stats.expanded == 300'000);
  }
}

TEST_CASE("the default memory limit leaves room in the address space") {
  CHECK(wend::Limits{}.max_bytes <= SIZE_MAX / 4 + 1);
}

#ifdef __EMSCRIPTEN__
TEST_CASE("the default memory limit fits WebAssembly's heap") {
  CHECK(wend::solve(Doubling{}, 1, wend::Bfs{}).status == wend::Status::memory_limit);
}
#endif

}  // namespace ports_generic_test
