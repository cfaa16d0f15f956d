// The rules that a problem's optional members must keep. Every search tries them on a few states
// (`look.hpp`), and `check_problem` on many.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "wend/core/keys.hpp"
#include "wend/core/slip.hpp"
#include "wend/core/successors.hpp"
#include "wend/system/function_ref.hpp"

namespace wend::detail {

/// A container claims to have `==` even where its elements have none.
template <class T>
concept Comparable = std::equality_comparable<T> && (!Sequence<T> || !requires {
                       typename T::value_type;
                     } || std::equality_comparable<typename T::value_type>);

/// Whether states that differ can be told from those that only share a rank.
template <class P>
concept TellsStatesApart = Comparable<KeyOf<P>> || Comparable<typename P::State>;

/// As the search's record of states has it.
template <class P>
bool same_state(const P& problem, const typename P::State& a, const typename P::State& b) {
  if constexpr (Comparable<KeyOf<P>>) {
    return key_of(problem, a) == key_of(problem, b);
  } else if constexpr (Comparable<typename P::State>) {
    return a == b;
  } else if constexpr (Rankable<P>) {
    return problem.rank(a) == problem.rank(b);
  } else {
    return true;
  }
}

/// By more than the rounding in a formula for them can explain.
template <class Cost>
bool is_dearer(Cost a, Cost b) {
  if constexpr (std::is_floating_point_v<Cost>) {
    // A `double` cost is often worked out from `float` data.
    return a - b > b * (64 * static_cast<Cost>(std::numeric_limits<float>::epsilon()));
  } else {
    return a > b;
  }
}

/// An action from a state.
template <class P>
struct Transition {
  const typename P::State& from;
  const typename P::Action& action;
  const typename P::State& to;
  typename P::Cost cost;
};

/// All of the rules share this one copy of the problem's `successors`. It goes without `undo`, so
/// that a slip in that is not blamed on another member.
template <class P>
[[gnu::noinline]] void for_each_transition(const P& problem, const typename P::State& from,
                                           FunctionRef<void(const Transition<P>&)> visit) {
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  if constexpr (InPlace<P>) {
    for_each_action(problem, from, [&](const Action& action, Cost cost) {
      typename P::State to = from;
      problem.apply(to, action);
      visit({from, action, to, cost});
    });
  } else {
    for_each_child(problem, from,
                   [&](const Action& action, const typename P::State& to, Cost cost) {
                     visit({from, action, to, cost});
                   });
  }
}

template <class P>
Slip slip_in_range(const P& problem, std::uint64_t rank) {
  if (rank < static_cast<std::uint64_t>(problem.state_count())) return {};
  return {"rank", "a state's rank is not below state_count()"};
}

/// For two states of one rank.
template <class P>
Slip slip_in_shared_rank(const P& problem, const typename P::State& a, const typename P::State& b) {
  if (same_state(problem, a, b)) return {};
  return {"rank", "rank is the same for two different states"};
}

/// For two states whose hashes differ.
template <class P>
Slip slip_in_hashes(const P& problem, const typename P::State& a, const typename P::State& b) {
  if (!same_state(problem, a, b)) return {};
  return {"hash", "the hash differs between equal states: write a std::hash that agrees with =="};
}

/// A search goes on from a state as it comes back from its packed form, or from its rank.
template <class P>
Slip slip_in_storing([[maybe_unused]] const P& problem,
                     [[maybe_unused]] const typename P::State& state) {
  if constexpr (Packable<P> && Comparable<typename P::State>) {
    if (!(state_of(problem, problem.pack(state)) == state))
      return {"pack", "pack then unpack does not give the state back"};
  }
  if constexpr (Unrankable<P>) {
    const auto rank = static_cast<std::uint64_t>(problem.rank(state));
    if (!same_state<P>(problem, problem.unrank(rank), state))
      return {"unrank", "unrank does not give the ranked state back"};
  }
  return {};
}

template <class P>
Slip slip_in_undo([[maybe_unused]] const P& problem, [[maybe_unused]] const Transition<P>& step) {
  if constexpr (InPlace<P> && Comparable<typename P::State>) {
    typename P::State undone = step.to;
    problem.undo(undone, step.action);
    if (!(undone == step.from))
      return {"undo", "undo does not restore the state that apply changed"};
  }
  return {};
}

inline constexpr Slip no_inverse{"inverse", "inverse is not among the child's actions"};

/// The child is the one that this step made: an equal state, such as its mirror image, may have
/// other actions. Adds the steps that it lists to `work`.
template <class P>
Slip slip_in_inverse(const P& problem, const Transition<P>& step, std::uint64_t& work) {
  const typename P::Action inverse = problem.inverse(step.action);
  Slip slip = no_inverse;
  for_each_transition<P>(problem, step.to, [&](const Transition<P>& back) {
    ++work;
    if (!slip || !(back.action == inverse)) return;
    if (!same_state(problem, back.to, step.from)) {
      slip = {"inverse", "inverse does not lead back to the parent"};
    } else if (is_dearer(back.cost, step.cost) || is_dearer(step.cost, back.cost)) {
      slip = {"inverse", "inverse does not cost what the action does"};
    } else {
      slip = {};
    }
  });
  return slip;
}

/// Where a search that goes backwards gets a state's parents from.
enum class ParentSource : std::uint8_t {
  inverse,  ///< They are its children.
  list,     ///< A list, which may name too many. The problem is asked for the costs.
  priced,   ///< A list whose costs are trusted.
};

/// `parents(state, visit)` calls `visit(parent, cost)`. To leave a parent out is the slip.
template <class P, class Parents>
Slip slip_in_parents(const P& problem, const Parents& parents, ParentSource way,
                     const Transition<P>& step, std::uint64_t& work) {
  using Cost = typename P::Cost;
  if (same_state(problem, step.from, step.to)) return {};
  bool is_listed = false;
  Cost least = cost_ceiling<Cost>;
  parents(step.to, [&](const typename P::State& parent, Cost cost) {
    ++work;
    if (!same_state(problem, parent, step.from)) return;
    is_listed = true;
    least = cost < least ? cost : least;
  });
  bool costs_agree = way == ParentSource::list || !is_dearer(least, step.cost);
  if (way != ParentSource::list && is_dearer(step.cost, least)) {
    costs_agree = false;  // Unless a cheaper action runs beside this one.
    for_each_transition<P>(problem, step.from, [&](const Transition<P>& other) {
      ++work;
      costs_agree |= !is_dearer(other.cost, least) && same_state(problem, other.to, step.to);
    });
  }
  if (is_listed && costs_agree) return {};
  if (way == ParentSource::inverse) {
    return {"inverse", "an action has no inverse at the same cost: give a list of predecessors"};
  }
  if (is_listed) return {"predecessors", "predecessors gives another cost than successors does"};
  return {"predecessors", "predecessors leaves out a state that has an action to the one given"};
}

}  // namespace wend::detail
