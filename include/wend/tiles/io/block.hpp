// Stage 4, group: rows join into one board, which ends where its numbers begin to repeat.
#pragma once

#include "wend/tiles/io/scanner.hpp"

namespace wend::detail::io {

/// So many titles and comments may stand between two lines of one board or header.
inline constexpr std::size_t most_texts_between = 1000;

/// A few large numbers, such as a line's index, cost no memory for those below them.
class TileSet {
 public:
  [[nodiscard]] bool contains(std::size_t tile) const {
    if (tile < 64) return (first_ >> tile & 1U) != 0;
    return tile < table_.size() ? table_[tile] != 0
                                : std::count(few_.begin(), few_.end(), tile) > 0;
  }

  /// Whether it is new.
  bool insert(std::size_t tile) {
    if (contains(tile)) return false;
    if (tile < 64) {
      first_ |= std::uint64_t{1} << tile;
    } else if (tile < table_.size()) {
      table_[tile] = 1;
    } else if (few_.push_back(tile); few_.size() > 16) {
      table_.resize(2 * *std::max_element(few_.begin(), few_.end()));
      for (const std::size_t listed : std::exchange(few_, {})) table_[listed] = 1;
    }
    return true;
  }

 private:
  std::uint64_t first_ = 0;  ///< A bit for each tile below 64.
  std::vector<char> table_;
  std::vector<std::size_t> few_;  ///< Those beyond the table.
};

/// The rows of one board, good or bad, from the items `from` to `to`, which stay in the scanner.
class Block {
 public:
  using Kind = Item::Kind;

  std::size_t from = 0;
  std::size_t to = 0;
  std::vector<Cell> cells;
  std::vector<std::size_t> ends;  ///< Of each row in `cells`.
  std::size_t width = 0;
  std::size_t seconds = 0;  ///< The items that were taken in their second reading.
  bool is_packed = false;
  std::string odd_word;  ///< The first that is no tile.
  Place odd_place;
  /// It has each tile once. Where it has no blank, that is a gap or the highest number.
  bool is_whole = false;
  std::optional<Shape> rows;  ///< The shape that its rows give, unless it is a flat list.
  std::optional<SyntaxError> error;

  /// `expected` is the likely number of cells, or 0.
  Block(Scanner& items, std::size_t first, std::size_t expected, bool takes_seconds)
      : from(first), expected_(expected) {
    const Item& start = items.peek(from);
    const Row& row = takes_seconds && !start.second.cells.empty() ? start.second : start.row;
    cells.reserve(std::max<std::size_t>(row.cells.size(), 32));
    ends.reserve(8);
    add(start, row, from);
    is_in_list_ = start.is_first_inner;
    for (std::size_t at = to; !row.is_board && at < to + most_texts_between; ++at) {
      if (!is_in_list_ && may_end(at > to) && items.is_idle(at)) break;
      const Item& next = items.peek(at);
      const bool is_second = takes_seconds && suits(next);
      if (!is_second && next.kind == Kind::comment) passed_comments_ += 1;
      if (!is_second && next.kind != Kind::row && is_gap(next)) continue;
      if (!is_second && next.kind != Kind::row) break;
      if (!take(items, at, is_second ? next.second : next.row)) break;
    }
    if (is_in_list_ && ends.size() > 1 && items.peek(to).kind != Kind::list_end) {
      fail("the list of this board's rows is not closed after them");
      if (items.peek(to).kind == Kind::failure) ++to;
    }
  }

 private:
  static bool is_gap(const Item& item) {
    return item.kind == Kind::comment ||
           (item.kind == Kind::text && !item.label.names_board && item.label.role == Role::none);
  }

  /// Whether the item's second reading could be the next row. Only a word may be a second blank,
  /// as a slip for a tile.
  [[nodiscard]] bool suits(const Item& item) const {
    const Cells row = item.second.cells;
    if (row.empty() || item.second.is_packed != is_packed) return false;
    if (is_packed) return item.kind == Kind::row || row.size() == width || ends.size() < width;
    if (row.size() != width || repeats_in(row) > blanks_) return false;
    const bool is_text = item.kind == Kind::text;
    return width == 1 ? blanks_ == 0 && row[0].length < 6 : blanks_ == 0 || (is_text && width > 2);
  }

  bool take(Scanner& items, std::size_t at, const Row& row) {
    const bool at_gap = at > to + passed_comments_;
    if (!goes_on_with(row, at_gap) &&
        (at_gap || !(is_cut_row(items, at, row.cells) || is_rest_of_square(items, at)))) {
      // Rows from either side of a gap that stop short of the next one are of two boards.
      if (gaps_ > 0 && !at_gap && !is_whole) fail("this board has too few rows");
      return false;
    }
    gaps_ += at_gap ? 1 : 0;
    add(items.peek(at), row, at);
    return true;
  }

  void add(const Item& item, const Row& row, std::size_t at) {
    for (const Cell& cell : row.cells) {
      const std::size_t tile = std::min<std::size_t>(cell.tile(), tiles::max_cells + 1);
      blanks_ += tile == 0 ? 1U : 0U;
      distinct_ += seen_.insert(tile) ? 1U : 0U;
      highest_ = std::max(highest_, tile);
    }
    if (ends.empty()) is_packed = row.is_packed;
    seconds += &row == &item.second ? 1 : 0;
    width = std::max(width, row.cells.size());
    cells.insert(cells.end(), row.cells.begin(), row.cells.end());
    ends.push_back(cells.size());
    is_whole = distinct_ == cells.size() && highest_ + blanks_ == cells.size();
    to = at + 1;
    passed_comments_ = 0;
    const auto is_odd = [](const Cell& cell) { return cell.is_odd(); };
    const auto odd = item.text.empty() ? row.cells.end()
                                       : std::find_if(row.cells.begin(), row.cells.end(), is_odd);
    if (odd != row.cells.end() && odd_word.empty()) {
      odd_word = item.text;
      odd_place = odd->place;
    }
    if (item.is_unclosed) error = {item.place, "this bracket is never closed"};
  }

  void fail(std::string cause) {
    if (!error) error = {cells[0].place, std::move(cause)};
  }

  [[nodiscard]] std::size_t repeats_in(Cells row) const {
    const auto is_seen = [&](const Cell& cell) { return seen_.contains(cell.tile()); };
    return static_cast<std::size_t>(std::count_if(row.begin(), row.end(), is_seen));
  }

  /// Whether a single line is a whole board, even a faulty one, more likely than a first row.
  [[nodiscard]] bool looks_flat() const {
    if (ends.size() > 1) return false;
    if (expected_ > 0 && width + 1 >= expected_) return true;
    const auto is_small = [&](const Cell& cell) {
      return cell.value <= static_cast<int>(width) + 1;
    };
    return width >= 7 &&
           static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), is_small)) * 3 >=
               width * 2;
  }

  [[nodiscard]] bool has_enough_rows() const {
    if (expected_ > 0 && cells.size() + (width > 1 ? 1 : 0) >= expected_) return true;
    if (width == 1) return is_whole && blanks_ == 1 && expected_ == 0;
    const bool is_short_board = is_whole && (blanks_ == 1 || width > 3 || ends.size() > 1);
    return ends.size() >= width || is_short_board || looks_flat();
  }

  /// Whether someone who types no more is done. `1 2 3 4` could be a board, but is not taken so.
  [[nodiscard]] bool may_end(bool at_gap) const {
    if (at_gap) return ends.size() > gaps_ + 1 || has_enough_rows();
    if (expected_ > 0 && cells.size() >= expected_) return is_whole || ends.size() >= width;
    const auto is_less = [](const Cell& a, const Cell& b) { return a.value < b.value; };
    if (ends.size() > 1)
      return ends.size() == width && (width > 2 || blanks_ > 0) && highest_ <= width * width;
    return looks_flat() &&
           (blanks_ > 0 || !is_whole || !std::is_sorted(cells.begin(), cells.end(), is_less));
  }

  [[nodiscard]] bool goes_on_with(const Row& row, bool at_gap) const {
    const std::size_t length = row.cells.size();
    if (row.is_board || cells.size() > static_cast<std::size_t>(tiles::max_cells)) return false;
    const std::size_t repeats = repeats_in(row.cells);
    // With its blank as a gap, one row is a cell shorter than the others.
    const bool fits =
        length == width ||
        (blanks_ == 0 && (length + 1 == width || (ends.size() == 1 && length == width + 1)));
    const bool has_enough = has_enough_rows();
    if (at_gap && is_whole && cells.size() == expected_) return false;
    if (at_gap)
      return fits && repeats == 0 &&
             (!has_enough || (gaps_ + 1 == ends.size() && !(width == 1 && is_whole)));
    if (!fits && (length == 1 || cells.size() == 1)) return is_in_list_ && !looks_flat();
    if (!fits && length >= 9 && is_full_set(row.cells)) return false;
    if (!has_enough) return repeats < 4 || repeats < length;
    if (length == 2 && row.cells[0].value == row.cells[1].value && is_whole) return false;
    if (fits) return repeats * 2 < length;
    if (ends.size() == 1) return repeats == 0 && length > 2 && !looks_flat();
    // Two numbers after a whole square are more likely the next board's size than a row.
    return repeats * 2 < length && (length > 2 || ends.size() < width);
  }

  /// Whether a lone number is the start of a last row, and not the header of the next board.
  bool is_cut_row(Scanner& items, std::size_t at, Cells row) const {
    const std::size_t tile = row[0].tile();
    if (row.size() > 1 || (tile == 0 && ends.size() >= width) || repeats_in(row) > 0 ||
        looks_flat() || cells.size() % width > 0)
      return false;
    if (tile > std::max(cells.size() + width, width * width) || width == 1) return false;
    const std::size_t below = items.peek(at + 1).row.cells.size();
    if (ends.size() == 1) return below == width && cells.size() > 2;
    return below == 0 || (ends.size() < width && below != tile && below != tile * tile);
  }

  /// Whether the lines from `at` on are no board, and are just the rows that a small square lacks.
  bool is_rest_of_square(Scanner& items, std::size_t at) const {
    if (width > 8 || ends.size() < 2 || ends.size() >= width || cells.size() == expected_)
      return false;
    std::vector<Cell> rest;
    for (std::uint32_t line = cells.back().place.line; !items.is_idle(at); ++at) {
      const Item& item = items.peek(at);
      if (item.kind != Kind::row || item.place.line != ++line) break;
      if (item.row.cells.size() != width || rest.size() > width * width) return false;
      rest.insert(rest.end(), item.row.cells.begin(), item.row.cells.end());
    }
    return !rest.empty() && cells.size() + rest.size() == width * width &&
           (rest.size() < 4 || !is_full_set(rest));
  }

  std::size_t expected_;
  bool is_in_list_ = false;
  TileSet seen_;
  std::size_t distinct_ = 0;
  std::size_t blanks_ = 0;
  std::size_t highest_ = 0;
  std::size_t gaps_ = 0;
  std::size_t passed_comments_ = 0;
};

}  // namespace wend::detail::io
