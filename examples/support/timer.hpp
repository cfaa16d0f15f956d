#pragma once

#include <algorithm>
#include <chrono>

#include "wend/core/limits.hpp"

namespace cli {

/// Counts from its making.
class Timer {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  /// The limits, less the time so far. A twentieth of a second is always left, so that work which
  /// follows a search is not lost for want of an instant.
  [[nodiscard]] wend::Limits rest_of(wend::Limits limits) const {
    limits.max_seconds = std::max(limits.max_seconds - seconds(), 0.05);
    return limits;
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace cli
