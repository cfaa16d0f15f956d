#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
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
    const auto for_each_tile = [&](const auto& visit) {
      for (int i = 0; i < length; ++i) {
        const int cell = Rows ? line * board.width() + i : i * board.width() + line;
        const auto& home =
            home_[static_cast<std::size_t>(cell == changed_cell ? changed_tile : board[cell])];
        visit(home[Rows ? 0 : 1] == line, home[Rows ? 1 : 0]);
      }
    };
    // Patience sorting: `tails` has the least last place of an ordered run of each length. A tile
    // that makes no run longer takes the place of a tail, and is one more that must leave.
    int leaving = 0;
    if (length <= 64) {
      std::uint64_t tails = 0;
      for_each_tile([&](bool is_at_home, int place) {
        const std::uint64_t bit = std::uint64_t{is_at_home} << (place & 63);
        const std::uint64_t later = tails & (0 - bit);
        leaving += later != 0 ? 1 : 0;
        tails ^= bit | (later & (0 - later));
      });
    } else {
      leaving = leaving_long_line(for_each_tile);
    }
    return 2 * leaving;
  }

  template <class ForEach>
  [[gnu::noinline]] static int leaving_long_line(ForEach for_each_tile) {
    int leaving = 0;
    std::vector<int> tails;
    for_each_tile([&](bool is_at_home, int place) {
      if (!is_at_home) return;
      const auto tail = std::lower_bound(tails.begin(), tails.end(), place);
      if (tail == tails.end()) return tails.push_back(place);
      *tail = place;
      ++leaving;
    });
    return leaving;
  }

  Manhattan<W, H> manhattan_;
  std::vector<std::array<int, 2>> home_;  // Row and column by tile.
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
