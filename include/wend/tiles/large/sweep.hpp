// The first stage on a long board: brings every tile near its home column, as a cocktail shaker
// sort would. Here a "column" is a line across the short side.
//
// When the blank steps to the next column, one tile of that column steps back, and the blank's row
// decides which. So a sweep to the right can take from each column the tile that has furthest to go
// left, and the sweep back does the opposite. Nearly every step along the board is then useful.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/tiles/large/line.hpp"

namespace wend::detail {

/// On a rectangle nearer to square, the coarse passes do better alone.
constexpr bool suits_sweeps(Rect rect) {
  return 2 * std::max(rect.width, rect.height) >= 3 * std::min(rect.width, rect.height);
}

class Sweeper {
 public:
  /// The rectangle holds the blank, and the homes of its tiles. A column counts as an expansion.
  Sweeper(Grid& grid, Rect rect, WorkerBudget& worker)
      : grid_(&grid),
        side_{rect, rect.width >= rect.height},
        worker_(&worker),
        memory_(&worker),
        row_before_(worker) {}

  /// Sweeps to and fro until the columns are nearly in order, or a limit is reached.
  void run() {
    constexpr double nearly_in_order = 4;  // The beams sort smaller inversions in fewer moves.
    constexpr int most_idle_sweeps = 8;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (int direction = 1, idle = 0; idle < most_idle_sweeps; direction = -direction, ++idle) {
      const Disorder disorder = measure();
      if (disorder.typical < nearly_in_order) return;
      if (disorder.squares < least) {
        least = disorder.squares;
        idle = 0;
      }
      const int steps = steps_worth_taking(disorder, direction);
      if (steps > 0 && !sweep(direction, steps, disorder.typical)) return;
    }
  }

 private:
  struct Disorder {
    /// For each two neighbouring columns, by how many columns their worst pair of homes is
    /// reversed.
    std::vector<int> inversions;
    double typical = 0;        ///< Their mean, each weighted by itself.
    std::int64_t squares = 0;  ///< The sum of each tile's squared distance from its home column.
  };

  static std::size_t index(int number) { return static_cast<std::size_t>(number); }
  [[nodiscard]] Point blank() const { return side_.from_grid(grid_->point(grid_->blank())); }
  [[nodiscard]] int home_column(Point at) const {
    return side_.from_grid(grid_->point(grid_->tile_at(grid_->cell(side_.to_grid(at))))).x;
  }

  [[nodiscard]] Disorder measure() const {
    Disorder disorder;
    const Point empty = blank();
    double sum = 0;
    for (int x = 0, highest_before = 0; x < side_.length(); ++x) {
      int lowest = side_.length();
      int highest = 0;
      for (int y = 0; y < side_.depth(); ++y) {
        if (Point{x, y} == empty) continue;
        const int home = home_column({x, y});
        lowest = std::min(lowest, home);
        highest = std::max(highest, home);
        disorder.squares += std::int64_t{home - x} * (home - x);
      }
      const int inversion = std::max(highest_before - lowest, 0);
      if (x > 0) disorder.inversions.push_back(inversion);
      disorder.typical += inversion * inversion;
      sum += inversion;
      highest_before = highest;
    }
    disorder.typical /= std::max(sum, 1.0);
    return disorder;
  }

  /// A step is worth its moves if its inversion is not much below the typical. Where no stretch
  /// ahead is, it heads for the greatest inversion; not positive if that lies behind.
  [[nodiscard]] int steps_worth_taking(const Disorder& disorder, int direction) const {
    constexpr double worthwhile = 0.6;
    const std::vector<int>& inversions = disorder.inversions;
    const int from = blank().x;
    const auto greatest =
        static_cast<int>(std::ranges::max_element(inversions) - inversions.begin());
    int best = direction > 0 ? greatest + 1 - from : from - greatest;
    double best_gain = 0;
    double gain = 0;
    for (int steps = 1; steps <= (direction > 0 ? side_.length() - 1 - from : from); ++steps) {
      gain += inversions[index(direction > 0 ? from + steps - 1 : from - steps)] -
              worthwhile * disorder.typical;
      if (gain <= best_gain) continue;
      best_gain = gain;
      best = steps;
    }
    return best;
  }

  /// Chooses the row of each step by dynamic programming, for the least sum of squared distances
  /// plus a price for each change of row. False at a limit.
  bool sweep(int direction, int steps, double typical) {
    const double row_price = 0.5 * typical;
    const std::size_t rows = index(side_.depth());
    if (!worker_->afford(index(steps)) || !row_before_.enlarge(index(steps) * rows) ||
        !grid_->make_room(index(steps) * rows, memory_)) {
      return false;
    }
    worker_->count(index(steps), index(steps) * rows);

    const Point from = blank();
    std::vector<double> costs(rows, std::numeric_limits<double>::max());
    costs[index(from.y)] = 0;
    for (int step = 0, x = from.x; step < steps; ++step, x += direction) {
      int* before = &row_before_[index(step) * rows];
      const auto come_from = [&](std::size_t row, std::size_t other) {
        if (costs[other] + row_price >= costs[row]) return;
        costs[row] = costs[other] + row_price;
        before[row] = before[other];
      };
      std::iota(before, before + rows, 0);
      for (std::size_t row = 1; row < rows; ++row) come_from(row, row - 1);
      for (std::size_t row = rows - 1; row > 0; --row) come_from(row - 1, row);
      for (int y = 0; y < side_.depth(); ++y) {
        costs[index(y)] += 2 * direction * (home_column({x + direction, y}) - x);
      }
    }

    std::vector<int> path(index(steps));
    auto row = static_cast<int>(std::ranges::min_element(costs) - costs.begin());
    for (std::size_t step = path.size(); step-- > 0; row = row_before_[step * rows + index(row)]) {
      path[step] = row;
    }
    for (int x = from.x; const int y : path) {
      grid_->walk_to(side_.to_grid({x, y}));
      grid_->walk_to(side_.to_grid({x += direction, y}));
    }
    return true;
  }

  Grid* grid_;
  Line side_;  // Its x runs along the long side.
  WorkerBudget* worker_;
  HeapTally memory_;
  Vector<int> row_before_;  // By step and row: the best row for the step before.
};

}  // namespace wend::detail
