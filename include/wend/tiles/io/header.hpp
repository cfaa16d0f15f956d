// Tells a size line from a first row, and a number from a row of digits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "wend/tiles/io/split.hpp"

namespace wend::detail::io {

/// A size and where it was given.
struct SizeLine {
  tiles::Shape shape;
  Place place;
  bool is_one_number = false;  ///< It may also count the cells, the tiles or the boards.
  bool is_certain = false;     ///< No other size line can follow it.

  /// For a block with rows of its own, which show whether the columns or the rows came first.
  [[nodiscard]] bool agrees_with(tiles::Shape rows) const {
    if (rows == shape || rows == tiles::Shape{shape.height, shape.width}) return true;
    return counts(cell_count(rows));
  }

  /// As in "15" above a fifteen-puzzle.
  [[nodiscard]] bool counts(std::size_t cells) const {
    const auto number = static_cast<std::size_t>(shape.width);
    return is_one_number && cells >= 9 && is_square(cells) &&
           (number == cells || number + 1 == cells);
  }
};

/// Whether the records from the second on begin with a whole board of this many cells.
inline bool board_follows(Records& records, std::size_t cells, std::size_t widest) {
  std::vector<Cell> found;
  for (std::size_t ahead = 1; found.size() < cells; ++ahead) {
    const Record& next = records.peek(ahead);
    if (!next.has_cells() || next.cells.size() > widest) return false;
    found.insert(found.end(), next.cells.begin(), next.cells.end());
    if (found.size() > 2 * static_cast<std::size_t>(tiles::max_side)) return false;
  }
  return found.size() == cells && is_full_set(found);
}

/// Whether the next records, up to the first that repeats a number, are the rows of a narrow board.
inline bool is_narrow_board(Records& records, std::size_t widest) {
  std::vector<Cell> found;
  std::unordered_set<int> seen;
  const auto is_board = [&] { return found.size() > 2 && is_full_set(found); };
  for (std::size_t ahead = 0; ahead <= 2 * static_cast<std::size_t>(tiles::max_side); ++ahead) {
    if (ahead > 1 && ahead <= 3 && seen.contains(0) && is_board() && records.is_idle(ahead)) break;
    const Record& next = records.peek(ahead);
    if (next.kind == Record::Kind::gap) {
      if (ahead > 1 && is_board()) return true;
      continue;
    }
    if (!next.has_cells()) return is_board();
    const auto is_new = [&](const Cell& cell) { return seen.insert(cell.value).second; };
    if (next.cells.size() > widest || !std::all_of(next.cells.begin(), next.cells.end(), is_new)) {
      break;
    }
    found.insert(found.end(), next.cells.begin(), next.cells.end());
  }
  return has_blank(found) && is_board();
}

/// Takes the next record if it is `N`, `ROWS COLUMNS` or `WxH` and no row of a board.
inline std::optional<SizeLine> take_size_line(Records& records) {
  const Record& line = records.peek();
  if (line.kind == Record::Kind::size) {
    const Record size = records.take();
    return SizeLine{*size.shape, size.place, false, true};
  }
  const std::size_t numbers = line.cells.size();
  if (!line.has_cells() || numbers > 2 || line.is_list || line.is_whole || line.ends_in_slash ||
      line.fault || has_blank(line.cells)) {
    return std::nullopt;
  }
  SizeLine size{{line.cells.back().value, line.cells.front().value}, line.place, numbers == 1};
  // With its blank as a gap, a first row is one cell shorter than the others.
  const std::size_t widest = numbers + 1;
  const std::size_t cells = cell_count(size.shape);
  size.is_certain = cells > 2 && board_follows(records, cells, widest);
  if (!size.is_certain) {
    if (is_narrow_board(records, widest)) return std::nullopt;
    const bool is_two_wide = records.peek(1).has_cells() && records.peek(1).cells.size() <= 2;
    const bool is_alone = records.peek(1).kind == Record::Kind::end;
    if (size.shape.width != size.shape.height && (is_two_wide || is_alone)) return std::nullopt;
  }
  size.is_certain = size.is_certain || numbers == 2 || cells == 1;
  records.take();
  return size;
}

/// Reads `1230`, `123 468 705`, or `123`, `468` and `705` on three lines, a character a cell.
inline void unpack_digits(Records& records) {
  const std::size_t length = records.peek().packed.size();
  if (length == 0) return;
  const auto is_alike = [&](std::size_t ahead) {
    return records.peek(ahead).packed.size() == length;
  };
  std::size_t rows = 1;
  if (length > 3) {
    if (!is_full_set(records.peek().packed)) return;
    if (!records.is_idle(1) && records.peek(1).has_cells() && !is_alike(1)) return;
  } else {
    std::vector<Cell> cells = records.peek().packed;
    const auto is_board = [&] { return rows > 1 && is_full_set(cells); };
    for (; rows < 5 && !(rows >= length && is_board()) && is_alike(rows); ++rows) {
      const std::vector<Cell>& row = records.peek(rows).packed;
      cells.insert(cells.end(), row.begin(), row.end());
    }
    // Numbers with a board after them are its count and its size.
    const bool more = !records.is_idle(rows) && records.peek(rows).has_cells();
    if (rows == 1 || (more && !(is_alike(rows) && is_board()))) return;
    while (rows < 5 && cells.size() < 9 && !records.is_idle(rows) && is_alike(rows)) ++rows;
  }
  for (std::size_t ahead = 0; ahead < rows; ++ahead) {
    Record& record = records.peek(ahead);
    record.kind = Record::Kind::cells;
    record.shape.reset();
    record.cells = std::exchange(record.packed, {});
    record.is_list = true;  // Never a size line.
  }
}

}  // namespace wend::detail::io
