#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "wend/system/mix.hpp"

namespace wend::detail {

/// Finds accidental damage at the speed of memory. Each step is one-to-one, so a change within one
/// word always shows. Stored files depend on its values: docs/internals/formats.md defines it.
inline std::uint64_t checksum(std::span<const std::byte> bytes, std::uint64_t seed = 0) {
  using Words = std::array<std::uint64_t, 4>;
  Words lanes{1, 2, 3, 4};
  const auto stir = [](std::uint64_t lane, std::uint64_t word) {
    return std::rotl((lane ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  const auto absorb = [&](const std::byte* from, std::size_t count) {
    Words words{};
    std::memcpy(words.data(), from, count);
    lanes = {stir(lanes[0], words[0]), stir(lanes[1], words[1]), stir(lanes[2], words[2]),
             stir(lanes[3], words[3])};
  };
  std::size_t at = 0;
  for (; at + sizeof(Words) <= bytes.size(); at += sizeof(Words)) absorb(&bytes[at], sizeof(Words));
  if (at < bytes.size()) absorb(&bytes[at], bytes.size() - at);

  std::uint64_t sum = mix(seed + bytes.size());
  for (const std::uint64_t lane : lanes) sum = mix(sum ^ lane);
  return sum;
}

}  // namespace wend::detail
