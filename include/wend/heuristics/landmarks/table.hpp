// The distances between each state and a few landmarks, and the bound that follows from them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <utility>

#include "wend/core/cost.hpp"
#include "wend/heuristics/landmarks/numbered_graph.hpp"
#include "wend/strategies/stepping/label_run.hpp"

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
    const Units fits = saturating_cast<Units>(cost_ceiling<Cost> / unit_);
    most_ = std::min(fits - 1, NumberedGraph::most_units >> (30 - bits));
  }

  /// Its cost is less than the mark of a dead end.
  [[nodiscard]] Units most() const { return most_; }
  [[nodiscard]] Units count(Cost cost) const {
    if constexpr (std::integral<Cost>) {
      const int shift = std::countr_zero(static_cast<std::uint64_t>(unit_));
      return std::min(saturating_cast<Units>(cost >> shift), most_);
    } else {
      return std::min(saturating_cast<Units>(cost / unit_), most_);
    }
  }
  [[nodiscard]] Cost cost(Units units) const {
    return static_cast<Cost>(static_cast<Cost>(units) * unit_);
  }

 private:
  Cost unit_ = 1;
  Units most_ = 0;
};

/// For `LabelRun`: each state's distance from a landmark, but at most `most`. A `Graph` gives each
/// state a place in the array, and lists edges by those.
///
/// States whose costs differ by less than any edge's cannot improve each other (Dinitz, 1978). So
/// the open list gets costs without their last `slack` bits, and keeps neighbours together.
template <class Graph>
struct LandmarkLabels {
  using Units = NumberedGraph::Units;

  [[nodiscard]] bool settle(NodeId place, Units key) const { return key == costs[place] >> slack; }
  template <class Open>
  void expand(NodeId from, Units /*key*/, const Open& open) const {
    const Units so_far = costs[from];
    graph->for_each_edge(from, [&](NodeId to, Units cost) {
      const Units sum = std::min(so_far + cost, most);
      if (sum >= costs[to]) return;
      if (std::exchange(costs[to], sum) >> slack == sum >> slack) return;
      open(to, sum >> slack);
      graph->prefetch_edges(to);
    });
  }

  const Graph* graph;
  Units* costs;
  Units most;
  int slack;
};

/// The greatest of the differences between two rows, or with `either_way` of their sizes. Rows are
/// a multiple of `lanes` long.
template <bool either_way>
struct WidestGap {
  using Units = NumberedGraph::Units;
  static constexpr std::size_t lanes = 16;  // One cache line.

  static Units portable(const Units* from, const Units* goal, std::size_t width) {
    Units best = 0;
    for (std::size_t first = 0; first < width; first += lanes) {
      // A loop of fixed length without branches, which compilers turn into vector code.
      for (std::size_t i = 0; i < lanes; ++i) {
        const Units gap = from[first + i] - goal[first + i];
        best = std::max(best, either_way ? std::abs(gap) : gap);
      }
    }
    return best;
  }

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
  /// The same in a third of the instructions, since plain x86-64 has no vector `max` or `abs`.
  [[gnu::target("avx2"), gnu::flatten]] static Units avx2(const Units* from, const Units* goal,
                                                          std::size_t width) {
    return portable(from, goal, width);
  }
  static auto fastest() {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") ? avx2 : portable;
  }
#else
  static auto fastest() { return portable; }
#endif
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
    return widest_gap_(from, goal, width_);
  }

  /// Begins at the landmark `next`. Each later one is the state farthest from those before it. A
  /// limit leaves those that were finished. `reversed` is null if the graph is undirected.
  template <class Graph>
  void build(Budget& search, const Graph& graph, const Graph* reversed, NodeId next,
             std::size_t count, Units most) {
    const std::size_t states = graph.state_count();
    Vector<Units> costs(search);
    Vector<Units> nearest(search);
    if (!costs.resize(graph.place_count()) || !nearest.resize(states, NumberedGraph::unreachable))
      return;

    undirected_ = reversed == nullptr;
    widest_gap_ = undirected_ ? WidestGap<true>::fastest() : WidestGap<false>::fastest();
    count = std::min(count, states);
    width_ = (count * (undirected_ ? 1 : 2) + lanes - 1) / lanes * lanes;
    rows_ = Allocation(search, std::uint64_t{states} * width_ * sizeof(Units), Fill::zeros);
    const int slack = slack_of(search, graph);
    std::size_t column = 0;
    const auto add_column = [&](const Graph& edges, Units sign) {
      std::fill(costs.begin(), costs.end(), NumberedGraph::unreachable);
      if (!measure<Graph>(search, graph.place(next), {&edges, costs.data(), most, slack}))
        return false;
      for (NodeId id = 0; id < states; ++id) {
        const Units cost = costs[graph.place(id)];
        rows_.as<Units>()[id * width_ + column] = sign * cost;
        nearest[id] = std::min(nearest[id], cost);
      }
      ++column;
      return true;
    };
    for (; size_ < count; ++size_) {
      if (!add_column(graph, -1) || (!undirected_ && !add_column(*reversed, 1))) return;
      next =
          static_cast<NodeId>(std::max_element(nearest.begin(), nearest.end()) - nearest.begin());
    }
  }

 private:
  static constexpr std::size_t lanes = WidestGap<true>::lanes;

  template <class Graph>
  [[gnu::flatten]] static int slack_of(Budget& search, const Graph& graph) {
    Units least = NumberedGraph::most_units;
    for (NodeId id = 0; id < graph.state_count() && !search.interrupted(); ++id) {
      graph.for_each_edge(graph.place(id),
                          [&](NodeId /*to*/, Units cost) { least = std::min(least, cost); });
    }
    return 31 - std::countl_zero(static_cast<std::uint32_t>(least | 1));
  }

  /// False at a limit.
  template <class Graph>
  [[gnu::flatten]] static bool measure(Budget& search, NodeId source,
                                       LandmarkLabels<Graph> labels) {
    labels.costs[source] = 0;
    LabelRun<Units, LandmarkLabels<Graph>> run(search, source, labels);
    while (!run.step()) continue;
    return !search.stopped_by();
  }

  Allocation rows_;
  Units (*widest_gap_)(const Units*, const Units*, std::size_t) = nullptr;
  std::size_t width_ = 0;
  std::size_t size_ = 0;
  bool undirected_ = false;
};

}  // namespace wend::detail
