// Makes objects one after another in large chunks, and destroys them all at once.
//
//   wend::Arena<std::string> arena;
//   std::string& first = arena.emplace("stays where it is");
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "wend/containers/vector.hpp"

namespace wend {

namespace detail {
enum class Record : std::uint8_t;
template <class, class, Record, class>
class StateTable;

/// The memory of an `Arena`, which is compiled once for all types of object.
class Chunks {
 public:
  Chunks() = default;
  explicit Chunks(Budget& search) : budget_(&search), chunks_(search), blocks_(search) {}

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  void* operator[](std::size_t chunk) const { return table_[chunk]; }

  /// Adds some chunks of so many objects each.
  [[gnu::noinline]] void grow(std::size_t chunk_size, std::size_t object_bytes) {
    const std::size_t chunk_bytes = chunk_size * object_bytes;
    if (capacity_ == 0) {
      first_ = Allocation::needed(budget_, chunk_bytes);
      first_chunk_ = first_.as<void>();
      capacity_ = chunk_size;
      return;
    }
    // Small at first, for the many short searches; then whole huge pages. Most of what is free is
    // left to the search's other containers.
    constexpr std::size_t huge = os::huge_page;
    const std::size_t held = capacity_ * object_bytes;
    std::uint64_t bytes = held < huge / 4 ? 3 * held : (held / 16 / huge + 1) * huge;
    if (budget_ != nullptr) bytes = std::min(bytes, budget_->free_bytes() / 4);
    const std::size_t size = std::max(static_cast<std::size_t>(bytes), chunk_bytes);

    if (chunks_.empty()) chunks_.push_back(first_chunk_);
    blocks_.push_back(Allocation::needed(budget_, size));
    for (std::size_t i = 0; i < size / chunk_bytes; ++i) {
      chunks_.push_back(blocks_.back().as<std::byte>() + i * chunk_bytes);
      point_at_chunks();
      capacity_ += chunk_size;
    }
  }

  void swap(Chunks& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(first_, other.first_);
    std::swap(first_chunk_, other.first_chunk_);
    chunks_.swap(other.chunks_);
    blocks_.swap(other.blocks_);
    point_at_chunks();
    other.point_at_chunks();
    std::swap(capacity_, other.capacity_);
  }

 private:
  void point_at_chunks() { table_ = chunks_.empty() ? &first_chunk_ : chunks_.data(); }

  // The first chunk stands apart from the vectors, so that a small arena allocates only once.
  void* first_chunk_ = nullptr;
  void* const* table_ = &first_chunk_;
  std::size_t capacity_ = 0;
  Budget* budget_ = nullptr;
  Allocation first_;
  Vector<void*> chunks_;
  Vector<Allocation> blocks_;
};

}  // namespace detail

/// Objects never move, and are numbered from 0 in the order in which they were made.
template <class T>
class Arena {
  static_assert(alignof(T) <= detail::Block::alignment,
                "wend: an Arena aligns to 64 bytes at most");
  static constexpr std::size_t chunk_size = std::bit_floor((16'383 + sizeof(T)) / sizeof(T));

 public:
  Arena() = default;
  /// For a search. Passing its memory limit stops it, and the object is still made.
  explicit Arena(detail::Budget& search) : chunks_(search) {}
  Arena(Arena&& other) noexcept { swap(other); }
  Arena& operator=(Arena&& other) noexcept {
    Arena(std::move(other)).swap(*this);
    return *this;
  }
  ~Arena() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (std::size_t i = 0; i < size_; ++i) (*this)[i].~T();
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  T& operator[](std::size_t index) {
    assert(index < size_);
    return *address(index);
  }
  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return *address(index);
  }

  template <class... Args>
  T& emplace(Args&&... args) {
    if (size_ == chunks_.capacity()) [[unlikely]] {
      chunks_.grow(chunk_size, sizeof(T));
    }
    T* item = ::new (static_cast<void*>(address(size_))) T(std::forward<Args>(args)...);
    ++size_;
    return *item;
  }

  void swap(Arena& other) noexcept {
    chunks_.swap(other.chunks_);
    std::swap(size_, other.size_);
  }

 private:
  template <class, class, detail::Record, class>
  friend class detail::StateTable;

  [[nodiscard]] T* address(std::size_t index) const {
    return static_cast<T*>(chunks_[index / chunk_size]) + index % chunk_size;
  }

  std::size_t size_ = 0;
  detail::Chunks chunks_;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
