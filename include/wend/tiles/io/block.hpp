// Stage 4, blocks: finds the rows of the next board.
//
// Rows are a board if they are complete, and what follows shows that they end. Rows that are not
// are one faulty board up to where the text shows its end, so no scrap is left to be read.
#pragma once

#include "wend/tiles/io/scanner.hpp"
#include "wend/tiles/io/shape.hpp"

namespace wend::detail::io {

/// So many titles and comments may stand between the parts of one board.
inline constexpr std::size_t most_texts_between = 1000;
inline constexpr auto most_rows = static_cast<std::size_t>(tiles::max_side);

/// The rows of one board, good or bad, among the items before `end`, which stay in the scanner.
struct RowBlock {
  Reading reading = Reading::words;
  std::size_t end = 0;
  std::size_t lines = 0;  ///< The items that gave rows.
  std::size_t width = 0;  ///< Of the longest.
  Grid grid{};
  TileSet tiles{};

  [[nodiscard]] Shape shape() const { return {static_cast<int>(width), static_cast<int>(lines)}; }

  /// With the cells that its rectangle lacks.
  [[nodiscard]] std::size_t blanks() const { return tiles.blanks() + lines * width - grid.size(); }

  void add(const Grid& row, std::size_t at) {
    end = at + 1;
    ++lines;
    width = std::max(width, row.size());
    grid.append(row);
    tiles.add(row.cells);
  }
};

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

class RowBlockFinder {
 public:
  /// `expected` is the likely shape, or 0x0.
  RowBlockFinder(Scanner& items, Shape expected, bool has_header)
      : items_(&items), expected_(expected), has_header_(has_header) {}

  /// The next board, if its rows are complete or it is a line of its own.
  std::optional<RowBlock> board() {
    bool has_rows = false;
    for (const Reading reading : readings) {
      std::optional<RowBlock> block = complete_rows(0, reading);
      if (block && has_ended(*block) && !is_title_of_more(*block)) return block;
      has_rows = has_rows || (block && block->lines > 1);
    }
    const Item& first = items_->peek();
    if (has_rows || first.kind != Kind::row || !stands_alone()) return std::nullopt;
    RowBlock block;
    block.add(first.is_packed_board() ? first.packed : first.grid, 0);
    return block;
  }

  /// Whether the next line, which begins no board, is numbers that say something about one. The
  /// parser holds them against that board, so a wrong answer here changes only the message.
  bool is_header() {
    if (!items_->peek().is_short_line()) return false;
    const Item& item = items_->peek();
    const Cells line = item.grid.cells;
    if (line[0].is_blank()) return line.size() == 1 && !is_end_mark(*items_, 0);
    const Item& next = items_->peek(1);
    if (line.size() == 1 && next.grid.size() > 2) return true;
    if (TileSet(line).repeats() > 0 && (line.size() == 2 || begins_board(1))) return true;
    if (line.size() == 3 && next.grid.size() == 3) return false;
    const Shape stated =
        next.grid.size() == line.size() && line.size() > 1 ? Shape{0, 0} : as_size(line).likely();
    if (RowBlockFinder(*items_, stated, true).begins_board(1) || heads_board(1)) return true;
    if (!next.packed.empty() && next.grid.size() < 2) return item.packed.empty() || line.size() > 1;
    if (next.kind != Kind::row) return next.grid.size() != line.size();
    return line.size() == 1 || next.grid.size() > line.size() + 1 ||
           are_unlike(item.grid, next.grid);
  }

  /// Whether the next line is `3 #` or the like, above rows that have another blank.
  bool has_commented_size() {
    const auto below = items_->peek().uncommented.size() == 1 ? complete_rows(1) : std::nullopt;
    return below && below->tiles.has_blank() && below->width == items_->peek().grid.cells[0].tile();
  }

  /// The next rows, which are no board, up to an empty line, a title or another board.
  RowBlock faulty_rows() {
    const Item& first = items_->peek();
    const bool is_packed = first.grid.size() == 1 && !first.packed.empty() && !items_->is_idle(1) &&
                           !items_->peek(1).packed.empty();
    const Reading reading = is_packed ? Reading::packed : Reading::words;
    RowBlock block = complete_rows(0, reading).value_or(RowBlock{reading});
    if (block.lines == 0) block.add(first.row(reading), 0);
    for (std::size_t at = next_line(block); !is_too_large(block); ++at) {
      if (block.lines >= block.width && items_->is_idle(at)) break;
      const Item& item = items_->peek(at);
      const Grid& row = item.row(reading).empty() ? item.grid : item.row(reading);
      if (item.kind == Kind::row ? is_own_line(item, block) : !looks_like_row(row.size(), block))
        break;
      if (row.size() != block.width && heads_board(at) && !begins_board(at)) break;
      block.add(row, at);
    }
    return block;
  }

  [[nodiscard]] bool is_too_large(const RowBlock& block) const {
    return items_->are_too_many(block.grid.size()) || block.lines > most_rows;
  }

 private:
  static constexpr Reading readings[] = {Reading::packed, Reading::words, Reading::uncommented};

  /// The most rows from an item on that fill a rectangle, and have no tile twice or too high for
  /// it. Empty lines and comments may stand among them. A title or a comment that has the tiles of
  /// one more row is one. In rows of three or more that is no chance, so it is one even if the
  /// board then has a blank too many or a cell too few, and is refused.
  std::optional<RowBlock> complete_rows(std::size_t from, Reading reading,
                                        std::size_t to = SIZE_MAX) {
    RowBlock block{reading, from};
    std::size_t complete_end = 0;
    bool has_text = false;
    for (std::size_t at = from; at < std::min(to, block.end + most_texts_between); ++at) {
      if (is_too_large(block) || (looks_finished(block) && items_->is_idle(at))) break;
      const Item& item = items_->peek(at);
      const bool is_unfinished = block.lines > 0 && block.grid.size() != cell_count(expected_);
      if (item.kind == Kind::gap && item.row(reading).empty() && is_unfinished) continue;
      if (!continues(block, item)) break;
      block.add(item.row(reading), at);
      const bool is_spaced = block.end - from > block.lines;
      has_text = has_text || item.kind < Kind::size;
      if (block.blanks() > (has_text && !is_spaced && block.width > 2 ? 2U : 1U)) break;
      // An empty line is crossed only for all the rows below it.
      const Item* next = is_spaced && !items_->is_idle(at + 1) ? &items_->peek(at + 1) : nullptr;
      if (next != nullptr && (next->kind == Kind::row || !next->row(reading).empty())) continue;
      if (is_complete(block, items_->peek(from), has_text)) complete_end = block.end;
    }
    if (complete_end == 0) return std::nullopt;
    return complete_end == block.end ? std::move(block)
                                     : complete_rows(from, reading, complete_end);
  }

  std::optional<RowBlock> complete_rows(std::size_t from) {
    for (const Reading reading : readings) {
      if (auto block = complete_rows(from, reading)) return block;
    }
    return std::nullopt;
  }

  /// Two numbers are no row of a board whose cells are divided in another way, but its size.
  static bool are_unlike(const Grid& rows, const Grid& row) {
    return !rows.empty() && rows.row(0).size() == 2 && row.size() == 2 &&
           (rows.cells[1].gap.delimiters > 0) != (row.cells[1].gap.delimiters > 0);
  }

  /// Whether an item has the tiles of one more row.
  static bool continues(const RowBlock& block, const Item& item) {
    const Grid& row = item.row(block.reading);
    if (row.empty() || row.has_rows() || item.is_closed()) return false;
    if (block.lines > 0 && !is_near(row.size(), block.width)) return false;
    if (are_unlike(block.grid, row)) return false;
    const auto is_seen = [&](const Cell& cell) {
      return !cell.is_blank() && block.tiles.contains(cell.tile());
    };
    return std::none_of(row.cells.begin(), row.cells.end(), is_seen) &&
           TileSet(row.cells).repeats() == 0;
  }

  [[nodiscard]] bool is_complete(const RowBlock& block, const Item& first, bool has_text) const {
    const bool has_blank = block.tiles.has_blank();
    const bool is_full = block.grid.size() == block.lines * block.width;
    if (has_text ? block.tiles.highest() > block.lines * block.width : !block.tiles.is_whole())
      return false;
    if (!has_text && !is_full && !place_of_gap(block.grid, block.width)) return false;
    // A `#` begins a comment only where another blank is written.
    if (block.reading == Reading::uncommented && (!has_blank || block.width == 1)) return false;
    // A space is no blank in a line alone, nor in the size `2 3` above one packed row.
    if (block.grid.is_packed && first.grid.size() == 2 &&
        (block.lines == 1 || states_shape(first, block)))
      return false;
    // One row, or a column of two cells, may be a header unless it is expected.
    if (block.lines > 1 && block.width > 1) return true;
    return has_blank && (block.shape() == expected_ || block.lines > 2);
  }

  static bool states_shape(const Item& line, const RowBlock& block) {
    if (!line.is_short_line() || line.grid.size() > 2) return false;
    const Shape stated = as_size(line.grid.cells).likely();
    return stated == block.shape() || Shape{stated.height, stated.width} == block.shape();
  }

  /// Whether someone who types no more is done. `1 2 3 4` could be a board, but is not taken so.
  [[nodiscard]] bool looks_finished(const RowBlock& block) const {
    const Grid& grid = block.grid;
    if (block.lines == 0 || items_->peek(block.end - 1).outer != 0) return false;
    if (grid.size() == cell_count(expected_) && block.tiles.is_whole()) return true;
    if (block.lines > 1)
      return block.lines == block.width && (block.width > 2 || block.tiles.has_blank()) &&
             block.tiles.highest() <= block.width * block.width;
    const auto is_less = [](const Cell& a, const Cell& b) { return a.value < b.value; };
    return (grid.is_board_like() || grid.ends_in_slash) &&
           (block.tiles.has_blank() ||
            !std::is_sorted(grid.cells.begin(), grid.cells.end(), is_less));
  }

  /// Of a title or a comment with so many cells. Digits right after a `#` may have a slip too.
  static bool looks_like_row(std::size_t cells, const RowBlock& block) {
    return cells == block.width || (block.grid.is_packed && cells == block.width + 1);
  }

  /// Whether a line is a board, good or bad, and cannot be one or two rows of this block.
  static bool is_own_line(const Item& item, const RowBlock& block) {
    const std::size_t size = item.grid.size();
    return item.is_closed() || (item.is_packed_board() && block.width != 3) ||
           (size > block.width + 1 && size != 2 * block.width && item.grid.is_board_like());
  }

  bool begins_board(std::size_t at) {
    const Item& item = items_->peek(at);
    return (item.kind == Kind::row && is_own_line(item, {})) || complete_rows(at);
  }

  bool heads_board(std::size_t at) {
    return items_->peek(at).is_short_line() && items_->peek(at).grid.size() < 3 &&
           begins_board(at + 1);
  }

  /// As `Round 3` is above `1 2` and more rows, although the two lines are a board.
  bool is_title_of_more(const RowBlock& block) {
    if (items_->peek().kind == Kind::row || block.width != 2) return false;
    const std::optional<RowBlock> below = complete_rows(1);
    return below && below->end > block.end && below->end == below->lines + 1;
  }

  /// Where one more row would stand, which is after an empty line if each of the others is.
  std::size_t next_line(const RowBlock& block) {
    const bool is_spaced = block.lines > 1 && block.end + 1 == 2 * block.lines;
    const bool skips =
        is_spaced && !items_->is_idle(block.end) && items_->peek(block.end).kind == Kind::gap;
    return block.end + (skips ? 1 : 0);
  }

  /// Whether what follows a complete block cannot be a faulty row of it.
  bool has_ended(const RowBlock& block) {
    const std::size_t at = next_line(block);
    if (items_->is_idle(at)) return true;
    const Item& next = items_->peek(at);
    const std::size_t size = next.row(block.reading).size();
    const bool has_blank = block.tiles.has_blank();
    if (next.kind != Kind::row)
      return !looks_like_row(size, block) || (has_blank && !block.grid.is_packed) ||
             begins_board(at);
    if (next.outer != 0) return false;
    if (is_own_line(next, block) || heads_board(at)) return true;
    // Boards of one width with nothing between them are of one height.
    const std::optional<RowBlock> below = complete_rows(at);
    if (below && (at > block.end || below->width != block.width || below->lines == block.lines))
      return true;
    if (is_end_mark(*items_, at)) return has_blank || block.width > 2;
    // Under a header, the next header may stand above a title or a faulty board.
    const bool is_shorter = std::max(next.grid.size(), size) + 2 <= block.width;
    const bool may_be_row =
        next.grid.size() == block.width && TileSet(next.grid.cells).repeats() == 0;
    return has_header_ && next.is_short_line() &&
           (is_shorter || (states_shape(next, block) && !may_be_row));
  }

  /// Whether the first line is a board by itself. It is a row if it or one of the next two, which
  /// allows for a doubled line, can only be part of more.
  bool stands_alone() {
    const Item& first = items_->peek();
    if (first.is_closed()) return true;
    RowBlock line{first.is_packed_board() ? Reading::packed : Reading::words};
    line.add(first.row(line.reading), 0);
    if (is_part_of_more(line.grid.cells) || (line.width < 4 && !first.grid.ends_in_slash))
      return false;
    for (std::size_t at = 1; at < 3 && !(looks_finished(line) && items_->is_idle(at)); ++at) {
      const Item& item = items_->peek(at);
      const Grid& row = item.row(line.reading);
      const bool is_alike = row.size() + 1 >= line.width || 2 * row.size() == line.width;
      if (row.empty() || !is_alike || is_own_line(item, line)) break;
      if (is_part_of_more(row.cells)) return false;
    }
    return true;
  }

  Scanner* items_;
  Shape expected_;
  bool has_header_;
};

}  // namespace wend::detail::io
