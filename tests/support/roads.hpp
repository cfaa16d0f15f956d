// A generated road map, of any size.
#pragma once

#include <cstdint>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/graph/graph.hpp"

namespace wend_test {

/// Travel times on a square of `side` x `side` crossings. Every 8th line is a main road, every 64th
/// a faster one and every 512th a motorway. Of the streets between them two in five are missing,
/// and one in ten of the rest is one-way. That leaves about 2.5 edges a node, as real maps have.
inline std::vector<wend::graph::Edge<int>> road_edges(int side, std::uint64_t seed) {
  wend::Random random(seed);
  std::vector<wend::graph::Edge<int>> edges;
  const auto join = [&](int a, int b, int line) {
    const int speed = line % 512 == 256 ? 12 : line % 64 == 32 ? 8 : line % 8 == 4 ? 5 : 3;
    const int time = static_cast<int>(6000 + random.below(12000)) / speed;
    const std::uint32_t kind = speed == 3 ? random.below(100) : 99;
    if (kind < 40) return;
    if (kind >= 43) edges.push_back({a, b, time});
    if (kind < 43 || kind >= 46) edges.push_back({b, a, time});
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (x + 1 < side) join(y * side + x, y * side + x + 1, y);
      if (y + 1 < side) join(y * side + x, (y + 1) * side + x, x);
    }
  }
  return edges;
}

}  // namespace wend_test
