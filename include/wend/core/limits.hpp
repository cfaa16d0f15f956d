#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#include "wend/system/machine.hpp"
#include "wend/system/stop_token.hpp"
#include "wend/system/text.hpp"
#include "wend/system/when_called.hpp"

namespace wend {
namespace detail {

/// A number of any arithmetic type, which braces would refuse to narrow.
class AnyNumber {
 public:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr AnyNumber(Number number) : value_(static_cast<long double>(number)) {}
  constexpr operator long double() const { return value_; }

 private:
  long double value_;
};

}  // namespace detail

/// What ends a search early. Every strategy obeys all of them. One that is not set is the greatest
/// number, and not infinity, which -ffast-math takes never to occur.
struct Limits {
  std::uint64_t max_expanded = std::numeric_limits<std::uint64_t>::max();
  double max_seconds = std::numeric_limits<double>::max();
  /// By default, half of what the process may use.
  std::uint64_t max_bytes = detail::default_max_bytes();
  StopToken stop{};
  /// No dearer solution is wanted. Any number.
  detail::AnyNumber max_cost = std::numeric_limits<long double>::max();
};

/// The most that one stage of a search may take. Reaching it ends the stage, and not the search.
struct Allowance {
  std::uint64_t expanded = std::numeric_limits<std::uint64_t>::max();
  double seconds = std::numeric_limits<double>::max();
  std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();

  /// A share of the nodes and the time. Memory is given back, so each stage may have it all.
  [[nodiscard]] Allowance operator*(double share) const {
    constexpr double most = 1.8e19;  // Just under 2^64.
    const double nodes = static_cast<double>(expanded) * share;
    return {static_cast<std::uint64_t>(std::clamp(nodes, 0.0, most)),
            share > 0 ? seconds * share : 0, bytes};
  }
};

template <detail::WhenCalled = detail::when_called>
std::string to_string(const Limits& limits) {
  const Limits none;
  std::string text = "at most " + std::to_string(limits.max_bytes) + " bytes";
  if (limits.max_expanded != none.max_expanded) {
    text += ", " + std::to_string(limits.max_expanded) + " expanded";
  }
  if (limits.max_seconds < none.max_seconds) {
    text += ", " + detail::number_text(limits.max_seconds) + " s";
  }
  if (limits.max_cost < none.max_cost) {
    text += ", cost " + detail::number_text(static_cast<double>(limits.max_cost));
  }
  return text;
}

template <>
inline constexpr bool detail::printable<Limits> = true;

}  // namespace wend
