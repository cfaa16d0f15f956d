// The one place where a search's memory is allocated and counted against its limit.
//
// Passing the limit stops the search, and its loop finds that out when it next asks. Until then
// the containers go on working, so they need not report a failure: a small allocation that they
// cannot do without is made anyway.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

#include "wend/core/budget.hpp"
#include "wend/core/pool.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// What new memory holds.
enum class Fill : std::uint8_t {
  anything,
  zeros,
  below_stamp,  ///< 32-bit words that are all below `stamp()`.
};

/// A block from the search's workspace, or else from the system. The budget must outlive it.
class Allocation {
 public:
  Allocation() = default;
  /// Empty, and the search is stopped, if the limit or the system refuses it.
  [[gnu::noinline]] Allocation(Budget& budget, std::uint64_t bytes, Fill fill = Fill::anything) {
    constexpr std::size_t most = std::numeric_limits<std::size_t>::max() / 2;
    if (bytes <= std::min<std::uint64_t>(budget.free_bytes(), most)) {
      held_ = obtain(budget, std::max<std::size_t>(static_cast<std::size_t>(bytes), 1), fill);
    }
    if (held_.block.size() != 0 && budget.reserve(held_.block.size())) {
      budget_ = &budget;
    } else {
      held_ = {};
      budget.stop(Status::memory_limit);
    }
  }
  /// Never empty: what is refused, or has no budget, is not counted. Throws `std::bad_alloc`.
  [[gnu::noinline]] static Allocation needed(Budget* budget, std::size_t bytes) {
    Allocation memory = budget != nullptr ? Allocation(*budget, bytes) : Allocation();
    if (!memory) memory.held_.block = Block(bytes);
    return memory;
  }

  Allocation(Allocation&& other) noexcept
      : held_(std::exchange(other.held_, {})), budget_(std::exchange(other.budget_, nullptr)) {}
  Allocation& operator=(Allocation&& other) noexcept {
    std::swap(held_, other.held_);
    std::swap(budget_, other.budget_);
    return *this;
  }
  ~Allocation() {
    if (budget_ != nullptr) give_back();
  }

  explicit operator bool() const { return size() != 0; }
  /// At least what was asked for.
  [[nodiscard]] std::size_t size() const { return held_.block.size(); }
  template <class T>
  [[nodiscard]] T* as() const {
    return held_.block.as<T>();
  }

  /// After `Fill::below_stamp`, the owner must keep the stamp above every word that it writes.
  [[nodiscard]] std::uint32_t& stamp() { return held_.stamp; }

  /// For an answer that outlives its search. It stays counted there, and is in no workspace.
  void detach() { budget_ = nullptr; }

 private:
  static StampedBlock obtain(Budget& budget, std::size_t bytes, Fill fill) {
    constexpr std::uint32_t worn_out = 1U << 30;  // Leaves numbers for a large search.
    const bool stamped = fill == Fill::below_stamp;
    StampedBlock got;
    if (budget.pool() != nullptr) got = budget.pool()->take(bytes, budget.free_bytes(), stamped);
    if (got.block.size() == 0) {
      budget.make_room_for(bytes);
      return {Block::try_allocate(bytes, fill != Fill::anything), stamped ? 1U : 0U};
    }
    if (fill == Fill::zeros) std::memset(got.block.as<void>(), 0, bytes);
    if (got.stamp >= worn_out) {
      std::memset(got.block.as<void>(), 0, got.block.size());
      got.stamp = 1;
    }
    return got;
  }

  [[gnu::noinline]] void give_back() {
    budget_->release(size());
    if (budget_->pool() != nullptr) budget_->pool()->keep(std::move(held_));
  }

  StampedBlock held_;
  Budget* budget_ = nullptr;
};

/// Counts what the items of a container hold outside it, such as the text of strings. It reserves a
/// little ahead, so that most items cost one comparison.
class HeapTally {
 public:
  /// Without a budget it counts nothing.
  explicit HeapTally(Budget* budget) : budget_(budget) {}
  HeapTally(HeapTally&& other) noexcept
      : budget_(other.budget_),
        held_(std::exchange(other.held_, 0)),
        reserved_(std::exchange(other.reserved_, 0)) {}
  HeapTally& operator=(HeapTally&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(held_, other.held_);
    std::swap(reserved_, other.reserved_);
    return *this;
  }
  ~HeapTally() {
    if (reserved_ != 0) budget_->release(reserved_);
  }

  [[nodiscard]] Budget* budget() const { return budget_; }
  /// Stops the search if that passes the limit.
  void add(std::uint64_t bytes) {
    if (bytes != 0 && (held_ += bytes) > reserved_) reserve();
  }
  void remove(std::uint64_t bytes) { held_ -= std::min(held_, bytes); }
  void clear() { *this = HeapTally(budget_); }
  /// As `Allocation::detach`.
  void detach() {
    budget_ = nullptr;
    reserved_ = 0;
  }

 private:
  [[gnu::noinline]] void reserve() {
    const std::uint64_t wanted = held_ + std::min<std::uint64_t>(held_ / 64, 1U << 20);
    if (budget_ != nullptr && budget_->reserve(wanted - reserved_)) reserved_ = wanted;
  }

  Budget* budget_;
  std::uint64_t held_ = 0;
  std::uint64_t reserved_ = 0;
};

}  // namespace wend::detail
