// What a title, a label or a key says about the board after it.
#pragma once

#include <optional>

#include "wend/tiles/goal.hpp"
#include "wend/tiles/io/characters.hpp"

namespace wend::tiles {

/// The goal called `blank-last`, `blank-first` or `spiral`; nothing for any other text.
inline std::optional<Goal> named_goal(std::string_view name) {
  using detail::io::is_word;
  if (is_word(name, {"blank-last", "blank_last", "blank last"})) return Goal::blank_last();
  if (is_word(name, {"blank-first", "blank_first", "blank first"})) return Goal::blank_first();
  if (is_word(name, {"spiral", "snail"})) return Goal::spiral();
  return std::nullopt;
}

}  // namespace wend::tiles

namespace wend::detail::io {

/// `end` is a goal only after a start. After `start_then_goal`, as in the header `id,start,goal`,
/// and after `goal_then_start`, boards come in pairs.
enum class Role : std::uint8_t { none, start, start_then_goal, goal_then_start, end, goal };

struct Label {
  /// What the value after it is. A `figure` is a number that is no board, whatever its digits.
  enum class Key : std::uint8_t { other, size, width, height, w, h, name, figure, row };

  Role role = Role::none;
  Key key = Key::other;
  bool is_generic = true;       ///< It would suit any board, as `Start state` does.
  bool names_board = false;     ///< It has such a word as `board`, which is therefore no blank.
  bool names_goal = false;      ///< It has such a word as `goal`, even if it is a sentence.
  bool is_plural = false;       ///< As `Goals` is.
  bool is_by_tile = false;      ///< As `Position of each tile` is.
  bool may_be_by_tile = false;  ///< As `Positions of tiles` and `Inverse` may.
  bool needs_board = false;     ///< As `Goal:` does, unlike a caption.
  bool heads_columns = false;   ///< As `id,start,goal` does.

  Label() = default;
  /// Words end at capitals too, as in `goalState`. A remark in brackets does not count.
  explicit Label(std::string_view text, bool has_colon = false) {
    text = text.substr(0, text.find('(', 2));
    std::string_view last;
    bool is_sentence = false;  // As `5 moves from the goal` or `The goal is to sort them`.
    for (std::size_t from = 0, to = 0; (from = to) < text.size(); to += to == from ? 1 : 0) {
      const auto is_hump = [&] { return text[to] < 'a' && text[to - 1] >= 'a'; };
      while (to < text.size() && is_letter(text[to]) && (to == from || !is_hump())) ++to;
      const std::string_view word = text.substr(from, to - from);
      if (word.empty()) continue;
      take_order(word, last, text.substr(0, from));
      if (role == Role::goal && is_word(word, {"for", "of"})) has_colon = true;
      is_sentence = is_sentence || (!last.empty() && is_word(word, {"to", "from", "near"}));
      names_goal = names_goal || is_word(word, {"solution"});
      if (!take_role(word, last) && !take_noun(word)) {
        is_sentence = is_sentence || (role >= Role::end && !has_colon);
        is_generic = false;
      }
      last = word;
    }
    settle(text, last, has_colon, is_sentence);
  }

 private:
  /// What the words say together. `last` is the last of them.
  void settle(std::string_view text, std::string_view last, bool has_colon, bool is_sentence) {
    const bool is_pair = role == Role::start_then_goal || role == Role::goal_then_start;
    heads_columns = is_pair && text.find_first_of(",;\t") != text.npos;
    if (is_pair && !is_generic && !heads_columns) role = Role::start;
    // `End` may close a board, and `Solved:` may be the title of one among others.
    const bool is_sure =
        names_board ? !is_word(last, {"end"}) : has_colon && !is_word(last, {"solved", "expected"});
    if (role == Role::end && is_generic && is_sure) role = Role::goal;
    if (is_sentence && role >= Role::end) role = Role::none;
    if (key < Key::figure && (!is_generic || role != Role::none)) key = Key::other;
    is_generic = is_generic && !has(text, is_digit);
    needs_board = role == Role::goal && names_goal && is_generic && has_colon;
    // These may mean the goal, so they do after a start, and otherwise get a note.
    if (is_word(text, {"g", "output", "result", ">", "=>", "\xE2\x86\x92", "\xE2\x86\x93"}))
      role = Role::end;
    if (has_colon && is_word(text, {"s"})) role = Role::start;
  }

  void take_order(std::string_view word, std::string_view last, std::string_view before) {
    is_by_tile = is_by_tile || (is_word(last, {"each", "per", "by"}) && is_word(word, {"tile"}));
    const bool is_of_tiles =
        is_word(last, {"of"}) && is_word(word, {"tile", "tiles"}) &&
        is_word(first_word(before), {"position", "positions", "cells", "locations"});
    may_be_by_tile = may_be_by_tile || is_of_tiles || is_word(word, {"inverse"});
  }

  bool take_role(std::string_view word, std::string_view last) {
    const bool is_first = last.empty();
    const bool is_joined = word.size() > 5 && is_word(word.substr(word.size() - 5), {"state"});
    if (is_joined) word.remove_suffix(5);  // As in `goalstate`.
    if (is_word(word,
                {"goal", "goals", "target", "targets", "objective", "desired", "wanted", "ziel"}) ||
        (is_word(last, {"solution"}) && is_word(word, {"state"}))) {
      role = role == Role::start ? Role::start_then_goal : Role::goal;
      is_plural = lower(word.back()) == 's';
      return names_board = names_goal = true;
    }
    if (is_word(word,
                {"start", "starting", "initial", "init", "begin", "source", "src", "scrambled"}) ||
        (is_first && is_word(word, {"from"}))) {
      role = role == Role::goal ? Role::goal_then_start : Role::start;
      return names_board = true;
    }
    const bool ends =
        is_word(word, {"final", "end", "ending", "finish", "destination", "dest", "dst"}) ||
        (is_first && is_word(word, {"to", "solved", "expected"}));
    if (ends && role != Role::goal) role = role == Role::start ? Role::start_then_goal : Role::end;
    return ends;
  }

  bool take_noun(std::string_view word) {
    const auto is = [&](Key named, std::initializer_list<std::string_view> words) {
      if (!is_word(word, words)) return false;
      key = named;
      return true;
    };
    if (is_word(word,
                {"board",  "boards",        "state",  "states",   "puzzle",    "tiles",  "grid",
                 "matrix", "configuration", "config", "position", "positions", "cells",  "layout",
                 "node",   "arrangement",   "case",   "test",     "instance",  "problem"})) {
      return names_board = true;
    }
    return is(Key::size, {"size", "n", "side", "shape", "dimension", "dimensions"}) ||
           is(Key::width, {"width", "columns", "cols", "ncols"}) || is(Key::w, {"w"}) ||
           is(Key::height, {"height", "rows", "nrows"}) || is(Key::h, {"h"}) ||
           is(Key::name, {"title", "name", "label"}) || is(Key::row, {"row"}) ||
           is(Key::figure,
              {"seed", "id", "nodes", "expanded", "generated", "enqueued", "dequeued", "steps",
               "moves", "path", "length", "count", "time", "date", "bytes"}) ||
           is_word(word, {"the", "is", "of", "and", "num", "number", "int", "np", "array", "data"});
  }
};

}  // namespace wend::detail::io
