#include "support/pictures.hpp"

#include <algorithm>

#include "support/animation.hpp"
#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/core/error.hpp"
#include "wend/tiles/pictures/html_page.hpp"

namespace cli {

namespace tiles = wend::tiles;

void Pictures::add_to(Options& options) {
  options.flag("--animate", animates_, "Play the moves in the terminal");
  options.real("--speed", "RATE", speed_, "Moves a second for --animate (default 4, or more)");
  options.text("--html", "FILE", page_file_, "Write a page that plays the moves");
}

void Pictures::prepare(GivenOptions& given, CommandFiles& files, tiles::MovesOf moves_of,
                       std::uint64_t max_bytes) {
  if (animates_ && !can_animate()) {
    throw wend::Error("--animate needs a terminal for its output; try --html FILE");
  }
  if (!animates_) given.ignore({"--speed"}, "without --animate");
  files.add_output("--html", page_file_);
  moves_of_ = moves_of;
  constexpr std::uint64_t always_allowed = 1 << 20;  // Less than the program itself takes.
  max_bytes_ = std::max(max_bytes, always_allowed);
  if (!page_file_.empty())
    page_ = std::make_shared<tiles::HtmlPage>("Sliding-tile puzzle", moves_of);
}

void Pictures::add(const PlacedBoard& given, std::span<const tiles::Move> moves,
                   const std::string& result) {
  add_to_page(given, moves, result);
  if (!animates_ || interrupted()) return;
  flush();
  animate(given.board, moves, given.goal, {speed_, moves_of_, stop_token()});
}

void Pictures::add_unsolved(const PlacedBoard& given, const std::string& result) {
  add_to_page(given, {}, result);
}

void Pictures::add_invalid(const std::string& /*cause*/) {}

void Pictures::add_to_page(const PlacedBoard& given, std::span<const tiles::Move> moves,
                           const std::string& result) {
  if (!page_) return;
  // Three moves take a byte, and a cell up to 16. Joining the page's text holds it three times.
  const std::uint64_t bytes = moves.size() / 3 + 16 * given.board.tiles().size() + 200;
  if (3 * (page_bytes_ + bytes) + moves.size() > max_bytes_) {
    message(given.place + " is left out of " + page_file_ + ", which would pass the memory limit");
    code_ = worst(code_, Exit::limit);
    return;
  }
  try {
    page_->add(given.board, moves, given.goal,
               (given.title.empty() ? given.place : given.title) + ": " + result);
    page_bytes_ += bytes;
  } catch (const wend::Error& error) {
    message(given.place + " is left out of " + page_file_ + ": " + error.what());
    code_ = Exit::error;
  }
}

Exit Pictures::finish() const {
  if (page_ && page_->empty()) {
    message("there are no boards to show, so " + page_file_ + " is not written");
  } else if (page_) {
    write_file(page_file_, page_->html());
  }
  return code_;
}

}  // namespace cli
