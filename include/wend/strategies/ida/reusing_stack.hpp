#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

/// A stack that keeps what is popped, so that the memory which a slot owns is used again. All its
/// memory is leased.
template <class T>
class ReusingStack {
 public:
  explicit ReusingStack(Lease& lease) : lease_(&lease) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  auto begin() { return slots_.begin(); }
  auto end() { return begin() + static_cast<std::ptrdiff_t>(size_); }
  [[nodiscard]] const T& operator[](std::size_t index) const { return slots_[index].value; }
  [[nodiscard]] const T& top() const { return slots_[size_ - 1].value; }

  /// False, and the search is stopped, if that would pass the memory limit.
  [[nodiscard]] bool push(const T& value) {
    if (size_ == made_) [[unlikely]] {
      return grow(value);
    }
    if (!cover(slots_[size_], value)) return false;
    slots_[size_++].value = value;
    return true;
  }
  void pop() { --size_; }
  void cut_to(std::size_t size) { size_ = size; }

  /// Moves `part(value)` out of each value, and leaves the stack empty.
  template <class Part>
  auto take(const Part& part) {
    std::vector<std::remove_reference_t<std::invoke_result_t<Part, T&>>> parts;
    parts.reserve(size_);
    for (Slot& slot : *this) parts.push_back(std::move(part(slot.value)));
    size_ = 0;
    return parts;
  }

 private:
  static constexpr bool owns_memory = !std::is_trivially_destructible_v<T>;
  struct Nothing {};

  struct Slot {
    T value;
    /// The most that any value here has owned.
    [[no_unique_address]] std::conditional_t<owns_memory, std::size_t, Nothing> leased{};
  };

  bool cover([[maybe_unused]] Slot& slot, [[maybe_unused]] const T& value) {
    if constexpr (owns_memory) {
      const std::size_t bytes = owned_bytes(value);
      if (bytes <= slot.leased) return true;
      if (!lease_->take(bytes - slot.leased)) return false;
      slot.leased = bytes;
    }
    return true;
  }

  static std::size_t owned_bytes(const T& value) {
    if constexpr (requires { value.owned_bytes(); }) {
      return value.owned_bytes();
    } else {
      return heap_bytes(value);
    }
  }

  [[gnu::noinline]] bool grow(const T& value) {
    Slot slot{value};
    if (!cover(slot, value) || !lease_->make_room(slots_)) return false;
    slots_.push_back(std::move(slot));
    size_ = ++made_;
    return true;
  }

  Lease* lease_;
  std::vector<Slot> slots_;
  std::size_t size_ = 0;
  std::size_t made_ = 0;  // `slots_.size()`, without its division.
};

}  // namespace wend::detail
