// One self-contained web page that plays moves on boards. It loads nothing from anywhere.
//
//   wend::tiles::HtmlPage page("My puzzle");
//   page.add(board, result.actions);
//   std::ofstream("puzzle.html") << page.html();
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/pictures/page_parts.hpp"
#include "wend/tiles/pictures/palette.hpp"
#include "wend/tiles/pictures/replay_step.hpp"
#include "wend/tiles/play.hpp"

namespace wend::detail {

inline constexpr std::string_view page_head = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
)html";

/// The text as the content of an element, or of an attribute that is in single quotes.
inline std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return escaped;
}

/// The text as a JSON string within such an attribute.
inline std::string quoted_note(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : html_text(text)) {
    if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
    quoted += c == '\n' ? 'n' : c;
  }
  return quoted + '"';
}

/// Adds an entry to the menu, which shows only the first line of its caption.
inline void append_entry(std::string& menu, std::string_view attributes, std::string_view caption) {
  const std::string_view name = caption.substr(0, caption.find('\n'));
  menu.append("<option").append(attributes);
  if (name != caption) menu += " data-more='" + html_text(caption.substr(name.size())) + '\'';
  menu.append(">").append(html_text(name)).append("</option>\n");
}

template <class Numbers>
std::string comma_list(const Numbers& numbers) {
  std::string text;
  for (const auto number : numbers) text.append(std::to_string(number)).push_back(',');
  text.pop_back();
  return text;
}

/// Three moves a character, the first in the low bits, counted from '?'. None needs escaping.
inline std::string packed_moves(std::span<const tiles::Move> moves) {
  std::string text((moves.size() + 2) / 3, '?');
  for (std::size_t i = 0; i < moves.size(); ++i) {
    text[i / 3] = static_cast<char>(text[i / 3] + (static_cast<int>(moves[i]) << (i % 3 * 2)));
  }
  return text;
}

}  // namespace wend::detail

namespace wend::tiles {

class HtmlPage {
 public:
  /// The most moves and cells on one page, which keeps it within what a browser will open.
  static constexpr std::uint64_t max_size = 100'000'000;

  /// `of` says whose direction the letters shown name.
  explicit HtmlPage(std::string_view title, MovesOf of = MovesOf::tile)
      : title_(detail::html_text(title)), letters_(to_letters(all_moves, of)) {}

  /// Adds a board to the page's menu. The moves need not reach the goal, which gives the colours.
  /// The menu has the caption's first line, and the page all of it.
  /// Throws `Error`, and adds nothing, for an illegal move, a goal of another shape or a full page.
  void add(const Board<>& start, std::span<const Move> moves, const Goal& goal = {},
           std::string_view caption = {}) {
    play(start, moves);
    add_entry(start, moves, goal, caption, "");
  }

  /// As `add`, for steps with notes and returns to the start. They play at 4 a second.
  void add_steps(const Board<>& start, std::span<const ReplayStep> steps, const Goal& goal = {},
                 std::string_view caption = {}) {
    std::vector<Move> moves;
    std::vector<std::size_t> restarts;
    std::string notes;
    for (Board<> board = start; const ReplayStep& step : steps) {
      step.apply(board, start);
      if (!step.move) restarts.push_back(moves.size());
      moves.push_back(step.move.value_or(Move::up));
      if (step.note.empty()) continue;
      notes += (notes.empty() ? "\"" : ",\"") + std::to_string(moves.size()) +
               "\":" + detail::quoted_note(step.note);
    }
    std::string data = " data-notes='{" + notes + "}'";
    if (!restarts.empty()) data += " data-restarts=\"" + detail::comma_list(restarts) + '"';
    add_entry(start, moves, goal, caption, std::move(data));
  }

  /// Adds an entry that has no board, as for one that could not be read.
  void add_message(std::string_view caption) {
    detail::append_entry(boards_, "", caption);
    ++count_;
  }

  [[nodiscard]] bool empty() const { return count_ == 0; }

  [[nodiscard]] std::string html() const {
    std::string corners;
    for (const auto& colour : detail::corner_colours) corners += detail::comma_list(colour) + ',';
    corners.pop_back();

    std::string text(detail::page_head);
    text.append("<style>").append(detail::page_style).append("</style>\n");
    text += "<title>" + title_ + "</title>\n</head>\n";
    text += "<body data-letters=\"" + letters_ + "\" data-corners=\"" + corners + "\">\n";
    text += "<header>\n<h1>" + title_ + "</h1>\n";
    text.append("<select id=\"menu\" aria-label=\"Board\" autocomplete=\"off\">\n").append(boards_);
    text += "</select>\n</header>\n<p id=\"caption\" aria-live=\"polite\"></p>";
    text.append(detail::page_controls).append("<script>").append(detail::page_track);
    text.append(detail::page_marks).append(detail::page_painter).append(detail::page_player);
    text += "</script>\n</body>\n</html>\n";
    return text;
  }

 private:
  void add_entry(const Board<>& start, std::span<const Move> moves, const Goal& goal,
                 std::string_view caption, std::string data) {
    const std::uint64_t size = size_ + moves.size() + start.tiles().size();
    if (size > max_size) {
      throw Error("a page holds at most " + std::to_string(max_size) + " moves and cells");
    }
    const Board<> target = goal.board(start.shape());
    data += " data-width=\"" + std::to_string(start.width());
    data += "\" data-start=\"" + detail::comma_list(start.tiles());
    data += "\" data-goal=\"" + detail::comma_list(target.tiles());
    data += "\" data-length=\"" + std::to_string(moves.size());
    data.append("\" data-moves=\"").append(detail::packed_moves(moves)).push_back('"');
    const std::string unnamed = "Board " + std::to_string(count_ + 1);
    detail::append_entry(boards_, data, caption.empty() ? unnamed : caption);
    ++count_;
    size_ = size;
  }

  std::string title_;
  std::string letters_;
  std::string boards_;
  std::size_t count_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
