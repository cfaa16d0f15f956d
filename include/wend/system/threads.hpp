#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <thread>

#include "wend/system/error.hpp"
#include "wend/system/machine.hpp"

namespace wend::detail {

inline constexpr int max_threads = 1024;

/// The number of threads that an option asks for: 0 means every core.
inline int thread_count(int requested) {
  if (requested < 0 || requested > max_threads) {
    fail(Error("the number of threads must be from 0 (all cores) to " +
               std::to_string(max_threads)));
  }
  if (!os::has_threads) return 1;
  if (requested > 0) return requested;
  static const std::int64_t quota = container_cores().value_or(max_threads);
  const int cores =
      os::process_cores().value_or(static_cast<int>(std::thread::hardware_concurrency()));
  return static_cast<int>(
      std::clamp<std::int64_t>(std::min<std::int64_t>(cores, quota), 1, max_threads));
}

}  // namespace wend::detail
