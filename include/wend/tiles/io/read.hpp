// Reads boards as people write them; docs/input.md has the forms.
//
//   auto board = wend::tiles::parse_board("1 2 3/4 6 8/7 _ 5");
#pragma once

#include "wend/system/hide_macros.inc"

#include <memory>

#include "wend/tiles/io/goals.hpp"

namespace wend::tiles {

struct ReadOptions {
  std::string name{};            ///< Begins each message; usually the file's.
  std::optional<Shape> shape{};  ///< Shapes flat lists. A board of another shape is an error.
  std::string shape_name = "ReadOptions::shape";  ///< What messages call `shape`.
  bool pairs = false;                             ///< Each board is followed by its goal.
  std::optional<Goal> goal{};  ///< For boards that have none. A different one is an error.
  std::string goal_name = "ReadOptions::goal";
};

/// A board with what its text says about it.
struct Instance {
  Board<> board;
  std::optional<Goal> goal{};  ///< The text's, or else that of the options.
  std::string title{};
  std::uint64_t line = 0;
  std::string note{};  ///< If not empty, a message about a reading that may not be the one meant.
};

/// Gives a text's boards one at a time, in memory that does not grow with their number.
class BoardReader {
 public:
  explicit BoardReader(TextSource source, ReadOptions options = {})
      : entries_(std::make_unique<detail::io::GoalMatcher>(
            detail::io::Parser(std::move(source), {options.shape, options.shape_name},
                               options.pairs),
            options.pairs)),
        options_(std::move(options)) {
    if (options_.shape) detail::checked_shape(*options_.shape);
  }

  /// The next board with its goal, or nothing at the end. Throws `Error` for a bad board or goal,
  /// or for a text without any; the next call goes on after it.
  std::optional<Instance> next_instance() {
    std::optional<detail::io::Entry> entry = entries_->next();
    if (!entry) return std::nullopt;
    Instance found{take(*entry), entry->goal ? entry->goal : options_.goal, title_, place_.line};
    const Shape shape = found.board.shape();
    if (entry->goal && options_.goal &&
        !(options_.goal->fits(shape) && options_.goal->board(shape) == entry->goal->board(shape))) {
      fail({place_, "the text gives this board another goal than " + options_.goal_name +
                        " does; leave one out"});
    }
    if (entry->note) found.note = entry->note->message(options_.name);
    return found;
  }

  /// As `next_instance`, but gives every board as it comes, also one that is labelled as a goal.
  std::optional<Board<>> next() {
    while (std::optional<detail::io::Entry> entry = entries_->next_entry()) {
      if (!entry->goal) return take(*entry);
    }
    return std::nullopt;
  }

  /// The line, from 1, on which the last board began.
  [[nodiscard]] std::uint64_t line() const { return place_.line; }
  /// The title above the last board or the label before it, if any.
  [[nodiscard]] const std::string& title() const { return title_; }

  /// The next board, which must also be the last. Throws `Error` otherwise.
  Board<> only() {
    std::optional<Board<>> board = next();
    if (!board) fail({{}, "there is no board left"});
    if (next()) fail({place_, "a second board begins; give only one"});
    return std::move(*board);
  }

  /// As `only`, with the board's goal, which may be a second board.
  Instance only_instance() {
    std::optional<Instance> found = next_instance();
    if (!found) fail({{}, "there is no board left"});
    if (next_instance()) fail({place_, "a second board begins; give only one"});
    return std::move(*found);
  }

 private:
  [[noreturn]] void fail(const detail::io::SyntaxError& error) const {
    throw Error(error.message(options_.name));
  }

  Board<> take(detail::io::Entry& entry) {
    place_ = entry.place;
    title_ = std::move(entry.title);
    if (entry.error) fail(*entry.error);
    return std::move(*entry.board);
  }

  std::unique_ptr<detail::io::GoalMatcher> entries_;
  ReadOptions options_;
  detail::io::Place place_;
  std::string title_;
};

/// Throws `Error` unless the text holds exactly one board.
inline Board<> parse_board(std::string_view text, ReadOptions options = {}) {
  return BoardReader(TextSource(text), std::move(options)).only();
}

/// `N` or `WxH`, columns by rows. Throws `Error` for anything else, or a size beyond the limits.
inline Shape parse_shape(std::string_view text) {
  const auto shape = detail::io::shape_of(text);
  if (!shape) throw Error(detail::io::in_quotes(text) + " is not a size such as 4 or 5x3");
  try {
    return detail::io::within_limits(*shape, {});
  } catch (const detail::io::SyntaxError& error) {
    throw Error(error.cause);
  }
}

/// `blank-last`, `blank-first`, `spiral` or a board. Throws `Error` for anything else.
inline Goal parse_goal(std::string_view text, ReadOptions options = {}) {
  if (auto goal = named_goal(text)) return std::move(*goal);
  if (text.find_first_of("0123456789") == text.npos) {
    throw Error(detail::io::not_a_goal(text));
  }
  return parse_board(text, std::move(options));
}

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
