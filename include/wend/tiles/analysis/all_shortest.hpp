// Lists every shortest solution of a board.
//
//   wend::tiles::Solver solver({.optimal = true});
//   auto answer = solver.solve(board);
//   auto all = wend::tiles::all_shortest(solver, board, answer.actions);
//
// `all_best_paths` answers the same question for any problem, and stores every state that A* would.
// This asks the solver about each branch, so it reaches any board that the solver can prove.
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/tiles/analysis/distance_oracle.hpp"
#include "wend/tiles/play.hpp"

namespace wend::tiles {

struct AllShortest {
  /// In the order of U, D, L, R. Never empty: at the least, it has the solution that was given.
  std::vector<std::vector<Move>> solutions;
  /// Why some may be missing: a limit, or `gave_up` where the solver left a branch undecided.
  std::optional<Status> stopped_by;
};

/// `shortest` is one solution that is known to be shortest. The solver should have `optimal` set,
/// and no checkpoint. The list may take half of the memory limit, and the searches the other half.
/// Throws `Error` if the moves do not lead to the goal.
template <std::same_as<Solver> S>
AllShortest all_shortest(S& solver, Board<> board, std::span<const Move> shortest,
                         const Goal& goal = {}, Limits limits = {}) {
  const Board<> target = goal.board(board.shape());
  if (play(board, shortest) != target) throw Error("the moves do not lead to the goal");
  limits.max_bytes /= 2;
  constexpr std::size_t bytes_beside_a_list = 96;  // Its vector, in an array that doubles.
  const std::uint64_t most_solutions = limits.max_bytes / (shortest.size() + bytes_beside_a_list);
  detail::DistanceOracle oracle(solver, target);
  oracle.restart(std::move(limits));
  oracle.learn(board, shortest);

  // Depth first, along the moves that bring the goal nearer.
  AllShortest all;
  std::vector<Move> path;
  std::size_t next = 0;  // The first move that is still to be tried at the end of the path.
  while (!all.stopped_by) {
    if (path.size() == shortest.size()) {
      if (!all.solutions.empty() && all.solutions.size() >= most_solutions) {
        all.stopped_by = Status::memory_limit;
        break;
      }
      all.solutions.push_back(path);
      next = all_moves.size();
    }
    if (next == all_moves.size()) {
      if (path.empty()) break;
      board.move(inverse(path.back()));
      next = static_cast<std::size_t>(path.back()) + 1;
      path.pop_back();
      continue;
    }
    const Move move = all_moves[next++];
    if (!board.can_move(move) || (!path.empty() && move == inverse(path.back()))) continue;
    board.move(move);
    const auto is_nearer = oracle.is_within(board, std::ssize(shortest) - std::ssize(path) - 1);
    if (is_nearer.value_or(false)) {
      path.push_back(move);
      next = 0;
    } else {
      board.move(inverse(move));
      if (!is_nearer) all.stopped_by = oracle.stopped_by().value_or(Status::gave_up);
    }
  }
  if (all.solutions.empty()) all.solutions.emplace_back(shortest.begin(), shortest.end());
  return all;
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
