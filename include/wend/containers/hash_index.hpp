#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/containers/buffer.hpp"

namespace wend::detail {

/// The number of a node in its arena.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0xffff'ffff;

/// A hash table of node numbers, with open addressing and linear probing. A slot has 32 bits:
///
///   low bits, as many as the table's size needs   the node's number + 1; 0 in an empty slot
///   the rest                                      the same bits of the hash, as a tag
///
/// The tag lets a probe pass most other nodes unread. The hash's high half picks the first slot,
/// by Lemire's multiply and shift, so the size need not be a power of two.
class HashIndex {
 public:
  static constexpr std::size_t first_size = 256;

  HashIndex() { std::fill_n(table_.data(), first_size, Slot{0}); }

  [[nodiscard]] std::size_t slot_count() const { return table_.size(); }
  [[nodiscard]] std::size_t bytes() const { return slot_count() * sizeof(Slot); }

  /// Empties it, and gives it up to 2^32 slots, which must never all be filled. False if memory ran
  /// out.
  bool reset(Lease& lease, std::size_t count) {
    const bool done = table_.assign_zeroes(lease, count);
    mask_ = static_cast<Slot>(std::bit_ceil(slot_count()) - 1);
    return done;
  }

  void prefetch(std::uint64_t hash) const { detail::prefetch(&table_[home(hash)]); }

  struct Probe {
    NodeId id;  ///< `no_node` if nothing matched.
    std::size_t place;
  };

  template <class Matches>
  [[nodiscard]] Probe find(std::uint64_t hash, const Matches& matches) const {
    for (std::size_t place = home(hash);; place = place + 1 == slot_count() ? 0 : place + 1) {
      if (table_[place] == 0) return {no_node, place};
      const Slot untagged = table_[place] ^ tag(hash);
      if (untagged <= mask_ && matches(untagged - 1)) return {untagged - 1, place};
    }
  }

  /// Fills the place where `find` ended without a match.
  void put(std::size_t place, std::uint64_t hash, NodeId id) {
    table_[place] = tag(hash) | (id + 1);
  }

  /// Adds a node that is known to be absent.
  void add(std::uint64_t hash, NodeId id) {
    put(find(hash, [](NodeId /*other*/) { return false; }).place, hash, id);
  }

 private:
  using Slot = std::uint32_t;

  [[nodiscard]] std::size_t home(std::uint64_t hash) const {
    return static_cast<std::size_t>((hash >> 32) * slot_count() >> 32);
  }
  [[nodiscard]] Slot tag(std::uint64_t hash) const { return static_cast<Slot>(hash) & ~mask_; }

  Slot mask_ = first_size - 1;
  Buffer<Slot, first_size> table_;
};

}  // namespace wend::detail
