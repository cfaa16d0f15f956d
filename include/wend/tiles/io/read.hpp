// Reads boards as people write them; docs/input.md has the forms.
//
//   auto board = wend::tiles::parse_board("1 2 3/4 6 8/7 _ 5");
#pragma once

#include "wend/system/hide_macros.inc"

#include <memory>

#include "wend/tiles/io/goals.hpp"

namespace wend::tiles {

/// A board with what its text says about it.
struct Instance {
  Board<> board;
  std::optional<Goal> goal{};  ///< The text's, or else that of the options.
  std::string title{};
  std::uint64_t line = 0;
  std::string note{};  ///< If not empty, advice for the user: this board may be meant as a goal.
};

/// Gives a text's boards one at a time, in memory that does not grow with their number.
class BoardReader {
 public:
  explicit BoardReader(TextSource source, ReadOptions options = {})
      : entries_(std::make_unique<detail::io::GoalMatcher>(std::move(source), std::move(options))) {
    if (entries_->options.shape) detail::checked_shape(*entries_->options.shape);
  }

  /// The next board with its goal, or nothing at the end. Throws `Error` for a bad board or goal,
  /// or for a text without any; the next call goes on after it.
  std::optional<Instance> next_instance() {
    std::optional<Entry> entry = has_stopped() ? std::nullopt : entries_->next(true);
    if (!entry) return std::nullopt;
    if (!entry->error && entry->goal && entries_->options.goal &&
        !is_same(*entries_->options.goal, *entry->goal, entry->board->shape())) {
      entry->error = {entry->place, concat({"the text gives this board another goal than ",
                                            entries_->options.goal_name, " does; leave one out"})};
    }
    Instance found{take(*entry), entry->goal ? entry->goal : entries_->options.goal, title_,
                   place_.line};
    if (entries_->was_bare_pair()) found.note = note_on(found.board);
    last_shape_ = found.board.shape();
    return found;
  }

  /// As `next_instance`, but gives every board as it comes, also one that is labelled as a goal.
  /// A goal that is only named would be lost, so it is an error unless it is that of the options.
  std::optional<Board<>> next() {
    while (std::optional<Entry> entry = has_stopped() ? std::nullopt : entries_->next(false)) {
      if (entry->goal && !entry->error) {
        if (!entry->board && *entry->goal == entries_->options.goal.value_or(Goal())) continue;
        entry->error = would_drop(entry->place);
      }
      return take(*entry);
    }
    return std::nullopt;
  }

  /// The line, from 1, on which the last board began, be it good or bad.
  [[nodiscard]] std::uint64_t line() const { return place_.line; }
  /// The title above that board or the label before it, if any.
  [[nodiscard]] const std::string& title() const { return title_; }

  /// The next board, which must also be the last. Throws `Error` otherwise, and if the text gives
  /// it another goal than the options do, or than blank-last.
  Board<> only() {
    Instance found = only_instance();
    if (!entries_->options.goal && found.goal && !is_same(Goal(), *found.goal, found.board.shape()))
      fail(would_drop(place_));
    return std::move(found.board);
  }

  /// As `only`, with the board's goal, which may be a second board.
  Instance only_instance() {
    std::optional<Instance> found = next_instance();
    if (!found) fail({{}, "there is no board left"});
    if (next_instance()) fail({place_, "a second board begins; give only one"});
    return std::move(*found);
  }

 private:
  using Entry = detail::io::Entry;
  using SyntaxError = detail::io::SyntaxError;
  static constexpr auto concat = detail::io::concat;

  /// So many errors in a row show that the text is no file of boards.
  static constexpr int most_errors = 100;

  static bool is_same(const Goal& a, const Goal& b, Shape shape) {
    return a.fits(shape) && b.fits(shape) && a.board(shape) == b.board(shape);
  }

  [[nodiscard]] SyntaxError would_drop(detail::io::Place place) const {
    return {place, concat({"the text states a goal, which would be lost here; read it with "
                           "BoardReader::next_instance, or give the same as ",
                           entries_->options.goal_name})};
  }

  [[nodiscard]] std::string note_on(const Board<>& second) const {
    for (const Goal& goal : {Goal::blank_last(), Goal::blank_first(), Goal::spiral()}) {
      if (last_shape_ != second.shape() || goal.board(second.shape()) != second) continue;
      return SyntaxError{place_, concat({"this is read as a second board; if it is the goal of the "
                                         "first, give ",
                                         entries_->options.pairs_name})}
          .message(entries_->options.name);
    }
    return {};
  }

  /// Says so once, if text is left.
  bool has_stopped() {
    if (errors_in_row_ < most_errors) return false;
    if (errors_in_row_++ > most_errors || entries_->is_at_end()) return true;
    title_.clear();
    fail({{}, concat({"stopped after ", most_errors, " errors in a row; the rest is not read"})});
  }

  [[noreturn]] void fail(const SyntaxError& error) const {
    throw Error(error.message(entries_->options.name));
  }

  Board<> take(Entry& entry) {
    place_ = entry.place;
    title_ = std::move(entry.title);
    errors_in_row_ = entry.error ? errors_in_row_ + 1 : 0;
    if (entry.error) fail(*entry.error);
    return std::move(*entry.board);
  }

  std::unique_ptr<detail::io::GoalMatcher> entries_;
  detail::io::Place place_;
  std::string title_;
  std::optional<Shape> last_shape_;
  std::int64_t errors_in_row_ = 0;
};

/// Throws `Error` unless the text holds exactly one board, and no goal that the caller would miss.
inline Board<> parse_board(std::string_view text, ReadOptions options = {}) {
  return BoardReader(TextSource(text), std::move(options)).only();
}

/// `N` or `WxH`, columns by rows. Throws `Error` for anything else, or a size beyond the limits.
inline Shape parse_shape(std::string_view text) {
  const auto shape = detail::io::shape_of(text);
  if (!shape) throw Error(in_quotes(text) + " is not a size such as 4 or 5x3");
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
