// Turns and mirrors a goal into a plan. A goal that fits its plan in two ways is looked up in both.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/tables/plan.hpp"

namespace wend::detail::pattern {

/// For each cell of the board, the cell of the plan.
using View = std::vector<int>;

struct Fit {
  Plan plan;
  std::vector<View> views;  ///< One or two.
};

/// The symmetries that make the shape upright and bring the blank to the lowest cell they can.
inline Fit orient(const tiles::Board<>& goal) {
  const auto [width, height] = goal.shape();
  check_tables_exist(goal.shape());
  Fit fit{{{std::min(width, height), std::max(width, height)}, most_cells, {}}, {}};
  for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
    const bool transposed = (symmetry & 4U) != 0;
    if ((transposed ? height : width) != fit.plan.shape.width) continue;
    View view;
    for (int cell = 0; cell < goal.cells(); ++cell) {
      const int x = (symmetry & 1U) != 0 ? width - 1 - cell % width : cell % width;
      const int y = (symmetry & 2U) != 0 ? height - 1 - cell / width : cell / width;
      view.push_back(transposed ? x * height + y : y * width + x);
    }
    const int blank = view[static_cast<std::size_t>(goal.blank())];
    if (blank < fit.plan.blank) fit.views.clear();
    if (blank > fit.plan.blank) continue;
    fit.plan.blank = blank;
    fit.views.push_back(std::move(view));
  }
  return fit;
}

/// The board's cells that a view puts in each group, in a form that can be compared.
inline std::vector<Cells> seen_through(const View& view, const Plan& plan) {
  std::vector<Cells> groups;
  for (const Cells group : plan.groups) {
    groups.push_back(0);
    for (std::size_t cell = 0; cell < view.size(); ++cell) {
      if ((group & only(view[cell])) != 0) groups.back() |= Cells{1} << cell;
    }
  }
  std::sort(groups.begin(), groups.end());
  return groups;
}

/// Keeps the first view, and the next that groups the tiles differently.
inline Fit with_groups(Fit fit, std::vector<Cells> groups) {
  std::sort(groups.begin(), groups.end());
  fit.plan.groups = std::move(groups);
  const std::vector<View> all = std::move(fit.views);
  fit.views = {all[0]};
  for (const View& view : all) {
    if (fit.views.size() == 1 && seen_through(view, fit.plan) != seen_through(all[0], fit.plan)) {
      fit.views.push_back(view);
    }
  }
  return fit;
}

inline Fit fit_goal(const tiles::Board<>& goal, tiles::TableSize size) {
  const Fit fit = orient(goal);
  return with_groups(fit, standard_groups(fit.plan.shape, fit.plan.blank, size));
}

inline Fit fit_goal(const tiles::Board<>& goal, const tiles::Partition& partition) {
  const Fit fit = orient(goal);
  const std::vector<int> homes = cells_by_tile(goal);
  const auto home = [&](int tile) {
    return only(fit.views[0][static_cast<std::size_t>(homes[static_cast<std::size_t>(tile)])]);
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
  return with_groups(fit, std::move(groups));
}

}  // namespace wend::detail::pattern
