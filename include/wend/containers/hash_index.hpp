#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/containers/block.hpp"

namespace wend::detail {

/// The number of a node in its arena.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = 0xffff'ffff;

/// An open-addressed hash table of node numbers, four bytes a slot. The bits that a number does not
/// need hold more of the hash, so a probe seldom reads a node that does not match.
class HashIndex {
 public:
  HashIndex() = default;
  /// `slot_count` is a power of two, up to 2^32, and at most three quarters of them are ever
  /// filled.
  explicit HashIndex(std::size_t slot_count)
      : block_(Block::zeroed(slot_count * sizeof(Slot))),
        mask_(static_cast<Slot>(slot_count - 1)) {}

  [[nodiscard]] std::size_t bytes() const { return block_.size(); }
  [[nodiscard]] std::size_t slot_count() const { return bytes() / sizeof(Slot); }

  void prefetch(std::uint64_t hash) const { fetch_ahead(block_.as<Slot>() + home(hash)); }

  struct Probe {
    NodeId id;  ///< `no_node` if nothing matched.
    std::uint32_t place;
  };

  template <class Matches>
  [[nodiscard]] Probe find(std::uint64_t hash, const Matches& matches) const {
    const Slot* table = block_.as<Slot>();
    for (Slot place = home(hash);; place = (place + 1) & mask_) {
      if (table[place] == 0) return {no_node, place};
      const Slot untagged = table[place] ^ tag(hash);
      if (untagged <= mask_ && matches(untagged - 1)) return {untagged - 1, place};
    }
  }

  /// Fills the place where `find` ended without a match.
  void put(std::uint32_t place, std::uint64_t hash, NodeId id) {
    block_.as<Slot>()[place] = tag(hash) | (id + 1);
  }

  /// Adds a node that is known to be absent.
  void add(std::uint64_t hash, NodeId id) {
    put(find(hash, [](NodeId /*other*/) { return false; }).place, hash, id);
  }

 private:
  using Slot = std::uint32_t;

  [[nodiscard]] Slot home(std::uint64_t hash) const { return static_cast<Slot>(hash) & mask_; }
  [[nodiscard]] Slot tag(std::uint64_t hash) const { return static_cast<Slot>(hash) & ~mask_; }

  Block block_;
  Slot mask_ = 0;
};

}  // namespace wend::detail
