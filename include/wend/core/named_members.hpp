// Whether a type has a member of some name, even one that wend cannot call. The concepts say what
// it can call; the difference is a slip, which `diagnose.hpp` reports.
#pragma once

#include <type_traits>

namespace wend::detail {

template <class Pointer>
concept PointsToFunction = std::is_member_function_pointer_v<Pointer> ||
                           std::is_function_v<std::remove_pointer_t<Pointer>>;

/// A public function, const or not. A template or an overloaded one has no address, so it is tried
/// with the likely arguments. Data and private members are the type's own business.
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

}  // namespace wend::detail
