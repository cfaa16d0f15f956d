// Stage 2, split: the words between two brackets, keys or line ends become the cells of a phrase.
#pragma once

#include <utility>

#include "wend/tiles/io/cell.hpp"
#include "wend/tiles/io/labels.hpp"

namespace wend::detail::io {

inline constexpr std::size_t longest_title = 200;

inline std::string too_many_cells() {
  return "a board has at most " + counted(tiles::max_cells, "cell");
}

/// Every word is a cell at first, also those that will turn out to be a label or a title.
class Phrase {
 public:
  std::vector<Cell> cells;

  std::string text;      ///< Its start, for a title.
  std::string last_odd;  ///< The last word that is no tile.
  bool ends_in_slash = false;
  bool is_one_word_board = false;

  /// Stops before a board in one word, which is a phrase of its own. Gives what is left.
  std::string_view add(std::string_view rest, PlaceCounter& place_of) {
    const std::string_view all = rest;
    for (std::size_t board_end = all.npos; !rest.empty();) {
      const std::string_view word = first_word(rest);
      const std::size_t board = word.size() > 2 ? board_size(word, rest) : 0;
      if (board > 0 && !cells.empty()) break;
      if (board > 0) board_end = rest.size() - board;
      rest.remove_prefix(word.empty() ? add_mark(rest, place_of) : word.size());
      if (!word.empty() && board_end == all.npos) add_word(word, place_of);
      if (!word.empty() && board_end != all.npos) add_cell(word, place_of(word.data()));
      is_one_word_board = rest.size() == board_end;
      if (is_one_word_board) break;
    }
    text += all.substr(0, std::min(all.size() - rest.size(), longest_title - text.size()));
    return rest;
  }

  void add(Separator separator) {
    if (separator > gap_.strongest)
      gap_ = {separator, gap_.ahead + gap_.repeats + gap_.behind, 0, 0};
    ++(separator == gap_.strongest ? gap_.repeats : gap_.behind);
  }

  /// For a phrase that has cells, once all are added.
  void finish() {
    ends_in_slash = gap_.strongest == Separator::slash;
    const bool is_delimiter = gap_.strongest < Separator::line_end;
    cells.back().empty_after = narrow(gap_.ahead + (is_delimiter ? gap_.repeats + gap_.behind : 0));
    // In `1 - 2 - 3`, the hyphens are no blanks.
    if (cells.size() < 5 || count<&Cell::is_number>(cells) + 1 < cells.size() / 2) return;
    for (std::size_t i = 1; i < words_; i += 2) {
      if (word(i) != "-" || cells[i - 1].value == Cell::unreadable) return;
    }
    for (std::size_t i = 3; i < cells.size(); i += 2) {
      if (cells[i].value != Cell::mark) return;
    }
    for (std::size_t i = 1; 2 * i < cells.size(); ++i) cells[i] = cells[2 * i];
    cells.resize((cells.size() + 1) / 2);
    words_ = 0;
  }

  void clear() {
    cells.clear();
    text.clear();
    gap_ = {};
    is_one_word_board = false;
    words_ = count_ = highest_ = 0;
    last_end_ = 1;
  }

  /// Only the first words are kept, which are all that a label can have.
  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] std::string_view word(std::size_t i) const {
    return {&letters_[ends_[i]], ends_[i + 1] - ends_[i]};
  }

  [[nodiscard]] std::string joined(std::size_t from, std::size_t to, std::string_view glue) const {
    std::string all;
    for (std::size_t i = from; i < std::min(to, words_); ++i) {
      all.append(i > from ? glue : "").append(word(i));
    }
    return all;
  }

 private:
  /// The separators since the last word, counted around those of the strongest kind.
  struct Gap {
    Separator strongest = Separator::space;
    std::size_t ahead = 0;
    std::size_t repeats = 0;
    std::size_t behind = 0;
  };

  static std::uint8_t narrow(std::size_t number) {
    return static_cast<std::uint8_t>(std::min<std::size_t>(number, 255));
  }

  /// The size of a board such as `123468705` or `123/468/705` that begins with this word, or 0.
  [[nodiscard]] std::size_t board_size(std::string_view word, std::string_view rest) const {
    if (word.size() > 3) return is_packed_board(word) ? word.size() : 0;
    if (rest.size() < 11 || rest[3] != '/' || rest[7] != '/' || gap_.strongest == Separator::slash)
      return 0;
    const std::string cells_in_word =
        std::string(word).append(first_word(rest.substr(4))).append(first_word(rest.substr(8)));
    const bool is_all = cells_in_word.size() == 9 && !rest.substr(11).starts_with('/');
    return is_all && is_packed_board(cells_in_word) ? 11 : 0;
  }

  /// Gives the separator's size. In a program's string, a row may end in a spelt-out `\n`.
  std::size_t add_mark(std::string_view rest, PlaceCounter& place_of) {
    const char c = rest[0];
    if (c == ' ') return 1;
    if (c == ',' || c == '\t') add(c == ',' ? Separator::comma : Separator::tab);
    if (is_in(c, ";&|[")) add(c == ';' ? Separator::semicolon : Separator::bar);
    if (c != '/' && !rest.starts_with("\\n") && !rest.starts_with("\\r")) return 1;
    add(Separator::slash);
    const std::size_t size = c == '/' ? 1 : 2;
    last_end_ = place_of(rest.data() + size).column;
    return size;
  }

  /// Whether hyphens divide cells, as in `7-e-5`, and not as in `8-puzzle`, `1e-5` or `2024-01-05`.
  static bool is_hyphenated(std::string_view word) {
    if (!is_in('-', word) || word[0] == '-' || !has(word, is_digit)) return false;
    if (word.find('-') + 1 == word.size()) return false;  // Its blank, as in `74-`.
    std::size_t parts = 0;
    std::size_t letters = 0;
    bool has_year = false;
    for (std::size_t from = 0, to = 0; to < word.size(); from = to + 1, ++parts) {
      to = std::min(word.find('-', from), word.size());
      const std::string_view part = word.substr(from, to - from);
      if (part.size() > 1 && part.size() < 3 && value_of(part) == Cell::unreadable) return false;
      letters += part.size() > 1 && !has(part, is_digit) ? 1U : 0U;
      has_year = has_year || (part.size() == 4 && is_digits(part));
    }
    return letters * 2 < parts && !(parts == 3 && has_year);
  }

  void add_word(std::string_view word, PlaceCounter& place_of) {
    if (word.size() < 3 || !is_hyphenated(word)) return add_cell(word, place_of(word.data()));
    for (std::size_t from = 0, to = 0; to < word.size(); from = to + 1) {
      to = std::min(word.find('-', from), word.size());
      if (to > from) add_cell(word.substr(from, to - from), place_of(&word[from]));
      if (to < word.size()) add(Separator::comma);
    }
  }

  void add_cell(std::string_view word, Place place) {
    if (++count_ > static_cast<std::size_t>(tiles::max_cells) + 4)
      throw SyntaxError{place, too_many_cells()};
    Cell cell{place, word.size() == 1 && is_digit(word[0]) ? word[0] - '0' : value_of(word),
              narrow(place.column - last_end_), narrow(word.size()), gap_.strongest};
    last_end_ = place.column + cell.length;
    if (cells.empty()) {
      cell.empty_before = narrow(gap_.ahead + gap_.repeats + gap_.behind);
    } else if (gap_.strongest >= Separator::line_end || gap_.ahead + gap_.behind > 0) {
      cells.back().empty_after = narrow(gap_.ahead);
      cell.empty_before = narrow(gap_.behind);
    } else if (gap_.repeats > 1) {
      cell.empty_before = narrow(gap_.repeats - 1);
    }
    gap_ = {};
    if (words_ < most_words) {
      const std::size_t size = word.copy(&letters_[ends_[words_]], longest_word + 1);
      ends_[words_ + 1] = ends_[words_] + size;
      ++words_;
    }
    if (cell.is_odd()) last_odd = word.substr(0, longest_word + 1);
    // Far more cells than the highest number are no board, so the rest are only counted.
    highest_ = std::max(highest_, static_cast<std::size_t>(std::max(cell.value, 0)));
    if (cells.size() < highest_ + 100'000) cells.push_back(cell);
  }

  static constexpr std::size_t most_words = 48;
  std::array<char, most_words*(longest_word + 1)> letters_{};
  std::array<std::size_t, most_words + 1> ends_{};
  std::size_t words_ = 0;
  Gap gap_;
  std::size_t count_ = 0;
  std::size_t highest_ = 0;
  std::uint32_t last_end_ = 1;
};

}  // namespace wend::detail::io
