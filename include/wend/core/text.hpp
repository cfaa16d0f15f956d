// `operator<<` for every value type of wend, from its `to_string`.
#pragma once

#include <iosfwd>
#include <string>

namespace wend {
namespace detail {

/// Specialised to true beside each type's `to_string`.
template <class T>
inline constexpr bool printable = false;

/// As `std::to_string`, without the zeros that it puts after a fraction.
template <class Number>
std::string number_text(Number number) {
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
