// A rectangle of cells, each blocked or open at some cost, which may change at any time.
//
//   grid::Map map(512, 512);
//   map.block({3, 4});
//   map.set_cost({5, 4}, 2.5);
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wend/grid/cell.hpp"
#include "wend/grid/layout.hpp"
#include "wend/system/error.hpp"

namespace wend::detail {

/// The least of some costs, and how many are so low.
struct Cheapest {
  double cost = 1;
  std::size_t count = 0;

  void add(Cheapest more) {
    if (more.count == 0) return;
    if (count == 0 || more.cost < cost) *this = {more.cost, 0};
    if (more.cost == cost) count += more.count;
  }
  /// True if that was the last, so that the rest must be counted afresh.
  bool remove(double gone) { return gone == cost && --count == 0; }
};

/// Counts a map's changes. To be given another map's cells is one too, of every row.
struct MapRevision {
  MapRevision() = default;
  MapRevision(const MapRevision&) = default;
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it only counts one change too many
  MapRevision& operator=(const MapRevision& other) {
    assigned = latest = std::max(latest, other.latest) + 1;
    return *this;
  }
  ~MapRevision() = default;

  std::uint64_t latest = 0;
  std::uint64_t assigned = 0;
};

struct MapAccess;

}  // namespace wend::detail

namespace wend::grid {

/// A step costs its length times the cost of the cell that it enters. Threads may search one map
/// at once, while none changes it.
class Map {
 public:
  static constexpr int longest_side = 16'384;

  /// All open, at cost 1.
  Map(int width, int height, Moves moves = Moves::eight)
      : layout_(checked_side("width", width), checked_side("height", height), moves),
        rows_(static_cast<std::size_t>(height), Row{{1, static_cast<std::size_t>(width)}, 0}),
        cheapest_{1, static_cast<unsigned>(width * height)},
        open_count_(cheapest_.count) {}

  [[nodiscard]] int width() const { return layout_.width(); }
  [[nodiscard]] int height() const { return layout_.height(); }
  [[nodiscard]] Moves moves() const { return layout_.moves(); }
  [[nodiscard]] bool contains(Cell cell) const { return layout_.contains(cell); }

  /// Off the map all is wall. The members below these two throw `Error` for such a cell.
  [[nodiscard]] Surface surface(Cell cell) const { return layout_.surface(cell); }
  [[nodiscard]] bool is_open(Cell cell) const { return surface(cell) != Surface::wall; }

  /// 0 for a blocked cell.
  [[nodiscard]] double cost(Cell cell) const {
    return is_open(checked(cell)) ? layout_.cost(cell) : 0;
  }

  void block(Cell cell) { set_surface(cell, Surface::wall); }
  /// Opens a blocked cell too, as ground.
  void set_cost(Cell cell, double cost) {
    // By the bits, which are in the order of the size, since -ffast-math sees no NaN or infinity.
    const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
    if (bits(cost) < bits(1e-20) || bits(cost) > bits(1e20)) {
      detail::fail(Error("the cost of cell " + to_string(cell) +
                         " must be positive, from 1e-20 to 1e20; `block` makes a wall"));
    }
    set(cell, is_open(checked(cell)) ? surface(cell) : Surface::ground, cost);
  }
  /// A cell that was open keeps its cost, and one that was blocked gets the cost 1.
  void set_surface(Cell cell, Surface surface) {
    set(cell, surface, is_open(checked(cell)) ? layout_.cost(cell) : 1);
  }

  /// The cost of the cheapest open cell.
  [[nodiscard]] double least_cost() const { return cheapest_.cost; }
  /// Whether all open cells cost the same.
  [[nodiscard]] bool is_uniform() const { return cheapest_.count == open_count_; }
  /// Changes whenever a cell does.
  [[nodiscard]] std::uint64_t revision() const { return revision_.latest; }

 private:
  friend detail::MapAccess;

  struct Row {
    detail::Cheapest cheapest;
    std::uint64_t revision;
  };

  static int checked_side(const char* name, int cells) {
    if (cells < 1 || cells > longest_side) {
      detail::fail(Error("a map's " + std::string(name) + " must be from 1 to " +
                         std::to_string(longest_side) + ", not " + std::to_string(cells)));
    }
    return cells;
  }
  [[nodiscard]] Cell checked(Cell cell) const { return layout_.checked(cell); }

  void set(Cell cell, Surface to, double cost) {
    const Surface from = surface(cell);
    const double old_cost = layout_.cost(cell);
    if (to == from && (to == Surface::wall || cost == old_cost)) return;
    layout_.set(cell, to, cost);

    Row& row = rows_[static_cast<std::size_t>(cell.y)];
    row.revision = ++revision_.latest;
    if (to != Surface::wall) {
      ++open_count_;
      row.cheapest.add({cost, 1});
      cheapest_.add({cost, 1});
    }
    if (from == Surface::wall) return;
    --open_count_;
    if (row.cheapest.remove(old_cost)) {
      for (Cell at{0, cell.y}; at.x < width(); ++at.x) {
        if (is_open(at)) row.cheapest.add({layout_.cost(at), 1});
      }
    }
    if (cheapest_.remove(old_cost)) {
      for (const Row& each : rows_) cheapest_.add(each.cheapest);
    }
  }

  detail::GridLayout layout_;
  std::vector<Row> rows_;
  detail::Cheapest cheapest_;
  std::size_t open_count_;
  detail::MapRevision revision_;
};

}  // namespace wend::grid

namespace wend::detail {

/// What the searches of a map read, and its users need not.
struct MapAccess {
  static const GridLayout& layout(const grid::Map& map) { return map.layout_; }
  static std::int64_t form(const grid::Map& map) { return map.layout_.form(); }
  /// Throws `Error` for a cell that is off the map.
  static grid::Cell checked(const grid::Map& map, grid::Cell cell) { return map.checked(cell); }
  /// The map's revision when the row last changed.
  static std::uint64_t row_revision(const grid::Map& map, int y) {
    return std::max(map.rows_[static_cast<std::size_t>(y)].revision, map.revision_.assigned);
  }
};

}  // namespace wend::detail
