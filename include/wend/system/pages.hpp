#pragma once

#include <cstddef>
#include <cstdio>
#include <utility>

#include "wend/system/os.hpp"

namespace wend::detail {

/// Owns a block straight from the operating system. Empty, and false, where that failed.
class Pages {
 public:
  Pages() = default;
  /// Zeroed, and on huge pages where the block is large enough.
  explicit Pages(std::size_t bytes) : Pages(os::allocate_pages(bytes), bytes) {}
  /// A read-only view of a file.
  Pages(std::FILE* file, std::size_t bytes) : Pages(os::map_file(file, bytes), bytes) {}

  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  Pages(Pages&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Pages& operator=(Pages&& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Pages() {
    if (data_ != nullptr) os::free_pages(data_, size_);
  }

  explicit operator bool() const { return data_ != nullptr; }
  [[nodiscard]] std::size_t size() const { return size_; }
  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  Pages(void* data, std::size_t bytes) : data_(data), size_(data != nullptr ? bytes : 0) {}

  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace wend::detail
