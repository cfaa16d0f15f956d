// Stage 4, headers: accounts for the numbers above a board as its size, a count of boards, an index
// or a goal's blank.
#pragma once

#include <numeric>

#include "wend/tiles/io/block.hpp"
#include "wend/tiles/io/flat_line.hpp"

namespace wend::detail::io {

/// What a header's numbers are held against.
struct HeadedBoard {
  std::optional<Shape> rows{};  ///< Its shape, unless it is a flat list.
  std::size_t cells = 0;
  bool has_blank = false;
  bool is_first = false;
  int index = 0;  ///< The number that it has if the boards are numbered, or else 0.
  bool more_follow = true;
  int next_header = 0;  ///< The lone number above the next board, if that has one.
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
  bool read(std::string_view form, Cells numbers, const HeadedBoard& board) {
    if (form.size() != numbers.size()) return false;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (!take(form[i], numbers[i], board)) return false;
    }
    // An index has a line of its own.
    const auto is_beside_index = [&](const Cell& cell) {
      return cell.place.line == numbers[form.find('I')].place.line;
    };
    if (index && std::count_if(numbers.begin(), numbers.end(), is_beside_index) > 1) return false;
    // A lone number above each board is a size or an index.
    if (form == "N" && board.next_header > 0) return false;
    if (!size.is_stated()) return board.cells > 1;
    // Only a 3x3 board or a larger square goes by its number of cells or tiles.
    const bool counts_cells = size.number > 0 && cell_count(size.likely()) != board.cells;
    if (counts_cells && !blank_cell && (board.cells < 9 || !is_square(board.cells))) return false;
    return board.rows ? size.fits(*board.rows) : size.shape_for(board.cells).has_value();
  }

 private:
  bool take(char letter, const Cell& cell, const HeadedBoard& board) {
    const int value = cell.value;
    switch (letter) {
      case 'I':
        index = value;
        return board.is_first ? value == 1 || (value == 0 && board.has_blank)
                              : value == board.index && value > 0;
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
inline std::optional<Header> read_header(Cells numbers, const HeadedBoard& board) {
  constexpr static std::string_view forms[] = {"S",  "I",  "N",   "RC",  "TB",  "IS", "NS",
                                               "SN", "NI", "IRC", "NRC", "RCN", "NIS"};
  for (const std::string_view form : forms) {
    if (Header header; header.read(form, numbers, board)) return header;
  }
  return std::nullopt;
}

/// Gathers the numbers above each board, and keeps what they say of later ones.
class Headers {
 public:
  Headers(Scanner& items, std::deque<Entry>& entries) : items_(&items), entries_(&entries) {}

  std::vector<Cell> numbers;  ///< Above the next board.
  std::size_t apart = 0;      ///< So many of them stand above an empty line or a title.
  std::optional<Cell> count;
  Size counted_size;       ///< A size beside a count is that of every board without its own.
  bool had_header = true;  ///< The last board that was no goal had one.

  /// False if there is no room for them. `size` is what else is said of the next board.
  bool add(Cells line, Size& size) {
    constexpr std::size_t most = 3;
    if (numbers.size() + line.size() > most && apart > 0) refuse_strays(apart, size);
    if (numbers.size() + line.size() > most) return false;
    numbers.insert(numbers.end(), line.begin(), line.end());
    return true;
  }

  /// Adds to the size of a block what its numbers say. Throws if they contradict it.
  void apply(const RowBlock& block, std::optional<Shape> rows, bool is_first, bool is_goal,
             Size& size) {
    const int index = next_index_;
    const bool was_usual = is_goal ? had_header : std::exchange(had_header, !numbers.empty());
    if (!is_goal) next_index_ = !numbers.empty() && numbers[0].value == index ? index + 1 : 0;
    if (numbers.empty() && !size.is_stated()) size = counted_size;
    if (numbers.empty()) return;
    const HeadedBoard board = describe(block, rows, is_first, index);
    std::optional<Header> header = read_header(numbers, board);
    if (!header && apart > 0 && apart < numbers.size()) {
      refuse_strays(apart, size);
      header = read_header(numbers, board);
    }
    if (header) return take(*header, board, size);
    // The numbers cost the board too if they may be a row of it, or look like its size.
    const bool is_apart =
        apart == numbers.size() || (block.lines == 1 && block.grid.is_board_like());
    const int first = numbers[0].value;
    const bool is_size = first > 0 && first < 100 &&
                         numbers[0].place.line == numbers.back().place.line &&
                         (numbers.size() < 3 || numbers[1].value == first);
    if (is_apart && !(was_usual && is_size)) return refuse_strays(numbers.size(), size);
    if (numbers.size() < 3 && first > 0) as_size(numbers).agreed(rows, board.cells);
    refuse(numbers[0].place, {no_header});
  }

 private:
  static constexpr const char* no_header =
      "these numbers are no board, and no size, count or index of the one below; correct them or "
      "leave them out";

  HeadedBoard describe(const RowBlock& block, std::optional<Shape> rows, bool is_first, int index) {
    const Cells cells = block.grid.cells;
    HeadedBoard board{rows, cells.size(), block.tiles.has_blank(), is_first, index};
    if (rows) {
      board.cells = static_cast<std::size_t>(cell_count(*rows));
    } else if (!board.has_blank && is_square(cells.size() + 1)) {
      ++board.cells;  // An empty field.
    } else if (const auto layouts = layouts_of(cells, 0);
               !block.tiles.is_whole() && !layouts.empty()) {
      board.cells = layouts[0].cells;
    }
    if (const auto next = next_row(*items_, block.end)) {
      const Item& item = items_->peek(*next);
      board.more_follow = item.kind != Kind::end && !is_end_mark(*items_, *next);
      if (item.grid.size() == 1 && item.is_short_line() && item.packed.size() < 3)
        board.next_header = item.grid.cells[0].value;
    }
    return board;
  }

  void take(const Header& header, const HeadedBoard& board, Size& size) {
    if (header.size.is_stated() && size.is_stated()) size.agreed(board.rows, board.cells);
    if (header.size.is_stated() && (!size.is_stated() || size.number > 0)) size = header.size;
    if (header.index) next_index_ = *header.index + 1;
    if (header.count) count = header.count;
    if (header.count && (numbers.size() != 2 || numbers[0].place.line != numbers[1].place.line))
      counted_size = size;
    if (!header.blank_cell) return;
    std::vector<int> tiles(board.cells - 1);
    std::iota(tiles.begin(), tiles.end(), 1);
    tiles.insert(tiles.begin() + header.blank_cell->value, 0);
    const Shape shape = within_limits(size.agreed(board.rows, board.cells), size.place);
    const tiles::Goal goal = tiles.back() == 0 ? tiles::Goal() : tiles::Board<>(shape, tiles);
    entries_->push_back(
        {.place = numbers.back().place, .role = Role::goal, .goal = goal, .is_in_header = true});
  }

  /// The first so many numbers are a faulty board of their own, with any size above them.
  void refuse_strays(std::size_t strays, Size& size) {
    const Place place = numbers[0].place;
    entries_->push_back({.place = place, .error = SyntaxError{place, no_header}});
    numbers.erase(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(strays));
    apart = 0;
    if (size.place.line < place.line) size = {};
  }

  Scanner* items_;
  std::deque<Entry>* entries_;
  int next_index_ = 0;
};

}  // namespace wend::detail::io
