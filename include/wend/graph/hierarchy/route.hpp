// The cheapest path between two nodes. It rises in rank, perhaps crosses the core, and falls.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/graph/hierarchy/core_search.hpp"

namespace wend::detail {

template <class Cost>
class RouteQuery {
 public:
  RouteQuery(const HierarchyArcs<Cost>& arcs, GraphSearch<Cost>& search)
      : arcs_(&arcs),
        search_(&search),
        ahead_(arcs, outward, search),
        behind_(arcs, inward, search),
        path_(search) {}

  /// Offers the search the cheapest path, if there is one and no limit is reached.
  void run(int source, int target) {
    // 1. Climb from both ends. The second climb ends wherever it cannot beat the best meeting.
    std::optional<std::uint32_t> meeting;
    const auto meet = [&](std::uint32_t rank, Cost cost) {
      const Cost sum = saturating_add(cost, ahead_.cost(rank));
      if (ahead_.has_reached(rank) && sum <= best_) {
        meeting = rank;
        best_ = sum;
      }
      return cost <= best_;
    };
    if (!ahead_.run(arcs_->ranks[source], [](std::uint32_t, Cost) { return true; })) return;
    if (!behind_.run(arcs_->ranks[target], meet)) return;

    // 2. Look for a cheaper way across the core, if both have reached it.
    if (!ahead_.has_reached_core() || !behind_.has_reached_core() || !cross_core()) {
      if (!meeting) return;
      ahead_.trace(*meeting, path_);
      std::reverse(path_.begin(), path_.end());
      behind_.trace(*meeting, path_);
    }

    // 3. Turn the path's arcs into the graph's edges.
    std::uint64_t hops = 0;
    for (const std::uint32_t arc : path_) hops += arcs_->parts[arc].hops;
    if (hops > graph::max_size) return search_->stop(Status::memory_limit);
    const Allocation memory(*search_, hops * sizeof(std::uint32_t));
    const std::span edges(memory.as<std::uint32_t>(), static_cast<std::size_t>(memory ? hops : 0));
    if (unpack(edges)) offer(without_loops(source, edges));
  }

 private:
  /// Searches from both ends. True, with the path, if there is one that is no dearer than the best.
  [[gnu::noinline]] bool cross_core() {
    std::array<CoreSearch<Cost>, 2> ends{{{*arcs_, ahead_, *search_}, {*arcs_, behind_, *search_}}};
    auto& [front, back] = ends;
    std::array<NodeId, 2> meeting{no_node, no_node};
    while (front.has_open() && back.has_open() && search_->proceed()) {
      const Cost bound = saturating_add(front.least(), back.least());
      if (bound > best_ || (bound == best_ && meeting[outward] != no_node)) break;
      const Side side = front.open_count() <= back.open_count() ? outward : inward;
      const NodeId own = ends[side].settle();
      const NodeId other = ends[opposite(side)].find(ends[side].state(own));
      if (other == no_node) continue;
      const Cost sum = saturating_add(ends[side].cost(own), ends[opposite(side)].cost(other));
      if (sum > best_) continue;
      best_ = sum;
      meeting[side] = own;
      meeting[opposite(side)] = other;
    }
    if (meeting[outward] == no_node) return false;
    ahead_.trace(front.trace(meeting[outward], path_), path_);
    std::reverse(path_.begin(), path_.end());
    behind_.trace(back.trace(meeting[inward], path_), path_);
    return true;
  }

  /// Goes breadth-first, since each arc knows its place: no load waits for the last, and nothing
  /// branches. The last arc to be written to a place is the edge that belongs there. False if the
  /// search has stopped.
  bool unpack(std::span<std::uint32_t> edges) {
    struct Placed {
      std::uint32_t arc;
      std::uint32_t place;  // Of its first edge.
    };
    const Allocation queue(*search_, (2 * std::uint64_t{edges.size()} + 2) * sizeof(Placed));
    if (search_->stopped_by()) return false;
    const ArcParts* parts = arcs_->parts;
    auto* end = queue.as<Placed>();
    for (std::uint32_t length = 0; const std::uint32_t arc : path_) {
      *end++ = {arc, std::exchange(length, length + parts[arc].hops)};
    }
    for (const Placed* next = queue.as<Placed>(); next != end; ++next) {
      const auto [arc, place] = *next;
      const ArcParts own = parts[arc];
      edges[place] = arc;
      end[0] = {own.first, place};
      end[1] = {own.second, place + parts[own.first].hops};
      end += 2 * std::size_t{own.hops > 1};
    }
    return true;
  }

  [[nodiscard]] int head(std::uint32_t edge) const {
    return static_cast<int>(arcs_->parts[edge].second);
  }

  /// Where edges cost nothing, a cheapest path may come to a node twice.
  std::span<std::uint32_t> without_loops(int source, std::span<std::uint32_t> edges) {
    const Allocation memory(*search_, std::uint64_t{4} * arcs_->header.node_count, Fill::zeros,
                            Stamp::left_zero);
    if (!memory) return {};
    auto* const last_arrival = memory.as<std::uint32_t>();
    for (std::uint32_t i = 0; i < edges.size(); ++i) last_arrival[head(edges[i])] = i + 1;
    std::size_t kept = 0;
    std::size_t resume = std::exchange(last_arrival[source], 0);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const std::uint32_t leaving = std::exchange(last_arrival[head(edges[i])], 0);
      if (i < resume) continue;
      edges[kept++] = edges[i];
      resume = leaving;
    }
    return edges.first(kept);
  }

  void offer(std::span<const std::uint32_t> edges) {
    std::vector<int> nodes(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) nodes[i] = head(edges[i]);
    if constexpr (std::is_floating_point_v<Cost>) {
      // Added up from the start, as every other search does.
      best_ = 0;
      for (const std::uint32_t edge : edges) best_ = saturating_add(best_, arcs_->arcs[edge].cost);
    }
    if (!search_->stopped_by()) search_->offer(std::move(nodes), best_);
  }

  const HierarchyArcs<Cost>* arcs_;
  GraphSearch<Cost>* search_;
  Climb<Cost> ahead_;
  Climb<Cost> behind_;
  Cost best_ = cost_ceiling<Cost>;
  Vector<std::uint32_t> path_;  // Its arcs, from the source.
};

}  // namespace wend::detail
