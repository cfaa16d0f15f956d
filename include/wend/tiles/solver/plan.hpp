// What `automatic` stands for on a board of a given shape.
#pragma once

#include <string>

#include "wend/core/error.hpp"
#include "wend/tiles/shape.hpp"
#include "wend/tiles/solver/options.hpp"

namespace wend::detail {

inline constexpr int most_cells_for_bfs = 9;
inline constexpr int most_cells_for_quick_proof = 16;
inline constexpr int most_cells_for_tables = 25;

struct Plan {
  tiles::StrategyChoice strategy;
  tiles::HeuristicChoice heuristic;
  tiles::TableSize long_proof_tables;  ///< For a proof that is saved or shared.
};

constexpr bool proves(tiles::StrategyChoice strategy) {
  using enum tiles::StrategyChoice;
  return strategy != beam && strategy != instant && strategy != anytime;
}

constexpr bool is_single_line(tiles::Shape shape) { return shape.width == 1 || shape.height == 1; }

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
  const bool large = options.tables == tiles::TableChoice::automatic
                         ? shape.cells() > most_cells_for_quick_proof
                         : options.tables == tiles::TableChoice::large;
  Plan plan{strategy_for(options, shape), options.heuristic,
            large ? tiles::TableSize::large : tiles::TableSize::small};
  const bool has_tables = shape.cells() <= most_cells_for_tables;
  if (is_single_line(shape)) {
    plan.heuristic = HeuristicChoice::manhattan;  // It is exact there.
  } else if (plan.heuristic == HeuristicChoice::tables && !has_tables) {
    throw Error("pattern tables are for boards of up to " + std::to_string(most_cells_for_tables) +
                " cells, not " + to_string(shape) + "; use the linear-conflict heuristic");
  } else if (plan.heuristic == HeuristicChoice::automatic) {
    // Only a depth-first search that follows its own steps reads the tables quickly.
    const bool suits = plan.strategy != tiles::StrategyChoice::astar &&
                       plan.strategy != tiles::StrategyChoice::beam && !options.on_generate;
    const bool wanted = suits || options.tables != tiles::TableChoice::automatic;
    plan.heuristic =
        has_tables && wanted ? HeuristicChoice::tables : HeuristicChoice::linear_conflict;
  }
  return plan;
}

}  // namespace wend::detail
