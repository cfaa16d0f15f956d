// The `add` that a problem's `successors` or `actions` receives: what each call of it means, and
// the compile errors for calls that mean nothing.
//
//                                one argument    two             three
//   make_problem                 child           child, cost
//   make_problem_with_actions    child (*)       action, child   action, child, cost
//   a struct                     child (*)       action, child   action, child, cost
//
// (*) If `Action` is `State`. Such a struct may also call `add(child, cost)`, where the type of the
// second argument shows that it is no child. Two numbers show nothing: see `second_argument`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/slip.hpp"
#include "wend/system/error.hpp"

namespace wend::detail {

// A child or an action is converted to the problem's type only if that keeps its value.

/// Whether a number survives conversion. Between floating-point types it may be rounded.
template <class To, class From>
constexpr bool number_fits(From value) {
  using Limits = std::numeric_limits<To>;
  if constexpr (std::integral<To> && std::integral<From>) {
    return std::cmp_greater_equal(+value, +Limits::min()) &&
           std::cmp_less_equal(+value, +Limits::max());
  } else if constexpr (std::integral<To>) {
    constexpr To half = Limits::max() / 2 + 1;  // A power of two, which `From` holds exactly.
    return value >= static_cast<From>(Limits::min()) && value < static_cast<From>(half) * 2 &&
           static_cast<From>(static_cast<To>(value)) == value;
  } else if constexpr (std::integral<From>) {
    const auto real = static_cast<To>(value);
    return number_fits<From>(real) && static_cast<From>(real) == value;
  } else {
    const From size = value < 0 ? -value : value;
    return !(size > Limits::max() && size <= std::numeric_limits<From>::max());
  }
}

template <class To, class From>
concept TuplesOfOneSize = requires {
  requires std::tuple_size<To>::value == std::tuple_size<From>::value;
} && requires(const From& value) { std::get<0>(value); };

/// Looks inside pairs and tuples too, whose conversions narrow without a warning.
template <class To, class From>
constexpr bool fits([[maybe_unused]] const From& value) {
  if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>) {
    return std::same_as<To, From> || number_fits<To>(value);
  } else if constexpr (TuplesOfOneSize<To, From>) {
    return [&]<std::size_t... i>(std::index_sequence<i...>) {
      return (fits<std::remove_cv_t<std::tuple_element_t<i, To>>>(std::get<i>(value)) && ...);
    }(std::make_index_sequence<std::tuple_size_v<To>>{});
  } else {
    return true;
  }
}

/// The value itself if it is a `To`, else a converted copy. Throws `Error` if it does not fit.
template <class To, class From>
constexpr decltype(auto) narrow(const From& value, [[maybe_unused]] const char* complaint) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else {
    if (!fits<To>(value)) reject(complaint);
    return static_cast<To>(value);
  }
}

/// The rows of the table above.
enum class AddForm : std::uint8_t { children, actions, members };

/// What else a problem says about its costs: nothing, `unit_cost`, or a member named `cost`.
enum class Pricing : std::uint8_t { unstated, unit, by_member };

template <class S, class A, class C, AddForm f, Pricing p = Pricing::unstated, bool r = false>
struct Signature {
  using State = S;
  using Action = A;
  using Cost = C;
  static constexpr AddForm form = f;
  static constexpr Pricing pricing = p;
  static constexpr bool reversible = r;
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
constexpr Pricing pricing_of() {
  if constexpr (form_of<P>() != AddForm::members) {
    return Pricing::unstated;
  } else if constexpr (UnitCost<P>) {
    return Pricing::unit;
  } else {
    return NamesActionCost<P> ? Pricing::by_member : Pricing::unstated;
  }
}

template <class P>
using SignatureOf = Signature<typename P::State, typename P::Action, typename P::Cost, form_of<P>(),
                              pricing_of<P>(), Reversible<P>>;

/// A number of the state's type, or of the type that arithmetic on a state gives.
template <class T, class State>
concept StateNumber = std::same_as<T, State> || std::same_as<T, decltype(+State{})>;

/// A type that converts to a number, but is more likely to name an action than to be a state.
template <class T>
concept NameLike = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char32_t> ||
                   std::same_as<T, bool> || std::is_enum_v<T>;

enum class Second : std::uint8_t { child, cost, unclear };

/// What `b` is in `add(a, b)`.
template <class Types, class A, class B>
constexpr Second second_argument() {
  using State = typename Types::State;
  if constexpr (Types::form == AddForm::children && std::is_arithmetic_v<State>) {
    // As `add('+', n + 1)`.
    const bool named = NameLike<A> && !std::same_as<A, State> && StateNumber<B, State>;
    return named ? Second::unclear : Second::cost;
  } else if constexpr (Types::form == AddForm::children) {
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
    // `add(to, weight)` looks just like `add(action, child)`, unless there are no weights, or the
    // actions have inverses, which children have not. Even then the 1 in `add(n + 1, 1)`, with a
    // `long` state, is most likely a cost.
    const bool told = Types::pricing == Pricing::unit || Types::reversible;
    const bool like_cost = StateNumber<A, State> && !StateNumber<B, State> &&
                           (std::same_as<B, typename Types::Cost> || std::same_as<B, int>);
    return told && !like_cost ? Second::child : Second::unclear;
  }
}

template <class Types>
constexpr void diagnose_two_numbers() {
  constexpr bool no_actions = Types::form == AddForm::children;
  static_assert(!no_actions,
                "wend: make_problem takes add(child, cost), and this child looks like an action. "
                "Use make_problem_with_actions, or convert the child to the State type");
  static_assert(no_actions,
                "wend: add with two numbers could mean (child, cost) or (action, child). Write "
                "add(action, child, cost), or declare `static constexpr bool unit_cost = true`");
}

/// For a call of `add` that gives no cost.
template <class Types>
constexpr bool diagnose_no_cost() {
  constexpr bool ignored = Types::pricing == Pricing::by_member;
  static_assert(!ignored,
                "wend: beside successors, the member `cost` is not used. Write add(action, child, "
                "cost), or declare `static constexpr bool unit_cost = true`");
  return !ignored;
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
    if constexpr (diagnose_add<Types, Child, Cost>() && diagnose_no_cost<Types>())
      add_child(child, Cost{1});
  }

  template <class A = Action, class B = Last>
    requires(second_argument<Types, A, B>() == Second::child)
  void operator()(const A& action, const B& child) const {
    if constexpr (diagnose_add<Types, A, B, Cost>() && diagnose_no_cost<Types>())
      add(action, child, Cost{1});
  }

  template <class A = State, class B = Last>
    requires(second_argument<Types, A, B>() == Second::cost)
  void operator()(const A& child, const B& cost) const {
    if constexpr (diagnose_add<Types, A, B>()) add_child(child, cost);
  }

  template <class A = State, class B = Last>
    requires(second_argument<Types, A, B>() == Second::unclear)
  void operator()(const A& /*first*/, const B& /*second*/) const {
    diagnose_two_numbers<Types>();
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
  template <class Value>
  static Cost priced(const Value& given) {
    const Cost cost = checked_cost<Cost>(given);
    if constexpr (Types::pricing == Pricing::unit && skips_walls) expect_unit_cost(cost);
    return cost;
  }

  template <class Child, class Value>
  void add_child(const Child& child, const Value& cost) const {
    if (skips_walls && is_infinite(cost)) return;
    const State& state = narrow<State>(child, child_too_large);
    (*visit_)(state, state, priced(cost));
  }

  template <class Given, class Child, class Value>
  void add(const Given& action, const Child& child, const Value& cost) const {
    if (skips_walls && is_infinite(cost)) return;
    (*visit_)(narrow<Action>(action, action_too_large), narrow<State>(child, child_too_large),
              priced(cost));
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
