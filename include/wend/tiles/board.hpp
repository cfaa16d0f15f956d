#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/system/text.hpp"
#include "wend/tiles/move.hpp"
#include "wend/tiles/shape.hpp"

namespace wend::detail {
struct BoardAccess;
}

namespace wend::tiles {

/// As a board's side: the size is given at run time.
inline constexpr int dynamic = 0;

/// An arrangement of the tiles 1 to cells - 1 and the blank, 0. It is always a valid one.
/// `Board<4>` and `Board<3, 2>` (columns by rows) are sized at compile time and never allocate;
/// `Board<>` is sized at run time.
template <int W = dynamic, int H = W>
class Board {
  static_assert((W > 0 && H > 0 && W * H <= 65'536) || (W == dynamic && H == dynamic),
                "wend: a Board has two fixed sides and up to 65,536 cells, or none");
  static constexpr bool fixed = W != dynamic;
  struct NoShape {};

 public:
  using Tile = std::conditional_t<!fixed, std::uint32_t,
                                  std::conditional_t<W * H <= 256, std::uint8_t, std::uint16_t>>;

  /// The tiles in order with the blank last; 1x1 for `Board<>`.
  Board() : Board(Shape{std::max(W, 1), std::max(H, 1)}) {}

  explicit Board(Shape shape) {
    resize(shape);
    for (int cell = 0; cell + 1 < cells(); ++cell) at(cell) = static_cast<Tile>(cell + 1);
    blank_ = static_cast<Tile>(cells() - 1);
  }

  /// From the tiles row by row. Throws `Error` unless each appears once.
  template <class Tiles = std::initializer_list<int>>
  Board(Shape shape, const Tiles& tiles) {
    resize(shape);
    assign(tiles);
  }

  Board(std::initializer_list<int> tiles)
    requires fixed
      : Board(Shape{W, H}, tiles) {}

  /// Between a fixed and a run-time size. Throws `Error` if the shapes differ.
  template <int OtherW, int OtherH>
    requires(OtherW != W || OtherH != H)
  explicit(fixed) Board(const Board<OtherW, OtherH>& other) : Board(other.shape(), other.tiles()) {}

  [[nodiscard]] constexpr Shape shape() const {
    if constexpr (fixed) {
      return {W, H};
    } else {
      return shape_;
    }
  }
  [[nodiscard]] constexpr int width() const { return shape().width; }
  [[nodiscard]] constexpr int height() const { return shape().height; }
  [[nodiscard]] constexpr int cells() const { return shape().cells(); }

  [[nodiscard]] std::span<const Tile> tiles() const { return tiles_; }
  /// The tile in a cell.
  [[nodiscard]] int operator[](int cell) const {
    return static_cast<int>(tiles_[static_cast<std::size_t>(cell)]);
  }
  /// The blank's cell.
  [[nodiscard]] int blank() const { return static_cast<int>(blank_); }

  [[nodiscard]] bool can_move(Move move) const { return detail::is_legal(shape(), blank(), move); }

  /// The move must be legal.
  void move(Move move) {
    assert(can_move(move));
    const int to = blank();
    const int from = to + detail::blank_step(shape(), move);
    at(to) = at(from);
    at(from) = 0;
    blank_ = static_cast<Tile>(from);
  }

  [[nodiscard]] std::size_t heap_bytes() const { return fixed ? 0 : tiles_.size() * sizeof(Tile); }

  friend bool operator==(const Board& a, const Board& b) {
    return a.blank_ == b.blank_ && a.shape() == b.shape() && a.tiles_ == b.tiles_;
  }

 private:
  friend detail::BoardAccess;

  using Storage =
      std::conditional_t<fixed, std::array<Tile, std::size_t{W} * H>, std::vector<Tile>>;

  Board(const Storage& tiles, Tile blank) : tiles_(tiles), blank_(blank) {}

  Tile& at(int cell) { return tiles_[static_cast<std::size_t>(cell)]; }

  void resize(Shape shape) {
    if constexpr (fixed) {
      if (shape != this->shape()) {
        throw Error("a " + to_string(shape) + " board cannot be a " + to_string(this->shape()) +
                    " one");
      }
    } else {
      shape_ = detail::checked_shape(shape);
      tiles_.resize(static_cast<std::size_t>(shape.cells()));
    }
  }

  template <class Tiles>
  void assign(const Tiles& tiles) {
    if (std::size(tiles) != tiles_.size()) {
      throw Error("a " + to_string(shape()) + " board has " + std::to_string(cells()) +
                  " cells, not " + std::to_string(std::size(tiles)));
    }
    std::vector<bool> seen(tiles_.size());
    int cell = 0;
    for (const auto tile : tiles) {
      const auto index = static_cast<std::size_t>(tile);
      if (index >= seen.size()) {
        throw Error("a " + to_string(shape()) + " board has no tile " + std::to_string(tile));
      }
      if (seen[index]) throw Error("tile " + std::to_string(tile) + " is given twice");
      seen[index] = true;
      if (index == 0) blank_ = static_cast<Tile>(cell);
      at(cell++) = static_cast<Tile>(tile);
    }
  }

  Storage tiles_{};
  Tile blank_ = 0;
  [[no_unique_address]] std::conditional_t<fixed, NoShape, Shape> shape_{};
};

/// On one line, as in `1 2 3/4 6 8/7 0 5`. A single row ends in a slash, which gives its shape.
template <int W, int H>
std::string to_string(const Board<W, H>& board) {
  std::string text;
  for (int cell = 0; cell < board.cells(); ++cell) {
    if (cell > 0) text += cell % board.width() == 0 ? '/' : ' ';
    text += std::to_string(board[cell]);
  }
  if (board.height() == 1 && board.width() > 1) text += '/';
  return text;
}

}  // namespace wend::tiles

namespace wend::detail {

template <int W, int H>
inline constexpr bool printable<tiles::Board<W, H>> = true;

struct BoardAccess {
  /// From tiles known to be valid, as when unpacking.
  template <int W, int H>
  static tiles::Board<W, H> unchecked(const std::array<std::uint8_t, std::size_t{W} * H>& tiles,
                                      int blank) {
    return {tiles, static_cast<std::uint8_t>(blank)};
  }
};

/// The cell of each tile.
template <int W, int H>
std::vector<int> cells_by_tile(const tiles::Board<W, H>& board) {
  std::vector<int> cells(board.tiles().size());
  for (int cell = 0; cell < board.cells(); ++cell)
    cells[static_cast<std::size_t>(board[cell])] = cell;
  return cells;
}

}  // namespace wend::detail

template <int W, int H>
struct std::hash<wend::tiles::Board<W, H>> {
  std::size_t operator()(const wend::tiles::Board<W, H>& board) const noexcept {
    const auto tiles = board.tiles();
    return std::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(tiles.data()), tiles.size_bytes()});
  }
};

#include "wend/system/restore_macros.inc"
