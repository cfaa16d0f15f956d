// The first levels of a board's search, for --tree.
#pragma once

#include <optional>

#include "support/output.hpp"
#include "wend-solve/request.hpp"
#include "wend/core/search_tree.hpp"
#include "wend/tiles/io/write.hpp"

namespace solving {

/// Records the first search, and no later one.
class TreePicture {
  using Board = wend::tiles::Board<>;
  using Move = wend::tiles::Move;

 public:
  /// Makes the solver's options report to it.
  explicit TreePicture(Request& request) : request_(&request) {
    if (request.tree_file.empty()) return;
    is_wanted_ = true;
    request.solver.on_generate = [this](const Board& parent, Move move, const Board& child) {
      if (tree_) tree_->on_generate(parent, move, child);
    };
  }
  TreePicture(const TreePicture&) = delete;
  TreePicture& operator=(const TreePicture&) = delete;

  void begin(const Board& start) {
    if (!is_wanted_) return;
    tree_.emplace(start, request_->tree_levels);
    if (request_->solver.strategy == wend::tiles::StrategyChoice::bidirectional) {
      tree_->add_root(request_->boards.goal().board(start.shape()));
    }
  }

  void end(const wend::tiles::Answer& answer) {
    if (!is_wanted_) return;
    is_wanted_ = false;
    tree_->mark(answer.actions);
    const std::string text =
        tree_->dot([](const Board& board) { return wend::detail::draw_rows(board); },
                   [&](Move move) { return to_letters({&move, 1}, request_->moves_of); });
    tree_.reset();
    cli::write_file(request_->tree_file, text);
  }

 private:
  const Request* request_;
  bool is_wanted_ = false;
  std::optional<wend::SearchTree<Board, Move>> tree_;
};

}  // namespace solving
