// Finds every state and action that lies on a cheapest path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/keys.hpp"
#include "wend/core/revision.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/paths/path_counts.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend::detail {

/// The start is node 0. Equal states that are not identical, such as mirror images, have a node
/// each, since their actions differ.
template <class State, class Action, class Cost>
struct BestPathGraph {
  struct Node : PathGraph::Node {
    NodeId state = 0;  ///< Its place in `states`.
  };
  struct Edge {
    Action action;
    NodeId to;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<State> states;
  std::uint64_t count = 0;
  std::optional<Cost> cost;
};

template <class P, class H>
class BestPathFinder {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Order = BySum<decltype(up_to_date(std::declval<const H&>(), std::declval<const P&>()))>;
  using Found = BestPathGraph<State, Action, Cost>;

 public:
  BestPathFinder(Search<P>& search, const H& heuristic)
      : search_(&search),
        tree_(search.problem(), search, {up_to_date(heuristic, search.problem())}) {}

  /// After a limit, leaves only the cost, if that is proved.
  void run(Found& found) {
    explore(found.cost);
    if (!found.cost || search_->stopped_by()) return;
    PathGraph graph(*search_);
    list_edges(graph);
    if (search_->stopped_by()) return;
    const PathCounts counts(*search_, graph);
    if (search_->stopped_by()) return;
    Found kept{{}, {}, {}, counts.total(), found.cost};
    keep(graph, counts, kept);
    if (!search_->stopped_by()) found = std::move(kept);
  }

 private:
  /// More forms of one state than any symmetry makes differ in what they carry, such as a history,
  /// and not in their actions.
  static constexpr std::size_t most_forms = 128;

  /// A*, which goes on until every open node is dearer than the best goal.
  void explore(std::optional<Cost>& cost) {
    std::optional<Cost> dear_goal;
    tree_.open_starts(*search_);
    while (tree_.has_open()) {
      if (tree_.least() > with_slack(cost.value_or(search_->max_cost()))) {
        dear_goal = dear_goal.value_or(tree_.least());
        break;
      }
      const NodeId id = tree_.take();
      const Cost g = tree_[id].g.sum;
      if (!search_->problem().is_goal(tree_.state(id))) {
        if (search_->proceed()) tree_.expand(*search_, id);
      } else if (g > search_->max_cost()) {
        dear_goal = g;
      } else if (!cost || g < *cost) {
        if (!cost) expect_no_overestimate(*search_, tree_, id);
        cost = g;
        best_ = id;
      }
    }
    if (!cost && dear_goal) search_->drop(*dear_goal);
  }

  /// Calls `visit(action, child, to)` for each edge that is as good as any other to its child.
  template <class Visit>
  void for_each_best_edge(NodeId id, const State& state, const Visit& visit) {
    for_each_child(search_->problem(), state,
                   [&](const Action& action, const State& child, Cost cost) {
                     if (search_->interrupted()) return;
                     const NodeId to = tree_.find(child);
                     if (to == no_node || !tree_[to].closed) return;
                     if (!tree_[id].g.plus(cost).exceeds(tree_[to].g)) visit(action, child, to);
                   });
  }

  void list_edges(PathGraph& graph) {
    for (NodeId id = 0; id < tree_.size() && !search_->interrupted(); ++id) {
      PathGraph::Node node{graph.targets.size(), graph.targets.size()};
      if (tree_[id].closed && search_->problem().is_goal(tree_.state(id))) {
        node.is_goal = !tree_[id].g.exceeds(tree_[best_].g);
      } else if (tree_[id].closed) {
        for_each_best_edge(id, tree_.state(id), [&](const Action&, const State&, NodeId to) {
          graph.targets.push_back(to);
        });
        node.last = graph.targets.size();
      }
      graph.nodes.push_back(node);
    }
  }

  /// Goes forward from the start, and takes each action from the state that its own path made.
  void keep(const PathGraph& graph, const PathCounts<Search<P>>& counts, Found& kept) {
    struct Form {
      State state;
      NodeId id;
      NodeId earlier;  // Another form of the state.
    };
    Vector<Form> forms(*search_);
    Vector<NodeId> latest(*search_);  // Of each state's forms.
    if (!latest.resize(tree_.size(), no_node)) return;
    HeapTally answer(search_);

    const auto form_of = [&](const State& state, NodeId id) {
      std::size_t count = 0;
      for (NodeId form = latest[id]; form != no_node; form = forms[form].earlier) {
        if (identical(forms[form].state, state) || ++count == most_forms) return form;
      }
      if (count == 0) kept.states.push_back(state);
      const auto place = static_cast<NodeId>(kept.states.size() - 1);
      kept.nodes.push_back(
          {{0, 0, graph.nodes[id].is_goal}, count == 0 ? place : kept.nodes[latest[id]].state});
      answer.add(2 * (sizeof(State) + sizeof(typename Found::Node)) + heap_bytes(state));
      forms.push_back({state, id, latest[id]});
      return latest[id] = static_cast<NodeId>(forms.size() - 1);
    };
    form_of(search_->starts()[0], 0);
    for (std::size_t at = 0; at < forms.size() && !search_->interrupted(); ++at) {
      if (kept.nodes[at].is_goal) continue;
      kept.nodes[at].first = kept.edges.size();
      const Form from = forms[at];  // NOLINT(*-unnecessary-copy-initialization): `forms` grows
      for_each_best_edge(from.id, from.state,
                         [&](const Action& action, const State& child, NodeId to) {
                           if (!counts.is_on_a_path(to)) return;
                           kept.edges.push_back({action, form_of(child, to)});
                           answer.add(2 * sizeof(typename Found::Edge) + heap_bytes(action));
                         });
      kept.nodes[at].last = kept.edges.size();
    }
  }

  Search<P>* search_;
  BestFirst<P, Order> tree_;
  NodeId best_ = no_node;
};

}  // namespace wend::detail
