// One solution of a large board by beams, within an allowance.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/tiles/large/band_solver.hpp"
#include "wend/tiles/large/coarse_pass.hpp"
#include "wend/tiles/large/sweep.hpp"

namespace wend::detail {

inline double likely_moves(const Grid& grid) {
  const auto distance = static_cast<double>(grid.manhattan());
  return 1.4 * distance + 3 * std::min<double>(unsolved_part(grid).cells(), distance) + 1;
}

/// The coarse passes' share of a round. They make most of the moves, but the band solvers need
/// beams wide enough not to stall.
inline double coarse_share(const Grid& grid, Rect rect, double nodes_for_each_solver) {
  constexpr double band_nodes_a_cell = 4000;
  const double moves = coarse_moves(Spread::of(grid, rect), rect);
  const double spare = 1 - band_nodes_a_cell * rect.cells() / nodes_for_each_solver;
  return std::min(moves / (moves + 20.0 * rect.cells()), std::clamp(spare, 0.45, 0.7));
}

/// Sweeps if the board is long, and coarse passes on all threads; then each thread solves the bands
/// with its own seed, and the shortest wins. What a limit leaves undone is constructed. Nothing if
/// memory does not suffice.
inline std::optional<std::vector<tiles::Move>> solve_by_beams(const Grid& start,
                                                              SharedBudget& shared,
                                                              Allowance allowance, Random& random) {
  constexpr int most_solvers = 8;
  const auto solvers = static_cast<std::size_t>(std::min(shared.threads(), most_solvers));
  const auto for_each_solver = [&](Allowance whole) {
    return Allowance{whole.expanded / solvers, whole.seconds};
  };
  Budget& budget = shared.whole();
  const std::uint64_t grid_bytes =
      Grid::bytes(start.shape()) + 3 * static_cast<std::uint64_t>(likely_moves(start));
  Lease lease(budget);
  const std::uint64_t bytes = (solvers + 1) * grid_bytes;
  if (bytes > budget.free_bytes() / 2 || !lease.take(bytes)) return std::nullopt;

  const Rect rect = unsolved_part(start);
  const Pace pace(budget, allowance, likely_beam_rate);
  // A board that is nearly solved has few tiles for a beam to get wrong, however large it is.
  const bool is_light =
      rect.cells() <= PlacingScore::most_cells && start.manhattan() <= rect.cells();
  Grid nearer = start;
  if (!suits_one_beam(rect) && !is_light && coarse_moves(Spread::of(start, rect), rect) > 0) {
    if (suits_sweeps(rect)) {
      shared.run(1, [&](WorkerBudget& worker) { Sweeper(nearer, rect, worker).run(); });
    }
    // Up to this width, the sweeps leave too little for a coarse pass to gain.
    if (std::min(rect.width, rect.height) > 4) {
      const double nodes = Pace::nodes_within(for_each_solver(pace.left()), likely_beam_rate);
      bring_near_home(nearer, rect, shared, pace.left() * coarse_share(nearer, rect, nodes),
                      random);
    }
  }

  std::vector<Grid> grids(solvers, nearer);
  const Allowance each = for_each_solver(pace.left());
  const std::uint64_t seed = random.next();
  for_each_with_beam<PlacingScore>(shared, solvers, [&](std::size_t index, auto& beam) {
    BandSolver solver(grids[index], beam, each, seed + index);
    if (!is_light || suits_one_beam(rect) || !solver.solve_at_once(rect, stretch_weights)) {
      solver.solve(rect);
    }
  });

  const auto is_solved = [](const Grid& grid) { return grid.manhattan() == 0; };
  if (std::none_of(grids.begin(), grids.end(), is_solved)) {
    construct(grids[0], unsolved_part(grids[0]), lease, [] { return true; });
  }
  std::optional<std::vector<tiles::Move>> best;
  for (Grid& grid : grids) {
    if (is_solved(grid) && (!best || grid.moves().size() < best->size())) best = grid.take_moves();
  }
  return best;
}

}  // namespace wend::detail
