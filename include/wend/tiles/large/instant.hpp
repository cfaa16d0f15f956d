// Solves any solvable board at once, without searching: fills an outer line of the unsolved
// rectangle a tile at a time, until a 2x2 block is left.
//
//   Guarantees  a solution, for every shape and goal; about four times the Manhattan distance,
//               which is its lower bound.
//   Needs       a `Puzzle`.
//   Costs       time in proportion to its moves and the cells, and a byte a move.
//
//   auto result = wend::solve(Puzzle<>(board.shape()), board, wend::tiles::Instant{});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/core/search.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/large/grid.hpp"
#include "wend/tiles/large/line.hpp"
#include "wend/tiles/puzzle.hpp"

namespace wend::detail {

/// The twelve arrangements of a 2x2 block form one cycle; goes round it the shorter way.
inline void turn_last_block(Grid& grid, Rect block) {
  const auto turn = [&](bool clockwise) {
    const Point at = grid.point(grid.blank());
    const bool across = ((at.x == block.left) == (at.y == block.top)) == clockwise;
    grid.walk_to(across ? Point{block.left + block.right() - at.x, at.y}
                        : Point{at.x, block.top + block.bottom() - at.y});
  };
  const auto is_solved = [&] {
    const auto is_home = [&](Point p) { return grid.tile_at(grid.cell(p)) == grid.cell(p); };
    return grid.blank() == grid.blank_home() && is_home({block.left, block.top}) &&
           is_home({block.right(), block.top});
  };
  for (int i = 0; i < 6 && !is_solved(); ++i) turn(true);
  while (!is_solved()) turn(false);  // The first six of these cancel those above.
}

/// Asks `proceed()` before each tile. False if that or the memory limit ended it.
template <class Proceed>
bool fill_line(Grid& grid, const Line& line, HeapTally& memory, const Proceed& proceed) {
  for (int index = 0; index < line.length(); ++index) {
    if (!proceed() || !grid.make_room(2 * Placer::most_moves(line.rect), memory)) return false;
    Placer(grid, line, index).place();
  }
  return true;
}

/// Solves a solvable grid whose tiles outside `rect`, which is at least 2x2 unless the board is
/// one line, are home. Ends as `fill_line` does.
template <class Proceed>
bool construct(Grid& grid, Rect rect, HeapTally& memory, const Proceed& proceed) {
  if (!grid.make_room(Placer::most_moves(rect), memory)) return false;
  if (rect.width == 1 || rect.height == 1) {
    grid.walk_to(grid.point(grid.blank_home()));
    return true;
  }
  while (rect.width > 2 || rect.height > 2) {
    const Line line = Line::next(grid, rect);
    if (!fill_line(grid, line, memory, proceed)) return false;
    rect = line.rest();
  }
  turn_last_block(grid, rect);
  return true;
}

/// The part of the grid that needs solving, at least 3x3 where the board allows: in a box of that
/// size, parity alone decides whether the tiles can be sorted.
inline Rect unsolved_part(const Grid& grid) {
  Rect box = grid.disorder();
  const tiles::Shape shape = grid.shape();
  box.width = std::max(box.width, std::min(3, shape.width));
  box.height = std::max(box.height, std::min(3, shape.height));
  box.left = std::min(box.left, shape.width - box.width);
  box.top = std::min(box.top, shape.height - box.height);
  return box;
}

/// Offers a solution from one start. A tile placed counts as an expansion. False at a limit.
template <class Search>
bool construct_from(Search& search, std::size_t start) {
  const auto& board = search.starts()[start];
  HeapTally memory(&search);
  if (!memory.add(Grid::bytes(board.shape()))) return false;
  Grid grid(board, search.problem().goal());
  const auto proceed = [&] {
    if (!search.proceed()) return false;
    ++search.stats().expanded;
    return true;
  };
  // Asking for the likely length now refuses a hopeless board before any time is spent on it.
  const bool done = grid.make_room(4 * static_cast<std::size_t>(grid.manhattan()), memory) &&
                    construct(grid, unsolved_part(grid), memory, proceed);
  const std::size_t length = grid.moves().size();
  search.stats().generated += length;
  if (done) {
    search.offer(grid.take_moves(), static_cast<typename Search::Cost>(length), start);
  } else {
    search.offer_partial(grid.take_moves(), start);
  }
  return done;
}

}  // namespace wend::detail

namespace wend::tiles {

struct Instant {
  template <int W, int H, class Observer>
  Status search(Search<Puzzle<W, H>, Observer>& search) const {
    const Manhattan<W, H> distance(search.problem());
    auto bound = detail::cost_ceiling<typename Puzzle<W, H>::Cost>;
    std::vector<std::size_t> solvable;
    for (std::size_t start = 0; start < search.starts().size(); ++start) {
      if (!search.problem().is_solvable(search.starts()[start])) continue;
      solvable.push_back(start);
      bound = std::min(bound, distance(search.starts()[start]));
    }
    if (solvable.empty()) return Status::unsolvable;
    search.raise_bound(bound);
    for (const std::size_t start : solvable) {
      if (!detail::construct_from(search, start)) return Status::gave_up;
    }
    return Status::solved;
  }
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
