// What a finished hierarchy holds: four arrays in one block, which is also its file.
// docs/internals/hierarchies.md defines the format, and old files must keep opening.
//
// A node's rank is its place in the order of contraction. It has a row of arcs for each side: those
// that leave it for a higher rank, and those that enter it from one. The nodes that were never
// contracted are the core. They have the highest ranks, and their rows hold all arcs among them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "wend/core/memory.hpp"
#include "wend/graph/graph.hpp"
#include "wend/system/table_file.hpp"

namespace wend::detail {

/// The side of a search from the source, along the edges; and of one from the target, against them.
enum Side : std::uint32_t { outward, inward };

constexpr Side opposite(Side side) { return side == outward ? inward : outward; }

struct HierarchyHeader {
  std::array<char, 8> magic{'W', 'E', 'N', 'D', '-', 'C', 'H', 'Y'};
  std::uint32_t version = 1;
  std::uint32_t cost_type = 0;  ///< Its bytes, plus 16 if it is signed, plus 32 if it is real.
  std::uint64_t graph_checksum = 0;
  std::uint32_t node_count = 0;
  std::uint32_t core_begin = 0;  ///< The core's first rank.
  std::uint32_t arc_count = 0;
  std::uint32_t stopped_by = 0;  ///< A `Status`; 0 if no limit cut the build short.
};
static_assert(sizeof(HierarchyHeader) == 40);

/// What an arc stands for. A shortcut is two arcs, one after the other. An edge of the graph has
/// itself as `first`, and the node that it leads to as `second`.
struct ArcParts {
  std::uint32_t first;
  std::uint32_t second;
  std::uint32_t hops;   ///< Its number of edges.
  std::uint32_t owner;  ///< The rank in whose row it stands.
};

template <class Cost>
struct HierarchyArcs {
  static_assert(sizeof(Cost) <= 8, "wend: a hierarchy's Cost must fit in 8 bytes");
  struct Arc {
    std::uint32_t to;  ///< The rank of its other end.
    alignas(std::max<std::size_t>(sizeof(Cost), 4)) Cost cost;
  };

  explicit HierarchyArcs(const graph::Graph<Cost>& graph)
      : header{.cost_type =
                   sizeof(Cost) + 16 * std::is_signed_v<Cost> + 32 * std::is_floating_point_v<Cost>,
               .graph_checksum = graph.revision(),
               .node_count = static_cast<std::uint32_t>(graph.node_count())} {}

  /// What the block must hold, by the header.
  [[nodiscard]] std::uint64_t bytes() const {
    return std::uint64_t{header.arc_count} * (sizeof(ArcParts) + sizeof(Arc)) +
           (3 * std::uint64_t{header.node_count} + 1) * sizeof(std::uint32_t);
  }
  void adopt(Allocation block) {
    memory = std::move(block);
    parts = memory.as<ArcParts>();
    arcs = reinterpret_cast<Arc*>(parts + header.arc_count);
    ranks = reinterpret_cast<std::uint32_t*>(arcs + header.arc_count);
    rows = ranks + header.node_count;
  }

  [[nodiscard]] std::span<const Arc> row(std::uint32_t rank, Side side) const {
    const std::uint32_t* begin = rows + 2 * std::size_t{rank} + side;
    return {arcs + begin[0], arcs + begin[1]};
  }
  [[nodiscard]] std::uint32_t number_of(const Arc& arc) const {
    return static_cast<std::uint32_t>(&arc - arcs);
  }

  void save(const std::string& path) const {
    if (!memory) fail(Error("cannot write " + path + ": a limit left the hierarchy empty"));
    const std::span values(memory.as<const std::byte>(), static_cast<std::size_t>(bytes()));
    if (const auto failure = store_table(path, std::as_bytes(std::span(&header, 1)), values, 1)) {
      fail(Error("cannot write " + path + ": " + failure.message()));
    }
  }

  void load(const std::string& path) {
    const auto refuse = [&](const std::string& fault) {
      fail(Error("cannot use " + path + ": " + fault));
    };
    const HierarchyHeader wanted = header;
    TableReader reader(path, std::as_bytes(std::span(&wanted, 1)));
    std::optional<Block> values = reader.load(1);
    if (!values) refuse(reader.fault());
    std::memcpy(&header, reader.header().data(), sizeof header);
    if (header.cost_type != wanted.cost_type) refuse("it is for another Cost type");
    if (header.graph_checksum != wanted.graph_checksum || header.node_count != wanted.node_count) {
      refuse("it is for another graph");
    }
    if (values->size() != bytes()) refuse("its header disagrees with its size");
    adopt(Allocation(std::move(*values)));
  }

  HierarchyHeader header;
  Allocation memory;  ///< Empty if the build was stopped with nothing to keep.
  ArcParts* parts = nullptr;
  Arc* arcs = nullptr;
  std::uint32_t* ranks = nullptr;  ///< By node.
  std::uint32_t* rows = nullptr;   ///< Where each begins, by rank and side; and then their end.
};

}  // namespace wend::detail
