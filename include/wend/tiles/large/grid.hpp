// The board as the large-board solvers see it: each tile is named by its home cell, so that one
// method serves every goal.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "wend/core/memory.hpp"
#include "wend/tiles/board.hpp"

namespace wend::detail {

struct Point {
  int x = 0;
  int y = 0;
  friend constexpr bool operator==(Point, Point) = default;
};

struct Rect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  [[nodiscard]] constexpr int right() const { return left + width - 1; }
  [[nodiscard]] constexpr int bottom() const { return top + height - 1; }
  [[nodiscard]] constexpr bool contains(Point p) const {
    return p.x >= left && p.x <= right() && p.y >= top && p.y <= bottom();
  }
  [[nodiscard]] constexpr Point nearest(Point p) const {
    return {std::clamp(p.x, left, right()), std::clamp(p.y, top, bottom())};
  }
  /// The least rectangle that holds this one and the point.
  [[nodiscard]] constexpr Rect with(Point p) const {
    const Point from{std::min(left, p.x), std::min(top, p.y)};
    return {from.x, from.y, std::max(right(), p.x) - from.x + 1,
            std::max(bottom(), p.y) - from.y + 1};
  }
  /// With a margin of one cell, where `outer` has room.
  [[nodiscard]] constexpr Rect grown_within(Rect outer) const {
    return with(outer.nearest({left - 1, top - 1}))
        .with(outer.nearest({right() + 1, bottom() + 1}));
  }
};

/// A move that undoes the last cancels it.
inline void append(std::vector<tiles::Move>& moves, tiles::Move move) {
  if (!moves.empty() && moves.back() == inverse(move)) {
    moves.pop_back();
  } else {
    moves.push_back(move);
  }
}

/// A board being solved, and the moves made so far.
class Grid {
 public:
  template <int W, int H>
  Grid(const tiles::Board<W, H>& board, const tiles::Board<W, H>& goal)
      : shape_(board.shape()),
        steps_{shape_.width, -shape_.width, 1, -1},
        blank_(board.blank()),
        blank_home_(goal.blank()),
        cells_(board.tiles().size()) {
    const std::vector<int> homes = cells_by_tile(goal);
    tiles_.reserve(homes.size());
    for (const auto tile : board.tiles()) {
      cells_[static_cast<std::size_t>(homes[tile])] = static_cast<int>(tiles_.size());
      tiles_.push_back(homes[tile]);
    }
  }

  /// A solved grid, for `put` to rearrange.
  Grid(tiles::Shape shape, Point blank)
      : shape_(shape),
        steps_{shape_.width, -shape_.width, 1, -1},
        blank_(cell(blank)),
        blank_home_(blank_),
        tiles_(static_cast<std::size_t>(shape.cells())) {
    std::iota(tiles_.begin(), tiles_.end(), 0);
    cells_ = tiles_;
  }
  void put(int tile, int at) {
    tiles_[static_cast<std::size_t>(at)] = tile;
    cells_[static_cast<std::size_t>(tile)] = at;
  }

  /// The memory that a grid takes while it is being made, moves aside.
  static std::uint64_t bytes(tiles::Shape shape) {
    return 3 * sizeof(int) * static_cast<std::uint64_t>(shape.cells());
  }

  [[nodiscard]] tiles::Shape shape() const { return shape_; }
  [[nodiscard]] Rect whole() const { return {0, 0, shape_.width, shape_.height}; }
  [[nodiscard]] Point point(int cell) const { return {cell % shape_.width, cell / shape_.width}; }
  [[nodiscard]] int cell(Point p) const { return p.y * shape_.width + p.x; }

  [[nodiscard]] int blank() const { return blank_; }
  [[nodiscard]] int blank_home() const { return blank_home_; }
  [[nodiscard]] int tile_at(int cell) const {
    return cell == blank_ ? blank_home_ : tiles_[static_cast<std::size_t>(cell)];
  }
  [[nodiscard]] int cell_of(int tile) const {
    return tile == blank_home_ ? blank_ : cells_[static_cast<std::size_t>(tile)];
  }

  [[nodiscard]] std::int64_t manhattan() const {
    std::int64_t sum = 0;
    for (int at = 0; at < shape_.cells(); ++at) {
      if (at != blank_) sum += cell_distance(shape_, at, tile_at(at));
    }
    return sum;
  }

  /// The least rectangle that holds the blank and every tile that is not home.
  [[nodiscard]] Rect disorder() const {
    Rect box{point(blank_).x, point(blank_).y, 1, 1};
    for (int at = 0; at < shape_.cells(); ++at) {
      if (tile_at(at) != at) box = box.with(point(at));
    }
    return box;
  }

  /// Makes a legal move.
  void slide(tiles::Move move) {
    const int from = blank_ + steps_[static_cast<std::size_t>(move)];
    const int tile = tiles_[static_cast<std::size_t>(from)];
    tiles_[static_cast<std::size_t>(blank_)] = tile;
    cells_[static_cast<std::size_t>(tile)] = std::exchange(blank_, from);
    append(moves_, move);
  }

  /// Takes the blank to a point, across and then down or up.
  void walk_to(Point to) {
    Point at = point(blank_);
    for (; at.x < to.x; ++at.x) slide(tiles::Move::left);
    for (; at.x > to.x; --at.x) slide(tiles::Move::right);
    for (; at.y < to.y; ++at.y) slide(tiles::Move::up);
    for (; at.y > to.y; --at.y) slide(tiles::Move::down);
  }

  /// For `count` more moves. False at the memory limit.
  [[nodiscard]] bool make_room(std::size_t count, HeapTally& memory) {
    return memory.make_room(moves_, count);
  }

  [[nodiscard]] const std::vector<tiles::Move>& moves() const { return moves_; }
  [[nodiscard]] std::vector<tiles::Move> take_moves() { return std::exchange(moves_, {}); }

 private:
  tiles::Shape shape_;
  std::array<int, 4> steps_;
  int blank_;
  int blank_home_;
  std::vector<int> tiles_;  // By cell; stale under the blank.
  std::vector<int> cells_;  // By tile; stale for the blank.
  std::vector<tiles::Move> moves_;
};

}  // namespace wend::detail
