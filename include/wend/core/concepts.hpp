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
