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
#include <vector>

#include "wend/core/ranking.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/tiles/legal_moves.hpp"
#include "wend/tiles/solver/plan.hpp"

namespace wend::detail {

/// The puzzle on any shape of a few cells, with each tile named by the cell in which it began.
struct Rearranging {
  struct State {
    std::uint64_t names = 0;  ///< Four bits a cell.
    int blank = 0;
  };
  using Action = tiles::Move;
  using Cost = int;

  [[nodiscard]] static bool is_goal(State /*state*/) { return false; }
  template <class Add>
  void actions(const State& state, Add&& add) const {
    for (const tiles::Move move : legal_moves(shape, state.blank, nullptr)) add(move);
  }
  void apply(State& state, Action move) const {
    const int from = state.blank + blank_step(shape, move);
    const std::uint64_t swap = (state.names >> 4 * from ^ state.names >> 4 * state.blank) & 15;
    state = {state.names ^ swap << 4 * from ^ swap << 4 * state.blank, from};
  }
  void undo(State& state, Action move) const { apply(state, inverse(move)); }
  [[nodiscard]] static Action inverse(Action move) { return tiles::inverse(move); }
  [[nodiscard]] std::size_t rank(State state) const {
    const auto name_at = [&](std::size_t cell) { return state.names >> 4 * cell & 15; };
    return static_cast<std::size_t>(rank_permutation(std::size_t(shape.cells()), name_at));
  }
  [[nodiscard]] std::size_t state_count() const {
    return static_cast<std::size_t>(permutation_count(std::size_t(shape.cells())));
  }

  tiles::Shape shape;
};

/// The tree for one shape and blank. It is the observer of the search that grows it.
class SharedTree {
  using State = Rearranging::State;

 public:
  SharedTree(tiles::Shape shape, int blank)
      : problem_{shape}, root_{0, blank}, by_rank_(problem_.state_count()) {
    for (int cell = 0; cell < shape.cells(); ++cell) root_.names |= std::uint64_t(cell) << 4 * cell;
    by_rank_[problem_.rank(root_)] = so_far_;
  }

  [[nodiscard]] const Rearranging& problem() const { return problem_; }
  [[nodiscard]] State root() const { return root_; }

  void on_expand(State /*state*/) { ++so_far_.removed; }
  void on_generate(State /*parent*/, tiles::Move move, State child) {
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
    std::array<std::uint64_t, most_cells_for_bfs> name_of{};
    for (int cell = 0; cell < board.cells(); ++cell) {
      name_of[static_cast<std::size_t>(board[cell])] = std::uint64_t(cell);
    }
    State state{0, goal.blank()};
    for (int cell = 0; cell < goal.cells(); ++cell) {
      state.names |= name_of[static_cast<std::size_t>(goal[cell])] << 4 * cell;
    }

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

  Rearranging problem_;
  State root_;
  std::vector<Counts> by_rank_;
  Counts so_far_{.placed = 1};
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
      if (count_layers(tree.problem(), tree.root(), {.stop = search.limits().stop}, tree)
              .stopped_by)
        return false;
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
