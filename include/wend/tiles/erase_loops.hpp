#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/strategies/walk/tabu_list.hpp"
#include "wend/tiles/play.hpp"
#include "wend/tiles/puzzle.hpp"

namespace wend::tiles {

/// The moves without those between two visits to one board, earliest loop first: a path to the same
/// end on which no board repeats. Takes about 100 bytes a move, whatever the board's size.
/// Nothing if a limit is reached; a move counts as an expansion. Throws `Error` at an illegal move.
inline std::optional<std::vector<Move>> erase_loops(const Board<>& start,
                                                    std::span<const Move> moves,
                                                    Limits limits = {}) {
  const Puzzle<> puzzle(start.shape());
  play(start, moves);
  detail::Budget budget(std::move(limits));
  if (moves.size() > detail::RecentSet<Move>::max_capacity) return std::nullopt;
  if (!budget.reserve(moves.size() * (sizeof(std::uint32_t) + sizeof(Move)))) return std::nullopt;

  // When the board that stands after so many moves is next met; 0 if never.
  std::vector<std::uint32_t> next_visit(moves.size() + 1);
  detail::ActionTabuList<Puzzle<>> recent(puzzle, start, moves.size(), budget);
  for (std::size_t made = 0; made < moves.size(); ++made) {
    if (!budget.proceed()) return std::nullopt;
    if (const std::size_t age = recent.age_of(moves[made]); age > 0) {
      next_visit[made - age] = static_cast<std::uint32_t>(made + 1);
    }
    recent.take(moves[made]);
    ++budget.stats().expanded;
  }
  if (budget.stopped()) return std::nullopt;

  std::vector<Move> kept;
  for (std::size_t made = 0;; ++made) {
    while (next_visit[made] != 0) made = next_visit[made];
    if (made == moves.size()) return kept;
    kept.push_back(moves[made]);
  }
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
