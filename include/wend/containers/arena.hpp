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
#include <limits>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/system/block.hpp"

namespace wend {

namespace detail {
struct ArenaAccess;
}

/// Objects never move, and are numbered from 0 in the order in which they were made.
template <class T>
class Arena {
  static_assert(alignof(T) <= detail::Block::alignment,
                "wend: an Arena aligns to 64 bytes at most");
  static constexpr std::size_t chunk_size = std::bit_floor((16'383 + sizeof(T)) / sizeof(T));
  static constexpr std::size_t chunk_bytes = chunk_size * sizeof(T);

 public:
  Arena() = default;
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
    if (full()) [[unlikely]] {
      grow();
    }
    T* item = ::new (static_cast<void*>(address(size_))) T(std::forward<Args>(args)...);
    ++size_;
    return *item;
  }

  void swap(Arena& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(first_chunk_, other.first_chunk_);
    chunks_.swap(other.chunks_);
    blocks_.swap(other.blocks_);
    point_at_chunks();
    other.point_at_chunks();
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  friend detail::ArenaAccess;

  [[nodiscard]] bool full() const { return size_ == capacity_; }

  /// The bytes that `grow(at_most)` would allocate: never less than a chunk, of about 16 KiB.
  [[nodiscard]] std::size_t growth(std::size_t at_most) const {
    // Small at first, for the many short searches; then whole huge pages.
    constexpr std::size_t huge = detail::os::huge_page;
    const std::size_t held = capacity_ * sizeof(T);
    const std::size_t wanted = held < huge / 4 ? 3 * held : (held / 16 / huge + 1) * huge;
    return std::max(std::min(wanted, at_most), chunk_bytes);
  }

  [[gnu::noinline]] void grow(std::size_t at_most = std::numeric_limits<std::size_t>::max()) {
    if (capacity_ == 0) {
      first_ = detail::Block(chunk_bytes);
      first_chunk_ = first_.as<T>();
      capacity_ = chunk_size;
      return;
    }
    if (chunks_.empty()) chunks_.push_back(first_chunk_);
    const detail::Block& block = blocks_.emplace_back(growth(at_most));
    for (std::size_t i = 0; i < block.size() / chunk_bytes; ++i) {
      chunks_.push_back(block.as<T>() + i * chunk_size);
      point_at_chunks();
      capacity_ += chunk_size;
    }
  }

  void point_at_chunks() { table_ = chunks_.empty() ? &first_chunk_ : chunks_.data(); }

  [[nodiscard]] T* address(std::size_t index) const {
    return table_[index / chunk_size] + index % chunk_size;
  }

  // The first chunk stands apart from the vectors, so that a small arena allocates only once.
  T* first_chunk_ = nullptr;
  T* const* table_ = &first_chunk_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  detail::Block first_;
  std::vector<T*> chunks_;
  std::vector<detail::Block> blocks_;
};

namespace detail {

struct ArenaAccess {
  template <class T>
  static bool full(const Arena<T>& arena) {
    return arena.full();
  }

  template <class T, class Lease>
  [[gnu::noinline]] static bool grow(Arena<T>& arena, Lease& lease) {
    // Leave most of what is free to the search's other containers.
    const auto share = static_cast<std::size_t>(lease.budget().free_bytes() / 4);
    if (!lease.take(arena.growth(share))) return false;
    arena.grow(share);
    return true;
  }
};

/// Makes sure of room for one more object, within the memory limit of a `Lease`.
template <class T, class Lease>
[[nodiscard]] bool make_room(Arena<T>& arena, Lease& lease) {
  return !ArenaAccess::full(arena) || ArenaAccess::grow(arena, lease);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
