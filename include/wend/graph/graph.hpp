// A graph that is given as a list of edges. It is a problem for every strategy and path question.
//
//   const wend::graph::Graph<int> roads(3, {{0, 1, 7}, {1, 2, 5}});
//   auto result = wend::solve(roads.to(2), 0, wend::Dijkstra{});
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/system/block.hpp"
#include "wend/system/error.hpp"
#include "wend/system/mix.hpp"
#include "wend/system/text.hpp"

namespace wend::graph {

template <class Cost>
struct Edge {
  int from = 0;
  int to = 0;
  Cost cost{};
};

/// Which ways an edge may be taken.
enum class Ways : bool { one, both };

/// No graph has more nodes, or more edges.
inline constexpr int max_size = std::numeric_limits<int>::max() - 2;

}  // namespace wend::graph

namespace wend::detail {

/// Compressed rows: each node's edges, in the order of their far ends. Of parallel edges only the
/// cheapest is kept, so that a list of nodes is one path.
template <class Cost>
class EdgeRows {
 public:
  struct Arc {
    int to;
    Cost cost;
  };

  /// `for_each(visit)` calls `visit(from, to, cost)` for each edge.
  template <class ForEach>
  EdgeRows(std::size_t node_count, const ForEach& for_each) : first_(node_count + 1) {
    for_each([&](int from, int /*to*/, Cost /*cost*/) { ++first_.data()[from]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    arcs_.resize(first_.back());
    for_each([&](int from, int to, Cost cost) { arcs_[--first_.data()[from]] = {to, cost}; });

    std::uint32_t kept = 0;
    for (std::size_t node = 0; node < node_count; ++node) {
      const std::span row(arcs_.data() + first_[node], arcs_.data() + first_[node + 1]);
      std::sort(row.begin(), row.end(), [](const Arc& a, const Arc& b) {
        return std::tie(a.to, a.cost) < std::tie(b.to, b.cost);
      });
      first_[node] = kept;
      for (const Arc& arc : row) {
        if (kept == first_[node] || arcs_[kept - 1].to != arc.to) arcs_[kept++] = arc;
      }
    }
    first_.back() = kept;
    arcs_.resize(kept);
  }

  [[nodiscard]] std::span<const Arc> operator[](int node) const {
    return {arcs_.data() + first_.data()[node], arcs_.data() + first_.data()[node + 1]};
  }
  /// Calls `add(to, cost)` for each edge. A search will soon want the rows that they lead to.
  template <class Add>
  void list(int node, Add& add) const {
    for (const Arc& arc : (*this)[node]) {
      prefetch((*this)[arc.to].data());
      add(arc.to, arc.cost);
    }
  }
  [[nodiscard]] std::size_t arc_count() const { return arcs_.size(); }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<Arc> arcs_;
};

[[noreturn, gnu::cold, gnu::noinline]] inline void reject_node(int node, int node_count) {
  fail(Error("node " + std::to_string(node) + " is not in the graph, which has " +
             std::to_string(node_count) + " nodes, numbered from 0"));
}

/// A cost as the same 64 bits on every platform.
template <class Cost>
std::uint64_t cost_bits(Cost cost) {
  if constexpr (std::is_floating_point_v<Cost>) {
    const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(cost));
    return bits << 1 == 0 ? 0 : bits;
  } else {
    return static_cast<std::uint64_t>(cost);
  }
}

/// The bits of infinity. Those of a negative number, or of no number, are greater. Unlike a
/// comparison of reals, that holds under -ffast-math.
inline constexpr std::uint64_t infinite_cost_bits = std::uint64_t{0x7ff} << 52;

/// Null if a value can be the cost of an edge.
template <class Cost, class Value>
const char* edge_cost_fault(Value value) {
  if constexpr (std::is_floating_point_v<Value>) {
    if (cost_bits(value) > infinite_cost_bits) return "is negative or not a number";
  } else if constexpr (std::is_signed_v<Value>) {
    if (value < 0) return "is negative";
  }
  return is_too_large<Cost>(value) ? "does not fit the graph's Cost type" : nullptr;
}

}  // namespace wend::detail

namespace wend::graph {

/// It never changes. Copies share one set of edges, and threads may search it at once.
template <class C>
class Graph {
 public:
  using State = int;
  using Action = int;  ///< The node that it leads to.
  using Cost = C;
  static constexpr bool action_is_child = true;

  /// The nodes are 0 to `node_count - 1`. An edge is an `Edge`, or any other struct or tuple of
  /// from, to and cost. One of infinite cost is no edge.
  template <std::integral Count, class Edges = std::initializer_list<Edge<Cost>>>
  Graph(Count node_count, Edges&& edges, Ways ways = Ways::one) {
    if (std::cmp_less(node_count, 0) || std::cmp_greater(node_count, max_size)) {
      detail::fail(Error("a graph has 0 to " + std::to_string(max_size) + " nodes, not " +
                         std::to_string(node_count)));
    }
    node_count_ = static_cast<int>(node_count);
    std::vector<Edge<Cost>> list;
    std::uint64_t index = 0;
    for (const auto& [from, to, cost] : edges) {
      check_edge(index++, from, to, cost);
      if constexpr (std::is_floating_point_v<std::remove_cvref_t<decltype(cost)>>) {
        static_assert(std::is_floating_point_v<Cost>, "wend: real costs need a Graph<double>");
        if (detail::cost_bits(cost) == detail::infinite_cost_bits) continue;
      }
      const Edge<Cost> edge{static_cast<int>(from), static_cast<int>(to),
                            detail::saturating_cast<Cost>(cost)};
      list.push_back(edge);
      if (ways == Ways::both) list.push_back({edge.to, edge.from, edge.cost});
      if (list.size() > max_size) refuse(index - 1, from, to, "the graph has too many edges");
    }
    store(list, ways);
  }

  /// The same graph with a goal. Until it is given one, it has none.
  [[nodiscard]] Graph to(int goal) const {
    check_node(goal);
    Graph problem = *this;
    problem.goal_ = goal;
    return problem;
  }

  [[nodiscard]] int node_count() const { return node_count_; }
  /// One-way edges, with parallel ones counted once.
  [[nodiscard]] std::size_t edge_count() const { return out_->arc_count(); }
  /// Ranges of `{to, cost}`, where `to` is the other end of the edge.
  [[nodiscard]] auto edges_from(int node) const { return (*out_)[check_node(node)]; }
  [[nodiscard]] auto edges_into(int node) const { return (*in_)[check_node(node)]; }

  /// Gives the node, or throws `Error` if the graph has none of that number.
  int check_node(int node) const {
    if (rank(node) >= state_count()) detail::reject_node(node, node_count_);
    return node;
  }

  // What makes it a problem.

  template <class Add>
  void successors(int node, Add add) const {
    out_->list(check_node(node), add);
  }
  template <class Add>
  void predecessors(int node, Add add) const {
    in_->list(check_node(node), add);
  }
  [[nodiscard]] bool is_goal(int node) const { return node == goal_; }
  [[nodiscard]] bool is_solvable(int node) const { return check_node(node) >= 0; }
  [[nodiscard]] std::uint64_t rank(int node) const { return static_cast<std::uint32_t>(node); }
  [[nodiscard]] int unrank(std::uint64_t number) const { return static_cast<int>(number); }
  [[nodiscard]] std::uint64_t state_count() const { return rank(node_count_); }
  /// A checksum of every edge, in any order, so that no table passes for another graph's.
  [[nodiscard]] std::uint64_t revision() const { return checksum_; }

 private:
  using Rows = detail::EdgeRows<Cost>;

  template <class From, class To>
  [[noreturn]] static void refuse(std::uint64_t index, From from, To to, const std::string& fault) {
    detail::fail(Error("edge " + std::to_string(index) + ", from " + std::to_string(from) + " to " +
                       std::to_string(to) + ": " + fault));
  }

  template <std::integral From, std::integral To, class Value>
  void check_edge(std::uint64_t index, From from, To to, Value cost) const {
    const auto is_node = [&](auto node) {
      return std::cmp_greater_equal(+node, 0) && std::cmp_less(+node, node_count_);
    };
    if (!is_node(from) || !is_node(to)) {
      refuse(index, from, to,
             "the graph has " + std::to_string(node_count_) + " nodes, numbered from 0");
    }
    if (const char* fault = detail::edge_cost_fault<Cost>(cost)) {
      refuse(index, from, to, "the cost " + detail::number_text(cost) + " " + fault);
    }
  }

  void store(const std::vector<Edge<Cost>>& edges, Ways ways) {
    const auto rows = [&](bool reversed) {
      return std::make_shared<const Rows>(node_count_, [&](const auto& visit) {
        for (const auto& [from, to, cost] : edges) {
          visit(reversed ? to : from, reversed ? from : to, cost);
        }
      });
    };
    out_ = rows(false);
    in_ = ways == Ways::both ? out_ : rows(true);
    checksum_ = state_count();
    for (const auto& [from, to, cost] : edges) {
      checksum_ +=
          detail::mix(detail::mix(~(rank(from) << 32 | rank(to))) + detail::cost_bits(cost));
    }
  }

  std::shared_ptr<const Rows> out_;
  std::shared_ptr<const Rows> in_;
  std::uint64_t checksum_ = 0;
  int node_count_ = 0;
  int goal_ = -1;
};

template <class Count, class Cost>
Graph(Count, std::vector<Edge<Cost>>, Ways = Ways::one) -> Graph<Cost>;

}  // namespace wend::graph
