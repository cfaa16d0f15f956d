#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/threads.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/solver/improve.hpp"
#include "wend/tiles/solver/memo.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/prover.hpp"
#include "wend/tiles/solver/search_graph.hpp"

namespace wend::detail {

/// Keeps what boards can share, such as pattern tables, so use one for a whole batch.
class SolverStages {
  using SolverOptions = tiles::SolverOptions;
  using StrategyChoice = tiles::StrategyChoice;
  using HeuristicChoice = tiles::HeuristicChoice;
  using Goal = tiles::Goal;
  using Answer = tiles::Answer;

 public:
  /// Throws `Error` for options that cannot work together, and `CheckpointError` for a file that
  /// cannot be used.
  explicit SolverStages(SolverOptions options = {})
      : team_(options.cluster), options_(std::move(options)) {
    options_.threads =
        detail::thread_count(team_ ? team_->threads(options_.threads) : options_.threads);
    if (options_.optimal && !proves(options_.strategy) &&
        options_.strategy != StrategyChoice::anytime) {
      throw Error("the " + to_string(options_.strategy) +
                  " strategy cannot prove a solution optimal; use auto or idastar");
    }
    if (options_.checkpoint_file.empty() || follows()) return;
    checkpoint_ = std::make_unique<detail::CheckpointFile>(
        options_.checkpoint_file, options_.checkpoint_seconds, options_.on_message);
  }

  /// Announces a board to come, so that the choice of tables can weigh the whole batch.
  void expect(const tiles::Board<>& board, const Goal& goal = {}) {
    if (board.cells() > detail::pattern::most_cells || !goal.fits(board.shape()) ||
        detail::strategy_for(options_, board.shape()) == StrategyChoice::bfs ||
        detail::is_single_line(board.shape())) {
      return;
    }
    const tiles::Board<> target = goal.board(board.shape());
    if (is_solvable(board, target)) stock_.expect(target);
  }

  /// Throws `Error` if the goal has another shape, or the options cannot work on this one.
  template <int W = tiles::dynamic, int H = W>
  Answer solve(const tiles::Board<W, H>& board, const Goal& goal = {}, Limits limits = {}) {
    const tiles::Board<>& start = board;
    detail::Attempt attempt(start, goal, std::move(limits), options_);
    const detail::Plan plan = detail::plan_for(options_, start.shape());
    if (!attempt.puzzle().is_solvable(start)) {
      attempt.answer().status = Status::unsolvable;
    } else if (checkpoint_) {
      detail::Memo memo(*checkpoint_, attempt, plan);
      if (!memo.was_finished()) run(attempt, plan, &memo.record());
      memo.close(attempt, plan);
    } else {
      run(attempt, plan, nullptr);
    }
    attempt.answer().strategy = plan.strategy;
    if (takes_heuristic(plan.strategy)) attempt.answer().heuristic = plan.heuristic;
    return std::move(attempt.answer());
  }

  /// On every rank of a cluster but 0: shares in the proofs of rank 0's solver until that is
  /// destroyed, and gives true. Anywhere else it gives false at once.
  template <class = void>
  bool serve(const Limits& limits = {}) {
    if (!follows()) return false;
    while (auto errand = detail::Errand::await(*team_)) {
      try {
        detail::Prover<>::run_errand(std::move(*errand), stock_, options_, limits);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): rank 0 throws it too
      }
    }
    return true;
  }

 private:
  [[nodiscard]] bool follows() const { return team_ && team_->rank() != 0; }

  // A template, so that only a file which solves a board pays for compiling the searches.
  template <class = void>
  void run(detail::Attempt& attempt, const detail::Plan& plan, detail::ProofRecord* record) {
    if (options_.optimal && plan.strategy != StrategyChoice::anytime &&
        attempt.board().cells() > detail::most_cells_for_quick_proof) {
      detail::find_a_fallback(attempt);
      if (!attempt.is_open()) return;
    }
    switch (plan.strategy) {
      case StrategyChoice::iddfs:
      case StrategyChoice::idastar: return prove(attempt, plan, record);
      case StrategyChoice::anytime:
        detail::improve(attempt, stock_, plan);
        if (options_.optimal && attempt.is_open()) prove(attempt, plan, record);
        return;
      case StrategyChoice::instant: return attempt.run(attempt.puzzle(), tiles::Instant{});
      default: break;
    }
    const auto tables = takes_heuristic(plan.strategy) && plan.heuristic == HeuristicChoice::tables
                            ? stock_.tables(attempt, plan.tables)
                            : std::nullopt;
    detail::search_graph(attempt, plan, tables ? &*tables : nullptr, trees_);
  }

  template <class = void>
  void prove(detail::Attempt& attempt, const detail::Plan& plan, detail::ProofRecord* record) {
    detail::Prover<> prover(attempt, stock_, plan);
    if (record == nullptr && !team_) return prover.prove_briskly();
    detail::ProofRecord unsaved;
    prover.prove_at_length(
        {record != nullptr ? record : &unsaved, checkpoint_.get(), team_.get(), options_.threads});
  }

  detail::Engagement team_;  // First, so that the other ranks are let go if the constructor throws.
  SolverOptions options_;
  std::unique_ptr<detail::CheckpointFile> checkpoint_;
  detail::SharedTrees trees_;
  detail::TableStock stock_;
};

}  // namespace wend::detail
