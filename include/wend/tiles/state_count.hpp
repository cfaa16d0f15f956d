#pragma once

#include "wend/system/hide_macros.inc"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/budget.hpp"
#include "wend/core/natural.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::tiles {

/// How many boards of this shape can reach any one goal, exactly, in decimal digits: half of all
/// arrangements, or as many as there are cells on a single row or column.
/// Nothing if it is cancelled, or would pass the limit on time or memory; the largest shapes have
/// millions of digits. Throws `Error` for a shape that no board has.
inline std::optional<std::string> state_count(Shape shape, Limits limits) {
  constexpr double bytes_a_digit = 5;  // The text, and the factors of the last product.
  const int cells = detail::checked_shape(shape).cells();
  if (detail::is_single_line(shape)) return std::to_string(cells);
  if (bytes_a_digit * cells * std::log10(cells) > static_cast<double>(limits.max_bytes)) return {};
  const detail::Budget budget({.max_seconds = limits.max_seconds, .stop = std::move(limits.stop)});
  const detail::Natural count = detail::product_of_range(3, cells, budget);
  if (budget.limit_reached(0)) return std::nullopt;
  return detail::decimal_digits(count);
}

/// The same without limits.
inline std::string state_count(Shape shape) {
  return *state_count(shape, {.max_bytes = Allowance().bytes});
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
