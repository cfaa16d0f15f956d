// One way to list the actions that lead to a state.
#pragma once

#include <concepts>

#include "wend/strategies/bidirectional.hpp"

namespace wend::detail {

/// Calls `visit(action, parent, cost)` for each parent that passes `wanted`. The user's list says
/// where to look, and the problem says what the step costs. False if the list named a state with no
/// action to this one.
template <class P, class Predecessors, class Wanted, class Visit>
bool for_each_parent(const P& problem, [[maybe_unused]] const Predecessors& predecessors,
                     const typename P::State& state, const Wanted& wanted, const Visit& visit) {
  using State = typename P::State;
  using Cost = typename P::Cost;
  bool is_right = true;
  if constexpr (std::same_as<Predecessors, SameBothWays>) {
    for_each_child(problem, state, [&](const auto& action, const State& parent, Cost cost) {
      if (wanted(parent)) visit(problem.inverse(action), parent, cost);
    });
  } else {
    auto check = [&](const State& parent, const State& /*same*/, Cost /*claimed*/) {
      if (!wanted(parent)) return;
      const auto step = cheapest_action(problem, key_of(problem, parent), key_of(problem, state));
      if (step) visit(step->first, parent, step->second);
      is_right &= step.has_value();
    };
    Add<Signature<State, State, Cost, AddForm::children>, decltype(check)> add(check);
    predecessors(state, add);
  }
  return is_right;
}

}  // namespace wend::detail
