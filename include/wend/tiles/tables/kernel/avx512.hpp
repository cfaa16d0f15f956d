// The kernel with sixteen lanes. scalar.hpp says what each function does.
#pragma once

#include "wend/tiles/tables/options.hpp"

#if WEND_DETAIL_X86
#include <immintrin.h>

#include <cstddef>
#include <cstdint>

#include "wend/tiles/tables/kernel/batch.hpp"

#define WEND_DETAIL_KERNEL \
  __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,bmi2,popcnt"))) inline

namespace wend::detail::pattern::avx512 {

inline constexpr std::size_t lanes = 16;
using Vec [[gnu::vector_size(64)]] = std::uint32_t;
using Mask = __mmask16;
using Packing = Mask;

WEND_DETAIL_KERNEL Vec all(std::uint32_t value) { return Vec{} + value; }
WEND_DETAIL_KERNEL Vec load(const std::uint32_t* from) { return Vec(_mm512_loadu_si512(from)); }
WEND_DETAIL_KERNEL void store(std::uint32_t* to, Vec value) {
  _mm512_storeu_si512(to, __m512i(value));
}
// Unoptimised, g++ makes a macro of the gather, and the macro converts its mask's sign.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
template <class T>
WEND_DETAIL_KERNEL Vec gather(const T* table, Vec index) {
  return Vec(
      _mm512_mask_i32gather_epi32(__m512i{}, Mask{0xffff}, __m512i(index), table, sizeof(T)));
}
#pragma GCC diagnostic pop
WEND_DETAIL_KERNEL Vec gather_at(const std::uint32_t* table, const std::uint32_t* indices) {
  return gather(table, load(indices));
}
WEND_DETAIL_KERNEL Vec count_bits(Vec value) {
  const __m512i of_nibble = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
  const Vec of_byte = Vec(_mm512_shuffle_epi8(of_nibble, __m512i(value & 0x0f0f0f0f))) +
                      Vec(_mm512_shuffle_epi8(of_nibble, __m512i(value >> 4 & 0x0f0f0f0f)));
  return Vec(_mm512_madd_epi16(_mm512_maddubs_epi16(__m512i(of_byte), _mm512_set1_epi8(1)),
                               _mm512_set1_epi16(1)));
}

WEND_DETAIL_KERNEL Mask meets(Vec a, Vec b) {
  return _mm512_test_epi32_mask(__m512i(a), __m512i(b));
}
WEND_DETAIL_KERNEL Mask misses(Vec a, Vec b) {
  return _mm512_testn_epi32_mask(__m512i(a), __m512i(b));
}
WEND_DETAIL_KERNEL Mask both(Mask a, Mask b) { return a & b; }
WEND_DETAIL_KERNEL Mask first_lanes(std::size_t count) {
  return static_cast<Mask>(_bzhi_u32(0xffff, static_cast<unsigned>(count)));
}
WEND_DETAIL_KERNEL std::size_t count_lanes(Mask mask) {
  return static_cast<std::size_t>(__builtin_popcount(mask));
}
WEND_DETAIL_KERNEL Vec keep(Mask mask, Vec value) {
  return Vec(_mm512_maskz_mov_epi32(mask, __m512i(value)));
}
WEND_DETAIL_KERNEL Vec choose(Mask mask, Vec yes, Vec no) {
  return Vec(_mm512_mask_mov_epi32(__m512i(no), mask, __m512i(yes)));
}

WEND_DETAIL_KERNEL Packing packing_of(Mask mask) { return mask; }
WEND_DETAIL_KERNEL Vec pack(Packing packing, Vec value) {
  return Vec(_mm512_mask_compress_epi32(__m512i(value), packing, __m512i(value)));
}

#include "wend/tiles/tables/kernel/expand.inc"

}  // namespace wend::detail::pattern::avx512

#undef WEND_DETAIL_KERNEL
#endif
