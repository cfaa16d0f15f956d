// Seeded maps, and the plain truth about them: the rules of a step, and Dijkstra's search.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/grid.hpp"

namespace wend_test::grids {

namespace grid = wend::grid;
using grid::Cell;
using grid::Map;
using grid::Moves;

inline constexpr double no_way = 1e300;

inline Map drawn(const std::string& text, Moves moves = Moves::eight) {
  std::istringstream in(text);
  return grid::read_map(in, moves);
}

inline bool is_near(double a, double b, double part = 1e-6) { return std::abs(a - b) <= part * b; }

/// From the cells alone.
inline double step_cost(const Map& map, Cell from, Cell to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  const auto same = [&](Cell cell) { return map.surface(cell) == map.surface(from) ? 1 : 0; };
  if (across > 1 || down > 1 || from == to || !map.is_open(from) || same(to) == 0) return no_way;
  if (across + down == 1) return map.cost(to);
  const int sides = same({from.x, to.y}) + same({to.x, from.y});
  if (map.moves() == Moves::four || sides < (map.moves() == Moves::eight ? 2 : 1)) return no_way;
  return std::sqrt(2.0) * map.cost(to);
}

/// `no_way` or more if a step is illegal.
inline double walked(const Map& map, Cell at, const std::vector<Cell>& path) {
  double cost = 0;
  for (const Cell next : path) {
    cost += step_cost(map, at, next);
    at = next;
  }
  return cost;
}

template <class Visit>
void for_each_cell(const Map& map, const Visit& visit) {
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) visit(Cell{x, y});
  }
}

/// The least cost from one cell to each, or with `backwards` from each to it.
class Truth {
 public:
  Truth(const Map& map, Cell source, bool backwards = false)
      : width_(map.width()), costs_(index({0, map.height()}), no_way) {
    if (!map.is_open(source)) return;
    costs_[index(source)] = 0;
    for (std::set<std::tuple<double, int, int>> open{{0, source.x, source.y}}; !open.empty();) {
      const auto [cost, x, y] = open.extract(open.begin()).value();
      for (int i = 0; i < 9; ++i) {
        const Cell next{x + i % 3 - 1, y + i / 3 - 1};
        const double step = backwards ? step_cost(map, next, {x, y}) : step_cost(map, {x, y}, next);
        if (step == no_way || cost + step >= (*this)[next]) continue;
        open.emplace(costs_[index(next)] = cost + step, next.x, next.y);
      }
    }
  }
  double operator[](Cell cell) const { return costs_[index(cell)]; }

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<unsigned>(cell.y * width_ + cell.x);
  }

  int width_;
  std::vector<double> costs_;
};

/// Seeds take turns at the kinds of neighbour, and at costs that are 1, all alike, in
/// specks and patches, or all different.
struct Seeded {
  explicit Seeded(std::uint64_t number, int longest = 24)
      : seed(number),
        random(seed),
        map{1 + below(seed % 5 == 0 ? 4 * longest : longest),
            1 + below(seed % 5 == 1 ? 4 * longest : longest), static_cast<Moves>(seed % 3)} {
    const int walls = below(3) == 0 ? 2 : below(45);
    for_each_cell(map, [&](Cell cell) {
      map.set_cost(cell, cost());
      if (below(100) < walls) map.block(cell);
    });
    for (int i = seed % 8 == 6 ? 5 : 0; i > 0; --i) {
      const Cell centre = any();
      const int radius = below(8);
      const double patch = 0.5 * (1 + below(6));
      for_each_cell(map, [&](Cell at) {
        const int away = std::abs(at.x - centre.x) + i % 2 * std::abs(at.y - centre.y);
        if (away <= radius && map.is_open(at)) map.set_cost(at, patch);
      });
    }
    for (int i = below(6); i > 0; --i) {
      const Cell first = any();
      const Cell last = any();
      const auto surface = i == 4 ? grid::Surface::water : grid::Surface::wall;
      for_each_cell(map, [&](Cell at) {
        const bool is_within =
            at.x >= first.x && at.x <= last.x && at.y >= first.y && at.y <= last.y;
        if (is_within && (i == 4 || at.x == first.x || at.y == last.y) && map.is_open(at)) {
          map.set_surface(at, surface);
        }
      });
    }
  }

  int below(int count) { return static_cast<int>(random.below(static_cast<std::uint32_t>(count))); }
  Cell any() { return {below(map.width()), below(map.height())}; }
  double cost() {
    if (seed % 4 < 2) return seed % 4 == 0 ? 1 : 0.3;
    return seed % 4 == 2 ? (below(40) == 0 ? 4 : 1) : 0.01 + below(1000) / 77.0;
  }
  /// Mostly a door that opens or shuts.
  void change() {
    const Cell cell = any();
    if (below(16) == 0) return map.set_cost(cell, 0.1 * (1 + below(30)));
    map.is_open(cell) ? map.block(cell) : map.set_cost(cell, cost());
  }

  std::uint64_t seed;
  wend::Random random;
  Map map;
};

}  // namespace wend_test::grids
