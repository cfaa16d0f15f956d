// What a text states about a board's shape, and the shapes that agree with it.
#pragma once

#include <utility>

#include "wend/tiles/io/cell.hpp"
#include "wend/tiles/io/labels.hpp"

namespace wend::detail::io {

/// A part that is not stated is 0.
struct Size {
  Place place{};
  Shape sides{0, 0};
  int number = 0;         ///< The side of a square, or the number of cells or of tiles.
  bool may_turn = false;  ///< Two numbers: rows that show the other order are right too.
  Shape hint{0, 0};       ///< From `w` and `h`, each of which alone may mean something else.

  [[nodiscard]] bool is_stated() const { return place.line > 0; }

  void merge(const Size& other) {
    const auto take = [](int& own, int value) { own = value > 0 ? value : own; };
    take(hint.width, other.hint.width);
    take(hint.height, other.hint.height);
    if (cell_count(hint) > 0) sides = std::exchange(hint, {0, 0});
    take(sides.width, other.sides.width);
    take(sides.height, other.sides.height);
    take(number, other.number);
    if (sides != Shape{0, 0} || number > 0) place = other.place;
    may_turn = other.may_turn;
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

  /// The likeliest shape, before the board is seen.
  [[nodiscard]] Shape likely() const { return number > 0 ? Shape{number, number} : sides; }
};

/// The size in `3x2`, or in the value of a key such as `width`. Two numbers are rows and columns.
inline Size stated_size(Label::Key key, std::string_view text, Cells cells) {
  using Key = Label::Key;
  const Place place = cells[0].place;
  if (const auto shape = has(text, is_letter) ? shape_of(text) : std::nullopt) {
    // `3 x 2` may be a row with its blank, but no row has a tile twice.
    const bool may_be_row = cells.size() > 1 && key != Key::size && shape->width != shape->height;
    const bool is_size = key <= Key::size && !may_be_row && cell_count(*shape) > 0;
    return is_size ? Size{place, *shape, 0, true} : Size{};
  }
  const int first = cells[0].value;
  const bool is_figure = has(text, is_digit) && text.find_first_not_of("-.0123456789") == text.npos;
  if (is_figure && first <= 0 && key >= Key::size && key <= Key::height) {
    return {.place = place, .number = Cell::huge};  // As in `width: -3`, which no board fits.
  }
  if (first <= 0 || cells.back().value <= 0 || cells.size() > (key == Key::size ? 2 : 1)) return {};
  if (cells.size() == 2) return {place, {cells[1].value, first}, 0, true};
  switch (key) {
    case Key::size: return {.place = place, .number = first};
    case Key::width: return {place, {first, 0}};
    case Key::height: return {place, {0, first}};
    case Key::w: return {.place = place, .hint = {first, 0}};
    case Key::h: return {.place = place, .hint = {0, first}};
    default: return {};
  }
}

}  // namespace wend::detail::io
