// The ways to watch moves: board after board, in the terminal, or in a page.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "support/options.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/move.hpp"

namespace wend::tiles {
class HtmlPage;
}

namespace cli {

/// Prints the board, and each move with the board after it. The moves must be legal.
void show_steps(wend::tiles::Board<> board, std::span<const wend::tiles::Move> moves,
                wend::tiles::MovesOf moves_of);

/// --animate, --speed and --html.
class Pictures {
 public:
  void add_to(Options& options);
  /// Throws `wend::Error` before any work is done, if they cannot be shown or written.
  void check() const;
  [[nodiscard]] bool is_wanted() const { return animates_ || !page_file_.empty(); }

  /// Plays the moves, and keeps them for the page.
  void add(const wend::tiles::Board<>& start, std::span<const wend::tiles::Move> moves,
           const wend::tiles::Goal& goal, wend::tiles::MovesOf moves_of,
           const std::string& caption);
  /// Writes the page.
  void finish() const;

 private:
  bool animates_ = false;
  double speed_ = 0;
  std::string page_file_;
  std::shared_ptr<wend::tiles::HtmlPage> page_;
};

}  // namespace cli
