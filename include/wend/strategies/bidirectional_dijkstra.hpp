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
#include <cstddef>
#include <optional>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/best_first.hpp"
#include "wend/strategies/stepping/two_ended.hpp"

namespace wend {

template <class Goal, class Predecessors = detail::SameBothWays>
struct BidirectionalDijkstra : detail::TwoEnded<Goal, Predecessors> {
  explicit BidirectionalDijkstra(Goal target, Predecessors parents = {})
      : detail::TwoEnded<Goal, Predecessors>(std::move(target), std::move(parents)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

namespace detail {

template <class Search, class Back>
class BidirectionalDijkstraRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;

 public:
  BidirectionalDijkstraRun(Search& search, Back back)
      : search_(&search),
        back_(std::move(back)),
        forward_only_(!back_.is_trusted()),
        ahead_(search.problem(), search),
        behind_(search.problem(), search) {
    ahead_.open_starts(search);
    open_roots_ = root_count_ = ahead_.size();
    behind_.open_root(back_.goal());
    meet(ahead_.find(back_.goal()), 0);
  }

  std::optional<Status> step() {
    // 1. A path that is not yet known leaves each side through an open node.
    if (!ahead_.has_open() || (!forward_only_ && !behind_.has_open())) return conclude();
    const Cost bound = saturating_add(ahead_.least(), forward_only_ ? Cost{0} : behind_.least());
    if (!forward_only_ && meeting_ && bound >= meeting_->cost) return conclude();
    if (is_surely_too_dear(*search_, bound)) {
      search_->drop(bound);
      return conclude();
    }
    // A list of predecessors may yet turn out to be wrong.
    search_->raise_bound(ahead_.least());

    // 2. Expand the side that has fewer states waiting, which gains the most for its work. The
    //    starts come first: one may lie in a wall, where the way back does not lead.
    if (!search_->proceed()) return conclude();
    if (forward_only_ || open_roots_ > 0 || ahead_.open_count() <= behind_.open_count())
      return step_ahead();
    step_behind();
    return std::nullopt;
  }

  [[nodiscard]] auto partial() const {
    return partial_route(*search_, ahead_, ahead_.latest_nearest());
  }

 private:
  struct Meeting {
    NodeId ahead;
    NodeId behind;
    Cost cost;
  };

  std::optional<Status> step_ahead() {
    const NodeId id = ahead_.take();
    if (id < root_count_) --open_roots_;
    const auto& state = ahead_.state(id);
    if (back_.is_goal(state) && forward_only_) {
      return offer_path(*search_, ahead_, id) == Status::gave_up ? Status::gave_up
                                                                 : Status::unsolvable;
    }
    meet(id, behind_.find(state));
    ahead_.expand(*search_, id);
    ahead_.flush();
    return std::nullopt;
  }

  void step_behind() {
    const NodeId id = behind_.take();
    const auto& state = behind_.state(id);
    const PathCost<Cost> g = behind_[id].g;
    meet(ahead_.find(state), id);
    search_->count_expanded(state);
    const auto may_improve = [&](const State& parent) {
      ++search_->stats().generated;
      const NodeId known = behind_.find(parent);
      return (known == no_node || !behind_[known].closed) && !search_->interrupted();
    };
    back_.list_parents(state, may_improve, [&](const State& parent, Cost cost) {
      behind_.reach(id, g, LastAction<P>{}, parent, cost);
    });
    behind_.flush();
    forward_only_ = !back_.is_trusted();
  }

  /// The cheapest path has an edge from a closed node of one side to one of the other. Whichever
  /// of the two is closed later is by then known to both sides, at its final costs.
  void meet(NodeId ahead, NodeId behind) {
    if (ahead == no_node || behind == no_node) return;
    const Cost cost = saturating_add(ahead_[ahead].g.sum, behind_[behind].g.sum);
    if (!meeting_ || cost < meeting_->cost) meeting_ = {ahead, behind, cost};
  }

  /// Unless a limit has been reached, no path is cheaper than the meeting.
  [[gnu::noinline]] std::optional<Status> conclude() {
    if (!meeting_ || (forward_only_ && !search_->stopped_by())) return Status::unsolvable;
    Retrace<P> trace = retrace(*search_, ahead_, meeting_->ahead);
    join(trace, behind_, meeting_->behind);
    const bool holds = trace.cost.sum <= with_slack(meeting_->cost);
    const Status ending = offer_retraced(*search_, std::move(trace), holds);
    if (ending == Status::gave_up || search_->stopped_by()) return Status::gave_up;
    // Real costs add up differently from the start, and under a cost limit the last bit may count.
    // Then the forward side decides.
    forward_only_ = ending == Status::cost_overflow && std::floating_point<Cost> &&
                    !is_surely_too_dear(*search_, meeting_->cost);
    return forward_only_ ? std::nullopt : std::optional(Status::unsolvable);
  }

  Search* search_;
  Back back_;
  std::optional<Meeting> meeting_;
  bool forward_only_;
  std::size_t root_count_ = 0;  // The first nodes ahead are the starts.
  std::size_t open_roots_ = 0;
  BestFirst<P> ahead_;
  BestFirst<P> behind_;
};

template <class Goal, class Predecessors>
inline constexpr bool takes_start_costs<BidirectionalDijkstra<Goal, Predecessors>> = true;

template <class Search, class Goal, class Predecessors>
auto begin_run(Search& search, const BidirectionalDijkstra<Goal, Predecessors>& strategy) {
  return begin_two_ended<BidirectionalDijkstraRun>(search, strategy);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
