// From run-time choices to the templates. Each pairing of a strategy and a size costs compile
// time, so only the sizes on which a strategy is of use get their own.
#pragma once

#include <optional>

#include "wend/strategies/a_star.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/solver/attempt.hpp"

namespace wend::detail {

/// Manhattan distance or linear conflict, chosen at run time.
template <int W>
class Distance {
  using Cost = typename tiles::Puzzle<W>::Cost;

 public:
  Distance(const tiles::Puzzle<W>& puzzle, tiles::HeuristicChoice choice) : manhattan_(puzzle) {
    if (choice != tiles::HeuristicChoice::manhattan) conflict_.emplace(puzzle);
  }

  Cost operator()(const tiles::Board<W>& board) const {
    return conflict_ ? (*conflict_)(board) : manhattan_(board);
  }
  [[nodiscard]] Cost after(const tiles::Board<W>& board, tiles::Move move, Cost estimate) const {
    return conflict_ ? with_conflicts(board, move, estimate)
                     : manhattan_.after(board, move, estimate);
  }

 private:
  [[gnu::noinline]] Cost with_conflicts(const tiles::Board<W>& board, tiles::Move move,
                                        Cost estimate) const {
    return conflict_->after(board, move, estimate);
  }

  tiles::Manhattan<W> manhattan_;
  std::optional<tiles::LinearConflict<W>> conflict_;
};

/// Runs `make(puzzle)` on the puzzle of the board's own side, if that is one of `Sides`, and else
/// on the puzzle that is sized at run time.
template <class Relay, int... Sides, class Make>
void run_sized(Attempt& attempt, const Make& make, Allowance allowance = {}) {
  const auto run_if_fits = [&]<int Side>() {
    if (attempt.board().shape() != tiles::Shape{Side, Side}) return false;
    const tiles::Puzzle<Side> puzzle(attempt.puzzle().goal());
    attempt.run(puzzle, make(puzzle), allowance);
    return true;
  };
  if (!attempt.options().on_generate && (run_if_fits.template operator()<Sides>() || ...)) return;
  attempt.run<Relay>(attempt.puzzle(), make(attempt.puzzle()), allowance);
}

}  // namespace wend::detail
