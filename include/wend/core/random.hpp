#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>

#include "wend/system/mix.hpp"

namespace wend {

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

#include "wend/system/restore_macros.inc"
