// `operator<<` for every value type of wend, from its `to_string`.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

namespace wend {
namespace detail {

/// Specialised to true beside each type's `to_string`.
template <class T>
inline constexpr bool printable = false;

/// As a chain of `+`, which is slow to compile.
[[gnu::noinline]] inline std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text.append(piece);
  return text;
}

/// The same in every locale. `format` is as for `std::to_chars`.
template <class Number, class... Format>
[[gnu::noinline]] std::string digits_of(Number number, Format... format) {
  std::array<char, 48> text{};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), number, format...).ptr;
  return {text.data(), static_cast<std::size_t>(end - text.data())};
}

/// A real number gets up to six decimals, or six significant digits where those would not suit it.
template <class Number>
std::string number_text(Number number) {
  if constexpr (std::is_floating_point_v<Number>) {
    const auto size = static_cast<double>(number < 0 ? -number : number);
    if (size < 0.1 || size >= 1e20) return digits_of(number, std::chars_format::general, 6);
    std::string text = digits_of(number, std::chars_format::fixed, 6);
    text.resize(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
  } else {
    return digits_of(
        static_cast<std::conditional_t<(sizeof(Number) < 8), std::int64_t, Number>>(number));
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
