// Straight lines between the centres of cells, and the straightening of a path.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "wend/grid/map.hpp"

namespace wend::detail {

inline double line_length(grid::Cell a, grid::Cell b) {
  const double across = a.x - b.x;
  const double down = a.y - b.y;
  return std::sqrt(across * across + down * down);
}

/// Calls `enter(cell)` for each cell that the line enters. False, at once, if it cannot be walked.
template <class Enter>
bool walk_line(const grid::Map& map, grid::Cell at, grid::Cell to, const Enter& enter) {
  const grid::Surface own = map.surface(at);
  const int across = std::abs(to.x - at.x);
  const int down = std::abs(to.y - at.y);
  const grid::Cell step{sign_of(to.x - at.x), sign_of(to.y - at.y)};
  const int sides_needed = map.moves() == grid::Moves::eight_cutting_corners ? 1 : 2;
  // Positive if the line next crosses into another column, negative if into another row, and 0 if
  // it goes through a corner.
  for (int lead = across - down; at != to;) {
    const grid::Cell next{lead >= 0 ? at.x + step.x : at.x, lead <= 0 ? at.y + step.y : at.y};
    if (map.surface(next) != own) return false;
    if (lead == 0) {
      const int sides = static_cast<int>(map.surface({next.x, at.y}) == own) +
                        static_cast<int>(map.surface({at.x, next.y}) == own);
      if (sides < sides_needed) return false;
    }
    lead += (lead <= 0 ? 2 * across : 0) - (lead >= 0 ? 2 * down : 0);
    enter(at = next);
  }
  return own != grid::Surface::wall;
}

}  // namespace wend::detail

namespace wend::grid {

/// What it costs to walk straight from one cell's centre to another's; nothing if a wall is in the
/// way. The line is taken a column or a row at a time, whichever it has more of, and each such step
/// costs its length times the dearest cell that it enters. It passes a corner as a diagonal step
/// would, and with four neighbours as with eight.
inline std::optional<double> line_cost(const Map& map, Cell from, Cell to) {
  const int across =
      std::abs(detail::MapAccess::checked(map, to).x - detail::MapAccess::checked(map, from).x);
  const int down = std::abs(to.y - from.y);
  double sum = 0;
  double dearest = 0;
  int step = 0;
  const bool is_clear = detail::walk_line(map, from, to, [&](Cell cell) {
    const int own_step = across >= down ? std::abs(cell.x - from.x) : std::abs(cell.y - from.y);
    if (own_step != step) sum += dearest, dearest = 0, step = own_step;
    dearest = std::max(dearest, detail::MapAccess::layout(map).cost(cell));
  });
  if (!is_clear) return std::nullopt;
  return (sum + dearest) * detail::line_length(from, to) / std::max({across, down, 1});
}

/// The corners of a path in straight lines: some of its cells, with the last and without the start.
/// By `line_cost` it is no dearer, so it cuts through no swamp that the path went round. Throws
/// `Error` if the path itself cannot be walked.
inline std::vector<Cell> straighten(const Map& map, Cell start, std::span<const Cell> path) {
  struct Corner {
    Cell cell;
    double cost;  // From the start.
  };
  std::vector<Corner> given{{detail::MapAccess::checked(map, start), 0}};
  for (const Cell cell : path) {
    const auto cost = line_cost(map, given.back().cell, cell);
    if (!cost) detail::fail(Error("the path is blocked on its way to cell " + to_string(cell)));
    given.push_back({cell, given.back().cost + *cost});
  }
  const auto shortcut = [&](const Corner& from, const Corner& to) {
    constexpr double rounding = 1e-12;
    const auto cost = line_cost(map, from.cell, to.cell);
    return cost && from.cost + *cost <= to.cost * (1 + rounding);
  };

  std::vector<Corner> kept{given.front()};
  for (std::size_t at = 0; at + 1 < given.size();) {
    // 1. Find a far cell in sight by doubling and then halving the stride, in about n log n steps.
    const Corner& from = given[at++];
    const auto advance = [&](std::size_t stride) {
      const std::size_t ahead = std::min(at + stride, given.size() - 1);
      if (ahead == at || !shortcut(from, given[ahead])) return false;
      at = ahead;
      return true;
    };
    std::size_t stride = 1;
    advance(given.size());
    while (advance(stride)) stride *= 2;
    while ((stride /= 2) > 0) advance(stride);

    // 2. Drop the corners that an earlier one can see past.
    const auto reached = [&] {
      const double cost = line_cost(map, kept.back().cell, given[at].cell).value_or(0);
      return Corner{given[at].cell, kept.back().cost + cost};
    };
    while (kept.size() > 1 && shortcut(kept[kept.size() - 2], reached())) kept.pop_back();
    kept.push_back(reached());
  }

  std::vector<Cell> corners;
  for (const Corner& corner : std::span(kept).subspan(1)) corners.push_back(corner.cell);
  return corners;
}

}  // namespace wend::grid
