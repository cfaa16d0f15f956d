#include "wend/strategies/stages.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <vector>

#include "support/graphs.hpp"
#include "support/proofs.hpp"
#include "support/tiles_reference.hpp"
#include "wend/strategies/beam.hpp"
#include "wend/strategies/depth_first.hpp"
#include "wend/strategies/dijkstra.hpp"
#include "wend/strategies/ida_star.hpp"

namespace stages_test {

using namespace wend;

TEST_CASE("stages that are cut short never spoil the proof of a later one") {
  Random random(11);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto graph = wend_test::random_graph<int>(random);
    const auto estimates = wend_test::admissible_estimates(graph, random);
    const auto distance = wend_test::distances_to_goal(graph)[0];
    const Stages plan{Stage{DepthFirst{}, {.expanded = random.below(6)}},
                      Stage{IdaStar{estimates}, {.expanded = random.below(6)}},
                      Stage{Dijkstra{}, {.bytes = 10}}, Dijkstra{}};
    const auto result = solve(graph, 0, plan);
    CHECK(result.status == (distance ? Status::solved : Status::unsolvable));
    CHECK(result.optimal == distance.has_value());
    CHECK(wend_test::cost_of(graph, 0, result.actions) == distance);
    CHECK_FALSE(result.stopped_by);
  }
}

TEST_CASE("an allowance ends its stage, a limit ends them all, and they share one observer") {
  const wend_test::KnownProof known;
  const IdaStar ida{known.manhattan};
  const auto run = [&](const auto& plan, const Limits& limits) {
    return solve(known.puzzle, known.board, plan, limits);
  };
  const Stages twice{Stage{ida, {.expanded = 100}}, Stage{ida, {.expanded = 50}}};
  CHECK(run(twice, {}).status == Status::gave_up);
  CHECK(run(twice, {}).stats.expanded == 150);
  CHECK(run(twice, {.max_expanded = 120}).status == Status::node_limit);
  CHECK(run(twice, {.max_expanded = 120}).stats.expanded == 120);
  CHECK(run(Stages{Stage{ida, {.seconds = 0}}, Stage{ida, {}}}, {}).cost == known.length());

  struct Costs {
    std::vector<int> seen;
    void on_solution(const wend_test::KnownProof::Result& result) { seen.push_back(result.cost); }
  } costs;
  const auto result =
      solve(known.puzzle, known.board, Stages{Beam{known.manhattan, 30}, ida}, {}, costs);
  CHECK(result.optimal);
  CHECK(wend_test::reaches(known.board, result.actions, known.puzzle.goal()));
  REQUIRE(costs.seen.size() == 2);
  CHECK(costs.seen.back() == known.length());
}

TEST_CASE("a heuristic that looks ahead spares IDA* its last iteration") {
  static const wend_test::KnownProof known;
  struct Told : tiles::Manhattan<4> {
    static void look_ahead(Search<tiles::Puzzle<4>>& search, std::uint64_t last_expanded) {
      if (last_expanded > 100) search.offer(known.solution, known.length());
    }
  };
  const auto result = solve(known.puzzle, known.board, IdaStar{Told{known.manhattan}});
  CHECK(result.optimal);
  CHECK(result.stats.generated == known.generated);
}

}  // namespace stages_test
