// Stage 6, check: cells in a known shape become a board, or an error that says why not.
#pragma once

#include "wend/tiles/board.hpp"
#include "wend/tiles/io/size.hpp"

namespace wend::detail::io {

inline Shape within_limits(Shape shape, Place place) {
  if (std::max(shape.width, shape.height) >= Cell::huge) {
    throw SyntaxError{place, "this size is too large, or no size: a side is from 1 to " +
                                 std::to_string(tiles::max_side)};
  }
  try {
    return checked_shape(shape);
  } catch (const Error& error) {
    throw SyntaxError{place, error.what()};
  }
}

/// The board's shape, which must agree with the size that is stated for it.
inline Shape stated_shape(std::optional<Shape> rows, std::size_t cells, const Size& size) {
  if (const auto shape = rows ? rows : size.shape_for(cells); shape && size.fits(*shape))
    return *shape;
  const Shape stated = size.likely();
  const std::string says = stated.height == 0  ? std::to_string(stated.width) + " columns"
                           : stated.width == 0 ? std::to_string(stated.height) + " rows"
                                               : to_string(within_limits(stated, size.place));
  const std::string truth =
      rows ? "the rows make " + to_string(*rows) : "there are " + counted(cells, "cell");
  throw SyntaxError{size.place,
                    "the size says " + says + ", but " + truth + "; correct it or leave it out"};
}

inline std::string not_a_tile(std::string_view word) {
  if (word.size() > longest_word) {
    return in_quotes(word) + " is too long for a tile: a word has at most " +
           counted(longest_word, "character");
  }
  return in_quotes(word) +
         " is not a tile; a tile is a whole number, the blank is 0, -1 or a mark such as _, and # "
         "starts a remark";
}

inline std::string not_a_goal(std::string_view text) {
  return in_quotes(text) + " is not blank-last, blank-first, spiral or a board";
}

/// The way out of an error, from the first number that no cell has.
inline std::string what_is_missing(Cells cells) {
  std::vector<bool> present(cells.size() + 1);
  for (const Cell& cell : cells) present[std::min(cell.tile(), cells.size())] = true;
  const auto tile = std::find(present.begin() + 1, present.end() - 1, false) - present.begin();
  if (static_cast<std::size_t>(tile) == cells.size()) return "there is no blank; write it as 0";
  return "tile " + std::to_string(tile) + " is missing";
}

/// The cells must be as many as the shape has.
inline tiles::Board<> checked_board(Cells cells, Shape shape) {
  within_limits(shape, cells.front().place);
  const std::size_t blank = has_blank(cells) ? 0 : cells.size();
  std::vector<std::uint32_t> tiles;
  tiles.reserve(cells.size());
  std::vector<bool> seen(cells.size());
  for (const Cell& cell : cells) {
    const std::size_t tile = cell.tile() == blank ? 0 : cell.tile();
    if (tile >= cells.size()) {
      const std::string name = tile < Cell::huge ? "tile " + std::to_string(tile) : "such tile";
      throw SyntaxError{cell.place, "a " + to_string(shape) + " board has no " + name +
                                        ", as its highest is " + std::to_string(cells.size() - 1) +
                                        "; " + what_is_missing(cells)};
    }
    if (seen[tile]) {
      const Cell& first =
          cells.begin()[std::find(tiles.begin(), tiles.end(), tile) - tiles.begin()];
      const std::string what =
          tile == 0 ? "there are two blanks" : "tile " + std::to_string(tile) + " is given twice";
      throw SyntaxError{cell.place, what + ", here and at " + to_string(first.place) + ", and " +
                                        what_is_missing(cells)};
    }
    seen[tile] = true;
    tiles.push_back(static_cast<std::uint32_t>(tile));
  }
  return {shape, tiles};
}

}  // namespace wend::detail::io
