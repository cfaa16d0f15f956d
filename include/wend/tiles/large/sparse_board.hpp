// A board that differs little from its goal, with a score for the difference that a move changes in
// constant time. The goal can make moves too.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

#include "wend/tiles/large/window.hpp"

namespace wend::detail {

class SparseBoard {
  using Move = tiles::Move;

 public:
  static constexpr int unit = 16;  ///< The score of about one step of one tile.

  /// Cells are numbered on a larger board, whose border holds tiles that are home.
  static std::uint64_t size_for(tiles::Shape shape) {
    return std::uint64_t{index(stride_of(shape))} * index(shape.height + 4);
  }

  explicit SparseBoard(const Grid& grid)
      : stride_(stride_of(grid.shape())),
        steps_{stride_, -stride_, 1, -1},
        size_(static_cast<int>(size_for(grid.shape()))),
        is_inside_(index(size_)),
        is_listed_(index(size_)),
        homes_(index(size_)) {
    std::iota(homes_.begin(), homes_.end(), 0);
    cells_ = homes_;
    price_offsets();
    assign(grid);
  }

  /// The grid has the same shape.
  void assign(const Grid& grid) {
    blank_ = padded(grid.point(grid.blank()));
    blank_home_ = padded(grid.point(grid.blank_home()));
    for (int at = 0; at < grid.shape().cells(); ++at) {
      const int cell = padded(grid.point(at));
      const int home = padded(grid.point(grid.tile_at(at)));
      homes_[index(cell)] = home;
      cells_[index(home)] = cell;
      is_inside_[index(cell)] = 1;
      if (home != cell) list(cell);
    }
  }

  [[nodiscard]] std::size_t size() const { return homes_.size(); }
  [[nodiscard]] bool is_inside(int cell) const { return is_inside_[index(cell)] != 0; }
  [[nodiscard]] int blank() const { return blank_; }
  [[nodiscard]] int blank_home() const { return blank_home_; }
  [[nodiscard]] int step(Move move) const { return steps_[static_cast<std::size_t>(move)]; }
  [[nodiscard]] bool allows(Move move) const { return is_inside(blank_ + step(move)); }
  [[nodiscard]] Point point(int cell) const { return {cell % stride_ - 1, cell / stride_ - 2}; }
  /// A tile is named by its home cell.
  [[nodiscard]] int tile_at(int cell) const { return homes_[index(cell)]; }

  /// What a move adds to the score. A move that is not allowed gives some number.
  [[nodiscard]] int change(Move move) const {
    const int from = blank_ + step(move);
    const int tile = tile_at(from);
    const int along = step(move);
    const int across = move < Move::left ? 1 : stride_;
    const std::size_t axis = move < Move::left ? 1 : 0;
    const auto cost = [&](int cell, int ahead) {
      const int way = tile - cell;
      const auto beside = [&](std::size_t on, int offset) {
        const int other = tile_at(cell + offset) - cell - offset;
        return pair_cost(on, offset > 0 ? other - way : way - other) +
               border_cost * static_cast<int>((way == 0) != (other == 0));
      };
      return tile_costs_[index(size_ + way)] + beside(axis, ahead) + beside(1 - axis, across) +
             beside(1 - axis, -across);
    };
    return cost(blank_, -along) - cost(from, along);
  }

  /// A move that must be taken back before anything but `change`, `allows` and `try_move`.
  void try_move(Move move) {
    const int from = blank_ + step(move);
    homes_[index(std::exchange(blank_, from))] = tile_at(from);
  }

  void slide(Move move) {
    const int to = blank_;
    try_move(move);
    cells_[index(tile_at(to))] = to;
    list(to);
    list(tile_at(to));
  }
  /// Makes a move on the goal.
  void slide_goal(Move move) {
    exchange();
    slide(move);
    exchange();
    homes_[index(cells_[index(blank_home_ - step(move))])] = blank_home_ - step(move);
  }
  /// Makes the board the goal, and the goal the board.
  void exchange() {
    std::swap(homes_, cells_);
    std::swap(blank_, blank_home_);
  }

  /// The cells whose tiles are not home.
  [[nodiscard]] const std::vector<int>& misplaced() {
    std::erase_if(listed_, [&](int cell) {
      is_listed_[index(cell)] = cell != blank_ && tile_at(cell) != cell ? 1 : 0;
      return is_listed_[index(cell)] == 0;
    });
    return listed_;
  }
  [[nodiscard]] bool is_solved() { return misplaced().empty(); }

  /// By cell: whether a tile that is misplaced in the rectangle is within a few steps.
  [[nodiscard]] std::vector<bool> cells_round_misplaced(Rect rect) {
    constexpr int reach = 3;
    std::vector<bool> marks(index(size_));
    for (const int cell : misplaced()) {
      if (!rect.contains(point(cell))) continue;
      for (int y = -reach; y <= reach; ++y) {
        for (int x = std::abs(y) - reach; x <= reach - std::abs(y); ++x) {
          marks[index(std::clamp(cell + y * stride_ + x, 0, size_ - 1))] = true;
        }
      }
    }
    return marks;
  }

 private:
  static constexpr int border_cost = unit / 4;  // For a tile that is home beside one that is not.

  static std::size_t index(int number) { return static_cast<std::size_t>(number); }
  /// So wide that the difference of two cells tells the way between them.
  static int stride_of(tiles::Shape shape) { return 2 * shape.width + 5; }
  [[nodiscard]] int padded(Point p) const { return (p.y + 2) * stride_ + p.x + 1; }
  [[nodiscard]] int pair_cost(std::size_t axis, int offset) const {
    return pair_costs_[axis][index(size_ + offset)];
  }

  void list(int cell) {
    if (std::exchange(is_listed_[index(cell)], 1) == 0) listed_.push_back(cell);
  }

  /// The weights were fitted on seeded jumbles.
  void price_offsets() {
    const auto scaled = [](double cost) {
      return static_cast<std::int16_t>(std::lround(std::min(cost, 1000.0) * unit));
    };
    // For two neighbours, by how their ways home differ. It is most if they must pass each other.
    const auto pair = [&](int along, int across) {
      const double passing = across == 0 ? 1.8 : 0.9;
      return scaled(0.1 * std::min(std::abs(along) + std::abs(across), 8) +
                    (along < -1 ? passing : 0));
    };
    for (int offset = -size_; offset < size_; ++offset) {
      const int y = (offset + size_ + stride_ / 2) / stride_ - size_ / stride_;
      const int x = offset - y * stride_;
      const int steps = std::abs(x) + std::abs(y);
      tile_costs_.push_back(
          scaled(steps == 0 ? 0 : steps - 0.2 + 0.05 * (1.0 * x * x + 1.0 * y * y)));
      pair_costs_[0].push_back(pair(x, y));
      pair_costs_[1].push_back(pair(y, x));
    }
  }

  int stride_;
  std::array<int, 4> steps_;
  int size_;
  int blank_ = 0;
  int blank_home_ = 0;
  std::vector<std::uint8_t> is_inside_;
  std::vector<std::uint8_t> is_listed_;
  std::vector<int> listed_;  // Every misplaced cell, and some others.
  std::vector<int> homes_;   // By cell; stale under the blank.
  std::vector<int> cells_;   // By home; stale for the blank's.
  std::vector<std::int16_t> tile_costs_;
  std::array<std::vector<std::int16_t>, 2> pair_costs_;
};

}  // namespace wend::detail
