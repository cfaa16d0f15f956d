// What a problem must give, and the optional members that let strategies do better.
// One of the right name that cannot be used does not compile. A misspelt one picks the slow path,
// so static_assert these beside a model.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace wend {
namespace detail {

/// Stands in for `add` when a concept asks whether a member can be called.
struct AnyAdd {
  template <class... Args>
  void operator()(Args&&... /*unused*/) const {}
};

template <class P>
concept HasGoalTest = requires(const P& problem, const typename P::State& state) {
  { problem.is_goal(state) } -> std::convertible_to<bool>;
};

template <class P>
concept HasSuccessors = requires(const P& problem, const typename P::State& state) {
  problem.successors(state, AnyAdd{});
};

template <class P>
concept HasActions = requires(const P& problem, const typename P::State& state) {
  problem.actions(state, AnyAdd{});
};

template <class P>
concept HasApply = requires(const P& problem, typename P::State& state, typename P::Action action) {
  problem.apply(state, action);
};

template <class P>
concept HasUndo = requires(const P& problem, typename P::State& state, typename P::Action action) {
  problem.undo(state, action);
};

template <class P>
concept HasActionCost =
    requires(const P& problem, const typename P::State& state, typename P::Action action) {
      { problem.cost(state, action) } -> std::convertible_to<typename P::Cost>;
    };

/// Has `static constexpr bool unit_cost`, true or false.
template <class P>
concept StatesUnitCost = std::same_as<decltype(&P::unit_cost), const bool*> &&
                         requires { typename std::bool_constant<P::unit_cost>; };

template <class P>
concept ClaimsUnitCost = StatesUnitCost<P> && P::unit_cost;

/// An action is the state that it leads to, as in `make_problem`, so a node need not store both.
template <class P>
concept ActionIsChild = requires { requires P::action_is_child; };

// Whether a type has a member of some name, even one that wend cannot call. The public concepts say
// what it can call; the difference is a slip, which `diagnose.hpp` reports.

template <class Pointer>
concept PointsToFunction = std::is_member_function_pointer_v<Pointer> ||
                           std::is_function_v<std::remove_pointer_t<Pointer>>;

/// A public function, const or not. A template or an overloaded one has no address, so it is tried
/// with the likely arguments. Data and private members are the type's own business.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define WEND_DETAIL_NAMED(Concept, name)                                                     \
  template <class T, class State, class Action>                                              \
  concept Concept =                                                                          \
      PointsToFunction<decltype(&T::name)> || requires(T& t) { t.name(); } ||                \
      requires(T& t, State& s) { t.name(s); } || requires(T& t, Action& a) { t.name(a); } || \
      requires(T& t, Action& a) { t.name(a, a); } ||                                         \
      requires(T& t, State& s, Action& a) { t.name(s, a); } ||                               \
      requires(T& t, State& s, Action& a) { t.name(s, a, 0); }

WEND_DETAIL_NAMED(NamesAfter, after);
WEND_DETAIL_NAMED(NamesCostFunction, cost);
WEND_DETAIL_NAMED(NamesHashChange, hash_change);
WEND_DETAIL_NAMED(NamesInverse, inverse);
WEND_DETAIL_NAMED(NamesIsSolvable, is_solvable);
WEND_DETAIL_NAMED(NamesMayFollow, may_follow);
WEND_DETAIL_NAMED(NamesPack, pack);
WEND_DETAIL_NAMED(NamesPredecessors, predecessors);
WEND_DETAIL_NAMED(NamesRank, rank);
WEND_DETAIL_NAMED(NamesRevision, revision);
WEND_DETAIL_NAMED(NamesStateCount, state_count);
WEND_DETAIL_NAMED(NamesUnpack, unpack);
WEND_DETAIL_NAMED(NamesUnrank, unrank);
#undef WEND_DETAIL_NAMED
// NOLINTEND(bugprone-macro-parentheses)

/// Anything public named `unit_cost`, but for a number in each object, which is a price per unit.
template <class P>
concept NamesUnitCost =
    requires { &P::unit_cost; } && (!std::is_member_object_pointer_v<decltype(&P::unit_cost)> ||
                                    std::is_same_v<std::remove_cv_t<decltype(P::unit_cost)>, bool>);

struct WithCost {
  int cost;
};
template <class P>
struct BesideCost : P, WithCost {};

/// To pass over a `cost` gives wrong answers, so a member of any kind counts, private ones too: it
/// makes the name ambiguous in a class that has another base with that name.
template <class P>
concept NamesActionCost =
    (!std::is_final_v<P> && !requires { &BesideCost<P>::cost; }) ||
    (std::is_final_v<P> &&
     (requires { &P::cost; } || NamesCostFunction<P, typename P::State, typename P::Action>));

}  // namespace detail

/// `actions(state, add)` calls `add(action)` for each legal action; `apply(state, action)` makes
/// it and `undo(state, action)` takes it back. An action costs `cost(state, action)`, else 1.
/// `add` may change the state and call `actions` again, but restores the state before it returns.
template <class P>
concept InPlace = detail::HasActions<P> && detail::HasApply<P> && detail::HasUndo<P>;

/// A problem is `InPlace`, or has `successors(state, add)`, which calls
/// `add(action, child, cost)`. The cost may be left out when it is 1. Where `Action` is `State`,
/// `add(child)` makes the child its own action. An action of infinite cost is no action.
template <class P>
concept Problem = std::copyable<typename P::State> && std::copyable<typename P::Action> &&
                  std::is_arithmetic_v<typename P::Cost> && detail::HasGoalTest<P> &&
                  (detail::HasSuccessors<P> || InPlace<P>);

/// Every action is known to cost 1: an `InPlace` problem without `cost`, or any problem with
/// `static constexpr bool unit_cost = true`.
template <class P>
concept UnitCost = (InPlace<P> && !detail::HasActionCost<P>) || detail::ClaimsUnitCost<P>;

/// `inverse(action)` leads back from the child to its parent, at the same cost.
template <class P>
concept Reversible = requires(const P& problem, typename P::Action action) {
  { problem.inverse(action) } -> std::convertible_to<typename P::Action>;
  { action == action } -> std::convertible_to<bool>;
};

/// `may_follow(last, next)` is false where some other order of actions does as well. For every
/// path, it must allow one between the same states that is no dearer and has no more actions.
template <class P>
concept PrunesOrders = requires(const P& problem, typename P::Action action) {
  { problem.may_follow(action, action) } -> std::convertible_to<bool>;
};

/// `pack(state)` gives a small value that `unpack` turns back into the state.
template <class P>
concept Packable = requires(const P& problem, const typename P::State& state) {
  { problem.unpack(problem.pack(state)) } -> std::convertible_to<typename P::State>;
};

/// `rank(state)` is below `state_count()`, and differs between any two states.
template <class P>
concept Rankable = requires(const P& problem, const typename P::State& state) {
  { problem.rank(state) } -> std::convertible_to<std::uint64_t>;
  { problem.state_count() } -> std::convertible_to<std::uint64_t>;
};

/// `unrank(rank)` is the state with that rank. Every number below `state_count()` must have one.
template <class P>
concept Unrankable = Rankable<P> && requires(const P& problem, std::uint64_t rank) {
  { problem.unrank(rank) } -> std::convertible_to<typename P::State>;
};

/// `is_solvable(state)` is false only where no goal can be reached.
template <class P>
concept Prechecked = requires(const P& problem, const typename P::State& state) {
  { problem.is_solvable(state) } -> std::convertible_to<bool>;
};

/// `predecessors(state, add)` calls `add(parent, cost)` for each action that leads to the state.
template <class P>
concept HasPredecessors = requires(const P& problem, const typename P::State& state) {
  problem.predecessors(state, detail::AnyAdd{});
};

/// `revision()` changes whenever an edge or a cost does.
template <class P>
concept Revised = requires(const P& problem) {
  { problem.revision() } -> std::convertible_to<std::uint64_t>;
};

/// `hash_change(state, action)` is what the action adds, modulo 2^64, to some hash of the state.
/// A step of a random walk then takes the same time however large the state is.
template <class P>
concept IncrementallyHashed =
    InPlace<P> && Reversible<P> &&
    requires(const P& problem, const typename P::State& state, typename P::Action action) {
      { problem.hash_change(state, action) } -> std::convertible_to<std::uint64_t>;
    };

/// `h(state)` estimates the cost to a goal. Proofs of optimality assume that it never
/// overestimates.
template <class H, class P>
concept Heuristic = requires(const H& heuristic, const typename P::State& state) {
  { heuristic(state) } -> std::convertible_to<typename P::Cost>;
};

/// `h.after(state, action, h(state))` is the estimate for the child, found without making it.
/// Such a heuristic must be 0 at every goal, since IDA* tests for a goal nowhere else, and must
/// never be negative.
template <class H, class P>
concept Incremental =
    Heuristic<H, P> && requires(const H& heuristic, const typename P::State& state,
                                typename P::Action action, typename P::Cost estimate) {
      { heuristic.after(state, action, estimate) } -> std::convertible_to<typename P::Cost>;
    };

}  // namespace wend
