#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "wend/tiles/play.hpp"

namespace wend::tiles {

/// One step of a replay that is more than a list of moves, such as a random walk's.
struct ReplayStep {
  std::optional<Move> move{};  ///< None means a return to the start.
  std::string note{};          ///< Shown with the board after it. It may have several lines.

  /// Throws `Error` for an illegal move.
  void apply(Board<>& board, const Board<>& start) const {
    // NOLINTNEXTLINE(performance-move-const-arg): `play` takes the board by value
    board = move ? play(std::move(board), std::span(&*move, 1)) : start;
  }
};

}  // namespace wend::tiles
