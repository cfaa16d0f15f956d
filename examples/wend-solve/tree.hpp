// The first levels of a board's search, for --tree.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "support/files.hpp"
#include "wend-solve/request.hpp"
#include "wend/core/search_tree.hpp"
#include "wend/tiles/io/write.hpp"

namespace solving {

class TreePicture {
  using Board = wend::tiles::Board<>;
  using Move = wend::tiles::Move;

 public:
  /// Keeps to a quarter of the memory limit, and to what can be drawn in a moment.
  TreePicture(const Request& request, const cli::PlacedBoard& given)
      : request_(&request),
        // A node's board is held twice. As text it takes up to 8 bytes a cell, in a string that
        // doubles.
        node_bytes_(24 * given.board.tiles().size() + 400),
        max_nodes_(std::clamp<std::uint64_t>(
            std::min<std::uint64_t>(request.limits.max_bytes / 4, 256 << 20) / node_bytes_, 1,
            1000)),
        tree_(given.board, request.tree_levels, max_nodes_) {
    if (request.methods[0].strategy == wend::tiles::StrategyChoice::bidirectional) {
      tree_.add_root(given.goal.board(given.board.shape()));
    }
  }

  /// The most that it takes while the search runs. Its text is made after that.
  [[nodiscard]] std::uint64_t max_bytes() const { return max_nodes_ * node_bytes_ / 3; }

  void on_generate(const Board& parent, Move move, const Board& child) {
    tree_.on_generate(parent, move, child);
  }

  void write(const wend::tiles::Answer& answer) {
    tree_.mark(answer.actions);
    const auto rows = [](const Board& board) { return draw_rows(board); };
    const auto letter = [&](Move move) {
      return to_letters({&move, 1}, request_->notation.moves_of);
    };
    cli::write_file(request_->tree_file, tree_.dot(rows, letter));
  }

 private:
  const Request* request_;
  std::uint64_t node_bytes_;
  std::size_t max_nodes_;
  wend::SearchTree<Board, Move> tree_;
};

}  // namespace solving
