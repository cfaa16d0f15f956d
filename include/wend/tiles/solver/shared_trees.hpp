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

#include "wend/core/budget.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/tiles/packing.hpp"
#include "wend/tiles/solver/attempt.hpp"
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
  [[nodiscard]] std::uint64_t rank(State state) const {
    return rank_permutation(std::size_t(shape.cells()),
                            [&](std::size_t cell) { return state.names >> 4 * cell & 15; });
  }
  [[nodiscard]] std::uint64_t state_count() const {
    return permutation_count(std::size_t(shape.cells()));
  }

  tiles::Shape shape;
};

/// A template, so that only a file which solves a board pays for compiling its search.
template <class Problem = Rearranging>
class SharedTree {
  using State = typename Problem::State;

 public:
  /// Not `is_whole` if memory ran out.
  SharedTree(tiles::Shape shape, int blank) : problem_{shape}, by_rank_(problem_.state_count()) {
    State root{0, blank};
    for (int cell = 0; cell < shape.cells(); ++cell) root.names |= std::uint64_t(cell) << 4 * cell;
    by_rank_[problem_.rank(root)] = so_far_;
    is_whole_ = !count_layers(problem_, root, {}, *this).stopped_by;
  }

  [[nodiscard]] bool is_whole() const { return is_whole_; }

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
  [[nodiscard]] tiles::Answer solve(const tiles::Board<>& board, const tiles::Board<>& goal) const {
    std::array<std::uint64_t, most_cells_for_bfs> name_of{};
    for (int cell = 0; cell < board.cells(); ++cell) {
      name_of[static_cast<std::size_t>(board[cell])] = std::uint64_t(cell);
    }
    State state{0, goal.blank()};
    for (int cell = 0; cell < goal.cells(); ++cell) {
      state.names |= name_of[static_cast<std::size_t>(goal[cell])] << 4 * cell;
    }

    tiles::Answer answer;
    Counts at = by_rank_[problem_.rank(state)];
    answer.stats = {at.removed, at.generated, at.placed, at.removed, by_rank_.size() * sizeof at,
                    0};
    answer.actions.reserve(32);
    for (; at.placed != 1; at = by_rank_[problem_.rank(state)]) {
      answer.actions.push_back(at.last);
      problem_.undo(state, at.last);
    }
    std::reverse(answer.actions.begin(), answer.actions.end());
    answer.status = Status::solved;
    answer.cost = answer.lower_bound = std::ssize(answer.actions);
    answer.optimal = true;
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

  Problem problem_;
  std::vector<Counts> by_rank_;
  Counts so_far_{.placed = 1};
  bool is_whole_ = false;
};

class SharedTrees {
 public:
  /// False if the board needs a search of its own: its kind has not yet paid for a tree, its
  /// children are being watched, or a limit might have ended that search.
  template <class Tree = SharedTree<>>
  bool answer(Attempt& attempt) {
    constexpr std::uint64_t bytes_of_all_trees = std::uint64_t{64} << 20;
    constexpr double seconds_of_a_tree = 0.1;
    const tiles::Board<>& board = attempt.board();
    const Limits& limits = attempt.limits();
    if (!has_tree(board) || attempt.options().on_generate ||
        limits.max_bytes < bytes_of_all_trees || limits.max_seconds < seconds_of_a_tree ||
        limits.stop.stop_requested()) {
      return false;
    }
    Kind& kind = kind_of(board);
    if (2 * kind.placed < permutation_count(board.tiles().size())) return false;
    const Stopwatch clock;
    if (!kind.tree) kind.tree = Tree(board.shape(), board.blank());
    if (!kind.tree->is_whole()) return false;
    tiles::Answer found = kind.tree->solve(board, attempt.puzzle().goal());
    if (found.stats.expanded > limits.max_expanded) return false;
    found.stats.seconds = clock.seconds();
    attempt.answer() = std::move(found);
    return true;
  }

  /// Notes a board's own search. A tree is grown once those of its kind have placed as many nodes.
  void note(Attempt& attempt) {
    if (has_tree(attempt.board()))
      kind_of(attempt.board()).placed += attempt.answer().stats.enqueued;
  }

 private:
  struct Kind {
    std::uint64_t placed = 0;
    std::optional<SharedTree<>> tree;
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
