// A search node as a GPU thread holds it, and as the card's stack stores it. This file, step.hpp
// and transpositions.hpp are compiled for both the host and the device.
#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define WEND_DETAIL_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define WEND_DETAIL_HOST_DEVICE inline
#endif

// An array stays in registers only if every loop over it is unrolled.
#ifdef __CUDA_ARCH__
#define WEND_DETAIL_UNROLL _Pragma("unroll")
#else
#define WEND_DETAIL_UNROLL
#endif

namespace wend::detail::gpu {

/// CUDA's type for 64-bit atomics, which `std::uint64_t` need not be.
using Counter = unsigned long long;

inline constexpr std::uint32_t warp_size = 32;
/// As in the small tables of a 5x5 board. No tables that wend chooses have more.
inline constexpr std::uint32_t most_groups = 5;
inline constexpr std::uint32_t most_moves = 1023;

/// A `pattern::PatternIndex`. All zeros for a group that the tables do not have.
struct Index {
  std::uint32_t occupancy;
  std::uint32_t address;
};

struct Node {
  std::uint32_t blank_state;
  std::uint32_t root;        ///< The subtree of the batch that it lies in.
  std::uint32_t moves_left;  ///< Within the bound.
  std::uint32_t values[2];   ///< The estimate in each symmetry. The second is 0 if there is one.
  Index indices[2][most_groups];
};

/// Which fields are stored. A stack holds blocks of 32 nodes with a row for each word, so that a
/// warp reads and writes whole cache lines.
///
///   word 0   bits 0-6 the blank state, bits 7-31 the root
///   word 1   10 bits each: the two values, and the moves left
///   then     the occupancy and address of each index
struct NodeFormat {
  std::uint32_t groups;
  std::uint32_t symmetries;

  [[nodiscard]] WEND_DETAIL_HOST_DEVICE std::uint32_t words() const {
    return 2 + 2 * groups * symmetries;
  }
  /// Of a node's first word.
  [[nodiscard]] WEND_DETAIL_HOST_DEVICE std::size_t offset(std::uint32_t slot) const {
    return std::size_t{slot / warp_size} * warp_size * words() + slot % warp_size;
  }
};

// A node is written once and read once, so it should not push the tables out of the cache.
WEND_DETAIL_HOST_DEVICE std::uint32_t read_word(const std::uint32_t*& at) {
  const std::uint32_t* word = at;
  at += warp_size;
#ifdef __CUDA_ARCH__
  return __ldcs(word);
#else
  return *word;
#endif
}
WEND_DETAIL_HOST_DEVICE void write_word(std::uint32_t*& at, std::uint32_t value) {
  std::uint32_t* word = at;
  at += warp_size;
#ifdef __CUDA_ARCH__
  __stcs(word, value);
#else
  *word = value;
#endif
}

WEND_DETAIL_HOST_DEVICE Node load_node(const NodeFormat& format, const std::uint32_t* stack,
                                       std::uint32_t slot) {
  const std::uint32_t* at = stack + format.offset(slot);
  const std::uint32_t place = read_word(at);
  const std::uint32_t moves = read_word(at);
  Node node{};
  node.blank_state = place & 127U;
  node.root = place >> 7;
  node.values[0] = moves & most_moves;
  node.values[1] = moves >> 10 & most_moves;
  node.moves_left = moves >> 20;
  WEND_DETAIL_UNROLL
  for (std::uint32_t symmetry = 0; symmetry < 2; ++symmetry) {
    WEND_DETAIL_UNROLL
    for (std::uint32_t group = 0; group < most_groups; ++group) {
      if (symmetry >= format.symmetries || group >= format.groups) continue;
      node.indices[symmetry][group].occupancy = read_word(at);
      node.indices[symmetry][group].address = read_word(at);
    }
  }
  return node;
}

WEND_DETAIL_HOST_DEVICE void store_node(const NodeFormat& format, std::uint32_t* stack,
                                        std::uint32_t slot, const Node& node) {
  std::uint32_t* at = stack + format.offset(slot);
  write_word(at, node.blank_state | node.root << 7);
  write_word(at, node.values[0] | node.values[1] << 10 | node.moves_left << 20);
  WEND_DETAIL_UNROLL
  for (std::uint32_t symmetry = 0; symmetry < 2; ++symmetry) {
    WEND_DETAIL_UNROLL
    for (std::uint32_t group = 0; group < most_groups; ++group) {
      if (symmetry >= format.symmetries || group >= format.groups) continue;
      write_word(at, node.indices[symmetry][group].occupancy);
      write_word(at, node.indices[symmetry][group].address);
    }
  }
}

/// Neighbouring slots of the stack, upwards or downwards.
struct Slots {
  std::uint32_t first;
  bool descends;

  [[nodiscard]] WEND_DETAIL_HOST_DEVICE std::uint32_t operator[](std::uint32_t index) const {
    return descends ? first - index : first + index;
  }
};

/// The nodes that one launch expands. Nothing writes to them meanwhile.
struct Parents {
  NodeFormat format;
  const std::uint32_t* stack;
  Slots places;
  std::uint32_t count;

  [[nodiscard]] WEND_DETAIL_HOST_DEVICE Node operator[](std::uint32_t index) const {
    return load_node(format, stack, places[index]);
  }
};

}  // namespace wend::detail::gpu
