// Spin locks over stretches of ranks. A thread whose writes stay close together takes one lock for
// many of them, which is cheaper than a locked instruction for each.
#pragma once

#include <array>
#include <cstdint>

#include "wend/system/spin_lock.hpp"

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
      held_ = &all.locks_[region % all.locks_.size()];
      held_->lock();
    }

   private:
    void release() const {
      if (held_ != nullptr) held_->unlock();
    }

    SpinLock* held_ = nullptr;
  };

 private:
  struct alignas(64) Lock : SpinLock {};
  /// A prime, so that regions a power of two apart seldom share a lock.
  std::array<Lock, 509> locks_;
};

}  // namespace wend::detail
