// Solves boards whose size, goal and strategy are known only at run time. The work on a board is
// the list of stages in solver/stages.hpp.
//
//   wend::tiles::Solver solver;
//   auto answer = solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/limits.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/linkage.hpp"
#include "wend/tiles/solver/options.hpp"

#if WEND_DETAIL_DEFINES
#include "wend/tiles/solver/batch.hpp"
#endif

namespace wend::detail {
struct SolverState;
}

namespace wend::tiles {

/// Keeps what boards can share, such as pattern tables, so use one for a whole batch. The members
/// that search are templates, so that only a file which calls one compiles the strategies.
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
    return run<Board<>>(board, goal, std::move(limits), {});
  }
  /// Also throws `Error` if it takes up a known solution that is none.
  template <std::same_as<Task> T>
  Answer solve(const T& task) {
    return run(task.board, task.goal, task.limits, task.known_solution);
  }

  /// As `solve` for each task, but quick boards are solved side by side. `on_answer` gets the
  /// answers in order, and like every other callback is called on this thread. An error is thrown
  /// in its task's turn. The boards are announced, unless `expect` has announced some that are to
  /// come.
  template <std::same_as<Task> T = Task>
  void solve_all(std::type_identity_t<std::span<const T>> tasks, const OnAnswer& on_answer);

  template <std::same_as<Task> T = Task>
  std::vector<Answer> solve_all(std::type_identity_t<std::span<const T>> tasks) {
    std::vector<Answer> answers;
    solve_all<T>(tasks, [&](std::size_t /*index*/, Answer answer) {
      answers.push_back(std::move(answer));
      return true;
    });
    return answers;
  }

  /// On every rank of a cluster but 0: shares in the proofs of rank 0's solver until that is
  /// destroyed, and gives true. Anywhere else it gives false at once.
  template <std::same_as<Limits> L = Limits>
  bool serve(const L& limits = {});

 private:
  template <class State>
  Answer run(const State& board, const Goal& goal, Limits limits,
             std::span<const Move> known_solution);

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

template <std::same_as<Task> T>
void Solver::solve_all(std::type_identity_t<std::span<const T>> tasks, const OnAnswer& on_answer) {
  if (!state_->selector.expects_boards()) {
    for (const Task& task : tasks) expect(task.board, task.goal);
  }
  detail::BatchSolver<T>(*state_).run(tasks, on_answer);
}

template <std::same_as<Limits> L>
bool Solver::serve(const L& limits) {
  if (!detail::is_follower(state_->options.cluster)) return false;
  detail::follow_leader(*state_, limits);
  return true;
}

template <class State>
Answer Solver::run(const State& board, const Goal& goal, Limits limits,
                   std::span<const Move> known_solution) {
  return detail::solve_board(*state_, board, goal, std::move(limits), known_solution);
}

#endif

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
