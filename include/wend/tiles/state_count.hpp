#pragma once

#include "wend/system/hide_macros.inc"

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::tiles {

/// How many boards of this shape can reach any one goal, exactly, in decimal digits: half of all
/// arrangements, or as many as there are cells on a single row or column.
/// Nothing if it is cancelled, or would pass the limit on time or memory; the time grows as the
/// square of the cells. Throws `Error` for a shape that no board has.
inline std::optional<std::string> state_count(Shape shape, Limits limits) {
  constexpr double bytes_a_digit = 3;  // The text and the number, each half empty.
  const int cells = detail::checked_shape(shape).cells();
  if (detail::is_single_line(shape)) return std::to_string(cells);
  if (bytes_a_digit * cells * std::log10(cells) > static_cast<double>(limits.max_bytes)) return {};
  detail::Budget budget({.max_seconds = limits.max_seconds, .stop = std::move(limits.stop)});

  constexpr std::uint32_t base = 1'000'000'000;
  std::vector<std::uint32_t> digits{1};  // The least first.
  for (int factor = 3; factor <= cells; ++factor) {
    if (!budget.proceed()) return std::nullopt;
    std::uint64_t carry = 0;
    for (std::uint32_t& digit : digits) {
      carry += std::uint64_t{digit} * static_cast<std::uint64_t>(factor);
      digit = static_cast<std::uint32_t>(carry % base);
      carry /= base;
    }
    if (carry != 0) digits.push_back(static_cast<std::uint32_t>(carry));
  }
  std::string text = detail::digits_of(digits.back());
  for (std::size_t i = digits.size() - 1; i > 0; --i) {
    text.append(detail::digits_of(base + digits[i - 1]), 1);
  }
  return text;
}

/// The same without limits.
inline std::string state_count(Shape shape) {
  return *state_count(shape, {.max_bytes = Allowance().bytes});
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
