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
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/tiles/packing.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/solver/plan.hpp"

namespace wend::detail {

class SharedTree {
 public:
  SharedTree(tiles::Shape shape, int blank) : shape_(shape), by_rank_(factorial(shape.cells())) {
    nodes_.reserve(by_rank_.size() / 2);
    Arrangement root = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) root |= Arrangement(cell) << 4 * cell;
    place({root, 0, 0, static_cast<std::uint8_t>(blank), {}});
  }

  /// The board must be solvable, and have this tree's shape and blank.
  tiles::Answer solve(const tiles::Board<>& board, const tiles::Board<>& goal) {
    std::array<Arrangement, most_cells_for_bfs> origin{};
    for (int cell = 0; cell < board.cells(); ++cell) {
      origin[static_cast<std::size_t>(board[cell])] = Arrangement(cell);
    }
    Arrangement target = 0;
    for (int cell = 0; cell < goal.cells(); ++cell) {
      target |= origin[static_cast<std::size_t>(goal[cell])] << 4 * cell;
    }
    const std::uint32_t& placed = by_rank_[rank(target)];
    while (placed == 0) expand_next();

    tiles::Answer answer;
    const Node& found = nodes_[placed - 1];
    const std::uint64_t removed = placed == 1 ? 0 : found.parent + 1;
    answer.stats = {removed, found.generated, placed, removed, bytes(), 0};
    answer.actions.reserve(32);
    for (std::uint32_t at = placed - 1; at != 0; at = nodes_[at].parent) {
      answer.actions.push_back(nodes_[at].move);
    }
    std::reverse(answer.actions.begin(), answer.actions.end());
    answer.status = Status::solved;
    answer.cost = answer.lower_bound = static_cast<std::int64_t>(answer.actions.size());
    answer.optimal = true;
    return answer;
  }

 private:
  /// Four bits a cell: the cell in which its tile, or the blank, began.
  using Arrangement = std::uint64_t;

  struct Node {
    Arrangement arrangement;
    std::uint32_t parent;
    std::uint32_t generated;  // When it was placed.
    std::uint8_t blank;
    tiles::Move move;
  };

  [[nodiscard]] std::uint64_t bytes() const {
    return nodes_.size() * sizeof(Node) + by_rank_.size() * sizeof(std::uint32_t);
  }

  [[nodiscard]] std::size_t rank(Arrangement arrangement) const {
    // Four bits for each number: how many smaller ones are still to come.
    std::uint64_t smaller = 0x876543210;
    std::size_t rank = 0;
    for (int left = shape_.cells(); left > 1; --left, arrangement >>= 4) {
      const auto shift = 4 * (arrangement & 15);
      rank = rank * static_cast<std::size_t>(left) + (smaller >> shift & 15);
      smaller -= std::uint64_t{0x111111110} << shift;
    }
    return rank;
  }

  void place(const Node& node) {
    std::uint32_t& placed = by_rank_[rank(node.arrangement)];
    if (placed != 0) return;
    nodes_.push_back(node);
    placed = static_cast<std::uint32_t>(nodes_.size());
  }

  void expand_next() {
    const Node node = nodes_[expanded_];
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(shape_, node.blank, move)) continue;
      if (expanded_ != 0 && move == inverse(node.move)) continue;
      const int from = node.blank + blank_step(shape_, move);
      const Arrangement swap =
          (node.arrangement >> 4 * from ^ node.arrangement >> 4 * node.blank) & 15;
      place({node.arrangement ^ swap << 4 * from ^ swap << 4 * node.blank, expanded_, ++generated_,
             static_cast<std::uint8_t>(from), move});
    }
    ++expanded_;
  }

  tiles::Shape shape_;
  std::vector<Node> nodes_;             // In the order of placing.
  std::vector<std::uint32_t> by_rank_;  // Places, counted from 1.
  std::uint32_t expanded_ = 0;
  std::uint32_t generated_ = 0;
};

class SharedTrees {
 public:
  /// False if the board needs a search of its own: it is the first of its kind, its children are
  /// being watched, or a limit might have ended that search.
  bool answer(Attempt& attempt) {
    constexpr std::uint64_t bytes_of_all_trees = std::uint64_t{64} << 20;
    constexpr double seconds_of_a_tree = 0.1;
    const tiles::Board<>& board = attempt.board();
    const Limits& limits = attempt.limits();
    if (board.cells() > most_cells_for_bfs || is_single_line(board.shape()) ||
        attempt.options().on_generate || limits.max_bytes < bytes_of_all_trees ||
        limits.max_seconds < seconds_of_a_tree || limits.stop.stop_requested()) {
      return false;
    }
    const auto [entry, first] = trees_.try_emplace({board.width(), board.height(), board.blank()});
    if (first) return false;

    const Stopwatch clock;
    if (!entry->second) entry->second.emplace(board.shape(), board.blank());
    tiles::Answer found = entry->second->solve(board, attempt.puzzle().goal());
    if (found.stats.expanded > limits.max_expanded) return false;
    found.stats.seconds = clock.seconds();
    attempt.answer() = std::move(found);
    return true;
  }

 private:
  std::map<std::array<int, 3>, std::optional<SharedTree>> trees_;
};

}  // namespace wend::detail
