// One way to list a state's children, whichever form the problem takes.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"

namespace wend::detail {

/// The `add` that `successors` receives: fills in what a short form leaves out.
template <class P, class Visit>
class Add {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  static constexpr bool action_is_child = std::same_as<Action, State>;

 public:
  explicit Add(Visit& visit) : visit_(&visit) {}

  template <class Value = Cost>
    requires(!ActionIsChild<P>)
  void operator()(const Action& action, const State& child, Value cost) const {
    (*visit_)(action, child, checked_cost<Cost>(cost));
  }
  void operator()(const Action& action, const State& child) const
    requires(!action_is_child)
  {
    (*visit_)(action, child, Cost{1});
  }
  template <class Value = Cost>
    requires action_is_child
  void operator()(const State& child, Value cost) const {
    (*visit_)(child, child, checked_cost<Cost>(cost));
  }
  void operator()(const State& child) const
    requires action_is_child
  {
    (*visit_)(child, child, Cost{1});
  }

 private:
  Visit* visit_;
};

template <InPlace P>
constexpr typename P::Cost action_cost([[maybe_unused]] const P& problem,
                                       [[maybe_unused]] const typename P::State& state,
                                       [[maybe_unused]] const typename P::Action& action) {
  if constexpr (HasActionCost<P>) {
    return checked_cost<typename P::Cost>(problem.cost(state, action));
  } else {
    return 1;
  }
}

/// Calls `visit(action, child, cost)` for each child whose action passes `wanted`.
/// The child lives only as long as the call.
template <class P, class Wanted, class Visit>
void for_each_child(const P& problem, const typename P::State& state, Wanted&& wanted,
                    Visit&& visit) {
  using State = typename P::State;
  using Action = typename P::Action;
  if constexpr (HasSuccessors<P>) {
    auto filtered = [&](const Action& action, const State& child, typename P::Cost cost) {
      if (wanted(action)) visit(action, child, cost);
    };
    problem.successors(state, Add<P, decltype(filtered)>(filtered));
  } else {
    State child = state;
    problem.actions(state, [&](const Action& action) {
      if (!wanted(action)) return;
      const auto cost = action_cost(problem, state, action);
      problem.apply(child, action);
      visit(action, std::as_const(child), cost);
      problem.undo(child, action);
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
