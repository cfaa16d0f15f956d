#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/core/budget.hpp"

namespace wend::detail {

/// Memory counted against a search's limit, and given back when its owner is destroyed.
class Lease {
 public:
  explicit Lease(Budget& budget) : budget_(&budget) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { budget_->release(bytes_); }

  [[nodiscard]] Budget& budget() const { return *budget_; }

  /// False, and the search is stopped, if that would pass the limit.
  [[nodiscard]] bool take(std::uint64_t bytes) {
    if (!budget_->reserve(bytes)) return false;
    bytes_ += bytes;
    return true;
  }
  void give_back(std::uint64_t bytes) {
    budget_->release(bytes);
    bytes_ -= bytes;
  }

  /// Gives a vector that grows by no other means room for `count` items.
  template <class T>
  [[nodiscard]] bool reserve(std::vector<T>& items, std::size_t count) {
    return count <= items.capacity() || grow(items, std::max(count, items.capacity() * 3 / 2));
  }

  /// As `reserve`, and the vector then has at least that many.
  template <class T>
  [[nodiscard]] bool enlarge(std::vector<T>& items, std::size_t count) {
    if (count <= items.size()) return true;
    if (!reserve(items, count)) return false;
    items.resize(count);
    return true;
  }

  /// As `reserve`, for one more item.
  template <class T>
  [[nodiscard]] bool make_room(std::vector<T>& items) {
    return items.size() < items.capacity() ||
           grow(items, std::max<std::size_t>(2 * items.size(), 16));
  }

 private:
  template <class T>
  [[gnu::noinline]] bool grow(std::vector<T>& items, std::size_t capacity) {
    const std::size_t old = items.capacity();
    if (!take(capacity * sizeof(T))) return false;
    items.reserve(capacity);
    give_back(old * sizeof(T));
    return true;
  }

  Budget* budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace wend::detail
