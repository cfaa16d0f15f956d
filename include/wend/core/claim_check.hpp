// The check that every search shares: which of a problem's claims it tries, from where and when.
// For a problem that makes none, it compiles to nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <type_traits>

#include "wend/core/look.hpp"
#include "wend/core/revision.hpp"

namespace wend::detail {

/// Whether the type's `==` and hash are the standard library's all the way down.
template <class T>
constexpr bool is_standard() {
  if constexpr (TupleLike<T> || OneBlock<T> || ManyBlocks<T>) {
    return []<class... Parts>(TypeList<Parts...>) {
      return (is_standard<Parts>() && ...);
    }(PartTypes<T>{});
  } else {
    return std::is_arithmetic_v<T> || std::is_enum_v<T>;
  }
}

/// Has claims that any strategy may rely on.
template <class P>
concept MakesClaims = Reversible<P> || (Rankable<P> && TellsStatesApart<P>) ||
                      ((InPlace<P> || Packable<P>) && Comparable<typename P::State>) ||
                      (InPlace<P> && HasActionCost<P> && UnitCost<P>);

/// Its states are found by a hash that may disagree with their `==`.
template <class P>
concept HasOwnEquality =
    !Rankable<P> && !is_standard<KeyOf<P>>() && Comparable<KeyOf<P>> && is_hashable<KeyOf<P>>();

template <class P>
class ClaimCheck {
  using State = typename P::State;
  using States = std::span<const State>;

 public:
  /// For a strategy that expands states one by one, and may hash them.
  void at_expansion([[maybe_unused]] const Budget& budget, [[maybe_unused]] const P& problem,
                    [[maybe_unused]] const State& state) {
    if constexpr (MakesClaims<P> || HasOwnEquality<P>) {
      if (budget.stats().expanded >= next_) [[unlikely]] {
        look_here(budget, problem, state);
      }
    }
  }

  /// For a strategy that hashes whole states, even where they have a rank or a packed form.
  void rely_on_state_hash() {
    if constexpr (!is_standard<State>()) {
      hash_ = [](const P& /*problem*/, const State& state) { return hash_of(state); };
    }
  }

  /// For any strategy, between its rounds and at its end.
  void from_starts(const Budget& budget, [[maybe_unused]] const P& problem,
                   [[maybe_unused]] States starts, [[maybe_unused]] bool is_exhausted) {
    if (budget.stats().expanded == 0) return;
    if constexpr (MakesClaims<P>) {
      look(budget, problem, starts, is_exhausted && (Rankable<P> || Packable<P>));
    } else if (hash_ != nullptr) {
      count(budget, problem);
    }
  }

  /// For a strategy that has gone backwards, once, at its end.
  template <ParentSource way, class Parents>
  void way_back(const Budget& budget, const P& problem, States starts, const Parents& parents,
                bool is_exhausted) const {
    if (budget.stats().expanded == 0) return;
    LookSchedule own;
    LookSchedule& schedule = schedule_of<TypeList<P, Parents>>(budget, problem, own);
    schedule.count(budget.stats().expanded);
    const LookSize size = take(schedule, budget, is_exhausted);
    if (size.steps == 0) return;
    const auto rule = [](const P& p, const void* list, const Transition<P>& step,
                         std::uint64_t& work) {
      return slip_in_parents(p, *static_cast<const Parents*>(list), way, step, work);
    };
    Look<P>::around(budget, problem, starts, size, {hash_, &parents, rule});
  }

 private:
  template <class Kind>
  static LookSchedule& schedule_of(const Budget& budget, const P& problem, LookSchedule& own) {
    Pool* const pool = budget.pool();
    return pool != nullptr ? pool->looks.template of<Kind>(state_count_of(problem)) : own;
  }

  static LookSize take(LookSchedule& schedule, const Budget& budget, bool is_exhausted) {
    const LookSize usual = schedule.take();
    if (!is_exhausted) return usual;
    const LookSize thorough = schedule.take_thorough(budget.stats().expanded);
    return thorough.steps > usual.steps ? thorough : usual;
  }

  /// Hands the expansions since the last call to the schedule.
  LookSchedule& count(const Budget& budget, const P& problem) {
    const std::uint64_t expanded = budget.stats().expanded;
    LookSchedule& schedule = schedule_of<P>(budget, problem, own_);
    schedule.count(expanded - std::min(expanded, counted_));
    counted_ = expanded;
    return schedule;
  }

  [[gnu::noinline, gnu::cold]] void look_here(const Budget& budget, const P& problem,
                                              const State& state) {
    // A search that goes backwards counts the goal, and does not list its children.
    if (budget.stats().expanded > 0 && problem.is_goal(state)) return;
    if constexpr (HasOwnEquality<P> || (Packable<P> && !Rankable<P> && is_hashable<KeyOf<P>>())) {
      if (hash_ == nullptr) {
        hash_ = [](const P& p, const State& s) { return hash_of_key(p, key_of(p, s)); };
      }
    }
    look(budget, problem, {&state, 1}, false);
  }

  [[gnu::noinline]] void look(const Budget& budget, const P& problem, States roots,
                              bool is_exhausted) {
    LookSchedule& schedule = count(budget, problem);
    const LookSize size = take(schedule, budget, is_exhausted);
    next_ = counted_ + schedule.wait();
    if (size.steps != 0) Look<P>::around(budget, problem, roots, size, {.hash = hash_});
  }

  std::uint64_t next_ = 0;  // The search's count of expansions at which a look is due.
  std::uint64_t counted_ = 0;
  LookSchedule own_;  // Without a workspace.
  std::uint64_t (*hash_)(const P&, const State&) = nullptr;
};

}  // namespace wend::detail
