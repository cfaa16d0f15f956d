// From a `Plan` to a strategy that stores its states. Each pairing of a strategy and a form of the
// board costs compile time. So a strategy has the form that takes any board, and a packed one only
// where it is of use on such boards and memory is what limits it.
#pragma once

#include <span>

#include "wend/strategies/a_star.hpp"
#include "wend/strategies/beam.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
#include "wend/strategies/depth_first.hpp"
#include "wend/strategies/greedy.hpp"
#include "wend/tiles/solver/chosen_heuristic.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/relay.hpp"
#include "wend/tiles/solver/shared_trees.hpp"

namespace wend::detail {

/// `Bfs` or `BfsTree`, on a board of a few cells.
template <class Search>
void search_tiny_board(Search& search, tiles::StrategyChoice strategy, SharedTrees& trees) {
  const tiles::Board<>& board = search.starts().front();
  const TinyPuzzle puzzle{board.shape(), TinyPuzzle::state_of(search.problem().goal())};
  const TinyPuzzle::State start = TinyPuzzle::state_of(board);
  TreeRelay relay{search.observer()};
  if (strategy == tiles::StrategyChoice::bfs_tree) {
    search.run_on(puzzle, std::span(&start, 1), relay, BfsTree{});
  } else if (!trees.answer(search)) {
    search.run_on(puzzle, std::span(&start, 1), relay, Bfs{});
    trees.note(board, search.stats());
  }
}

/// False if the strategy has no form for 4x4 boards.
template <class Search>
bool search_fifteen(Search& search, const Plan& plan, const tiles::PatternTables* tables) {
  using enum tiles::StrategyChoice;
  const tiles::Puzzle<4> puzzle(search.problem().goal());
  const tiles::Board<4> start(search.starts().front());
  const auto run = [&](const auto& strategy) {
    search.run_on(puzzle, std::span(&start, 1), search.observer(), strategy);
    return true;
  };
  switch (plan.strategy) {
    case bfs: return run(Bfs{});
    case bidirectional: return run(Bidirectional{puzzle.goal()});
    case astar:
    case dijkstra: return run(AStar{ChosenHeuristic(puzzle, plan.heuristic, tables)});
    default: return false;
  }
}

template <class Search>
void search_any_board(Search& search, const Plan& plan, const tiles::PatternTables* tables) {
  using enum tiles::StrategyChoice;
  const tiles::Puzzle<>& puzzle = search.problem();
  ChildRelay relay{search.observer()};
  const auto run = [&](const auto& strategy) {
    search.run_on(puzzle, search.starts(), relay, strategy);
  };
  const auto heuristic = [&] { return ChosenHeuristic(puzzle, plan.heuristic, tables); };
  // These two take any score and so prove nothing from it, but no tile heuristic overestimates.
  if (plan.strategy == greedy || plan.strategy == beam) {
    search.raise_bound(heuristic()(search.starts().front()));
  }
  switch (plan.strategy) {
    case bfs: return run(Bfs{});
    case bfs_tree: return run(BfsTree{});
    case bidirectional: return run(Bidirectional{puzzle.goal()});
    case dfs: return run(DepthFirst{});
    case greedy: return run(Greedy{heuristic()});
    case beam: return run(Beam{heuristic(), relay.options->beam_width});
    default: return run(AStar{heuristic()});
  }
}

/// Runs the plan's strategy as a stage.
template <class Search>
void run_graph_search(Search& search, const Plan& plan, const tiles::PatternTables* tables,
                      SharedTrees& trees) {
  using enum tiles::StrategyChoice;
  const tiles::Shape shape = search.problem().goal().shape();
  if (!search.observer().options->on_generate) {
    if ((plan.strategy == bfs || plan.strategy == bfs_tree) &&
        shape.cells() <= most_cells_for_bfs) {
      return search_tiny_board(search, plan.strategy, trees);
    }
    if (shape == tiles::Shape{4, 4} && search_fifteen(search, plan, tables)) return;
  }
  search_any_board(search, plan, tables);
}

}  // namespace wend::detail
