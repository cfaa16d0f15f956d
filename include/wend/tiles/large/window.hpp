// A rectangle cut out of a board, small enough for a beam to copy.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <vector>

#include "wend/tiles/large/grid.hpp"

namespace wend::detail {

constexpr int steps_between(Point a, Point b) {
  return (a.x < b.x ? b.x - a.x : a.x - b.x) + (a.y < b.y ? b.y - a.y : a.y - b.y);
}

/// Where a move takes the blank.
constexpr Point after(Point blank, tiles::Move move) {
  const int step = (static_cast<unsigned>(move) & 1U) == 0 ? 1 : -1;
  return move < tiles::Move::left ? Point{blank.x, blank.y + step} : Point{blank.x + step, blank.y};
}

/// Cells are numbered row by row within the rectangle; points are those of the whole board.
struct Window {
  Rect rect;
  Point blank;
  std::vector<Point> homes;  ///< Of the tile in each cell; meaningless under the blank.

  static Window of(const Grid& grid, Rect rect) {
    Window window{rect, grid.point(grid.blank()), {}};
    window.homes.reserve(window.size());
    for (std::size_t cell = 0; cell < window.size(); ++cell) {
      window.homes.push_back(grid.point(grid.tile_at(grid.cell(window.point(cell)))));
    }
    return window;
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(rect.cells()); }
  [[nodiscard]] Point point(std::size_t cell) const {
    const auto index = static_cast<int>(cell);
    return {rect.left + index % rect.width, rect.top + index / rect.width};
  }
  [[nodiscard]] std::size_t cell(Point p) const {
    return static_cast<std::size_t>((p.y - rect.top) * rect.width + p.x - rect.left);
  }
};

}  // namespace wend::detail
