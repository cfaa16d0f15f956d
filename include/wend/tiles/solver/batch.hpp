// Solves a batch on all threads. A quick board gains little from several, so boards are first tried
// side by side, each on one thread and within small limits. One that passes them is then solved
// afresh on all threads, when its turn comes.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/system/worker_group.hpp"
#include "wend/tiles/solver/stages.hpp"

namespace wend::detail {

template <class Task>
class BatchSolver {
  using Answers = std::vector<std::optional<tiles::Answer>>;

 public:
  explicit BatchSolver(SolverState& solver) : solver_(&solver), workers_(solver.options.threads) {}

  void run(std::span<const Task> tasks, const tiles::OnAnswer& on_answer) {
    // Tries are wasted on a run of hard boards, so they follow only a board that was quick.
    bool was_quick = false;
    for (std::size_t next = 0; next < tasks.size();) {
      const bool tries = was_quick && suits_a_try(tasks[next]);
      for (auto& answer : tries ? try_side_by_side(tasks.subspan(next)) : Answers(1)) {
        const Task& task = tasks[next];
        if (answer) {
          note_solved(task, *answer);
        } else {
          answer = solve_board(*solver_, task.board, task.goal, task.limits, task.known_solution);
        }
        was_quick =
            answer->stats.expanded < quick.expanded && answer->stats.seconds < quick.seconds;
        if (!on_answer(next++, std::move(*answer))) return;
      }
    }
  }

 private:
  /// From about this much work on, a proof keeps many threads busy by itself.
  static constexpr Allowance quick{.expanded = 2'000'000, .seconds = 0.1};
  static constexpr double seconds_between_answers = 0.25;

  /// `anytime` uses all its time anyway, and small boards share their breadth-first trees.
  [[nodiscard]] bool suits_a_try(const Task& task) const {
    const tiles::SolverOptions& options = solver_->options;
    const tiles::StrategyChoice strategy = strategy_for(options, task.board.shape());
    return workers_.size() > 1 && !solver_->checkpoint && options.cluster == nullptr &&
           !options.on_generate && strategy != tiles::StrategyChoice::anytime &&
           !(strategy == tiles::StrategyChoice::bfs && task.board.cells() <= most_cells_for_bfs);
  }

  /// Tries the first task, and as many more as there is time for. Empty where a try failed.
  Answers try_side_by_side(std::span<const Task> tasks) {
    constexpr std::size_t most_for_a_worker = 2048;
    const auto size = static_cast<std::size_t>(workers_.size());
    Answers answers(std::min(tasks.size(), most_for_a_worker * size));
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> needs_solver = false;
    const Stopwatch clock;
    workers_.run(answers.size(), [&](int /*worker*/) {
      try {
        SolverState own = solver_->for_one_thread();
        for (std::size_t at = 0; !needs_solver && (at = next++) < answers.size();) {
          if (suits_a_try(tasks[at])) answers[at] = try_quickly(own, tasks[at]);
          if (clock.seconds() > seconds_between_answers) return;
        }
      } catch (const std::exception&) {
        needs_solver = true;  // To load tables, or to report the error in its turn.
      }
    });
    answers.resize(std::clamp<std::size_t>(next, 1, answers.size()));
    return answers;
  }

  std::optional<tiles::Answer> try_quickly(SolverState& own, const Task& task) const {
    Limits limits = task.limits;
    limits.max_expanded = std::min(limits.max_expanded, quick.expanded);
    limits.max_seconds = std::min(limits.max_seconds, quick.seconds);
    limits.max_bytes /= static_cast<std::uint64_t>(workers_.size());
    tiles::Answer answer =
        solve_board(own, task.board, task.goal, std::move(limits), task.known_solution);
    const bool at_own_limit =
        (answer.stopped_by == Status::node_limit && task.limits.max_expanded <= quick.expanded) ||
        (answer.stopped_by == Status::time_limit && task.limits.max_seconds <= quick.seconds);
    if (answer.stopped_by && !at_own_limit) return std::nullopt;
    return answer;
  }

  /// Counts a try's work towards the next tables.
  void note_solved(const Task& task, const tiles::Answer& answer) {
    if (answer.heuristic != tiles::HeuristicChoice::tables) return;
    if (answer.status == Status::unsolvable) return;
    solver_->selector.note_board(task.goal.board(task.board.shape()), answer.stats.expanded);
  }

  SolverState* solver_;
  WorkerGroup workers_;
};

}  // namespace wend::detail
