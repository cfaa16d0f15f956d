// What `automatic` stands for on a board of a given shape.
#pragma once

#include <string>

#include "wend/core/error.hpp"
#include "wend/tiles/shape.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail {

inline constexpr int most_cells_for_bfs = 9;
inline constexpr int most_cells_for_quick_proof = 16;

struct Plan {
  tiles::StrategyChoice strategy;
  tiles::HeuristicChoice heuristic;
  /// For a search that keeps to one size. `TableStock` weighs the sizes for the others.
  tiles::TableSize tables;
};

constexpr bool proves(tiles::StrategyChoice strategy) {
  using enum tiles::StrategyChoice;
  return strategy != beam && strategy != instant && strategy != anytime && strategy != dfs &&
         strategy != greedy;
}

inline tiles::StrategyChoice strategy_for(const tiles::SolverOptions& options, tiles::Shape shape) {
  using tiles::StrategyChoice;
  if (options.strategy != StrategyChoice::automatic) return options.strategy;
  if (shape.cells() <= most_cells_for_bfs) return StrategyChoice::bfs;
  const bool wants_proof = options.optimal || shape.cells() <= most_cells_for_quick_proof;
  return wants_proof ? StrategyChoice::idastar : StrategyChoice::anytime;
}

/// Throws `Error` if the options ask for tables that the shape cannot have.
inline Plan plan_for(const tiles::SolverOptions& options, tiles::Shape shape) {
  using tiles::HeuristicChoice;
  const tiles::StrategyChoice strategy = strategy_for(options, shape);
  // Only a depth-first search that follows its own steps reads the tables quickly.
  const bool reads_quickly = strategy != tiles::StrategyChoice::astar &&
                             strategy != tiles::StrategyChoice::beam &&
                             strategy != tiles::StrategyChoice::greedy;
  const bool is_long = reads_quickly && shape.cells() > most_cells_for_quick_proof;
  Plan plan{strategy, options.heuristic,
            options.tables.value_or(is_long ? tiles::TableSize::large : tiles::TableSize::small)};
  if (strategy == tiles::StrategyChoice::iddfs || strategy == tiles::StrategyChoice::dijkstra) {
    plan.heuristic = HeuristicChoice::automatic;  // An estimate of 0.
  } else if (is_single_line(shape) && plan.heuristic != HeuristicChoice::misplaced) {
    plan.heuristic = HeuristicChoice::manhattan;  // It is exact there.
  } else if (plan.heuristic == HeuristicChoice::tables) {
    pattern::check_tables_exist(shape);
  } else if (plan.heuristic == HeuristicChoice::automatic) {
    const bool wanted = (reads_quickly && !options.on_generate) || options.tables;
    plan.heuristic = wanted && shape.cells() <= pattern::most_cells
                         ? HeuristicChoice::tables
                         : HeuristicChoice::linear_conflict;
  }
  return plan;
}

}  // namespace wend::detail
