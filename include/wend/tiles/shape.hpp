#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <string>

#include "wend/system/error.hpp"
#include "wend/system/text.hpp"
#include "wend/tiles/move.hpp"

namespace wend::tiles {

inline constexpr int max_side = 10'000;
inline constexpr int max_cells = 4'000'000;

/// Columns by rows. Cells are numbered row by row from 0.
struct Shape {
  int width = 1;
  int height = 1;

  [[nodiscard]] constexpr int cells() const { return width * height; }
  friend constexpr bool operator==(Shape, Shape) = default;
};

inline std::string to_string(Shape shape) {
  return std::to_string(shape.width) + "x" + std::to_string(shape.height);
}

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::Shape> = true;

inline tiles::Shape checked_shape(tiles::Shape shape) {
  if (shape.width < 1 || shape.height < 1 || shape.width > tiles::max_side ||
      shape.height > tiles::max_side || shape.cells() > tiles::max_cells) {
    throw Error("a board cannot be " + to_string(shape) + ": a side is from 1 to " +
                std::to_string(tiles::max_side) + ", and there are at most " +
                std::to_string(tiles::max_cells) + " cells");
  }
  return shape;
}

constexpr bool is_single_line(tiles::Shape shape) { return shape.width == 1 || shape.height == 1; }

/// From the blank's cell to the cell of the tile that makes this move.
constexpr int blank_step(tiles::Shape shape, tiles::Move move) {
  // Arithmetic, since a branch on a random move would be mispredicted.
  const int sideways = static_cast<int>(move) >> 1;
  const int backwards = static_cast<int>(move) & 1;
  const int stride = (shape.width & (sideways - 1)) | sideways;
  return (stride ^ -backwards) + backwards;
}

constexpr bool is_legal(tiles::Shape shape, int blank, tiles::Move move) {
  switch (move) {
    case tiles::Move::up: return blank < shape.cells() - shape.width;
    case tiles::Move::down: return blank >= shape.width;
    case tiles::Move::left: return blank % shape.width != shape.width - 1;
    case tiles::Move::right: return blank % shape.width != 0;
  }
  return false;
}

/// The moves between two cells on an empty board.
constexpr int cell_distance(tiles::Shape shape, int a, int b) {
  const int rows = a / shape.width - b / shape.width;
  const int columns = a % shape.width - b % shape.width;
  return (rows < 0 ? -rows : rows) + (columns < 0 ? -columns : columns);
}

}  // namespace wend::detail

#include "wend/system/restore_macros.inc"
