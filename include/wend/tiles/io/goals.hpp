// Stage 6, goals: gives each board the goal that goes with it.
#pragma once

#include "wend/tiles/io/parser.hpp"

namespace wend::detail::io {

/// A goal is that of the board before it, if that has none; otherwise it is held for the boards
/// after it. In an object, a goal is for that object's boards and no others.
class GoalMatcher {
 public:
  GoalMatcher(tiles::TextSource source, tiles::ReadOptions given)
      : options(std::move(given)), parser_(std::move(source), options, ahead_) {}

  const tiles::ReadOptions options;

  /// The next board with its goal or, without `matches`, the next entry as it stands in the text.
  std::optional<Entry> next(bool matches) {
    for (was_idle_ = was_idle_ && ahead_.size() > 1;; ended_ = !parser_.read()) {
      while (matches && matched_ < ahead_.size()) match();
      if (!wants_more()) break;
    }
    // A text that has only a goal gives it as its board.
    if (ended_ && entries_ == 1 && !held_.empty() && held_[0].board)
      return std::move(std::exchange(held_, {})[0]);
    while (ended_ && matches && !held_.empty()) release();
    if (ahead_.empty()) return std::nullopt;
    Entry entry = std::move(ahead_.front());
    ahead_.pop_front();
    matched_ -= matched_ > 0 ? 1 : 0;
    if (matches && options.pairs && !entry.goal && !entry.error)
      entry.error = {entry.place, "no goal follows this board, as one must for pairs"};
    return entry;
  }

  [[nodiscard]] bool is_at_end() const { return ended_ && ahead_.empty(); }
  /// Whether the text was just two boards, with nothing said of goals.
  [[nodiscard]] bool was_bare_pair() const { return is_at_end() && entries_ == 2 && is_bare_; }

 private:
  static bool covers(const Entry& goal, const Entry& board) {
    return goal.scope.size() <= board.scope.size() &&
           std::equal(goal.scope.begin(), goal.scope.end(), board.scope.begin());
  }

  /// A goal may follow several boards, so some are read before the first is given out. Only a board
  /// that says that it has a goal waits for text that has not arrived.
  bool wants_more() {
    constexpr std::size_t most_entries = 256;
    constexpr std::size_t most_cells = 1 << 16;
    if (ended_ || ahead_.empty()) return !ended_;
    const Entry& last = ahead_.back();
    const bool is_alone = ahead_.size() == 1;
    if (is_alone && !last.goal && (options.pairs || last.role == Role::start)) return true;
    const std::size_t cells = last.board ? last.board->tiles().size() : 0;
    if (!is_alone && (ahead_.size() >= most_entries || ahead_.size() * cells > most_cells))
      return false;
    was_idle_ = was_idle_ || parser_.is_idle();
    return !was_idle_;
  }

  void put(Entry entry) {
    ahead_.insert(ahead_.begin() + static_cast<std::ptrdiff_t>(matched_++), std::move(entry));
  }

  void match() {
    Entry entry = std::move(ahead_[matched_]);
    ahead_.erase(ahead_.begin() + static_cast<std::ptrdiff_t>(matched_));
    const bool is_free = entries_++ > 0 && last_.role < Role::goal;  // The last entry was a board.
    settle_role(entry, is_free);
    is_bare_ = is_bare_ && entry.board && entry.role < Role::goal && entry.role != Role::start;
    while (!held_.empty() && !covers(held_.back(), entry)) release();
    const bool is_late = is_free && matched_ == 0 && held_.empty() && covers(entry, last_);
    last_ = {.role = entry.role, .scope = entry.scope, .error = entry.error};
    last_shape_ = entry.board ? std::optional(entry.board->shape()) : std::nullopt;
    if (entry.role < Role::goal) {
      if (!held_.empty()) give(held_.back(), entry);
      return put(std::move(entry));
    }
    if (is_free && !entry.is_in_header) give_back(entry);
    if (entry.is_used) return;
    if (is_late && !entry.is_in_header && !entry.error) {
      entry.error = {entry.place,
                     "the board before this goal was given out without it; put the goal first, or "
                     "Start: above the board"};
      return put(std::move(entry));
    }
    const bool lasts = entry.role == Role::goal;
    if (lasts && !held_.empty() && held_.back().scope.size() == entry.scope.size()) release();
    held_.push_back(std::move(entry));
    if (!lasts) release();
  }

  /// Makes an entry a goal or not, by its place in a pair or by the label of the one before it.
  void settle_role(Entry& entry, bool is_free) const {
    const Role role = entry.role;
    const bool is_beside = entry.scope == last_.scope;
    // A faulty goal may have swallowed the next board, whose own goal must not go to later ones.
    const bool is_orphan = role == Role::goal && is_beside && !is_free && last_.error;
    if (is_orphan || (options.pairs && is_free && role != Role::start && role != Role::goals)) {
      entry.role = Role::own_goal;
    } else if (role == Role::end && last_.role == Role::start && covers(entry, last_)) {
      entry.role = Role::goal;
    } else if (is_free && is_beside && held_.empty() && may_be_pair(entry)) {
      entry.role = Role::own_goal;
      entry.error = {entry.place,
                     "this board and the one before it have two readings, two boards or a board "
                     "and its goal; write Goal: above a goal, or Start: above each board"};
    }
  }

  /// Whether the labels of this board and the last hint at a goal, but do not state one.
  [[nodiscard]] bool may_be_pair(const Entry& entry) const {
    const auto hints = [](Role role) { return role == Role::doubtful || role == Role::end; };
    if (options.pairs || (entry.board && last_shape_ && last_shape_ != entry.board->shape()))
      return false;
    if (entry.role == Role::start) return hints(last_.role) && entries_ == 2;
    if (entry.role == Role::none) return last_.role == Role::start && entry.board;
    return hints(entry.role) && !hints(last_.role);
  }

  /// Gives a goal to the boards before it: in an object to all, and otherwise to the last.
  void give_back(Entry& goal) {
    if (goal.role == Role::own_goal && matched_ > 0) return give(goal, ahead_[matched_ - 1]);
    const auto is_open = [&](const Entry& board) {
      if (!covers(goal, board) || board.goal_depth > goal.scope.size()) return false;
      return !goal.scope.empty() || goal.role == Role::goals ||
             (board.role == ahead_[matched_ - 1].role &&
              (board.board || &board == &ahead_[matched_ - 1]));
    };
    std::size_t from = matched_;
    while (from > 0 && is_open(ahead_[from - 1])) --from;
    if (from + 1 < matched_ && goal.scope.empty() && !goal.error) {
      goal.error = {goal.place,
                    "this has two readings, the goal of the last board and the goal of all the "
                    "boards before it; put it first, or give each board its own"};
    }
    for (; from < matched_; ++from) give(goal, ahead_[from]);
  }

  static void give(Entry& goal, Entry& board) {
    goal.is_used = true;
    board.goal_depth = goal.scope.size() + 1;
    if (!board.error) board.error = goal.error;
    if (board.error) return;
    board.goal = goal.board ? tiles::Goal(*goal.board) : goal.goal;
    if (board.goal->fits(board.board->shape())) return;
    board.error = {goal.place, concat({"this goal has another shape than its board, which is ",
                                       to_string(board.board->shape())})};
  }

  /// Lets go of the innermost goal that is held.
  void release() {
    Entry& goal = held_.back();
    if (!goal.error) goal.error = {goal.place, "this goal goes with no board"};
    if (!goal.is_used) put(std::move(goal));
    held_.pop_back();
  }

  std::deque<Entry> ahead_;
  Parser parser_;
  std::size_t matched_ = 0;  ///< So many at the front of `ahead_` are boards, with any goal so far.
  std::vector<Entry> held_;  ///< The goals that came first, from the outermost object inwards.
  std::uint64_t entries_ = 0;
  Entry last_;  ///< Without its board.
  std::optional<Shape> last_shape_;
  bool is_bare_ = true;
  bool was_idle_ = false;
  bool ended_ = false;
};

}  // namespace wend::detail::io
