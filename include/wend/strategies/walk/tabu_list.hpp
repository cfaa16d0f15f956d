// A walk's current state and the states just before it, in two forms with one interface.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/containers/recent_set.hpp"
#include "wend/containers/ring.hpp"
#include "wend/core/budget.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/hash.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/successors.hpp"

namespace wend::detail {

/// Keeps a copy of each recent state, or its packed form if only that can be hashed.
template <class P>
class StateTabuList {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

  static constexpr bool keeps_states = std::equality_comparable<State> && is_hashable<State>();
  using Kept = std::conditional_t<keeps_states, State, KeyOf<P>>;

 public:
  using Choice = std::tuple<Action, State, Cost>;

  StateTabuList(const P& problem, State start, std::size_t length, Budget& budget)
      : problem_(&problem), state_(std::move(start)), recent_(length, budget) {}

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::size_t size() const { return recent_.size(); }
  void keep_newest(std::size_t count) { recent_.keep_newest(count); }
  void reset(const State& start) {
    state_ = start;
    keep_newest(0);
  }

  template <class Visit>
  void choices(Visit&& visit) const {
    for_each_child(*problem_, state_, [&](const Action& action, const State& child, Cost cost) {
      visit(Choice(action, child, cost));
    });
  }
  [[nodiscard]] static const Action& action_of(const Choice& choice) { return std::get<0>(choice); }
  [[nodiscard]] Cost cost_of(const Choice& choice) const { return std::get<2>(choice); }
  /// The choice that would lead back here.
  [[nodiscard]] Choice way_back(const Choice& choice) const {
    if constexpr (Reversible<P>) {
      return {problem_->inverse(action_of(choice)), state_, cost_of(choice)};
    } else {
      return {action_of(choice), state_, cost_of(choice)};
    }
  }

  /// How many steps ago the walk was last where the choice leads; 0 if that is not remembered.
  [[nodiscard]] std::size_t age_of(const Choice& choice) const {
    if (size() == 0) return 0;
    const State& child = std::get<1>(choice);
    if constexpr (keeps_states) {
      return recent_.find(hash_of(child), [&](std::size_t age) { return recent_[age] == child; });
    } else {
      const Kept& key = key_of(*problem_, child);
      return recent_.find(hash_of_key(*problem_, key),
                          [&](std::size_t age) { return same_key(*problem_, recent_[age], key); });
    }
  }

  void take(const Choice& choice) {
    if (recent_.capacity() > 0) remember(state_);
    state_ = std::get<1>(choice);
  }

 private:
  void remember(const State& state) {
    if constexpr (keeps_states) {
      recent_.push(hash_of(state), state);
    } else {
      const Kept& key = key_of(*problem_, state);
      recent_.push(hash_of_key(*problem_, key), key);
    }
  }

  const P* problem_;
  State state_;
  RecentSet<Kept> recent_;
};

/// Keeps a hash and an action for each recent state, and a whole state now and then. A matching
/// hash is confirmed by undoing actions from the nearest later whole state, so it never misleads.
template <class P>
class ActionTabuList {
  using State = typename P::State;
  using Action = typename P::Action;

 public:
  using Choice = Action;

  ActionTabuList(const P& problem, const State& start, std::size_t length, Budget& budget)
      : problem_(&problem),
        state_(start),
        scratch_(start),
        spacing_(spacing_for(start)),
        recent_(length, budget),
        copies_(length <= spacing_ ? 0 : length / spacing_ + 1, budget) {}

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] std::size_t size() const { return recent_.size(); }
  void keep_newest(std::size_t count) { recent_.keep_newest(count); }
  void reset(const State& start) {
    state_ = start;
    keep_newest(0);
    copies_.keep_newest(0);
    since_copy_ = 0;
  }

  template <class Visit>
  void choices(Visit&& visit) const {
    for_each_action(*problem_, state_, [&](const Action& action, auto /*cost*/) { visit(action); });
  }
  [[nodiscard]] static const Action& action_of(const Choice& choice) { return choice; }
  [[nodiscard]] auto cost_of(const Choice& choice) const {
    return action_cost(*problem_, state_, choice);
  }
  [[nodiscard]] Choice way_back(const Choice& choice) const { return problem_->inverse(choice); }

  [[nodiscard]] std::size_t age_of(const Choice& choice) {
    return recent_.find(hash_ + problem_->hash_change(state_, choice),
                        [&](std::size_t age) { return leads_to(choice, age); });
  }

  void take(const Choice& choice) {
    recent_.push(hash_, choice);
    hash_ += problem_->hash_change(state_, choice);
    problem_->apply(state_, choice);
    if (copies_.capacity() == 0 || ++since_copy_ < spacing_) return;
    since_copy_ = 0;
    copies_.push(state_);
  }

 private:
  /// Steps between whole states: enough that copying costs a few bytes a step.
  static std::size_t spacing_for(const State& state) {
    return std::max<std::size_t>(32, (sizeof(State) + heap_bytes(state)) / 4);
  }

  bool leads_to(const Action& action, std::size_t age) {
    std::size_t reached = 0;
    if (copies_.size() > 0 && age >= since_copy_) {
      // The start has no copy, so the oldest states are reached from the first one made.
      const std::size_t later_copies = std::min((age - since_copy_) / spacing_, copies_.size() - 1);
      scratch_ = copies_[later_copies + 1];
      reached = since_copy_ + later_copies * spacing_;
    } else {
      scratch_ = state_;
    }
    while (reached < age) problem_->undo(scratch_, recent_[++reached]);
    problem_->apply(state_, action);
    const bool same = state_ == scratch_;
    problem_->undo(state_, action);
    return same;
  }

  const P* problem_;
  State state_;
  State scratch_;
  std::uint64_t hash_ = 0;  ///< Only differences matter, so any start may hash to anything.
  std::size_t spacing_;
  std::size_t since_copy_ = 0;
  RecentSet<Action> recent_;
  Ring<State> copies_;
};

template <class P>
using TabuList = std::conditional_t<IncrementallyHashed<P>, ActionTabuList<P>, StateTabuList<P>>;

}  // namespace wend::detail
