#include "support/pictures.hpp"

#include "support/animation.hpp"
#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/core/error.hpp"
#include "wend/core/os.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/pictures/html_page.hpp"

namespace cli {

namespace tiles = wend::tiles;

void show_steps(tiles::Board<> board, std::span<const tiles::Move> moves, tiles::MovesOf moves_of) {
  print(moves.empty() ? "OriginalBoard Moves" : "OriginalBoard Moves ");
  print(to_letters(moves, moves_of) + '\n' + wend::detail::draw_rows(board));
  for (const tiles::Move& move : moves) {
    if (interrupted()) return;
    board.move(move);
    print(to_letters({&move, 1}, moves_of) + "==>\n" + wend::detail::draw_rows(board));
  }
}

void Pictures::add_to(Options& options) {
  options.flag("--animate", animates_, "Play the moves in the terminal");
  options.real("--speed", "RATE", speed_, "Moves a second for --animate (default 4, or more)");
  options.text("--html", "FILE", page_file_, "Write a page that plays the moves");
}

void Pictures::check() const {
  if (!page_file_.empty()) check_writable(page_file_);
  if (animates_ && !can_animate()) {
    throw wend::Error("--animate needs a terminal for its output; try --html FILE");
  }
}

void Pictures::add(const tiles::Board<>& start, std::span<const tiles::Move> moves,
                   const tiles::Goal& goal, tiles::MovesOf moves_of, const std::string& caption) {
  if (!page_file_.empty()) {
    if (!page_) page_ = std::make_shared<tiles::HtmlPage>("Sliding-tile puzzle", moves_of);
    page_->add(start, moves, goal, caption);
  }
  if (!animates_ || interrupted()) return;
  flush();
  animate(start, moves, goal,
          {speed_, wend::detail::os::environment("NO_COLOR").empty(), moves_of, stop_token()});
}

void Pictures::finish() const {
  if (page_) return write_file(page_file_, page_->html());
  if (!page_file_.empty())
    message("there are no moves to show, so " + page_file_ + " is not written");
}

}  // namespace cli
