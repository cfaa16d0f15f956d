// The last step of reading: cells in a known shape become a board, or a fault that says why not.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/io/cell.hpp"

namespace wend::detail::io {

inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

inline tiles::Shape within_limits(tiles::Shape shape, Place place) {
  if (std::max(shape.width, shape.height) >= Cell::huge) {
    throw Fault{place,
                "this size is too large: a side is from 1 to " + std::to_string(tiles::max_side)};
  }
  try {
    return checked_shape(shape);
  } catch (const Error& error) {
    throw Fault{place, error.what()};
  }
}

/// The way out of a fault, from the first number that no cell has.
inline std::string what_is_missing(Cells cells) {
  std::vector<bool> present(cells.size() + 1);
  for (const Cell& cell : cells) {
    const auto value = static_cast<std::size_t>(cell.value);
    if (value < present.size()) present[value] = true;
  }
  const auto tile = std::find(present.begin() + 1, present.end() - 1, false) - present.begin();
  if (static_cast<std::size_t>(tile) < cells.size()) {
    return "tile " + std::to_string(tile) + " is missing";
  }
  return "there is no blank; write it as 0";
}

/// The cells must be as many as the shape has.
inline tiles::Board<> checked_board(Cells cells, tiles::Shape shape) {
  within_limits(shape, cells.front().place);
  const int highest = shape.cells() - 1;
  const int blank = has_blank(cells) ? Cell::blank : highest + 1;
  std::vector<int> values;
  values.reserve(cells.size());
  std::vector<bool> seen(cells.size());
  for (const Cell& cell : cells) {
    const int value = cell.value == blank ? 0 : cell.value;
    if (value > highest) {
      const std::string tile = value < Cell::huge ? "tile " + std::to_string(value) : "such tile";
      throw Fault{cell.place, "a " + to_string(shape) + " board has no " + tile +
                                  ", as its highest is " + std::to_string(highest) + "; " +
                                  what_is_missing(cells)};
    }
    if (seen[static_cast<std::size_t>(value)]) {
      const auto first = std::find(values.begin(), values.end(), value) - values.begin();
      const std::string what =
          value == 0 ? "there are two blanks" : "tile " + std::to_string(value) + " is given twice";
      throw Fault{cell.place, what + ", here and at " +
                                  to_string(cells[static_cast<std::size_t>(first)].place) +
                                  ", and " + what_is_missing(cells)};
    }
    seen[static_cast<std::size_t>(value)] = true;
    values.push_back(value);
  }
  return {shape, values};
}

}  // namespace wend::detail::io
