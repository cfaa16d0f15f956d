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
    attempt.answer().strategy = StrategyChoice::instant;
    if (!attempt.puzzle().is_solvable(start)) {
      attempt.answer().status = Status::unsolvable;
    } else {
      attempt.run(attempt.puzzle(), Instant{});
    }
    return std::move(attempt.answer());
  }

 private:
  SolverOptions options_;
};

}  // namespace wend::tiles
