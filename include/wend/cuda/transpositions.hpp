// The card's transposition table. It compares whole states, and needs no lock.
//
// A thread swaps its own name into an entry's `claim`. The first to do so in a launch is the only
// one to touch the rest of the entry, so no entry is ever torn. A later one gets the name of the
// thread before it, and compares its node with that thread's, which is still on the stack.
#pragma once

#include <cstdint>

#include "wend/cuda/node.hpp"

namespace wend::detail::gpu {

/// Each group's placement and rank in the first symmetry, which place every tile.
struct StateKey {
  std::uint32_t addresses[most_groups];
  std::uint32_t rank_ends;  ///< The five bits of each rank that its address lacks.
};

struct Entry {
  Counter claim;  ///< The number of a launch, above `thread_bits` for one of its threads.
  StateKey key;
  std::uint32_t moves_left;
};
inline constexpr int thread_bits = 24;

struct Transpositions {
  Entry* entries;  ///< Null: no node is looked up.
  std::uint32_t size;
  /// Nodes with fewer moves to spare are many, and have too little below them to pay for a look-up.
  std::uint32_t least_spare_moves;
  Counter launch;  ///< Counted from 1.
  /// The round's first launch. Work may have been given up before it, so older entries are void.
  Counter first_valid;
};

WEND_DETAIL_HOST_DEVICE StateKey key_of(const Node& node) {
  StateKey key{};
  WEND_DETAIL_UNROLL
  for (std::uint32_t group = 0; group < most_groups; ++group) {
    key.addresses[group] = node.indices[0][group].address;
    key.rank_ends = key.rank_ends << 5 | node.indices[0][group].occupancy >> 27;
  }
  return key;
}

WEND_DETAIL_HOST_DEVICE bool same_state(const StateKey& a, const StateKey& b) {
  std::uint32_t difference = a.rank_ends ^ b.rank_ends;
  WEND_DETAIL_UNROLL
  for (std::uint32_t group = 0; group < most_groups; ++group) {
    difference |= a.addresses[group] ^ b.addresses[group];
  }
  return difference == 0;
}

/// Below `size`.
WEND_DETAIL_HOST_DEVICE std::uint32_t entry_for(const StateKey& key, std::uint32_t size) {
  constexpr Counter golden_ratio = 0x9e3779b97f4a7c15;
  Counter hash = key.rank_ends * golden_ratio;
  WEND_DETAIL_UNROLL
  for (const std::uint32_t address : key.addresses) {
    hash = (hash ^ hash >> 29 ^ address) * golden_ratio;
  }
  return static_cast<std::uint32_t>((hash >> 32) * size >> 32);
}

/// Whether a node of this round with the same state and at least as many moves left has been
/// entered. If not, the caller must expand `node`, which is `parents[thread]`.
template <class Warp>
WEND_DETAIL_HOST_DEVICE bool is_duplicate(const Transpositions& table, const Parents& parents,
                                          std::uint32_t thread, const Node& node, Warp& warp) {
  const std::uint32_t estimate = node.values[0] > node.values[1] ? node.values[0] : node.values[1];
  if (table.entries == nullptr || node.moves_left < estimate + table.least_spare_moves) {
    return false;
  }
  const StateKey key = key_of(node);
  Entry& entry = table.entries[entry_for(key, table.size)];
  const Counter earlier = warp.exchange(&entry.claim, table.launch << thread_bits | thread);
  const Counter launch = earlier >> thread_bits;
  if (launch == table.launch) {
    const Node other = parents[static_cast<std::uint32_t>(earlier - (launch << thread_bits))];
    return same_state(key_of(other), key) && other.moves_left >= node.moves_left;
  }
  if (launch >= table.first_valid && same_state(entry.key, key) &&
      entry.moves_left >= node.moves_left) {
    return true;
  }
  entry.key = key;
  entry.moves_left = node.moves_left;
  return false;
}

}  // namespace wend::detail::gpu
