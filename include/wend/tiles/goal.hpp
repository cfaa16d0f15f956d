#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/text.hpp"
#include "wend/tiles/board.hpp"

namespace wend::tiles {

/// Where the tiles must end: a named arrangement, which fits every shape, or one given board.
class Goal {
 public:
  Goal() = default;
  template <int W, int H>
  Goal(const Board<W, H>& board) : kind_(Kind::given), given_(board) {}

  static Goal blank_last() { return {}; }
  static Goal blank_first() { return Goal(Kind::blank_first); }
  /// Clockwise from the top left corner, with the blank where the spiral ends.
  static Goal spiral() { return Goal(Kind::spiral); }

  [[nodiscard]] bool fits(Shape shape) const {
    return kind_ != Kind::given || given_.shape() == shape;
  }

  /// Throws `Error` if the goal is a given board of another shape.
  [[nodiscard]] Board<> board(Shape shape) const {
    if (kind_ == Kind::blank_last) return Board<>(shape);
    if (kind_ == Kind::given) {
      if (given_.shape() == shape) return given_;
      throw Error("the goal is " + to_string(given_.shape()) + " but the board is " +
                  to_string(shape));
    }
    std::vector<int> tiles(static_cast<std::size_t>(detail::checked_shape(shape).cells()));
    if (kind_ == Kind::blank_first) {
      std::iota(tiles.begin(), tiles.end(), 0);
    } else {
      wind(shape, tiles);
    }
    return {shape, tiles};
  }

  friend bool operator==(const Goal&, const Goal&) = default;

  friend std::string to_string(const Goal& goal) {
    switch (goal.kind_) {
      case Kind::blank_last: return "blank-last";
      case Kind::blank_first: return "blank-first";
      case Kind::spiral: return "spiral";
      case Kind::given: break;
    }
    return to_string(goal.given_);
  }

 private:
  enum class Kind : std::uint8_t { blank_last, blank_first, spiral, given };

  explicit Goal(Kind kind) : kind_(kind) {}

  static void wind(Shape shape, std::vector<int>& tiles) {
    // Legs alternate between across and down, and each is one shorter than the last of its kind.
    int leg = shape.width;
    int next_leg = shape.height - 1;
    int step = 1;
    int next_step = shape.width;
    for (int cell = -1, tile = 1; tile < shape.cells();) {
      for (int i = 0; i < leg && tile < shape.cells(); ++i) {
        cell += step;
        tiles[static_cast<std::size_t>(cell)] = tile++;
      }
      leg = std::exchange(next_leg, leg - 1);
      step = std::exchange(next_step, -step);
    }
  }

  Kind kind_ = Kind::blank_last;
  Board<> given_;
};

}  // namespace wend::tiles

template <>
inline constexpr bool wend::detail::printable<wend::tiles::Goal> = true;

#include "wend/system/restore_macros.inc"
