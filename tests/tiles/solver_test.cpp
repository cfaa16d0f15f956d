#include "wend/tiles/solver.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/jumble.hpp"

namespace solver_test {

using namespace wend;
using namespace wend::tiles;
using wend_test::reaches;

const Board<4> hard_board{14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3};

SolverOptions options_for(StrategyChoice strategy, HeuristicChoice heuristic = {}) {
  return {.strategy = strategy, .heuristic = heuristic, .threads = 1, .cache_folder = ""};
}

/// Every strategy, and each that takes a heuristic with every heuristic.
std::vector<SolverOptions> every_choice() {
  using enum StrategyChoice;
  std::vector<SolverOptions> all;
  for (const auto strategy : {bfs, bfs_tree, bidirectional, instant, iddfs, dijkstra}) {
    all.push_back(options_for(strategy));
  }
  for (const auto strategy : {automatic, astar, idastar, beam, anytime}) {
    for (const auto heuristic :
         {HeuristicChoice::automatic, HeuristicChoice::manhattan, HeuristicChoice::linear_conflict,
          HeuristicChoice::tables, HeuristicChoice::misplaced}) {
      all.push_back(options_for(strategy, heuristic));
    }
  }
  return all;
}

/// By plain depth-first searches of rising depth, for boards a few moves from the goal.
int distance_between(const Board<>& board, const Board<>& goal) {
  const auto within = [&](const auto& self, const Board<>& at, int left, int last) -> bool {
    if (left == 0) return at == goal;
    return std::ranges::any_of(neighbours(at), [&](const auto& next) {
      return static_cast<int>(inverse(next.first)) != last &&
             self(self, next.second, left - 1, static_cast<int>(next.first));
    });
  };
  int depth = 0;
  while (!within(within, board, depth, -1)) ++depth;
  return depth;
}

void check_answer(const Answer& answer, const Board<>& board, const Board<>& goal, int distance) {
  REQUIRE(answer.status == Status::solved);
  CHECK(reaches(board, answer.actions, goal));
  CHECK(answer.cost == std::ssize(answer.actions));
  CHECK(answer.lower_bound <= distance);
  CHECK(answer.optimal == (answer.lower_bound == answer.cost));
  if (answer.strategy != StrategyChoice::instant && answer.strategy != StrategyChoice::beam) {
    CHECK(answer.optimal);
  }
}

TEST_CASE("every strategy and heuristic reaches every kind of goal on every kind of shape") {
  Random random(1);
  for (const Shape shape : {Shape{1, 1}, Shape{5, 1}, Shape{1, 12}, Shape{40, 1}, Shape{2, 2},
                            Shape{3, 2}, Shape{2, 4}, Shape{3, 3}, Shape{5, 2}, Shape{6, 5}}) {
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Board<> target = goal.board(shape);
      const Board<> board = jumble(target, 9, random);
      const int distance = distance_between(board, target);
      for (const SolverOptions& options : every_choice()) {
        INFO(board, " to ", goal, " by ", options.strategy, " with ", options.heuristic);
        Solver solver(options);
        if (shape == Shape{6, 5} && options.heuristic == HeuristicChoice::tables) {
          CHECK_THROWS_WITH_AS(solver.solve(board, goal), doctest::Contains("up to 25"), Error);
          continue;
        }
        check_answer(solver.solve(board, goal), board, target, distance);
      }
    }
  }
}

TEST_CASE("the 15-puzzle's own templates agree with a plain search") {
  Random random(2);
  for (const Goal& goal : wend_test::goals_of_each_kind({4, 4})) {
    const Board<> target = goal.board({4, 4});
    const Board<> board = jumble(target, 11, random);
    const int distance = distance_between(board, target);
    for (const SolverOptions& options : every_choice()) {
      if (options.heuristic == HeuristicChoice::tables) continue;
      INFO(board, " to ", goal, " by ", options.strategy, " with ", options.heuristic);
      check_answer(Solver(options).solve(board, goal), board, target, distance);
    }
  }
}

TEST_CASE("auto chooses by the number of cells") {
  Solver solver(options_for(StrategyChoice::automatic));
  CHECK(solver.solve(Board<3>{}).strategy == StrategyChoice::bfs);
  CHECK(solver.solve(Board<5, 2>{}).strategy == StrategyChoice::idastar);
  CHECK(solver.solve(Board<4>{}).strategy == StrategyChoice::idastar);
  CHECK(solver.solve(Board<6, 3>{}).strategy == StrategyChoice::anytime);
}

TEST_CASE("an unsolvable board is called so without a search") {
  for (const SolverOptions& options : every_choice()) {
    const Answer answer = Solver(options).solve(Board<3>{2, 1, 3, 4, 5, 6, 7, 8, 0});
    CHECK(answer.status == Status::unsolvable);
    CHECK(answer.stats.expanded == 0);
  }
}

TEST_CASE("a batch of small boards gets the moves and counts of fresh searches") {
  Random random(3);
  const SolverOptions options = options_for(StrategyChoice::automatic);
  Solver batch(options);
  for (const Shape shape : {Shape{3, 3}, Shape{2, 2}, Shape{3, 2}, Shape{2, 3}, Shape{4, 2}}) {
    // Enough hard boards to pay for the trees of the smaller shapes, and for some of 3x3.
    for (int i = 0; i < 24; ++i) batch.solve(random_board(Board<>(shape), random));
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      for (std::uint64_t moves = 0; moves < 30; moves += 2) {
        const Board<> board = jumble(goal.board(shape), moves, random);
        const Answer fresh = Solver(options).solve(board, goal);
        const Answer shared = batch.solve(board, goal);
        INFO(board, " to ", goal);
        CHECK(shared.actions == fresh.actions);
        CHECK(shared.optimal);
        CHECK(shared.stats.enqueued == fresh.stats.enqueued);
        CHECK(shared.stats.dequeued == fresh.stats.dequeued);
        CHECK(shared.stats.expanded == fresh.stats.expanded);
        CHECK(shared.stats.generated == fresh.stats.generated);
      }
    }
  }
  const Board<3> known{7, 2, 5, 8, 1, 0, 6, 3, 4};
  for (int turn = 0; turn < 4; ++turn) {
    CHECK(batch.solve(known, {}, {.max_expanded = 47'744}).status == Status::node_limit);
    CHECK(batch.solve(known, {}, {.max_expanded = 47'745}).stats.enqueued == 65'074);
    CHECK(batch.solve(known, {}, {.max_bytes = 10'000}).status == Status::memory_limit);
  }
}

TEST_CASE("breadth-first search of a hard board stops at the memory limit") {
  Random random(4);
  constexpr std::uint64_t limit = std::uint64_t{8} << 20;
  for (const Board<>& board : {Board<>(hard_board), random_board(Board<>({100, 100}), random)}) {
    for (const auto strategy : {StrategyChoice::bfs, StrategyChoice::bfs_tree,
                                StrategyChoice::bidirectional, StrategyChoice::astar}) {
      const Goal goal = board.cells() == 16 ? Goal::blank_first() : Goal::blank_last();
      const Answer answer = Solver(options_for(strategy)).solve(board, goal, {.max_bytes = limit});
      CHECK(answer.status == Status::memory_limit);
      CHECK(answer.stats.peak_bytes <= limit);
    }
  }
}

TEST_CASE("a proof that a limit cuts short still gives a solution and a bound") {
  Random random(5);
  for (const Shape shape : {Shape{5, 5}, Shape{7, 4}, Shape{30, 30}}) {
    const Board<> goal(shape);
    const Board<> board = random_board(goal, random);
    SolverOptions options = options_for({}, HeuristicChoice::linear_conflict);
    options.optimal = true;
    const Answer answer = Solver(options).solve(board, {}, {.max_expanded = 20'000});
    REQUIRE(answer);
    CHECK(reaches(board, answer.actions, goal));
    CHECK(answer.stopped_by == Status::node_limit);
    CHECK_FALSE(answer.optimal);
    CHECK(answer.lower_bound >= Manhattan(Puzzle<>(shape))(board));
    CHECK(answer.stats.expanded <= 20'000);
  }
}

TEST_CASE("a search that is cancelled says so") {
  const wend::StopSource source;
  source.request_stop();
  for (const SolverOptions& options : every_choice()) {
    INFO(options.strategy, " with ", options.heuristic);
    const Answer answer =
        Solver(options).solve(hard_board, Goal::blank_first(), {.stop = source.get_token()});
    CHECK(answer.stopped_by == Status::cancelled);
  }
}

TEST_CASE("on_generate sees every child of every search") {
  using enum StrategyChoice;
  for (const auto strategy : {bfs, bfs_tree, bidirectional, astar, idastar}) {
    SolverOptions options = options_for(strategy);
    std::uint64_t children = 0;
    options.on_generate = [&](Board<> parent, Move move, const Board<>& child) {
      parent.move(move);
      children += parent == child ? 1U : 0U;
    };
    Solver solver(options);
    for (int turn = 0; turn < 2; ++turn) {
      children = 0;
      const Answer answer = solver.solve(Board<3>{1, 2, 3, 7, 4, 0, 6, 5, 8});
      CHECK(answer.cost == 11);
      CHECK(children == answer.stats.generated);
    }
  }
}

TEST_CASE("depth-first and greedy search reach the goal, and claim no more than they know") {
  Random random(6);
  for (const auto strategy : {StrategyChoice::dfs, StrategyChoice::greedy}) {
    const Board<> goal({3, 2});
    const Board<> board = random_board(goal, random);
    const Answer answer = Solver(options_for(strategy)).solve(board);
    CHECK(reaches(board, answer.actions, goal));
    CHECK(answer.lower_bound <= distance_between(board, goal));
    if (strategy == StrategyChoice::greedy) CHECK(answer.lower_bound > 0);
    CHECK_THROWS_AS(Solver({.strategy = strategy, .optimal = true}), Error);
  }
}

TEST_CASE("a limit on cost decides whether a board is within so many moves") {
  Random random(7);
  for (const Shape shape : {Shape{3, 3}, Shape{4, 4}, Shape{6, 5}}) {
    const Board<> goal(shape);
    const Board<> board = jumble(goal, 12, random);
    const int distance = distance_between(board, goal);
    for (const bool optimal : {false, true}) {
      INFO(board, optimal);
      Solver solver({.optimal = optimal, .threads = 1, .cache_folder = ""});
      CHECK(solver.solve(board, {}, {.max_cost = distance}).cost == distance);
      CHECK(solver.solve(board, {}, {.max_cost = distance - 1}).status == Status::cost_limit);
    }
  }
}

TEST_CASE("a board that is not solved in time still has its Manhattan bound") {
  Random random(8);
  const Board<> board = random_board(Board<>({60, 60}), random);
  for (const auto strategy : {StrategyChoice::instant, StrategyChoice::anytime}) {
    const Answer answer = Solver(options_for(strategy)).solve(board, {}, {.max_expanded = 100});
    CHECK(answer.status == Status::node_limit);
    CHECK(answer.lower_bound == Manhattan(Puzzle<>(board.shape()))(board));
  }
}

TEST_CASE("tables are built outside the time limit only if they were asked for") {
  const wend_test::Scratch folder;
  std::string told;
  SolverOptions options{.optimal = true, .threads = 1, .cache_folder = folder / "tables"};
  options.on_message = [&](const std::string& message) { told += message; };
  Random random(9);
  SUBCASE("the large tables that a checkpoint would use") {
    options.checkpoint_file = folder / "saved";
    const Board<> board = random_board(Board<>({5, 5}), random);
    const Answer answer = Solver(options).solve(board, {}, {1'000'000, 12});
    CHECK(reaches(board, answer.actions, Board<>({5, 5})));
    CHECK(told.find("6-6-6-6 tables for 5x5 would not fit in the time limit") != told.npos);
  }
  SUBCASE("tables that were named") {
    options.tables = TableSize::small;
    Solver(options).solve(random_board(Board<>({4, 3}), random), {}, {.max_seconds = 0});
    CHECK(told.find("outside the time limit") != told.npos);
    CHECK_FALSE(std::filesystem::is_empty(options.cache_folder));
  }
}

TEST_CASE("the memory that a refusal of tables names is enough") {
  SolverOptions options = options_for({}, HeuristicChoice::tables);
  options.tables = TableSize::small;
  const auto solve_within = [&](std::uint64_t bytes) {
    return Solver(options).solve(hard_board, Goal::blank_first(), {.max_bytes = bytes});
  };
  std::string refusal;
  try {
    solve_within(1 << 20);
  } catch (const Error& error) {
    refusal = error.what();
  }
  const std::size_t figure = refusal.find("takes ");
  REQUIRE(figure != refusal.npos);
  CHECK(solve_within(std::stoull(refusal.substr(figure + 6)) << 20).optimal);
}

TEST_CASE("a batch on several threads gets the answers of its boards alone, in order" *
          doctest::test_suite("threads")) {
  Random random(10);
  std::vector<Task> tasks;
  for (std::uint64_t i = 0; i < 240; ++i) {
    const Shape shape = i % 50 == 7 ? Shape{3, 3} : Shape{4, 3};
    const Goal goal = i % 3 == 0 ? Goal::spiral() : Goal::blank_last();
    const Board<> near = jumble(goal.board(shape), i % 40, random);
    // Some reach the other goals only, and some have limits of their own.
    tasks.push_back({near, i % 31 == 5 ? Goal::blank_first() : goal});
    if (i % 17 == 3) tasks.back().limits.max_expanded = 3;
  }
  for (const auto strategy : {StrategyChoice::automatic, StrategyChoice::astar}) {
    Solver alone(options_for(strategy));
    const auto answers =
        Solver({.strategy = strategy, .threads = 3, .cache_folder = ""}).solve_all(tasks);
    REQUIRE(answers.size() == tasks.size());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      const Board<>& board = tasks[i].board;
      const Goal& goal = tasks[i].goal;
      const Limits& limits = tasks[i].limits;
      const Answer truth = alone.solve(board, goal);
      INFO("task ", i);
      CHECK(answers[i].stats.expanded <= limits.max_expanded);
      if (answers[i].stopped_by && limits.max_expanded == 3) continue;
      CHECK(answers[i].status == truth.status);
      CHECK(answers[i].cost == truth.cost);
      CHECK(answers[i].optimal == truth.optimal);
      CHECK((!truth || reaches(board, answers[i].actions, goal.board(board.shape()))));
    }
  }
}

TEST_CASE("a batch ends when it is told to, and throws an error in its turn" *
          doctest::test_suite("threads")) {
  std::vector<Task> tasks(20, {Board<>({4, 3})});
  tasks[12].goal = Board<3>{};
  Solver solver({.threads = 2, .cache_folder = ""});
  std::size_t answered = 0;
  const auto until = [&](std::size_t last) {
    answered = 0;
    solver.solve_all(tasks, [&](std::size_t index, const Answer& /*answer*/) {
      CHECK(index == answered++);
      return index != last;
    });
  };
  until(5);
  CHECK(answered == 6);
  CHECK_THROWS_AS(until(19), Error);
  CHECK(answered == 12);
}

TEST_CASE("a known solution is never passed, and is named when it is the source") {
  Random random(11);
  const Board<> goal({30, 30});
  std::vector<Move> made;
  Task task{jumble(goal, 600, random, &made)};
  REQUIRE(reaches(goal, made, task.board));
  for (const Move move : made)
    task.known_solution.insert(task.known_solution.begin(), inverse(move));
  for (const bool optimal : {false, true}) {
    for (const std::uint64_t nodes : {0U, 50'000U}) {
      task.limits.max_expanded = nodes;
      const Answer answer = Solver({.optimal = optimal, .threads = 1}).solve(task);
      CHECK(reaches(task.board, answer.actions, goal));
      CHECK(answer.cost <= (nodes == 0 ? 600 : 598));
      CHECK(answer.lower_bound > 0);
      CHECK((answer.from_known_solution || nodes > 0));
    }
  }
  CHECK_FALSE(Solver(options_for(StrategyChoice::instant)).solve(task).from_known_solution);
  task.known_solution.pop_back();
  CHECK_THROWS_AS(Solver().solve(task), Error);
}

TEST_CASE("options that cannot work together are refused") {
  CHECK_THROWS_AS(Solver({.strategy = StrategyChoice::beam, .optimal = true}), Error);
  CHECK_THROWS_AS(Solver({.threads = -1}), Error);
  CHECK_THROWS_AS(Solver().solve(Board<3>{}, Board<4>{}), Error);
}

TEST_CASE("IDA* on Manhattan distance agrees with A*, on small boards of every shape" *
          doctest::test_suite("threads")) {
  Random random(9);
  for (const Shape shape : {Shape{1, 5}, {2, 2}, {3, 2}, {3, 3}, {2, 8}, {8, 2}, {5, 3}, {4, 4}}) {
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Board<> board = jumble(goal.board(shape), 44, random);
      const auto reference = Solver(options_for(StrategyChoice::astar)).solve(board, goal);
      SolverOptions options = options_for(StrategyChoice::idastar, HeuristicChoice::manhattan);
      const Limits short_of_it{.max_cost = std::max<long double>(reference.cost - 1, 0)};
      options.threads = 2;
      const Answer answer = Solver(options).solve(board, goal);
      CHECK(answer.optimal);
      CHECK(answer.cost == reference.cost);
      CHECK(reaches(board, answer.actions, goal.board(shape)));

      // A watched search runs on the generic stack.
      const auto generated = Solver(options).solve(board, goal, short_of_it).stats.generated;
      options.on_generate = [](const Board<>& /*parent*/, Move, const Board<>& /*child*/) {};
      CHECK(Solver(options).solve(board, goal, short_of_it).stats.generated == generated);
    }
  }
}

}  // namespace solver_test
