// What a `Solver`'s options come to on a board of a given shape.
#pragma once

#include <string>
#include <utility>

#include "wend/strategies/communicator.hpp"
#include "wend/system/error.hpp"
#include "wend/system/worker_group.hpp"
#include "wend/tiles/shape.hpp"
#include "wend/tiles/solver/options.hpp"
#include "wend/tiles/tables/patterns.hpp"

namespace wend::detail {

inline constexpr int most_cells_for_bfs = 9;
inline constexpr int most_cells_for_quick_proof = 16;

struct Plan {
  tiles::StrategyChoice strategy{};
  tiles::HeuristicChoice heuristic{};
  /// For a search that keeps to one size. `TableSelector` weighs the sizes for the others.
  tiles::TableSize tables{};
  bool needs_fallback = false;  ///< A solution comes first, as the rest may take long.
  bool deepens = false;         ///< It ends with IDA*.

  [[nodiscard]] bool uses_tables() const {
    return takes_heuristic(strategy) && heuristic == tiles::HeuristicChoice::tables;
  }
  [[nodiscard]] bool refines() const {
    return needs_fallback || strategy == tiles::StrategyChoice::anytime;
  }
  [[nodiscard]] bool stores_states() const {
    using enum tiles::StrategyChoice;
    return !deepens && strategy != anytime && strategy != instant;
  }
};

constexpr bool proves(tiles::StrategyChoice strategy) {
  using enum tiles::StrategyChoice;
  return strategy != beam && strategy != instant && strategy != anytime && strategy != dfs &&
         strategy != greedy;
}

/// With the number of threads settled. Throws `Error` if they cannot work together.
inline tiles::SolverOptions checked_options(tiles::SolverOptions options) {
  const auto* cluster = options.cluster;
  options.threads =
      thread_count(cluster != nullptr ? cluster->threads(options.threads) : options.threads);
  if (options.optimal && !proves(options.strategy) &&
      options.strategy != tiles::StrategyChoice::anytime) {
    throw Error("the " + to_string(options.strategy) +
                " strategy cannot prove a solution optimal; use auto or idastar");
  }
  return options;
}

inline tiles::StrategyChoice strategy_for(const tiles::SolverOptions& options, tiles::Shape shape) {
  using enum tiles::StrategyChoice;
  if (options.strategy != automatic) return options.strategy;
  if (shape.cells() <= most_cells_for_bfs) return bfs;
  return options.optimal || shape.cells() <= most_cells_for_quick_proof ? idastar : anytime;
}

/// Only a search that follows its own steps reads the tables quickly.
constexpr bool reads_tables_quickly(tiles::StrategyChoice strategy) {
  using enum tiles::StrategyChoice;
  return strategy != astar && strategy != beam && strategy != greedy;
}

/// `automatic` stands for an estimate of 0. Throws `Error` for tables that the shape cannot have.
inline tiles::HeuristicChoice heuristic_for(const tiles::SolverOptions& options,
                                            tiles::StrategyChoice strategy, tiles::Shape shape) {
  using enum tiles::HeuristicChoice;
  if (strategy == tiles::StrategyChoice::iddfs || strategy == tiles::StrategyChoice::dijkstra) {
    return automatic;
  }
  if (is_single_line(shape) && options.heuristic != misplaced) return manhattan;  // It is exact.
  if (options.heuristic == tables) pattern::check_tables_exist(shape);
  if (options.heuristic != automatic) return options.heuristic;
  const bool wanted = (reads_tables_quickly(strategy) && !options.on_generate) || options.tables;
  return wanted && shape.cells() <= pattern::most_cells ? tables : linear_conflict;
}

inline Plan plan_for(const tiles::SolverOptions& options, tiles::Shape shape) {
  using enum tiles::StrategyChoice;
  const tiles::StrategyChoice strategy = strategy_for(options, shape);
  const bool is_large = shape.cells() > most_cells_for_quick_proof;
  const auto size = is_large && reads_tables_quickly(strategy) ? tiles::TableSize::large
                                                               : tiles::TableSize::small;
  Plan plan{strategy, heuristic_for(options, strategy, shape), options.tables.value_or(size)};
  plan.needs_fallback = strategy == anytime ? plan.uses_tables() : options.optimal && is_large;
  plan.deepens =
      strategy == idastar || strategy == iddfs || (strategy == anytime && options.optimal);
  return plan;
}

}  // namespace wend::detail
