// Turns and mirrors a goal into a standard form, so that goals share tables. A goal that reaches it
// in two ways, as a square with its blank in a corner does, is looked up in both.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail::pattern {

/// For each cell of the board, the cell that it becomes in the standard form.
using Symmetry = std::vector<int>;

struct GoalMapping {
  PatternCollection patterns;
  std::vector<Symmetry> symmetries;  ///< One or two.
};

/// The symmetries that make the shape upright and bring the blank to the lowest cell they can.
inline GoalMapping orient(const tiles::Board<>& goal) {
  const auto [width, height] = goal.shape();
  check_tables_exist(goal.shape());
  GoalMapping mapping{{upright(goal.shape()), most_cells, {}}, {}};
  // A bit each for mirroring across, mirroring down and transposing.
  for (unsigned kind = 0; kind < 8; ++kind) {
    const bool transposed = (kind & 4U) != 0;
    if ((transposed ? height : width) != mapping.patterns.shape.width) continue;
    Symmetry symmetry;
    for (int cell = 0; cell < goal.cells(); ++cell) {
      const int x = (kind & 1U) != 0 ? width - 1 - cell % width : cell % width;
      const int y = (kind & 2U) != 0 ? height - 1 - cell / width : cell / width;
      symmetry.push_back(transposed ? x * height + y : y * width + x);
    }
    const int blank = symmetry[static_cast<std::size_t>(goal.blank())];
    if (blank < mapping.patterns.blank) mapping.symmetries.clear();
    if (blank > mapping.patterns.blank) continue;
    mapping.patterns.blank = blank;
    mapping.symmetries.push_back(std::move(symmetry));
  }
  return mapping;
}

/// The board's cells that a symmetry puts in each group, in a form that can be compared.
inline std::vector<Cells> seen_through(const Symmetry& symmetry,
                                       const PatternCollection& patterns) {
  std::vector<Cells> groups;
  for (const Cells group : patterns.groups) {
    groups.push_back(0);
    for (std::size_t cell = 0; cell < symmetry.size(); ++cell) {
      if ((group & only(symmetry[cell])) != 0) groups.back() |= Cells{1} << cell;
    }
  }
  std::sort(groups.begin(), groups.end());
  return groups;
}

/// Keeps the first symmetry, and the next that groups the tiles differently.
inline GoalMapping with_groups(GoalMapping mapping, std::vector<Cells> groups) {
  std::sort(groups.begin(), groups.end());
  mapping.patterns.groups = std::move(groups);
  const std::vector<Symmetry> all = std::move(mapping.symmetries);
  mapping.symmetries = {all[0]};
  for (const Symmetry& symmetry : all) {
    if (mapping.symmetries.size() == 1 &&
        seen_through(symmetry, mapping.patterns) != seen_through(all[0], mapping.patterns)) {
      mapping.symmetries.push_back(symmetry);
    }
  }
  return mapping;
}

inline GoalMapping map_goal(const tiles::Board<>& goal, tiles::TableSize size) {
  const GoalMapping mapping = orient(goal);
  return with_groups(mapping,
                     standard_groups(mapping.patterns.shape, mapping.patterns.blank, size));
}

inline std::vector<GoalMapping> further_mappings(const tiles::Board<>& goal) {
  const GoalMapping oriented = orient(goal);
  std::vector<GoalMapping> mappings;
  for (const auto& groups : further_groups(oriented.patterns.shape, oriented.patterns.blank)) {
    mappings.push_back(with_groups(oriented, groups));
  }
  return mappings;
}

/// The tiles of each group.
inline tiles::Partition partition_of(const tiles::Board<>& goal, const GoalMapping& mapping) {
  tiles::Partition partition;
  for (const Cells group : seen_through(mapping.symmetries[0], mapping.patterns)) {
    std::vector<int>& members = partition.emplace_back();
    for (int cell = 0; cell < goal.cells(); ++cell) {
      if ((group & only(cell)) != 0) members.push_back(goal[cell]);
    }
  }
  return partition;
}

inline GoalMapping map_goal(const tiles::Board<>& goal, const tiles::Partition& partition) {
  const GoalMapping mapping = orient(goal);
  const std::vector<int> homes = cells_by_tile(goal);
  const auto home = [&](int tile) {
    return only(
        mapping.symmetries[0][static_cast<std::size_t>(homes[static_cast<std::size_t>(tile)])]);
  };
  std::vector<Cells> groups;
  Cells taken = 0;
  for (const std::vector<int>& members : partition) {
    if (members.empty() || members.size() > largest_group) {
      throw Error("a group of a partition has 1 to " + std::to_string(largest_group) +
                  " tiles, not " + std::to_string(members.size()));
    }
    groups.push_back(0);
    for (const int tile : members) {
      const std::string name = "tile " + std::to_string(tile);
      if (tile < 1 || tile >= goal.cells()) {
        throw Error("a partition of a " + to_string(goal.shape()) + " board has no " + name);
      }
      if ((taken & home(tile)) != 0) throw Error("the partition gives " + name + " twice");
      taken |= home(tile);
      groups.back() |= home(tile);
    }
  }
  for (int tile = 1; tile < goal.cells(); ++tile) {
    if ((taken & home(tile)) == 0) {
      throw Error("the partition leaves out tile " + std::to_string(tile));
    }
  }
  return with_groups(mapping, std::move(groups));
}

}  // namespace wend::detail::pattern
