// What one thread of a launch does: it expands one node. tiles/tables/kernel/fields.hpp and
// tiles/tables/layout.hpp give the layouts of transitions, indices and links.
//
// All that differs between a GPU and the host that stands in for it in the tests is a `Warp`:
//
//   lane()                  this thread's place among the 32 that run together
//   ballot(flag)            a bit for each lane whose flag is set; every lane must call it
//   from_first_lane(value)  lane 0's value; every lane must call it
//   add(at, value)          atomically, giving the old value; so does `exchange(at, value)`
#pragma once

#include <cstdint>

#include "wend/cuda/node.hpp"
#include "wend/cuda/transpositions.hpp"

namespace wend::detail::gpu {

/// Pattern tables in the card's memory.
struct Tables {
  const std::uint32_t* transitions;
  const std::uint32_t* links;
  const std::uint16_t* changes;
  const std::uint32_t* words;
  std::uint32_t row_bits;
  std::uint32_t bases[most_groups];
  std::uint32_t strides[most_groups];
};

/// All zeros before a launch.
struct Counts {
  Counter children;  ///< Those pushed in the low half, and those generated in the high.
  Counter duplicates;
  Counter goal;  ///< One more than the root above a goal, if one was generated.
};

struct Launch {
  Tables tables;
  Parents parents;
  std::uint32_t* stack;
  Slots children;  ///< Free for four times as many nodes as there are parents.
  Transpositions transpositions;
  Counts* counts;
};

WEND_DETAIL_HOST_DEVICE std::uint32_t count_ones(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return static_cast<std::uint32_t>(__popc(bits));
#else
  std::uint32_t count = 0;
  for (; bits != 0; bits &= bits - 1) ++count;
  return count;
#endif
}

/// Through the read-only cache.
template <class T>
WEND_DETAIL_HOST_DEVICE std::uint32_t look_up(const T* table, std::uint32_t index) {
#ifdef __CUDA_ARCH__
  return __ldg(table + index);
#else
  return table[index];
#endif
}

/// Makes the move in one symmetry. Gives whether its value is then within the node's moves.
template <std::uint32_t Symmetry>
WEND_DETAIL_HOST_DEVICE bool make_move(const Tables& tables, std::uint32_t transition, Node& node) {
  const std::uint32_t move = transition >> (8 + 12 * Symmetry);
  const std::uint32_t from = 1U << (move & 31U);
  const std::uint32_t to = 1U << (move >> 5 & 31U);

  // 1. Pick the group whose tile moves.
  Index index{};
  std::uint32_t base = 0;
  std::uint32_t stride = 0;
  WEND_DETAIL_UNROLL
  for (std::uint32_t group = 0; group < most_groups; ++group) {
    if ((node.indices[Symmetry][group].occupancy & from) == 0) continue;
    index = node.indices[Symmetry][group];
    base = tables.bases[group];
    stride = tables.strides[group];
  }

  // 2. Follow its link to the new placement, and shift its rank.
  const std::uint32_t position = count_ones(index.occupancy & (from - 1));
  const std::uint32_t link =
      look_up(tables.links, (index.address >> 11) * 32 + position * 4 + (move >> 10 & 3U));
  const std::uint32_t placement = link >> 11;
  const std::uint32_t shift = link & 2047U;
  std::uint32_t rank = (index.address & 2047U) * 32 + (index.occupancy >> 27);
  if (shift != 0) {
    rank = (rank + look_up(tables.changes, (shift << tables.row_bits) + rank)) & 0xffffU;
  }

  // 3. The entry holds bit 1 of the new value, which is one more or one less than the old.
  const std::uint32_t word = look_up(tables.words, base + placement * stride + rank / 32);
  const std::uint32_t old_mod_4 = index.occupancy >> 25 & 3U;
  const bool rose = (word >> rank % 32 & 1U) == ((old_mod_4 + 1) >> 1 & 1U);
  const std::uint32_t new_mod_4 = (old_mod_4 + (rose ? 1U : 3U)) & 3U;
  const std::uint32_t cells = (index.occupancy & 0x1ffffffU) ^ from ^ to;
  index = {cells | new_mod_4 << 25 | rank << 27, placement << 11 | rank / 32};
  WEND_DETAIL_UNROLL
  for (std::uint32_t group = 0; group < most_groups; ++group) {
    if ((node.indices[Symmetry][group].occupancy & from) != 0) {
      node.indices[Symmetry][group] = index;
    }
  }
  node.values[Symmetry] = rose ? node.values[Symmetry] + 1 : node.values[Symmetry] - 1;
  return node.values[Symmetry] <= node.moves_left;
}

/// Thread `thread` of a launch, in a whole warp: those past the last parent only vote. No parent
/// is a goal, so each has a move left.
template <class Warp>
WEND_DETAIL_HOST_DEVICE void expand(const Launch& launch, std::uint32_t thread, Warp& warp) {
  const Tables& tables = launch.tables;
  const NodeFormat& format = launch.parents.format;

  // 1. Pop the node, and drop it if it is a duplicate.
  Node parent{};
  bool expands = thread < launch.parents.count;
  if (expands) parent = launch.parents[thread];
  if (expands && is_duplicate(launch.transpositions, launch.parents, thread, parent, warp)) {
    warp.add(&launch.counts->duplicates, 1);
    expands = false;
  }

  for (std::uint32_t number = 0; number < 4; ++number) {
    // 2. Take the next move. A node's list of them is padded with zeros.
    const std::uint32_t transition =
        expands ? look_up(tables.transitions, parent.blank_state * 4 + number) : 0;
    const std::uint32_t generated = warp.ballot(transition != 0);
    if (generated == 0) return;
    Node child = parent;
    child.blank_state = transition & 127U;
    child.moves_left = parent.moves_left - 1;

    // 3. Score the child.
    const bool stays = transition != 0 && make_move<0>(tables, transition, child) &&
                       (format.symmetries == 1 || make_move<1>(tables, transition, child));

    // 4. One lane takes slots for the whole warp, whose children then lie side by side.
    const std::uint32_t staying = warp.ballot(stays);
    std::uint32_t first = 0;
    if (warp.lane() == 0) {
      const Counter counts = Counter{count_ones(generated)} << 32 | count_ones(staying);
      first = static_cast<std::uint32_t>(warp.add(&launch.counts->children, counts));
    }
    first = warp.from_first_lane(first);
    if (stays) {
      const std::uint32_t ahead = count_ones(staying & ((1U << warp.lane()) - 1));
      store_node(format, launch.stack, launch.children[first + ahead], child);
      if (child.values[0] == 0) warp.exchange(&launch.counts->goal, child.root + 1);
    }
  }
}

}  // namespace wend::detail::gpu
