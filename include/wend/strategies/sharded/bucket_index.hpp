// A shard's hash table of node numbers. Unlike a `HashIndex` it stays quick when it is four fifths
// full, and is quick to fill, so it can grow in small steps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/containers/node_id.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

/// A bucket is one cache line of 16 slots, and a full one spills into the next. A slot has a number
/// of 24 bits and a byte of the hash as its tag. A bucket's tags are compared all at once, as in
/// Abseil's Swiss tables, so a look-up seldom takes a branch that cannot be predicted.
class BucketIndex {
 public:
  static constexpr std::size_t bucket_slots = 16;
  static constexpr NodeId id_count = 1U << 24;

  /// It finds nothing, and has no room.
  BucketIndex() = default;
  /// It must never be filled. It has no buckets if the memory is refused.
  BucketIndex(Budget& budget, std::size_t bucket_count)
      : memory_(budget, bucket_count * sizeof(Bucket), Fill::zeros) {
    if (!memory_) return;
    buckets_ = memory_.as<Bucket>();
    bucket_count_ = bucket_count;
  }

  [[nodiscard]] std::size_t bucket_count() const { return bucket_count_; }
  void prefetch(std::uint64_t hash) const { detail::prefetch(&buckets_[home(hash)]); }
  /// The number that `find` will most likely try first; 0 if there is none. Meanwhile it fetches
  /// the next bucket, if that will be needed.
  [[nodiscard]] NodeId guess(std::uint64_t hash) const {
    const Bucket& bucket = buckets_[home(hash)];
    const Slots tagged = bucket.with_tag(tag(hash));
    detail::prefetch(&bucket + (tagged == 0 && bucket.is_full() ? 1 : 0));
    return bucket.id(first(tagged | last_slot)) & (NodeId{tagged == 0} - 1);
  }

  struct Probe {
    NodeId id;  ///< `no_node` if nothing matched.
    std::uint32_t bucket;
    std::uint32_t slot;
  };

  template <class Matches>
  [[nodiscard]] Probe find(std::uint64_t hash, const Matches& matches) const {
    for (std::uint32_t at = home(hash);; at = after(at)) {
      const Bucket& bucket = buckets_[at];
      for (Slots tagged = bucket.with_tag(tag(hash)); tagged != 0; tagged &= tagged - 1) {
        if (const NodeId id = bucket.id(first(tagged)); matches(id)) return {id, at, first(tagged)};
      }
      if (!bucket.is_full()) return {no_node, at, first(bucket.with_tag(0))};
    }
  }

  /// Fills the slot where `find` ended.
  void put(Probe place, std::uint64_t hash, NodeId id) {
    Bucket& bucket = memory_.as<Bucket>()[place.bucket];
    bucket.tags[place.slot % 2] |= tag(hash) << (place.slot / 2 * 8);
    bucket.low[place.slot] = static_cast<std::uint16_t>(id);
    bucket.high[place.slot] = static_cast<std::uint8_t>(id >> 16);
  }
  void add(std::uint64_t hash, NodeId id) {
    std::uint32_t at = home(hash);
    while (buckets_[at].is_full()) at = after(at);
    put({no_node, at, first(buckets_[at].with_tag(0))}, hash, id);
  }

 private:
  using Slots = std::uint64_t;  // A set: slot i is bit 4i.
  static constexpr Slots last_slot = Slots{1} << 60;
  static std::uint32_t first(Slots tagged) {
    return static_cast<std::uint32_t>(std::countr_zero(tagged)) / 4;
  }

  struct Bucket {
    [[nodiscard]] NodeId id(std::uint32_t slot) const {
      return NodeId{high[slot]} << 16 | low[slot];
    }
    [[nodiscard]] bool is_full() const { return tags[1] >> 56 != 0; }
    [[nodiscard]] Slots with_tag(std::uint64_t tag) const {
      constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
      constexpr std::uint64_t lows = 0x7f * ones;
      const auto zero_bytes = [](std::uint64_t x) { return ~(((x & lows) + lows) | x | lows); };
      return zero_bytes(tags[0] ^ tag * ones) >> 7 | zero_bytes(tags[1] ^ tag * ones) >> 3;
    }

    std::array<std::uint64_t, 2> tags;  // Of the even slots, and of the odd. 0 in an empty one.
    std::array<std::uint16_t, bucket_slots> low;
    std::array<std::uint8_t, bucket_slots> high;
  };
  static constexpr Bucket no_bucket{};

  // The hash's lowest byte picks the shard, the next is the tag, and its high half the bucket.
  static std::uint64_t tag(std::uint64_t hash) {
    return std::max<std::uint64_t>(hash >> 8 & 0xff, 1);
  }
  [[nodiscard]] std::uint32_t home(std::uint64_t hash) const {
    return static_cast<std::uint32_t>((hash >> 32) * bucket_count_ >> 32);
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t bucket) const {
    return bucket + 1 == bucket_count_ ? 0 : bucket + 1;
  }

  Allocation memory_;
  const Bucket* buckets_ = &no_bucket;
  std::size_t bucket_count_ = 0;
};

}  // namespace wend::detail
