#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

#include "wend/tiles/heuristics/manhattan.hpp"

namespace wend::tiles {

/// Manhattan distance, plus two moves for each tile that must leave its home row or column to let
/// others pass. Those are all but a longest run that is already in order; counting reversed pairs
/// instead would overestimate (Hansson, Mayer and Yung, 1992). Admissible, consistent and
/// incremental.
template <int W = dynamic, int H = W>
class LinearConflict {
  using Cost = typename Puzzle<W, H>::Cost;

 public:
  explicit LinearConflict(const Puzzle<W, H>& puzzle) : manhattan_(puzzle) {
    const int width = puzzle.goal().width();
    for (const int cell : detail::cells_by_tile(puzzle.goal())) {
      home_.push_back({cell / width, cell % width});
    }
    home_[0] = {-1, -1};
  }

  Cost operator()(const Board<W, H>& board) const {
    Cost sum = manhattan_(board);
    for (int row = 0; row < board.height(); ++row) sum += detours<true>(board, row, -1, 0);
    for (int column = 0; column < board.width(); ++column)
      sum += detours<false>(board, column, -1, 0);
    return sum;
  }

  [[nodiscard]] Cost after(const Board<W, H>& board, Move move, Cost estimate) const {
    // A move keeps the order along its own line; it matters only to the lines that it crosses.
    const int from = board.blank() + detail::blank_step(board.shape(), move);
    return manhattan_.after(board, move, estimate) +
           (move < Move::left ? change<true>(board, from) : change<false>(board, from));
  }

 private:
  template <bool Rows>
  [[nodiscard]] int change(const Board<W, H>& board, int from) const {
    const auto line_of = [&](int cell) {
      return Rows ? cell / board.width() : cell % board.width();
    };
    const int tile = board[from];
    const int line = home_[static_cast<std::size_t>(tile)][Rows ? 0 : 1];
    const bool leaves = line == line_of(from);
    if (!leaves && line != line_of(board.blank())) return 0;
    return detours<Rows>(board, line, leaves ? from : board.blank(), leaves ? 0 : tile) -
           detours<Rows>(board, line, -1, 0);
  }

  /// The extra moves that a line needs, were `changed_cell` to hold `changed_tile`.
  template <bool Rows>
  [[nodiscard]] int detours(const Board<W, H>& board, int line, int changed_cell,
                            int changed_tile) const {
    const int length = Rows ? board.width() : board.height();
    // A recursive search may inline this at every level, so a long line's scratch is on the heap.
    constexpr std::size_t short_line = W == dynamic ? 32 : std::min(std::max(W, H), 32);
    std::array<int, short_line> for_short;  // NOLINT(*-member-init)
    std::vector<int> for_long;
    if (length > std::ssize(for_short)) for_long.resize(static_cast<std::size_t>(length));
    // Patience sorting: tails[i] is the least last place of an ordered run of i + 1 tiles.
    int* const tails = for_long.empty() ? for_short.data() : for_long.data();
    int* end = tails;
    int at_home = 0;
    for (int i = 0; i < length; ++i) {
      const int cell = Rows ? line * board.width() + i : i * board.width() + line;
      const auto& home =
          home_[static_cast<std::size_t>(cell == changed_cell ? changed_tile : board[cell])];
      if (home[Rows ? 0 : 1] != line) continue;
      ++at_home;
      const int place = home[Rows ? 1 : 0];
      int* const tail = std::lower_bound(tails, end, place);
      if (tail == end) ++end;
      *tail = place;
    }
    return 2 * (at_home - static_cast<int>(end - tails));
  }

  Manhattan<W, H> manhattan_;
  std::vector<std::array<int, 2>> home_;  // Row and column by tile.
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
