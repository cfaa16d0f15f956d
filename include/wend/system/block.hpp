// Raw memory. All that wend takes, other than through standard containers, is a `Block`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <utility>

#include "wend/system/error.hpp"
#include "wend/system/os.hpp"

namespace wend::detail {

/// Starts to load the memory into the cache.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  __asm__ __volatile__("");  // Or g++ finds that a caller has no effect, and drops the call.
#endif
}

/// A small block comes from the heap, which keeps freed memory for the next search; a large one
/// from the system, which gives huge pages and truly takes the block back.
class Block {
 public:
  static constexpr std::size_t alignment = 64;

  Block() = default;
  /// Throws `std::bad_alloc`.
  explicit Block(std::size_t bytes, bool zeros = false) : Block(try_allocate(bytes, zeros)) {
    if (data_ == nullptr) fail(std::bad_alloc());
  }
  [[nodiscard]] static Block zeroed(std::size_t bytes) { return Block(bytes, true); }

  /// Empty if the system refuses.
  [[nodiscard]] static Block try_allocate(std::size_t bytes, bool zeros) {
    const bool is_paged = bytes >= os::huge_page;
    // The heap does not align so far, and nor do the pages of every system.
    const std::size_t room = bytes + (is_paged && os::has_pages ? 0 : alignment);
    if (room < bytes) return {};
    void* const memory = is_paged ? os::allocate_pages(room) : ::operator new(room, std::nothrow);
    Block block(memory, (0 - reinterpret_cast<std::uintptr_t>(memory)) % alignment, bytes,
                is_paged);
    if (zeros && block && !is_paged) std::memset(block.data_, 0, bytes);
    return block;
  }
  /// Owns what `os::map_file` gave, and shows it from `offset` on. It is aligned as the offset is.
  [[nodiscard]] static Block of_pages(void* pages, std::size_t offset, std::size_t bytes) {
    return {pages, offset, bytes, true};
  }

  Block(Block&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)),
        size_(std::exchange(other.size_, 0)),
        skipped_(other.skipped_),
        is_paged_(other.is_paged_) {}
  Block& operator=(Block&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(skipped_, other.skipped_);
    std::swap(is_paged_, other.is_paged_);
    return *this;
  }
  ~Block() {
    if (data_ != nullptr) give_back();
  }

  void reset() { const Block old(std::move(*this)); }

  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] std::size_t size() const { return size_; }
  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(data_);
  }
  [[nodiscard]] std::span<const std::byte> bytes() const { return {data_, size_}; }

 private:
  Block(void* memory, std::size_t skipped, std::size_t bytes, bool is_paged) {
    if (memory == nullptr) return;
    data_ = static_cast<std::byte*>(memory) + skipped;
    size_ = bytes;
    skipped_ = skipped;
    is_paged_ = is_paged;
  }

  [[gnu::noinline]] void give_back() {
    if (is_paged_) {
      os::free_pages(data_ - skipped_, skipped_ + size_);
    } else {
      ::operator delete(data_ - skipped_);
    }
  }

  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t skipped_ = 0;
  bool is_paged_ = false;
};

}  // namespace wend::detail
