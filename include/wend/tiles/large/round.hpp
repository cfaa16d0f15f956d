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
#include "wend/tiles/large/trail.hpp"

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

enum class LargeMethod : std::uint8_t {
  one_beam,        ///< For all the unsolved part.
  one_wide_beam,   ///< The same on up to about 10x10, given the nodes to make it wide.
  one_light_beam,  ///< The same for a few tiles that are far from home.
  trail,
  bands,  ///< After sweeps and coarse passes.
};

inline LargeMethod method_for(const Grid& grid, Rect rect, double nodes_for_each_solver) {
  constexpr double wide = 1000;
  if (suits_one_beam(rect)) return LargeMethod::one_beam;
  if (suits_trail(grid)) return LargeMethod::trail;
  if (rect.cells() <= PlacingScore::most_cells && grid.manhattan() <= rect.cells()) {
    return LargeMethod::one_light_beam;
  }
  const bool fits = rect.cells() <= 110 && std::max(rect.width, rect.height) <= 12;
  return fits && nodes_for_each_solver >= wide * likely_moves(grid) ? LargeMethod::one_wide_beam
                                                                    : LargeMethod::bands;
}

/// Sweeps if the rectangle is long, and makes coarse passes on all threads.
inline void prepare_for_bands(Grid& grid, Rect rect, SharedBudget& shared, const Pace& pace,
                              double nodes_for_each_solver, Random& random) {
  if (coarse_moves(Spread::of(grid, rect), rect) == 0) return;
  if (suits_sweeps(rect)) {
    shared.run(1, [&](WorkerBudget& worker) { Sweeper(grid, rect, worker).run(); });
  }
  // Up to this width, the sweeps leave too little for a coarse pass to gain.
  if (std::min(rect.width, rect.height) <= 4) return;
  bring_near_home(grid, rect, shared, pace.left() * coarse_share(grid, rect, nodes_for_each_solver),
                  random);
}

/// One thread's part of a round. The grid is solved afterwards, unless a limit came first.
inline void solve_alone(Grid& grid, Rect rect, LargeMethod method, WindowBeam<PlacingScore>& beam,
                        Allowance allowance, std::uint64_t seed) {
  if (method == LargeMethod::trail) {
    const auto moves = TrailSolver(grid, beam, allowance, seed).solve();
    if (moves) std::ranges::for_each(*moves, [&](tiles::Move move) { grid.slide(move); });
    return;
  }
  BandSolver solver(grid, beam, allowance, seed);
  if (method == LargeMethod::one_wide_beam || method == LargeMethod::one_light_beam) {
    if (solver.solve_at_once(rect,
                             method == LargeMethod::one_wide_beam ? wide_weights : stretch_weights))
      return;
    rect = unsolved_part(grid);
  }
  solver.solve(rect);
}

/// Each thread solves the board with its own seed, and the shortest wins. What a limit leaves
/// undone is constructed. Nothing if memory does not suffice.
inline std::optional<std::vector<tiles::Move>> solve_by_beams(const Grid& start,
                                                              SharedBudget& shared,
                                                              Allowance allowance, Random& random) {
  // On a large board the solvers' lengths differ too little to repay more copies of it.
  const int most_solvers = std::max(8, (1 << 18) / start.shape().cells());
  const auto solvers = static_cast<std::size_t>(std::min(shared.threads(), most_solvers));
  const auto for_each_solver = [&](Allowance whole) {
    return Allowance{whole.expanded / solvers, whole.seconds};
  };
  Budget& budget = shared.whole();
  const std::uint64_t grid_bytes =
      Grid::bytes(start.shape()) + 3 * static_cast<std::uint64_t>(likely_moves(start));
  HeapTally memory(&budget);
  const auto take = [&](std::uint64_t bytes) {
    return bytes <= budget.free_bytes() / 2 && memory.add(bytes);
  };
  if (!take((solvers + 1) * grid_bytes)) return std::nullopt;

  const Rect rect = unsolved_part(start);
  const Pace pace(budget, allowance, likely_beam_rate);
  const double nodes = Pace::nodes_within(for_each_solver(allowance), likely_beam_rate);
  LargeMethod method = method_for(start, rect, nodes);
  if (method == LargeMethod::trail && !take(solvers * TrailSolver::bytes(start)))
    method = LargeMethod::bands;
  Grid prepared = start;
  if (method == LargeMethod::bands) prepare_for_bands(prepared, rect, shared, pace, nodes, random);

  std::vector<Grid> grids(solvers, prepared);
  const Allowance each = for_each_solver(pace.left());
  const std::uint64_t seed = random.next();
  for_each_with_beam<PlacingScore>(shared, solvers, [&](std::size_t index, auto& beam) {
    solve_alone(grids[index], rect, method, beam, each, seed + index);
  });

  const auto is_solved = [](const Grid& grid) { return grid.manhattan() == 0; };
  if (std::none_of(grids.begin(), grids.end(), is_solved)) {
    construct(grids[0], unsolved_part(grids[0]), memory, [] { return true; });
  }
  std::optional<std::vector<tiles::Move>> best;
  for (Grid& grid : grids) {
    if (is_solved(grid) && (!best || grid.moves().size() < best->size())) best = grid.take_moves();
  }
  return best;
}

}  // namespace wend::detail
