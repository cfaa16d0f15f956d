#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace wend::detail {

/// A stack that keeps what is popped, so that a slot's memory is used again and a push can be
/// made conditional without a branch.
template <class T>
class Pile {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  /// The most that it has held.
  [[nodiscard]] std::size_t slots() const { return slots_.size(); }
  T& operator[](std::size_t index) { return slots_[index]; }
  const T& operator[](std::size_t index) const { return slots_[index]; }
  T& top() { return slots_[size_ - 1]; }

  template <class Value = T>
  void push(Value&& value, bool keep = true) {
    if (size_ < made_) [[likely]] {
      slots_[size_] = std::forward<Value>(value);
    } else {
      grow(std::forward<Value>(value));
    }
    size_ += static_cast<std::size_t>(keep);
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
