// Fills one outer line of a rectangle, a tile at a time, by rules that cannot fail.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <limits>

#include "wend/tiles/large/grid.hpp"

namespace wend::detail {

/// A side of a rectangle, in coordinates of its own: x runs along it from the end that is filled
/// first, and y inward. It is at least 2 long, the rectangle is at least 3 deep, and the blank's
/// home is not on it.
struct Line {
  Rect rect;
  bool is_row = true;
  bool at_far_side = false;  ///< The bottom or right side.
  bool backward = false;     ///< Filled from the right or bottom end.

  /// The next line to fill so that the rectangle closes in on the blank's home and stays near to
  /// square. One of its sides must be over 2.
  static Line next(const Grid& grid, Rect rect) {
    const Point home = grid.point(grid.blank_home());
    const Point blank = grid.point(grid.blank());
    const bool is_row = rect.height >= rect.width;
    const auto past_middle = [&](Point p, bool down) {
      return down ? 2 * p.y > rect.top + rect.bottom() : 2 * p.x > rect.left + rect.right();
    };
    return {rect, is_row, !past_middle(home, is_row), past_middle(blank, !is_row)};
  }

  [[nodiscard]] int length() const { return is_row ? rect.width : rect.height; }
  [[nodiscard]] int depth() const { return is_row ? rect.height : rect.width; }

  [[nodiscard]] Point to_grid(Point p) const {
    const Point q = flipped(p);
    return is_row ? Point{rect.left + q.x, rect.top + q.y} : Point{rect.left + q.y, rect.top + q.x};
  }
  [[nodiscard]] Point from_grid(Point p) const {
    const Point q{p.x - rect.left, p.y - rect.top};
    return flipped(is_row ? q : Point{q.y, q.x});
  }
  /// The move that takes the blank one step in this line's coordinates.
  [[nodiscard]] tiles::Move move(Point step) const {
    const bool along = step.x != 0;
    const bool rising = along ? (step.x > 0) != backward : (step.y > 0) != at_far_side;
    return static_cast<tiles::Move>((along == is_row ? 2 : 0) + (rising ? 0 : 1));
  }

  /// The grid's rectangle between two corners in this line's coordinates.
  [[nodiscard]] Rect part(Point from, Point to) const {
    const Point corner = to_grid(from);
    return Rect{corner.x, corner.y, 1, 1}.with(to_grid(to));
  }
  /// The rectangle without its first `lines` lines.
  [[nodiscard]] Rect rest(int lines = 1) const {
    return part({0, lines}, {length() - 1, depth() - 1});
  }

 private:
  [[nodiscard]] Point flipped(Point p) const {
    return {backward ? length() - 1 - p.x : p.x, at_far_side ? depth() - 1 - p.y : p.y};
  }
};

/// Moves the tile whose home is place `index` of a line, given that those before it are home.
class Placer {
 public:
  Placer(Grid& grid, const Line& line, int index)
      : grid_(&grid),
        line_(line),
        index_(index),
        blank_(line.from_grid(grid.point(grid.blank()))),
        tile_(line.from_grid(grid.point(grid.cell_of(grid.cell(line.to_grid({index, 0})))))) {}

  /// No call makes more moves than this.
  static std::size_t most_moves(Rect rect) {
    return 8 * static_cast<std::size_t>(rect.width + rect.height) + 64;
  }

  /// Takes the tile home, and leaves those before it there.
  void place() {
    if (tile_ == Point{index_, 0}) return;
    if (index_ + 1 < line_.length()) {
      carry_to({index_, 0});
      return;
    }
    // The last tile cannot get in by itself: it and its neighbour turn in the corner's 2x3 block.
    const int first = index_ - 1;
    carry_to({std::max(tile_.x, first), std::min(tile_.y, 2)});
    const auto in_block = [&] { return blank_.x >= first && blank_.y <= 2; };
    if (!in_block()) approach();
    if (!in_block()) circle(route_to({first + index_ - tile_.x, 2}));
    turn_corner();
  }

 private:
  /// The cells round the tile, in order.
  static constexpr std::array<Point, 8> ring{
      {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
  static constexpr int no_route = 99;

  static int sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

  [[nodiscard]] bool is_free(Point p) const {
    return p.x >= (p.y == 0 ? index_ : 0) && p.x < line_.length() && p.y >= 0 &&
           p.y < line_.depth();
  }
  [[nodiscard]] Point on_ring(int place) const {
    const Point offset = ring[static_cast<std::size_t>(place & 7)];
    return {tile_.x + offset.x, tile_.y + offset.y};
  }
  [[nodiscard]] int ring_place(Point p) const {
    constexpr std::array<int, 9> places{0, 1, 2, 7, 0, 3, 6, 5, 4};
    const int offset = 3 * (p.y - tile_.y + 1) + p.x - tile_.x + 1;
    return places[static_cast<std::size_t>(offset)];
  }

  void step_to(Point p) {
    grid_->slide(line_.move({p.x - blank_.x, p.y - blank_.y}));
    if (p == tile_) tile_ = blank_;
    blank_ = p;
  }

  /// Takes the blank to the ring. Going inward first keeps it off the filled cells.
  void approach() {
    while (std::abs(tile_.x - blank_.x) > 1 || std::abs(tile_.y - blank_.y) > 1) {
      if (tile_.y <= blank_.y && std::abs(tile_.x - blank_.x) > 1) {
        step_to({blank_.x + sign(tile_.x - blank_.x), blank_.y});
      } else {
        step_to({blank_.x, blank_.y + sign(tile_.y - blank_.y)});
      }
    }
  }

  /// The fewest steps round the ring that take the blank to a point; negative for the other way.
  [[nodiscard]] int route_to(Point to) const {
    const int from = ring_place(blank_);
    const int onward = (ring_place(to) - from) & 7;
    const auto is_open = [&](int steps) {
      for (int i = steps; i != 0; i -= sign(steps)) {
        if (!is_free(on_ring(from + i))) return false;
      }
      return true;
    };
    const int shorter = onward <= 4 ? onward : onward - 8;
    if (is_open(shorter)) return shorter;
    const int longer = shorter - 8 * sign(shorter);
    return is_open(longer) ? longer : no_route;
  }

  void circle(int steps) {
    assert(steps != no_route);
    const int from = ring_place(blank_);
    for (int i = 1; i <= std::abs(steps); ++i) step_to(on_ring(from + i * sign(steps)));
  }

  /// Takes whichever useful step is cheaper, and so zigzags: 3 moves a cell against 5 straight.
  void carry_to(Point to) {
    while (tile_ != to) {
      approach();
      const Point along{tile_.x + sign(to.x - tile_.x), tile_.y};
      const Point outward{tile_.x, tile_.y + sign(to.y - tile_.y)};
      const int along_route = along == tile_ ? no_route : route_to(along);
      const int outward_route = outward == tile_ ? no_route : route_to(outward);
      circle(std::abs(along_route) <= std::abs(outward_route) ? along_route : outward_route);
      step_to(tile_);
    }
  }

  /// Breadth-first over the places of the two tiles and the blank in the block, numbered 2y + x.
  void turn_corner() {
    const int first = index_ - 1;
    const auto place_of = [&](Point p) { return static_cast<std::size_t>(2 * p.y + p.x - first); };
    const auto code = [](std::size_t a, std::size_t b, std::size_t blank) {
      return 36 * a + 6 * b + blank;
    };
    // The search runs from the goals, so that each state learns its next step.
    constexpr std::size_t unseen = std::numeric_limits<std::size_t>::max();
    std::array<std::size_t, 216> next{};
    std::array<std::size_t, 216> queue{};
    next.fill(unseen);
    std::size_t end = 0;
    const auto reach = [&](std::size_t state, std::size_t from) {
      if (next[state] != unseen) return;
      next[state] = from;
      queue[end++] = state;
    };
    for (std::size_t blank = 2; blank < 6; ++blank) reach(code(0, 1, blank), code(0, 1, blank));
    for (std::size_t i = 0; i < end; ++i) {
      const std::size_t state = queue[i];
      const std::size_t blank = state % 6;
      for (const std::size_t to : {blank ^ 1U, blank + 2, blank - 2}) {
        const auto moved = [&](std::size_t place) { return place == to ? blank : place; };
        if (to < 6) reach(code(moved(state / 36), moved(state / 6 % 6), to), state);
      }
    }
    for (std::size_t state = code(0, place_of(tile_), place_of(blank_)); next[state] != state;) {
      state = next[state];
      const auto blank = static_cast<int>(state % 6);
      step_to({first + blank % 2, blank / 2});
    }
  }

  Grid* grid_;
  Line line_;
  int index_;
  Point blank_;
  Point tile_;
};

}  // namespace wend::detail
