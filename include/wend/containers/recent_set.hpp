#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include "wend/containers/ring.hpp"
#include "wend/containers/vector.hpp"

namespace wend::detail {

/// The last `capacity` values pushed, repeats included, found by hash in constant time.
///
/// Each entry links to the one before it in its bucket, so a chain runs from new to old. Nothing is
/// ever unlinked: a chain ends where it leaves the window. Serial numbers may wrap, since a stale
/// link can only lead to live entries of another bucket, after those that matter.
template <class T>
class RecentSet {
 public:
  static constexpr std::size_t max_capacity = std::size_t{1} << 31;

  /// Tests set `first_serial` to see it wrap. The default makes an empty bucket look old.
  RecentSet(std::size_t capacity, Budget& budget, std::uint32_t first_serial = 1U << 31)
      : entries_(std::min(capacity, max_capacity), budget), buckets_(budget), now_(first_serial) {}

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t capacity() const { return entries_.capacity(); }
  /// The newest value has age 1.
  [[nodiscard]] const T& operator[](std::size_t age) const {
    return std::get<value_at>(entries_[age]);
  }

  /// The least age with this hash for which `confirm(age)` holds, or 0. The hash only finds
  /// candidates; the caller's exact test decides.
  template <class Confirm>
  [[nodiscard]] std::size_t find(std::uint64_t hash, Confirm&& confirm) const {
    if (size() == 0) return 0;
    std::uint32_t younger = 0;
    std::uint32_t age = now_ - buckets_[bucket_of(hash)];
    while (age > younger && age <= size()) [[unlikely]] {
      const Entry& entry = entries_[age];
      if (std::get<hash_at>(entry) == hash && confirm(std::size_t{age})) return age;
      younger = age;
      age = now_ - std::get<link_at>(entry);
    }
    return 0;
  }

  /// Drops the oldest value if the set is full. The memory limit may lose values.
  void push(std::uint64_t hash, const T& value) {
    if (size() == crowded_at_ && !add_buckets()) [[unlikely]] {
      return;
    }
    std::uint32_t& bucket = buckets_[bucket_of(hash)];
    entries_.push(Entry(hash, bucket, value));
    bucket = now_++;
  }

  void keep_newest(std::size_t count) { entries_.keep_newest(count); }

 private:
  // A tuple, so that the ring can count what the value holds on the heap.
  using Entry = std::tuple<std::uint64_t, std::uint32_t, T>;
  static constexpr std::size_t hash_at = 0;
  static constexpr std::size_t link_at = 1;
  static constexpr std::size_t value_at = 2;

  /// So many that a look-up nearly always meets an empty chain, which the processor predicts.
  static constexpr std::size_t buckets_per_entry = 8;
  static constexpr std::size_t fewest_buckets = 1024;

  [[nodiscard]] std::size_t bucket_of(std::uint64_t hash) const {
    return static_cast<std::size_t>((hash * 0x9e3779b97f4a7c15) >> shift_);
  }

  [[gnu::noinline]] bool add_buckets() {
    const std::size_t count = std::max(buckets_.size() * 2, fewest_buckets);
    if (!buckets_.resize(count)) return false;
    std::fill(buckets_.begin(), buckets_.end(), 0);
    shift_ = 64 - std::countr_zero(count);
    crowded_at_ = count / buckets_per_entry;
    for (std::size_t age = size(); age > 0; --age) {
      std::uint32_t& bucket = buckets_[bucket_of(std::get<hash_at>(entries_[age]))];
      std::get<link_at>(entries_[age]) = bucket;
      bucket = now_ - static_cast<std::uint32_t>(age);
    }
    return true;
  }

  Ring<Entry> entries_;
  Vector<std::uint32_t> buckets_;
  int shift_ = 63;
  std::uint32_t now_;
  std::size_t crowded_at_ = 0;
};

}  // namespace wend::detail
