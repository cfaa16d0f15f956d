// What the stages hand on: items from the scanner to the parser, and entries from there.
#pragma once

#include "wend/tiles/io/grid.hpp"
#include "wend/tiles/io/labels.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

inline constexpr std::size_t longest_title = 200;

/// A `gap` is an empty line, a rule or a comment. A `list` mark begins or ends a list of lists.
/// A `fault` is an error in the place of one board, and after a `failure` nothing can be read.
enum class Kind : std::uint8_t {
  gap,
  text,
  size,
  list_start,
  list_end,
  object_start,
  object_end,
  row,
  named_goal,
  fault,
  failure,
  end
};

/// How the cells of a line are taken. Where the ways differ, at most one makes a board.
enum class Reading : std::uint8_t {
  words,        ///< Each word is a cell, a `#` too.
  uncommented,  ///< A `#` begins a comment.
  packed        ///< Each character is a cell.
};

struct Item {
  Kind kind = Kind::gap;
  Place place{};
  Grid grid{};         ///< Also of a title, a size or a comment that may be a row.
  Grid uncommented{};  ///< Of a row.
  Grid packed{};
  std::string text{};  ///< A title, the name of an object or a goal, or the cause of an error.
  Label label{};
  Size size{};
  bool is_key = false;
  bool is_field = false;  ///< A board in a field of its own.
  bool is_drawn = false;  ///< Its line has bars.
  bool is_list = false;   ///< It has brackets of its own.
  char outer = 0;         ///< The bracket of the list of lists that it is in.
  bool is_open = false;   ///< Its bracket is never closed.

  [[nodiscard]] bool may_be_row() const { return !grid.empty() || !packed.empty(); }

  /// Empty if it has no such reading.
  [[nodiscard]] const Grid& row(Reading reading) const {
    if (reading == Reading::packed) return packed;
    return reading == Reading::words || (kind == Kind::row && uncommented.empty()) ? grid
                                                                                   : uncommented;
  }

  /// Whether it is up to three numbers, as a header or an end mark is.
  [[nodiscard]] bool is_short_line() const {
    return kind == Kind::row && grid.size() <= 3 && !is_list && !is_drawn && outer == 0 &&
           !is_closed() && count<&Cell::is_number>(grid.cells) == grid.size() &&
           !grid.ends_in_slash;
  }

  /// Whether its form makes it all of a board, good or bad.
  [[nodiscard]] bool is_closed() const { return is_field || grid.has_rows() || grid.is_packed; }

  /// As `1230` and `123 468 705` are, which may be a count and a row too.
  [[nodiscard]] bool is_packed_board() const {
    return packed.size() > 3 && (grid.size() == 1 || packed.has_rows()) && is_whole(packed.cells);
  }
};

inline Item text_item(std::string_view text, Place place, bool is_key) {
  text = trimmed(text, " \t\n\"',;|*`#-");
  if (text.size() > 2 && is_in(text[0], "([") && text.find_first_of(")]") == text.size() - 1)
    text = text.substr(1, text.size() - 2);
  while (text.size() > longest_title)
    text = trimmed_end(text.substr(0, text.rfind(' ', longest_title) + 1));
  return {.kind = Kind::text,
          .place = place,
          .text = std::string(text),
          .label = label_of(text, is_key),
          .is_key = is_key};
}

/// A board, a goal that is not written as one, or the error that stands in the place of either.
struct Entry {
  Place place{};
  Role role = Role::none;
  /// The numbers of the objects around it, outermost first; for a goal, of those around its key.
  std::vector<std::uint64_t> scope{};
  std::string title{};
  std::optional<tiles::Board<>> board{};
  std::optional<tiles::Goal> goal{};
  std::optional<SyntaxError> error{};
  bool is_in_header = false;   ///< As a goal, it is for no board before it.
  bool is_counted = false;     ///< What reads as a count above it may be its size, or a row of it.
  bool is_used = false;        ///< As a goal, it has been given to a board.
  std::size_t goal_depth = 0;  ///< One more than the objects around its goal; 0 if it has none.
};

}  // namespace wend::detail::io
