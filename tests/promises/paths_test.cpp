// The path questions, ranks and heuristics, used as a program written against version 1.1 uses
// them. Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <vector>
#include <wend/core/ranking.hpp>
#include <wend/heuristics/combine.hpp>
#include <wend/heuristics/landmarks.hpp>
#include <wend/heuristics/pattern_database.hpp>
#include <wend/strategies/all_best_paths.hpp>
#include <wend/strategies/bidirectional_dijkstra.hpp>
#include <wend/strategies/compact_bfs.hpp>
#include <wend/strategies/distances.hpp>
#include <wend/strategies/k_best_paths.hpp>
#include <wend/wend.hpp>

namespace path_promises {

struct Jugs {
  int a = 0, b = 0;
  bool operator==(const Jugs&) const = default;
};

TEST_CASE("promise: the path questions, of a plain struct") {
  auto pouring = wend::make_problem_with_actions<Jugs, std::string>(
      [](Jugs j, auto add) {
        add("fill a", Jugs{3, j.b});
        add("pour a into b", Jugs{0, j.a + j.b}, 2);
      },
      [](Jugs j) { return j.b == 6; });
  const std::vector<std::string> plan{"fill a", "pour a into b", "fill a", "pour a into b"};

  const auto nearby = wend::distances(pouring, Jugs{}, {.max_cost = 10});
  const std::optional<int> cost = nearby.cost(Jugs{0, 3});
  CHECK((cost == 3 && nearby.size() == 8 && nearby.actions_to(Jugs{0, 6}) == plan));
  CHECK((nearby.stopped_by == wend::Status::cost_limit && nearby.stats.expanded == 8));
  for (const auto& [state, to_state] : nearby) CHECK(nearby.cost(state) == to_state);
  static_assert(std::forward_iterator<decltype(nearby.begin())>);
  CHECK(wend::distances_from_any(pouring, {Jugs{}, Jugs{0, 1}}, {.max_cost = 1}).start_of({3, 1}) ==
        1);

  const wend::AllBestPaths<Jugs, std::string, int> best = wend::all_best_paths(pouring, Jugs{});
  CHECK((best.count() == 1 && best.states().size() == 5 && best.cost() == 6 && !best.stopped_by));
  for (const auto& actions : best) CHECK(actions == plan);

  const wend::KBestPaths<std::string, int> some = wend::k_best_paths(pouring, Jugs{}, 3);
  CHECK((some.size() == 1 && !some.stopped_by));
  for (const wend::Path<std::string, int>& path : some)
    CHECK((path.cost == 6 && path.actions == plan));
}

/// Stored files depend on its actions and their order.
struct Ring {
  using State = int;
  using Action = int;
  using Cost = int;
  [[nodiscard]] bool is_goal(int at) const { return at == 0; }
  void successors(int at, auto add) const {
    for (const int step : {1, -1, 50, -50})
      add(step, (at + step + 3000) % 3000, step % 2 == 0 ? 2 : 1);
  }
  [[nodiscard]] int inverse(int step) const { return -step; }
  [[nodiscard]] int rank(int at) const { return at; }
  [[nodiscard]] int unrank(std::uint64_t number) const { return static_cast<int>(number); }
  [[nodiscard]] int state_count() const { return 3000; }
};
static_assert(wend::Unrankable<Ring>);

TEST_CASE("promise: the new strategies and heuristics") {
  const Ring ring;
  CHECK(wend::solve(ring, 103, wend::BidirectionalDijkstra{0}).cost == 7);
  auto slices = wend::start_search(ring, 103, wend::BidirectionalDijkstra{0});
  while (!slices.advance(1)) CHECK(slices.result().lower_bound <= 7);
  CHECK(slices.result().optimal);
  CHECK(wend::solve(ring, 103, wend::CompactBfs{.threads = 2}).actions.size() == 5);
  CHECK(wend::count_layers(ring, 0, wend::CompactBfs{2}).total() == 3000);

  const wend::Landmarks marks(ring, 0, 16);
  CHECK((marks.size() == 16 && marks.is_undirected() && !marks.stopped_by()));
  CHECK((marks.to(0)(103) <= 7 && marks.stats().expanded > 0));

  const wend::PatternDatabase table(ring, 0);
  CHECK((table(103) == 7 && table.bytes() < 3000 && !table.stopped_by()));
  CHECK(table.stats().expanded >= 3000);
  const wend::Projection mirrored{table, [](int at) { return (3000 - at) % 3000; }};
  CHECK((wend::MaxOf{table, mirrored}(103) == 7 && wend::SumOf{table, mirrored}(103) == 14));

  const wend::PatternFile file{.path = WEND_SOURCE_DIR "/tests/promises/stored/ring-1.wend-pdb",
                               .name = "ring"};
  CHECK(wend::PatternDatabase(ring, 0, file)(103) == 7);
  CHECK_THROWS_AS(table.save({.path = file.path + "/not-a-folder"}), wend::Error);

  const auto predecessors = [&](int at, auto add) {
    ring.successors(at, [&](int /*step*/, int next, int /*cost*/) { add(next); });
  };
  const wend::Limits limits{.max_cost = 7};
  CHECK(wend::PatternDatabase(ring, std::vector{0, 100}, 2, limits)(103) == 3);
  CHECK(wend::PatternDatabase(ring, 0, limits)(103) == 7);
  CHECK(wend::PatternDatabase(ring, 0, predecessors)(103) == 7);
  CHECK(wend::PatternDatabase(ring, 0, predecessors, limits)(103) == 7);
  CHECK(wend::PatternDatabase(ring, 0, predecessors, 2, limits)(103) == 7);
  CHECK(wend::PatternDatabase(ring, 0, predecessors, file)(103) == 7);
}

TEST_CASE("promise: the type of distances, and the names for cancelling") {
  const Ring ring;
  const wend::StopSource source;
  const wend::StopToken token = source.get_token();
  source.request_stop();
  const wend::Distances<Ring> cut = wend::distances(ring, 0, {.stop = token});
  CHECK(cut.stopped_by == wend::Status::cancelled);
}

TEST_CASE("promise: ranks") {
  std::array<int, 4> order{};
  wend::unrank_permutation(13, order);
  CHECK((order == std::array{2, 0, 3, 1} && wend::rank_permutation(order) == 13));
  CHECK(wend::rank_permutation(4, [&](std::size_t i) { return order[i]; }) == 13);
  CHECK((wend::permutation_count(4) == 24 && wend::permutation_count(4, 2) == 12));

  std::array<int, 2> two{};
  wend::unrank_partial_permutation(6, two, 4);
  CHECK((two == std::array{2, 0} && wend::rank_partial_permutation(two, 4) == 6));
  wend::unrank_combination(4, two);
  CHECK((two == std::array{1, 3} && wend::rank_combination(two) == 4));
  CHECK((wend::rank_combination(0b1010U) == 4 && wend::unrank_combination(4, 2) == 0b1010));
  CHECK(wend::combination_count(4, 2) == 6);

  const std::array radices{24, 60};
  wend::unrank_mixed_radix(125, two, radices);
  CHECK((two == std::array{2, 5} && wend::rank_mixed_radix(two, radices) == 125));
  CHECK((wend::mixed_radix_count(radices) == 1440 && wend::rank_mixed_radix(two, 10) == 25));
}

}  // namespace path_promises
