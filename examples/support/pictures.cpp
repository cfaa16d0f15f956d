#include "support/pictures.hpp"

#include <algorithm>
#include <cctype>

#include "support/animation.hpp"
#include "support/output.hpp"
#include "support/signals.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/pictures/html_page.hpp"

namespace cli {

namespace tiles = wend::tiles;

namespace {

std::string goal_in_words(const PlacedBoard& given) {
  constexpr int most_cells_to_list = 100;
  const tiles::Board<> goal = given.goal.board(given.board.shape());
  const auto is = [&](const tiles::Goal& named) { return named.board(goal.shape()) == goal; };
  const std::string order = is(tiles::Goal::blank_last())    ? "in order, with the blank last"
                            : is(tiles::Goal::blank_first()) ? "in order, with the blank first"
                            : is(tiles::Goal::spiral())      ? "in a clockwise spiral"
                                                             : "as they were given";
  return "The goal has the tiles " + order +
         (goal.cells() <= most_cells_to_list ? ": " + to_string(goal) + '.' : ".");
}

/// The lines of a caption that follow its first.
std::string explanation(const PlacedBoard& given, const std::string& reason) {
  return reason.empty() ? "" : '\n' + reason + '\n' + goal_in_words(given);
}

}  // namespace

std::string sentence(std::string clause) {
  clause[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(clause[0])));
  return clause + '.';
}

std::string unsolvable_in_words(const PlacedBoard& given) {
  return "No moves lead from this board to the goal: " +
         explain_unsolvable(given.board, given.goal) + '.';
}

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
                   const std::string& result, const std::string& reason) {
  // Three moves take a byte on the page, and each takes one while it is being added.
  add_to_page(
      given, result + explanation(given, reason), moves.size() / 3, moves.size(),
      [&](const std::string& caption) { page_->add(given.board, moves, given.goal, caption); });
  if (!animates_ || interrupted()) return;
  flush();
  animate(given.board, moves, given.goal, {speed_, moves_of_, stop_token()});
}

void Pictures::add_unsolved(const PlacedBoard& given, const std::string& result,
                            const std::string& reason) {
  add_to_page(given, result + explanation(given, reason), 0, 0, [&](const std::string& caption) {
    page_->add(given.board, {}, given.goal, caption);
  });
}

void Pictures::add_invalid(const std::string& cause, const std::string& title) {
  if (!page_) return;
  add_message(std::to_string(++entries_) + ". " +
              (title.empty() ? "Invalid" : title + ": invalid") + '\n' + cause);
}

void Pictures::add_steps(const PlacedBoard& given, std::span<const tiles::ReplayStep> steps,
                         const std::string& result) {
  std::uint64_t bytes = steps.size();
  for (const tiles::ReplayStep& step : steps)
    bytes += step.note.empty() ? 0 : step.note.size() + 24;
  add_to_page(given, result, bytes, 0, [&](const std::string& caption) {
    page_->add_steps(given.board, steps, given.goal, caption);
  });
}

void Pictures::play_steps(const PlacedBoard& given,
                          std::span<const tiles::ReplayStep> steps) const {
  flush();
  animate(given.board, steps, given.goal, {speed_, moves_of_, stop_token()});
}

/// Joining the page's text holds it three times.
bool Pictures::has_room(std::uint64_t bytes, std::uint64_t passing_bytes) const {
  return !is_full_ && 3 * (page_bytes_ + bytes) + passing_bytes <= max_bytes_;
}

/// Once not even a message fits, no more entries follow, so that each keeps its board's number.
void Pictures::add_message(const std::string& caption) {
  const std::uint64_t bytes = caption.size() + 20;
  is_full_ = !has_room(bytes, 0);
  if (is_full_) return;
  page_->add_message(caption);
  page_bytes_ += bytes;
}

void Pictures::add_to_page(const PlacedBoard& given, const std::string& result,
                           std::uint64_t move_bytes, std::uint64_t passing_bytes,
                           const std::function<void(const std::string&)>& add) {
  if (!page_) return;
  const std::string caption = std::to_string(++entries_) + ". " +
                              (given.title.empty() ? given.place : given.title) + ": " + result;
  const std::uint64_t bytes = move_bytes + 16 * given.board.tiles().size() + caption.size() + 100;
  if (!has_room(bytes, passing_bytes)) {
    message(given.place + " is left out of " + page_file_ + ", which would pass the memory limit");
    code_ = worst(code_, Exit::limit);
    return add_message(caption + "\nThe board is left out, at the memory limit.");
  }
  try {
    add(caption);
    page_bytes_ += bytes;
    has_board_ = true;
  } catch (const wend::Error& error) {
    message(given.place + " is left out of " + page_file_ + ": " + error.what());
    code_ = Exit::error;
    add_message(caption + "\nThe board is left out: " + error.what() + '.');
  }
}

Exit Pictures::finish() const {
  if (page_ && !has_board_) {
    message("there are no boards to show, so " + page_file_ + " is not written");
  } else if (page_) {
    write_file(page_file_, page_->html());
  }
  return code_;
}

}  // namespace cli
