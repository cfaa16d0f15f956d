#pragma once

#include <utility>

namespace wend {
namespace detail {

template <class S, class C, class Successors, class IsGoal>
class LambdaProblem {
 public:
  using State = S;
  using Action = S;
  using Cost = C;
  static constexpr bool action_is_child = true;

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

}  // namespace detail

/// A problem from two callables. `successors(state, add)` calls `add(child)` or
/// `add(child, cost)`. An action is the state that it leads to, so a result's actions are the
/// path without its start.
template <class State, class Cost = int, class Successors, class IsGoal>
auto make_problem(Successors successors, IsGoal is_goal) {
  return detail::LambdaProblem<State, Cost, Successors, IsGoal>(std::move(successors),
                                                                std::move(is_goal));
}

}  // namespace wend
