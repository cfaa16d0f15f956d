// A growing array for a search. Its memory, and what its items hold, count against the limit.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

/// The part of `Vector` that is compiled once for all types of item.
class RawVector {
 public:
  RawVector(const RawVector&) = delete;
  RawVector& operator=(const RawVector&) = delete;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// The items that it can hold before it next asks for memory.
  [[nodiscard]] std::size_t capacity() const { return grows_at_; }

  /// As `Allocation::detach`.
  void detach() {
    memory_.detach();
    tally_.detach();
  }

 private:
  template <class>
  friend class Vector;

  struct ItemType {
    std::size_t bytes;
    void (*relocate)(void* from, std::size_t count, void* to);  ///< Null: copy the bytes.
  };

  explicit RawVector(Budget* budget) : tally_(budget) {}
  [[gnu::noinline]] ~RawVector() {}  // NOLINT(modernize-use-equals-default): one copy, for all

  [[gnu::noinline]] void swap(RawVector& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(size_, other.size_);
    std::swap(grows_at_, other.grows_at_);
    std::swap(room_, other.room_);
    std::swap(tally_, other.tally_);
  }

  [[nodiscard]] bool is_out_of_memory() const {
    return tally_.budget() != nullptr && tally_.budget()->stopped_by() == Status::memory_limit;
  }

  [[gnu::noinline]] void grow(ItemType type) {
    const std::size_t room = std::max({2 * room_, 1024 / type.bytes, std::size_t{2}});
    if (try_room(type, room, room / 32, tally_.budget())) return;
    if (size_ == room_) try_room(type, room, 0, nullptr);
    grows_at_ = room_;
  }

  /// Without a budget it cannot be refused.
  [[gnu::noinline]] bool try_room(ItemType type, std::uint64_t room, std::size_t spare,
                                  Budget* budget) {
    const std::uint64_t most = std::numeric_limits<std::size_t>::max() / type.bytes;
    const auto bytes = static_cast<std::size_t>(std::min(room, most) * type.bytes);
    Allocation memory =
        budget != nullptr ? Allocation(*budget, bytes) : Allocation::needed(nullptr, bytes);
    if (!memory) return false;
    if (type.relocate != nullptr) {
      type.relocate(memory_.as<void>(), size_, memory.as<void>());
    } else if (size_ != 0) {
      std::memcpy(memory.as<void>(), memory_.as<void>(), size_ * type.bytes);
    }
    memory_ = std::move(memory);
    room_ = static_cast<std::size_t>(room);
    grows_at_ = room_ - spare;
    return true;
  }

  Allocation memory_;
  std::size_t size_ = 0;
  std::size_t grows_at_ = 0;
  std::size_t room_ = 0;
  HeapTally tally_;
};

/// Adding an item never fails. The vector asks to grow a little before it is full, so if that is
/// refused, and the search stopped, it has room until the search notices.
template <class T>
class Vector : public RawVector {
  static_assert(alignof(T) <= Block::alignment);

 public:
  explicit Vector(Budget& budget) : RawVector(&budget) {}
  /// Counted by no search.
  Vector() : RawVector(nullptr) {}
  Vector(Vector&& other) noexcept : Vector() { swap(other); }
  Vector& operator=(Vector&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Vector() { std::destroy_n(data(), size_); }

  [[nodiscard]] T* data() { return memory_.as<T>(); }
  [[nodiscard]] const T* data() const { return memory_.as<T>(); }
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
      grow(type());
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
    return count <= grows_at_ ||
           try_room(type(), std::max<std::uint64_t>(count, room_ + room_ / 2), 0, tally_.budget());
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

  void swap(Vector& other) noexcept { RawVector::swap(other); }

 private:
  static void relocate(void* from, std::size_t count, void* to) {
    std::uninitialized_move_n(static_cast<T*>(from), count, static_cast<T*>(to));
    std::destroy_n(static_cast<T*>(from), count);
  }
  static constexpr ItemType type() {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return {sizeof(T), nullptr};
    } else {
      return {sizeof(T), &relocate};
    }
  }
};

}  // namespace wend::detail
