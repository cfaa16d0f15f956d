// `operator<<` for every value type of wend, from its `to_string`.
#pragma once

#include <array>
#include <cstdio>
#include <iosfwd>
#include <string>
#include <type_traits>

namespace wend {
namespace detail {

/// Specialised to true beside each type's `to_string`.
template <class T>
inline constexpr bool printable = false;

/// As `std::to_string`, without the zeros that it puts after a fraction. A real number that six
/// decimals would not suit gets six significant digits.
template <class Number>
std::string number_text(Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    const auto size = static_cast<double>(number < 0 ? -number : number);
    if (size < 0.1 || size >= 1e20) {
      std::array<char, 32> text{};
      static_cast<void>(
          std::snprintf(text.data(), text.size(), "%Lg", static_cast<long double>(number)));
      return text.data();
    }
  }
  std::string text = std::to_string(number);
  if (text.find('.') != text.npos) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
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
