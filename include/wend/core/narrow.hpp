// Conversion of a user's child or action to the problem's type, which never changes its value.
#pragma once

#include <concepts>
#include <cstddef>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/system/error.hpp"

namespace wend::detail {

/// Whether a number survives conversion. Between floating-point types it may be rounded.
template <class To, class From>
constexpr bool number_fits(From value) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::integral<To> && std::integral<From>) {
    return std::cmp_greater_equal(+value, +Limits::min()) &&
           std::cmp_less_equal(+value, +Limits::max());
  } else if constexpr (std::integral<To>) {
    constexpr To half = Limits::max() / 2 + 1;  // A power of two, which `From` holds exactly.
    return value >= static_cast<From>(Limits::min()) && value < static_cast<From>(half) * 2 &&
           static_cast<From>(static_cast<To>(value)) == value;
  } else if constexpr (std::integral<From>) {
    const auto real = static_cast<To>(value);
    return number_fits<From>(real) && static_cast<From>(real) == value;
  } else {
    const From size = value < 0 ? -value : value;
    return !(size > Limits::max() && size <= std::numeric_limits<From>::max());
  }
}

template <class To, class From>
concept TuplesOfOneSize = requires {
  requires std::tuple_size<To>::value == std::tuple_size<From>::value;
} && requires(const From& value) { std::get<0>(value); };

/// Looks inside pairs and tuples too, whose conversions narrow without a warning.
template <class To, class From>
constexpr bool fits([[maybe_unused]] const From& value) {
  if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>) {
    return std::same_as<To, From> || number_fits<To>(value);
  } else if constexpr (TuplesOfOneSize<To, From>) {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return (fits<std::remove_cv_t<std::tuple_element_t<i, To>>>(std::get<i>(value)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<To>>{});
  } else {
    return true;
  }
}

/// The value itself if it is a `To`, else a converted copy. Throws `Error` if it does not fit.
template <class To, class From>
constexpr decltype(auto) narrow(const From& value, [[maybe_unused]] const char* complaint) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else {
    if (!fits<To>(value)) reject(complaint);
    return static_cast<To>(value);
  }
}

}  // namespace wend::detail
