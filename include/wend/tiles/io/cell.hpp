// What one word of a board means: a tile, a blank, or several cells written without spaces.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::detail::io {

/// What stands between two cells. Where a line has two kinds, the later one may divide its rows.
enum class Separator : std::uint8_t { space, comma, tab, bar, semicolon, line_end, slash };

struct Cell {
  static constexpr int blank = 0;
  static constexpr int unreadable = -1;
  static constexpr int huge = 1'000'000'000;  ///< Stands for every number from here up.

  Place place;
  int value = blank;
  std::uint32_t indent = 0;  ///< Characters between the start of its row and it.
  std::uint8_t length = 1;
  Separator before = Separator::space;
  std::uint8_t empty_before = 0;  ///< Empty fields.
  std::uint8_t empty_after = 0;
};

using Cells = std::span<const Cell>;

inline constexpr std::size_t longest_word = 64;
inline constexpr std::string_view blank_marks = "_.xX*-bB?";

inline int number_of(std::string_view digits) {
  std::int64_t value = 0;
  for (const char c : digits) value = std::min<std::int64_t>(value * 10 + (c - '0'), Cell::huge);
  return static_cast<int>(value);
}

inline bool is_digits(std::string_view word) {
  return !word.empty() && std::all_of(word.begin(), word.end(), is_digit);
}

/// A whole number as numerical software writes it: `+7`, `7.`, `7.0` or `1.200e+01`.
inline std::optional<int> decimal_value(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  const std::size_t e = std::min(word.find_first_of("eE"), word.size());
  const std::size_t point = std::min(word.find('.'), e);
  std::string_view exponent = e < word.size() ? word.substr(e + 1) : "0";
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  std::string digits(word.substr(0, e));
  digits.erase(point, 1);
  if (point == 0 || !is_digits(digits) || !is_digits(exponent) || number_of(exponent) > 9) {
    return std::nullopt;
  }
  const std::size_t whole = point + static_cast<std::size_t>(number_of(exponent));
  if (digits.find_first_not_of('0', whole) != digits.npos) return std::nullopt;
  digits.resize(whole, '0');
  return number_of(digits);
}

/// The tile that a word names, `Cell::blank` or `Cell::unreadable`.
inline int value_of(std::string_view word) {
  if (word.size() > longest_word) return Cell::unreadable;
  if (is_digits(word)) return number_of(word);
  const bool is_mark = is_in(word[0], blank_marks) && word.find_first_not_of(word[0]) == word.npos;
  if (is_mark || is_word(word, {"none", "null", "nil", "nan", "na", "blank", "empty"})) {
    return Cell::blank;
  }
  if (word[0] == '-') return decimal_value(word.substr(1)) == 1 ? Cell::blank : Cell::unreadable;
  return decimal_value(word).value_or(Cell::unreadable);
}

/// The cells of a word with one character for each, as in `1234687_5` or `0xfe169b4c0a73d852`.
inline std::vector<int> packed_values(std::string_view word) {
  constexpr std::size_t most = 16;
  const bool has_prefix = word.size() > 10 && word[0] == '0' && lower(word[1]) == 'x';
  if (has_prefix) word.remove_prefix(2);
  if (word.size() < 2 || word.size() > most) return {};
  const bool is_hex = word.size() > 10;
  std::vector<int> values;
  std::size_t marks = 0;
  for (const char c : word) {
    if (is_digit(c)) {
      values.push_back(c - '0');
    } else if (is_hex && lower(c) >= 'a' && lower(c) <= 'f') {
      values.push_back(lower(c) - 'a' + 10);
    } else if (is_in(c, blank_marks) && ++marks == 1) {
      values.push_back(Cell::blank);
    } else {
      return {};
    }
  }
  // Printed as a number, a board loses the zero of a blank in its first cell.
  if (has_prefix && values.size() == most - 1 && word.find('0') == word.npos) {
    values.insert(values.begin(), Cell::blank);
  }
  return values;
}

/// Whether packed values are too many and too varied for a size, a count or a tile.
inline bool is_surely_packed(const std::vector<int>& values) {
  std::bitset<16> distinct;
  for (const int value : values) distinct.set(static_cast<std::size_t>(value));
  return values.size() >= 6 && distinct.count() * 3 > values.size() * 2;
}

/// `N` or `WxH`, where the sides may be beyond the limits.
inline std::optional<tiles::Shape> shape_of(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const std::string_view width = trimmed(text.substr(0, cross));
  const std::string_view height = cross == text.npos ? width : trimmed(text.substr(cross + 1));
  const auto side = [](std::string_view word) {
    return is_digits(word)        ? number_of(word)
           : word.ends_with(".0") ? decimal_value(word)
                                  : std::nullopt;
  };
  if (!side(width) || !side(height)) return std::nullopt;
  return tiles::Shape{*side(width), *side(height)};
}

inline bool has_blank(Cells cells) {
  return std::any_of(cells.begin(), cells.end(),
                     [](const Cell& cell) { return cell.value == Cell::blank; });
}

/// Whether the cells hold each number from `first` up once.
inline bool counts_from(int first, Cells cells) {
  std::vector<bool> seen(cells.size());
  for (const Cell& cell : cells) {
    const auto index = static_cast<std::size_t>(cell.value - first);
    if (index >= seen.size() || seen[index]) return false;
    seen[index] = true;
  }
  return true;
}

/// Whether these are all the tiles of a board, with a blank or with one more number for it.
inline bool is_full_set(Cells cells) { return counts_from(has_blank(cells) ? 0 : 1, cells); }

/// The greatest side whose square is at most `cells`.
inline int side_within(std::size_t cells) {
  std::size_t side = 0;
  while ((side + 1) * (side + 1) <= cells) ++side;
  return static_cast<int>(side);
}

inline bool is_square(std::size_t cells) {
  const auto side = static_cast<std::size_t>(side_within(cells));
  return side * side == cells;
}

inline std::size_t cell_count(tiles::Shape shape) {
  return static_cast<std::size_t>(shape.width) * static_cast<std::size_t>(shape.height);
}

}  // namespace wend::detail::io
