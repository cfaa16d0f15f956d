// What a `Solver` can be asked for, and what it answers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/limits.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/tables/options.hpp"

namespace wend {
class Communicator;
}

namespace wend::tiles {

class Device;

enum class StrategyChoice : std::uint8_t {
  automatic,
  bfs,
  bfs_tree,
  bidirectional,
  astar,
  idastar,
  beam,
  instant,
  anytime,
  dfs,
  iddfs,
  greedy,
  dijkstra,
};
enum class HeuristicChoice : std::uint8_t {
  automatic,
  manhattan,
  linear_conflict,
  tables,
  misplaced
};

struct SolverOptions {
  StrategyChoice strategy = StrategyChoice::automatic;
  HeuristicChoice heuristic = HeuristicChoice::automatic;
  std::optional<TableSize> tables{};  ///< Empty: whichever is fastest, set-up included.
  bool optimal = false;               ///< Prove the shortest solution, however long that takes.
  int threads = 0;                    ///< 0 means every core.
  std::size_t beam_width = 1000;
  std::uint64_t seed = 0;
  std::string cache_folder = default_cache_folder();  ///< Empty: tables are never stored.
  Simd simd = default_simd();
  /// Progress is saved in this file, and resumed from it. Empty: none is kept.
  std::string checkpoint_file{};
  double checkpoint_seconds = 60;  ///< The interval between saves.
  /// An `mpi::Cluster` whose other ranks are in `Solver::serve`; they share each long proof.
  Communicator* cluster = nullptr;
  /// Called for each child that the search looks at. Slows it, and keeps it to one thread.
  std::function<void(const Board<>& parent, Move, const Board<>& child)> on_generate{};
  std::function<void(const Progress&)> on_progress{};
  std::function<void(double fraction)> on_build_progress{};
  /// Told what a user would want to know, such as that a damaged table is being rebuilt.
  std::function<void(const std::string&)> on_message{};
  /// A `cuda::Gpu`, for the large iterations of proofs on tables. In a cluster, give each rank one.
  Device* device = nullptr;
};

struct Answer : Result<Move, std::int64_t> {
  StrategyChoice strategy = StrategyChoice::automatic;  ///< The one that ran.
  double setup_seconds = 0;                             ///< Spent building or loading tables.
  std::optional<HeuristicChoice> heuristic{};           ///< Empty for a strategy that takes none.
  /// Why the device could not go on, if it could not. The solution and the bound still hold.
  std::string device_error{};
  bool from_known_solution = false;  ///< The moves are `Task::known_solution`, shortened.
};

/// A board to solve.
struct Task {
  Board<> board;
  Goal goal{};
  Limits limits{};
  /// Moves that reach the goal, such as a jumble undone; or none. `anytime`, and a proof on more
  /// than 16 cells, then never answer with more. The other strategies do not look at them.
  std::vector<Move> known_solution{};
};

/// Takes the answer to the task of this index. False ends the batch.
using OnAnswer = std::function<bool(std::size_t index, Answer)>;

constexpr bool takes_heuristic(StrategyChoice strategy) {
  using enum StrategyChoice;
  return strategy == automatic || strategy == astar || strategy == idastar || strategy == beam ||
         strategy == anytime || strategy == greedy;
}

}  // namespace wend::tiles

namespace wend::detail {

// The choices' names, in the order of their values.
inline constexpr std::array<std::string_view, 13> strategy_names{
    "auto",    "bfs",     "bfs-tree", "bidirectional", "astar",  "idastar", "beam",
    "instant", "anytime", "dfs",      "iddfs",         "greedy", "dijkstra"};
inline constexpr std::array<std::string_view, 5> heuristic_names{
    "auto", "manhattan", "linear-conflict", "tables", "misplaced"};

template <>
inline constexpr bool printable<tiles::StrategyChoice> = true;
template <>
inline constexpr bool printable<tiles::HeuristicChoice> = true;
template <>
inline constexpr bool printable<tiles::Answer> = true;

}  // namespace wend::detail

namespace wend::tiles {

inline std::string to_string(StrategyChoice choice) {
  return std::string(detail::strategy_names[static_cast<std::size_t>(choice)]);
}
inline std::string to_string(HeuristicChoice choice) {
  return std::string(detail::heuristic_names[static_cast<std::size_t>(choice)]);
}
}  // namespace wend::tiles
