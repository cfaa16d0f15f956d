#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>

#include "wend/core/error.hpp"
#include "wend/core/os.hpp"
#include "wend/core/pages.hpp"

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
  /// From `large` bytes up, it comes from the system. Throws `std::bad_alloc`.
  explicit Block(std::size_t bytes, std::size_t large = os::huge_page) : size_(bytes) {
    std::size_t space = bytes + alignment;
    if (bytes >= large && os::has_pages) {
      pages_ = Pages(bytes);
      data_ = pages_.as<void>();
      if (data_ == nullptr) fail(std::bad_alloc());
    } else {
      heap_.reset(::operator new(space));
      data_ = heap_.get();
      std::align(alignment, bytes, data_, space);
    }
  }

  [[nodiscard]] static Block zeroed(std::size_t bytes) {
    Block block(bytes);
    if (!block.pages_) std::memset(block.data_, 0, bytes);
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
