#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/core/machine.hpp"

namespace wend::detail {

inline constexpr int max_threads = 1024;

/// The number of threads that an option asks for: 0 means every core.
inline int thread_count(int requested) {
  if (requested < 0 || requested > max_threads) {
    throw Error("the number of threads must be from 0 (all cores) to " +
                std::to_string(max_threads));
  }
  if (requested > 0) return requested;
  static const std::int64_t quota = container_cores().value_or(max_threads);
  const int cores =
      os::process_cores().value_or(static_cast<int>(std::thread::hardware_concurrency()));
  return static_cast<int>(
      std::clamp<std::int64_t>(std::min<std::int64_t>(cores, quota), 1, max_threads));
}

/// Runs `work(index)` on up to `count` threads, index 0 on the caller's, and rethrows the first
/// failure once all have ended. The system may refuse some threads, so the work must come from a
/// shared pool rather than be dealt out by index.
template <class Work>
void run_on_threads(int count, const Work& work) {
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(count));
  const auto guarded = [&](int index) {
    try {
      work(index);
    } catch (...) {
      failures[static_cast<std::size_t>(index)] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    helpers.reserve(failures.size());
    for (int index = 1; index < count; ++index) {
      try {
        helpers.emplace_back(guarded, index);
      } catch (const std::system_error&) {
        break;
      }
    }
    guarded(0);
  }
  for (const auto& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace wend::detail
