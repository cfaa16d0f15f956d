// What a text states about a board's shape, and the shapes that agree with it.
#pragma once

#include "wend/tiles/io/cell.hpp"

namespace wend::detail::io {

/// Unlike `Shape::cells`, right for sides beyond the limits.
inline std::uint64_t cell_count(Shape shape) {
  return static_cast<std::uint64_t>(shape.width) * static_cast<std::uint64_t>(shape.height);
}

/// The greatest square of at most so many cells.
inline Shape square_within(std::size_t cells) {
  int side = 0;
  while (cell_count({side + 1, side + 1}) <= cells) ++side;
  return {side, side};
}

inline bool is_square(std::size_t cells) { return cell_count(square_within(cells)) == cells; }

/// `N` or `WxH`, where the sides may be beyond the limits.
inline std::optional<Shape> shape_of(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const std::string_view width = trimmed(text.substr(0, cross));
  const std::string_view height = trimmed(text.substr(cross + 1));
  if (!is_digits(width) || !is_digits(height)) return std::nullopt;
  return Shape{number_of(width), number_of(height)};
}

inline Shape within_limits(Shape shape, Place place) {
  if (std::max(shape.width, shape.height) >= huge_number)
    refuse(place, {"this size is too large, or no size: a side is from 1 to ", tiles::max_side});
  try {
    return checked_shape(shape);
  } catch (const Error& error) {
    refuse(place, {error.what()});
  }
}

/// The most cells of a board that can be read in so many bytes; 0 bytes is no limit.
inline std::size_t cells_within(std::uint64_t max_bytes) {
  constexpr std::uint64_t bytes_a_cell = 128;  // Its text, and its cell in a line and a block.
  constexpr std::uint64_t always = 1 << 14;    // These take no more than the reader's buffers.
  constexpr std::uint64_t most = tiles::max_cells;
  return static_cast<std::size_t>(
      max_bytes == 0 ? most : std::clamp(max_bytes / bytes_a_cell, always, most));
}

/// A part that is not stated is 0.
struct Size {
  Place place{};
  Shape sides{0, 0};
  int number = 0;         ///< The side of a square, or the number of cells or of tiles.
  bool may_turn = false;  ///< Two numbers: rows that show the other order are right too.

  [[nodiscard]] bool is_stated() const { return place.line > 0; }
  /// The likeliest shape, before the board is seen.
  [[nodiscard]] Shape likely() const { return number > 0 ? Shape{number, number} : sides; }

  void merge(const Size& other) {
    const auto either = [](int own, int later) { return later > 0 ? later : own; };
    *this = {other.place,
             {either(sides.width, other.sides.width), either(sides.height, other.sides.height)},
             either(number, other.number),
             other.may_turn};
  }

  [[nodiscard]] bool fits(Shape shape) const {
    const auto sides_are = [&](int width, int height) {
      return (sides.width == 0 || sides.width == width) &&
             (sides.height == 0 || sides.height == height);
    };
    const auto spare = static_cast<std::int64_t>(cell_count(shape)) - number;
    return (sides_are(shape.width, shape.height) ||
            (may_turn && sides_are(shape.height, shape.width))) &&
           (number == 0 || shape == Shape{number, number} || spare == 0 || spare == 1);
  }

  /// The shape that this gives to a flat list, if it can have so many cells.
  [[nodiscard]] std::optional<Shape> shape_for(std::size_t cells) const {
    Shape shape = sides == Shape{0, 0} ? square_within(cells) : sides;
    if (shape.width == 0) shape.width = static_cast<int>(cells) / shape.height;
    if (shape.height == 0) shape.height = static_cast<int>(cells) / shape.width;
    return cell_count(shape) == cells && fits(shape) ? std::optional(shape) : std::nullopt;
  }

  /// The shape of these rows, or else of a flat list. Throws unless it agrees with the size.
  Shape agreed(std::optional<Shape> rows, std::size_t cells) const {
    if (const auto shape = rows ? rows : shape_for(cells); shape && fits(*shape)) return *shape;
    const std::string says = likely().height == 0  ? concat({sides.width, " columns"})
                             : likely().width == 0 ? concat({sides.height, " rows"})
                                                   : to_string(within_limits(likely(), place));
    refuse(place,
           {"the size says ", says, rows ? ", but the rows make " : ", but there are ",
            rows ? to_string(*rows) : counted(cells, "cell"), "; correct it or leave it out"});
  }
};

/// A header as if it were only a size.
inline Size as_size(Cells numbers) {
  const auto value = [&](std::size_t at) { return std::max(numbers[at].value, 0); };
  for (std::size_t at = 1; at < numbers.size(); ++at) {
    if (numbers[at - 1].place.line == numbers[at].place.line)
      return {numbers[at - 1].place, {value(at), value(at - 1)}};
  }
  return numbers.empty() ? Size() : Size{numbers.back().place, {0, 0}, value(numbers.size() - 1)};
}

}  // namespace wend::detail::io
