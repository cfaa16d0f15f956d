// Compares lists of moves with a board's best solution.
//
//   wend::tiles::Solver solver;
//   wend::tiles::Reviewer reviewer(solver, board);
//   auto review = reviewer.review(wend::tiles::parse_moves("LDUDRUL"));
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "wend/tiles/analysis/distance_oracle.hpp"
#include "wend/tiles/play.hpp"

namespace wend::tiles {

/// Moves are counted from 1. Nothing after an illegal move is looked at.
struct Review {
  Board<> last;  ///< After the legal moves.
  std::optional<std::size_t> illegal_move{};
  bool is_goal = false;  ///< Every move is legal, and the last board is the goal.
  /// The fewest moves that are known to reach the goal: the solver's, or a beginning of these.
  std::optional<std::int64_t> best_length{};
  bool best_is_optimal = false;
  /// The first move after which the goal is no nearer. Empty if there is none, or it is not known.
  std::optional<std::size_t> first_wasted_move{};
  /// False where that would take a proof that the solver did not give.
  bool waste_is_known = false;
  std::optional<Status> stopped_by{};  ///< The limit that left something unknown.
};

/// As much of a review as takes no search. Its `best_length` is where the moves first reach the
/// goal.
inline Review check_moves(Board<> start, std::span<const Move> moves, const Goal& goal = {}) {
  const Board<> target = goal.board(start.shape());
  Review review{std::move(start)};
  std::size_t made = 0;
  for (;; review.last.move(moves[made++])) {
    if (!review.best_length && review.last == target)
      review.best_length = static_cast<std::int64_t>(made);
    if (made == moves.size() || !review.last.can_move(moves[made])) break;
  }
  if (made < moves.size()) review.illegal_move = made + 1;
  review.is_goal = !review.illegal_move && review.last == target;
  return review;
}

class Reviewer {
 public:
  /// Solves the board. The limits hold for that, and again for each review. The solver must outlive
  /// the reviewer, and have no checkpoint. Throws what `Solver::solve` throws.
  template <std::same_as<Solver> S>
  Reviewer(S& solver, Board<> start, const Goal& goal = {}, Limits limits = {})
      : start_(std::move(start)),
        goal_(goal.board(start_.shape())),
        limits_(std::move(limits)),
        best_(solver.solve(start_, goal, limits_)),
        oracle_(solver, goal_) {
    oracle_.restart(limits_);
    if (best_.optimal) oracle_.learn(start_, best_.actions);
  }

  /// The solver's own answer.
  [[nodiscard]] const Answer& best() const { return best_; }

  /// Searches about log2(length) boards, at most.
  Review review(std::span<const Move> moves) {
    Review review = check_moves(start_, moves, goal_);
    const std::size_t legal = review.illegal_move ? *review.illegal_move - 1 : moves.size();
    const std::optional<std::int64_t> first_at_goal = review.best_length;
    if (best_) review.best_length = std::min(best_.cost, first_at_goal.value_or(best_.cost));
    review.best_is_optimal = review.best_length && *review.best_length <= best_.lower_bound;
    if (review.best_is_optimal) {
      const auto distance = static_cast<std::size_t>(*review.best_length);
      find_waste(moves.first(legal), distance, first_at_goal == review.best_length, review);
    } else {
      review.waste_is_known = legal == 0 || best_.status == Status::unsolvable;
      if (legal > 0 && review.waste_is_known) review.first_wasted_move = 1;
      review.stopped_by = best_.stopped_by;
    }
    return review;
  }

 private:
  /// A move changes the distance by one. So the first k moves waste none exactly if the goal is
  /// then `distance - k` away, and a binary search finds the greatest such k.
  void find_waste(std::span<const Move> moves, std::size_t distance, bool begins_with_a_best,
                  Review& review) {
    oracle_.restart(limits_);
    std::size_t most = std::min(moves.size(), distance);
    std::size_t useful = begins_with_a_best ? most : 0;
    while (useful < most) {
      const std::size_t count = (useful + most + 1) / 2;
      const auto is_useful = oracle_.is_within(play(start_, moves.first(count)),
                                               static_cast<std::int64_t>(distance - count));
      if (!is_useful) {
        review.stopped_by = oracle_.stopped_by();
        return;
      }
      if (*is_useful) {
        useful = count;
      } else {
        most = count - 1;
      }
    }
    review.waste_is_known = true;
    if (useful < moves.size()) review.first_wasted_move = useful + 1;
  }

  Board<> start_;
  Board<> goal_;
  Limits limits_;
  Answer best_;
  detail::DistanceOracle oracle_;
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
