// Which pattern tables to use, where they are kept, and which instructions search them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/stop_token.hpp"
#include "wend/system/table_cache.hpp"
#include "wend/system/text.hpp"

// On Windows g++ aligns the stack to 16 bytes only, yet stores AVX values there as if to 32,
// so it gets the portable kernel.
#if defined(__x86_64__) && defined(__GNUC__) && \
    (defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define WEND_DETAIL_X86 1
#else
#define WEND_DETAIL_X86 0
#endif

namespace wend::tiles {

enum class TableSize : std::uint8_t { small, large };

inline std::string to_string(TableSize size) {
  return size == TableSize::small ? "small" : "large";
}

/// The tiles of each group.
using Partition = std::vector<std::vector<int>>;

enum class Simd : std::uint8_t { scalar, avx2, avx512 };

inline std::string to_string(Simd simd) {
  if (simd == Simd::scalar) return "scalar";
  return simd == Simd::avx2 ? "avx2" : "avx512";
}

}  // namespace wend::tiles

namespace wend::detail {

template <>
inline constexpr bool printable<tiles::Simd> = true;
template <>
inline constexpr bool printable<tiles::TableSize> = true;

/// The widest path that this processor and its operating system support.
inline tiles::Simd supported_simd() {
#if WEND_DETAIL_X86
  __builtin_cpu_init();  // Needed if this is called before the program's constructors have run.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("popcnt")) {
    return tiles::Simd::scalar;
  }
  const bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return wide ? tiles::Simd::avx512 : tiles::Simd::avx2;
#else
  return tiles::Simd::scalar;
#endif
}

}  // namespace wend::detail

namespace wend::tiles {

/// The widest path that the machine has, capped by `WEND_SIMD`. Throws `Error` if that names none.
inline Simd default_simd() {
  const std::string cap = detail::os::environment("WEND_SIMD");
  if (cap.empty()) return detail::supported_simd();
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
    if (cap == to_string(simd)) return std::min(simd, detail::supported_simd());
  }
  throw Error("WEND_SIMD must be scalar, avx2 or avx512");
}

/// `WEND_CACHE_DIR`, else `$XDG_CACHE_HOME/wend` if that is absolute, else `~/.cache/wend`, or
/// `%LOCALAPPDATA%\wend` on Windows; empty without a home.
inline std::string default_cache_folder() { return detail::cache_folder(detail::os::environment); }

struct TableOptions {
  std::string cache_folder = default_cache_folder();  ///< Empty: tables are never stored.
  int threads = 0;                                    ///< For building; 0 means every core.
  Simd simd = default_simd();                         ///< The widest path that a search may take.
  std::uint64_t max_bytes = detail::default_max_bytes();
  StopToken stop{};
  std::function<void(double fraction)> on_build_progress{};
  /// Told what a user would want to know, such as that a damaged file is being rebuilt.
  std::function<void(const std::string&)> on_message{};
};

}  // namespace wend::tiles
