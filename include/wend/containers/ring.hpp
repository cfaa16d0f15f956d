#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>

#include "wend/containers/vector.hpp"

namespace wend::detail {

/// The last `capacity` values pushed. It takes memory only as it fills, and from the budget, which
/// must outlive it.
template <class T>
class Ring {
 public:
  Ring(std::size_t capacity, Budget& budget) : slots_(budget), capacity_(capacity) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// The newest value has age 1, and the oldest age `size()`.
  [[nodiscard]] T& operator[](std::size_t age) { return slots_[slot_of(age)]; }
  [[nodiscard]] const T& operator[](std::size_t age) const { return slots_[slot_of(age)]; }

  /// Drops the oldest value if the ring is full, or cannot grow, which stops the search.
  void push(const T& value) {
    if (size_ == slots_.size()) [[unlikely]] {
      if (size_ < capacity_) grow(value);
    }
    if (capacity_ == 0) return;
    slots_.replace(end_++ & mask_, value);
    size_ = std::min(size_ + 1, limit_);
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

  /// Doubles the slots. New ones hold copies of `filler`, as T may have no default.
  [[gnu::noinline]] void grow(const T& filler) {
    if (slots_.empty()) {
      slots_.push_back(filler);
    } else {
      std::rotate(slots_.begin(), slots_.begin() + (end_ & mask_), slots_.end());
      end_ = size_;
      if (!slots_.resize(2 * size_, filler)) return;
    }
    mask_ = slots_.size() - 1;
    limit_ = std::min(slots_.size(), capacity_);
  }

  Vector<T> slots_;  // A power of two.
  std::size_t mask_ = 0;
  std::size_t end_ = 0;
  std::size_t size_ = 0;
  std::size_t limit_ = 0;  // Of the size, in these slots.
  std::size_t capacity_;
};

}  // namespace wend::detail
