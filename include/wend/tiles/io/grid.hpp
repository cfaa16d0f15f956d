// Stage 3, cells: the words of a phrase become cells, in the rows that its separators show.
#pragma once

#include "wend/tiles/io/cell.hpp"

namespace wend::detail::io {

/// Cells in rows, which need not be of one length.
struct Grid {
  struct Row {
    std::size_t end = 0;  ///< In `cells`.
    Gap trail{};          ///< After its last cell.
  };

  std::vector<Cell> cells{};
  std::vector<Row> rows{};
  std::string odd_word{};      ///< The first that is no tile.
  bool is_packed = false;      ///< Each character is a cell.
  bool ends_in_slash = false;  ///< As a board of one row does.

  [[nodiscard]] bool empty() const { return cells.empty(); }
  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] bool has_rows() const { return rows.size() > 1; }
  [[nodiscard]] Cells row(std::size_t index) const {
    const std::size_t from = index == 0 ? 0 : rows[index - 1].end;
    return Cells(cells).subspan(from, rows[index].end - from);
  }

  void append(const Grid& other) {
    for (const Row& row : other.rows) rows.push_back({size() + row.end, row.trail});
    cells.insert(cells.end(), other.cells.begin(), other.cells.end());
    if (odd_word.empty()) odd_word = other.odd_word;
    is_packed = is_packed || other.is_packed;
    ends_in_slash = other.ends_in_slash;
  }

  /// Whether it is a board, even a faulty one, and neither a row nor figures.
  [[nodiscard]] bool is_board_like(std::size_t least = board_like_cells) const {
    return size() >= (has_rows() ? 4 : least) && count<&Cell::is_odd>(cells) < 2 &&
           !is_part_of_more(cells);
  }
};

/// Takes a text apart into words and the gaps between them.
class Words {
 public:
  /// From the weakest to the strongest. Of several in a phrase, the strongest divides its rows.
  static constexpr std::string_view separators = " \n,|;]/";

  explicit Words(std::string_view text) : rest_(text), has_hyphens_(hyphens_divide(text)) {}

  std::string_view gap;  ///< Before the word; once there are no more, after the last.
  std::string_view word;

  bool next() {
    const auto divides = [&](char c) { return is_separator(c) || (c == '-' && has_hyphens_); };
    const auto from = std::find_if_not(rest_.begin(), rest_.end(), divides);
    const auto to = std::find_if(from, rest_.end(), divides);
    gap = {rest_.begin(), from};
    word = {from, to};
    rest_ = {to, rest_.end()};
    return !word.empty();
  }

  /// Of the gap's strongest separator. A backslash ends a row in LaTeX.
  [[nodiscard]] std::size_t strength() const {
    std::size_t strongest = 0;
    for (const char c : gap) {
      const std::size_t rank = c == ' ' ? 0 : separators.find(c == '\\' ? '/' : c);
      if (rank != separators.npos) strongest = std::max(strongest, rank);
    }
    return strongest;
  }

 private:
  /// As in `7-e-5` and `7 - 0 - 5`, and not in `8-puzzle`, `1e-5`, `74-` or `-1`.
  static bool hyphens_divide(std::string_view text) {
    if (!is_in('-', text)) return false;
    if (text.find(" - ") != text.rfind(" - ")) return !has_real_word(text);
    text = trimmed(text, " \t\n,;|\"'");
    const bool is_pair = std::count(text.begin(), text.end(), '-') == 1;
    return text.find_first_of(" \t,;|") == text.npos && !text.starts_with('-') &&
           !(is_pair && (text.size() > 5 || text.ends_with('-'))) && count_digits(text) > 0;
  }

  std::string_view rest_;
  bool has_hyphens_;
};

inline Gap measure(std::string_view gap) {
  static constexpr CharacterSet is_delimiter(",\t;|&-");
  Gap found;
  for (const char c : gap.substr(0, Gap::most))
    ++(is_delimiter(c) ? found.delimiters : found.spaces);
  return found;
}

/// Every word is a cell, also those that will turn out to be a label or a title.
inline Grid plain_grid(std::string_view text, PlaceCounter place_of) {
  Words words(text);
  std::size_t size = 0;
  std::size_t weakest = Words::separators.size();
  std::size_t strongest = 0;
  for (Words first = words; first.next();) {
    if (size++ == 0) continue;
    weakest = std::min(weakest, first.strength());
    strongest = std::max(strongest, first.strength());
  }
  const bool has_rows = strongest > weakest || Words::separators[strongest] == '/';
  const char row_end = has_rows ? Words::separators[strongest] : '/';
  const auto trail = [&] { return measure(words.gap.substr(0, words.gap.find(row_end))); };
  Grid grid;
  grid.cells.reserve(size);
  while (words.next()) {
    const bool starts_row = has_rows && !grid.empty() && words.strength() == strongest;
    if (starts_row) grid.rows.push_back({grid.size(), trail()});
    const Gap gap =
        measure(starts_row ? words.gap.substr(words.gap.rfind(row_end) + 1) : words.gap);
    grid.cells.push_back({place_of(words.word.data()), value_of(words.word), gap});
    if (grid.cells.back().is_odd() && grid.odd_word.empty())
      grid.odd_word = words.word.substr(0, longest_word + 1);
  }
  if (size > 0) grid.rows.push_back({size, trail()});
  grid.ends_in_slash = is_in('/', words.gap);
  return grid;
}

/// A text with one character for each cell, as `1234687_5`, `123/745/8 6` or `0xfe169b4c0a73d852`.
/// Empty if it is none: it is too long, or has more than a blank and one slip that are no digits.
/// A space is the blank only among digits.
inline Grid packed_grid(std::string_view text, PlaceCounter place_of) {
  text = trimmed(text, " \t\n,;|\"'`");
  if (text.size() > 12 && is_word(text.substr(0, 2), "0x")) text.remove_prefix(2);
  if (text.size() < 2 || text.size() > 24 || count_digits(text) == 0) return {};
  // Rows may have one kind of sign between them, as in `123 468 705`.
  const bool has_signs = text.size() == 11 && text[3] == text[7] && is_in(text[3], " ,-");
  Grid grid{.is_packed = true};
  for (std::size_t from = 0, to = 0, others = 0; to < text.size(); from = to + 1) {
    to = std::min(text.find(has_signs ? text[3] : '/', from), text.size());
    const std::string_view row = text.substr(from, to - from);
    if (row.empty() || row == "-1") return {};
    for (const char& c : row) {
      int value = Cell::mark;
      std::from_chars(&c, &c + 1, value, text.size() > 14 ? 16 : 10);
      others += value != Cell::mark ? 0U : c == ' ' ? 2U : 1U;
      if (others > 2 || (c != ' ' && is_separator(c))) return {};
      grid.cells.push_back({place_of(&c), value});
    }
    grid.rows.push_back({grid.size()});
  }
  return grid;
}

/// The cells of a text, packed where they can be nothing else: a column of a few rows has no tile
/// of two digits, and no tile has eight. Six different digits are a board too, or what a slip left
/// of one. A sign beside a zero is no blank, but part of a fraction or a date.
inline Grid grid_of(std::string_view text, PlaceCounter place_of) {
  Grid plain = plain_grid(text, place_of);
  if (plain.size() > 8 || (plain.size() > 1 && !plain.has_rows())) return plain;
  Grid packed = packed_grid(text, place_of);
  if (packed.has_rows()) return packed.size() > packed.rows.size() ? packed : plain;
  const TileSet tiles(packed.cells);
  const std::size_t repeats = tiles.repeats() + tiles.blanks() / 2;
  const bool is_long = packed.size() > 7 && (packed.size() < 10 || 3 * repeats + 1 < packed.size());
  const bool is_figure = text.find_first_of(".-:") != text.npos && (!is_long || is_in('0', text));
  const bool is_board = !is_figure && (is_long || (packed.size() > 5 && repeats < 2));
  return is_board ? packed : plain;
}

}  // namespace wend::detail::io
