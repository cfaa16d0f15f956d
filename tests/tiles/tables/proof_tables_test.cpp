// The automaton and the choice of a partition, against searches that have neither.
#include "wend/tiles/tables/proof_tables.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "support/local_ranks.hpp"
#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/strategies/long_proof.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/solver/table_selector.hpp"

namespace proof_tables_test {

using namespace wend;
using namespace wend::tiles;
using detail::MoveAutomaton;
using detail::pattern::make_automaton;
using detail::pattern::ProofExtras;

/// Groups of three tiles that lie `step` apart in number.
PatternTables threes(const Board<>& goal, int step, Simd simd = default_simd()) {
  Partition groups;
  for (int first = 1; first <= step; ++first) {
    for (int tile = first; tile < goal.cells(); tile += step) {
      if (groups.empty() || groups.back().size() == 3) groups.emplace_back();
      groups.back().push_back(tile);
    }
  }
  return PatternTables(goal, groups, {.cache_folder = "", .threads = 1, .simd = simd});
}

ProofExtras extras_for(const Board<>& goal, std::shared_ptr<const MoveAutomaton> automaton) {
  return {std::move(automaton),
          {detail::TableAccess::set(threes(goal, 1)),
           detail::TableAccess::set(threes(goal, goal.width()))}};
}

/// Chooses before every iteration, however small.
struct AlwaysChoosing : detail::pattern::ProofTables {
  AlwaysChoosing(const PatternTables& standard, ProofExtras given)
      : ProofTables(standard), extras(std::move(given)) {}

  template <class Search>
  void look_ahead(Search& search, std::uint64_t /*last_expanded*/) const {
    use(extras.automaton);
    detail::SharedBudget(search, 1).run(1, [&](detail::WorkerBudget& own) {
      use_best(extras.partitions, search.starts().front(), search.best().lower_bound, 50, own);
    });
  }

  ProofExtras extras;
};

TEST_CASE("the automaton leaves each board a shortest path, and a near one no other") {
  constexpr int longest = 9;
  for (const Shape shape : {Shape{2, 2}, Shape{3, 2}, Shape{2, 4}}) {
    const auto automaton = make_automaton(shape, longest);
    const Board<> start = Goal::spiral().board(shape);
    const auto distances = wend_test::distances_from(start);
    std::map<wend_test::Tiles, int> shortest_paths;
    const auto follow = [&](const auto& self, const Board<>& board, std::uint32_t edge, int length,
                            int back) -> void {
      const auto tiles = wend_test::tiles_of(board);
      const bool is_shortest = distances.at(tiles) == length;
      if (!is_shortest || ++shortest_paths[tiles] > 1) CHECK(length > longest);
      if (!is_shortest) return;
      for (const auto& [move, next] : neighbours(board)) {
        const std::uint32_t after = automaton->after(edge, static_cast<std::uint32_t>(move));
        if (static_cast<int>(move) == back || after == MoveAutomaton::pruned) continue;
        self(self, next, after, length + 1, static_cast<int>(inverse(move)));
      }
    };
    follow(follow, start, MoveAutomaton::start(start.blank()), 0, -1);
    CHECK(shortest_paths.size() == distances.size());
  }
}

TEST_CASE("with the automaton and a chosen partition, lengths are those of a plain search" *
          doctest::test_suite("threads")) {
  Random random(4);
  for (const Shape shape : {Shape{3, 3}, Shape{2, 6}, Shape{4, 4}, Shape{7, 3}, Shape{5, 5}}) {
    const auto automaton = make_automaton(shape, 8);
    Simd simd = Simd::scalar;
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Puzzle<> puzzle(shape, goal);
      simd =
          static_cast<Simd>((static_cast<int>(simd) + 1) % (static_cast<int>(default_simd()) + 1));
      const PatternTables standard = threes(puzzle.goal(), 2, simd);
      const ProofExtras extras = extras_for(puzzle.goal(), automaton);
      const LinearConflict<> plain(puzzle);
      for (int round = 0; round < 100; ++round) {
        const Board<> board = jumble(puzzle.goal(), 28, random);
        const IdaStar strategy{AlwaysChoosing(standard, extras), round % 10 == 0 ? 3 : 1};
        const auto result = solve(puzzle, board, strategy);
        REQUIRE(result.optimal);
        REQUIRE(wend_test::reaches(board, result.actions, puzzle.goal()));
        REQUIRE(result.cost == solve(puzzle, board, IdaStar{plain}).cost);
      }
    }
  }
}

TEST_CASE("runs and ranks that choose differently share one proof" *
          doctest::test_suite("threads")) {
  const Puzzle<> puzzle({4, 4}, Goal::blank_last());
  const PatternTables standard = threes(puzzle.goal(), 2);
  const std::vector<ProofExtras> choices{
      {}, {make_automaton({4, 4}, 8)}, extras_for(puzzle.goal(), make_automaton({4, 4}, 6))};
  Random random(5);
  for (int round = 0; round < 4; ++round) {
    const Board<> board = jumble(puzzle.goal(), 60, random);
    const auto plain = solve(puzzle, board, IdaStar{standard});
    const auto check = [&](const auto& result) {
      CHECK(result.optimal);
      CHECK(result.cost == plain.cost);
      CHECK(wend_test::reaches(board, result.actions, puzzle.goal()));
    };
    CHECK(solve(puzzle, board, IdaStar{AlwaysChoosing(standard, choices[2])}).stats.expanded <
          plain.stats.expanded);

    const wend_test::Scratch folder;
    const LongProofOptions saved{.threads = 2, .checkpoint_file = folder / "proof", .label = "4x4"};
    for (std::uint64_t run = 0, nodes = 5000;; ++run, nodes += nodes / 4) {
      const LongProof proof(AlwaysChoosing(standard, choices[run % 3]), saved);
      const auto result = solve(puzzle, board, proof, {.max_expanded = nodes});
      if (result.status == Status::node_limit) continue;
      check(result);
      break;
    }

    wend_test::on_ranks(3, [&](wend_test::LocalRanks& ranks) {
      const AlwaysChoosing own(standard, choices[static_cast<std::size_t>(ranks.rank())]);
      check(solve(puzzle, board, LongProof(own, {.cluster = &ranks})));
    });
  }
}

TEST_CASE("the further partitions are those of the solver, for every goal") {
  CHECK(further_partitions(Board<>({4, 4})).empty());
  for (const Goal& kind : wend_test::goals_of_each_kind({5, 5})) {
    const Board<> goal = kind.board({5, 5});
    const auto mappings = detail::pattern::further_mappings(goal);
    const auto partitions = further_partitions(goal);
    REQUIRE(partitions.size() >= 4);
    for (std::size_t i = 0; i < partitions.size(); ++i) {
      CHECK(detail::pattern::map_goal(goal, partitions[i]).patterns.groups ==
            mappings.at(i).patterns.groups);
    }
  }
}

TEST_CASE("the selector sets up more only for work that repays it, and within the limits") {
  const SolverOptions options{.cache_folder = ""};
  const Board<> goal({5, 5});
  const auto wants_more = [&](std::uint64_t nodes, const Limits& limits) {
    detail::TableSelector selector(options);
    return selector.note_iteration(goal, TableSize::large, nodes, detail::Budget(limits));
  };
  CHECK_FALSE(wants_more(100'000, {}));
  CHECK(wants_more(10'000'000'000, {}));
  CHECK_FALSE(wants_more(10'000'000'000, {.max_bytes = 50 << 20}));
  CHECK_FALSE(wants_more(10'000'000'000, {.max_seconds = 0.5}));
}

}  // namespace proof_tables_test
