#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/containers/node_id.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

/// A hash table of node numbers, with open addressing and linear probing. A slot has 32 bits:
///
///   low bits, as many as the table's size needs   the node's number + 1; 0 in an empty slot
///   the rest                                      the same bits of the hash, as a tag
///
/// The tag lets a probe pass most other nodes unread. The hash's high half picks the first slot,
/// by Lemire's multiply and shift, so the size need not be a power of two.
class HashIndex {
 public:
  using Slot = std::uint32_t;

  /// It finds nothing, and has no room.
  HashIndex() = default;
  /// Takes zeroed memory for up to 2^32 slots, which must never all be filled.
  HashIndex(Allocation zeros, std::size_t slot_count)
      : memory_(std::move(zeros)),
        slots_(memory_.as<Slot>()),
        slot_count_(slot_count),
        mask_(static_cast<Slot>(std::bit_ceil(slot_count) - 1)) {}

  [[nodiscard]] std::size_t slot_count() const { return slot_count_; }
  [[nodiscard]] std::size_t bytes() const { return memory_.size(); }
  void prefetch(std::uint64_t hash) const { detail::prefetch(&slots_[home(hash)]); }

  struct Probe {
    NodeId id;  ///< `no_node` if nothing matched.
    std::size_t place;
  };

  /// Of several nodes that match, the one that was added first.
  template <class Matches>
  [[nodiscard]] Probe find(std::uint64_t hash, const Matches& matches) const {
    for (std::size_t place = home(hash);; place = place + 1 == slot_count_ ? 0 : place + 1) {
      if (slots_[place] == 0) return {no_node, place};
      const Slot untagged = slots_[place] ^ tag(hash);
      if (untagged <= mask_ && matches(untagged - 1)) return {untagged - 1, place};
    }
  }

  /// Fills the place where `find` ended.
  void put(std::size_t place, std::uint64_t hash, NodeId id) {
    memory_.as<Slot>()[place] = tag(hash) | (id + 1);
  }
  void add(std::uint64_t hash, NodeId id) {
    put(find(hash, [](NodeId /*other*/) { return false; }).place, hash, id);
  }
  /// Of the nodes that it holds, only the one that was added last can be removed.
  void remove_newest(std::uint64_t hash, NodeId id) {
    memory_.as<Slot>()[find(hash, [id](NodeId other) { return other == id; }).place] = empty;
  }

  /// Gives way to a larger, empty table, and gives the nodes that this should hold at most. 0, and
  /// the search is stopped, if the memory is refused.
  [[gnu::noinline]] std::size_t enlarge(Budget& budget) {
    const std::size_t old_count = std::exchange(*this, {}).slot_count_;
    // While memory is no concern, a sparse table is rebuilt less often and has shorter probes.
    // A large one has 2^k or 1.5 x 2^k slots, so that a node has at most two.
    constexpr std::size_t largest_sparse = std::size_t{1} << 22;
    const bool is_sparse = old_count < largest_sparse && old_count <= budget.free_bytes() / 256;
    const bool doubles = old_count == largest_sparse && old_count <= budget.free_bytes() / 32;
    const std::size_t count =
        std::max<std::size_t>(is_sparse ? std::min(4 * old_count, largest_sparse)
                                        : old_count + std::bit_floor(old_count) / (doubles ? 1 : 2),
                              256);
    Allocation zeros(budget, count * sizeof(Slot), Fill::zeros);
    if (!zeros) return 0;
    *this = HashIndex(std::move(zeros), count);
    // In a table that fits the cache, the time goes to probes that are mispredicted.
    constexpr std::size_t largest_cached = std::size_t{1} << 16;
    const std::size_t sparse_quarters = count <= largest_cached ? 1 : 2;
    return count / 4 * (is_sparse && count < largest_sparse ? sparse_quarters : 3);
  }

 private:
  static constexpr Slot empty = 0;

  [[nodiscard]] std::size_t home(std::uint64_t hash) const {
    return static_cast<std::size_t>((hash >> 32) * slot_count_ >> 32);
  }
  [[nodiscard]] Slot tag(std::uint64_t hash) const { return static_cast<Slot>(hash) & ~mask_; }

  Allocation memory_;
  const Slot* slots_ = &empty;
  std::size_t slot_count_ = 0;
  Slot mask_ = 0;
};

}  // namespace wend::detail
