// Spin locks over stretches of ranks. A thread whose writes stay close together takes one lock for
// many of them, which is cheaper than a locked instruction for each.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <thread>

namespace wend::detail {

class RegionLocks {
 public:
  /// No word of labels lies in two regions.
  static std::uint64_t region_of(std::uint64_t rank) { return rank >> 14; }

  /// Holds one lock at most, so threads cannot deadlock.
  class Guard {
   public:
    Guard() = default;
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard() { release(); }

    void move_to(RegionLocks& all, std::uint64_t region) {
      release();
      held_ = &all.locks_[region % all.locks_.size()].is_held;
      while (held_->exchange(true, std::memory_order_acquire)) wait();
    }

   private:
    void release() const {
      if (held_ != nullptr) held_->store(false, std::memory_order_release);
    }
    /// The holder needs well under a microsecond, unless it has lost its core.
    void wait() const {
      for (unsigned tries = 1; held_->load(std::memory_order_relaxed); ++tries) {
        if (tries % 1024 == 0) std::this_thread::yield();
      }
    }

    std::atomic<bool>* held_ = nullptr;
  };

 private:
  struct alignas(64) Lock {
    std::atomic<bool> is_held = false;
  };
  /// A prime, so that regions a power of two apart seldom share a lock.
  std::array<Lock, 509> locks_;
};

}  // namespace wend::detail
