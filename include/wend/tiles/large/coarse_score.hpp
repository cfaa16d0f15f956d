// The score of a beam that only brings tiles nearer home: about the sum of their squared distances.
//
// The blank moves against the tiles. So in a window whose tiles mostly want to go left, that sum
// alone would drive the blank to the right edge and keep it there. The blank's cell therefore has a
// cost that cancels the window's common direction, and only exchanges between tiles gain anything.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/tiles/large/window.hpp"

namespace wend::detail {

class CoarseScore {
 public:
  using Tile = std::uint8_t;
  static constexpr int most_cells = 255;

  explicit CoarseScore(const Window& window) : tiles_(window.size()), cells_(window.size()) {
    const std::size_t blank = window.cell(window.blank);
    double squares = 1;
    for (std::size_t cell = 0; cell < window.size(); ++cell) {
      if (cell == blank) continue;
      tiles_[cell] = static_cast<Tile>(cell + 1);
      const Point at = window.point(cell);
      const Point home = window.homes[cell];
      squares += (home.x - at.x) * (home.x - at.x) + (home.y - at.y) * (home.y - at.y);
    }
    // Whatever the distances, scores stay fine enough and within 32 bits.
    unit_ =
        1 + static_cast<int>(1024 / std::sqrt(squares / static_cast<double>(window.size()) + 1));
    for (std::size_t axis = 0; axis < 2; ++axis) describe_axis(window, axis);
  }

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] static std::int32_t distance() { return 1; }
  [[nodiscard]] static std::int32_t distance_change(Tile /*tile*/, std::size_t /*to*/,
                                                    std::size_t /*from*/) {
    return 0;
  }

  [[nodiscard]] std::int32_t change(const Tile* board, std::size_t to, std::size_t from,
                                    tiles::Move move) const {
    const std::size_t axis = move < tiles::Move::left ? 1 : 0;
    const int a = cells_[to].at[axis];
    const int b = cells_[from].at[axis];
    return (a - b) / 2 * unit_ * (a + b - 2 * homes_[board[from]][axis]) + cells_[from].blank -
           cells_[to].blank;
  }

 private:
  /// Places are in half steps from the window's middle.
  struct Cell {
    std::array<std::int32_t, 2> at{};
    std::int32_t blank = 0;  ///< The cost of the blank here.
  };

  /// Fits a straight line to the tiles' ways home along one axis, and gives the blank the cost that
  /// cancels it.
  void describe_axis(const Window& window, std::size_t axis) {
    const Rect& rect = window.rect;
    const auto place = [&](Point p) {
      return axis == 0 ? 2 * p.x - rect.left - rect.right() : 2 * p.y - rect.top - rect.bottom();
    };
    double mean = 0;
    double slope = 0;
    double spread = 1e-9;
    for (std::size_t cell = 0; cell < window.size(); ++cell) {
      const int at = cells_[cell].at[axis] = place(window.point(cell));
      if (tiles_[cell] == 0) continue;
      const int home = homes_[tiles_[cell]][axis] = place(window.homes[cell]);
      mean += (home - at) / static_cast<double>(window.size());
      slope += (home - at) * at;
      spread += at * at;
    }
    for (Cell& cell : cells_) {
      const double at = cell.at[axis];
      cell.blank -= static_cast<std::int32_t>(unit_ * at * (mean + slope / spread * at / 2));
    }
  }

  std::vector<Tile> tiles_;
  std::vector<Cell> cells_;
  std::array<std::array<std::int32_t, 2>, most_cells + 1> homes_{};
  int unit_ = 1;
};

}  // namespace wend::detail
