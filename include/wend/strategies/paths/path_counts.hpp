// Counts the paths without a repeated node in a graph, from node 0 to its goals.
//
// Without cycles, a node's count is the sum of its children's. A path that leaves a strongly
// connected component never returns to it, so the same holds between components; within one, every
// path is tried, as no quicker way is known. A node that led nowhere is not tried again while the
// path that blocks it stands, so the work is at most the component's size for each step of a path.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/cost.hpp"

namespace wend::detail {

struct PathGraph {
  /// A node's edges are those from `first` to before `last`. A goal has none.
  struct Node {
    std::size_t first = 0;
    std::size_t last = 0;
    bool is_goal = false;
  };

  explicit PathGraph(Budget& budget) : nodes(budget), targets(budget) {}

  Vector<Node> nodes;
  Vector<NodeId> targets;  ///< Of the edges.
};

template <class Search>
class PathCounts {
 public:
  /// The counts mean nothing if a limit has stopped the search.
  PathCounts(Search& search, const PathGraph& graph)
      : search_(&search),
        graph_(&graph),
        marks_(search),
        order_(search),
        stack_(search),
        blocked_(search) {
    if (!marks_.resize(graph.nodes.size()) || !find_components()) return;
    for (const NodeId id : order_) {
      if (marks_[id].is_entry && !count_from(id)) return;
    }
  }

  /// It stops at the greatest value of its type.
  [[nodiscard]] std::uint64_t total() const { return marks_[0].count; }
  [[nodiscard]] bool is_on_a_path(NodeId id) const { return marks_[id].is_used; }

 private:
  struct Marks {
    std::uint64_t count = 0;  // Of the paths from here, if this is an entry.
    NodeId number = 0;        // In order of discovery, from 1.
    NodeId low = 0;
    NodeId component = no_node;
    bool is_entry = false;    // Node 0, or the end of an edge from another component.
    bool is_blocked = false;  // It is on the path, or leads nowhere without crossing that.
    bool is_used = false;
  };
  struct Frame {
    NodeId id = no_node;
    std::size_t edge = 0;
    std::uint64_t count = 0;
  };

  /// Depth first from `root`. `descends(frame, to)` is asked about each edge, and `left(frame,
  /// parent)` is told of each finished node, whose parent is null at the root. False at a limit.
  template <class Descends, class Left>
  bool walk(NodeId root, const Descends& descends, const Left& left) {
    stack_.push_back({root, graph_->nodes[root].first});
    while (!stack_.empty()) {
      Frame& top = stack_.back();
      if (top.edge == graph_->nodes[top.id].last) {
        left(top, stack_.size() == 1 ? nullptr : &top - 1);
        stack_.pop_back();
      } else if (const NodeId to = graph_->targets[top.edge++]; descends(top, to)) {
        if (search_->interrupted()) return false;
        stack_.push_back({to, graph_->nodes[to].first});
      }
    }
    return true;
  }

  /// Tarjan's method. In `order_`, a component comes after all those that it leads to.
  bool find_components() {
    Vector<NodeId> undecided(*search_);
    NodeId discovered = 0;
    const auto discover = [&](NodeId id) {
      marks_[id].number = marks_[id].low = ++discovered;
      undecided.push_back(id);
      return true;
    };
    const auto descends = [&](const Frame& from, NodeId to) {
      Marks& next = marks_[to];
      if (next.number == 0) return discover(to);
      if (next.component != no_node) {
        next.is_entry = true;
      } else {
        marks_[from.id].low = std::min(marks_[from.id].low, next.number);
      }
      return false;
    };
    const auto left = [&](const Frame& frame, const Frame* parent) {
      Marks& own = marks_[frame.id];
      if (own.low != own.number) {
        marks_[parent->id].low = std::min(marks_[parent->id].low, own.low);
        return;
      }
      own.is_entry = true;
      for (; own.component == no_node; undecided.pop_back()) {
        marks_[undecided.back()].component = frame.id;
        order_.push_back(undecided.back());
      }
    };
    return discover(0) && walk(0, descends, left);
  }

  /// Each step within a component counts as an expansion, so that the node limit bounds the work.
  bool count_from(NodeId entry) {
    const auto descends = [&](Frame& from, NodeId to) {
      Marks& next = marks_[to];
      if (next.component != marks_[entry].component) {
        from.count = saturating_add(from.count, next.count);
        return false;
      }
      if (next.is_blocked || !search_->proceed()) return false;
      ++search_->stats().expanded;
      return block(to);
    };
    const auto left = [&](const Frame& frame, Frame* parent) {
      const std::uint64_t count = graph_->nodes[frame.id].is_goal ? 1 : frame.count;
      if (count != 0 || parent == nullptr) unblock_back_to(frame.id);
      marks_[frame.id].is_used |= count != 0;
      std::uint64_t& sum = parent != nullptr ? parent->count : marks_[entry].count;
      sum = saturating_add(sum, count);
    };
    return block(entry) && walk(entry, descends, left) && !search_->stopped_by();
  }

  bool block(NodeId id) {
    blocked_.push_back(id);
    return marks_[id].is_blocked = true;
  }
  /// What was blocked after a node may have been so only for want of a way through it.
  void unblock_back_to(NodeId id) {
    while (marks_[id].is_blocked) marks_[blocked_.pop_back()].is_blocked = false;
  }

  Search* search_;
  const PathGraph* graph_;
  Vector<Marks> marks_;
  Vector<NodeId> order_;
  Vector<Frame> stack_;
  Vector<NodeId> blocked_;
};

}  // namespace wend::detail
