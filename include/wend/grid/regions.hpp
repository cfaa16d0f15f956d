// Which cells of a map can reach each other. A diagonal step always has a way round by two straight
// ones, so a region is a set of runs of open cells, each touching one in the row above or below.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/grid/map.hpp"

namespace wend::detail {

class GridRegions {
  using Cell = grid::Cell;

 public:
  /// Whether they are whole, and no row is older than that revision of the map. All but `find`
  /// need them whole. They are exact if the map has not changed since, and else a good guess.
  [[nodiscard]] bool are_since(const grid::Map& map, std::uint64_t revision) const {
    return form_ == MapAccess::form(map) && rows_done() == map.height() && revision_ >= revision;
  }

  /// Works until they `are_since` the revision, on at most so many rows, and gives how many that
  /// was.
  std::uint64_t find(const grid::Map& map, std::uint64_t revision, Budget& budget,
                     std::uint64_t most_rows = ~std::uint64_t{0}) {
    std::uint64_t rows = 0;
    for (;
         rows < most_rows && !are_since(map, revision) && !budget.should_pause() && budget.poll(0);
         ++rows) {
      add_row(map);
    }
    return rows;
  }

  /// Of the cells that an open one can reach, the nearest to the goal over open ground. Among
  /// equals, the nearest to the start.
  [[nodiscard]] Cell nearest(const grid::Map& map, Cell start, Cell goal) const {
    const std::optional<std::uint32_t> region = region_of(start);
    if (!region || region_of(goal) == region) return goal;
    const auto distances = [&](Cell cell) {
      return std::pair(open_distance<int>(map.moves(), cell, goal),
                       open_distance<int>(map.moves(), cell, start));
    };
    Cell best = start;
    auto least = distances(start);
    for (int away = 0; away * straight_step<int> <= least.first; ++away) {
      for (const int y : {goal.y - away, goal.y + away}) {
        if (y < 0 || y >= map.height()) continue;
        for (const Run& run : row(y)) {
          const Cell cell{std::clamp<int>(goal.x, run.first, run.last), y};
          if (run.parent == region && distances(cell) < least) least = distances(best = cell);
        }
      }
    }
    return best;
  }

  /// A cell of the region that has most; nothing if all is wall.
  [[nodiscard]] std::optional<Cell> in_largest() const {
    if (runs_.empty()) return std::nullopt;
    std::vector<int> sizes(runs_.size());
    for (const Run& run : runs_) sizes[run.parent] += run.last - run.first + 1;
    const auto root =
        static_cast<std::uint32_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin());
    const auto y = std::upper_bound(row_ends_.begin(), row_ends_.end(), root) - row_ends_.begin();
    return Cell{runs_[root].first, static_cast<int>(y) - 1};
  }

 private:
  struct Run {
    std::uint16_t first, last;  ///< Columns.
    std::uint32_t parent;       ///< In a union-find forest.
  };

  [[nodiscard]] int rows_done() const { return static_cast<int>(row_ends_.size()) - 1; }
  [[nodiscard]] std::span<const Run> row(int y) const {
    const auto at = static_cast<std::size_t>(y);
    return {runs_.data() + row_ends_[at], runs_.data() + row_ends_[at + 1]};
  }
  /// Nothing for a wall.
  [[nodiscard]] std::optional<std::uint32_t> region_of(Cell cell) const {
    const std::span<const Run> runs = row(cell.y);
    const auto found = std::partition_point(runs.begin(), runs.end(),
                                            [&](const Run& run) { return run.last < cell.x; });
    if (found == runs.end() || found->first > cell.x) return std::nullopt;
    return found->parent;
  }

  /// The work goes on through changes, and begins again once whole.
  void add_row(const grid::Map& map) {
    if (form_ != MapAccess::form(map) || rows_done() == map.height()) {
      runs_.clear();
      row_ends_.assign(1, 0);
      form_ = MapAccess::form(map);
      revision_ = map.revision();
    }
    runs_.resize(row_ends_.back());  // In case memory ran out within a row.
    const int y = rows_done();
    add_runs(MapAccess::layout(map), y);
    if (y > 0) join_rows(map, y);
    if (y + 1 < map.height()) return;
    // A run's parent comes before it, so one pass takes each to its root.
    for (Run& run : runs_) run.parent = runs_[run.parent].parent;
  }

  void add_runs(const GridLayout& layout, int y) {
    constexpr Heading east = 0;
    for (Cell at{0, y}; at.x < layout.width(); ++at.x) {
      if (layout.surface(at) == grid::Surface::wall) continue;
      const int first = at.x;
      while (has_heading(layout.exits(at), east)) at.x += layout.jump(layout.place(at, east)).steps;
      runs_.push_back({static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(at.x),
                       static_cast<std::uint32_t>(runs_.size())});
    }
    row_ends_.push_back(static_cast<std::uint32_t>(runs_.size()));
  }

  void join_rows(const grid::Map& map, int y) {
    const std::span<const Run> above = row(y - 1);
    const std::span<const Run> below = row(y);
    for (auto a = above.begin(), b = below.begin(); a != above.end() && b != below.end();) {
      const int x = std::max(a->first, b->first);
      if (x <= std::min(a->last, b->last) && map.surface({x, y - 1}) == map.surface({x, y})) {
        const std::uint32_t one = root_of(a->parent);
        const std::uint32_t other = root_of(b->parent);
        runs_[std::max(one, other)].parent = std::min(one, other);
      }
      ++(a->last < b->last ? a : b);
    }
  }

  std::uint32_t root_of(std::uint32_t run) {
    while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
    return run;
  }

  std::int64_t form_ = 0;
  std::uint64_t revision_ = 0;  // The map's, at the first row.
  std::vector<Run> runs_;
  std::vector<std::uint32_t> row_ends_{0};  // After a 0.
};

}  // namespace wend::detail
