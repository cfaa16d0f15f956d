// Cells, the directions between them, distances over open ground, and a map's shape.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <string>
#include <type_traits>

#include "wend/system/error.hpp"
#include "wend/system/text.hpp"

namespace wend::grid {

/// A column and a row, from 0 at the top left.
struct Cell {
  int x = 0;
  int y = 0;
  bool operator==(const Cell&) const = default;
};

/// The steps that a unit may take. None passes between two walls that touch at a corner.
enum class Moves : std::uint8_t {
  four,
  eight,                  ///< A diagonal step needs both of the cells beside it open.
  eight_cutting_corners,  ///< It needs one of them.
};

/// No step leads from one surface to another.
enum class Surface : std::uint8_t { wall, ground, water };

inline std::string to_string(Cell cell) {
  return "(" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
}

using wend::operator<<;  // NOLINT(misc-unused-using-decls): found by argument-dependent lookup

}  // namespace wend::grid

namespace wend::detail {

template <>
inline constexpr bool printable<grid::Cell> = true;

/// Eighths of a turn, clockwise from east, so the odd ones are diagonal. A set of them is a byte.
using Heading = unsigned;
inline constexpr Heading no_heading = 8;

constexpr Heading turned(Heading heading, int eighths) {
  return (heading + static_cast<unsigned>(eighths)) % 8;
}
constexpr bool has_heading(unsigned set, Heading heading) { return (set >> heading & 1U) != 0; }
template <class Visit>
void for_each_heading(unsigned set, const Visit& visit) {
#pragma GCC unroll 8
  for (Heading heading = 0; heading < 8; ++heading) {
    if (has_heading(set, heading)) visit(heading);
  }
}

inline constexpr std::array<grid::Cell, 8> heading_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr grid::Cell moved(grid::Cell cell, Heading heading, int steps = 1) {
  return {cell.x + steps * heading_steps[heading].x, cell.y + steps * heading_steps[heading].y};
}
constexpr int sign_of(int number) {
  return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

/// The lengths of steps. Whole numbers are quicker to search and tie exactly, and 1393 / 985 is
/// below the root of 2 by only a part in four million.
template <class Cost>
inline constexpr Cost straight_step = std::is_integral_v<Cost> ? 985 : 1;
template <class Cost>
inline constexpr Cost diagonal_step =
    static_cast<Cost>(std::is_integral_v<Cost> ? 1393 : std::numbers::sqrt2);
template <class Cost>
constexpr Cost step_length(Heading heading) {
  return heading % 2 == 0 ? straight_step<Cost> : diagonal_step<Cost>;
}

/// The length of the shortest path where there are no walls.
template <class Cost>
Cost open_distance(grid::Moves moves, grid::Cell a, grid::Cell b) {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  const Cost detour =
      moves == grid::Moves::four ? straight_step<Cost> : diagonal_step<Cost> - straight_step<Cost>;
  return straight_step<Cost> * std::max(across, down) + detour * std::min(across, down);
}

/// A map's size, and where each cell is in an array.
class GridShape {
 public:
  // Were a row's length a power of two, a column would compete for a few lines of the cache.
  GridShape(int width, int height)
      : width_(width), height_(height), stride_(width % 32 == 0 ? width + 8 : width) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// All indices are less. Some belong to no cell.
  [[nodiscard]] std::size_t size() const { return index({0, height_}); }
  [[nodiscard]] std::size_t index(grid::Cell cell) const {
    return static_cast<unsigned>(cell.y * stride_ + cell.x);
  }
  [[nodiscard]] grid::Cell cell_at(std::size_t index) const {
    return {static_cast<int>(index) % stride_, static_cast<int>(index) / stride_};
  }
  [[nodiscard]] bool contains(grid::Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width_) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height_);
  }
  /// Throws `Error` for a cell that is off the map.
  [[nodiscard]] grid::Cell checked(grid::Cell cell) const {
    if (!contains(cell)) refuse(cell);
    return cell;
  }

 private:
  [[noreturn, gnu::cold, gnu::noinline]] void refuse(grid::Cell cell) const {
    fail(Error("cell " + to_string(cell) + " is off the map, which is " + std::to_string(width_) +
               " wide and " + std::to_string(height_) + " high"));
  }

  int width_;
  int height_;
  int stride_;
};

}  // namespace wend::detail
