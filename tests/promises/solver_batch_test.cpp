// The public names that the tile solver gained in 1.1, as a program written against it uses them.
// Add to this file; a change to what it has is a break for such programs.
#include <doctest/doctest.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "support/scratch.hpp"
#include "wend/tiles/heuristics/misplaced.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/solvable.hpp"
#include "wend/tiles/solver.hpp"
#include "wend/tiles/state_count.hpp"
#include "wend/tiles/tables/cache.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace solver_batch_promises {

using namespace wend::tiles;

const Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};

TEST_CASE("a solver takes a batch") {
  Solver solver({.cache_folder = ""});
  const std::vector<Task> tasks{{.board = board, .goal = Goal::blank_last(), .limits = {}},
                                {board}};
  const std::vector<Answer> answers = solver.solve_all(tasks);
  CHECK(answers.at(1).cost == 5);
  const OnAnswer first_only = [](std::size_t index, const Answer& answer) {
    CHECK((index == 0 && answer.optimal));
    return false;
  };
  solver.solve_all(tasks, first_only);
}

TEST_CASE("a solver takes a known solution") {
  wend::Random random(1);
  std::vector<Move> made;
  Task task{.board = jumble(Board<>({6, 6}), 1, random, &made), .limits = {.max_expanded = 0}};
  task.known_solution = {inverse(made.at(0))};
  CHECK(Solver().solve(task).from_known_solution);
}

TEST_CASE("a solver has more strategies, and says which heuristic it planned") {
  using enum StrategyChoice;
  for (const StrategyChoice strategy : {dfs, iddfs, greedy, dijkstra}) {
    const Answer answer =
        Solver({strategy, HeuristicChoice::misplaced}).solve(Board<2>{1, 2, 0, 3});
    CHECK(answer);
    CHECK(answer.heuristic.has_value() == takes_heuristic(strategy));
  }
  CHECK(Misplaced(Puzzle<3>())(board) == 3);
}

TEST_CASE("boards and tables can be asked about") {
  CHECK(why_unsolvable(board, Board<3>{}).empty());
  CHECK(state_count({3, 3}, {.max_seconds = 60}) == std::optional<std::string>("181440"));
  const wend_test::Scratch folder;
  const PatternTables tables(Board<3, 2>{}, TableSize::small, {.cache_folder = folder.path()});
  CHECK(list_tables(folder.path()).at(0).shape == Shape{2, 3});
  CHECK(clear_tables(folder.path(), Shape{3, 3}) == 0);
  CHECK(clear_tables(folder.path(), Shape{3, 2}) > 0);
}

}  // namespace solver_batch_promises
