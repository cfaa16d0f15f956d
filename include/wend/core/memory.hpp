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
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/pool.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// What new memory holds.
enum class Fill : std::uint8_t { anything, zeros };

/// A block from the search's workspace, or else from the system. The budget must outlive it.
class Allocation {
 public:
  Allocation() = default;
  /// Empty, and the search is stopped, if the limit or the system refuses it. With `slot_bytes`,
  /// the slots of an earlier array may stand in for zeros: see `Stamp`.
  [[gnu::noinline]] Allocation(Budget& budget, std::uint64_t bytes, Fill fill = Fill::anything,
                               std::uint32_t slot_bytes = 0) {
    constexpr std::size_t most = std::numeric_limits<std::size_t>::max() / 2;
    if (bytes <= std::min<std::uint64_t>(budget.free_bytes(), most)) {
      obtain(budget, std::max(static_cast<std::size_t>(bytes), Pool::least_bytes), fill,
             slot_bytes);
    }
    if (held_.block && budget.reserve(size())) {
      budget_ = &budget;
    } else {
      held_.block.reset();
      budget.stop(Status::memory_limit);
    }
  }
  /// Counted by no search.
  explicit Allocation(Block block) : held_{std::move(block)} {}
  /// Never empty: what is refused, or has no budget, is not counted. Throws `std::bad_alloc`.
  [[gnu::noinline]] static Allocation needed(Budget* budget, std::size_t bytes) {
    Allocation memory = budget != nullptr ? Allocation(*budget, bytes) : Allocation();
    if (!memory) memory.held_.block = Block(bytes);
    return memory;
  }

  Allocation(Allocation&& other) noexcept
      : held_(std::move(other.held_)), budget_(std::exchange(other.budget_, nullptr)) {}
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

  /// It counts its own.
  [[nodiscard]] static std::size_t heap_bytes() { return 0; }

  /// The owner must leave it above every number that it has written.
  [[nodiscard]] Stamp& stamp() { return held_.stamp; }

  /// For an answer that outlives its search. It stays counted there, and is in no workspace.
  void detach() { budget_ = nullptr; }

 private:
  void obtain(Budget& budget, std::size_t bytes, Fill fill, std::uint32_t slot_bytes) {
    constexpr std::uint32_t worn_out = 1U << 30;  // Leaves numbers for a large search.
    const Stamp fresh{slot_bytes != 0 ? 1U : 0U, slot_bytes};
    if (budget.pool() != nullptr)
      held_ = budget.pool()->take(bytes, budget.free_bytes(), slot_bytes);
    if (!held_.block) {
      budget.make_room_for(bytes);
      held_.block = Block::try_allocate(bytes, fill == Fill::zeros);
      held_.stamp = fresh;
    } else if (slot_bytes == 0 ? fill == Fill::zeros : held_.stamp.next >= worn_out) {
      std::memset(as<void>(), 0, slot_bytes == 0 ? bytes : size());
      held_.stamp = fresh;
    }
  }

  [[gnu::noinline]] void give_back() {
    budget_->release(size());
    if (budget_->pool() != nullptr) budget_->pool()->keep(std::move(held_));
  }

  StampedBlock held_;
  Budget* budget_ = nullptr;
};

/// Counts what the items of a container hold outside it, such as the text of strings. It reserves a
/// little ahead, so that most items cost one comparison. An item whose type hides its memory counts
/// as the mean of those that the search has measured.
class HeapTally {
 public:
  /// Without a budget it counts nothing.
  explicit HeapTally(Budget* budget) : budget_(budget) {}
  HeapTally(HeapTally&& other) noexcept
      : budget_(other.budget_),
        held_(std::exchange(other.held_, 0)),
        reserved_(std::exchange(other.reserved_, 0)),
        hiders_(std::exchange(other.hiders_, 0)),
        hidden_(std::exchange(other.hidden_, 0)) {}
  HeapTally& operator=(HeapTally&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(held_, other.held_);
    std::swap(reserved_, other.reserved_);
    std::swap(hiders_, other.hiders_);
    std::swap(hidden_, other.hidden_);
    return *this;
  }
  ~HeapTally() {
    if (reserved_ != 0) budget_->release(reserved_);
  }

  [[nodiscard]] Budget* budget() const { return budget_; }
  [[nodiscard]] std::uint64_t held() const { return held_; }
  /// Counts one item, which is made of these parts. Stops the search if that passes the limit.
  template <class... Parts>
  void hold(const Parts&... parts) {
    add((std::uint64_t{0} + ... + heap_bytes(parts)));
    if constexpr ((HidesHeap<Parts> || ...)) {
      if (budget_ == nullptr) return;
      const double each = (mean_hidden(parts) + ...);
      remove(hidden_);
      hidden_ = static_cast<std::uint64_t>(static_cast<double>(++hiders_) * each);
      add(hidden_);
    }
  }
  template <class... Parts>
  void drop(const Parts&... parts) {
    remove((std::uint64_t{0} + ... + heap_bytes(parts)));
    if constexpr ((HidesHeap<Parts> || ...)) {
      const std::uint64_t each = hiders_ != 0 ? hidden_ / hiders_-- : 0;
      hidden_ -= each;
      remove(each);
    }
  }

  /// For memory whose size is known. False, and the search is stopped, if that passes the limit.
  bool add(std::uint64_t bytes) { return bytes == 0 || (held_ += bytes) <= reserved_ || reserve(); }
  /// As `add`, for room in a `std::vector`, which is what an answer must be.
  template <class T>
  [[nodiscard]] bool make_room(std::vector<T>& items, std::size_t more = 1) {
    return more <= items.capacity() - items.size() || grow(items, items.size() + more);
  }
  void remove(std::uint64_t bytes) { held_ -= std::min(held_, bytes); }
  void clear() { *this = HeapTally(budget_); }
  /// As `Allocation::detach`.
  void detach() {
    budget_ = nullptr;
    reserved_ = 0;
  }

 private:
  template <class T>
  static constexpr char type_mark = 0;

  /// Measures one value in each sixteenth more that are seen, in a twentieth of the time at most.
  template <class T>
  double mean_hidden([[maybe_unused]] const T& value) {
    if constexpr (HidesHeap<T>) {
      HeapSample& sample = budget_->heap_sample(&type_mark<T>);
      if (++sample.seen < sample.next_look) return sample.mean;
      sample.next_look = sample.seen + sample.seen / 16;
      const double began = budget_->seconds();
      if (began < sample.not_before) return sample.mean;
      const auto stands_for = static_cast<double>(sample.seen - sample.measured);
      const auto bytes = static_cast<double>(hidden_heap_bytes(value));
      sample.mean += (bytes - sample.mean) * stands_for / static_cast<double>(sample.seen);
      sample.measured = sample.seen;
      sample.not_before = began + 20 * (budget_->seconds() - began);
      return sample.mean;
    } else {
      return 0;
    }
  }

  template <class T>
  [[gnu::noinline]] bool grow(std::vector<T>& items, std::size_t least) {
    const std::size_t old = items.capacity();
    const std::size_t room = std::max(least, old + old / 2 + 16);
    if (!add(std::uint64_t{room} * sizeof(T))) return false;
    items.reserve(room);
    remove(old * sizeof(T));
    return true;
  }

  [[gnu::noinline]] bool reserve() {
    const std::uint64_t wanted = held_ + std::min<std::uint64_t>(held_ / 64, 1U << 20);
    if (budget_ == nullptr) return true;
    if (!budget_->reserve(wanted - reserved_)) return false;
    reserved_ = wanted;
    return true;
  }

  Budget* budget_;
  std::uint64_t held_ = 0;
  std::uint64_t reserved_ = 0;
  std::uint64_t hiders_ = 0;
  std::uint64_t hidden_ = 0;  // Their part of `held_`.
};

}  // namespace wend::detail
