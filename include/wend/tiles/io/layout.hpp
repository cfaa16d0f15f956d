// Stage 5, shape: finds a block's rows, and a blank that is left as a gap.
#pragma once

#include "wend/tiles/io/block.hpp"

namespace wend::detail::io {

/// The column of `full` under which `part` has nothing, if it has a cell under each of the others.
inline std::optional<std::size_t> missing_column(Cells full, Cells part, bool in_fields) {
  const auto extents = [&](Cells row) {
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t at = 0; const Cell& cell : row) {
      at += in_fields ? cell.empty_before : cell.offset;
      found.emplace_back(at, at + (in_fields ? 1U : cell.length));
      at = found.back().second + (in_fields ? cell.empty_after : 0U);
    }
    return found;
  };
  const auto meets = [own = extents(part), above = extents(full)](std::size_t i, std::size_t j) {
    return own[i].first < above[j].second && above[j].first < own[i].second;
  };
  std::size_t gap = 0;
  while (gap < part.size() && meets(gap, gap)) ++gap;
  for (std::size_t i = gap; i < part.size(); ++i) {
    if (!meets(i, i + 1)) return std::nullopt;
  }
  return gap > 0 && meets(gap - 1, gap) ? std::nullopt : std::optional(gap);
}

/// For columns that are not aligned: the one space that is wider than any in the full rows.
inline std::optional<std::size_t> wide_space(std::span<const Cells> rows, Cells part) {
  std::array<int, 2> widest{};  // Before a row's first cell, and before its others.
  for (const Cells row : rows) {
    for (std::size_t i = 0; i < row.size() && row.size() > part.size(); ++i) {
      widest[i > 0] = std::max<int>(widest[i > 0], row[i].offset);
    }
  }
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (part[i].offset >= widest[i > 0] + 2 && std::exchange(found, i)) return std::nullopt;
  }
  return found;
}

/// The column of the blank in `part`, the one row that is a cell shorter than the rest. Only in
/// plain lines can a row end in a gap with nothing to show for it, since editors trim spaces.
inline std::optional<std::size_t> gap_column(std::span<const Cells> rows, Cells part,
                                             bool plain_lines) {
  const Cells full = rows[rows[0].size() == part.size() ? 1 : 0];
  const bool in_fields = full[1].before != Separator::space;
  const auto column = missing_column(full, part, in_fields);
  const bool all_agree = std::all_of(rows.begin(), rows.end(), [&](Cells row) {
    return row.size() == part.size() || missing_column(row, part, in_fields) == column;
  });
  if (!column || !all_agree) return in_fields ? std::nullopt : wide_space(rows, part);
  const bool may_be_trimmed = plain_lines && (!in_fields || full[1].before == Separator::tab);
  const bool is_marked = part.back().empty_after > full.back().empty_after;
  return *column < part.size() || may_be_trimmed || is_marked ? column : std::nullopt;
}

/// A block's lines, or a single line divided at the strongest of its separators.
inline std::vector<Cells> rows_of(const Block& block) {
  const Cells cells = block.cells;
  std::vector<Cells> rows;
  if (block.ends.size() > 1) {
    rows.reserve(block.ends.size());
    for (std::size_t from = 0; const std::size_t end : block.ends) {
      rows.push_back(cells.subspan(from, end - from));
      from = end;
    }
  }
  if (block.ends.size() > 1 || cells.size() < 2) return rows;
  const auto is_weaker = [](const Cell& a, const Cell& b) { return a.before < b.before; };
  const auto [weakest, strongest] = std::minmax_element(cells.begin() + 1, cells.end(), is_weaker);
  if (!strongest->starts_row() && strongest->before == weakest->before) return rows;
  rows.reserve(8);
  for (std::size_t from = 0, end = 1; end <= cells.size(); ++end) {
    if (end < cells.size() && cells[end].before != strongest->before) continue;
    rows.push_back(cells.subspan(from, end - from));
    from = end;
  }
  return rows;
}

/// The shape that a block's own rows give, if it has any, once a gap is filled with the blank.
/// Lines or slashes that give rows of different lengths are the block's error.
inline std::optional<Shape> shape_of_rows(Block& block, bool plain_lines) {
  const std::vector<Cells> rows = rows_of(block);
  if (rows.empty()) return std::nullopt;

  const auto is_like_first = [&](Cells row) { return row.size() == rows[0].size(); };
  if (std::all_of(rows.begin(), rows.end(), is_like_first))
    return Shape{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  std::vector<Cells> sorted = rows;
  std::sort(sorted.begin(), sorted.end(), [](Cells a, Cells b) { return a.size() < b.size(); });
  const std::size_t width = sorted[rows.size() / 2].size();  // The usual length.
  const Shape shape{static_cast<int>(width), static_cast<int>(rows.size())};
  const auto is_odd = [&](Cells row) { return row.size() != width; };
  const auto odd = std::find_if(rows.begin(), rows.end(), is_odd);

  const bool lacks_blank = odd->size() + 1 == width && !block.is_packed &&
                           !has_blank(block.cells) && std::none_of(odd + 1, rows.end(), is_odd);
  if (const auto column = lacks_blank ? gap_column(rows, *odd, plain_lines) : std::nullopt) {
    const auto at = odd->data() - block.cells.data() + static_cast<std::ptrdiff_t>(*column);
    block.cells.insert(block.cells.begin() + at, Cell{odd->front().place});
    return shape;
  }
  if (!block.error && (block.ends.size() > 1 || rows[1][0].starts_row())) {
    block.error = {odd->front().place, "row " + std::to_string(odd - rows.begin() + 1) + " has " +
                                           counted(odd->size(), "cell") +
                                           " where the others have " + std::to_string(width) +
                                           (lacks_blank ? ", and there is no blank; write it as 0"
                                                        : "; every row must be of one length")};
  }
  return std::nullopt;
}

/// Gathers a block and finds its rows. Plain lines with one number each may be a flat list too.
inline Block laid_out(Scanner& items, std::size_t at, std::size_t expected, bool takes_seconds) {
  Block block(items, at, expected, takes_seconds);
  const Item& first = items.peek(at);
  const bool plain_lines = block.ends.size() > 1 && !first.is_list;
  if (!plain_lines || block.width > 1) block.rows = shape_of_rows(block, plain_lines);
  // Prolog's `start(1/2/3/4/6/8/7/0/5)` is a flat list.
  const std::size_t cells = block.cells.size();
  if (first.is_list && block.ends.size() == 1 && block.rows && block.rows->width == 1 &&
      cells >= 9 && is_square(cells))
    block.rows.reset();
  if (!block.rows && first.ends_in_slash) block.rows = {static_cast<int>(block.cells.size()), 1};
  block.is_whole = block.is_whole && !block.error;
  return block;
}

}  // namespace wend::detail::io
