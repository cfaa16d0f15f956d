#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/search.hpp"
#include "wend/core/successors.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

/// Makes the action and gives its cost, or gives nothing if it is not legal in this state.
/// Of several equal actions, the cheapest counts.
template <Problem P>
std::optional<typename P::Cost> try_apply(const P& problem, typename P::State& state,
                                          const typename P::Action& action) {
  using Action = typename P::Action;
  std::optional<typename P::Cost> cheapest;
  constexpr bool compared = requires { action == action; };
  static_assert(compared, "wend: the Action needs `operator==`");
  if constexpr (!compared) {
    return std::nullopt;
  } else if constexpr (InPlace<P>) {
    for_each_action(
        problem, state, [&](const Action& other) { return other == action; },
        [&](const Action& /*action*/, typename P::Cost cost) { cheapest = cost; });
    if (!cheapest) return std::nullopt;
    problem.apply(state, action);
  } else {
    std::optional<typename P::State> next;
    for_each_child(problem, state, [&](const Action& other, const auto& child, auto cost) {
      if (!(other == action) || (cheapest && *cheapest <= cost)) return;
      cheapest = cost;
      next = child;
    });
    if (next) state = std::move(*next);
  }
  return cheapest;
}

}  // namespace detail

/// Calls `visit(state)` for the start and after each action, holding one state at a time, and
/// returns the last. Throws `Error` at an action that is not legal.
template <Problem P, class Visit>
typename P::State replay(const P& problem, typename P::State state,
                         std::span<const typename P::Action> actions, Visit&& visit) {
  visit(std::as_const(state));
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (!detail::try_apply(problem, state, actions[i])) {
      detail::fail(
          Error("action " + std::to_string(i + 1) + " is not legal in the state that it meets"));
    }
    visit(std::as_const(state));
  }
  return state;
}

/// The start, and the state after each action.
template <Problem P>
std::vector<typename P::State> replay(const P& problem, const typename P::State& start,
                                      std::span<const typename P::Action> actions) {
  std::vector<typename P::State> states;
  states.reserve(actions.size() + 1);
  replay(problem, start, actions, [&](const auto& state) { states.push_back(state); });
  return states;
}

/// Follows the solution, or where there is none the partial path.
template <Problem P>
std::vector<typename P::State> replay(const P& problem, const typename P::State& start,
                                      const ResultOf<P>& result) {
  return replay(problem, start, std::span(result ? result.actions : result.partial));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
