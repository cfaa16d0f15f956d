// Landmarks (Goldberg and Harrelson, 2005): a heuristic for any goal, from the stored distances
// between every state and a few far-flung ones.
//
//   Guarantees  it never overestimates, on one-way edges too. Threads may share it. If the
//               problem has a `revision()`, a table that it has left behind gives no estimate.
//   Needs       states that can be compared and hashed, packed or ranked, and that fit in memory.
//   Costs       to build, a search of every state for each landmark. To keep, each state
//               and 4 bytes for each landmark, in sixteens. Both double if some edge is one-way.
//
//   const wend::Landmarks marks(roads, some_state, 16);
//   auto result = wend::solve(roads, start, wend::AStar{marks.to(goal)});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/core/revision.hpp"
#include "wend/core/solve.hpp"
#include "wend/heuristics/landmarks/ranked_graph.hpp"
#include "wend/heuristics/landmarks/table.hpp"
#include "wend/strategies/paths/held.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend {
namespace detail {

template <class P>
struct LandmarkData {
  using State = typename P::State;
  using Cost = typename P::Cost;

  LandmarkData(std::shared_ptr<const P> held, Limits limits)
      : problem(std::move(held)),
        revision(revision_of(*problem)),
        search(*problem, {}, std::move(limits), observer),
        states(*problem, search) {}

  void build(const State& root, std::size_t count) {
    const auto farthest = number_states(root);
    if (!farthest) return;

    Cost radius = farthest->second;
    if (radius == 0)
      for_each_edge([&](NodeId, Cost cost) { radius = std::max(radius, cost); }, [] {});
    unit = CostUnit<Cost>(radius);
    if constexpr (Unrankable<P> && HasPredecessors<P>) {
      if (build_on_ranks(farthest->first, count)) return;
    }
    build_on_copy(farthest->first, count);
  }

  struct Numbered {
    explicit Numbered(const KeyOf<P>& key) : state(key) {}
    KeyOf<P> state;
  };

  std::shared_ptr<const P> problem;
  std::uint64_t revision;
  NoObserver observer;
  Search<P> search;
  StateTable<P, Numbered> states;
  CostUnit<Cost> unit;
  LandmarkTable table;
  Outcome outcome;

 private:
  /// False if most ranks are unused, or the predecessors are not just the edges turned round.
  bool build_on_ranks(NodeId first, std::size_t count) {
    const auto ranks = static_cast<std::uint64_t>(problem->state_count());
    if (ranks / 8 > states.size() || ranks >= no_node) return false;
    const RankedGraph<P, decltype(states)> graph(states, unit, false);
    const RankedGraph<P, decltype(states)> reversed(states, unit, true);
    const auto prints = graph.prints(search);
    const bool is_undirected = prints.plain == prints.turned;
    if (!is_undirected && reversed.prints(search).plain != prints.turned) return false;
    if (search.stopped_by()) return true;
    table.build(search, graph, is_undirected ? nullptr : &reversed, first, count, unit.most());
    return true;
  }

  void build_on_copy(NodeId first, std::size_t count) {
    NumberedGraph graph(search);
    // Each state's move back may have gone uncounted.
    if (!graph.reserve(states.size(), search.stats().generated + states.size())) return;
    for_each_edge([&](NodeId to, Cost cost) { graph.add_edge({to, unit.count(cost)}); },
                  [&] { graph.end_state(); });
    NumberedGraph reversed(search);
    if (!search.stopped_by()) reversed.reverse(graph);
    if (search.stopped_by()) return;
    const bool is_undirected = graph.is_undirected(reversed);
    if (is_undirected) reversed = NumberedGraph(search);
    table.build(search, graph, is_undirected ? nullptr : &reversed, first, count, unit.most());
  }

  /// Gives the farthest state and its cost. Nothing at a limit, since distances within a part of
  /// the graph could be too long. States of near ranks get near numbers, which keeps their rows
  /// close.
  std::optional<std::pair<NodeId, Cost>> number_states(const State& root) {
    BestFirst<P> nodes(*problem, search);
    nodes.open_root(root);
    NodeId last = 0;
    while (nodes.has_open() && search.proceed()) {
      if (nodes.least() > search.max_cost()) {
        search.drop(nodes.least());
        return std::nullopt;
      }
      nodes.expand(search, last = nodes.take());
    }
    nodes.for_each([&](NodeId id) {
      const auto& state = nodes.state(id);
      states.add(states.look_up(state), key_of(*problem, state));
    });
    if (search.stopped_by()) return std::nullopt;
    return std::pair(states.find(nodes.state(last)), nodes[last].g.sum);
  }

  template <class Edge, class End>
  void for_each_edge(const Edge& edge, const End& end_state) {
    for (NodeId id = 0; id < states.size() && !search.interrupted(); ++id) {
      for_each_child(*problem, state_of(*problem, states[id].state),
                     [&](const auto& /*action*/, const State& child, Cost cost) {
                       const NodeId to = states.find(child);
                       if (to == no_node) reject("a state's successors changed during the search");
                       edge(to, cost);
                     });
      end_state();
    }
  }
};

template <class P>
class LandmarkHeuristic {
  using Cost = typename P::Cost;

 public:
  LandmarkHeuristic(std::shared_ptr<const LandmarkData<P>> data, const typename P::State& goal) {
    if (data->table.size() == 0) return;
    if (const NodeId id = data->states.find(goal); id != no_node) goal_ = data->table.row(id);
    data_ = std::move(data);
  }

  Cost operator()(const typename P::State& state) const {
    if (!data_ || (!is_current_ && revision_of(*data_->problem) != data_->revision)) return 0;
    const NodeId id = data_->states.find(state);
    if (id == no_node) return 0;
    // All that a known state leads to is known.
    const auto units = goal_ == nullptr ? NumberedGraph::unreachable
                                        : data_->table.bound(data_->table.row(id), goal_);
    if (units <= NumberedGraph::most_units) return data_->unit.cost(units);
    // A door may have opened since, and then the search will find that out.
    return is_current_ ? cost_ceiling<Cost> : Cost{0};
  }

  /// See core/revision.hpp.
  [[nodiscard]] LandmarkHeuristic at_revision(std::uint64_t revision) const {
    LandmarkHeuristic told = *this;
    told.is_current_ = Revised<P> && data_ && data_->revision == revision;
    if (Revised<P> && !told.is_current_) told.data_ = nullptr;
    return told;
  }

 private:
  std::shared_ptr<const LandmarkData<P>> data_;
  const LandmarkTable::Units* goal_ = nullptr;
  bool is_current_ = false;
};

}  // namespace detail

/// Copies share one table, which lasts as long as any of them or of their heuristics.
template <class P>
class Landmarks {
 public:
  /// Covers the states that `root` leads to; any other gets the estimate 0. Goals play no part. It
  /// keeps a copy of the problem, or moves a temporary.
  template <class Given = P>
    requires std::convertible_to<const std::remove_cvref_t<Given>*, const P*>
  Landmarks(Given&& problem, const detail::StateOf<P>& root, std::size_t count = 16,
            Limits limits = {}) {
    if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>()) {
      const auto data = std::make_shared<detail::LandmarkData<P>>(
          detail::own_problem<Given, P>(std::forward<Given>(problem)), std::move(limits));
      data->outcome = detail::run_to_outcome(data->search, [&] { data->build(root, count); });
      data_ = data;
    }
  }

  /// The heuristic for one goal. It marks dead ends only in the search of a problem whose
  /// `revision()` shows that the table is not stale.
  [[nodiscard]] detail::LandmarkHeuristic<P> to(const detail::StateOf<P>& goal) const {
    return {data_, goal};
  }

  /// The landmarks that were finished. With none, every estimate is 0.
  [[nodiscard]] std::size_t size() const { return data_->table.size(); }
  /// Whether every edge was found to go both ways at one cost.
  [[nodiscard]] bool is_undirected() const { return data_->table.is_undirected(); }
  /// The limit that cut the build short.
  [[nodiscard]] std::optional<Status> stopped_by() const { return data_->outcome.stopped_by; }
  [[nodiscard]] const Statistics& stats() const { return data_->outcome.stats; }

 private:
  std::shared_ptr<const detail::LandmarkData<P>> data_;
};

template <class P>
Landmarks(P, const detail::StateOf<P>&, std::size_t = 16, Limits = {}) -> Landmarks<P>;

}  // namespace wend

#include "wend/system/restore_macros.inc"
