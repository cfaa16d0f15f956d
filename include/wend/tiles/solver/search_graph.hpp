#pragma once

#include "wend/strategies/a_star.hpp"
#include "wend/strategies/beam.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
#include "wend/strategies/depth_first.hpp"
#include "wend/strategies/greedy.hpp"
#include "wend/tiles/solver/dispatch.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/shared_trees.hpp"

namespace wend::detail {

/// Runs one of the strategies that store their states. `tables` may be null.
template <class = void>
void search_graph(Attempt& attempt, const Plan& plan, const tiles::PatternTables* tables,
                  SharedTrees& trees) {
  const auto distance = [&](const auto& puzzle) {
    return Distance(puzzle, plan.heuristic, tables);
  };
  switch (plan.strategy) {
    case tiles::StrategyChoice::bfs:
      if (trees.answer(attempt)) return;
      run_sized<ChildRelay, 3, 4>(attempt, [](const auto&) { return Bfs{}; });
      return trees.note(attempt);
    case tiles::StrategyChoice::bfs_tree:
      return run_sized<ChildRelay, 3>(attempt, [](const auto&) { return BfsTree{}; });
    case tiles::StrategyChoice::bidirectional:
      return run_sized<ChildRelay, 4>(
          attempt, [](const auto& puzzle) { return Bidirectional{puzzle.goal()}; });
    case tiles::StrategyChoice::dfs: return attempt.run<ChildRelay>(attempt.puzzle(), DepthFirst{});
    case tiles::StrategyChoice::greedy:
      return attempt.run<ChildRelay>(attempt.puzzle(), Greedy{distance(attempt.puzzle())});
    case tiles::StrategyChoice::dijkstra:
    case tiles::StrategyChoice::astar:
      return run_sized<ChildRelay, 4>(attempt,
                                      [&](const auto& puzzle) { return AStar{distance(puzzle)}; });
    default:
      return attempt.run<ChildRelay>(
          attempt.puzzle(), Beam{distance(attempt.puzzle()), attempt.options().beam_width});
  }
}

}  // namespace wend::detail
