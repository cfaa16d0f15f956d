// The one way to list the states that lead to a state.
#pragma once

#include <concepts>
#include <type_traits>

#include "wend/core/successors.hpp"
#include "wend/strategies/stepping/route.hpp"

namespace wend::detail {

/// In place of a list of predecessors: the problem is `Reversible`, or has its own.
struct SameBothWays {};

/// The `add` that a list of predecessors receives.
template <class P, class Visit = const AnyAdd>
using AddParent =
    Add<Signature<typename P::State, typename P::State, typename P::Cost, AddForm::children>,
        Visit>;

/// Whether a search can go back from the goal; if not, says why.
template <class P, class Goal, class Predecessors>
constexpr bool diagnose_way_back() {
  using State = typename P::State;
  constexpr bool listed = !std::same_as<Predecessors, SameBothWays>;
  constexpr bool goal = std::is_constructible_v<State, const Goal&>;
  constexpr bool reversible = listed || Reversible<P> || HasPredecessors<P>;
  constexpr bool callable =
      !listed || std::is_invocable_v<const Predecessors&, const State&, AddParent<P>&>;
  static_assert(goal, "wend: the strategy's first argument must be the goal, as a State");
  static_assert(!goal || reversible,
                "wend: the problem needs `Action inverse(Action) const`, or else give the strategy "
                "{goal, predecessors}");
  static_assert(!goal || callable,
                "wend: predecessors must take (const State&, auto add) and call add for each "
                "parent, not return them");
  return goal && reversible && callable;
}

template <class P, class Predecessors>
inline constexpr ParentSource parent_source =
    !std::same_as<Predecessors, SameBothWays> ? ParentSource::list
    : Reversible<P>                           ? ParentSource::inverse
                                              : ParentSource::priced;

/// Calls `visit(parent, cost)` for each parent that passes `wanted`. A list that is not the
/// problem's own only says where to look, and the problem says what the step costs. False if the
/// list named a state with no action to this one.
template <class P, class Predecessors, class Wanted, class Visit>
bool for_each_parent(const P& problem, [[maybe_unused]] const Predecessors& predecessors,
                     const typename P::State& state, const Wanted& wanted, const Visit& visit) {
  using State = typename P::State;
  constexpr bool listed = !std::same_as<Predecessors, SameBothWays>;
  bool is_right = true;
  auto take = [&](const auto& /*action*/, const State& parent,
                  [[maybe_unused]] typename P::Cost cost) {
    if (!wanted(parent)) return;
    if constexpr (listed) {
      const auto step = step_cost(problem, parent, state);
      if (step) visit(parent, *step);
      is_right &= step.has_value();
    } else {
      visit(parent, cost);
    }
  };
  AddParent<P, decltype(take)> add(take);
  if constexpr (listed) {
    predecessors(state, add);
  } else if constexpr (Reversible<P>) {
    for_each_child(problem, state, take);
  } else {
    problem.predecessors(state, add);
  }
  return is_right;
}

}  // namespace wend::detail
