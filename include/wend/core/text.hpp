// `operator<<` for every value type of wend, from its `to_string`.
#pragma once

#include <array>
#include <cstdio>
#include <iosfwd>
#include <limits>
#include <string>
#include <type_traits>

namespace wend {
namespace detail {

/// Specialised to true beside each type's `to_string`.
template <class T>
inline constexpr bool printable = false;

/// A real number gets the digits that its type is sure of, so that 0.1 + 0.2 reads as 0.3.
template <class Number>
std::string number_text(Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    constexpr int digits = std::numeric_limits<Number>::digits10;
    // A whole number that the type holds exactly is written in full.
    const bool whole = number > -1e15 && number < 1e15 &&
                       number == static_cast<Number>(static_cast<long long>(number));
    std::array<char, 64> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "%.*Lg", whole ? 15 : digits,
                                    static_cast<long double>(number)));
    return text.data();
  } else {
    return std::to_string(number);
  }
}

}  // namespace detail

template <class Traits, class T>
  requires detail::printable<T>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const T& value) {
  return out << to_string(value);
}

namespace tiles {
using wend::operator<<;  // NOLINT(misc-unused-using-decls): found by argument-dependent lookup
}  // namespace tiles

}  // namespace wend
