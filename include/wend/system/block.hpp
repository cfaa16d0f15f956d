#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>

#include "wend/system/error.hpp"
#include "wend/system/os.hpp"
#include "wend/system/pages.hpp"

namespace wend::detail {

/// Starts to load the memory into the cache.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

/// Raw memory, aligned to a page if it is large. A small block comes from the heap, which keeps
/// freed memory for the next search; a large one from the system, which gives huge pages and truly
/// takes the block back.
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
    Block block;
    if (bytes >= os::huge_page && os::has_pages) {
      block.pages_ = Pages(bytes);
      block.data_ = block.pages_.as<void>();
    } else {
      std::size_t space = bytes + alignment;
      block.heap_.reset(::operator new(space, std::nothrow));
      block.data_ = block.heap_.get();
      if (block.data_ == nullptr) return block;
      std::align(alignment, bytes, block.data_, space);
      if (zeros) std::memset(block.data_, 0, bytes);
    }
    block.size_ = block.data_ != nullptr ? bytes : 0;
    return block;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  struct Free {
    void operator()(void* memory) const { ::operator delete(memory); }
  };

  void* data_ = nullptr;
  std::size_t size_ = 0;
  Pages pages_;
  std::unique_ptr<void, Free> heap_;
};

}  // namespace wend::detail
