// The kernel with one lane, for any processor.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/tiles/tables/kernel/batch.hpp"

namespace wend::detail::pattern::scalar {

inline constexpr std::size_t lanes = 1;
using Vec = std::uint32_t;
using Mask = std::uint32_t;  ///< All ones or all zeros, so that nothing branches on it.
struct Packing {};

inline Vec all(std::uint32_t value) { return value; }
inline Vec load(const std::uint32_t* from) { return *from; }
inline void store(std::uint32_t* to, Vec value) { *to = value; }
inline Vec gather(const std::uint32_t* table, Vec index) { return table[index]; }
/// The bits above the sixteenth are left unspecified.
inline Vec gather(const std::uint16_t* table, Vec index) { return table[index]; }
inline Vec gather_at(const std::uint32_t* table, const std::uint32_t* indices) {
  return table[*indices];
}
inline Vec count_bits(Vec value) { return static_cast<Vec>(ones(value)); }

/// The lanes in which the two have a bit in common, and those in which they have none.
inline Mask meets(Vec a, Vec b) { return -static_cast<Mask>((a & b) != 0); }
inline Mask misses(Vec a, Vec b) { return ~meets(a, b); }
inline Mask both(Mask a, Mask b) { return a & b; }
inline Mask first_lanes(std::size_t /*count*/) { return ~Mask{0}; }
inline std::size_t count_lanes(Mask mask) { return mask & 1U; }
inline Vec keep(Mask mask, Vec value) { return mask & value; }
inline Vec choose(Mask mask, Vec yes, Vec no) { return no ^ (mask & (yes ^ no)); }

/// `pack` moves the mask's lanes to the front.
inline Packing packing_of(Mask /*mask*/) { return {}; }
inline Vec pack(Packing /*packing*/, Vec value) { return value; }

#define WEND_DETAIL_KERNEL inline
#include "wend/tiles/tables/kernel/expand.inc"
#undef WEND_DETAIL_KERNEL

}  // namespace wend::detail::pattern::scalar
