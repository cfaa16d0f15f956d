#pragma once

#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/heuristics/misplaced.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail {

/// A heuristic that is chosen at run time.
template <int W, int H>
class ChosenHeuristic {
  using Cost = typename tiles::Puzzle<W, H>::Cost;
  using Choice = tiles::HeuristicChoice;

 public:
  /// Linear conflict stands in for tables that are null. `automatic` estimates 0.
  ChosenHeuristic(const tiles::Puzzle<W, H>& puzzle, Choice choice,
                  const tiles::PatternTables* tables = nullptr)
      : choice_(choice == Choice::tables && tables == nullptr ? Choice::linear_conflict : choice),
        manhattan_(puzzle),
        conflict_(puzzle),
        misplaced_(puzzle),
        tables_(tables) {}

  [[gnu::noinline]] Cost operator()(const tiles::Board<W, H>& board) const {
    switch (choice_) {
      case Choice::manhattan: return manhattan_(board);
      case Choice::linear_conflict: return conflict_(board);
      case Choice::tables: return (*tables_)(board);
      case Choice::misplaced: return misplaced_(board);
      default: return 0;
    }
  }
  [[nodiscard]] Cost after(const tiles::Board<W, H>& board, tiles::Move move, Cost estimate) const {
    return choice_ == Choice::manhattan ? manhattan_.after(board, move, estimate)
                                        : slowly_after(board, move, estimate);
  }

 private:
  [[gnu::noinline]] Cost slowly_after(const tiles::Board<W, H>& board, tiles::Move move,
                                      Cost estimate) const {
    switch (choice_) {
      case Choice::linear_conflict: return conflict_.after(board, move, estimate);
      case Choice::tables: return tables_->after(board, move, estimate);
      case Choice::misplaced: return misplaced_.after(board, move, estimate);
      default: return 0;
    }
  }

  Choice choice_;
  tiles::Manhattan<W, H> manhattan_;
  tiles::LinearConflict<W, H> conflict_;
  tiles::Misplaced<W, H> misplaced_;
  const tiles::PatternTables* tables_;
};

}  // namespace wend::detail
