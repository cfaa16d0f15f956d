// What all strategies have in common, and what each promises, against plain references.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <typeinfo>
#include <vector>

#include "support/contenders.hpp"

namespace every_strategy_test {

using namespace wend;
using namespace wend_test;

const auto with_pairs = contenders<Pairs, Field::first>();
const auto with_ints = contenders<Alike>();
const auto with_bytes = contenders<Bytes, Field::first>();
const auto with_own = contenders<Owning, Field::second>();
const auto with_strings = contenders<Named>();
const auto with_large = contenders<Large, Field::second>();

template <class Test, class... Costs>
void for_each_of(const Test& test, const std::vector<Contender<Costs>>&... lists) {
  const auto each = [&]<class Cost>(const std::vector<Contender<Cost>>& all) {
    const std::string cost_type = typeid(Cost).name();
    CAPTURE(cost_type);
    for (const auto& contender : all) {
      CAPTURE(contender.name);
      test(contender, Cost{});
    }
  };
  (each(lists), ...);
}

/// Those whose states can be any `int`.
template <class Test>
void for_each_unbounded(const Test& test) {
  for_each_of(test, with_pairs, with_ints, with_own, with_strings, with_large);
}

template <class Test>
void for_each_contender(const Test& test) {
  for_each_unbounded(test);
  for_each_of(test, with_bytes);
}

template <class Cost>
std::optional<Cost> least_from(const Graph<Cost>& graph, const std::vector<int>& starts) {
  const auto distances = distances_to_goal(graph);
  std::optional<Cost> least;
  for (const int start : starts) {
    const auto& distance = distances[static_cast<std::size_t>(start)];
    if (distance) least = std::min(*distance, least.value_or(*distance));
  }
  return least;
}

/// Whether a search without a record of its states may go round a cycle for ever.
template <class Cost>
bool may_not_end(const Contender<Cost>& contender) {
  return contender.name == "BfsTree" || contender.name == "RandomWalk";
}

/// A walk may take the dearer of two edges that its actions do not tell apart.
template <class Cost>
bool is_priced_right(const Contender<Cost>& contender, const Graph<Cost>& graph, int start,
                     const Result<std::size_t, Cost>& result) {
  const auto cost = cost_of(graph, start, result.actions);
  const bool may_be_dearer = contender.name == "RandomWalk" && std::is_same_v<Cost, Large::Cost>;
  return cost == result.cost || (may_be_dearer && cost && *cost < result.cost);
}

template <class Cost>
void check_promises(const Contender<Cost>& contender, const Graph<Cost>& graph,
                    const Space<Cost>& space) {
  const bool endless = may_not_end(contender);
  const std::optional<Cost> truth = least_from(graph, space.starts);
  const bool bounded = endless && !(truth && contender.has(finds));
  const auto result = contender.solve(space, {.max_expanded = bounded ? 100U : 1'000'000U});
  if (!result) {
    REQUIRE(result.actions.empty());
    REQUIRE_FALSE(result.optimal);
    REQUIRE_FALSE((truth && (contender.has(finds) || result.status == Status::unsolvable)));
    if (contender.has(refutes)) REQUIRE(result.status == Status::unsolvable);
    if (!endless && !contender.has(refutes)) REQUIRE(result.status == Status::gave_up);
    if (truth) REQUIRE(result.lower_bound <= *truth);
    return;
  }
  REQUIRE(is_priced_right(contender, graph, space.starts.at(result.start), result));
  REQUIRE(result.lower_bound <= truth.value());
  if (contender.has(cheapest)) REQUIRE(result.optimal);
  if (result.optimal) REQUIRE(result.cost == *truth);
  if (contender.has(twice_cheapest)) REQUIRE(result.cost <= 2 * *truth);
  if (contender.has(fewest)) {
    Graph<Cost> unit = graph;
    for (auto& edge : unit.edges) edge.cost = 1;
    REQUIRE(static_cast<Cost>(result.actions.size()) == least_from(unit, space.starts));
    const auto like_first = [&](const auto& edge) { return edge.cost == graph.edges[0].cost; };
    if (std::all_of(graph.edges.begin(), graph.edges.end(), like_first)) REQUIRE(result.optimal);
  }
}

TEST_CASE("seeded graphs with zero costs, cycles, several starts and inconsistent estimates") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
      CAPTURE(seed);
      Random random(seed);
      Cost unit = 1;
      if (seed % 2 == 1) {
        unit = std::is_integral_v<Cost> ? std::numeric_limits<Cost>::max() / 250 : Cost{1} / 8;
      }
      const bool even = seed % 5 == 0;
      const auto graph = random_graph<Cost>(random, 12, unit, even ? 3 : 0, even ? 0 : 9);
      Space<Cost> space = space_of(graph);
      space.estimate = admissible_estimates(graph, random);
      for (std::uint32_t more = seed % 3; more > 0; --more) {
        space.starts.push_back(static_cast<int>(random.below(static_cast<unsigned>(graph.size))));
      }
      check_promises(contender, graph, space);
    }
  });
}

TEST_CASE("the cases that are often got wrong") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    const Graph<Cost> inconsistent{
        4, {{0, 1, 3}, {1, 2, 3}, {2, 3, 3}, {0, 2, 8}, {0, 3, 10}}, {3}};
    Space<Cost> space = space_of(inconsistent);
    space.estimate = Estimates<Cost>{{9, 6, 0, 0}};
    check_promises(contender, inconsistent, space);
    if (contender.has(cheapest)) CHECK(contender.solve(space, {}).cost == 9);

    const Graph<Cost> free_loop{3, {{0, 1, 1}, {1, 1, 0}, {1, 2, 1}}, {2}};
    CHECK(contender.solve(space_of(free_loop), {}).cost == 2);

    const Graph<Cost> at_goal{2, {{0, 1, 1}, {1, 0, 1}}, {0}};
    const auto nothing = contender.solve(space_of(at_goal), {});
    CHECK((nothing.optimal && nothing.actions.empty() && nothing.cost == 0));

    for (const Cost cost : {Cost{0}, Cost{1}}) {
      const Graph<Cost> cut_off{4, {{0, 1, cost}, {1, 2, cost}, {2, 0, cost}, {3, 0, 1}}, {3}};
      check_promises(contender, cut_off, space_of(cut_off));
    }
    space.starts.clear();
    CHECK(contender.solve(space, {}).status == Status::unsolvable);
  });
}

TEST_CASE("a sum that would overflow is reported, and does not hide a path that fits") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    constexpr Cost dear = std::numeric_limits<Cost>::max() / 4 * 3;
    Graph<Cost> graph{5, {{0, 1, dear}, {1, 2, dear}, {2, 3, dear}, {3, 4, 1}}, {4}};
    const Status status = contender.solve(space_of(graph), {}).status;
    if (contender.name == "RandomWalk") {
      CHECK(status == Status::gave_up);
    } else {
      CHECK(status == Status::cost_overflow);
    }
    graph.edges.push_back({1, 4, 0});
    if (contender.has(finds)) CHECK(contender.solve(space_of(graph), {}).cost == dear);
  });
}

TEST_CASE("a negative or NaN cost, or a NaN estimate, is an error") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    Graph<Cost> graph{3, {{0, 1, 1}, {1, 2, 1}}, {2}};
    if constexpr (std::is_floating_point_v<Cost>) {
      Space<Cost> space = space_of(graph);
      space.estimate = Estimates<Cost>{{0, std::numeric_limits<Cost>::quiet_NaN(), 0}};
      if (contender.has(informed)) CHECK_THROWS_AS(contender.solve(space, {}), Error);
      graph.edges[1].cost = std::numeric_limits<Cost>::quiet_NaN();
      CHECK_THROWS_AS(contender.solve(space_of(graph), {}), Error);
    }
    if constexpr (std::is_signed_v<Cost>) {
      graph.edges[1].cost = -1;
      CHECK_THROWS_AS(contender.solve(space_of(graph), {}), Error);
    }
  });
}

template <class Cost>
void check_within(const Contender<Cost>& contender, const Graph<Cost>& graph,
                  const Space<Cost>& space, double limit) {
  const std::optional<Cost> truth = least_from(graph, space.starts);
  const bool within = truth && static_cast<double>(*truth) <= limit;
  const bool bounded = may_not_end(contender) && !(within && contender.has(finds));
  const auto result =
      contender.solve(space, {.max_expanded = bounded ? 100U : 1'000'000U, .max_cost = limit});
  if (truth) REQUIRE((result.status != Status::unsolvable && result.lower_bound <= *truth));
  if (result) {
    REQUIRE(is_priced_right(contender, graph, 0, result));
    REQUIRE(static_cast<double>(result.cost) <= limit);
    if (contender.has(cheapest)) REQUIRE(result.optimal);
    if (result.optimal) REQUIRE(result.cost == truth);
    return;
  }
  REQUIRE_FALSE((within && (contender.has(finds) || result.status == Status::cost_limit)));
  REQUIRE(end_of(graph, 0, result.partial));
  if (contender.has(refutes)) {
    REQUIRE((result.status == Status::cost_limit || result.status == Status::unsolvable));
    if (limit > 200) REQUIRE(result.status == Status::unsolvable);  // No path is that dear.
  }
}

TEST_CASE("a cost limit hides no path within it, and tells none within from none at all") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
      CAPTURE(seed);
      Random random(seed, 1);
      const auto graph = random_graph<Cost>(random);
      Space<Cost> space = space_of(graph);
      space.estimate = admissible_estimates(graph, random);
      const auto truth = least_from(graph, space.starts);
      const double least = truth ? static_cast<double>(*truth) : 10;
      const std::array limits{least, std::max(least - 0.5, 0.0), least + 3, 250.0};
      check_within(contender, graph, space, limits[seed % 4]);
    }
  });
}

TEST_CASE("with no way to a goal, the partial path ends where the estimate is least") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    if (!contender.has(informed) || !contender.has(finds)) return;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
      CAPTURE(seed);
      Random random(seed, 2);
      auto graph = random_graph<Cost>(random, 8);
      Estimates<Cost> estimates;
      Cost least = 100;
      for (int vertex = 0; vertex < graph.size; ++vertex) {
        estimates.values.push_back(static_cast<Cost>(1 + random.below(30)));
        graph.goals = {vertex};
        if (distances_to_goal(graph)[0]) least = std::min(least, estimates(vertex));
      }
      graph.goals = {graph.size++};
      estimates.values.push_back(0);
      Space<Cost> space = space_of(graph);
      space.estimate = estimates;
      const auto result = contender.solve(space, {});
      REQUIRE(estimates(end_of(graph, 0, result.partial).value()) == least);
    }
  });
}

TEST_CASE("a dead end is not entered, and an infinite edge is no edge") {
  for_each_contender([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    using Range = std::numeric_limits<Cost>;
    Graph<Cost> graph{5, {{0, 1, 1}, {1, 2, 1}, {0, 3, 5}}, {4}};
    Space<Cost> space = space_of(graph);
    for (const Cost mark : {Range::max(), Range::has_infinity ? Range::infinity() : Range::max()}) {
      space.estimate = [&, values = Estimates<Cost>{{1, mark, 0, 1, 0}}](int vertex) {
        CHECK(vertex != 2);  // It lies beyond the dead end.
        return values(vertex);
      };
      const Status status = contender.solve(space, {.max_expanded = 100}).status;
      CHECK((status == Status::unsolvable ||
             (!contender.has(refutes) && status != Status::cost_overflow)));
    }
    if constexpr (Range::has_infinity) {
      graph.edges.push_back({0, 4, Range::infinity()});
      const Status status = contender.solve(space_of(graph), {.max_expanded = 100}).status;
      CHECK(
          (status == Status::unsolvable || (!contender.has(refutes) && status != Status::solved)));
      graph.edges.push_back({3, 4, 1});
      if (contender.has(finds)) CHECK(contender.solve(space_of(graph), {}).cost == 6);
    }
  });
}

TEST_CASE("with real costs, an optimal path is the cheapest but for the rounding of its sum") {
  const auto test = []<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    for (std::uint32_t seed = 0; seed < 150 && contender.has(finds); ++seed) {
      CAPTURE(seed);
      Random random(seed, 3);
      // Tenths, which round; or whole numbers so large that they differ in the last bits alone.
      const bool exact = seed % 2 == 0;
      auto graph = random_graph<Cost>(random, 12, exact ? 1 : static_cast<Cost>(0.1));
      const Cost large = exact ? 1 / std::numeric_limits<Cost>::epsilon() : 0;
      const int start = graph.size++;
      for (int i = 0; i < 3; ++i) {
        const auto to = static_cast<int>(random.below(static_cast<unsigned>(start)));
        graph.edges.push_back({start, to, large + static_cast<Cost>(random.below(4))});
      }
      const auto truth = least_from(graph, {start});
      if (!truth) continue;
      Space<Cost> space = space_of(graph);
      space.starts = {start};
      space.estimate = admissible_estimates(graph, random);
      const auto result = contender.solve(space, {});
      const Cost slack = exact ? 0 : *truth * 8 * std::numeric_limits<Cost>::epsilon();
      REQUIRE(cost_of(graph, start, result.actions) == result.cost);
      REQUIRE(result.lower_bound <= *truth + slack);
      if (contender.has(cheapest)) REQUIRE(result.optimal);
    }
  };
  for_each_of(test, with_strings, with_large);
}

/// Two thousand million vertices, three edges out of each and into each, and no way to the goal,
/// which is odd. An edge multiplies a vertex by an odd number and adds an even one, modulo 2^31.
template <class Cost>
Space<Cost> vast_space() {
  const auto edges = [](bool forward) {
    return [forward](int vertex, const typename Space<Cost>::Edge& add) {
      constexpr std::array<std::uint32_t, 3> factors{0x1e3779b1, 0x5851f42d, 0x2545f493};
      constexpr std::array<std::uint32_t, 3> inverses{0xe8b2f51, 0x7bcc7ba5, 0x63dd499b};
      const auto at = static_cast<std::uint32_t>(vertex);
      for (std::uint32_t i = 0; i < 3; ++i) {
        const std::uint32_t next =
            forward ? at * factors[i] + 2 * (i + 1) : (at - 2 * (i + 1)) * inverses[i];
        add(i, static_cast<int>(next % (1U << 31)), static_cast<Cost>(1 + i));
      }
    };
  };
  return {.out = edges(true),
          .in = edges(false),
          .estimate = [](int vertex) { return static_cast<Cost>(vertex == 0 ? 9 : vertex % 7); },
          .goal = 1,
          .quiet = edges(true)};
}

TEST_CASE("each limit ends a search, and leaves a partial path") {
  for_each_unbounded([]<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    Space<Cost> space = vast_space<Cost>();
    const auto result = contender.solve(space, {.max_expanded = 500});
    CHECK(result.status == Status::node_limit);
    CHECK(result.stopped_by == Status::node_limit);
    CHECK(result.stats.expanded == 500);
    CHECK(result.actions.empty());
    if (contender.name != "IterativeDeepening") CHECK_FALSE(result.partial.empty());

    CHECK(contender.solve(space, {.max_seconds = 0.002}).status == Status::time_limit);
    for (const std::uint64_t bytes : {0U, 100U, 40'000U, 300'000U}) {
      if (bytes > 100 && !contender.has(hoards)) continue;
      const auto tight = contender.solve(space, {.max_bytes = bytes});
      CHECK(tight.status == Status::memory_limit);
      CHECK(tight.stats.peak_bytes <= bytes);
    }

    const wend::StopSource source;
    space.out = [&, calls = 0, out = space.out](int vertex, const auto& add) mutable {
      if (++calls == 100) source.request_stop();
      out(vertex, add);
    };
    const auto cancelled = contender.solve(space, {.stop = source.get_token()});
    CHECK(cancelled.status == Status::cancelled);
    CHECK(cancelled.stats.expanded < 10'000);
  });
}

TEST_CASE("a search whose expansions slow down still meets its deadline") {
  const auto test = []<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    // Each slow expansion takes a millisecond or more, and a search looks at the clock only after
    // many quick ones.
    Space<Cost> space = vast_space<Cost>();
    int calls = 0;
    space.out = [&](int vertex, const auto& add) {
      if (++calls > 1500) std::this_thread::sleep_for(std::chrono::milliseconds(1));
      space.quiet(vertex, add);
    };
    CHECK(contender.solve(space, {.max_seconds = 0.03}).status == Status::time_limit);
    CHECK(calls < 1500 + 250);
  };
  for_each_of(test, with_ints, with_pairs);
}

TEST_CASE("one vast expansion is cut short by a stop, and keeps to the memory limit") {
  const auto test = []<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    constexpr int children = 30'000;
    Space<Cost> space = vast_space<Cost>();
    const StopSource source;
    int estimates = 0;
    space.estimate = [&](int /*vertex*/) { return ++estimates, Cost{1}; };
    space.quiet = [](int /*vertex*/, const auto& /*add*/) {};
    space.out = [&](int vertex, const auto& add) {
      for (int i = 1; i <= children; ++i) {
        if (i == 100) source.request_stop();
        add(static_cast<std::size_t>(i), 2 * ((vertex + i) % 1'000'000), 1);
      }
    };
    const auto stopped = contender.solve(space, {.stop = source.get_token()});
    CHECK(stopped.status == Status::cancelled);
    CHECK(stopped.stats.expanded <= 2);
    CHECK(stopped.stats.enqueued < children / 4);
    CHECK(estimates < children / 4);

    const auto tight = contender.solve(space, {.max_expanded = 2, .max_bytes = 100'000});
    CHECK(tight.stats.peak_bytes <= 100'000);
    if (contender.has(hoards)) CHECK(tight.status == Status::memory_limit);
  };
  for_each_of(test, with_ints, with_strings);
}

TEST_CASE("no limit makes an answer wrong") {
  for (const auto& contender : with_strings) {
    CAPTURE(contender.name);
    for (std::uint32_t seed = 0; seed < 400; ++seed) {
      CAPTURE(seed);
      Random random(seed);
      const auto graph = random_graph<double>(random);
      Space<double> space = space_of(graph);
      space.estimate = admissible_estimates(graph, random);
      space.bulk = 10'000;
      const auto result =
          contender.solve(space, {.max_expanded = seed % 2 == 0 ? random.below(8) : 300,
                                  .max_bytes = seed % 2 == 0 ? 1U << 30 : random.below(160'000)});
      const auto truth = least_from(graph, space.starts);
      REQUIRE(end_of(graph, 0, result.partial));
      if (truth) REQUIRE((result.status != Status::unsolvable && result.lower_bound <= *truth));
      if (result) REQUIRE(cost_of(graph, 0, result.actions) == result.cost);
      if (result.optimal) REQUIRE(result.cost == truth);
    }
  }
}

TEST_CASE("a callback that throws leaks nothing") {
  for (const auto& contender : with_own) {
    CAPTURE(contender.name);
    for (const int fatal : {1, 2, 7, 300}) {
      Space<unsigned> space = vast_space<unsigned>();
      int calls = 0;
      const auto count = [&] {
        if (++calls == fatal) throw std::logic_error("thrown");
      };
      space.estimate = [&](int /*vertex*/) { return count(), 0U; };
      space.out = [&, out = space.out](int vertex, const auto& add) { out(vertex, add), count(); };
      CHECK_THROWS_AS(contender.solve(space, {}), std::logic_error);
      CHECK(Own::alive == 0);
    }
  }
}

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define WEND_TEST_SANITIZED
#endif
#endif
#if defined(WEND_DETAIL_MALLINFO) && !defined(WEND_TEST_SANITIZED) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

TEST_CASE("the process stays within a tenth of the memory limit, plus 12 MiB") {
  const auto test = []<class Cost>(const Contender<Cost>& contender, Cost /*type*/) {
    if (!contender.has(hoards)) return;
    static constexpr long limit_kib = 24L << 10;
    const auto peak_kib = [] {
      rusage usage{};
      getrusage(RUSAGE_SELF, &usage);
      return usage.ru_maxrss;
    };
    const pid_t child = fork();
    if (child == 0) {
      Space<Cost> space = vast_space<Cost>();
      space.bulk = 5000;
      const long before = peak_kib();
      const auto result = contender.solve(space, {.max_bytes = limit_kib << 10});
      _exit(result.status == Status::memory_limit
                ? static_cast<int>(std::min((peak_kib() - before) >> 10, 254L))
                : 255);
    }
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    REQUIRE(WIFEXITED(status));
    CHECK(WEXITSTATUS(status) <= 24 + 2 + 12);
  };
  for_each_of(test, with_pairs, with_strings, with_own);
}

#endif

}  // namespace every_strategy_test
