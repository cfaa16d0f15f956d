#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

/// The last `capacity` values pushed. It takes memory only as it fills, and from the budget, which
/// must outlive it.
template <class T>
class Ring {
 public:
  Ring(std::size_t capacity, Budget& budget) : capacity_(capacity), lease_(budget) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// The newest value has age 1, and the oldest age `size()`.
  [[nodiscard]] T& operator[](std::size_t age) { return slots_[slot_of(age)]; }
  [[nodiscard]] const T& operator[](std::size_t age) const { return slots_[slot_of(age)]; }

  /// Drops the oldest value if the ring is full. False at the memory limit.
  [[nodiscard]] bool push(const T& value) {
    if (size_ == room_ && room_ < capacity_) [[unlikely]] {
      if (!grow(value)) return false;
    }
    if (capacity_ == 0) return true;
    T& slot = slots_[end_ & mask_];
    if constexpr (std::is_trivially_destructible_v<T>) {
      slot = value;
    } else {
      if (!recount(heap_bytes(slot), heap_bytes(value))) return false;
      slot = T(value);  // Plain assignment might keep a larger block than was counted.
    }
    ++end_;
    size_ = std::min(size_ + 1, capacity_);
    return true;
  }

  void drop_newest() {
    assert(size_ > 0);
    --end_;
    --size_;
  }
  void keep_newest(std::size_t count) { size_ = std::min(size_, count); }

 private:
  [[nodiscard]] std::size_t slot_of(std::size_t age) const {
    assert(age >= 1 && age <= size_);
    return (end_ - age) & mask_;
  }

  bool recount(std::uint64_t freed, std::uint64_t taken) {
    if (!lease_.take(taken)) return false;
    lease_.give_back(freed);
    return true;
  }

  /// Doubles the slots. New ones hold copies of `filler`, as T may have no default.
  bool grow(const T& filler) {
    const std::size_t room = std::max<std::size_t>(room_ * 2, 1);
    if (!lease_.take(room * sizeof(T) + (room - room_) * heap_bytes(filler))) return false;
    std::vector<T> grown;
    grown.reserve(room);
    for (std::size_t age = size_; age > 0; --age) grown.push_back(std::move((*this)[age]));
    grown.resize(room, filler);
    slots_ = std::move(grown);
    lease_.give_back(room_ * sizeof(T));
    room_ = room;
    mask_ = room - 1;
    end_ = size_;
    return true;
  }

  std::vector<T> slots_;
  std::size_t room_ = 0;
  std::size_t mask_ = 0;
  std::size_t end_ = 0;
  std::size_t size_ = 0;
  std::size_t capacity_;
  Lease lease_;
};

}  // namespace wend::detail
