// What one word of a board means, and what a run of cells can be.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wend/tiles/io/characters.hpp"
#include "wend/tiles/io/syntax_error.hpp"

namespace wend::detail::io {

inline constexpr std::size_t longest_word = 64;
/// A line with so many cells is taken for a board: they are a 3x3 one, even after a slip or two.
inline constexpr std::size_t board_like_cells = 7;

/// What stands between two cells, or at the end of a row. Counts stop at `most`.
struct Gap {
  static constexpr std::uint8_t most = 255;

  std::uint8_t spaces = 0;
  std::uint8_t delimiters = 0;
};

struct Cell {
  static constexpr int minus_one = -1;
  static constexpr int mark = -2;        ///< A usual sign for the blank, such as `_`.
  static constexpr int word = -3;        ///< Any other without digits: the blank if none else is.
  static constexpr int unreadable = -4;  ///< Such as `6.5` or `1O`.

  Place place;
  int value = 0;
  Gap gap{};  ///< Before it.

  [[nodiscard]] bool is_number() const { return value >= minus_one; }
  [[nodiscard]] bool is_blank() const { return value <= 0 && value != unreadable; }
  [[nodiscard]] bool is_odd() const { return value <= word; }
  /// 0 for the blank, and one more than any board has for all that is no tile.
  [[nodiscard]] std::size_t tile() const {
    constexpr int beyond = tiles::max_cells + 1;
    return static_cast<std::size_t>(value == unreadable ? beyond : std::clamp(value, 0, beyond));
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

/// As the lengths of two rows are, where one has a gap or a slip.
inline bool is_near(std::size_t a, std::size_t b) { return a <= b + 1 && b <= a + 1; }

/// Whether half of the cells are too high for a board of so many. Every board with two rows or
/// more has such a row, and a whole board on one line is far from being one.
inline bool is_part_of_more(Cells cells) {
  std::size_t high = 0;
  for (const Cell& cell : cells) high += cell.tile() >= cells.size() ? 1U : 0U;
  return 2 * high >= cells.size();
}

/// The tiles that have been seen.
class TileSet {
 public:
  TileSet() = default;
  explicit TileSet(Cells cells) { add(cells); }

  void add(Cells cells) {
    for (const Cell& cell : cells) {
      const std::size_t tile = cell.tile();
      repeats_ += tile > 0 && contains(tile) ? 1U : 0U;
      blanks_ += tile == 0 ? 1U : 0U;
      highest_ = std::max(highest_, tile);
      if (tile / 64 > rest_.size()) rest_.resize(tile / 64);
      (tile < 64 ? first_ : rest_[tile / 64 - 1]) |= std::uint64_t{1} << tile % 64;
    }
    size_ += cells.size();
  }

  [[nodiscard]] bool contains(std::size_t tile) const {
    if (tile / 64 > rest_.size()) return false;
    return ((tile < 64 ? first_ : rest_[tile / 64 - 1]) >> tile % 64 & 1U) != 0;
  }
  [[nodiscard]] bool has_blank() const { return blanks_ > 0; }
  [[nodiscard]] std::size_t blanks() const { return blanks_; }
  [[nodiscard]] std::size_t repeats() const { return repeats_; }  ///< Not of the blank.
  [[nodiscard]] std::size_t highest() const { return highest_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Each tile of some board is there once. With no blank, that is a gap or the highest number.
  [[nodiscard]] bool is_whole() const {
    return repeats_ == 0 && blanks_ < 2 && highest_ + blanks_ == size_;
  }

 private:
  std::uint64_t first_ = 0;  ///< A bit for each tile below 64, so small boards allocate nothing.
  std::vector<std::uint64_t> rest_;
  std::size_t size_ = 0;
  std::size_t blanks_ = 0;
  std::size_t repeats_ = 0;
  std::size_t highest_ = 0;
};

inline bool is_whole(Cells cells) { return TileSet(cells).is_whole(); }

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
  if (is_mark || is_word(word, "none|null|nil|nan|na|blank|empty")) return Cell::mark;
  if (count_digits(word) == 0) return Cell::word;
  if (word[0] == '-' && decimal_value(word.substr(1)) == 1) return Cell::minus_one;
  return decimal_value(word).value_or(Cell::unreadable);
}

}  // namespace wend::detail::io
