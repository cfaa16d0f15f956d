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

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/strategies/stepping/frontier.hpp"
#include "wend/strategies/stepping/run.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

/// A reversible problem's predecessors are its successors.
struct SameBothWays {};

/// Whether a search can go back from the goal; if not, says why.
template <class P, class Goal, class Predecessors>
constexpr bool diagnose_way_back() {
  using State = typename P::State;
  using AddParent = Add<Signature<State, State, typename P::Cost, AddForm::children>>;
  constexpr bool listed = !std::same_as<Predecessors, SameBothWays>;
  constexpr bool goal = std::is_constructible_v<State, const Goal&>;
  constexpr bool reversible = listed || Reversible<P>;
  constexpr bool callable =
      !listed || std::is_invocable_v<const Predecessors&, const State&, AddParent&>;
  static_assert(goal, "wend: the strategy's first argument must be the goal, as a State");
  static_assert(!goal || reversible,
                "wend: the problem needs `Action inverse(Action) const`, or else give the strategy "
                "{goal, predecessors}");
  static_assert(!goal || callable,
                "wend: predecessors must take (const State&, auto add) and call add for each "
                "parent, not return them");
  return goal && reversible && callable;
}

/// The mirror image of a problem, as `Frontier` needs it. The user's list says which states to
/// look at, but the problem says whether each has an action to its child, and what that costs, so
/// that no bound rests on a cost that the list left out.
template <class P, class Predecessors>
class Backward {
 public:
  using State = typename P::State;
  using Action = State;
  using Cost = typename P::Cost;
  static constexpr bool action_is_child = true;

  Backward(Budget& budget, const P& problem, const Predecessors& predecessors)
      : budget_(&budget), problem_(&problem), predecessors_(&predecessors) {}

  /// Whether a predecessor had no action to its state: a wall, or a mistake in the list.
  [[nodiscard]] bool listed_too_many() const { return listed_too_many_; }

  template <class AddParent>
  void successors(const State& state, AddParent add) const {
    auto check = [&](const State& parent, const State& /*same*/, Cost /*claimed*/) {
      if constexpr (UnitCost<P>) {
        add(parent);
      } else if (!budget_->interrupted()) {
        const auto step =
            cheapest_action(*problem_, key_of(*problem_, parent), key_of(*problem_, state));
        if (step) add(parent, step->second);
        listed_too_many_ |= !step;
      }
    };
    Add<SignatureOf<Backward>, decltype(check)> add_checked(check);
    (*predecessors_)(state, add_checked);
  }

 private:
  Budget* budget_;
  const P* problem_;
  const Predecessors* predecessors_;
  mutable bool listed_too_many_ = false;
};

template <class Search, class Predecessors>
class BidirectionalRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  static constexpr bool listed = !std::same_as<Predecessors, SameBothWays>;
  using Moves = std::conditional_t<listed, Backward<P, Predecessors>, P>;

 public:
  /// A meeting does not say whether a path with more actions is within the cost limit, so to
  /// follow cheaper paths it searches forward only.
  BidirectionalRun(Search& search, CheaperPaths paths, const State& goal,
                   const Predecessors& predecessors)
      : search_(&search),
        backward_(search, search.problem(), predecessors),
        ahead_(search, search.problem(), paths),
        behind_(search, moves_back()),
        at_goal_(ahead_.add_starts()),
        forward_only_(paths == CheaperPaths::followed && !UnitCost<P>) {
    if (!search.problem().is_goal(goal)) fail(Error("the state to search back from is not a goal"));
    if (at_goal_ == no_node) behind_.add_root(goal, 0);
  }

  std::optional<Status> step() {
    if (at_goal_ != no_node) return ahead_.offer(at_goal_);
    if (joined_) {
      return forward_ ? ahead_.prove(behind_.bound(), rounding_)
                      : behind_.prove(ahead_.bound(), rounding_);
    }
    if (ahead_.size() == 0) return Status::unsolvable;
    if (!search_->proceed()) return Status::gave_up;
    return forward_ ? advance(ahead_, behind_) : advance(behind_, ahead_);
  }

  [[nodiscard]] auto partial() const { return ahead_.partial(); }

 private:
  [[nodiscard]] const Moves& moves_back() const {
    if constexpr (listed) {
      return backward_;
    } else {
      return search_->problem();
    }
  }

  /// The sides share no state before this layer, so the first meeting has the fewest actions.
  template <class Side, class Other>
  std::optional<Status> advance(Side& side, const Other& other) {
    NodeId there = no_node;
    const auto meets = [&](const State& child) { return (there = other.find(child)) != no_node; };
    if (const NodeId here = side.expand_next(meets, [](const State& /*child*/) {});
        here != no_node) {
      const Status ending = forward_ ? join(here, there) : join(there, here);
      joined_ = ending == Status::solved;
      return joined_ ? std::nullopt : std::optional(ending);
    }
    if (!side.layer_is_done()) return std::nullopt;
    if (search_->stopped_by()) return Status::gave_up;
    if (side.size() == 0) {
      // A list that names wrong states may lack right ones, so its end proves nothing.
      if (forward_ || !backward_.listed_too_many()) return Status::unsolvable;
      forward_ = forward_only_ = true;
      return std::nullopt;
    }
    side.begin_layer();
    forward_ = forward_only_ || ahead_.size() <= behind_.size();
    return raise_bound_of_layers(
        *search_,
        saturating_add(UnitCost<P> ? side.bound_after_layer() : side.bound(), other.bound()));
  }

  Status join(NodeId ahead, NodeId behind) {
    Route<Action> route = ahead_.route(ahead);
    PathCost<Cost> cost = ahead_.price_of(ahead, route);
    for (NodeId next = 0; (next = behind_.parent(behind)) != no_node; behind = next) {
      auto step = cheapest_action(search_->problem(), behind_[behind].state, behind_[next].state);
      if (!step) fail(Error("a predecessor has no action that leads to its state"));
      route.actions.push_back(std::move(step->first));
      cost = cost.plus(step->second);
    }
    rounding_ = cost.rounding();
    return offer_route(*search_, std::move(route), cost.sum);
  }

  Search* search_;
  Backward<P, Predecessors> backward_;
  Frontier<Search, Record::nodes> ahead_;
  Frontier<Search, Record::nodes, Moves> behind_;
  NodeId at_goal_;
  Cost rounding_ = 0;
  bool forward_only_;
  bool forward_ = true;
  bool joined_ = false;
};

}  // namespace detail

template <class Goal, class Predecessors = detail::SameBothWays>
struct Bidirectional {
  /// `goal` must be the only state for which `is_goal` holds. `predecessors(state, add)` calls
  /// `add(parent)` or `add(parent, cost)` for each state with an action that leads to `state`.
  /// The costs that count are those of the problem's own actions.
  explicit Bidirectional(Goal target, Predecessors parents = {})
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
    using State = typename P::State;
    if constexpr (!detail::diagnose_keys<P>() ||
                  !detail::diagnose_way_back<P, Goal, Predecessors>()) {
      return detail::NoRun<Search>{};
    } else {
      using Run = detail::BidirectionalRun<Search, Predecessors>;
      return detail::WithinMaxCost<Search, Run, State, const Predecessors&>(
          search, static_cast<State>(goal), predecessors);
    }
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
