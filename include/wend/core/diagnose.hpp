// Compile errors that name what a problem lacks. Each check is also a condition, so that a caller
// can leave out the code that would bury the message under further errors.
#pragma once

#include <concepts>
#include <type_traits>

#include "wend/core/add.hpp"
#include "wend/core/concepts.hpp"

namespace wend::detail {

/// Stands in for a type that the problem does not name, so that the call still reaches its check.
struct Missing {
  Missing() = default;
  template <class T>
  Missing(const T& /*anything*/) {}
};

template <class P>
concept NamesState = requires { typename P::State; };
template <class P>
concept NamesAction = requires { typename P::Action; };
template <class P>
concept NamesCost = requires { requires std::is_arithmetic_v<typename P::Cost>; };
template <class P>
concept NamesActionCost = std::is_member_function_pointer_v<decltype(&P::cost)>;

template <class P>
struct TypesOf {
  using State = Missing;
  using Action = Missing;
  using Cost = int;
};

template <class P>
  requires NamesState<P> && NamesAction<P> && NamesCost<P>
struct TypesOf<P> {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
};

template <class P>
using StateOf = typename TypesOf<P>::State;

/// Never called. Compiling it checks the problem's calls of `add` here, where the compiler's trace
/// is short, before a strategy meets them.
template <class P>
void check_calls_of_add(const P& problem, const typename P::State& state) {
  if constexpr (HasSuccessors<P>) problem.successors(state, Add<SignatureOf<P>>());
  if constexpr (InPlace<P>) problem.actions(state, AddAction<typename P::Action>());
}

template <class P>
concept ReturnsSuccessors =
    requires(const P& problem, const typename P::State& state) { problem.successors(state); };

template <class P>
concept HasFractionalCost =
    requires(const P& problem, const typename P::State& state, typename P::Action action) {
      requires std::floating_point<std::remove_cvref_t<decltype(problem.cost(state, action))>>;
    };

// The conditions are copied into plain constants, since compilers explain a failed concept at
// length.
template <class P>
constexpr bool diagnose_problem() {
  constexpr bool state = NamesState<P>;
  constexpr bool action = NamesAction<P>;
  constexpr bool cost = NamesCost<P>;
  static_assert(state, "wend: the problem needs `using State = ...;`");
  static_assert(action, "wend: the problem needs `using Action = ...;`");
  static_assert(cost, "wend: the problem needs `using Cost = ...;`, an arithmetic type");
  if constexpr (state && action && cost) {
    constexpr bool copyable = std::copyable<typename P::State> && std::copyable<typename P::Action>;
    constexpr bool goal = HasGoalTest<P>;
    constexpr bool listed = HasSuccessors<P>;
    constexpr bool actions = HasActions<P>;
    constexpr bool apply = HasApply<P>;
    constexpr bool undo = HasUndo<P>;
    constexpr bool in_place = !listed && (actions || apply || undo);
    static_assert(copyable, "wend: the problem's State and Action must be copyable");
    static_assert(goal, "wend: the problem needs `bool is_goal(const State&) const`");
    constexpr bool returned = !listed && !in_place && ReturnsSuccessors<P>;
    static_assert(!returned,
                  "wend: successors does not return the children: write `void successors(const "
                  "State&, auto add) const`, and call add(action, child) for each");
    static_assert(listed || in_place || returned,
                  "wend: the problem needs `void successors(const State&, auto add) const`");
    static_assert(!in_place || actions,
                  "wend: the problem needs `void actions(const State&, auto add) const`");
    static_assert(!in_place || apply, "wend: the problem needs `void apply(State&, Action) const`");
    static_assert(!in_place || undo, "wend: the problem needs `void undo(State&, Action) const`");
    // Passing over such a member would make every action cost 1, and the answers wrong.
    constexpr bool priced = !InPlace<P> || !NamesActionCost<P> || HasActionCost<P>;
    static_assert(priced,
                  "wend: the problem's cost must be `Cost cost(const State&, Action) const`");
    constexpr bool truncated =
        InPlace<P> && HasFractionalCost<P> && std::integral<typename P::Cost>;
    static_assert(!truncated, "wend: a floating-point cost needs a floating-point Cost");
    static_cast<void>(&check_calls_of_add<P>);
  }
  return Problem<P>;
}

template <class H, class P>
constexpr bool diagnose_heuristic() {
  constexpr bool callable = Heuristic<H, P>;
  static_assert(callable, "wend: the heuristic needs `Cost operator()(const State&) const`");
  return callable;
}

}  // namespace wend::detail
