// The kernel with eight lanes. scalar.hpp says what each function does.
#pragma once

#include "wend/tiles/tables/options.hpp"

#if WEND_DETAIL_X86
#include <immintrin.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "wend/tiles/tables/kernel/batch.hpp"

#define WEND_DETAIL_KERNEL __attribute__((target("avx2,bmi2,popcnt"))) inline

namespace wend::detail::pattern::avx2 {

inline constexpr std::size_t lanes = 8;
using Vec [[gnu::vector_size(32)]] = std::uint32_t;
using Mask [[gnu::vector_size(32)]] = std::int32_t;
using Packing = __m256i;

WEND_DETAIL_KERNEL Vec all(std::uint32_t value) { return Vec{} + value; }
WEND_DETAIL_KERNEL Vec load(const std::uint32_t* from) {
  return Vec(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
}
WEND_DETAIL_KERNEL void store(std::uint32_t* to, Vec value) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), __m256i(value));
}
template <class T>
WEND_DETAIL_KERNEL Vec gather(const T* table, Vec index) {
  return Vec(
      _mm256_i32gather_epi32(reinterpret_cast<const int*>(table), __m256i(index), sizeof(T)));
}
/// In the even lanes and in the odd ones.
WEND_DETAIL_KERNEL __m256i two_at(const std::uint32_t* table, const std::uint32_t* indices) {
  return _mm256_blend_epi32(__m256i(all(table[indices[0]])), __m256i(all(table[indices[1]])), 0xaa);
}
/// Eight plain loads beat the gather instruction where the indices are in memory already.
WEND_DETAIL_KERNEL Vec gather_at(const std::uint32_t* table, const std::uint32_t* indices) {
  const __m256i low =
      _mm256_blend_epi32(two_at(table, indices + 0), two_at(table, indices + 2), 0x0c);
  const __m256i high =
      _mm256_blend_epi32(two_at(table, indices + 4), two_at(table, indices + 6), 0xc0);
  return Vec(_mm256_blend_epi32(low, high, 0xf0));
}
WEND_DETAIL_KERNEL Vec count_bits(Vec value) {
  const auto of_nibble = __m256i(Vec{0x02010100, 0x03020201, 0x03020201, 0x04030302, 0x02010100,
                                     0x03020201, 0x03020201, 0x04030302});
  const Vec of_byte = Vec(_mm256_shuffle_epi8(of_nibble, __m256i(value & 0x0f0f0f0f))) +
                      Vec(_mm256_shuffle_epi8(of_nibble, __m256i(value >> 4 & 0x0f0f0f0f)));
  return Vec(_mm256_madd_epi16(_mm256_maddubs_epi16(__m256i(of_byte), _mm256_set1_epi8(1)),
                               _mm256_set1_epi16(1)));
}

WEND_DETAIL_KERNEL Mask meets(Vec a, Vec b) { return (a & b) != 0; }
WEND_DETAIL_KERNEL Mask misses(Vec a, Vec b) { return (a & b) == 0; }
WEND_DETAIL_KERNEL Mask both(Mask a, Mask b) { return a & b; }
WEND_DETAIL_KERNEL Mask first_lanes(std::size_t count) {
  return Mask{0, 1, 2, 3, 4, 5, 6, 7} < static_cast<std::int32_t>(count);
}
WEND_DETAIL_KERNEL unsigned lane_bits(Mask mask) {
  return static_cast<unsigned>(_mm256_movemask_ps(__m256(mask)));
}
WEND_DETAIL_KERNEL std::size_t count_lanes(Mask mask) {
  return static_cast<std::size_t>(__builtin_popcount(lane_bits(mask)));
}
WEND_DETAIL_KERNEL Vec keep(Mask mask, Vec value) { return Vec(mask) & value; }
WEND_DETAIL_KERNEL Vec choose(Mask mask, Vec yes, Vec no) { return mask ? yes : no; }

/// For each mask, the numbers of its lanes, a byte each.
inline constexpr auto packings = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    for (std::size_t lane = lanes; lane-- > 0;) {
      if ((mask >> lane & 1U) != 0) table[mask] = table[mask] << 8 | lane;
    }
  }
  return table;
}();
WEND_DETAIL_KERNEL Packing packing_of(Mask mask) {
  return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(packings[lane_bits(mask)])));
}
WEND_DETAIL_KERNEL Vec pack(Packing packing, Vec value) {
  return Vec(_mm256_permutevar8x32_epi32(__m256i(value), packing));
}

#include "wend/tiles/tables/kernel/expand.inc"

}  // namespace wend::detail::pattern::avx2

#undef WEND_DETAIL_KERNEL
#endif
