// The words that the reader knows, and what a title, a label or a key made of them says.
#pragma once

#include <cstdint>
#include <optional>

#include "wend/tiles/goal.hpp"
#include "wend/tiles/io/characters.hpp"

namespace wend::tiles {

/// The goal called `blank-last`, `blank-first` or `spiral`; nothing for any other text.
inline std::optional<Goal> named_goal(std::string_view name) {
  using detail::io::is_word;
  if (is_word(name, "blank-last|blank_last|blank last")) return Goal::blank_last();
  if (is_word(name, "blank-first|blank_first|blank first")) return Goal::blank_first();
  if (is_word(name, "spiral|snail")) return Goal::spiral();
  return std::nullopt;
}

}  // namespace wend::tiles

namespace wend::detail::io {

/// What a label makes of the board after it.
enum class Role : std::uint8_t {
  none,
  start,
  doubtful,  ///< A sentence that speaks of a goal.
  end,       ///< A goal after a start, and otherwise doubtful.
  goal,
  own_goal,  ///< That of the board before it and of no other, as after an arrow.
  goals      ///< Several, with nothing to say whose each is.
};

/// What a key makes of its value. A `figure` is no board, whatever its digits.
enum class Key : std::uint8_t { other, board, size, width, height, name, figure, row };

struct Label {
  Role role = Role::none;
  Key key = Key::other;
  bool is_known = true;  ///< All its words are.

  [[nodiscard]] bool is_size() const { return key >= Key::size && key <= Key::height; }
  [[nodiscard]] bool names_board() const { return key == Key::board || role != Role::none; }
};

/// Which kinds of words a text has.
struct Vocabulary {
  bool goal{}, start{}, end{}, solved{}, result{};
  bool noun{}, state{}, plural{}, link{}, filler{}, unknown{};
  Key key = Key::other;

  void take(std::string_view word, bool is_first) {
    bool is_known = false;
    const auto is = [&](std::string_view words) {
      return is_word(word, words) && (is_known = true);
    };
    goal |= is("goal|goals|target|targets|objective|desired|wanted|ziel|goalstate");
    start |= is("start|starts|starting|initial|init|begin|source|src|scrambled|startstate") ||
             (is_first && is("from|s"));
    end |= is("final|end|ending|finish|destination|dest|dst") || (is_first && is("to"));
    solved |= is_first && is("solved|expected");
    result |= is_first && is("solution|result|output|g");
    noun |=
        is("board|boards|state|states|puzzle|puzzles|tiles|grid|matrix|configuration|config|"
           "position|positions|cells|layout|node|arrangement|case|test|instance|problem|level");
    state |= is("state");
    plural |= is("goals|targets|starts|boards|states|puzzles");
    link |= !is_first && is_word(word, "to|from|near");
    filler |= is("the|and|this|is|of|for|by|num|number|int|np|array|data");
    if (is("size|n|side|shape|dimension|dimensions") && key == Key::other) key = Key::size;
    if (is("width|w|columns|cols|ncols")) key = Key::width;
    if (is("height|rows|nrows")) key = Key::height;
    if (is("title|name|label")) key = Key::name;
    if (is("row")) key = Key::row;
    if (is("seed|id|nodes|expanded|generated|steps|moves|path|length|count|time|date|created|"
           "blank"))
      key = Key::figure;
    unknown |= !is_known;
  }

  [[nodiscard]] Role role(bool is_key) const {
    // Before a colon or a list, other words are taken for a program's names and types.
    const bool is_label = !unknown || (is_key && !link);
    // After `Start and goal`, a second board has two readings, as it has after `Start`.
    if (goal && (!is_label || (start && (unknown || plural)))) return Role::doubtful;
    if (goal && !start) return plural ? Role::goals : Role::goal;
    if (start) return is_label && !plural ? Role::start : Role::none;
    if (unknown || key != Key::other) return end && (is_label || noun) ? Role::end : Role::none;
    return known_role(is_key);
  }

  /// `End` may close a board, and `Solved:` may be the title of one among others.
  [[nodiscard]] Role known_role(bool is_key) const {
    const bool is_sure = noun ? !filler || is_key : end && is_key;
    if (((end || solved) && is_sure) || (result && state)) return Role::goal;
    return end || solved || result ? Role::end : Role::none;
  }
};

/// Words end at capitals too, as in `goalState`. A remark in brackets does not count.
inline Label label_of(std::string_view text, bool is_key) {
  Vocabulary has;
  text = text.substr(0, text.find('(', 2));
  for (std::size_t from = 0, to = 0, words = 0; from < text.size(); from = std::max(to, from + 1)) {
    const auto is_hump = [&] { return text[to] < 'a' && text[to - 1] >= 'a'; };
    for (to = from; to < text.size() && is_letter(text[to]) && (to == from || !is_hump());) ++to;
    if (to > from) has.take(text.substr(from, to - from), words++ == 0);
  }
  const Role role = has.role(is_key);
  const Key key = has.key == Key::other && has.noun ? Key::board : has.key;
  const bool holds = role == Role::none && (!has.unknown || key == Key::figure);
  return {role, holds ? key : Key::other, !has.unknown};
}

}  // namespace wend::detail::io
