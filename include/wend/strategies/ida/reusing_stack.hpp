#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/core/heap_bytes.hpp"

namespace wend::detail {

/// A stack that keeps what is popped, so that the memory which a slot owns is used again.
template <class T>
class ReusingStack {
 public:
  explicit ReusingStack(Budget& budget) : slots_(budget), most_owned_(budget), growth_(&budget) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* begin() { return slots_.begin(); }
  T* end() { return begin() + size_; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return slots_[index]; }
  [[nodiscard]] const T& top() const { return slots_[size_ - 1]; }

  void push(const T& value) {
    if (size_ == slots_.size()) [[unlikely]] {
      return add_slot(value);
    }
    if constexpr (owns_memory) {
      if (const std::size_t owned = heap_bytes(value); owned > most_owned_[size_]) {
        growth_.add(owned - std::exchange(most_owned_[size_], owned));
      }
    }
    slots_[size_++] = value;
  }
  void pop() { --size_; }
  void cut_to(std::size_t size) { size_ = size; }

  /// Moves `part(value)` out of each value, and leaves the stack empty.
  template <class Part>
  auto take(const Part& part) {
    std::vector<std::remove_reference_t<std::invoke_result_t<Part, T&>>> parts;
    parts.reserve(size_);
    for (T& value : *this) parts.push_back(std::move(part(value)));
    size_ = 0;
    return parts;
  }

 private:
  static constexpr bool owns_memory = !std::is_trivially_destructible_v<T>;

  [[gnu::noinline]] void add_slot(T value) {
    if constexpr (owns_memory) most_owned_.push_back(heap_bytes(value));
    slots_.push_back(std::move(value));
    ++size_;
  }

  Vector<T> slots_;
  std::size_t size_ = 0;
  Vector<std::size_t> most_owned_;  // By any value in each slot.
  HeapTally growth_;                // Of what the slots own, since they were added.
};

}  // namespace wend::detail
