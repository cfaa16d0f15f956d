// Dijkstra's search from both ends at once, until no cheaper meeting is possible.
//
//   Guarantees  the cheapest path, for uneven costs too. Unsolvable as soon as either side runs out
//               of states.
//   Needs       the problem's one goal; a `Reversible` problem, or a list of predecessors; states
//               that can be compared and hashed, packed or ranked.
//   Costs       two searches of about half the radius of `Dijkstra`'s.
//
//   auto result = wend::solve(roads, start, wend::BidirectionalDijkstra{goal, predecessors});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <optional>
#include <utility>

#include "wend/strategies/paths/cost_tree.hpp"
#include "wend/strategies/paths/parents.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

template <class Search, class Predecessors>
class BidirectionalDijkstraRun {
  using State = typename Search::State;
  using Action = typename Search::Action;
  using Cost = typename Search::Cost;
  using Tree = CostTree<Search>;

 public:
  BidirectionalDijkstraRun(Search& search, const State& goal, const Predecessors& predecessors)
      : search_(&search), predecessors_(&predecessors), ahead_(search), behind_(search) {
    if (!search.problem().is_goal(goal)) fail(Error("the state to search back from is not a goal"));
    ahead_.open_starts();
    if (behind_.open_root(goal)) meet(ahead_.find(goal), 0);
  }

  std::optional<Status> step() {
    // 1. A path that is not yet known leaves each side through an open node.
    if (search_->stopped_by()) return offer_meeting().value_or(Status::gave_up);
    if (!ahead_.has_open() || (!forward_only_ && !behind_.has_open())) return conclude();
    const Cost bound = saturating_add(ahead_.least(), forward_only_ ? Cost{0} : behind_.least());
    if (meeting_ && !forward_only_ && bound >= meeting_->cost) return conclude();
    if (bound > with_slack(search_->max_cost())) {
      search_->drop(bound);
      return Status::unsolvable;
    }
    // A list of predecessors may yet turn out to be wrong.
    search_->raise_bound(std::same_as<Predecessors, SameBothWays> ? bound : ahead_.least());

    // 2. Expand the side that has seen fewer states.
    if (!search_->proceed()) return std::nullopt;
    if (forward_only_ || ahead_.size() <= behind_.size()) return step_ahead();
    step_behind();
    return std::nullopt;
  }

  [[nodiscard]] Route<Action> partial() const { return ahead_.route(farthest_); }

 private:
  struct Meeting {
    NodeId ahead;
    NodeId behind;
    Cost cost;
  };

  std::optional<Status> step_ahead() {
    const NodeId id = farthest_ = ahead_.take();
    const auto& state = ahead_.state(id);
    const auto sum = ahead_.sum(id);
    if (forward_only_ && search_->problem().is_goal(state)) {
      const Status ending = offer_route(*search_, ahead_.route(id), sum.g);
      return ending == Status::gave_up ? ending : Status::unsolvable;
    }
    search_->expand(state, [&](const Action& action, const State& child, Cost cost) {
      const auto reached = ahead_.reach(id, action, child, sum.plus(cost));
      if (reached.improved) meet(reached.id, behind_.find(child));
    });
    return std::nullopt;
  }

  void step_behind() {
    const NodeId id = behind_.take();
    const auto& state = behind_.state(id);
    const auto sum = behind_.sum(id);
    search_->count_expanded(state);
    const auto may_improve = [&](const State& parent) {
      ++search_->stats().generated;
      const NodeId known = behind_.find(parent);
      return (known == no_node || !behind_[known].closed) && !search_->interrupted();
    };
    const auto visit = [&](const Action& action, const State& parent, Cost cost) {
      const auto reached = behind_.reach(id, action, parent, sum.plus(cost));
      if (reached.improved) meet(ahead_.find(parent), reached.id);
    };
    // A list that names wrong states may lack right ones, so it proves nothing.
    forward_only_ = !for_each_parent(search_->problem(), *predecessors_, state, may_improve, visit);
  }

  void meet(NodeId ahead, NodeId behind) {
    if (ahead == no_node || behind == no_node) return;
    const Cost cost = saturating_add(ahead_[ahead].g, behind_[behind].g);
    if (!meeting_ || cost < meeting_->cost) meeting_ = {ahead, behind, cost};
  }

  /// No path is cheaper than the meeting. But real costs add up differently from the start, and
  /// under a cost limit the last bit may count; then the forward side decides.
  std::optional<Status> conclude() {
    if (forward_only_) return Status::unsolvable;
    const std::optional<Status> ending = offer_meeting();
    if (ending == Status::gave_up) return ending;
    forward_only_ = ending == Status::cost_overflow && std::floating_point<Cost> &&
                    meeting_->cost <= with_slack(search_->max_cost());
    return forward_only_ ? std::nullopt : std::optional(Status::unsolvable);
  }

  std::optional<Status> offer_meeting() {
    if (!meeting_) return std::nullopt;
    Route<Action> route = ahead_.route(meeting_->ahead);
    Cost cost = ahead_[meeting_->ahead].g;
    for (NodeId id = meeting_->behind; id != 0; id = behind_.parent(id)) {
      auto step =
          cheapest_action(search_->problem(), behind_[id].state, behind_[behind_.parent(id)].state);
      if (!step) fail(Error("a predecessor has no action that leads to its state"));
      route.actions.push_back(std::move(step->first));
      cost = saturating_add(cost, step->second);
    }
    return offer_route(*search_, std::move(route), cost);
  }

  Search* search_;
  const Predecessors* predecessors_;
  Tree ahead_;
  Tree behind_;  // Node 0 is the goal.
  std::optional<Meeting> meeting_;
  NodeId farthest_ = no_node;
  bool forward_only_ = false;
};

}  // namespace detail

template <class Goal, class Predecessors = detail::SameBothWays>
struct BidirectionalDijkstra {
  /// The arguments are those of `Bidirectional`.
  explicit BidirectionalDijkstra(Goal target, Predecessors parents = {})
      : goal(std::move(target)), predecessors(std::move(parents)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

  Goal goal;
  [[no_unique_address]] Predecessors predecessors;

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    using P = typename Search::Problem;
    if constexpr (!detail::diagnose_keys<P>() ||
                  !detail::diagnose_way_back<P, Goal, Predecessors>()) {
      return detail::NoRun<Search>{};
    } else {
      return detail::BidirectionalDijkstraRun<Search, Predecessors>(
          search, static_cast<typename P::State>(goal), predecessors);
    }
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
