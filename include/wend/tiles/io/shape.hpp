// Stage 5, boards: rows give a shape, a gap becomes the blank, and the tiles are checked.
#pragma once

#include <utility>

#include "wend/tiles/board.hpp"
#include "wend/tiles/io/grid.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

/// The shape that the rows are meant to have, by the length of the middle one of the first three.
/// Nothing for a flat list.
inline std::optional<Shape> likely_shape(const Grid& grid) {
  if (!grid.has_rows() && !grid.ends_in_slash) return std::nullopt;
  const auto length = [&](std::size_t row) {
    return grid.row(std::min(row, grid.rows.size() - 1)).size();
  };
  const std::size_t longer = std::max(length(0), length(1));
  const std::size_t width =
      grid.rows.size() < 3 ? longer : std::clamp(length(2), std::min(length(0), length(1)), longer);
  return Shape{static_cast<int>(width), static_cast<int>(grid.rows.size())};
}

/// Where rows that lack one cell show their blank: at the one gap of the short row that has a field
/// more, or is a cell wider, than any like it in the other rows.
inline std::optional<std::size_t> place_of_gap(const Grid& grid, std::size_t width) {
  if (grid.size() + 1 != width * grid.rows.size() || has_blank(grid.cells)) return std::nullopt;
  std::size_t row = 0;
  while (grid.row(row).size() == width) ++row;
  if (grid.row(row).size() + 1 != width) return std::nullopt;
  Gap widest[3]{};  // At the start of a row, within it, and at its end.
  const auto each_gap = [&](std::size_t of, const auto& visit) {
    const Cells cells = grid.row(of);
    for (std::size_t at = 0; at < cells.size(); ++at)
      visit(at, cells[at].gap, widest[at > 0 ? 1 : 0]);
    visit(cells.size(), grid.rows[of].trail, widest[2]);
  };
  for (std::size_t other = 0; other < grid.rows.size(); ++other) {
    if (other == row) continue;
    each_gap(other, [](std::size_t, Gap gap, Gap& most) {
      most = {std::max(most.spaces, gap.spaces), std::max(most.delimiters, gap.delimiters)};
    });
  }
  const int cell = grid.is_packed ? 1 : 2;  // A character, and a space to set it off.
  std::vector<std::size_t> found;
  each_gap(row, [&](std::size_t at, Gap gap, const Gap& most) {
    const bool is_wider = gap.spaces >= most.spaces + cell && gap.spaces < Gap::most;
    if (widest[1].delimiters > 0 ? gap.delimiters > most.delimiters : is_wider) found.push_back(at);
  });
  return found.size() == 1 ? std::optional(row * width + found[0]) : std::nullopt;
}

inline void insert_blank(Grid& grid, std::size_t at) {
  const Cell blank{grid.cells[std::min(at, grid.size() - 1)].place};
  grid.cells.insert(grid.cells.begin() + static_cast<std::ptrdiff_t>(at), blank);
}

/// Fills a gap with the blank. Throws unless the rows are then all of this width.
inline void make_even(Grid& grid, std::size_t width) {
  const std::optional<std::size_t> gap = place_of_gap(grid, width);
  const bool lacks_blank = grid.size() + 1 == width * grid.rows.size() && !has_blank(grid.cells);
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    const Cells cells = grid.row(row);
    if (cells.size() == width || (gap && row == *gap / width)) continue;
    refuse(cells[0].place, {"row ", row + 1, " has ", counted(cells.size(), "cell"),
                            " where the others have ", width,
                            lacks_blank ? ", and there is no blank; write it as 0"
                                        : "; every row must be of one length"});
  }
  if (gap) insert_blank(grid, *gap);
}

/// Puts the blank in the one empty field of a flat list. As many delimiters at each end are a
/// frame.
inline void fill_empty_field(Grid& grid) {
  std::uint8_t usual = Gap::most;
  for (const Cell& cell : Cells(grid.cells).subspan(1))
    usual = std::min(usual, cell.gap.delimiters);
  std::vector<std::size_t> found;
  for (std::size_t at = 1; at < grid.size(); ++at) {
    if (grid.cells[at].gap.delimiters > usual) found.push_back(at);
  }
  const int more_ahead = grid.cells[0].gap.delimiters - grid.rows[0].trail.delimiters;
  if (found.empty() && more_ahead * more_ahead == 1)
    found.push_back(more_ahead == 1 ? 0 : grid.size());
  if (usual > 0 && found.size() == 1) insert_blank(grid, found[0]);
}

/// A word may be the blank only where the rest is a whole board.
[[noreturn]] inline void refuse_odd_word(const Grid& grid) {
  const auto is_odd = [](const Cell& cell) { return cell.is_odd(); };
  const Place place = std::find_if(grid.cells.begin(), grid.cells.end(), is_odd)->place;
  const std::string word = tiles::in_quotes(grid.odd_word);
  if (grid.odd_word.size() > longest_word)
    refuse(place,
           {word, " is too long for a tile: a word has at most ", longest_word, " characters"});
  if (word.find("\xEF\xBF\xBD") != word.npos)
    refuse(place, {word, " has a byte that is no character; save the text as UTF-8"});
  refuse(place, {word,
                 " is not a tile; a tile is a whole number, the blank is 0, -1 or a mark such as "
                 "_, and // starts a remark"});
}

/// The cells must be as many as the shape has.
inline tiles::Board<> checked_board(Cells cells, Shape shape) {
  within_limits(shape, cells.front().place);
  const TileSet all(cells);
  const auto missing = [&] {
    std::size_t tile = 1;
    while (tile < cells.size() && all.contains(tile)) ++tile;
    return tile < cells.size() ? concat({"tile ", tile, " is missing"})
                               : "there is no blank; write it as 0";
  };
  std::vector<int> tiles;
  tiles.reserve(cells.size());
  for (TileSet seen; const Cell& cell : cells) {
    const std::size_t tile = cell.tile() == cells.size() && !all.has_blank() ? 0 : cell.tile();
    if (tile >= cells.size()) {
      refuse(cell.place,
             {"a ", to_string(shape), " board has no ",
              cell.value < huge_number ? concat({"tile ", std::max(cell.value, 0)}) : "such tile",
              ", as its highest is ", cells.size() - 1, "; ", missing()});
    }
    if (seen.contains(cell.tile())) {
      const Cell* first = cells.data();
      while (first->tile() != cell.tile()) ++first;
      refuse(cell.place,
             {tile == 0 ? "there are two blanks" : concat({"tile ", tile, " is given twice"}),
              ", here and at ", to_string(first->place), ", and ", missing()});
    }
    seen.add({&cell, 1});
    tiles.push_back(static_cast<int>(tile));
  }
  return {shape, tiles};
}

}  // namespace wend::detail::io
