// One solution of a large board by beams, with a given effort.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/tiles/large/peel.hpp"
#include "wend/tiles/large/stir.hpp"

namespace wend::detail {

inline double likely_moves(const Grid& grid) {
  const auto distance = static_cast<double>(grid.manhattan());
  return 1.4 * distance + 3 * std::min<double>(unsolved_part(grid).cells(), distance) + 1;
}

/// Gives `construct` a budget of its own, which only memory limits.
struct Finisher : Budget {
  using Budget::Budget;
  [[nodiscard]] static bool proceed() { return true; }
};

/// Stirs on all threads; then each peels in a way of its own, and the shortest wins. What a limit
/// leaves undone is constructed. Nothing if memory does not suffice.
inline std::optional<std::vector<tiles::Move>> solve_in_stages(const Grid& start, Gang& gang,
                                                               Effort effort, Random& random) {
  constexpr int most_peelers = 8;
  const int peelers = std::min(gang.threads(), most_peelers);
  Budget& budget = gang.budget();
  const std::uint64_t grid_bytes =
      Grid::bytes(start.shape()) + 3 * static_cast<std::uint64_t>(likely_moves(start));
  Lease lease(budget);
  const std::uint64_t bytes = static_cast<std::uint64_t>(peelers + 1) * grid_bytes;
  if (bytes > budget.free_bytes() / 2 || !lease.take(bytes)) return std::nullopt;

  const Rect rect = unsolved_part(start);
  const Pace pace(effort, likely_beam_rate, gang.spent());
  Grid stirred = start;
  // A board that is nearly solved has few tiles for a beam to get wrong, however large it is.
  const bool is_light =
      rect.cells() <= PlacingScore::most_cells && start.manhattan() <= rect.cells();
  if (!suits_one_beam(rect) && !is_light && std::min(rect.width, rect.height) > 2) {
    // Stirring makes most of the moves, but a peeler whose beam is narrow keeps stalling.
    constexpr double nodes_to_peel_a_cell = 4000;
    const double moves = stirring_moves(Spread::of(start, rect), rect);
    const double spare =
        1 - nodes_to_peel_a_cell * rect.cells() / effort.each_of(peelers).likely_nodes(1);
    const double share =
        std::min(moves / (moves + 20.0 * rect.cells()), std::clamp(spare, 0.45, 0.7));
    stir(stirred, rect, gang, effort * share, random);
    budget.release(stirred.room());
  }

  std::vector<Grid> grids(static_cast<std::size_t>(peelers), stirred);
  const Effort each = pace.left(gang.spent()).each_of(peelers);
  const std::uint64_t seed = random.next();
  gang.run(grids.size(), [&](Gang::Member& member, const Gang::Next& next) {
    while (const auto job = next()) {
      Peeler peeler(grids[*job], member, each, seed + *job);
      if (!is_light || suits_one_beam(rect) || !peeler.solve_at_once(rect, stretch_weights))
        peeler.solve(rect);
    }
  });

  std::optional<std::vector<tiles::Move>> best;
  const auto is_solved = [](const Grid& grid) { return grid.manhattan() == 0; };
  if (std::none_of(grids.begin(), grids.end(), is_solved)) {
    Finisher finisher({.max_bytes = budget.free_bytes()});
    construct(grids[0], unsolved_part(grids[0]), finisher);
  }
  for (Grid& grid : grids) {
    if (is_solved(grid) && (!best || grid.moves().size() < best->size())) best = grid.take_moves();
  }
  return best;
}

}  // namespace wend::detail
