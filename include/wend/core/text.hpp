// `operator<<` for every value type of wend, from its `to_string`.
#pragma once

#include <iosfwd>
#include <string>

namespace wend {
namespace detail {

/// Specialised to true beside each type's `to_string`.
template <class T>
inline constexpr bool printable = false;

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
