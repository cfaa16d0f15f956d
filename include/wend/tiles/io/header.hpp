// Accounts for the numbers above a board: its size, a count of boards, an index or a goal's blank.
#pragma once

#include <numeric>

#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

/// What a header's numbers are held against.
struct HeaderContext {
  std::optional<Shape> rows;  ///< The shape of the board, unless it is a flat list.
  std::size_t cells = 0;
  int index = 0;  ///< The number that this board has if the boards are numbered.
  bool is_first = false;
  bool is_on_its_line = false;  ///< The header is not above the board but before it.
  bool more_follow = false;
  int next_header = 0;  ///< The lone number above the next board, if it has one.
};

struct Header {
  Size size{};
  std::optional<Cell> count{};
  std::optional<int> blank_cell{};  ///< In the goal, which has the other tiles in order.

  /// Takes the numbers in one form, which has a letter for each:
  ///   S     the side, or a square's cells or tiles      N  the count of boards
  ///   R, C  the rows and the columns                    I  an index; J, the first after a count
  ///   T, B  the tiles, and the goal's blank cell from 0, or -1 for the last
  bool read(std::string_view form, Cells numbers, const HeaderContext& board) {
    if (form.size() != numbers.size()) return false;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (!take(form[i], numbers[i], board)) return false;
    }
    // A lone number above each board is a size or an index.
    if (form == "N" && count->value > 1 && board.next_header > 0) return false;
    if (!size.is_stated()) return true;
    // Only a 3x3 board or a larger square goes by its number of cells or tiles.
    const bool counts_cells = size.number > 0 && cell_count(size.likely()) != board.cells;
    if (counts_cells && !blank_cell && (board.cells < 9 || !is_square(board.cells))) return false;
    return board.rows ? size.fits(*board.rows) : size.shape_for(board.cells).has_value();
  }

 private:
  bool take(char letter, const Cell& cell, const HeaderContext& board) {
    const int value = cell.value;
    switch (letter) {
      case 'I': return board.is_on_its_line || (board.is_first ? value == 0 : value == board.index);
      case 'J': return value == 1;
      case 'N':
        count = cell;
        return board.is_first && value > 0 && (value == 1 || board.more_follow);
      case 'B':
        blank_cell = value < 0 ? size.number : value;
        // With more boards under the same header, a number above 0 is their size or count.
        return value <= size.number &&
               (value <= 0 || !board.more_follow || board.next_header == size.number);
      case 'R': size = {cell.place, {0, value}, 0, true}; break;
      case 'C': size.sides.width = value; break;
      default: size = {.place = cell.place, .number = value};
    }
    return value > 0 && (letter != 'T' || static_cast<std::size_t>(value) + 1 == board.cells);
  }
};

/// The first form that accounts for all the numbers.
inline std::optional<Header> read_header(Cells numbers, const HeaderContext& board) {
  for (const std::string_view form :
       {"S", "I", "N", "RC", "TB", "IS", "NS", "SN", "IRC", "NRC", "RCN", "NJ", "NJS"}) {
    if (Header header; header.read(form, numbers, board)) return header;
  }
  return std::nullopt;
}

/// The tiles in order, with the blank in the given cell.
inline std::vector<int> tiles_around(int blank_cell, std::size_t cells) {
  std::vector<int> tiles(cells - 1);
  std::iota(tiles.begin(), tiles.end(), 1);
  tiles.insert(tiles.begin() + blank_cell, 0);
  return tiles;
}

/// A header as if it were only a size.
inline Size as_size(Cells numbers) {
  if (numbers.empty()) return {};
  const std::size_t n = numbers.size();
  const bool is_pair = n > 1 && numbers[0].place.line == numbers[1].place.line;
  const int last = std::max(numbers[n - 1].value, 0);
  if (!is_pair) return {.place = numbers[n - 1].place, .number = last};
  return {numbers[0].place, {std::max(numbers[1].value, 0), std::max(numbers[0].value, 0)}};
}

}  // namespace wend::detail::io
