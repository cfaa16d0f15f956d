// Problems from two callables: one lists a state's children, and the other tests for a goal.
#pragma once

#include "wend/system/hide_macros.inc"

#include <type_traits>
#include <utility>

#include "wend/core/add.hpp"

namespace wend {
namespace detail {

template <class Types, class Successors, class IsGoal>
class LambdaProblem {
 public:
  using State = typename Types::State;
  using Action = typename Types::Action;
  using Cost = typename Types::Cost;
  static constexpr AddForm form = Types::form;
  static constexpr bool action_is_child = form == AddForm::children;

  LambdaProblem(Successors list, IsGoal test)
      : successors_(std::move(list)), is_goal_(std::move(test)) {}

  template <class Add>
  void successors(const State& state, Add add) const {
    successors_(state, add);
  }
  [[nodiscard]] bool is_goal(const State& state) const { return is_goal_(state); }

 private:
  Successors successors_;
  IsGoal is_goal_;
};

/// Takes the place of a problem that cannot be compiled, once a `static_assert` has said why.
template <class Types>
struct NoProblem : Types {
  template <class Add>
  void successors(const typename Types::State& /*state*/, Add /*add*/) const {}
  [[nodiscard]] bool is_goal(const typename Types::State& /*state*/) const { return false; }
};

/// Whether the callables can make a problem; if not, says why.
template <class Types, class Successors, class IsGoal>
constexpr bool diagnose_callables() {
  using State = const typename Types::State&;
  using Adder = Add<Types>&;
  if constexpr (std::is_invocable_v<const Successors&, State, Adder>) {
    using Returned = std::invoke_result_t<const Successors&, State, Adder>;
    constexpr bool returned = requires { std::declval<Returned>().begin(); };
    constexpr bool goal = std::is_invocable_r_v<bool, const IsGoal&, State>;
    static_assert(!returned, "wend: successors does not return the children: call add for each");
    static_assert(goal, "wend: the goal test must take a const State& and return a bool");
    return !returned && goal;
  } else {
    constexpr bool changes = std::is_invocable_v<Successors&, State, Adder>;
    constexpr bool swapped = std::is_invocable_v<const IsGoal&, State, Adder>;
    static_assert(!changes, "wend: successors must not be a mutable lambda: capture by reference");
    static_assert(changes || !swapped,
                  "wend: the arguments are swapped: successors comes first, then the goal test");
    static_assert(changes || swapped,
                  "wend: successors must take (const State&, auto add) and call add for each "
                  "child, not return them");
    return false;
  }
}

}  // namespace detail

/// A problem from two callables. `successors(state, add)` calls `add(child)` or
/// `add(child, cost)`. An action is the state that it leads to, so a result's actions are the
/// path without its start.
template <class State, class Cost = int, class Successors, class IsGoal>
auto make_problem(Successors successors, IsGoal is_goal) {
  using Types = detail::Signature<State, State, Cost, detail::AddForm::children>;
  if constexpr (detail::diagnose_callables<Types, Successors, IsGoal>()) {
    return detail::LambdaProblem<Types, Successors, IsGoal>(std::move(successors),
                                                            std::move(is_goal));
  } else {
    return detail::NoProblem<Types>{};
  }
}

/// The same with actions of the user's own, such as names: `successors(state, add)` calls
/// `add(action, child)` or `add(action, child, cost)`.
template <class State, class Action, class Cost = int, class Successors, class IsGoal>
auto make_problem_with_actions(Successors successors, IsGoal is_goal) {
  using Types = detail::Signature<State, Action, Cost, detail::AddForm::actions>;
  if constexpr (detail::diagnose_callables<Types, Successors, IsGoal>()) {
    return detail::LambdaProblem<Types, Successors, IsGoal>(std::move(successors),
                                                            std::move(is_goal));
  } else {
    return detail::NoProblem<Types>{};
  }
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
