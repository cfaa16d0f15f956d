#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

#include "wend/core/lease.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// An uninitialised array that starts within its owner, so that a short search allocates nothing.
template <class T, std::size_t built_in>
class Buffer {
  static_assert(std::is_trivial_v<T>);

 public:
  Buffer() { data_ = built_in_.data(); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() = default;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::size_t index) const { return data_[index]; }

  /// Makes it larger, and keeps the first `kept` items. False, and no change, if memory ran out.
  [[gnu::noinline]] bool grow(Lease& lease, std::size_t size, std::size_t kept) {
    if (!lease.take(size * sizeof(T))) return false;
    Block block(size * sizeof(T));
    std::memcpy(block.as<T>(), data_, kept * sizeof(T));
    lease.give_back(block_.size());
    adopt(std::move(block));
    return true;
  }

  /// Frees the items first, then makes `size` zeroes. If memory ran out, gives false and has as
  /// many zeroes as are built in.
  [[gnu::noinline]] bool assign_zeroes(Lease& lease, std::size_t size) {
    lease.give_back(block_.size());
    block_ = {};
    built_in_ = {};
    data_ = built_in_.data();
    size_ = built_in;
    if (size <= built_in) return true;
    if (!lease.take(size * sizeof(T))) return false;
    adopt(Block::zeroed(size * sizeof(T)));
    return true;
  }

 private:
  void adopt(Block block) {
    block_ = std::move(block);
    data_ = block_.as<T>();
    size_ = block_.size() / sizeof(T);
  }

  T* data_ = nullptr;
  std::size_t size_ = built_in;
  Block block_;
  std::array<T, built_in> built_in_;
};

}  // namespace wend::detail
