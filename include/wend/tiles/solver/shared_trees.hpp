// Breadth-first search never looks at the tiles' numbers, so every small board with its blank in
// the same cell grows the same tree. A batch grows each tree once, noting the counts at each node,
// and answers with the very moves and counts of a fresh search.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/ranking.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/relay.hpp"
#include "wend/tiles/solver/tiny_puzzle.hpp"

namespace wend::detail {

/// The tree for one shape and blank, in which each tile is named by the cell in which it began.
class SharedTree {
  using State = TinyPuzzle::State;

 public:
  SharedTree(tiles::Shape shape, int blank)
      : problem_{shape},
        root_(TinyPuzzle::state_of(shape, blank, [](int cell) { return cell; })),
        by_rank_(problem_.state_count()) {
    by_rank_[problem_.rank(root_)] = so_far_;
  }

  [[nodiscard]] const TinyPuzzle& problem() const { return problem_; }
  [[nodiscard]] State root() const { return root_; }

  void note_expansion() { ++so_far_.removed; }
  [[gnu::noinline]] void note_child(tiles::Move move, State child) {
    ++so_far_.generated;
    Counts& counts = by_rank_[problem_.rank(child)];
    if (counts.placed != 0) return;
    ++so_far_.placed;
    so_far_.last = move;
    counts = so_far_;
  }

  /// The board must be solvable, and have this tree's shape and blank.
  [[nodiscard]] Result<tiles::Move, int> solve(const tiles::Board<>& board,
                                               const tiles::Board<>& goal) const {
    const std::vector<int> name_of = cells_by_tile(board);
    State state = TinyPuzzle::state_of(goal.shape(), goal.blank(), [&](int cell) {
      return name_of[static_cast<std::size_t>(goal[cell])];
    });

    Result<tiles::Move, int> answer;
    Counts at = by_rank_[problem_.rank(state)];
    answer.stats = {at.removed, at.generated, at.placed, at.removed, by_rank_.size() * sizeof at,
                    0};
    answer.actions.reserve(32);
    for (; at.placed != 1; at = by_rank_[problem_.rank(state)]) {
      answer.actions.push_back(at.last);
      problem_.undo(state, at.last);
    }
    std::reverse(answer.actions.begin(), answer.actions.end());
    return answer;
  }

 private:
  /// As they stood when a node was placed, and the move that led to it.
  struct Counts {
    std::uint32_t placed = 0;
    std::uint32_t removed = 0;
    std::uint32_t generated : 24 = 0;
    tiles::Move last : 8 = {};
  };

  TinyPuzzle problem_;
  State root_;
  std::vector<Counts> by_rank_;
  Counts so_far_{.placed = 1};
};

/// The observer of every search of a `TinyPuzzle`, so that growing a tree takes no code of its own.
struct TreeRelay : ProgressRelay {
  SharedTree* growing = nullptr;

  void on_expand(TinyPuzzle::State /*state*/) const {
    if (growing != nullptr) growing->note_expansion();
  }
  void on_generate(TinyPuzzle::State /*parent*/, tiles::Move move, TinyPuzzle::State child) const {
    if (growing != nullptr) growing->note_child(move, child);
  }
};

class SharedTrees {
 public:
  /// False if the board needs a search of its own: its kind has not yet paid for a tree, or a limit
  /// might have ended that search.
  template <class Search>
  bool answer(Search& search) {
    constexpr std::uint64_t bytes_of_all_trees = std::uint64_t{64} << 20;
    constexpr double seconds_of_a_tree = 0.1;
    const tiles::Board<>& board = search.starts().front();
    const Limits& limits = search.limits();
    if (!has_tree(board) || limits.max_bytes < bytes_of_all_trees ||
        limits.max_seconds < seconds_of_a_tree || limits.stop.stop_requested()) {
      return false;
    }
    Kind& kind = kind_of(board);
    if (2 * kind.placed < permutation_count(board.tiles().size())) return false;
    if (!kind.tree) {
      SharedTree tree(board.shape(), board.blank());
      const tiles::SolverOptions silent{.cache_folder = ""};
      TreeRelay relay{{&silent}, &tree};
      const TinyPuzzle::State root = tree.root();
      wend::Search growth(tree.problem(), std::span(&root, 1), {.stop = limits.stop}, relay);
      if (growth.run(Bfs{}) != Status::unsolvable) return false;
      kind.tree = std::move(tree);
    }
    auto found = kind.tree->solve(board, search.problem().goal());
    const std::int64_t length = std::ssize(found.actions);
    if (found.stats.expanded > limits.max_expanded || length > search.max_cost()) return false;
    search.stats() = found.stats;
    search.offer(std::move(found.actions), length);
    search.raise_bound(length);
    return true;
  }

  /// Notes a board's own search. A tree is grown once those of its kind have placed as many nodes.
  void note(const tiles::Board<>& board, const Statistics& stats) {
    if (has_tree(board)) kind_of(board).placed += stats.enqueued;
  }

 private:
  struct Kind {
    std::uint64_t placed = 0;
    std::optional<SharedTree> tree;
  };

  static bool has_tree(const tiles::Board<>& board) {
    return board.cells() <= most_cells_for_bfs && !is_single_line(board.shape());
  }
  Kind& kind_of(const tiles::Board<>& board) {
    return kinds_[{board.width(), board.height(), board.blank()}];
  }

  std::map<std::array<int, 3>, Kind> kinds_;
};

}  // namespace wend::detail
