// What one word of a board means: a tile, a blank, or several cells written without spaces.
#pragma once

#include <bitset>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::detail::io {

using tiles::Shape;

/// What stands between two cells. Where a line has two kinds, the later one may divide its rows.
enum class Separator : std::uint8_t { space, comma, tab, bar, semicolon, line_end, slash };

struct Cell {
  static constexpr int minus_one = -1;
  static constexpr int mark = -2;        ///< A usual sign for the blank, such as `_`.
  static constexpr int word = -3;        ///< Any other without digits: the blank if none else is.
  static constexpr int unreadable = -4;  ///< Such as `6.5` or `1O`.
  static constexpr int huge = 1'000'000'000;  ///< Stands for every number from here up.

  Place place;
  int value = 0;
  std::uint8_t offset = 0;  ///< Characters since the cell before it, or since its row began.
  std::uint8_t length = 1;
  Separator before = Separator::space;
  std::uint8_t empty_before = 0;  ///< Empty fields.
  std::uint8_t empty_after = 0;

  [[nodiscard]] bool is_number() const { return value >= minus_one; }
  [[nodiscard]] bool is_blank() const { return value <= 0 && value != unreadable; }
  [[nodiscard]] bool is_plain_blank() const { return value <= 0 && !is_odd(); }
  [[nodiscard]] bool is_odd() const { return value <= word; }
  [[nodiscard]] bool starts_row() const { return before == Separator::slash; }
  /// 0 for the blank, and more than any board has for what is unreadable.
  [[nodiscard]] std::size_t tile() const {
    return static_cast<std::size_t>(value == unreadable ? huge : std::max(value, 0));
  }
};

using Cells = std::span<const Cell>;

template <bool (Cell::*Kind)() const>
std::size_t count(Cells cells) {
  std::size_t found = 0;
  for (const Cell& cell : cells) found += (cell.*Kind)() ? 1U : 0U;
  return found;
}

inline bool has_blank(Cells cells) { return count<&Cell::is_blank>(cells) > 0; }

/// Whether these are all the tiles of a board, with a blank or with one more number for it.
inline bool is_full_set(Cells cells) {
  const std::size_t first = has_blank(cells) ? 0 : 1;
  std::vector<bool> seen(cells.size());
  for (const Cell& cell : cells) {
    if (cell.tile() - first >= seen.size() || seen[cell.tile() - first]) return false;
    seen[cell.tile() - first] = true;
  }
  return true;
}

inline constexpr std::size_t longest_word = 64;

inline int number_of(std::string_view digits) {
  std::int64_t value = 0;
  for (const char c : digits) value = std::min<std::int64_t>(value * 10 + (c - '0'), Cell::huge);
  return static_cast<int>(value);
}

inline bool is_digits(std::string_view word) {
  return !word.empty() && digits_size(word) == word.size();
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
  if (point == 0 || !is_digits(digits) || !is_digits(exponent) || number_of(exponent) > 9)
    return {};
  const std::size_t whole = point + static_cast<std::size_t>(number_of(exponent));
  if (digits.find_first_not_of('0', whole) != digits.npos) return {};
  digits.resize(whole, '0');
  return number_of(digits);
}

/// The tile that a word names, or one of `Cell`'s constants.
inline int value_of(std::string_view word) {
  if (word.size() > longest_word) return Cell::unreadable;
  if (is_digits(word)) return number_of(word);
  const bool is_mark = is_in(word[0], "_.xX*-bB?") && word.find_first_not_of(word[0]) == word.npos;
  if (is_mark || is_word(word, {"none", "null", "nil", "nan", "na", "blank", "empty"})) {
    return Cell::mark;
  }
  if (!has(word, is_digit)) return Cell::word;
  if (word[0] == '-' && decimal_value(word.substr(1)) == 1) return Cell::minus_one;
  return decimal_value(word).value_or(Cell::unreadable);
}

/// The cells of a word with one character for each, as in `1234687_5` or `0xfe169b4c0a73d852`.
inline std::vector<Cell> packed_cells(std::string_view word, Place place) {
  const bool has_prefix = word.size() > 10 && word[0] == '0' && lower(word[1]) == 'x';
  if (has_prefix) word.remove_prefix(2);
  if (word.size() > 16) return {};
  std::vector<Cell> cells;
  cells.reserve(16);
  // Printed as a number, a board loses the zero of a blank in its first cell.
  if (has_prefix && word.size() == 15 && !is_in('0', word)) cells.push_back({place});
  for (int marks = 0; const char c : word) {
    const bool is_hex = word.size() > 10 && lower(c) >= 'a' && lower(c) <= 'f';
    if (!is_hex && !is_digit(c) && ++marks > 1) return {};
    cells.push_back({place, is_hex ? lower(c) - 'a' + 10 : is_digit(c) ? c - '0' : Cell::mark});
    ++place.column;
  }
  return cells;
}

/// Whether packed cells are too many and too varied for a size, a count or a tile.
inline bool is_surely_packed(Cells cells, std::size_t least_distinct = 5) {
  std::bitset<16> distinct;
  for (const Cell& cell : cells) {
    if (cell.tile() >= distinct.size()) return false;
    distinct.set(cell.tile());
  }
  return cells.size() > 5 && distinct.count() >= std::max(least_distinct, cells.size() * 2 / 3 + 1);
}

/// Whether a word is a 3x3 or 4x4 board, even a faulty one, and no fraction such as `0.1234567`.
inline bool is_packed_board(std::string_view word) {
  if (word.size() != 9 && word.size() < 16) return false;
  return !(is_in('.', word) && is_in('0', word)) && is_surely_packed(packed_cells(word, {}));
}

/// `N` or `WxH`, where the sides may be beyond the limits.
inline std::optional<Shape> shape_of(std::string_view text) {
  const auto side = [](std::string_view word) {
    return is_digits(word) || word.ends_with(".0") ? decimal_value(word) : std::nullopt;
  };
  const std::size_t cross = text.find_first_of("xX");
  const auto width = side(trimmed(text.substr(0, cross)));
  const auto height = cross == text.npos ? width : side(trimmed(text.substr(cross + 1)));
  return width && height ? std::optional(Shape{*width, *height}) : std::nullopt;
}

inline std::size_t cell_count(Shape shape) {
  return static_cast<std::size_t>(shape.width) * static_cast<std::size_t>(shape.height);
}

/// The greatest square of at most so many cells.
inline Shape square_within(std::size_t cells) {
  const auto side = static_cast<int>(std::sqrt(static_cast<double>(cells)));
  return {side, side};
}

inline bool is_square(std::size_t cells) { return cell_count(square_within(cells)) == cells; }

}  // namespace wend::detail::io
