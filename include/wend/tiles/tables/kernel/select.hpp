// Chooses among the kernels at run time, so that one build serves every processor.
#pragma once

#include <algorithm>
#include <cstddef>

#include "wend/tiles/linkage.hpp"
#include "wend/tiles/tables/kernel/batch.hpp"
#include "wend/tiles/tables/options.hpp"

#if WEND_DETAIL_DEFINES
#include "wend/tiles/tables/kernel/avx2.hpp"
#include "wend/tiles/tables/kernel/avx512.hpp"
#include "wend/tiles/tables/kernel/scalar.hpp"
#endif

namespace wend::detail::pattern {

/// `expand` in expand.inc.
using Kernel = Expansion (*)(const Lookup&, NodeStack&, Batch&, std::size_t);

/// The widest that both the argument and the processor allow.
WEND_DETAIL_LINKAGE Kernel kernel_for(tiles::Simd simd);

#if WEND_DETAIL_DEFINES
Kernel kernel_for([[maybe_unused]] tiles::Simd simd) {
#if WEND_DETAIL_X86
  simd = std::min(simd, supported_simd());
  if (simd == tiles::Simd::avx512) return avx512::expand;
  if (simd == tiles::Simd::avx2) return avx2::expand;
#endif
  return scalar::expand;
}
#endif

}  // namespace wend::detail::pattern
