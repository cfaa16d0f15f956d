#pragma once

#include <cstdint>
#include <limits>
#include <stop_token>
#include <string>

#include "wend/core/machine.hpp"
#include "wend/core/text.hpp"

namespace wend {

/// What ends a search early. Every strategy obeys all of them.
struct Limits {
  std::uint64_t max_expanded = std::numeric_limits<std::uint64_t>::max();
  double max_seconds = std::numeric_limits<double>::infinity();
  /// By default, half of what the process may use.
  std::uint64_t max_bytes = detail::default_max_bytes();
  std::stop_token stop{};
};

inline std::string to_string(const Limits& limits) {
  const Limits none;
  std::string text = "at most " + std::to_string(limits.max_bytes) + " bytes";
  if (limits.max_expanded != none.max_expanded) {
    text += ", " + std::to_string(limits.max_expanded) + " expanded";
  }
  if (limits.max_seconds < none.max_seconds) {
    text += ", " + detail::number_text(limits.max_seconds) + " s";
  }
  return text;
}

template <>
inline constexpr bool detail::printable<Limits> = true;

}  // namespace wend
