// Solves boards whose size, goal and strategy are known only at run time. The work on a board is
// the list of stages in solver/stages.hpp.
//
//   wend::tiles::Solver solver;
//   auto answer = solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5});
#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/limits.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/linkage.hpp"
#include "wend/tiles/solver/options.hpp"

#if WEND_DETAIL_DEFINES
#include "wend/tiles/solver/stages.hpp"
#endif

namespace wend::detail {
struct SolverState;
}

namespace wend::tiles {

/// Keeps what boards can share, such as pattern tables, so use one for a whole batch.
class Solver {
 public:
  /// Throws `Error` for options that cannot work together, and `CheckpointError` for a file that
  /// cannot be used.
  WEND_DETAIL_LINKAGE explicit Solver(SolverOptions options = {});
  WEND_DETAIL_LINKAGE Solver(Solver&&) noexcept;
  WEND_DETAIL_LINKAGE Solver& operator=(Solver&&) noexcept;
  WEND_DETAIL_LINKAGE ~Solver();

  /// Announces a board to come, so that the choice of tables can weigh the whole batch.
  WEND_DETAIL_LINKAGE void expect(const Board<>& board, const Goal& goal = {});

  /// Throws `Error` if the goal has another shape, or the options cannot work on this one.
  template <int W = dynamic, int H = W>
  Answer solve(const Board<W, H>& board, const Goal& goal = {}, Limits limits = {}) {
    return run<Board<>>(board, goal, std::move(limits));
  }

  /// On every rank of a cluster but 0: shares in the proofs of rank 0's solver until that is
  /// destroyed, and gives true. Anywhere else it gives false at once.
  template <std::same_as<Limits> L = Limits>
  bool serve(const L& limits = {});

 private:
  template <class State>
  Answer run(const State& board, const Goal& goal, Limits limits);

  std::unique_ptr<detail::SolverState> state_;
};

#if WEND_DETAIL_DEFINES

Solver::Solver(SolverOptions options)
    : state_(std::make_unique<detail::SolverState>(std::move(options))) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

void Solver::expect(const Board<>& board, const Goal& goal) {
  if (board.cells() > detail::pattern::most_cells || !goal.fits(board.shape())) return;
  if (!detail::plan_for(state_->options, board.shape()).uses_tables()) return;
  const Board<> target = goal.board(board.shape());
  if (is_solvable(board, target)) state_->selector.expect_board(target);
}

template <std::same_as<Limits> L>
bool Solver::serve(const L& limits) {
  if (!detail::is_follower(state_->options.cluster)) return false;
  detail::follow_leader(*state_, limits);
  return true;
}

template <class State>
Answer Solver::run(const State& board, const Goal& goal, Limits limits) {
  return detail::solve_board(*state_, board, goal, std::move(limits));
}

#endif

}  // namespace wend::tiles
