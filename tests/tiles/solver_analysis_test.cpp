// Reviews and lists of shortest solutions, against a plain breadth-first table of distances.
#include <doctest/doctest.h>

#include <cstddef>
#include <optional>
#include <unordered_map>
#include <vector>

#include "wend/tiles/analysis/all_shortest.hpp"
#include "wend/tiles/analysis/review.hpp"
#include "wend/tiles/jumble.hpp"

namespace analysis_test {

using namespace wend::tiles;
using Moves = std::vector<Move>;
using Distances = std::unordered_map<Board<>, int>;

Distances distances_to(const Board<>& goal) {
  Distances distances{{goal, 0}};
  std::vector<Board<>> queue{goal};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const auto& [move, next] : neighbours(queue[i])) {
      if (distances.emplace(next, distances.at(queue[i]) + 1).second) queue.push_back(next);
    }
  }
  return distances;
}

std::vector<Moves> every_descent(const Distances& distances, const Board<>& board) {
  if (distances.at(board) == 0) return {{}};
  std::vector<Moves> all;
  for (const auto& [move, next] : neighbours(board)) {
    if (distances.at(next) > distances.at(board)) continue;
    for (Moves rest : every_descent(distances, next)) {
      rest.insert(rest.begin(), move);
      all.push_back(rest);
    }
  }
  return all;
}

TEST_CASE("every shortest solution, and the first wasted move, on random boards") {
  wend::Random random(19);
  for (const Shape shape : {Shape{1, 1}, Shape{5, 1}, Shape{2, 2}, Shape{3, 2}, Shape{2, 4}}) {
    const Board<> goal = random_board(Board<>(shape), random);
    const Distances distances = distances_to(goal);
    for (const auto strategy : {StrategyChoice::bfs, StrategyChoice::idastar}) {
      Solver solver({.strategy = strategy, .optimal = true, .threads = 1, .cache_folder = ""});
      for (int round = 0; round < 8; ++round) {
        const Board<> start = random_board(goal, random);
        INFO(to_string(start), " to ", to_string(goal));
        const std::vector<Moves> truth = every_descent(distances, start);
        const AllShortest all = all_shortest(solver, start, truth.back(), goal);
        CHECK(all.solutions == truth);
        CHECK_FALSE(all.stopped_by);

        // Part of a best solution, then a few random moves.
        Moves moves = truth.back();
        moves.resize(random.below(static_cast<std::uint32_t>(moves.size() + 1)));
        Board<> board = play(start, moves);
        std::optional<std::size_t> wasted;
        for (auto left = random.below(5); left > 0 && shape.cells() > 1; --left) {
          const int before = distances.at(board);
          board.move(moves.emplace_back(*random_move(board, random)));
          if (!wasted && distances.at(board) >= before) wasted = moves.size();
        }
        const Review review = Reviewer(solver, start, goal).review(moves);
        CHECK(review.first_wasted_move == wasted);
        CHECK(review.best_length == distances.at(start));
        CHECK((review.waste_is_known && review.best_is_optimal));
        CHECK(review.is_goal == (board == goal));
      }
    }
  }
}

TEST_CASE("what a limit leaves open is not guessed") {
  const Board<> start({3, 3}, {8, 6, 7, 2, 5, 4, 3, 0, 1});
  Solver solver(
      {.strategy = StrategyChoice::idastar, .heuristic = HeuristicChoice::manhattan, .threads = 1});
  const Moves best = solver.solve(start).actions;
  wend::StopSource stop;
  stop.request_stop();
  const AllShortest cut = all_shortest(solver, start, best, {}, {.stop = stop.get_token()});
  CHECK(cut.stopped_by == wend::Status::cancelled);
  CHECK(cut.solutions == std::vector<Moves>{best});
  CHECK_THROWS_AS(all_shortest(solver, start, Moves{}), wend::Error);

  Reviewer hurried(solver, start, {}, {.max_expanded = 10});
  const Review review = hurried.review(best);
  CHECK(review.best_length == 31);
  CHECK_FALSE((review.best_is_optimal || review.waste_is_known || review.first_wasted_move));
  CHECK(review.stopped_by == wend::Status::node_limit);
}

}  // namespace analysis_test
