// Solves boards whose size, goal and strategy are known only at run time.
//
//   wend::tiles::Solver solver;
//   auto answer = solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5});
#pragma once

#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/threads.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/searches.hpp"
#include "wend/tiles/solver/shared_trees.hpp"

namespace wend::tiles {

/// Keeps what boards can share, such as pattern tables, so use one for a whole batch.
class Solver {
 public:
  /// Throws `Error` for options that cannot work together.
  explicit Solver(SolverOptions options = {}) : options_(std::move(options)) {
    options_.threads = detail::thread_count(options_.threads);
    if (options_.optimal && (options_.strategy == StrategyChoice::instant ||
                             options_.strategy == StrategyChoice::beam)) {
      throw Error("the " + to_string(options_.strategy) +
                  " strategy cannot prove a solution optimal; use auto or idastar");
    }
  }

  /// Announces a board to come, so that the choice of tables can weigh the whole batch.
  void expect(const Board<>& /*board*/, const Goal& /*goal*/ = {}) {}

  /// Throws `Error` if the goal has another shape, or the options cannot work on this one.
  template <int W = dynamic, int H = W>
  Answer solve(const Board<W, H>& board, const Goal& goal = {}, Limits limits = {}) {
    const Board<>& start = board;
    detail::Attempt attempt(start, goal, std::move(limits), options_);
    const detail::Plan plan = detail::plan_for(options_, start.shape());
    if (!attempt.puzzle().is_solvable(start)) {
      attempt.answer().status = Status::unsolvable;
    } else if (plan.strategy != StrategyChoice::bfs || !trees_.answer(attempt)) {
      run(attempt, plan);
    }
    attempt.answer().strategy = plan.strategy;
    return std::move(attempt.answer());
  }

 private:
  // A template, so that only a file which solves a board pays for compiling the searches.
  template <class = void>
  void run(detail::Attempt& attempt, detail::Plan plan) {
    if (options_.optimal && attempt.board().cells() > detail::most_cells_for_quick_proof) {
      attempt.run(attempt.puzzle(), Instant{});
      if (!attempt.is_open()) return;
    }
    switch (plan.strategy) {
      case StrategyChoice::bfs:
        return detail::run_sized<detail::ChildRelay, 3, 4>(attempt,
                                                           [](const auto&) { return Bfs{}; });
      case StrategyChoice::bfs_tree:
        return detail::run_sized<detail::ChildRelay, 3>(attempt,
                                                        [](const auto&) { return TreeBfs{}; });
      case StrategyChoice::bidirectional:
        return detail::run_sized<detail::ChildRelay, 4>(
            attempt, [](const auto& puzzle) { return Bidirectional{puzzle.goal()}; });
      case StrategyChoice::astar:
        return detail::run_sized<detail::ChildRelay, 4>(attempt, [&](const auto& puzzle) {
          return AStar{detail::Distance(puzzle, plan.heuristic)};
        });
      case StrategyChoice::idastar:
        if (options_.on_generate) {
          const detail::Distance distance(attempt.puzzle(), plan.heuristic);
          return attempt.run<detail::ChildRelay>(attempt.puzzle(), IdaStar{distance});
        }
        return detail::run_sized<detail::ProgressRelay, 4>(attempt, [&](const auto& puzzle) {
          return IdaStar{detail::Distance(puzzle, plan.heuristic), options_.threads};
        });
      case StrategyChoice::anytime:
        attempt.run(attempt.puzzle(), Instant{});
        if (!attempt.is_open()) return;
        return attempt.run(
            attempt.puzzle(),
            IdaStar{detail::Distance(attempt.puzzle(), plan.heuristic), options_.threads},
            {.seconds = 1});
      default: return attempt.run(attempt.puzzle(), Instant{});
    }
  }

  SolverOptions options_;
  detail::SharedTrees trees_;
};

}  // namespace wend::tiles
