// Floating point that no compiler flag changes. With -ffast-math a compiler may reorder sums, and
// takes no value to be infinite or NaN; x87 keeps extra digits until a value is stored.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace wend::detail {

template <class Real>
Real through_barrier(Real value) {
#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__))
  if constexpr (!std::is_same_v<Real, long double>) {
#ifdef __SSE2__
    __asm__("" : "+x"(value));
#else
    __asm__("" : "+w"(value));
#endif
    return value;
  }
#endif
  const volatile Real stored = value;
  return stored;
}

/// The value, rounded to its type. The compiler cannot merge how it was made with how it is used.
template <class Number>
constexpr Number rounded(Number value) {
  if constexpr (std::is_floating_point_v<Number>) {
    if (!std::is_constant_evaluated()) return through_barrier(value);
  }
  return value;
}

/// Where the compiler would take a comparison with infinity or NaN to be false.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool reads_bits = true;
#else
inline constexpr bool reads_bits = false;
#endif

inline constexpr std::uint64_t infinity_bits = std::uint64_t{0x7ff} << 52;

inline std::uint64_t through_memory(std::uint64_t bits) {
  const volatile std::uint64_t stored = bits;
  return stored;
}

/// The bits are hidden too, since clang reads a test of them as one of the number.
template <class Real>
constexpr std::uint64_t bits_as_double(Real value) {
  const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(rounded(value)));
  return std::is_constant_evaluated() ? bits : through_memory(bits);
}

/// Of plus infinity. An action that costs so much is no action.
template <class Value>
constexpr bool is_infinite([[maybe_unused]] const Value& value) {
  if constexpr (!std::is_floating_point_v<Value>) {
    return false;
  } else if constexpr (reads_bits) {
    return bits_as_double(value) == infinity_bits;
  } else {
    return value > std::numeric_limits<Value>::max();
  }
}

template <class Value>
constexpr bool is_nan([[maybe_unused]] Value value) {
  if constexpr (!std::is_floating_point_v<Value>) {
    return false;
  } else if constexpr (reads_bits) {
    return bits_as_double(value) << 1 > infinity_bits << 1;
  } else {
    return value != value;  // NOLINT(misc-redundant-expression)
  }
}

/// False for NaN.
template <class Value>
constexpr bool is_zero_or_more(Value value) {
  return !(reads_bits && is_nan(value)) && value >= 0;
}

}  // namespace wend::detail
