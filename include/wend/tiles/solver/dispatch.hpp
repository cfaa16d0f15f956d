// From run-time choices to the templates. Each pairing of a strategy and a size costs compile
// time, so only the sizes on which a strategy is of use get their own.
#pragma once

#include <optional>

#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/heuristics/misplaced.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail {

/// A heuristic that is chosen at run time.
template <int W>
class Distance {
  using Cost = typename tiles::Puzzle<W>::Cost;

 public:
  /// Linear conflict stands in for tables that are null. `automatic` estimates 0.
  Distance(const tiles::Puzzle<W>& puzzle, tiles::HeuristicChoice choice,
           const tiles::PatternTables* tables = nullptr)
      : choice_(choice == Choice::tables && tables == nullptr ? Choice::linear_conflict : choice),
        manhattan_(puzzle),
        conflict_(puzzle),
        misplaced_(puzzle),
        tables_(tables) {}

  [[gnu::noinline]] Cost operator()(const tiles::Board<W>& board) const {
    switch (choice_) {
      case Choice::manhattan: return manhattan_(board);
      case Choice::linear_conflict: return conflict_(board);
      case Choice::tables: return (*tables_)(board);
      case Choice::misplaced: return misplaced_(board);
      default: return 0;
    }
  }
  [[nodiscard]] Cost after(const tiles::Board<W>& board, tiles::Move move, Cost estimate) const {
    return choice_ == Choice::manhattan ? manhattan_.after(board, move, estimate)
                                        : slowly_after(board, move, estimate);
  }

 private:
  using Choice = tiles::HeuristicChoice;

  [[gnu::noinline]] Cost slowly_after(const tiles::Board<W>& board, tiles::Move move,
                                      Cost estimate) const {
    switch (choice_) {
      case Choice::linear_conflict: return conflict_.after(board, move, estimate);
      case Choice::tables: return tables_->after(board, move, estimate);
      case Choice::misplaced: return misplaced_.after(board, move, estimate);
      default: return 0;
    }
  }

  Choice choice_;
  tiles::Manhattan<W> manhattan_;
  tiles::LinearConflict<W> conflict_;
  tiles::Misplaced<W> misplaced_;
  const tiles::PatternTables* tables_;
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
