// Where a line is cut into phrases: at the brackets of lists, at keys and at its comment.
#pragma once

#include <cstdlib>

#include "wend/tiles/io/cell.hpp"

namespace wend::detail::io {

/// Such as `+---+---+` or `=====`.
inline bool is_ruled_line(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return is_in(c, "-=_+~*.:| \t"); }) &&
         std::count_if(text.begin(), text.end(), [](char c) { return is_in(c, "-=_+~*."); }) > 2;
}

/// The size of `1.`, `1)`, `(1)`, `a)` or `-- 1 --` at the start of a line, or 0. `1. 2. 3.` is
/// NumPy's row.
inline std::size_t numbering_size(std::string_view line) {
  if (line.size() > 4 && is_in(line[0], "-=*") && line[1] == line[0] &&
      trimmed(line).ends_with(line.substr(0, 2)) && digits_size(trimmed(line, "-=* ")) < 7 &&
      is_digits(trimmed(line, "-=* ")))
    return line.size();
  const std::size_t from = std::min(line.find_first_not_of(" \t("), line.size());
  const bool is_lettered = line.size() > from + 1 && is_letter(line[from]) && line[from + 1] == ')';
  const std::size_t to = from + (is_lettered ? 1 : digits_size(line.substr(from)));
  if (to == from || to == line.size() || !is_in(line[to], ".)")) return 0;
  if (to - from > 6 && line[to] == '.') return 0;  // A board that ends in its blank.
  const std::string_view rest = line.substr(to + 1);
  const std::string_view word = first_word(trimmed(rest));
  const bool is_numbering =
      rest.empty() || (is_in(rest[0], " \t") && !(word.ends_with('.') && is_digit(word[0])));
  return is_numbering && std::count(line.data(), line.data() + from, '(') < 2 ? to + 1 : 0;
}

/// The size of the brackets at the start of a text if they are no list, or 0. After words, they
/// may hold a remark, as in `Level 3 (easy)` or `int goal[3][3]`. Else they may be boxes: `[7][ ]`.
inline std::size_t plain_brackets_size(std::string_view text, bool after_words, bool in_list) {
  text = text.substr(0, 4 * longest_word);
  const std::size_t close = std::min(text.find_first_of("()[]{}:=", 1), text.size());
  const std::string_view inside = trimmed(text.substr(1, close - 1));
  const bool is_closed = close < text.size() && is_in(text[close], ")]}");
  if (after_words && (is_closed || (close == text.size() && has(inside, is_letter)))) {
    const bool is_short = std::count_if(inside.begin(), inside.end(), is_digit) < 3;
    if (is_short || shape_of(inside)) return std::min(close + 1, text.size());
  }
  if (is_closed && inside.empty() && !in_list && text.size() > close + 1 && text[close + 1] == ' ')
    return close + 1;  // A gap, as in `7 [] 5`.
  const bool is_box = is_closed && text[0] == '[' && !in_list && !has(inside, is_separator);
  return is_box && trimmed(text.substr(close + 1)).starts_with('[') ? text.npos : 0;
}

/// A line of cells without a last remark such as `(5 moves)`. A title keeps its own.
inline std::string_view without_length(std::string_view line) {
  const std::size_t open = line.ends_with("s)") ? line.rfind(" (") : line.npos;
  if (open == line.npos ||
      !is_word(trimmed(line.substr(open), " ()0123456789"), {"moves", "steps"}))
    return line;
  const std::string_view before = line.substr(0, open);
  const std::string_view value = before.substr(before.rfind(':') + 1);
  return has(value, is_digit) && !has_real_word(value) ? before : line;
}

/// Whether a colon or an equals sign ends a key, unlike those of `12:30`, `==`, `=>` or `=SUM`.
inline bool ends_key(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const char after = at + 1 < text.size() ? text[at + 1] : ' ';
  if (text[at] == '=' && at == 0 && is_letter(after)) return false;
  if (text[at] == '=') return before != '=' && !is_in(after, "=>");
  const std::string_view next = text.substr(at + 1, 3);
  return !is_digit(before) || digits_size(next) != 2 || (at < 8 && text.size() > at + 16);
}

/// Whether a comment begins here: `//` after no cell, or a `#` that is not as in `Case #1:`, in
/// quotes, in a board such as `1234#5678`, before a Lisp array, or in a list that closes after it.
inline bool starts_comment(std::string_view text, std::size_t at, bool in_list) {
  const char before = at > 0 ? text[at - 1] : ' ';
  const std::string_view rest = text.substr(at + 1);
  if (text[at] == '/') return rest.starts_with('/') && is_in(before, " \t,;)]}");
  if (rest.starts_with("2A((") || (rest.starts_with('(') && digits_size(rest.substr(1)) > 0))
    return false;
  const std::size_t digits = digits_size(rest);
  const bool follows_word =
      at > 2 && before == ' ' && is_letter(text[at - 2]) && is_letter(text[at - 3]);
  if (digits > 0 && (follows_word || rest.substr(digits).starts_with(':'))) return false;
  const std::size_t from = text.substr(0, at).find_last_not_of("123456789/") + 1;
  const std::size_t to = std::min(text.find_first_not_of("123456789/", at + 1), text.size());
  if (from < at && to - from > 7 && (from == 0 || text[from - 1] != '0')) return false;
  const std::size_t end = rest.find_first_not_of("0123456789 ,;'\"");
  const bool is_listed = in_list && end != rest.npos && is_in(rest[end], ")]}");
  return !is_listed && !(is_in(before, "\"'") && rest.starts_with(before));
}

/// Where the first phrase ends. The search begins at `at`.
inline std::size_t phrase_end(std::string_view text, std::size_t at, bool in_list,
                              bool after_words) {
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (is_digit(c) || c == ' ' || c == ',') continue;
    if (is_in(c, "([{")) {
      const std::size_t size = plain_brackets_size(text.substr(at), after_words, in_list);
      if (size == 0) return at;
      if (size == text.npos) return std::min(text.find_first_of("#:=", at), text.size());
      at += size - 1;
    } else if (is_in(c, ")]}") || (is_in(c, ":=") && ends_key(text, at)) ||
               (is_in(c, "#/") && starts_comment(text, at, in_list))) {
      return at;
    }
    after_words = after_words || is_letter(c);
  }
  return at;
}

/// Where the key begins in the text before a colon: at its quote, or after the last cell or comma.
inline std::size_t key_start(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
  if (text.size() > 1 && is_in(text.back(), "\"'")) {
    if (const auto at = text.rfind(text.back(), text.size() - 2); at != text.npos) return at;
  }
  std::size_t at = text.find_last_not_of("0123456789 #") + 1;
  if (at == 0 || !is_letter(text[at - 1])) return text.find_last_of(" ,") + 1;
  while (at > 0 && (is_letter(text[at - 1]) || is_in(text[at - 1], " _"))) --at;
  return at;
}

/// Consecutive numbers in any order, as the last row of a board has them.
struct NumberRun {
  std::uint32_t line = 0;
  std::size_t first = 0;
  std::size_t size = 0;
};

/// All the numbers on a line but its blank, whatever is around them; of size 0 if they are no run.
inline NumberRun number_run(std::string_view text, std::uint32_t line) {
  std::vector<int> numbers;
  for (std::size_t at = 0, size = 0; at < text.size(); at += std::max<std::size_t>(size, 1)) {
    size = digits_size(text.substr(at));
    const int number = number_of(text.substr(at, size));
    if (number > 1 || (number == 1 && (at == 0 || text[at - 1] != '-'))) numbers.push_back(number);
  }
  std::sort(numbers.begin(), numbers.end());
  const auto is_break = [](int a, int b) { return b != a + 1; };
  if (numbers.empty() ||
      std::adjacent_find(numbers.begin(), numbers.end(), is_break) != numbers.end())
    return {};
  return {line, static_cast<std::size_t>(numbers[0]), numbers.size()};
}

struct Quoted {
  std::size_t size = 0;  ///< With the quotes and the spaces before them; 0 if there is no string.
  std::string content;
};

/// The string at the start of a text, with JSON's escapes resolved.
inline Quoted quoted_string(std::string_view text) {
  const std::size_t open = text.find_first_not_of(' ');
  if (open == text.npos || !is_in(text[open], "\"'")) return {};
  std::string content;
  char32_t high = 0;  // The first half of a surrogate pair.
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    if (text[at] == text[open]) return {at + 1, content};
    const bool is_escape = text[at] == '\\' && at + 1 < text.size();
    if (is_escape && text[++at] == 'u') {
      const std::string hex(text.substr(at + 1, 4));
      const auto code = static_cast<char32_t>(std::strtoul(hex.c_str(), nullptr, 16) & 0xFFFF);
      if (code >> 10 != 0x36)
        append_utf8(content, high == 0 ? code : (high - 0xD7C0) << 10 | (code & 0x3FF));
      high = code >> 10 == 0x36 ? code : 0;
      at += hex.size();
    } else {
      content += is_escape && is_in(text[at], "nrt") ? ' ' : text[at];
    }
  }
  return {};
}

}  // namespace wend::detail::io
