// Stage 4, headers: finds the numbers above a board, and accounts for them as its size, a count of
// boards, an index or a goal's blank.
#pragma once

#include "wend/tiles/io/block.hpp"

namespace wend::detail::io {

/// Whether a line of numbers is a packed row or board, as `468` and `123468705` may be.
inline bool is_packed_line(Scanner& items, std::size_t at) {
  if (!starts_packed(items, at)) return false;
  const Grid& packed = items.peek(at).second;
  if (packed.has_rows()) return true;
  if (items.peek(at).grid.size() > 1) {
    const Run own(items, at, true);
    return own.is_board() && own.is_all;
  }
  const std::size_t length = packed.size();
  if (length > 4 ? length < 10 : length == 4 && is_whole(packed.cells)) return true;
  const Item& next = items.peek(at + 1);
  if (length > 2) return next.second.is_packed || next.label.role == Role::goal;
  // Two digits above three are a row that lost one, unless a whole board follows.
  return next.second.is_packed &&
         (next.second.size() == 2 || (next.second.size() == 3 && next.grid.size() < 2 &&
                                      !Run(items, at + 1, true).is_board()));
}

/// Whether a line is `2 3` above packed rows. It is the row `2_3` only if two more rows fit it.
inline bool is_packed_size(Scanner& items, std::size_t at) {
  const Cells line = items.peek(at).grid.cells;
  return line.size() == 2 && line[0].value == 2 && line[1].value == 3 &&
         items.peek(at + 1).grid.size() < 2 && items.peek(at + 1).second.size() == 3 &&
         items.peek(at + 1).second.is_packed && Run(items, at, true).rows < 3;
}

/// Whether the rows after a line, whose first plain one is `next`, are a board that it can head.
inline bool heads_whole_board(Scanner& items, std::size_t at, std::size_t next) {
  const Cells line = items.peek(at).grid.cells;
  const std::size_t above = std::max(next - 1, at + 1);
  const Grid& second = items.peek(above).second;
  const bool is_row = second.is_packed || second.size() == items.peek(next).grid.size();
  const std::size_t first = is_row && !second.empty() ? above : next;
  const Run rows(items, first, starts_packed(items, first));
  const auto is_side = [&](const Cell& cell) { return cell.tile() == rows.width; };
  return rows.is_board() &&
         (line.size() == 1 || first > at + 1 || std::any_of(line.begin(), line.end(), is_side));
}

/// Whether a line of numbers heads the rows below it. It is one of them if they make a board
/// together, which they cannot if it is a header, whose numbers are among that board's tiles.
inline bool is_header_line(Scanner& items, std::size_t at) {
  const Item& item = items.peek(at);
  const Cells line = item.grid.cells;
  if (!item.is_short_line() || line[0].gap.spaces == Gap::most) return false;
  if (is_packed_size(items, at)) return true;
  if (is_packed_line(items, at)) return false;
  const bool is_lone_blank = line.size() == 1 && line[0].is_blank();
  if (is_lone_blank && items.is_idle(at + 1)) return false;
  if (items.peek(at + 1).is_drawn) return true;
  const Run own(items, at, false);
  if (own.is_board() && own.is_all) return false;
  const std::size_t next = next_row(items, at + 1).value_or(at + 1);
  const Cells below = items.peek(next).grid.cells;
  if (is_lone_blank) return below.size() > 1;
  // In `8 # 5`, what looks like a comment may be the rest of a row.
  const bool has_mark = (line.size() == 1 || !item.second.is_packed) &&
                        count<&Cell::is_number>(item.second.cells) < item.second.size();
  const bool heads_board = heads_whole_board(items, at, next);
  if (has_mark && (own.is_board() || below.size() < (heads_board ? 2U : 3U) || next > at + 1))
    return false;
  // Twice as many other tiles below it are two rows that were joined, unless a board begins there.
  TileSet both(line);
  both.add(below);
  const bool is_joined =
      below.size() == 2 * line.size() && both.repeats() == 0 && !Run(items, next, false).is_board();
  if ((below.size() >= line.size() + 2 && !is_joined) || heads_board) return true;
  if (own.is_board() && own.tiles.has_blank()) return false;
  if (line.size() != 2) return line.size() == 1;
  // The rows below are faulty, or they are one row or one column.
  if (line[0].value == line[1].value) return true;
  if (below.empty() || line[1].tile() != below.size()) return false;
  return items.peek(at + 1).kind == Kind::gap || below.size() == 1 ||
         (line[0].value == 1 && is_whole(below) && has_blank(below));
}

/// What a header's numbers are held against.
struct HeaderContext {
  std::optional<Shape> rows{};  ///< The shape of the board, unless it is a flat list.
  std::size_t cells = 0;
  int index = 0;  ///< The number that this board has if the boards are numbered, or else 0.
  bool is_first = false;
  bool more_follow = false;
  int next_header = 0;  ///< The lone number above the next board, if it has one.
};

struct Header {
  Size size{};
  std::optional<Cell> count{};
  std::optional<int> index{};
  std::optional<Cell> blank_cell{};  ///< In the goal, which has the other tiles in order.

  /// Takes the numbers in one form, which has a letter for each:
  ///   S     the side, or a square's cells or tiles      N  the count of boards
  ///   R, C  the rows and the columns                    I  an index
  ///   T, B  the tiles, and the goal's blank cell from 0, or -1 for the last
  bool read(std::string_view form, Cells numbers, const HeaderContext& board) {
    if (form.size() != numbers.size()) return false;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (!take(form[i], numbers[i], board)) return false;
    }
    if (const std::size_t i = form.find('I');
        i < form.size() - 1 && numbers[i].place.line == numbers[i + 1].place.line)
      return false;  // An index has a line of its own.
    // A lone number above each board is a size or an index.
    if (form == "N" && board.next_header > 0) return false;
    if (!size.is_stated()) return board.cells > 1;
    // Only a 3x3 board or a larger square goes by its number of cells or tiles.
    const bool counts_cells = size.number > 0 && cell_count(size.likely()) != board.cells;
    if (counts_cells && !blank_cell && (board.cells < 9 || !is_square(board.cells))) return false;
    return board.rows ? size.fits(*board.rows) : size.shape_for(board.cells).has_value();
  }

 private:
  bool take(char letter, const Cell& cell, const HeaderContext& board) {
    const int value = cell.value;
    switch (letter) {
      case 'I':
        index = value;
        return board.is_first ? value == 0 || value == 1 : value == board.index && value > 0;
      case 'N':
        count = cell;
        return board.is_first && board.cells > 1 && value > 0 && (value == 1 || board.more_follow);
      case 'B':
        blank_cell = {cell.place, value < 0 ? size.number : value};
        // With more boards under the same header, a number above 0 is their size or count.
        return value <= size.number &&
               ((size.number > 3 && is_square(board.cells)) ||
                cell.place.line != size.place.line) &&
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
  constexpr static std::string_view forms[] = {"S",  "I",  "N",   "RC",  "TB",  "IS", "NS",
                                               "SN", "NI", "IRC", "NRC", "RCN", "NIS"};
  for (const std::string_view form : forms) {
    if (Header header; header.read(form, numbers, board)) return header;
  }
  return std::nullopt;
}

/// A header as if it were only a size.
inline Size as_size(Cells numbers) {
  const auto value = [&](std::size_t at) { return std::max(numbers[at].value, 0); };
  for (std::size_t at = 1; at < numbers.size(); ++at) {
    if (numbers[at - 1].place.line == numbers[at].place.line)
      return {numbers[at - 1].place, {value(at), value(at - 1)}};
  }
  return numbers.empty() ? Size() : Size{numbers.back().place, {0, 0}, value(numbers.size() - 1)};
}

}  // namespace wend::detail::io
