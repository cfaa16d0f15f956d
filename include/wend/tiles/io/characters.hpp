// Characters: their kinds, their look-alikes, and how a message quotes them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "wend/tiles/io/escape.hpp"

namespace wend::detail::io {

using tiles::escaped;
using tiles::in_quotes;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
/// Every byte outside ASCII counts as part of a letter.
constexpr bool is_letter(char c) {
  return (lower(c) >= 'a' && lower(c) <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool is_in(char c, std::string_view set) {
  for (const char member : set) {
    if (c == member) return true;
  }
  return false;
}

/// Whether the text is one of these lower-case words, in any case.
inline bool is_word(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return std::equal(text.begin(), text.end(), word.begin(), word.end(),
                      [](char a, char b) { return lower(a) == b; });
  });
}

inline std::string_view trimmed(std::string_view text, std::string_view set = " \t") {
  while (!text.empty() && is_in(text.front(), set)) text.remove_prefix(1);
  while (!text.empty() && is_in(text.back(), set)) text.remove_suffix(1);
  return text;
}

inline std::string_view first_word(std::string_view text) {
  const auto from = std::find_if(text.begin(), text.end(), is_letter);
  return {from, std::find_if_not(from, text.end(), is_letter)};
}

/// The line up to `#`, or up to a `//` that does not follow a cell.
inline std::string_view without_comment(std::string_view line) {
  line = line.substr(0, line.find('#'));
  for (std::size_t at = line.find("//"); at != line.npos; at = line.find("//", at + 2)) {
    if (at == 0 || is_in(line[at - 1], " \t,;)]}")) return line.substr(0, at);
  }
  return line;
}

inline void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80U >> more | code >> 6 * more));
  for (int i = more - 1; i >= 0; --i) {
    text.push_back(static_cast<char>(0x80 | (code >> 6 * i & 0x3F)));
  }
}

inline constexpr char32_t invisible = 0xFEFF;

/// The ASCII character that this one stands for in pasted text; `invisible`; or itself.
constexpr char32_t plain_form(char32_t c) {
  const auto among = [c](std::u32string_view set) { return set.find(c) != set.npos; };
  if (c >= 0xFF01 && c <= 0xFF5E) return c - 0xFF01 + '!';  // Full-width forms.
  if (among(U"\v\u00A0\u202F\u205F\u3000") || (c >= 0x2000 && c <= 0x200A)) return ' ';
  if (among(U"\f\x85\u2028\u2029")) return '\n';
  if (among(U"\x1A\u00AD\u2060\uFE0F") || (c >= 0x200B && c <= 0x200F) ||
      (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
    return invisible;
  }
  if (among(U"\u2212\u2500\u2501\u2550") || (c >= 0x2010 && c <= 0x2015)) return '-';
  if (among(U"\u2502\u2503\u2551")) return '|';
  if (c >= 0x2500 && c <= 0x257F) return '+';  // The corners and crossings of a drawn box.
  if (among(U"\u00AB\u00BB") || (c >= 0x2018 && c <= 0x201F)) return '"';
  if (among(U"\u00B7\u2022\u2423\u2588\u25A0\u25A1\u2B1B\u2B1C")) return '_';
  if (c == 0xD7) return 'x';
  return c == 0x3001 ? ',' : c;
}

/// Lines and columns count from 1, columns in characters. Line 0 is the text as a whole.
struct Place {
  std::uint64_t line = 0;
  std::uint32_t column = 1;
};

inline std::string to_string(Place place) {
  return "line " + std::to_string(place.line) + ", column " + std::to_string(place.column);
}

/// Finds the places of a line's characters, which must be asked for from left to right.
class PlaceCounter {
 public:
  PlaceCounter() = default;
  PlaceCounter(std::uint64_t line, const char* start) : place_{line, 1}, at_(start) {}

  Place operator()(const char* character) {
    for (; at_ < character; ++at_) place_.column += is_continuation(*at_) ? 0U : 1U;
    return place_;
  }

 private:
  Place place_;
  const char* at_ = nullptr;
};

/// What is wrong with a text. The steps pass it on as a value or throw it, and the reader turns it
/// into an `Error` with the text's name.
struct Fault {
  Place place;
  std::string cause;

  [[nodiscard]] std::string message(std::string_view name) const {
    std::string where = escaped(name);
    if (place.line > 0) where += (where.empty() ? "" : ", ") + to_string(place);
    return where.empty() ? cause : where + ": " + cause;
  }
};

}  // namespace wend::detail::io
