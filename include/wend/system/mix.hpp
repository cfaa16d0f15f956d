#pragma once

#include <cstdint>

namespace wend::detail {

/// The finaliser of SplitMix64 (Steele, Lea and Flood): every input bit affects every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

}  // namespace wend::detail
