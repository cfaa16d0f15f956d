#pragma once

#include <cstddef>
#include <utility>
#include <vector>

// For a lambda in a hot loop, where no standard attribute can stand.
#ifdef __GNUC__
#define WEND_DETAIL_INLINE __attribute__((always_inline))
#else
#define WEND_DETAIL_INLINE
#endif

namespace wend::detail {

/// A stack that keeps what is popped, so that the memory which a slot owns is used again.
template <class T>
class Pile {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  /// The most that it has held.
  [[nodiscard]] std::size_t slot_count() const { return made_; }
  T* begin() { return slots_.data(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T* begin() const { return slots_.data(); }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  T& top() { return slots_[size_ - 1]; }
  [[nodiscard]] const T& top() const { return slots_[size_ - 1]; }

  template <class Value = T>
  void push(Value&& value) {
    if (size_ < made_) [[likely]] {
      slots_[size_] = std::forward<Value>(value);
    } else {
      grow(std::forward<Value>(value));
    }
    ++size_;
  }
  void pop() { --size_; }
  void cut_to(std::size_t size) { size_ = size; }

 private:
  [[gnu::noinline]] void grow(T value) {
    slots_.push_back(std::move(value));
    ++made_;
  }

  std::vector<T> slots_;
  std::size_t size_ = 0;
  std::size_t made_ = 0;  // `slots_.size()`, without its division.
};

}  // namespace wend::detail
