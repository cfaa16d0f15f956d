// The distances between each state and a few landmarks, and the bound that follows from them.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "wend/core/cost.hpp"
#include "wend/heuristics/landmarks/numbered_graph.hpp"

namespace wend::detail {

/// Costs as whole multiples of a power of two, rounded down. Every such multiple up to `most()` is
/// exact in `Cost`, so no sum of real costs, in any order, rounds to less than the sum of these.
template <class Cost>
class CostUnit {
  using Units = NumberedGraph::Units;
  static constexpr int bits = std::min(std::numeric_limits<Cost>::digits, 30);

 public:
  CostUnit() = default;
  /// The finest in which twice the radius can be counted.
  explicit CostUnit(Cost radius) {
    if constexpr (std::floating_point<Cost>) {
      const int exponent = radius > 0 ? std::ilogb(radius) + 2 - bits : 0;
      unit_ = std::max(std::ldexp(Cost{1}, exponent), std::numeric_limits<Cost>::min());
    } else if constexpr (bits == 30) {
      while (radius / unit_ > NumberedGraph::most_units / 2) unit_ *= 2;
    }
  }

  /// Its cost is less than the mark of a dead end.
  [[nodiscard]] Units most() const {
    const Units fits = saturating_cast<Units>(cost_ceiling<Cost> / unit_);
    return std::min(fits - 1, NumberedGraph::most_units >> (30 - bits));
  }
  [[nodiscard]] Units count(Cost cost) const {
    return std::min(saturating_cast<Units>(cost / unit_), most());
  }
  [[nodiscard]] Cost cost(Units units) const {
    return static_cast<Cost>(static_cast<Cost>(units) * unit_);
  }

 private:
  Cost unit_ = 1;
};

/// A state's row holds its distance from each landmark, negated, and in a directed graph its
/// distance to each as well. By the triangle inequality, each number less the goal's bounds the
/// distance to the goal. In an undirected graph, so does the size of that difference.
class LandmarkTable {
 public:
  using Units = NumberedGraph::Units;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_undirected() const { return undirected_; }
  [[nodiscard]] const Units* row(NodeId id) const { return rows_.as<Units>() + id * width_; }

  /// Over `NumberedGraph::most_units` only if there is no path.
  [[nodiscard]] Units bound(const Units* from, const Units* goal) const {
    const Units sign_bits = undirected_ ? -1 : 0;
    Units best = 0;
    for (std::size_t first = 0; first < width_; first += lanes) {
      // A loop of fixed length without branches, which compilers turn into vector code.
      for (std::size_t i = 0; i < lanes; ++i) {
        const Units gap = from[first + i] - goal[first + i];
        const Units flip = gap >> 31 & sign_bits;  // All ones to negate the gap.
        best = std::max(best, (gap ^ flip) - flip);
      }
    }
    return best;
  }

  /// Begins at the landmark `next`. Each later one is the state farthest from those before it. A
  /// limit leaves those that were finished.
  template <class Search>
  void build(Search& search, const NumberedGraph& graph, NodeId next, std::size_t count,
             Units most) {
    const std::size_t states = graph.state_count();
    Vector<Units> costs(search);
    Vector<Units> nearest(search);
    if (!costs.resize(states) || !nearest.resize(states, NumberedGraph::unreachable)) return;
    NumberedGraph reversed(search);
    reversed.reverse(graph);
    if (search.stopped_by()) return;
    undirected_ = graph.is_undirected(reversed, nearest);
    if (undirected_) reversed = NumberedGraph(search);

    count = std::min(count, states);
    width_ = (count * (undirected_ ? 1 : 2) + lanes - 1) / lanes * lanes;
    rows_ = Allocation(search, std::uint64_t{states} * width_ * sizeof(Units), Fill::zeros);
    std::size_t column = 0;
    const auto add_column = [&](const NumberedGraph& edges, Units sign) {
      if (!edges.measure(search, next, most, costs)) return false;
      for (std::size_t id = 0; id < states; ++id) {
        rows_.as<Units>()[id * width_ + column] = sign * costs[id];
        nearest[id] = std::min(nearest[id], costs[id]);
      }
      ++column;
      return true;
    };
    for (; size_ < count; ++size_) {
      if (!add_column(graph, -1) || (!undirected_ && !add_column(reversed, 1))) return;
      next =
          static_cast<NodeId>(std::max_element(nearest.begin(), nearest.end()) - nearest.begin());
    }
  }

 private:
  static constexpr std::size_t lanes = 16;  // One cache line.

  Allocation rows_;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
  bool undirected_ = false;
};

}  // namespace wend::detail
