// Stage 4, blocks: rows join into one board.
//
// Brackets, titles and empty lines show where a board ends. Between adjacent lines, one ends only
// at a header or where another whole board begins, so a faulty board leaves no scrap to be read.
#pragma once

#include "wend/tiles/io/scanner.hpp"

namespace wend::detail::io {

/// So many titles and comments may stand between a header and its board.
inline constexpr std::size_t most_texts_between = 1000;
inline constexpr auto most_rows = static_cast<std::size_t>(tiles::max_side);

/// Where the next row, error or end is; nothing if it has yet to arrive.
inline std::optional<std::size_t> next_row(Scanner& items, std::size_t at) {
  for (const std::size_t limit = at + most_texts_between; at < limit && !items.is_idle(at); ++at) {
    if (items.peek(at).kind >= Kind::row) return at;
  }
  return std::nullopt;
}

/// Whether the item is a last line such as `0`, `-1` or `0 0`.
inline bool is_end_mark(Scanner& items, std::size_t at) {
  const Cells cells = items.peek(at).grid.cells;
  if (!items.peek(at).is_short_line() || count<&Cell::is_blank>(cells) < cells.size()) return false;
  const auto next = next_row(items, at + 1);
  return !next || items.peek(*next).kind == Kind::end;
}

/// Whether each character of the rows from here on is a cell. That takes a row in one word.
inline bool starts_packed(Scanner& items, std::size_t at) {
  const Item& first = items.peek(at);
  if (!first.second.is_packed) return false;
  if (!first.second.has_rows()) {
    return first.grid.size() == 1 ||
           (items.peek(at + 1).second.is_packed && items.peek(at + 1).grid.size() < 2);
  }
  // `123 468 705` may be a row of a tall board, whose next row is then no board.
  const auto is_board = [](const Item& item) {
    return item.second.has_rows() && is_whole(item.second.cells);
  };
  return is_board(first) && (items.is_idle(at + 1) || items.peek(at + 1).grid.size() != 3 ||
                             is_board(items.peek(at + 1)));
}

/// The adjacent rows from an item on, as far as they are of about one length and repeat no tile.
struct Run {
  TileSet tiles;
  std::size_t rows = 0;
  std::size_t width = 0;
  bool is_all = true;  ///< No row follows them.

  /// `before` are tiles that count as seen. A doubtful `#` or word counts as a blank if none is.
  Run(Scanner& items, std::size_t at, bool is_packed, TileSet before = {},
      std::size_t width_before = 0)
      : tiles(std::move(before)), width(width_before) {
    for (; rows < most_rows && !(rows >= std::max<std::size_t>(width, 1) && items.is_idle(at));
         ++at, ++rows) {
      const Item& item = items.peek(at);
      const bool takes_second =
          !item.second.empty() && item.second.is_packed == is_packed &&
          ((is_packed && item.kind == Kind::row) ||
           (!tiles.has_blank() && (width == 0 || item.second.size() == width)));
      const Grid& row = takes_second ? item.second : item.grid;
      if (row.empty()) return;
      const auto is_seen = [&](const Cell& cell) { return tiles.contains(cell.tile()); };
      is_all = !row.has_rows() && (width == 0 || is_near(row.size(), width)) &&
               std::none_of(row.cells.begin(), row.cells.end(), is_seen) &&
               TileSet(row.cells).repeats() == 0;
      if (!is_all) return;
      tiles.add(row.cells);
      width = std::max(width, row.size());
    }
  }

  [[nodiscard]] bool is_board() const {
    const std::size_t gaps = rows * width - tiles.size();
    const bool has_rows = width > 1 ? rows > 1 : rows > 2 && tiles.has_blank();
    return has_rows && tiles.is_whole() && gaps <= (tiles.has_blank() ? 0 : 1);
  }
};

/// The rows of one board, good or bad, from the next `to` items, which stay in the scanner.
class Block {
 public:
  std::size_t to = 0;
  Grid grid;
  TileSet tiles;
  std::size_t lines = 0;  ///< The items that gave rows; 0 if no board begins here.
  std::size_t width = 0;  ///< Of the longest.

  /// `expected` is the likely shape, or 0x0. `header` is the line of numbers above, if any.
  Block(Scanner& items, Shape expected, Cells header)
      : items_(&items),
        expected_(expected),
        header_(header),
        is_nested_(items.peek().outer != 0),
        is_packed_(expected.width != 1 && starts_packed(items, 0)) {
    const Grid* row = row_at(0);
    if (row == nullptr) return;
    add(*row);
    if (row->has_rows() || items.peek().is_field) return;
    for (bool is_alone = stands_alone(); !is_too_large(); is_alone = false) {
      if (looks_finished() && items.is_idle(to)) return;
      row = row_at(to);
      if (row != nullptr ? is_alone || ends_before(*row) : !cross_gap()) return;
      if (row != nullptr) add(*row);
    }
  }

  [[nodiscard]] bool is_too_large() const {
    return items_->are_too_many(grid.size()) || lines > most_rows;
  }

 private:
  void add(const Grid& row) {
    grid.append(row);
    ++lines;
    tiles.add(row.cells);
    width = std::max(width, row.size());
    ++to;
  }

  /// The item as the next row of this block; null if it is none.
  const Grid* row_at(std::size_t at) {
    const Item& item = items_->peek(at);
    const Grid* plain = item.kind == Kind::row ? &item.grid : nullptr;
    if (item.second.empty() || item.second.is_packed != is_packed_) return plain;
    return (is_packed_ && plain != nullptr) || takes_second(at) ? &item.second : plain;
  }

  /// `7 # 5`, `gap 7 8` and `# 7 8` are rows beside others that lack a blank. Text is also one
  /// beside rows that lack just its tiles, so that a slip in a last row leaves no smaller board.
  bool takes_second(std::size_t at) {
    const Item& item = items_->peek(at);
    const Cells cells = item.second.cells;
    if (lines > 0 && grid.size() == cell_count(expected_) && tiles.is_whole()) return false;
    const bool is_last = lines > 0 && lines + 1 >= width && items_->is_idle(at + 1);
    const Run below(*items_, is_last ? at : at + 1, is_packed_, tiles, width);
    const std::size_t rows = lines + (is_last ? 0 : below.rows);
    const TileSet& others = is_last ? tiles : below.tiles;
    const std::size_t usual = lines > 0 ? width : below.width;
    const bool lacks_blank = !others.has_blank() && has_blank(cells);
    const bool is_beside_rows = rows > 0 && is_near(cells.size(), usual);
    if (item.kind == Kind::row) {
      if (is_beside_rows) return lacks_blank && item.grid.size() != usual;
      return lines == 0 && lacks_blank && item.second.is_board_like(4) &&
             cells.size() > item.grid.size() + 1;
    }
    const bool is_one_word = cells.size() == 1 && has_real_word(item.text);
    if (!is_beside_rows || ((is_one_word || usual == 1) && expected_.width != 1)) return false;
    if (lines > 0 && !tiles.has_blank() && has_blank(cells)) return true;
    const auto is_seen = [&](const Cell& cell) {
      return !cell.is_blank() && others.contains(cell.tile());
    };
    const bool is_new = std::none_of(cells.begin(), cells.end(), is_seen);
    if (lacks_blank && others.size() == rows * usual)
      return cells.size() == usual || (is_new && below.is_all);
    if (item.is_key) return cells.size() > 1 && cells.size() <= usual && is_new;
    return cells.size() == usual && usual > 1 && is_new &&
           TileSet(cells).highest() <= usual * (rows + 1);
  }

  /// Whether the first line is a board by itself. It is a row if it or one of the next two, which
  /// allows for a doubled line, can only be part of more.
  bool stands_alone() {
    if (expected_.width == 1) return grid.size() == cell_count(expected_);
    if (is_part_of_more(grid.cells) || (is_packed_ && width < 4)) return false;
    for (std::size_t at = to; at < to + 2 && !(looks_finished() && items_->is_idle(at)); ++at) {
      const Grid* row = row_at(at);
      if (row == nullptr || is_own_line(at, *row)) break;
      const bool is_alike = row->size() + 1 >= width || 2 * row->size() == width;
      if (is_alike && is_part_of_more(row->cells)) return false;
    }
    return true;
  }

  bool is_own_line(std::size_t at, const Grid& row) {
    return items_->peek(at).is_field || items_->peek(at).grid.is_packed || row.has_rows() ||
           (row.size() > width + 1 && row.size() != 2 * width && row.is_board_like());
  }

  /// Whether someone who types no more is done. `1 2 3 4` could be a board, but is not taken so.
  [[nodiscard]] bool looks_finished() const {
    if (is_nested_) return false;
    if (grid.size() == cell_count(expected_) && (tiles.is_whole() || lines >= width)) return true;
    if (lines > 1)
      return lines == width && (width > 2 || tiles.has_blank()) && tiles.highest() <= width * width;
    const auto is_less = [](const Cell& a, const Cell& b) { return a.value < b.value; };
    return (grid.is_board_like() || grid.ends_in_slash) &&
           (tiles.has_blank() || !std::is_sorted(grid.cells.begin(), grid.cells.end(), is_less));
  }

  /// Whether the adjacent row belongs to something else.
  bool ends_before(const Grid& row) {
    if (is_nested_) return false;
    const bool is_done = lines > 1 && tiles.is_whole();
    if (is_own_line(to, row) || (width == 1 && grid.size() == cell_count(expected_))) return true;
    if ((lines > 2 || tiles.has_blank()) && width > 1 && is_end_mark(*items_, to)) return true;
    if (is_done && Run(*items_, to, is_packed_).is_board()) return true;
    // A header has its like above this block, and is no row that lost one cell.
    const Item& item = items_->peek(to);
    const Cells line = item.grid.cells;
    if (!item.is_short_line() || line.size() > 2 || width == 1) return false;
    if (&row == &item.second && (line.size() == 1 || !row.is_packed)) return false;
    const auto next = next_row(*items_, to + 1);
    if (!next || items_->peek(*next).kind != Kind::row) return false;
    if (line.size() != header_.size())
      return line.size() == 1 && width > 2 && line[0].tile() == items_->peek(*next).grid.size();
    const bool is_same =
        line[0].value == header_[0].value && line.back().value == header_.back().value;
    const bool is_apart = line.size() + 2 <= width || (is_same && width > 2);
    if (is_apart && (lines > 1 || items_->peek(*next).grid.size() > 2)) return true;
    return (*next == to + 1 ? is_apart || is_done : is_done && is_same) &&
           Run(*items_, *next, is_packed_).is_board();
  }

  /// A board goes on after empty lines or comments if the rows there have none of its tiles, as
  /// they can then be no board of their own.
  bool cross_gap() {
    std::size_t at = to;
    for (; items_->peek(at).kind == Kind::gap && row_at(at) == nullptr; ++at) {
      if (items_->is_idle(at + 1) || at > to + most_texts_between) return false;
    }
    if (row_at(at) == nullptr || items_->peek(at).is_drawn != items_->peek().is_drawn ||
        (grid.size() == cell_count(expected_) && tiles.is_whole()))
      return false;
    const Run below(*items_, at, is_packed_, tiles);
    if (!below.is_all || below.width < 2 || width < 2 || !is_near(below.width, width)) return false;
    if (tiles.repeats() > 0 && Run(*items_, at, is_packed_).is_board()) return false;
    to = at;
    return true;
  }

  Scanner* items_;
  Shape expected_;
  Cells header_;
  bool is_nested_;
  bool is_packed_;
};

}  // namespace wend::detail::io
