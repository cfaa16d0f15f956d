// The cells of a map, in the forms that searches read: for each cell its neighbours as bits, and
// for each straight heading the cells at which a jump stops. A change touches nine cells.
//
// Of the many equal paths over even ground, jump point search (Harabor and Grastien, 2011) follows
// only the one that goes diagonally first; with four neighbours, vertically first. `onward` gives
// the headings in which such a path may go on. It has cause to turn only at the corner of a wall,
// or at a border: a cell that has a neighbour of another cost.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "wend/grid/cell.hpp"

namespace wend::detail {

class GridLayout : public GridShape {
  using Cell = grid::Cell;
  using Moves = grid::Moves;
  using Surface = grid::Surface;

 public:
  /// All ground.
  GridLayout(int width, int height, Moves moves)
      : GridShape(width, height),
        moves_(moves),
        surfaces_(size(), Surface::ground),
        around_(size(), 0xff),
        stops_(size() / 2 + sizeof(Word)),
        turns_(stops_.size()) {
    for (Heading arrival = 0; arrival <= no_heading; ++arrival) {
      for (unsigned around = 0; around < border; ++around) {
        onward_[arrival][around] =
            static_cast<std::uint8_t>(wanted(arrival, around) & legal(around));
        onward_[arrival][border + around] = static_cast<std::uint8_t>(legal(around));
      }
    }
    const int last = width * height - 1;
    lines_ = {{{0, 1, width},
               {last + 1, height, 1},
               {3 * last + 2, -1, -width},
               {4 * last + 3, -height, -1}}};
    put(stops_, static_cast<unsigned>(4 * width * height), true);  // No scan leaves the array.
    for (int y = 0; y < height; ++y) {
      const bool is_edge = y == 0 || y == height - 1 || width == 1;
      for (int x = 0; x < width; x += is_edge ? 1 : width - 1) refresh({x, y});
    }
  }

  [[nodiscard]] Moves moves() const { return moves_; }
  /// The size and the moves, which change only when a map is assigned, as a number that is not 0.
  [[nodiscard]] std::int64_t form() const {
    return std::int64_t{width()} << 32 | height() << 2 | static_cast<int>(moves_);
  }
  /// Beyond the edge all is wall.
  [[nodiscard]] Surface surface(Cell cell) const {
    return contains(cell) ? surfaces_[index(cell)] : Surface::wall;
  }

  /// The cell must be on the map, here and below. A wall's cost means nothing.
  [[nodiscard]] double cost(Cell cell) const { return costs_.empty() ? 1 : costs_[index(cell)]; }
  [[nodiscard]] bool is_border(Cell cell) const { return around_[index(cell)] >= border; }

  void set(Cell cell, Surface surface, double cost) {
    if (cost != 1 && costs_.empty()) costs_.assign(size(), 1);
    if (!costs_.empty()) costs_[index(cell)] = cost;
    surfaces_[index(cell)] = surface;
    refresh(cell);
    for (const Cell step : heading_steps) {
      const Cell next{cell.x + step.x, cell.y + step.y};
      if (this->surface(next) != Surface::wall) refresh(next);
    }
  }

  /// The headings of the legal steps from a cell.
  [[nodiscard]] unsigned exits(Cell cell) const { return onward(cell, no_heading); }
  /// Those that are worth taking, after a step that arrived so.
  [[nodiscard]] unsigned onward(Cell cell, Heading arrival) const {
    return onward_[arrival][around_[index(cell)]];
  }

  struct Jump {
    int steps;
    bool turns;  ///< Else it ends at a wall, with nowhere to go.
  };

  /// Numbers the cells so that a step in this straight heading adds 1.
  [[nodiscard]] int place(Cell cell, Heading heading) const {
    const Line& line = lines_[heading / 2];
    return line.origin + cell.x * line.per_x + cell.y * line.per_y;
  }
  /// It means nothing unless the cell at that place has an exit in that heading.
  [[nodiscard]] Jump jump(int from) const {
    auto at = static_cast<unsigned>(from) + 1;
    Word stops = word_at(stops_, at / 8) >> at % 8;
    while (stops == 0) {
      at = at / 8 * 8 + 64;
      stops = word_at(stops_, at / 8);
    }
    at += static_cast<unsigned>(std::countr_zero(stops));
    return {static_cast<int>(at) - from, (turns_[at / 8] >> at % 8 & 1) != 0};
  }

 private:
  static constexpr unsigned border = 0x100;
  using Word = std::uint64_t;
  using Bits = std::vector<std::uint8_t>;
  struct Line {
    int origin, per_x, per_y;
  };

  static Word word_at(const Bits& bits, std::size_t byte) {
    Word word = 0;
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(&word, &bits[byte], sizeof word);
    } else {
      for (std::size_t i = 0; i < sizeof word; ++i) word |= Word{bits[byte + i]} << 8 * i;
    }
    return word;
  }
  static void put(Bits& bits, unsigned at, bool value) {
    std::uint8_t& byte = bits[at / 8];
    byte = static_cast<std::uint8_t>((byte & ~(1U << at % 8)) | unsigned{value} << at % 8);
  }

  [[nodiscard]] unsigned legal(unsigned around) const {
    constexpr unsigned straight = 0b0101'0101;
    const unsigned before = around << 1;
    const unsigned after = around >> 1 | around << 7;
    if (moves_ == Moves::four) return around & straight;
    return around & (straight | (moves_ == Moves::eight ? before & after : before | after));
  }

  [[nodiscard]] unsigned wanted(Heading arrival, unsigned around) const {
    if (arrival == no_heading) return 0xff;
    const bool is_diagonal = arrival % 2 == 1;
    unsigned headings = 1U << arrival;
    for (const int side : {-1, 1}) {
      const unsigned slant = 1U << turned(arrival, side);
      const unsigned square = 1U << turned(arrival, 2 * side);
      const bool wall_beside = (around & square) == 0;
      const bool wall_behind = !has_heading(around, turned(arrival, 3 * side));
      if (is_diagonal) headings |= slant;
      if (moves_ == Moves::four) {
        if (wall_behind || heading_steps[arrival].x == 0) headings |= square;
      } else if (moves_ == Moves::eight) {
        if (wall_behind && !is_diagonal) headings |= slant | square;
      } else if (is_diagonal ? wall_behind : wall_beside) {
        headings |= is_diagonal ? square : slant;
      }
    }
    return headings;
  }

  void refresh(Cell cell) {
    const Surface own = surface(cell);
    unsigned around = 0;
    for_each_heading(own == Surface::wall ? 0 : 0xff, [&](Heading heading) {
      const Cell next = moved(cell, heading);
      if (surface(next) == own) around |= 1U << heading | (cost(next) != cost(cell) ? border : 0);
    });
    around_[index(cell)] = static_cast<std::uint16_t>(around);
    for (Heading heading = 0; heading < 8; heading += 2) {
      const unsigned next = onward_[heading][around];
      const auto at = static_cast<unsigned>(place(cell, heading));
      put(stops_, at, next != 1U << heading);
      put(turns_, at, next != 0);
    }
  }

  Moves moves_;
  std::array<Line, 4> lines_{};
  std::vector<Surface> surfaces_;
  std::vector<double> costs_;          // Empty while all are 1.
  std::vector<std::uint16_t> around_;  // The neighbours of the cell's own surface, plus `border`.
  Bits stops_;                         // By place: where a path does other than go straight on.
  Bits turns_;                         // Of those, where it can go on at all.
  std::array<std::array<std::uint8_t, std::size_t{2} * border>, no_heading + 1> onward_{};
};

}  // namespace wend::detail
