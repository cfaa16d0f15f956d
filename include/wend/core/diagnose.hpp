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

template <class P>
concept UsableMayFollow = requires(const P& problem, const typename P::Action& action) {
  { problem.may_follow(action, action) } -> std::convertible_to<bool>;
};

template <class P, class S = typename P::State, class A = typename P::Action>
struct OptionalMembers {
  // Each is absent, or can be used. Within one `requires`, the second test is made only if needed.
  static constexpr bool cost = requires {
    requires !InPlace<P> || HasActionCost<P> || ClaimsUnitCost<P> || !NamesActionCost<P>;
  };
  static constexpr bool unit_cost = requires { requires StatesUnitCost<P> || !NamesUnitCost<P>; };
  static constexpr bool rank =
      requires { requires Rankable<P> || !(NamesRank<P, S, A> || NamesStateCount<P, S, A>); };
  static constexpr bool unrank = requires { requires Unrankable<P> || !NamesUnrank<P, S, A>; };
  static constexpr bool inverse = requires { requires Reversible<P> || !NamesInverse<P, S, A>; };
  static constexpr bool pack =
      requires { requires Packable<P> || !(NamesPack<P, S, A> || NamesUnpack<P, S, A>); };
  static constexpr bool is_solvable =
      requires { requires Prechecked<P> || !NamesIsSolvable<P, S, A>; };
  static constexpr bool revision = requires { requires Revised<P> || !NamesRevision<P, S, A>; };
  static constexpr bool may_follow =
      requires { requires UsableMayFollow<P> || !NamesMayFollow<P, S, A>; };
  static constexpr bool predecessors =
      requires { requires HasPredecessors<P> || !NamesPredecessors<P, S, A>; };
  static constexpr bool hash_change =
      requires { requires IncrementallyHashed<P> || !NamesHashChange<P, S, A>; };
};

/// A member that has one of wend's names, and that wend cannot use, is a slip.
template <class P>
constexpr void diagnose_optional_members() {
  using Fine = OptionalMembers<P>;
  static_assert(
      Fine::cost,
      "wend: the problem's cost must be a public `Cost cost(const State&, Action) const`");
  static_assert(Fine::unit_cost, "wend: write `static constexpr bool unit_cost = true`");
  static_assert(Fine::rank,
                "wend: ranks need both `std::uint64_t rank(const State&) const` and "
                "`std::uint64_t state_count() const`");
  static_assert(!Fine::rank || Fine::unrank,
                "wend: unrank must be `State unrank(std::uint64_t) const`, beside rank");
  static_assert(Fine::inverse,
                "wend: inverse must be `Action inverse(Action) const`, with `==` on actions");
  static_assert(Fine::pack,
                "wend: packing needs both `Packed pack(const State&) const` and "
                "`State unpack(Packed) const`");
  static_assert(Fine::is_solvable,
                "wend: is_solvable must be `bool is_solvable(const State&) const`");
  static_assert(Fine::revision, "wend: revision must be `std::uint64_t revision() const`");
  static_assert(Fine::may_follow,
                "wend: may_follow must be `bool may_follow(Action last, Action next) const`");
  static_assert(Fine::predecessors,
                "wend: predecessors must be `void predecessors(const State&, auto add) const`");
  static_assert(!Fine::inverse || Fine::hash_change,
                "wend: hash_change must be `std::uint64_t hash_change(const State&, Action) "
                "const`, beside actions, apply, undo and inverse");
}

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
    diagnose_optional_members<P>();
    constexpr bool truncated =
        InPlace<P> && HasFractionalCost<P> && std::integral<typename P::Cost>;
    static_assert(!truncated, "wend: a floating-point cost needs a floating-point Cost");
    static_cast<void>(&check_calls_of_add<P>);
  }
  return Problem<P>;
}

struct AnyAction {
  template <class Action>
  operator Action() const;
};

/// An `after` that takes another type of action is for another form of the problem, and no slip.
template <class H, class P>
concept HasUnusableAfter =
    !Incremental<H, P> && NamesAfter<H, typename P::State, typename P::Action> &&
    !requires(const H& heuristic, const typename P::State& state, typename P::Cost estimate) {
      { heuristic.after(state, AnyAction{}, estimate) } -> std::convertible_to<typename P::Cost>;
    };

template <class H, class P>
constexpr bool diagnose_heuristic() {
  constexpr bool callable = Heuristic<H, P>;
  static_assert(callable, "wend: the heuristic needs `Cost operator()(const State&) const`");
  constexpr bool unusable = callable && HasUnusableAfter<H, P>;
  static_assert(
      !unusable,
      "wend: the heuristic's after must be `Cost after(const State&, Action, Cost) const`");
  return callable;
}

}  // namespace wend::detail
