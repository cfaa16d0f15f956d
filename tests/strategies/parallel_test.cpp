// What only the parallel strategies promise. every_strategy_test.cpp has the rest, on one thread.
#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "problems/sokoban.hpp"
#include "support/graphs.hpp"
#include "support/scratch.hpp"
#include "support/wide.hpp"

namespace parallel_test {

using namespace wend;
using namespace wend_test;

TEST_SUITE_BEGIN("threads");

template <class R>
void check_same(const R& a, const R& b) {
  REQUIRE(a.status == b.status);
  REQUIRE((a.actions == b.actions && a.start == b.start && a.partial == b.partial));
  REQUIRE((a.cost == b.cost && a.lower_bound == b.lower_bound && a.optimal == b.optimal));
}

TEST_CASE("the answer is right, and the same on any number of threads") {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto graph = random_graph<int>(random, 150, 1, 0, 2);
    const auto h = admissible_estimates(graph, random);
    const auto truth = distances_to_goal(graph)[0];
    Limits limits;
    if (seed % 3 == 1) limits.max_cost = truth.value_or(4);
    if (seed % 3 == 2) limits.max_expanded = 20;
    const auto cheapest = solve(graph, 0, WideAStar<Estimates<int>>{h, 3}, limits);
    const auto fewest = solve(graph, 0, WideBfs{3}, limits);
    check_same(cheapest, solve(graph, 0, WideAStar<Estimates<int>>{h, 1}, limits));
    check_same(fewest, solve(graph, 0, WideBfs{1}, limits));
    if (seed % 3 == 2) continue;
    REQUIRE(cost_of(graph, 0, cheapest.actions) == truth);
    REQUIRE(fewest.actions.size() == solve(graph, 0, Bfs{}, limits).actions.size());
    if (truth) REQUIRE(cost_of(graph, 0, fewest.actions) == fewest.cost);
  }
}

/// Stacks of pancakes, padded so that a state owns memory.
struct Pancakes {
  using State = std::string;
  using Action = int;
  using Cost = int;

  [[nodiscard]] bool is_goal(const State& stack) const { return stack == goal; }
  void successors(const State& stack, auto add) const {
    hook();
    for (int top = 2; top <= count; ++top) add(top, flipped(stack, top));
  }
  static State flipped(State stack, int top) {
    std::reverse(stack.begin(), stack.begin() + top);
    return stack;
  }
  /// A heuristic, and a weak one, so that many totals tie.
  int operator()(const State& stack) const { return is_goal(stack) ? 0 : 1; }

  int count = 7;
  State goal = "abcdefghijklmnopqrstuvwxyz";
  std::function<void()> hook = [] {};
};
const std::string hardest = "acgebfdhijklmnopqrstuvwxyz";

TEST_CASE("layers are counted as published, and a path through wide ones is shortest") {
  const Pancakes pancakes;
  const std::vector<std::uint64_t> published{1, 6, 30, 149, 543, 1357, 1903, 1016, 35};
  const int least = solve(pancakes, hardest, Bfs{}).cost;
  Workspace workspace;
  const auto check = [&](const auto& one, const auto& many) {
    const auto result = solve(workspace, pancakes, hardest, many);
    CHECK((result.optimal && result.cost == least));
    check_same(result, solve(pancakes, hardest, one));
    std::string stack = hardest;
    for (const int top : result.actions) stack = Pancakes::flipped(stack, top);
    CHECK(stack == pancakes.goal);
  };
  for (const int threads : {0, 5}) {
    const Layers layers = count_layers(pancakes, hardest, ParallelBfs{threads});
    CHECK((layers.sizes == published && !layers.stopped_by && layers.stats.expanded == 5040));
    check(ParallelBfs{1}, ParallelBfs{threads});
    check(ParallelAStar{pancakes, 1}, ParallelAStar{pancakes, threads});
  }
  const Layers some = count_layers(pancakes, hardest, ParallelBfs{3}, {.max_expanded = 1000});
  CHECK(some.stopped_by == Status::node_limit);
  CHECK(some.sizes == std::vector(published.begin(), published.begin() + 6));
  CHECK_THROWS_AS(solve(pancakes, hardest, ParallelBfs{-1}), Error);
}

TEST_CASE("limits, a stop and an exception end a search on several threads") {
  const auto check = [](const auto& strategy) {
    Pancakes pancakes{.count = 20, .goal = "none"};
    const auto run = [&](const Limits& limits) {
      return solve(pancakes, hardest, strategy, limits);
    };
    const auto counted = run({.max_expanded = 700});
    CHECK((counted.status == Status::node_limit && counted.stats.expanded == 700));
    CHECK_FALSE(counted.partial.empty());
    CHECK(run({.max_seconds = 0.02}).status == Status::time_limit);
    const auto tight = run({.max_bytes = 2'000'000});
    CHECK((tight.status == Status::memory_limit && tight.stats.peak_bytes <= 2'000'000));

    const StopSource source;
    std::atomic<int> calls = 0;
    pancakes.hook = [&] {
      if (++calls == 500) source.request_stop();
    };
    CHECK(run({.stop = source.get_token()}).status == Status::cancelled);
    calls = 0;
    pancakes.hook = [&] {
      if (++calls == 500) throw std::logic_error("thrown");
    };
    CHECK_THROWS_AS(run({}), std::logic_error);
  };
  check(WideBfs{3});
  check(WideAStar<Pancakes>{{}, 3});
}

TEST_CASE("other threads share the work, and only the caller's reports progress") {
  struct Watcher {
    void on_progress(const Progress& /*progress*/) {
      CHECK(std::this_thread::get_id() == caller);
      has_reported = true;
    }
    std::thread::id caller = std::this_thread::get_id();
    bool has_reported = false;
  } watcher;
  const StopSource source;
  std::atomic<bool> has_shared = false;
  Pancakes pancakes{.count = 20, .goal = "none"};
  pancakes.hook = [&] {
    std::this_thread::sleep_for(std::chrono::microseconds(100));
    if (std::this_thread::get_id() != watcher.caller) {
      has_shared = true;
    } else if (has_shared && watcher.has_reported) {
      source.request_stop();
    }
  };
  const Limits limits{.max_expanded = 50'000, .stop = source.get_token()};
  CHECK(solve(pancakes, hardest, ParallelBfs{2}, limits, watcher).status == Status::cancelled);
}

TEST_CASE("an observer of nodes sees every one, on the caller's thread") {
  struct Counter {
    void on_expand(const std::string& /*stack*/) { ++expanded; }
    void on_generate(const std::string& /*from*/, int /*top*/, const std::string& /*to*/) {
      ++generated;
    }
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
  } counter;
  const Layers layers = count_layers(Pancakes{}, hardest, ParallelBfs{4}, {}, counter);
  CHECK((counter.expanded == 5040 && counter.generated == 30'240));
  CHECK(layers.stats.generated == counter.generated);
}

TEST_SUITE_END();

/// The cells of a square, in four directions.
auto square(int side) {
  return make_problem<int>(
      [side](int at, auto add) {
        if (at % side > 0) add(at - 1);
        if (at % side < side - 1) add(at + 1);
        if (at >= side) add(at - side);
        if (at < side * side - side) add(at + side);
      },
      [side](int at) { return at == side * side - 1; });
}

TEST_CASE("where ties lead straight to the goal, A* follows one of them") {
  constexpr int side = 3000;
  const auto left = [](int at) { return 2 * side - 2 - at % side - at / side; };
  const auto result = solve(square(side), 0, ParallelAStar{left, 2});
  CHECK((result.optimal && result.cost == 2 * side - 2));
  CHECK(result.stats.expanded < 4 * side);
}

TEST_CASE("small states pass from thin layers to wide ones and back, and none is lost") {
  constexpr int side = 400;
  const Layers layers = count_layers(square(side), 0, ParallelBfs{2});
  REQUIRE(layers.sizes.size() == 2 * side - 1);
  for (std::size_t depth = 0; depth < layers.sizes.size(); ++depth) {
    REQUIRE(layers.sizes[depth] == std::min(depth + 1, layers.sizes.size() - depth));
  }
  const auto none = [](int /*at*/) { return 0; };
  const auto result = solve_from_any(square(side), {Start{0, 0}, Start{side, 5}, Start{1, 0}},
                                     ParallelAStar{none, 2});
  CHECK((result.optimal && result.cost == 2 * side - 3 && result.start == 2));
}

/// The same stacks, a digit for each pancake: packed, reversible, and at unit cost.
struct PackedPancakes : Pancakes {
  static constexpr bool unit_cost = true;
  static int inverse(int top) { return top; }
  static std::uint64_t pack(const State& stack) {
    std::uint64_t digits = 0;
    for (std::size_t i = 7; i-- > 0;) digits = 8 * digits + static_cast<unsigned>(stack[i] - 'a');
    return digits;
  }
  [[nodiscard]] State unpack(std::uint64_t digits) const {
    State stack = goal;
    for (std::size_t i = 0; i < 7; ++i, digits /= 8) stack[i] = static_cast<char>('a' + digits % 8);
    return stack;
  }
};

TEST_CASE("a packed and reversible problem is searched without its way back") {
  const PackedPancakes packed;
  const Layers layers = count_layers(packed, hardest, ParallelBfs{2});
  CHECK((layers.total() == 5040 && layers.stats.generated == 25'201));
  const auto result = solve(packed, hardest, ParallelBfs{2});
  std::string stack = hardest;
  for (const int top : result.actions) stack = Pancakes::flipped(stack, top);
  CHECK((stack == packed.goal && result.optimal));
  CHECK(result.cost == solve(Pancakes{}, hardest, Bfs{}).cost);
}

TEST_CASE("Microban's quicker levels take the published pushes") {
  const std::string folder = wend_test::data_folder();
  if (folder.empty()) return;
  std::ifstream text(folder + "/sokoban/microban1.xsb");
  std::ifstream table(folder + "/sokoban/expected.tsv");
  const auto levels = sokoban::read_levels(text);
  std::string word;
  std::getline(table, word);
  int solved = 0;
  std::size_t number = 0;
  for (int pushes = 0; table >> word >> number >> pushes && std::getline(table, word);) {
    CAPTURE(number);
    const sokoban::Level level(levels.at(number - 1));
    const auto result = solve(sokoban::problem(level), level.start,
                              ParallelAStar{sokoban::pushes_left(level)}, {.max_expanded = 1000});
    CHECK((result ? result.cost == pushes : result.lower_bound <= pushes));
    solved += result ? 1 : 0;
  }
  CHECK(solved > 70);
}

}  // namespace parallel_test
