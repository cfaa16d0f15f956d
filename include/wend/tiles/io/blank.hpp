// The third step of reading: finds a blank that is left as an empty field or a gap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wend/tiles/io/cell.hpp"

namespace wend::detail::io {

/// Where the one empty field of a flat list is, as the number of cells before it.
inline std::optional<std::size_t> empty_field(Cells cells) {
  std::optional<std::size_t> found;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const int empty = cells[i - 1].empty_after + cells[i].empty_before;
    if (empty > 1 || (empty == 1 && found)) return std::nullopt;
    if (empty == 1) found = i;
  }
  // As many delimiters at each end are a frame.
  const int more_ahead = cells.front().empty_before - cells.back().empty_after;
  if (found || (more_ahead != 1 && more_ahead != -1)) return found;
  return more_ahead == 1 ? 0 : cells.size();
}

/// The characters or fields that a cell takes in its row.
struct Extent {
  std::size_t from = 0;
  std::size_t to = 0;

  [[nodiscard]] bool meets(Extent other) const { return from < other.to && other.from < to; }
};

inline std::vector<Extent> extents(Cells row, bool in_fields) {
  std::vector<Extent> found;
  std::size_t field = 0;
  for (const Cell& cell : row) {
    field += cell.empty_before;
    found.push_back(in_fields ? Extent{field, field + 1}
                              : Extent{cell.indent, std::size_t{cell.indent} + cell.length});
    field += 1U + cell.empty_after;
  }
  return found;
}

/// The column under which the short row has nothing, if it has one cell under each of the others.
inline std::optional<std::size_t> missing_column(const std::vector<Extent>& full,
                                                 const std::vector<Extent>& part) {
  std::size_t gap = 0;
  while (gap < part.size() && part[gap].meets(full[gap])) ++gap;
  if (gap > 0 && part[gap - 1].meets(full[gap])) return std::nullopt;
  for (std::size_t i = gap; i < part.size(); ++i) {
    if (!part[i].meets(full[i + 1])) return std::nullopt;
  }
  return gap;
}

inline std::size_t space_before(Cells row, std::size_t i) {
  return row[i].indent - (i == 0 ? 0 : row[i - 1].indent + row[i - 1].length);
}

/// For columns that are not aligned: the one space that is wider than any in the full rows.
inline std::optional<std::size_t> wide_space(std::span<const Cells> rows, Cells part) {
  std::size_t inner = 0;
  std::size_t leading = 0;
  for (const Cells row : rows) {
    if (row.size() == part.size()) continue;
    leading = std::max(leading, space_before(row, 0));
    for (std::size_t i = 1; i < row.size(); ++i) inner = std::max(inner, space_before(row, i));
  }
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < part.size(); ++i) {
    if (space_before(part, i) < (i == 0 ? leading : inner) + 2) continue;
    if (found) return std::nullopt;
    found = i;
  }
  return found;
}

/// The column of the blank in `part`, the one row that is a cell shorter than the rest. Only in
/// plain lines can a row end in a gap with nothing to show for it, since editors trim spaces.
inline std::optional<std::size_t> gap_column(std::span<const Cells> rows, Cells part,
                                             bool plain_lines) {
  const Cells full = rows[rows[0].size() == part.size() ? 1 : 0];
  const Separator separator = full[1].before;
  const bool in_fields = separator != Separator::space;
  const std::vector<Extent> own = extents(part, in_fields);
  const auto column = missing_column(extents(full, in_fields), own);
  const bool all_agree = std::all_of(rows.begin(), rows.end(), [&](Cells row) {
    return row.size() == part.size() || missing_column(extents(row, in_fields), own) == column;
  });
  if (!column || !all_agree) return in_fields ? std::nullopt : wide_space(rows, part);
  const bool may_be_trimmed = plain_lines && (!in_fields || separator == Separator::tab);
  const bool is_marked = part.back().empty_after > full.back().empty_after;
  return *column < part.size() || may_be_trimmed || is_marked ? column : std::nullopt;
}

}  // namespace wend::detail::io
