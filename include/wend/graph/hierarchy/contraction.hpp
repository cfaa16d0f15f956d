// Builds a hierarchy (Geisberger et al., 2008). Nodes are contracted, the least important first: a
// node leaves the graph, and a shortcut replaces each path through it that has no witness, which is
// another path that is as cheap. A search for witnesses may give up, since a needless shortcut does
// no harm to the answers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "wend/containers/open_list.hpp"
#include "wend/containers/vector.hpp"
#include "wend/graph/hierarchy/shrinking_graph.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend::detail {

template <class Search>
class Contraction {
  using Cost = typename Search::Cost;
  using Link = typename ShrinkingGraph<Cost>::Link;

 public:
  explicit Contraction(Search& search)
      : search_(&search),
        graph_(search.problem(), search),
        order_(search),
        nodes_(search),
        shortcuts_(search),
        targets_(search) {}

  /// Counts each contracted node as expanded. False if it was stopped with nothing to keep.
  bool contract_all() {
    const auto count = static_cast<std::uint32_t>(search_->problem().node_count());
    if (!nodes_.resize(count) || !order_.reserve(count) || search_->stopped_by()) return false;
    OpenList<std::uint32_t> queue(*search_);
    for (std::uint32_t node = 0; node < count && !finds_no_witnesses() && !search_->interrupted();
         ++node) {
      queue.push(importance(node), node);
      search_->report_progress();
    }
    std::size_t fewest_edges = graph_.edges_left();
    OpenList<std::uint32_t>::Entry next;
    while (!finds_no_witnesses() && !is_filling_in(fewest_edges) && queue.pop(next) &&
           search_->proceed()) {
      // A node's importance changes as its neighbours go, so it is found again at its turn.
      const std::uint32_t now = importance(next.id);
      if (now > next.priority && queue.has_any_up_to(now - 1)) {
        queue.push(now, next.id);
        continue;
      }
      if (now == too_important || !contract(next.id)) break;
      fewest_edges = std::min(fewest_edges, graph_.edges_left());
    }
    return search_->stopped_by() != Status::cancelled;
  }

  /// Leaves the arcs empty if they do not fit in memory.
  void lay_out(HierarchyArcs<Cost>& made) {
    made.header.core_begin = static_cast<std::uint32_t>(order_.size());
    std::uint64_t arc_count = 0;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (!nodes_[node].is_contracted) order_.push_back(node);
      arc_count += graph_.links(node, outward).size() + graph_.links(node, inward).size();
    }
    made.header.arc_count = static_cast<std::uint32_t>(arc_count);
    Vector<std::uint32_t> arc_of_edge(*search_);
    if (!arc_of_edge.resize(graph_.edge_count())) return;
    Allocation block(*search_, made.bytes(), Fill::zeros);
    if (!block) return;
    block.detach();
    made.adopt(std::move(block));

    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) made.ranks[order_[rank]] = rank;
    std::uint32_t arc = 0;
    for (std::uint32_t rank = 0; rank < order_.size(); ++rank) {
      for (const Side side : {outward, inward}) {
        for (const Link& link : graph_.links(order_[rank], side)) {
          const auto& edge = graph_.edge(link.edge);
          made.parts[arc] = {edge.hops == 1 ? arc : edge.first, edge.second, edge.hops, rank};
          made.arcs[arc].to = made.ranks[link.to];
          made.arcs[arc].cost = link.cost;
          arc_of_edge[link.edge] = arc++;
        }
        made.rows[2 * std::size_t{rank} + side + 1] = arc;
      }
    }
    for (ArcParts& parts : std::span(made.parts, arc)) {
      if (parts.hops == 1) continue;
      parts.first = arc_of_edge[parts.first];
      parts.second = arc_of_edge[parts.second];
    }
  }

 private:
  struct Node {
    std::uint16_t level = 0;  // One more than the highest among its contracted neighbours.
    bool is_contracted = false;
  };
  struct Shortcut {
    Link in;
    Link out;
  };
  struct Target {
    Link out;
    Cost last_step;  // No witness ends in a cheaper edge.
  };

  static constexpr std::uint32_t too_important = ~std::uint32_t{0};
  static constexpr std::size_t hub_links = ShrinkingGraph<Cost>::hub_links;
  /// A node with more pairs of an edge in and an edge out stays in the core. Roads have none.
  static constexpr std::uint64_t most_pairs = std::uint64_t{128} * 128;
  /// The edges that one search for witnesses may look at.
  static constexpr std::size_t most_work = 1000;

  /// On roads the edges that are left keep falling in number. Where they rise by a quarter, and the
  /// graph is dense already, each further node would add more to a query's work than it saves.
  [[nodiscard]] bool is_filling_in(std::size_t fewest_edges) const {
    const std::size_t edges = graph_.edges_left();
    return edges / 12 > nodes_.size() - order_.size() && edges > fewest_edges + fewest_edges / 4;
  }

  /// Where all nodes are near each other, as in a random graph, most searches for witnesses give
  /// up. On roads there is one of those for twenty edges, or fewer.
  [[nodiscard]] bool finds_no_witnesses() const {
    return given_up_ > search_->problem().edge_count() / 2;
  }

  [[nodiscard]] std::uint64_t hops(const Link& link) const { return graph_.edge(link.edge).hops; }

  /// The node's level, plus what its shortcuts would add for what it takes away: in edges, and in
  /// the graph's own edges that those stand for.
  std::uint32_t importance(std::uint32_t node) {
    const auto ins = graph_.links(node, inward);
    const auto outs = graph_.links(node, outward);
    if (std::uint64_t{ins.size()} * outs.size() > most_pairs) return too_important;
    find_shortcuts(node);
    std::uint64_t old_hops = 1;
    for (const auto& links : {ins, outs}) {
      for (const Link& link : links) old_hops += hops(link);
    }
    std::uint64_t new_hops = 0;
    for (const auto& [in, out] : shortcuts_) {
      // Only where edges cost nothing could a shortcut go round and round.
      if (hops(in) + hops(out) > nodes_.size()) return too_important;
      new_hops += hops(in) + hops(out);
    }
    constexpr std::uint64_t unit = 1000;
    const std::uint64_t by_edges = 2 * unit * shortcuts_.size() / (1 + ins.size() + outs.size());
    const std::uint64_t by_hops = unit * new_hops / old_hops;
    return static_cast<std::uint32_t>(unit * nodes_[node].level + by_edges + by_hops);
  }

  /// Follows `importance(node)`. False if the search has stopped.
  bool contract(std::uint32_t node) {
    for (const auto& [in, out] : shortcuts_) {
      graph_.join(in.to, out.to, saturating_add(in.cost, out.cost),
                  {in.edge, out.edge, static_cast<std::uint32_t>(hops(in) + hops(out))});
    }
    if (search_->stopped_by()) return false;
    graph_.remove(node);
    const auto above = saturating_add<std::uint16_t>(nodes_[node].level, 1);
    for (const Side side : {outward, inward}) {
      for (const Link& link : graph_.links(node, side)) {
        nodes_[link.to].level = std::max(nodes_[link.to].level, above);
      }
    }
    nodes_[node].is_contracted = true;
    order_.push_back(node);
    ++search_->stats().expanded;
    return true;
  }

  void find_shortcuts(std::uint32_t node) {
    shortcuts_.clear();
    targets_.clear();
    for (const Link& out : graph_.links(node, outward)) {
      const auto others = graph_.links(out.to, inward);
      Cost last_step = others.size() > hub_links ? Cost{0} : cost_ceiling<Cost>;
      for (std::size_t i = 0; i < others.size() && last_step > 0; ++i) {
        if (others[i].to != node) last_step = std::min(last_step, others[i].cost);
      }
      targets_.push_back({out, last_step});
    }
    for (const Link& in : graph_.links(node, inward)) find_witnesses(node, in);
  }

  /// One search from the far end of `in`, which goes on only as far as each target needs.
  void find_witnesses(std::uint32_t node, const Link& in) {
    BestFirst<graph::Graph<Cost>> tree(search_->problem(), *search_);
    tree.open_root(static_cast<int>(in.to));
    std::size_t work = 0;
    const auto expand = [&](NodeId id) {
      const auto g = tree[id].g;
      const auto links = graph_.links(static_cast<std::uint32_t>(tree.state(id)), outward);
      if (links.size() > hub_links) return;
      work += links.size() + 1;
      for (const Link& link : links) {
        if (link.to == node) continue;
        tree.reach(id, g, LastAction<graph::Graph<Cost>>{}, static_cast<int>(link.to), link.cost);
      }
    };
    for (const Target& target : targets_) {
      const Cost through = saturating_add(in.cost, target.out.cost);
      const auto has_witness = [&] {
        const NodeId id = tree.find(static_cast<int>(target.out.to));
        return id != no_node && tree[id].g.sum <= through;
      };
      while (!has_witness()) {
        if (work >= most_work || !tree.has_open() ||
            saturating_add(tree.least(), target.last_step) > through) {
          shortcuts_.push_back({in, target.out});
          break;
        }
        expand(tree.take());
      }
    }
    given_up_ += work >= most_work;
  }

  Search* search_;
  ShrinkingGraph<Cost> graph_;
  Vector<std::uint32_t> order_;  // The contracted nodes.
  Vector<Node> nodes_;
  Vector<Shortcut> shortcuts_;  // Those that the latest node to be weighed would need.
  Vector<Target> targets_;
  std::size_t given_up_ = 0;
};

}  // namespace wend::detail
