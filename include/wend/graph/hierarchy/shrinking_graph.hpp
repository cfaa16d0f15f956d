// The graph as a hierarchy's build changes it: nodes leave it, and shortcuts join it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "wend/containers/vector.hpp"
#include "wend/graph/hierarchy/arcs.hpp"

namespace wend::detail {

/// An edge is linked from both of its ends. A node that is removed keeps the links that it then
/// had.
template <class Cost>
class ShrinkingGraph {
 public:
  struct Link {
    std::uint32_t to;
    std::uint32_t edge;
    Cost cost;
  };
  /// As `ArcParts`, but it names edges and not arcs.
  struct Edge {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    std::uint32_t hops = 0;
    std::array<std::uint32_t, 2> place{};  ///< Of its link in the row of each side.
  };

  /// A node with more links on one side is a hub. To read its row for each neighbour would take
  /// quadratic time.
  static constexpr std::size_t hub_links = 256;

  /// Incomplete if the search is stopped, here and in `join`.
  ShrinkingGraph(const graph::Graph<Cost>& graph, Budget& budget)
      : budget_(&budget), rows_(budget), links_(budget), edges_(budget) {
    const std::uint64_t count = graph.edge_count();
    if (!rows_.resize(2 * graph.state_count()) || !links_.reserve(4 * count) ||
        !edges_.reserve(2 * count)) {
      return;
    }
    for (int node = 0; node < graph.node_count() && !budget.interrupted(); ++node) {
      make_room(row(static_cast<std::uint32_t>(node), outward), graph.edges_from(node).size());
      make_room(row(static_cast<std::uint32_t>(node), inward), graph.edges_into(node).size());
    }
    for (int node = 0; node < graph.node_count() && !budget.interrupted(); ++node) {
      for (const auto& arc : graph.edges_from(node)) {
        const auto to = static_cast<std::uint32_t>(arc.to);
        if (arc.to != node) add(static_cast<std::uint32_t>(node), to, arc.cost, {0, to, 1});
      }
    }
  }

  /// They hold until the next `join`.
  [[nodiscard]] std::span<const Link> links(std::uint32_t node, Side side) const {
    const Row& found = rows_[2 * std::size_t{node} + side];
    return {links_.data() + found.begin, found.size};
  }
  [[nodiscard]] const Edge& edge(std::uint32_t number) const { return edges_[number]; }
  /// All that there have ever been.
  [[nodiscard]] std::size_t edge_count() const { return edges_.size(); }
  [[nodiscard]] std::size_t edges_left() const { return edges_left_; }

  /// Adds an edge, or makes the one that is there cheaper. Between two hubs it does not look.
  void join(std::uint32_t from, std::uint32_t to, Cost cost, Edge parts) {
    const bool is_shorter = row(from, outward).size <= row(to, inward).size;
    const auto known = is_shorter ? links(from, outward) : links(to, inward);
    for (const Link& link : known.first(known.size() > hub_links ? 0 : known.size())) {
      if (link.to != (is_shorter ? to : from)) continue;
      if (link.cost <= cost) return;
      parts.place = edges_[link.edge].place;
      edges_[link.edge] = parts;
      links_[row(from, outward).begin + parts.place[outward]].cost = cost;
      links_[row(to, inward).begin + parts.place[inward]].cost = cost;
      return;
    }
    add(from, to, cost, parts);
  }

  void remove(std::uint32_t node) {
    for (const Side side : {outward, inward}) {
      const Side back = opposite(side);
      for (const Link& link : links(node, side)) {
        Row& theirs = row(link.to, back);
        const std::uint32_t place = edges_[link.edge].place[back];
        const Link last = links_[theirs.begin + --theirs.size];
        links_[theirs.begin + place] = last;
        edges_[last.edge].place[back] = place;
        --edges_left_;
      }
    }
  }

 private:
  struct Row {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
    std::uint32_t room = 0;
  };

  Row& row(std::uint32_t node, Side side) { return rows_[2 * std::size_t{node} + side]; }

  /// A row that is full moves to the end. It doubles, so at most half of the links are left behind.
  bool make_room(Row& moved, std::size_t count) {
    if (count <= moved.room) return true;
    const std::uint64_t room = std::max<std::uint64_t>(count, 2 * std::uint64_t{moved.room});
    const std::size_t begin = links_.size();
    if (begin + room >= ~std::uint32_t{0} || !links_.resize(begin + room)) {
      budget_->stop(Status::memory_limit);
      return false;
    }
    std::copy_n(links_.data() + moved.begin, moved.size, links_.data() + begin);
    moved = {static_cast<std::uint32_t>(begin), moved.size, static_cast<std::uint32_t>(room)};
    return true;
  }

  void add(std::uint32_t from, std::uint32_t to, Cost cost, Edge parts) {
    Row& out = row(from, outward);
    Row& in = row(to, inward);
    if (!make_room(out, out.size + 1) || !make_room(in, in.size + 1)) return;
    const auto number = static_cast<std::uint32_t>(edges_.size());
    parts.place = {out.size, in.size};
    edges_.push_back(parts);
    links_[out.begin + out.size++] = {to, number, cost};
    links_[in.begin + in.size++] = {from, number, cost};
    ++edges_left_;
  }

  Budget* budget_;
  Vector<Row> rows_;
  Vector<Link> links_;
  Vector<Edge> edges_;
  std::size_t edges_left_ = 0;
};

}  // namespace wend::detail
