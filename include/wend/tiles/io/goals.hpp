// Stage 7, pair: gives each board the goal that goes with it.
#pragma once

#include "wend/tiles/io/parser.hpp"

namespace wend::detail::io {

/// A goal that comes first holds for the boards after it; otherwise it is that of the board before
/// it. In an object, a goal is for that object's boards and no others.
class GoalMatcher {
 public:
  GoalMatcher(Parser parser, bool pairs) : parser_(std::move(parser)), pairs_(pairs) {}

  /// The next entry as it stands in the text, be it a goal or not.
  std::optional<Entry> next_entry() {
    if (ahead_.empty() && !read()) return std::nullopt;
    Entry entry = std::move(ahead_.front());
    ahead_.pop_front();
    goals_ahead_ -= entry.role == Role::goal ? 1 : 0;
    cells_ahead_ -= entry.board ? entry.board->tiles().size() : 0;
    return entry;
  }

  /// The next board that is no goal, with its goal if the text has one for it.
  std::optional<Entry> next() {
    while (!ahead_.empty() || read()) {
      if (!held_.empty() && held_.back().depth > ahead_[0].least_depth) {
        if (auto error = release()) return error;
        continue;
      }
      Entry entry = *next_entry();
      if (entry.role != Role::goal) return with_goal(std::move(entry));
      if (auto error = entry.is_used ? std::nullopt : hold(std::move(entry))) return error;
    }
    // A text that has only a goal gives it as its board.
    if (!has_given_ && held_.size() == 1 && held_[0].board)
      return std::move(std::exchange(held_, {})[0]);
    while (!held_.empty()) {
      if (auto error = release()) return error;
    }
    return std::nullopt;
  }

 private:
  static Entry failure(Place place, std::string cause) {
    return {.error = SyntaxError{place, std::move(cause)}};
  }

  bool read() {
    const std::size_t before = ahead_.size();
    if (!parser_.read(ahead_)) return false;
    for (std::size_t i = before; i < ahead_.size(); ++i) {
      Entry& entry = ahead_[i];
      settle_role(entry);
      goals_ahead_ += entry.role == Role::goal ? 1 : 0;
      cells_ahead_ += entry.board ? entry.board->tiles().size() : 0;
    }
    return true;
  }

  /// Makes an entry a goal or not, by its place in a pair or by the label of the one before it.
  void settle_role(Entry& entry) {
    if (entry.role == Role::start_then_goal || entry.role == Role::goal_then_start) {
      pairs_ = true;
      entry.role = entry.role == Role::goal_then_start ? Role::goal : Role::start;
    }
    const bool awaits_goal = pairs_ && last_role_ != Role::goal;
    const bool follows_start = last_role_ == Role::start;
    if (entry.role == Role::none && awaits_goal) {
      entry.depth = entry.least_depth;
      entry.role = Role::goal;
    } else if (entry.role == Role::end && (awaits_goal || follows_start)) {
      entry.role = Role::goal;
    } else if (entry.role == Role::end || (entry.role == Role::none && follows_start)) {
      const bool may_be_goal = last_role_ != Role::goal && entry.least_depth >= entry.depth;
      if (may_be_goal && !entry.note) {
        entry.note = {entry.place,
                      "this is read as another board; if it is the goal, write Goal: above it"};
      }
      entry.role = Role::none;
    }
    last_role_ = entry.role;
  }

  std::optional<Entry> release() {
    Entry goal = std::move(held_.back());
    held_.pop_back();
    if (goal.is_used) return std::nullopt;
    return goal.error ? std::move(goal) : failure(goal.place, "this goal goes with no board");
  }

  std::optional<Entry> hold(Entry goal) {
    if (was_bare_ && !goal.is_in_header && goal.least_depth >= goal.depth) {
      was_bare_ = false;
      return failure(goal.place,
                     "the board before this goal was given out without it; put the goal first, or "
                     "Start: above the board");
    }
    auto error = !held_.empty() && held_.back().depth >= goal.depth ? release() : std::nullopt;
    held_.push_back(std::move(goal));
    return error;
  }

  /// The index of the first goal ahead that can be for a board before it, or the end.
  std::size_t find_goal_ahead(const Entry& board) {
    // A goal may follow several boards, so a few hundred are read before the first is given out.
    const bool must_wait = board.role != Role::none || pairs_ || board.depth > 0;
    while (goals_ahead_ == 0 && ahead_.size() < 256 && cells_ahead_ < 1U << 16) {
      if (((!must_wait || !ahead_.empty()) && parser_.is_idle()) || !read()) break;
    }
    std::size_t depth = board.depth;
    for (std::size_t i = 0; goals_ahead_ > 0 && i < ahead_.size(); ++i) {
      depth = std::min(depth, ahead_[i].least_depth);
      if (ahead_[i].is_in_header) break;
      if (ahead_[i].role != Role::goal) continue;
      const bool is_nearer = held_.empty() || ahead_[i].depth > held_.back().depth;
      if (ahead_[i].depth <= depth && is_nearer) return i;
    }
    return ahead_.size();
  }

  Entry with_goal(Entry board) {
    has_given_ = true;
    const std::size_t at = find_goal_ahead(board);
    Entry* goal = at < ahead_.size() ? &ahead_[at] : held_.empty() ? nullptr : &held_.back();
    if (at < ahead_.size() && (at > 0 || (was_bare_ && board.least_depth >= goal->depth)) &&
        (goal->depth == 0 || at == 0)) {
      const bool is_for_last_only =
          at > 0 ? ahead_[at - 1].role != board.role : board.role != last_given_role_;
      if (at > 0 && is_for_last_only) goal = nullptr;
      if (!is_for_last_only && !board.error) {
        board.error = {goal->place,
                       "this has two readings, the goal of the last board and the goal of all the "
                       "boards before it; put it first, or give each board its own"};
      }
    }
    was_bare_ = board.board && (goal == nullptr || (board.error && at > 0));
    last_given_role_ = board.role;
    if (goal != nullptr) goal->is_used = true;
    if (board.error) return board;
    if (goal == nullptr)
      return pairs_ ? failure(board.place, "no goal follows this board, as one must for pairs")
                    : board;
    if (board.is_in_column && goal->place.line != board.place.line)
      return failure(board.place, "under this header, each line must have a board and its goal");
    board.error = goal->error;
    board.goal = goal->board ? tiles::Goal(*goal->board) : goal->goal;
    if (board.goal && !board.goal->fits(board.board->shape())) {
      board.error = {goal->place, "this goal has another shape than its board, which is " +
                                      to_string(board.board->shape())};
    }
    return board;
  }

  Parser parser_;
  bool pairs_;
  std::deque<Entry> ahead_;
  std::size_t goals_ahead_ = 0;
  std::size_t cells_ahead_ = 0;
  std::vector<Entry> held_;  ///< The goals that came first, from the outermost object inwards.
  Role last_role_ = Role::goal;
  Role last_given_role_ = Role::none;
  bool was_bare_ = false;  ///< The last board was given out with no goal.
  bool has_given_ = false;
};

}  // namespace wend::detail::io
