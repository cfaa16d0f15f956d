#pragma once

#include <string>

#include "wend/tiles/natural.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::tiles {

/// How many boards of this shape can reach any one goal, exactly, in decimal digits: half of all
/// arrangements, or as many as there are cells on a single row or column.
/// Throws `Error` for a shape that no board has.
inline std::string state_count(Shape shape) {
  const int cells = detail::checked_shape(shape).cells();
  if (shape.width == 1 || shape.height == 1) return std::to_string(cells);
  return detail::decimal_digits(detail::product_of_range(3, cells));
}

}  // namespace wend::tiles
