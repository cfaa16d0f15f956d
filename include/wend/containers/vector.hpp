// A growing array for a search. Its memory, and what its items hold, count against the limit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

/// Adding an item never fails. The vector asks to grow a little before it is full, so if that is
/// refused, and the search stopped, it has room until the search notices.
template <class T>
class Vector {
  static_assert(alignof(T) <= Block::alignment);

 public:
  explicit Vector(Budget& budget) : tally_(&budget) {}
  /// Counted by no search.
  Vector() : tally_(nullptr) {}
  Vector(Vector&& other) noexcept : Vector() { swap(other); }
  Vector& operator=(Vector&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Vector() { std::destroy_n(data(), size_); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// The items that it can hold before it next asks for memory.
  [[nodiscard]] std::size_t capacity() const { return grows_at_; }
  [[nodiscard]] T* data() { return memory_.template as<T>(); }
  [[nodiscard]] const T* data() const { return memory_.template as<T>(); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + size_; }
  [[nodiscard]] const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] T& back() { return data()[size_ - 1]; }
  [[nodiscard]] const T& back() const { return data()[size_ - 1]; }

  void push_back(T item) {
    if (size_ >= grows_at_) [[unlikely]] {
      grow();
    }
    tally_.hold(item);
    ::new (static_cast<void*>(end())) T(std::move(item));
    ++size_;
  }
  /// Gives the item.
  T pop_back() {
    tally_.drop(back());
    T item = std::move(back());
    std::destroy_at(data() + --size_);
    return item;
  }
  /// Assigning to an item would leave the count of what it holds as it was.
  void replace(std::size_t index, const T& item) {
    T& slot = data()[index];
    if constexpr (std::is_trivially_destructible_v<T>) {
      slot = item;
    } else {
      tally_.drop(slot);
      slot = T(item);  // Plain assignment might keep a larger block than is counted.
      tally_.hold(slot);
    }
  }
  /// Keeps the first `count` items, and the memory.
  void truncate(std::size_t count) {
    if constexpr (std::is_trivially_destructible_v<T>) {
      size_ = std::min(size_, count);
    } else if (count == 0) {
      std::destroy_n(data(), std::exchange(size_, 0));
      tally_.clear();
    } else {
      while (size_ > count) pop_back();
    }
  }
  void clear() { truncate(0); }

  /// Makes room for `count` items in all. False, and the search is stopped, if that is refused.
  [[nodiscard]] bool reserve(std::uint64_t count) {
    return count <= grows_at_ || try_room(std::max<std::uint64_t>(count, room_ + room_ / 2), 0);
  }
  /// As `reserve`, and it then has just so many. New ones are copies of `filler`.
  [[nodiscard]] bool resize(std::uint64_t count, const T& filler = T()) {
    if (!reserve(count)) return false;
    const auto size = static_cast<std::size_t>(count);
    truncate(size);
    if constexpr (std::is_trivially_destructible_v<T>) {
      std::uninitialized_fill(end(), data() + size, filler);
      size_ = size;
    } else {
      // What the copies hold may pass the limit too.
      const std::size_t before = size_;
      while (size_ < size && !is_out_of_memory()) push_back(filler);
      if (size_ < size) truncate(before);
    }
    return size_ == size;
  }
  /// As `resize`, but it never shrinks.
  [[nodiscard]] bool enlarge(std::uint64_t count) { return count <= size_ || resize(count); }

  /// As `Allocation::detach`.
  void detach() {
    memory_.detach();
    tally_.detach();
  }

  void swap(Vector& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    std::swap(grows_at_, other.grows_at_);
    std::swap(room_, other.room_);
    std::swap(tally_, other.tally_);
  }

 private:
  [[nodiscard]] bool is_out_of_memory() const {
    return tally_.budget() != nullptr && tally_.budget()->stopped_by() == Status::memory_limit;
  }

  [[gnu::noinline]] void grow() {
    const std::size_t room =
        std::max<std::size_t>(2 * room_, std::max<std::size_t>(1024 / sizeof(T), 2));
    if (try_room(room, room / 32)) return;
    if (size_ == room_) move_to(Allocation::needed(nullptr, room * sizeof(T)), room);
    grows_at_ = room_;
  }

  [[gnu::noinline]] bool try_room(std::uint64_t room, std::size_t spare) {
    constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max() / sizeof(T);
    const std::uint64_t bytes = std::min(room, most) * sizeof(T);
    Budget* const budget = tally_.budget();
    Allocation memory = budget != nullptr
                            ? Allocation(*budget, bytes)
                            : Allocation::needed(nullptr, static_cast<std::size_t>(bytes));
    if (!memory) return false;
    move_to(std::move(memory), static_cast<std::size_t>(room));
    grows_at_ = room_ - spare;
    return true;
  }

  void move_to(Allocation memory, std::size_t room) {
    std::uninitialized_move_n(data(), size_, memory.template as<T>());
    std::destroy_n(data(), size_);
    memory_ = std::move(memory);
    room_ = room;
  }

  Allocation memory_;
  std::size_t size_ = 0;
  std::size_t grows_at_ = 0;
  std::size_t room_ = 0;
  HeapTally tally_;
};

}  // namespace wend::detail
