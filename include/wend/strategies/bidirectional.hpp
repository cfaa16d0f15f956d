// Breadth-first search from both ends, a layer at a time on the side with the shorter queue.
//
//   Guarantees  the fewest actions, called optimal only if proved cheapest too, as by `Bfs`.
//               Unsolvable as soon as either side runs out of states.
//   Needs       the problem's one goal; a `Reversible` problem, or a list of predecessors; states
//               that can be compared and hashed, packed or ranked.
//   Costs       about twice the square root of the nodes that `Bfs` makes in a branching space.
//
//   auto result = wend::solve(puzzle, board, wend::Bidirectional{puzzle.goal()});
//   auto ladder = wend::solve(words, "cold", wend::Bidirectional{"warm", neighbours});
#pragma once

#include "wend/system/hide_macros.inc"

#include <optional>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/frontier.hpp"
#include "wend/strategies/stepping/two_ended.hpp"

namespace wend {

template <class Goal, class Predecessors = detail::SameBothWays>
struct Bidirectional : detail::TwoEnded<Goal, Predecessors> {
  explicit Bidirectional(Goal target, Predecessors parents = {})
      : detail::TwoEnded<Goal, Predecessors>(std::move(target), std::move(parents)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

namespace detail {

template <class Search, class Back>
class BidirectionalRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Side = Frontier<Search, Record::nodes>;

 public:
  /// A meeting does not say whether a path with more actions is within the cost limit, so to
  /// follow cheaper paths it searches forward only.
  BidirectionalRun(Search& search, const Back& back, CheaperPaths paths)
      : search_(&search),
        back_(back),
        ahead_(search, paths),
        behind_(search),
        here_(ahead_.add_starts()),
        forward_only_(!back.is_trusted() || (paths == CheaperPaths::followed && !UnitCost<P>)) {
    if (here_ == no_node) behind_.add_root(back.goal(), 0);
  }

  std::optional<Status> step() {
    if constexpr (!Back::lists_children) {
      if (!forward_) return step(parents());
    }
    return step(typename Side::Children{});
  }

  [[nodiscard]] auto partial() const { return ahead_.partial(); }

 private:
  template <class List>
  std::optional<Status> step(const List& list) {
    Side& side = forward_ ? ahead_ : behind_;
    const Side& other = forward_ ? behind_ : ahead_;
    if (here_ != no_node) return prove(side, list, other);
    if (ahead_.size() == 0) return Status::unsolvable;
    if (!search_->proceed()) return Status::gave_up;
    return advance(side, list, other);
  }

  auto parents() {
    return [this](Search& search, const State& state, const auto* /*last*/, const auto& visit) {
      // Only uneven costs give a reason to look at a step from a state that is known.
      const auto wanted = [&](const State& parent) {
        return !search.interrupted() && (!UnitCost<P> || behind_.find(parent) == no_node);
      };
      back_.list_parents(state, wanted, [&](const State& parent, Cost cost) {
        visit(LastAction<P>{}, parent, cost, [&] { ++search.stats().generated; });
      });
    };
  }

  /// The sides share no state before this layer, so the first meeting has the fewest actions.
  template <class List>
  std::optional<Status> advance(Side& side, const List& list, const Side& other) {
    const auto meets = [&](const State& child) {
      static_cast<void>(back_.is_goal(child));
      return (there_ = other.find(child)) != no_node;
    };
    here_ = side.expand_next(meets, [](const State& /*child*/) {}, list);
    if (here_ != no_node || !side.layer_is_done()) return std::nullopt;

    if (search_->stopped_by()) return Status::gave_up;
    if (side.size() == 0) {
      if (forward_ || back_.is_trusted()) return Status::unsolvable;
      forward_ = forward_only_ = true;
      return std::nullopt;
    }
    side.begin_layer();
    forward_ = forward_only_ || ahead_.size() <= behind_.size();
    return raise_bound_of_layers(
        *search_,
        saturating_add(UnitCost<P> ? side.bound_after_layer() : side.bound(), other.bound()));
  }

  template <class List>
  [[gnu::noinline]] std::optional<Status> prove(Side& side, const List& list, const Side& other) {
    const auto trace = [&] {
      Retrace<P> path = retrace(*search_, ahead_, forward_ ? here_ : there_);
      if (there_ != no_node) join(path, behind_, forward_ ? there_ : here_);
      return path;
    };
    return fewest_.step(*search_, side, list, trace, other.bound());
  }

  Search* search_;
  Back back_;
  Side ahead_;
  Side behind_;
  NodeId here_;  // The meeting, on the side that came to it; or a start that is a goal.
  NodeId there_ = no_node;
  bool forward_only_;
  bool forward_ = true;
  FewestActions<Search> fewest_;
};

template <class Search, class Back>
using RestartingBidirectional = Restarting<Search, BidirectionalRun<Search, Back>, Back>;

template <class Search, class Goal, class Predecessors>
auto begin_run(Search& search, const Bidirectional<Goal, Predecessors>& strategy) {
  return begin_two_ended<RestartingBidirectional>(search, strategy);
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
