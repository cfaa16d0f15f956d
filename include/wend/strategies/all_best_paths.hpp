// Every cheapest path: their number, their states, and the paths one at a time.
//
//   Guarantees  all of them, if the heuristic never overestimates. A path has no state twice, and
//               ends at the first goal that it meets. Parallel actions make different paths.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node for each state that A* could expand, and its actions on cheapest paths.
//               Where actions of no cost form cycles, the paths among those are counted one by one.
//
//   auto best = wend::all_best_paths(problem, start);
//   for (const auto& actions : best) std::cout << actions.size() << " of " << best.count();
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/strategies/paths/cost_tree.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/paths/path_counts.hpp"

namespace wend {
namespace detail {

/// Only what lies on a cheapest path. The start is node 0.
template <class State, class Action, class Cost>
struct BestPathGraph : PathGraph {
  std::vector<State> states;    // Of the nodes.
  std::vector<Action> actions;  // Of the edges.
  std::uint64_t count = 0;
  std::optional<Cost> cost;
};

template <class Search, class H>
class AllBestPathsRun {
  using Action = typename Search::Action;
  using Cost = typename Search::Cost;
  using Found = BestPathGraph<typename Search::State, Action, Cost>;

 public:
  AllBestPathsRun(Search& search, const H& heuristic)
      : search_(&search), tree_(search, heuristic), lease_(search) {}

  /// After a limit, leaves only the cost, if that is proved.
  void run(Found& found) {
    explore(found.cost);
    if (!found.cost || !drop_dearer_edges()) return;
    const PathCounts counts(*search_, graph_);
    Found kept{{}, {}, {}, 0, found.cost};
    if (!search_->stopped_by() && keep(counts, kept)) found = std::move(kept);
  }

 private:
  /// A*, which goes on until every open node is dearer than the best goal.
  void explore(std::optional<Cost>& cost) {
    tree_.open_starts();
    while (!search_->stopped_by() && tree_.has_open()) {
      if (tree_.least() > with_slack(cost.value_or(search_->max_cost()))) {
        if (!cost) search_->drop(tree_.least());
        return;
      }
      const NodeId id = tree_.take();
      if (!lease_.enlarge(graph_.nodes, tree_.size())) return;
      if (!search_->problem().is_goal(tree_.state(id))) {
        if (search_->proceed()) expand(id);
        continue;
      }
      graph_.nodes[id].is_goal = true;
      if (tree_[id].g > search_->max_cost()) {
        dear_goal_ = tree_[id].g;
      } else if (!cost || tree_[id].g < *cost) {
        cost = tree_[best_ = id].g;
      }
    }
    if (!cost && dear_goal_) search_->drop(*dear_goal_);
  }

  /// Keeps each edge that is as good as any other to its child so far. If the node is expanded
  /// again, its new edges take the place of these.
  void expand(NodeId id) {
    const auto sum = tree_.sum(id);
    const std::size_t first = steps_.size();
    search_->expand(tree_.state(id), [&](const Action& action, const auto& child, Cost cost) {
      const NodeId to = tree_.reach(id, action, child, sum.plus(cost)).id;
      if (to == no_node || sum.plus(cost).exceeds(tree_.sum(to))) return;
      if (!lease_.make_room(steps_) || !lease_.make_room(graph_.targets)) return;
      if (!lease_.take(heap_bytes(action))) return;
      steps_.emplace_back(action, cost);
      graph_.targets.push_back(to);
    });
    graph_.nodes[id] = {first, steps_.size()};
  }

  bool drop_dearer_edges() {
    if (!lease_.enlarge(graph_.nodes, tree_.size())) return false;
    for (NodeId id = 0; id < tree_.size(); ++id) {
      if (search_->interrupted()) return false;
      PathGraph::Node& node = graph_.nodes[id];
      node.is_goal = node.is_goal && !tree_.sum(id).exceeds(tree_.sum(best_));
      for (std::size_t edge = node.first; edge < node.last; ++edge) {
        NodeId& to = graph_.targets[edge];
        if (tree_.sum(id).plus(steps_[edge].second).exceeds(tree_.sum(to))) to = no_node;
      }
    }
    return true;
  }

  /// Copies what lies on a path, with new numbers.
  bool keep(const PathCounts<Search>& counts, Found& kept) {
    std::vector<NodeId> numbers;
    if (!lease_.enlarge(numbers, tree_.size())) return false;
    for (NodeId id = 0; id < tree_.size(); ++id) {
      if (!counts.is_on_a_path(id)) continue;
      if (search_->interrupted() || !lease_.make_room(kept.states)) return false;
      numbers[id] = static_cast<NodeId>(kept.states.size());
      if (!lease_.take(heap_bytes(kept.states.emplace_back(tree_.state(id))))) return false;
    }
    if (!lease_.reserve(kept.nodes, kept.states.size())) return false;
    for (NodeId id = 0; id < tree_.size(); ++id) {
      if (!counts.is_on_a_path(id)) continue;
      const std::size_t first = kept.targets.size();
      for (std::size_t edge = graph_.nodes[id].first; edge < graph_.nodes[id].last; ++edge) {
        if (!counts.is_on_a_path(graph_.targets[edge])) continue;
        if (!lease_.make_room(kept.targets) || !lease_.make_room(kept.actions)) return false;
        kept.targets.push_back(numbers[graph_.targets[edge]]);
        kept.actions.push_back(std::move(steps_[edge].first));
      }
      kept.nodes.push_back({first, kept.targets.size(), graph_.nodes[id].is_goal});
    }
    kept.count = counts.total();
    return true;
  }

  Search* search_;
  CostTree<Search, H> tree_;
  Lease lease_;
  PathGraph graph_;
  std::vector<std::pair<Action, Cost>> steps_;  // Of the edges.
  NodeId best_ = no_node;
  std::optional<Cost> dear_goal_;
};

}  // namespace detail

/// A range of the paths, each a vector of actions. After a limit it has none.
template <class State, class Action, class Cost>
class AllBestPaths : public detail::Outcome {
  using Graph = detail::BestPathGraph<State, Action, Cost>;

 public:
  /// Walks the paths depth first, and holds only the present one.
  class iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = std::vector<Action>;
    using difference_type = std::ptrdiff_t;
    using pointer = const value_type*;
    using reference = const value_type&;

    iterator() = default;
    reference operator*() const { return actions_; }
    pointer operator->() const { return &actions_; }
    iterator& operator++() {
      do {
        step();
      } while (!stack_.empty() && !graph_->nodes[stack_.back().id].is_goal);
      return *this;
    }
    iterator operator++(int) {
      iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const iterator& other) const { return stack_ == other.stack_; }

   private:
    friend AllBestPaths;

    struct Frame {
      detail::NodeId id;
      std::size_t edge;  // The next to try.
      bool operator==(const Frame&) const = default;
    };

    explicit iterator(const Graph& graph) : graph_(&graph), is_on_stack_(graph.nodes.size()) {
      if (graph.nodes.empty()) return;
      enter(0);
      if (!graph.nodes[0].is_goal) ++*this;
    }

    void enter(detail::NodeId id) {
      is_on_stack_[id] = true;
      stack_.push_back({id, graph_->nodes[id].first});
    }

    void step() {
      Frame& top = stack_.back();
      if (top.edge == graph_->nodes[top.id].last) {
        is_on_stack_[top.id] = false;
        stack_.pop_back();
        if (!stack_.empty()) actions_.pop_back();
      } else if (const std::size_t edge = top.edge++; !is_on_stack_[graph_->targets[edge]]) {
        actions_.push_back(graph_->actions[edge]);
        enter(graph_->targets[edge]);
      }
    }

    const Graph* graph_ = nullptr;
    std::vector<bool> is_on_stack_;
    std::vector<Frame> stack_;
    std::vector<Action> actions_;
  };

  AllBestPaths() = default;
  /// Made by `all_best_paths`.
  AllBestPaths(Outcome outcome, Graph graph) : Outcome(outcome), graph_(std::move(graph)) {}

  /// The greatest value of its type stands for that many or more.
  [[nodiscard]] std::uint64_t count() const { return graph_.count; }
  /// Those on any of the paths, both ends too.
  [[nodiscard]] const std::vector<State>& states() const { return graph_.states; }
  /// Nothing if no path was found.
  [[nodiscard]] std::optional<Cost> cost() const { return graph_.cost; }

  [[nodiscard]] iterator begin() const { return iterator(graph_); }
  [[nodiscard]] iterator end() const { return {}; }

 private:
  Graph graph_;
};

template <class P, class H>
  requires(!std::same_as<H, Limits>)
auto all_best_paths(const P& problem, const detail::StateOf<P>& start, const H& heuristic,
                    Limits limits = {}) {
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>() &&
                detail::diagnose_heuristic<H, P>()) {
    detail::NoObserver observer;
    Search<P> search(problem, std::span(&start, 1), std::move(limits), observer);
    detail::BestPathGraph<typename P::State, typename P::Action, typename P::Cost> found;
    const detail::Outcome outcome = detail::run_to_outcome(
        search, [&] { detail::AllBestPathsRun<Search<P>, H>(search, heuristic).run(found); });
    return AllBestPaths<typename P::State, typename P::Action, typename P::Cost>(outcome,
                                                                                 std::move(found));
  }
}

template <class P>
auto all_best_paths(const P& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return all_best_paths(problem, start, detail::no_estimate, std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
