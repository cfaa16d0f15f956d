// Which characters give a text its structure: brackets, quotes, keys, comments and drawn lines.
#pragma once

#include "wend/tiles/io/grid.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

/// The size of `1.`, `1)`, `(1)`, `[1]`, `a)` or `-- 1 --` at the start of a line, or 0.
inline std::size_t numbering_size(std::string_view line) {
  const std::string_view core = trimmed(line, "-=* ");
  if (is_digits(core) && core.size() + 3 < trimmed(line).size() && core.size() < 7)
    return line.size();
  std::size_t from = std::min(line.find_first_not_of(" \t"), line.size());
  const bool is_bracketed = from < line.size() && is_in(line[from], "([");
  from += is_bracketed ? 1 : 0;
  const bool is_lettered = line.size() > from + 1 && is_letter(line[from]) && line[from + 1] == ')';
  const std::size_t to = from + (is_lettered ? 1 : digits_size(line.substr(from)));
  if (to == from || to - from > 6 || to == line.size()) return 0;
  if (!is_in(line[to], is_bracketed ? ")]" : ".)")) return 0;
  const std::string_view rest = line.substr(to + 1);
  if (trimmed(rest).empty()) return is_bracketed && line[from] == '0' ? 0 : to + 1;  // A 1x1 board.
  const std::string_view word = first_word(trimmed(rest));
  const bool is_numpy_row = word.ends_with('.') && is_digit(word[0]);  // As `1. 2. 3.` is.
  return is_in(rest[0], " \t") && !is_numpy_row ? to + 1 : 0;
}

/// A line of a drawing in plain words: boxes such as `[7][ ][5]` get bars, and a LaTeX command such
/// as `\hline` or `\begin{tabular}{ccc}` becomes spaces.
inline void simplify_drawing(std::string& line) {
  const std::size_t box = line.find(']');
  const std::string_view first = trimmed(std::string_view(line).substr(0, box), " [");
  if (box < 12 && first_word(first) == first && trimmed(line).starts_with('[') &&
      trimmed(std::string_view(line).substr(box + 1)).starts_with('[')) {
    for (char& c : line) c = c == '[' ? '|' : c == ']' ? ' ' : c;
  }
  for (std::size_t at = 0; (at = line.find('\\', at)) != line.npos;) {
    const std::string_view name = first_word(std::string_view(line).substr(++at));
    if (!is_word(name, "hline|cline|toprule|midrule|bottomrule|begin|end")) continue;
    std::size_t end = at + name.size();
    while (end < line.size() && is_in(line[end], "{["))
      end = std::min(line.find_first_of("}]", end), line.size() - 1) + 1;
    line.replace(at - 1, end - at + 1, end - at + 1, ' ');
  }
}

/// The size of the brackets at the start of a text if they hold a remark and no list, or 0. After
/// other text that may be a figure or two, as in `int goal[3][3]`; otherwise it takes a word.
inline std::size_t remark_size(std::string_view text, bool follows_text) {
  text = text.substr(0, 256);
  const std::size_t close = std::min(text.find_first_of("()[]{}", 1), text.size());
  const std::string_view inside = text.substr(1, close - 1);
  const bool is_closed = close < text.size() && is_in(text[close], ")]}");
  const bool is_short = count_numbers(inside) <= 2 && count_digits(inside) <= 6;
  std::size_t letters = 0;
  for (const char c : inside) letters += is_letter(c) ? 1U : 0U;
  if (text[0] == '{' && inside.find_first_of(":=") != inside.npos) return 0;
  if (!is_closed) return follows_text && close == text.size() && is_short && letters > 0 ? 1 : 0;
  const bool is_prose = letters > 4 * count_numbers(inside) + 4;
  const bool is_named = has_real_word(inside) && (text[0] == '(' || count_digits(inside) == 0);
  return is_prose || (is_short && (follows_text || is_named)) ? close + 1 : 0;
}

/// The size of `->`, `-->`, `=>` or an arrow to the right at the start of a text, or 0.
inline std::size_t arrow_size(std::string_view text) {
  if (text.starts_with("\xE2\x86\x92")) return 3;
  const std::size_t shaft = text.substr(0, 8).find_first_not_of("-=");
  return shaft > 0 && shaft != text.npos && text[shaft] == '>' ? shaft + 1 : 0;
}

/// Whether the colon or equals sign that begins `rest` ends a key, unlike those of `12:30`, `==`,
/// `=SUM` and `std::array`.
inline bool ends_key(std::string_view before, std::string_view rest) {
  const char last = before.empty() ? ' ' : before.back();
  if (last == rest[0] || rest.substr(1).starts_with(rest[0])) return false;
  if (rest[0] == '=') return !trimmed(before).empty();
  const bool is_time = is_digit(last) && digits_size(rest.substr(1)) == 2;
  return !is_time || count_numbers(rest.substr(0, 32)) > 5;
}

/// Whether the `#` or the slash that begins `rest` may begin a comment. A `#` does not in
/// `Case #1:`, or before a sign that divides cells.
inline bool starts_comment(std::string_view before, std::string_view rest) {
  const char last = before.empty() ? ' ' : before.back();
  if (rest[0] == '/') return rest.starts_with("//") && is_in(last, " \t\n,;)]}");
  rest.remove_prefix(1);
  const std::size_t digits = digits_size(rest);
  const bool follows_word =
      before.size() > 2 && last == ' ' && has_real_word(before.substr(before.size() - 3));
  if (digits > 0 && (follows_word || rest.substr(digits).starts_with(':'))) return false;
  return trimmed(rest, " ").find_first_of("|,;/") != 0;
}

/// Whether a `#` may be the blank: it stands among numbers, and not after most of them if those
/// have a blank. In a list, the bracket must close on its line.
inline bool may_be_cell(std::string_view before, std::string_view rest, bool in_list) {
  if (rest[0] != '#') return false;
  // A third is a slip, and judging each would take the square of the line's length.
  if (const auto last = before.rfind('#');
      last != before.npos && before.substr(0, last).rfind('#') != before.npos)
    return true;
  const std::size_t close = in_list ? rest.find_first_of(")]}") : rest.size();
  const std::string_view after =
      rest.substr(0, std::min({close, rest.find(" #"), rest.find(" ("), rest.find(" //")}));
  if (close == rest.npos || has_real_word(after) || after.find_first_of(":=[(") != after.npos ||
      (has_letter(after) && (count_digits(after) == 0 || shape_of(after.substr(1)))))
    return false;
  if (in_list || count_digits(before) == 0) return count_digits(after) > 0 || in_list;
  const Grid cells = grid_of(before, {{}, before.data()});
  const bool is_board =
      !cells.ends_in_slash &&
      cells.size() >= (cells.has_rows() && !cells.is_packed ? 4 : board_like_cells);
  return !(is_board && has_blank(cells.cells) && cells.size() > count_numbers(after));
}

/// Where the key begins in the text before a colon: at its quote, or after the last cell or comma.
inline std::size_t key_start(std::string_view text) {
  text = trimmed_end(text);
  if (text.size() > 1 && is_in(text.back(), "\"'")) {
    if (const auto at = text.rfind(text.back(), text.size() - 2); at != text.npos) return at;
  }
  std::size_t at = text.find_last_not_of("0123456789 #") + 1;
  if (at == 0 || !is_letter(text[at - 1])) return text.find_last_of(" ,\n") + 1;
  while (at > 0 && (is_letter(text[at - 1]) || is_in(text[at - 1], " _"))) --at;
  return at;
}

/// The size of the string that begins a text, with its quotes; 0 if it is not closed.
inline std::size_t string_size(std::string_view text) {
  if (text.empty() || !is_in(text[0], "\"'")) return 0;
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    if (text[at] != text[0]) continue;
    // In CSV, a quote within a string is doubled.
    if (at == 1 || !text.substr(at + 1).starts_with(text[0])) return at + 1;
    ++at;
  }
  return 0;
}

/// What a string holds, with JSON's escapes resolved. Any other text is given as it is.
inline std::string unquoted(std::string_view text) {
  if (text.empty() || string_size(text) != text.size()) return std::string(text);
  std::string content;
  char32_t high = 0;  // The first half of a surrogate pair.
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    const bool is_escape = text[at] == '\\';
    if (is_escape || text[at] == text[0]) ++at;
    if (!is_escape || text[at] != 'u') {
      content += is_escape && is_in(text[at], "nrt") ? ' ' : text[at];
      continue;
    }
    const std::string_view hex = text.substr(at + 1, 4);
    unsigned code = 0xFFFD;
    at += static_cast<std::size_t>(
        std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr - hex.data());
    if (code >> 10 == 0x37) code = high == 0 ? 0xFFFD : (high - 0xD7C0) << 10 | (code & 0x3FF);
    high = code >> 10 == 0x36 ? code : 0;
    if (high == 0) append_utf8(content, code);
  }
  return content;
}

}  // namespace wend::detail::io
