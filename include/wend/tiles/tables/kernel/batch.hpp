// The memory that the kernel works in.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/system/block.hpp"
#include "wend/tiles/tables/kernel/fields.hpp"
#include "wend/tiles/tables/move_automaton.hpp"

namespace wend::detail::pattern {

/// The most nodes expanded together: enough that their children's cache misses overlap.
inline constexpr std::size_t batch_nodes = 64;
inline constexpr std::size_t batch_children = 4 * batch_nodes;
inline constexpr std::size_t most_lanes = 16;

/// What the kernel reads, as plain pointers and numbers.
struct Lookup {
  const std::uint32_t* transitions;
  const std::uint32_t* links;
  const std::uint16_t* changes;
  const std::uint32_t* words;
  const Layout::Table* tables;
  std::size_t groups;
  std::size_t symmetries;
  int row_bits;
  const std::uint32_t* automaton;  ///< A `MoveAutomaton`'s table, or null.
};

/// A stack of nodes, as one array for each field (a structure of arrays).
class NodeStack {
 public:
  explicit NodeStack(std::size_t fields) : fields_(fields) {}

  [[nodiscard]] std::size_t fields() const { return fields_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return 2 * fields_ * stride_ * sizeof(std::uint32_t); }
  std::uint32_t* operator[](std::size_t field) {
    return data_.as<std::uint32_t>() + field * stride_;
  }
  void resize(std::size_t size) { size_ = size; }

  /// Makes room for a batch's children, and for whole vectors to be stored past them.
  void make_room() {
    if (size_ + batch_children + most_lanes <= stride_) return;
    // An odd number of cache lines, so that the columns do not compete for one cache set.
    const std::size_t stride = (2 * size_ + 4 * batch_children) / 32 * 32 + 16;
    Block data(fields_ * stride * sizeof(std::uint32_t));
    for (std::size_t field = 0; field < fields_ && size_ > 0; ++field) {
      std::copy_n((*this)[field], size_, data.as<std::uint32_t>() + field * stride);
    }
    data_ = std::move(data);
    stride_ = stride;
  }

 private:
  std::size_t fields_;
  std::size_t stride_ = 0;
  std::size_t size_ = 0;
  Block data_;
};

/// A batch on its way through the kernel's steps.
struct alignas(64) Batch {
  using Column = std::array<std::uint32_t, batch_children>;

  /// The `PatternIndex` that each child's move changes, in one symmetry.
  struct Changed {
    Column occupancy;
    Column address;
    Column base;
    Column stride;
    Column index;  ///< Of the link, and then of the word.
  };

  /// A vector of each field, then the same for the next nodes.
  std::array<std::uint32_t, batch_nodes*(index_fields + std::size_t{4} * most_cells)> parents;
  Column transitions;
  Column slacks;
  Column parent_at;  ///< Where in `parents` each vector of children comes from.
  std::array<Changed, 2> symmetries;
};

struct Expansion {
  std::size_t generated = 0;
  std::uint32_t goal_path = 0;  ///< 0 if no child is the goal.
};

}  // namespace wend::detail::pattern
