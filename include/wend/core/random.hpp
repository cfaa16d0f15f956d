#pragma once

#include "wend/core/hide_macros.inc"

#include <cstdint>

namespace wend {
namespace detail {

/// The finaliser of SplitMix64 (Steele, Lea and Flood): every input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace detail

/// SplitMix64. A seed gives the same numbers on every platform, which the standard library's
/// distributions do not promise.
class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own, as parallel trials need.
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(detail::mix(detail::mix(seed) + stream)) {}

  constexpr std::uint64_t next() { return detail::mix(state_ += 0x9e3779b97f4a7c15); }

  /// Uniform from 0 to `count - 1`, without bias (Lemire's method). `count` must not be 0.
  constexpr std::uint32_t below(std::uint32_t count) {
    for (;;) {
      const std::uint64_t product = (next() >> 32) * count;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= count || low >= (0U - count) % count) {
        return static_cast<std::uint32_t>(product >> 32);
      }
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace wend

#include "wend/core/restore_macros.inc"
