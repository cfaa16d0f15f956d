// The `add` that a problem's `successors` or `actions` receives: what each call of it means, and
// the compile errors for calls that mean nothing.
//
//                                one argument    two             three
//   make_problem                 child           child, cost
//   make_problem_with_actions    child (*)       action, child   action, child, cost
//   a struct                     child (*)       action, child   action, child, cost
//
// (*) If `Action` is `State`. Such a struct may also call `add(child, cost)`, where the type of the
// second argument shows that it is no child: see `second_argument`.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/narrow.hpp"

namespace wend::detail {

/// The rows of the table above.
enum class AddForm : std::uint8_t { children, actions, members };

template <class S, class A, class C, AddForm f>
struct Signature {
  using State = S;
  using Action = A;
  using Cost = C;
  static constexpr AddForm form = f;
};

template <class P>
constexpr AddForm form_of() {
  if constexpr (ActionIsChild<P>) {
    return AddForm::children;
  } else if constexpr (requires { requires std::same_as<decltype(P::form), const AddForm>; }) {
    return P::form;
  } else {
    return AddForm::members;
  }
}

template <class P>
using SignatureOf =
    Signature<typename P::State, typename P::Action, typename P::Cost, form_of<P>()>;

/// A number of the state's type, or of the type that arithmetic on a state gives.
template <class T, class State>
concept StateNumber = std::same_as<T, State> || std::same_as<T, decltype(+State{})>;

enum class Second : std::uint8_t { child, cost, doubtful_cost };

/// What `b` is in `add(a, b)`.
template <class Types, class A, class B>
constexpr Second second_argument() {
  using State = typename Types::State;
  if constexpr (Types::form == AddForm::children) {
    return Second::cost;
  } else if constexpr (Types::form == AddForm::actions ||
                       !std::same_as<typename Types::Action, State>) {
    return Second::child;
  } else if constexpr (!std::is_arithmetic_v<State>) {
    const bool is_state = !std::is_arithmetic_v<B> && std::is_convertible_v<const B&, State>;
    return is_state ? Second::child : Second::cost;
  } else if constexpr (std::integral<State> && std::floating_point<B>) {
    return Second::cost;
  } else {
    // As `add(n + 1, 2)` with a `long` state: the 2 is most likely a cost, but could be a child.
    const bool like_cost = std::same_as<B, typename Types::Cost> || std::same_as<B, int>;
    return StateNumber<A, State> && !StateNumber<B, State> && like_cost ? Second::doubtful_cost
                                                                        : Second::child;
  }
}

template <class Cost, class Value>
constexpr bool diagnose_cost() {
  constexpr bool number = std::is_convertible_v<const Value&, Cost> || std::is_enum_v<Value>;
  constexpr bool truncated = std::floating_point<Value> && std::integral<Cost>;
  static_assert(number, "wend: the cost, which is the last argument of add, must be a number");
  static_assert(!truncated,
                "wend: a floating-point cost needs a floating-point Cost, as in "
                "make_problem<State, double>");
  return number && !truncated;
}

/// For `add(child)` and `add(child, cost)`.
template <class Types, class Child, class Value>
constexpr bool diagnose_add() {
  using State = typename Types::State;
  constexpr bool needs_action = !std::same_as<typename Types::Action, State>;
  constexpr bool child = std::is_convertible_v<const Child&, State>;
  constexpr bool swapped = !child && std::is_convertible_v<const Value&, State>;
  static_assert(!needs_action, "wend: add needs the action too: add(action, child)");
  static_assert(needs_action || !swapped,
                "wend: the arguments of add are swapped: write add(child, cost). To name actions, "
                "use make_problem_with_actions");
  static_assert(needs_action || swapped || child,
                "wend: the child must be one State: write add(State{x, y}), not add(x, y)");
  if constexpr (needs_action || !child) {
    return false;
  } else {
    return diagnose_cost<typename Types::Cost, Value>();
  }
}

/// For `add(action, child)` and `add(action, child, cost)`.
template <class Types, class Given, class Child, class Value>
constexpr bool diagnose_add() {
  using State = typename Types::State;
  using Action = typename Types::Action;
  constexpr bool no_actions = Types::form == AddForm::children;
  constexpr bool action = std::is_convertible_v<const Given&, Action>;
  constexpr bool child = std::is_convertible_v<const Child&, State>;
  constexpr bool misplaced =
      !(action && child) &&
      (std::is_convertible_v<const Given&, State> || std::same_as<Value, State>) &&
      (!child || std::is_convertible_v<const Child&, Action>);
  static_assert(!no_actions,
                "wend: make_problem takes add(child) or add(child, cost), with the child as one "
                "State. To name actions, use make_problem_with_actions");
  static_assert(no_actions || !misplaced,
                "wend: the arguments of add are swapped, or the action is missing: write "
                "add(action, child) or add(action, child, cost)");
  static_assert(no_actions || misplaced || child,
                "wend: the child must be one State: write add(action, State{x, y})");
  static_assert(no_actions || misplaced || !child || action,
                "wend: the first argument of add must be an Action");
  if constexpr (no_actions || !action || !child) {
    return false;
  } else {
    return diagnose_cost<typename Types::Cost, Value>();
  }
}

template <bool right>
constexpr void diagnose_argument_count() {
  static_assert(right,
                "wend: add takes a child as one State, with at most an action before it and a cost "
                "after it");
}

template <class Action, class... Given>
constexpr bool diagnose_action() {
  constexpr bool action =
      sizeof...(Given) == 1 && (std::is_convertible_v<const Given&, Action> && ...);
  static_assert(action, "wend: in `actions`, add takes one Action");
  return action;
}

inline constexpr const char* child_too_large = "a child does not fit the problem's State type";
inline constexpr const char* action_too_large = "an action does not fit the problem's Action type";

/// Passes each call on as `visit(action, child, cost)`. The templates' defaults serve arguments in
/// braces. The checks do not depend on `Visit`, so a mistake is reported once.
template <class Types, class Visit = const AnyAdd>
class Add {
  using State = typename Types::State;
  using Action = typename Types::Action;
  using Cost = typename Types::Cost;
  using Last = std::conditional_t<Types::form == AddForm::children, Cost, State>;
  /// A checkpoint numbers the actions of infinite cost too.
  static constexpr bool skips_walls = !requires { typename Visit::SeesWalls; };

 public:
  Add() = default;
  explicit Add(Visit& visit) : visit_(&visit) {}

  template <class Child = State>
  void operator()(const Child& child) const {
    if constexpr (diagnose_add<Types, Child, Cost>()) add_child(child, Cost{1});
  }

  template <class A = Action, class B = Last>
    requires(second_argument<Types, A, B>() == Second::child)
  void operator()(const A& action, const B& child) const {
    if constexpr (diagnose_add<Types, A, B, Cost>()) add(action, child, Cost{1});
  }

  template <class A = State, class B = Last>
    requires(second_argument<Types, A, B>() == Second::cost)
  void operator()(const A& child, const B& cost) const {
    if constexpr (diagnose_add<Types, A, B>()) add_child(child, cost);
  }

  template <class A = State, class B = Last>
    requires(second_argument<Types, A, B>() == Second::doubtful_cost)
  [[deprecated(
      "wend: this is read as add(child, cost), but could be add(action, child). Say "
      "which, with add(action, child, cost)")]] void
  operator()(const A& child, const B& cost) const {
    if constexpr (diagnose_add<Types, A, B>()) add_child(child, cost);
  }

  template <class Given = Action, class Child = State, class Value = Cost>
  void operator()(const Given& action, const Child& child, const Value& cost) const {
    if constexpr (diagnose_add<Types, Given, Child, Value>()) add(action, child, cost);
  }

  template <class... Args>
    requires(sizeof...(Args) == 0 || sizeof...(Args) > 3)
  void operator()(const Args&... /*unused*/) const {
    diagnose_argument_count<sizeof...(Args) == 1>();
  }

 private:
  template <class Child, class Value>
  void add_child(const Child& child, const Value& cost) const {
    if (skips_walls && is_infinite(cost)) return;
    const State& state = narrow<State>(child, child_too_large);
    (*visit_)(state, state, checked_cost<Cost>(cost));
  }

  template <class Given, class Child, class Value>
  void add(const Given& action, const Child& child, const Value& cost) const {
    if (skips_walls && is_infinite(cost)) return;
    (*visit_)(narrow<Action>(action, action_too_large), narrow<State>(child, child_too_large),
              checked_cost<Cost>(cost));
  }

  Visit* visit_ = nullptr;
};

/// The `add` of the in-place form.
template <class Action, class Visit = const AnyAdd>
class AddAction {
 public:
  AddAction() = default;
  explicit AddAction(Visit& visit) : visit_(&visit) {}

  template <class Given = Action, class... More>
  [[gnu::always_inline]] void operator()(const Given& action, const More&... /*unused*/) const {
    if constexpr (diagnose_action<Action, Given, More...>()) {
      (*visit_)(narrow<Action>(action, action_too_large));
    }
  }

 private:
  Visit* visit_ = nullptr;
};

}  // namespace wend::detail
