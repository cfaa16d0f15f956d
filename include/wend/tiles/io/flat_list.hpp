// Shapes cells that have no rows of their own, and finds a board among a line's other numbers.
#pragma once

#include "wend/tiles/io/check.hpp"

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

/// Where the tiles stand in a flat line that has other numbers too.
struct TileRange {
  std::size_t lead = 0;  ///< Numbers before them: an index, or the rows and columns.
  Shape shape;

  friend bool operator==(TileRange, TileRange) = default;

  [[nodiscard]] bool suits(Cells line) const {
    return lead + cell_count(shape) <= line.size() && line.size() <= cell_count(shape) + 3;
  }
  [[nodiscard]] Cells of(Cells line) const { return line.subspan(lead, cell_count(shape)); }

  [[nodiscard]] std::string describe(Cells line) const {
    const std::size_t after = line.size() - lead - cell_count(shape);
    std::string text = lead == 0 ? "" : lead == 1 ? "an index and " : "a size and ";
    text += "a " + to_string(shape) + " board";
    return after == 0 ? text : text + " with " + counted(after, "number") + " after it";
  }
};

/// Every way to read a line as a board with up to three other numbers.
inline std::vector<TileRange> tile_ranges(Cells line, std::optional<Shape> size) {
  const Shape shape = size.value_or(square_within(line.size()));
  std::vector<TileRange> found;
  if (size || shape.width >= 3) found = {{1, shape}, {0, shape}};
  if (line.size() > 5 && line[0].value > 0 && line[1].value > 0) {
    const Shape given{line[1].value, line[0].value};
    if (cell_count(given) + 2 == line.size() && size.value_or(given) == given)
      found.push_back({2, given});
  }
  std::erase_if(found, [&](TileRange range) {
    return !range.suits(line) || !has_blank(range.of(line)) || !is_full_set(range.of(line));
  });
  return found;
}

/// The shapes, wider than high and then higher than wide, that have this many cells.
inline std::string shapes_with(std::size_t cells) {
  Shape wide = square_within(cells);
  while (cells % static_cast<std::size_t>(wide.height) != 0) --wide.height;
  wide.width = static_cast<int>(cells) / wide.height;
  return to_string(wide) + " or " + to_string(Shape{wide.height, wide.width});
}

/// The shape that the caller gives for every board, and what messages call it.
struct GivenShape {
  std::optional<Shape> shape;
  std::string name;

  [[nodiscard]] std::string advice() const { return "divide the rows with / or give " + name; }
  [[nodiscard]] SyntaxError against(Place place, const std::string& truth) const {
    return {place, name + " says " + to_string(*shape) + " (columns by rows), but " + truth};
  }
};

/// The board in a line that has too many or too few cells for one. An index and the tiles need no
/// context. Any other reading must be that of the `next` line, or the `known` one of earlier lines.
/// Among `plain` lines, which have nothing but tiles, a number too many is a slip.
inline tiles::Board<> board_in_line(Cells line, Cells next, bool plain, const GivenShape& given,
                                    std::optional<TileRange>& known) {
  plain = plain || (!known && next.size() + 1 == line.size() && is_full_set(next));
  const auto found = plain ? std::vector<TileRange>() : tile_ranges(line, given.shape);
  const auto is_found = [&] { return std::find(found.begin(), found.end(), known) != found.end(); };
  const bool is_one_board = !given.shape && is_full_set(line);
  if (found.size() == 1 && found[0].lead > 0 && !is_one_board) known = found[0];
  if (!found.empty() && !is_found() && next.size() == line.size() && !is_full_set(next)) {
    if (const auto ranges = tile_ranges(next, given.shape); ranges.size() == 1) known = ranges[0];
  }
  if (is_found() || (found.size() < 2 && known && known->suits(line) && !plain && !is_one_board)) {
    return checked_board(known->of(line), known->shape);
  }
  const Place place = line[0].place;
  if (found.size() > 1) {
    throw SyntaxError{place, "this has two readings: " + found[0].describe(line) + ", or " +
                                 found[1].describe(line) + "; put # before what is no tile"};
  }
  if (given.shape) throw given.against(place, "there are " + counted(line.size(), "cell"));
  std::string cause = counted(line.size(), "cell") + " do not make a square";
  if (!found.empty()) cause += ", though this could be " + found[0].describe(line);
  if (!has_blank(line) && is_square(line.size() + 1))
    throw SyntaxError{place, cause + ", and there is no blank; write it as 0"};
  throw SyntaxError{place,
                    cause + "; for a " + shapes_with(line.size()) + " board, " + given.advice()};
}

}  // namespace wend::detail::io
