// Answers "can this board reach the goal within so many moves?" by asking a `Solver`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include "wend/core/limits.hpp"
#include "wend/system/stopwatch.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/solver.hpp"

namespace wend::detail {

/// Remembers the bounds that it learns, so that a board is seldom searched twice.
class DistanceOracle {
 public:
  /// The solver must outlive the oracle. A template, as `Solver::solve` is, and for its reason.
  template <std::same_as<tiles::Solver> S>
  DistanceOracle(S& solver, const tiles::Board<>& goal)
      : solve_([&solver, goal = tiles::Goal(goal)](const tiles::Board<>& board, Limits limits) {
          return solver.solve(board, goal, std::move(limits));
        }),
        manhattan_(tiles::Puzzle<>(goal.shape(), goal)) {}

  /// From now on, all questions together keep within these limits.
  void restart(Limits limits) {
    limits_ = std::move(limits);
    clock_ = {};
    stopped_by_.reset();
  }

  [[nodiscard]] std::optional<Status> stopped_by() const { return stopped_by_; }

  /// Takes note of moves that lead from the board to the goal.
  void learn(tiles::Board<> board, std::span<const tiles::Move> solution) {
    for (; !solution.empty() && has_room(board); solution = solution.subspan(1)) {
      Bounds& bounds = known_[board];
      bounds.upper = std::min<std::int64_t>(bounds.upper, std::ssize(solution));
      board.move(solution.front());
    }
  }

  /// Nothing if a limit is reached, or if the solver proves neither answer.
  std::optional<bool> is_within(const tiles::Board<>& board, std::int64_t moves) {
    if (limits_.stop.stop_requested()) stopped_by_ = Status::cancelled;
    const double seconds_left = limits_.max_seconds - clock_.seconds();
    if (!stopped_by_ && seconds_left <= 0) stopped_by_ = Status::time_limit;
    if (stopped_by_) return std::nullopt;

    const std::int64_t least = manhattan_(board);
    if (least > moves || least == 0) return least <= moves;
    if (const auto found = known_.find(board); found != known_.end()) {
      if (found->second.upper <= moves) return true;
      if (found->second.lower > moves) return false;
    }

    Limits limits = limits_;
    limits.max_seconds = seconds_left;
    limits.max_cost = moves;
    const tiles::Answer answer = solve_(board, std::move(limits));
    limits_.max_expanded -= std::min(limits_.max_expanded, answer.stats.expanded);
    if (!has_room(board)) known_.clear();
    if (answer && answer.cost <= moves) return learn(board, answer.actions), true;
    if (answer.lower_bound > moves || answer.status == Status::cost_limit) {
      known_[board].lower = moves + 1;
      return false;
    }
    stopped_by_ = answer.stopped_by;
    return std::nullopt;
  }

 private:
  struct Bounds {
    std::int64_t lower = 0;
    std::int64_t upper = std::numeric_limits<std::int64_t>::max();
  };

  /// The memo is small beside the searches: a sixteenth of their memory, and 16 MiB at most.
  [[nodiscard]] bool has_room(const tiles::Board<>& board) const {
    constexpr std::size_t bytes_of_an_entry = 112;
    const std::uint64_t bytes = known_.size() * (bytes_of_an_entry + board.heap_bytes());
    return bytes < std::min<std::uint64_t>(limits_.max_bytes / 16, 16 << 20);
  }

  std::function<tiles::Answer(const tiles::Board<>&, Limits)> solve_;
  tiles::Manhattan<> manhattan_;
  std::unordered_map<tiles::Board<>, Bounds> known_;
  Limits limits_;
  Stopwatch clock_;
  std::optional<Status> stopped_by_;
};

}  // namespace wend::detail
