// How the tiles are split into groups: the "patterns" of a pattern database. A group is given by
// its tiles' home cells and never by their numbers, so that many goals can share one set of tables.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "wend/tiles/shape.hpp"
#include "wend/tiles/tables/options.hpp"

namespace wend::detail::pattern {

inline constexpr int most_cells = 25;
inline constexpr int largest_group = 8;

inline void check_tables_exist(tiles::Shape shape) {
  if (shape.cells() <= most_cells) return;
  throw Error("pattern tables are for boards of up to " + std::to_string(most_cells) +
              " cells, not " + to_string(shape));
}

/// The shape, turned if need be so that it is no wider than high.
constexpr tiles::Shape upright(tiles::Shape shape) {
  return {std::min(shape.width, shape.height), std::max(shape.width, shape.height)};
}

/// A set of cells, one bit each.
using Cells = std::uint32_t;

constexpr Cells only(int cell) { return Cells{1} << cell; }
/// The number of bits that are set. `std::popcount` is a slow call where the compiler may not
/// assume the instruction.
constexpr int ones(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
/// How many of the cells come before this one.
constexpr int position_of(Cells cells, int cell) { return ones(cells & (only(cell) - 1)); }

struct PatternCollection {
  tiles::Shape shape;         ///< Never wider than high.
  int blank = 0;              ///< The blank's home.
  std::vector<Cells> groups;  ///< The homes of each group's tiles, in increasing order.

  friend bool operator==(const PatternCollection&, const PatternCollection&) = default;
};

/// The groups' sizes, largest first, as in `6-6-3`.
inline std::string group_sizes(const PatternCollection& patterns) {
  std::string text;
  for (int size = largest_group; size > 0; --size) {
    for (const Cells group : patterns.groups) {
      if (ones(group) == size) text.append(text.empty() ? "" : "-").append(std::to_string(size));
    }
  }
  return text.empty() ? "0" : text;
}

/// For messages.
inline std::string name_of(const PatternCollection& patterns) {
  return "the " + group_sizes(patterns) + " tables for " + to_string(patterns.shape);
}

constexpr Cells cells_of(std::initializer_list<int> cells) {
  Cells set = 0;
  for (const int cell : cells) set |= only(cell);
  return set;
}

/// Compact groups, in which tiles most often get in each other's way: a path up and down strips of
/// two or three columns, cut so that what is left over lies at the blank's end.
inline std::vector<Cells> strips(tiles::Shape shape, int blank, int size) {
  std::vector<int> path;
  const int split = shape.width > 3 ? 2 : 0;
  for (int row = 0; row < shape.height; ++row) {
    for (int column = split; column < shape.width; ++column) {
      path.push_back(row * shape.width + column);
    }
  }
  if (split == 0) std::reverse(path.begin(), path.end());
  for (int row = shape.height - 1; row >= 0; --row) {
    for (int column = split - 1; column >= 0; --column) path.push_back(row * shape.width + column);
  }

  std::vector<Cells> groups;
  for (const int cell : path) {
    if (cell == blank) continue;
    if (groups.empty() || ones(groups.back()) == size) groups.push_back(0);
    groups.back() |= only(cell);
  }
  return groups;
}

/// Adapts groups that leave out the cell `spare` to a blank whose home is elsewhere: the group that
/// has the blank's home takes `spare` instead.
inline std::vector<Cells> with_blank_at(std::vector<Cells> groups, int spare, int blank) {
  for (Cells& group : groups) {
    if ((group & only(blank)) != 0) group ^= only(blank) | only(spare);
  }
  return groups;
}

/// For 5x5 (Korf and Felner, 2002).
inline std::vector<Cells> blocks_around_the_centre(int blank) {
  return with_blank_at({cells_of({0, 1, 2, 5, 6, 7}), cells_of({3, 4, 8, 9, 13, 14}),
                        cells_of({10, 11, 15, 16, 20, 21}), cells_of({17, 18, 19, 22, 23, 24})},
                       12, blank);
}

inline std::vector<Cells> standard_groups(tiles::Shape shape, int blank, tiles::TableSize size) {
  const bool large = size == tiles::TableSize::large;
  if (shape == tiles::Shape{4, 4}) {
    if (large) return with_blank_at({0x00fe, 0xff00}, 0, blank);
    return with_blank_at(
        {cells_of({1, 4, 5, 8, 9, 12}), cells_of({2, 3, 6, 7, 10, 11}), cells_of({13, 14, 15})}, 0,
        blank);
  }
  if (shape == tiles::Shape{5, 5} && large) {
    if (blank == 0) {
      // With a corner's neighbours in one group, random boards take a fifth fewer nodes.
      return {cells_of({1, 2, 5, 6, 7, 10}), cells_of({3, 4, 8, 9, 13, 14}),
              cells_of({11, 12, 15, 16, 20, 21}), cells_of({17, 18, 19, 22, 23, 24})};
    }
    return blocks_around_the_centre(blank);
  }
  if (shape.cells() <= 16) return strips(shape, blank, large ? 8 : 6);
  if (shape.cells() <= 20) return strips(shape, blank, large ? 7 : 5);
  return strips(shape, blank, large ? 6 : 5);
}

/// Other ways to group the tiles for large tables, of which one often suits a board far better.
/// Only 5x5 has them: four from Clausecker's catalogue, then Korf and Felner's.
inline std::vector<std::vector<Cells>> further_groups(tiles::Shape shape, int blank) {
  if (shape != tiles::Shape{5, 5}) return {};
  const auto of = [&](std::initializer_list<std::initializer_list<int>> groups) {
    std::vector<Cells> cells;
    for (const auto group : groups) cells.push_back(cells_of(group));
    return with_blank_at(cells, 0, blank);
  };
  // clang-format off
  std::vector<std::vector<Cells>> partitions{
    of({{1, 5, 6, 10, 15, 20}, {2, 3, 4, 7, 8, 9},    {11, 12, 16, 17, 21, 22}, {13, 14, 18, 19, 23, 24}}),
    of({{1, 5, 6, 10, 11, 12}, {2, 3, 4, 7, 8, 9},    {13, 14, 15, 16, 17, 18}, {19, 20, 21, 22, 23, 24}}),
    of({{1, 2, 5, 6, 10, 11},  {3, 4, 9, 14, 19, 24}, {7, 8, 12, 13, 18, 23},   {15, 16, 17, 20, 21, 22}}),
    of({{1, 5, 6, 10, 15, 20}, {2, 3, 4, 7, 8, 9},    {11, 12, 13, 16, 17, 18}, {14, 19, 21, 22, 23, 24}})};
  // clang-format on
  if (blank == 0)
    partitions.push_back(blocks_around_the_centre(blank));  // Else it is the standard.
  return partitions;
}

}  // namespace wend::detail::pattern
