// One way to list a state's children, whichever form the problem takes.
#pragma once

#include <type_traits>
#include <utility>

#include "wend/core/add.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"

// For a lambda in a hot loop, where no standard attribute can stand.
#ifdef __GNUC__
#define WEND_DETAIL_INLINE __attribute__((always_inline))
#else
#define WEND_DETAIL_INLINE
#endif

namespace wend::detail {

/// An action's cost as the problem gives it, which may be infinite.
template <InPlace P>
constexpr auto given_cost([[maybe_unused]] const P& problem,
                          [[maybe_unused]] const typename P::State& state,
                          [[maybe_unused]] const typename P::Action& action) {
  if constexpr (HasActionCost<P>) {
    const auto cost = problem.cost(state, action);
    if constexpr (UnitCost<P>) {
      if (!is_infinite(cost)) expect_unit_cost(checked_cost<typename P::Cost>(cost));
    }
    return cost;
  } else {
    return typename P::Cost{1};
  }
}

/// The cost of an action that `for_each_action` has listed.
template <InPlace P>
constexpr typename P::Cost action_cost(const P& problem, const typename P::State& state,
                                       const typename P::Action& action) {
  return checked_cost<typename P::Cost>(given_cost(problem, state, action));
}

/// Calls `visit(action, cost)` for each action that passes `wanted` and has a finite cost.
/// `visit` may change the state, if it restores it.
template <InPlace P, class Wanted, class Visit>
[[gnu::always_inline]] inline void for_each_action(const P& problem, const typename P::State& state,
                                                   Wanted&& wanted, Visit&& visit) {
  auto priced = [&](const typename P::Action& action) WEND_DETAIL_INLINE {
    if (!wanted(action)) return;
    const auto cost = given_cost(problem, state, action);
    if (!is_infinite(cost)) visit(action, checked_cost<typename P::Cost>(cost));
  };
  problem.actions(state, AddAction<typename P::Action, decltype(priced)>(priced));
}

template <InPlace P, class Visit>
void for_each_action(const P& problem, const typename P::State& state, Visit&& visit) {
  for_each_action(problem, state, [](const typename P::Action& /*action*/) { return true; }, visit);
}

/// Calls `visit(action, child, cost)` for each child whose action passes `wanted` and has a finite
/// cost. The child lives only as long as the call.
template <class P, class Wanted, class Visit>
void for_each_child(const P& problem, const typename P::State& state, Wanted&& wanted,
                    Visit&& visit) {
  using State = typename P::State;
  using Action = typename P::Action;
  if constexpr (HasSuccessors<P>) {
    auto filtered = [&](const Action& action, const State& child, typename P::Cost cost) {
      if (wanted(action)) visit(action, child, cost);
    };
    problem.successors(state, Add<SignatureOf<P>, decltype(filtered)>(filtered));
  } else {
    // Not by `for_each_action`: g++ does not flatten what lies beyond a forced inlining.
    State child = state;
    problem.actions(state, [&]<class Given = Action>(const Given& given, const auto&... more) {
      if constexpr (diagnose_action<Action, Given, std::remove_cvref_t<decltype(more)>...>()) {
        const Action& action = narrow<Action>(given, action_too_large);
        if (!wanted(action)) return;
        const auto cost = given_cost(problem, state, action);
        if (is_infinite(cost)) return;
        problem.apply(child, action);
        visit(action, std::as_const(child), checked_cost<typename P::Cost>(cost));
        problem.undo(child, action);
      }
    });
  }
}

template <class P, class Visit>
void for_each_child(const P& problem, const typename P::State& state, Visit&& visit) {
  for_each_child(problem, state, [](const typename P::Action& /*action*/) { return true; }, visit);
}

/// Whether `action` takes back `last`, which is null at a start.
template <class P>
constexpr bool undoes([[maybe_unused]] const P& problem,
                      [[maybe_unused]] const typename P::Action& action,
                      [[maybe_unused]] const typename P::Action* last) {
  if constexpr (Reversible<P>) {
    return last != nullptr && action == problem.inverse(*last);
  } else {
    return false;
  }
}

/// The one rule of the searches that keep no record of states: skip the move back, and what the
/// problem says need not follow. A search with a record must not use it, since it enters a state by
/// one action alone.
template <class P>
constexpr bool is_worth_trying(const P& problem, const typename P::Action& last,
                               const typename P::Action& next) {
  if constexpr (PrunesOrders<P>) {
    if (!problem.may_follow(last, next)) return false;
  }
  return !undoes(problem, next, &last);
}

/// Whether the problem itself says that no goal can be reached from the state.
template <class P>
bool is_hopeless([[maybe_unused]] const P& problem,
                 [[maybe_unused]] const typename P::State& state) {
  if constexpr (Prechecked<P>) {
    return !problem.is_solvable(state);
  } else {
    return false;
  }
}

}  // namespace wend::detail
