// Kinds of characters, and the words and numbers that they make.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

namespace wend::detail::io {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
/// Every byte outside ASCII counts as part of a letter.
constexpr bool is_letter(char c) {
  return (lower(c) >= 'a' && lower(c) <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool is_in(char c, std::string_view set) { return set.find(c) != set.npos; }

/// A set that answers in one step, for the loops that see every byte.
class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view members) {
    for (const char c : members) has_[static_cast<unsigned char>(c)] = true;
  }
  constexpr bool operator()(char c) const { return has_[static_cast<unsigned char>(c)]; }

 private:
  bool has_[256]{};
};

inline constexpr CharacterSet is_separator(" \t\n,;|&/\\\"'`<>()[]{}");

/// Whether the text is, in any case, one of these lower-case words, which have a `|` between them.
inline bool is_word(std::string_view text, std::string_view words) {
  const auto is_same = [](char a, char b) { return lower(a) == b; };
  for (std::size_t from = 0, to = 0; from <= words.size(); from = ++to) {
    while (to < words.size() && words[to] != '|') ++to;
    if (to - from == text.size() && std::equal(text.begin(), text.end(), &words[from], is_same))
      return true;
  }
  return false;
}

inline std::string_view trimmed_end(std::string_view text, std::string_view set = " \t\n") {
  while (!text.empty() && is_in(text.back(), set)) text.remove_suffix(1);
  return text;
}

inline std::string_view trimmed(std::string_view text, std::string_view set = " \t\n") {
  while (!text.empty() && is_in(text.front(), set)) text.remove_prefix(1);
  return trimmed_end(text, set);
}

inline bool has_letter(std::string_view text) {
  return std::any_of(text.begin(), text.end(), is_letter);
}

/// Two letters together, where one alone could be a blank.
inline bool has_real_word(std::string_view text) {
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return std::adjacent_find(text.begin(), text.end(), are_letters) != text.end();
}

inline std::size_t count_digits(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_digit));
}

/// The runs of digits.
inline std::size_t count_numbers(std::string_view text) {
  std::size_t numbers = 0;
  for (char last = ' '; const char c : text) {
    numbers += is_digit(c) && !is_digit(last) ? 1U : 0U;
    last = c;
  }
  return numbers;
}

/// The size of the digits at the start of a text.
inline std::size_t digits_size(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size() && is_digit(text[size])) ++size;
  return size;
}

inline bool is_digits(std::string_view word) {
  return !word.empty() && digits_size(word) == word.size();
}

/// Stands for every number from here up.
inline constexpr int huge_number = 1'000'000'000;

inline int number_of(std::string_view digits) {
  int value = huge_number;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return std::min(value, huge_number);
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

}  // namespace wend::detail::io
