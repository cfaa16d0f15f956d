// What every stage of reading uses: kinds of characters, places in a text, and errors.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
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

inline bool is_separator(char c) {
  static constexpr auto table = [] {
    std::array<bool, 256> is{};
    for (const char mark : " \t,;|&/\\\"'`<>()[]{}") is[static_cast<unsigned char>(mark)] = true;
    return is;
  }();
  return table[static_cast<unsigned char>(c)];
}

/// Whether the text is one of these lower-case words, in any case.
inline bool is_word(std::string_view text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    if (word.size() != text.size()) continue;
    std::size_t at = 0;
    while (at < word.size() && lower(text[at]) == word[at]) ++at;
    if (at == word.size()) return true;
  }
  return false;
}

inline std::string_view trimmed(std::string_view text, std::string_view set = " \t") {
  while (!text.empty() && is_in(text.front(), set)) text.remove_prefix(1);
  while (!text.empty() && is_in(text.back(), set)) text.remove_suffix(1);
  return text;
}

bool has(std::string_view text, auto kind) { return std::any_of(text.begin(), text.end(), kind); }

inline bool has_real_word(std::string_view text) {
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return std::adjacent_find(text.begin(), text.end(), are_letters) != text.end();
}

/// The size of the digits at the start of a text.
inline std::size_t digits_size(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && is_digit(text[size])) ++size;
  return size;
}

/// The word at the start of a text, up to a separator.
inline std::string_view first_word(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && !is_separator(text[size])) ++size;
  return {text.data(), size};
}

inline void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80U >> more | code >> 6 * more));
  for (int i = more - 1; i >= 0; --i) {
    text.push_back(static_cast<char>(0x80 | (code >> 6 * i & 0x3F)));
  }
}

/// Lines and columns count from 1, columns in characters. Line 0 is the text as a whole.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t column = 1;
};

inline std::string to_string(Place place) {
  return "line " + std::to_string(place.line) + ", column " + std::to_string(place.column);
}

/// Finds the places of a line's characters, which must be asked for from left to right.
struct PlaceCounter {
  Place place;
  const char* at = nullptr;

  Place operator()(const char* character) {
    for (; at < character; ++at) place.column += is_continuation(*at) ? 0U : 1U;
    return place;
  }
};

inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// What is wrong with a text. The readers turn it into an `Error` with the text's name.
struct SyntaxError {
  Place place;
  std::string cause;

  [[nodiscard]] std::string message(std::string_view name) const {
    std::string where = escaped(name);
    if (place.line > 0) where += (where.empty() ? "" : ", ") + to_string(place);
    return where.empty() ? cause : where + ": " + cause;
  }
};

}  // namespace wend::detail::io
