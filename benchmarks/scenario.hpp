// The queries of a Moving AI scenario, and the baseline for them: a hand-written A*, with a binary
// heap over arrays that it keeps between queries.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "wend/grid.hpp"

namespace bench {

namespace grid = wend::grid;
using grid::Cell;

struct Query {
  Cell start;
  Cell goal;
  double length = 0;
};

/// With `int` it takes all cells to cost the same. It gives the cost alone, and makes no path.
template <class Cost>
class ByHand {
 public:
  explicit ByHand(const grid::Map& map)
      : width_(map.width() + 2), costs_(at({-1, map.height() + 1})), nodes_(costs_.size()) {
    for (Cell cell; cell.y < map.height(); ++cell.y) {
      for (cell.x = 0; cell.x < map.width(); ++cell.x) {
        if (map.surface(cell) != grid::Surface::ground) continue;
        costs_[at(cell)] = static_cast<Terrain>(map.cost(cell));
      }
    }
  }

  [[gnu::flatten]] double operator()(const Query& query) {
    stamp_ += 2;  // A node's stamp is this if it is open, and one more if it is closed.
    goal_ = query.goal;
    heap_.clear();
    reach(at(query.start), 0, 0);
    const auto row = static_cast<unsigned>(width_);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end());
      const unsigned here = std::get<2>(heap_.back());
      heap_.pop_back();
      const Cost g = nodes_[here].g;
      if (here == at(goal_)) return static_cast<double>(g) / straight;
      if (nodes_[here].stamp != stamp_) continue;
      ++nodes_[here].stamp;
      const auto step = [&](unsigned to, Cost length) {
        if (costs_[to] == 0) return false;
        reach(to, here, g + (is_whole ? length : length * costs_[to]));
        return true;
      };
      const bool west = step(here - 1, straight);
      const bool east = step(here + 1, straight);
      for (const unsigned next : {here - row, here + row}) {
        if (!step(next, straight)) continue;
        if (west) step(next - 1, diagonal);
        if (east) step(next + 1, diagonal);
      }
    }
    return NAN;
  }

 private:
  static constexpr bool is_whole = std::is_integral_v<Cost>;
  static constexpr Cost straight = is_whole ? 985 : 1;
  static constexpr auto diagonal = static_cast<Cost>(is_whole ? 1393 : std::numbers::sqrt2);
  using Terrain = std::conditional_t<is_whole, std::uint8_t, double>;
  struct Node {
    Cost g;
    unsigned parent;
    unsigned stamp;
  };

  /// There is a border of walls.
  [[nodiscard]] unsigned at(Cell cell) const {
    return static_cast<unsigned>((cell.y + 1) * width_ + cell.x + 1);
  }

  void reach(unsigned to, unsigned parent, Cost g) {
    Node& node = nodes_[to];
    if (node.stamp > stamp_ || (node.stamp == stamp_ && node.g <= g)) return;
    node = {g, parent, stamp_};
    const int across = std::abs(static_cast<int>(to) % width_ - 1 - goal_.x);
    const int down = std::abs(static_cast<int>(to) / width_ - 1 - goal_.y);
    const Cost h =
        straight * std::max(across, down) + (diagonal - straight) * std::min(across, down);
    heap_.emplace_back(-(g + h), g, to);
    std::push_heap(heap_.begin(), heap_.end());
  }

  int width_;
  std::vector<Terrain> costs_;  // 0 for a wall.
  std::vector<Node> nodes_;
  std::vector<std::tuple<Cost, Cost, unsigned>> heap_;
  unsigned stamp_ = 0;
  Cell goal_;
};

inline grid::Map read_map(const std::string& path) {
  std::ifstream file(path);
  return grid::read_map(file);
}

/// The scenario goes from short to long, so evenly spaced queries cover every length.
inline std::vector<Query> read_queries(const std::string& path, std::size_t count) {
  std::ifstream file(path + ".scen");
  std::string word;
  file >> word >> word;
  std::vector<Query> all;
  for (Query q; file >> word >> word >> word >> word >> q.start.x >> q.start.y >> q.goal.x >>
                q.goal.y >> q.length;) {
    all.push_back(q);
  }
  if (all.empty()) throw std::runtime_error("cannot read " + path + ".scen");
  std::vector<Query> some(std::min(count, all.size()));
  for (std::size_t i = 0; i < some.size(); ++i) {
    some[i] = all[(2 * i + 1) * all.size() / (2 * some.size())];
  }
  return some;
}

/// Some scenarios give only two decimals.
inline void expect(double length, const Query& query) {
  if (std::abs(length - query.length) <= 0.0051 + 1e-5 * length) return;
  throw std::runtime_error("a wrong path from " + to_string(query.start));
}

}  // namespace bench
