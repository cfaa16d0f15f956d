#pragma once

#include <atomic>
#include <thread>

namespace wend::detail {

/// For work of well under a microsecond, which a mutex would take longer to guard.
class SpinLock {
 public:
  void lock() {
    while (is_held_.exchange(true, std::memory_order_acquire)) wait();
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  /// A holder that takes long has lost its core.
  void wait() const {
    for (unsigned tries = 1; is_held_.load(std::memory_order_relaxed); ++tries) {
      if (tries % 1024 == 0) std::this_thread::yield();
    }
  }

  std::atomic<bool> is_held_ = false;
};

}  // namespace wend::detail
