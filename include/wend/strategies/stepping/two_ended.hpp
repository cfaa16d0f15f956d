// What the searches from both ends share.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "wend/strategies/stepping/parents.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// The goal's end of a search.
template <class Search, class Predecessors>
class WayBack {
  using P = typename Search::Problem;
  using State = typename P::State;

 public:
  /// Whether a state's parents are its children.
  static constexpr bool lists_children = parent_source<P, Predecessors> == ParentSource::inverse;

  WayBack(Search& search, State goal, const Predecessors& predecessors)
      : search_(&search),
        problem_(&search.problem()),
        goal_(std::move(goal)),
        predecessors_(&predecessors) {
    if (!problem_->is_goal(goal_)) reject("the state to search back from is not a goal");
    if constexpr (lists_children) is_trusted_ = goal_is_two_way();
  }

  [[nodiscard]] const State& goal() const { return goal_; }

  /// Whether the state is the goal. A search from one goal proves nothing about another.
  [[nodiscard]] bool is_goal(const State& state) const {
    if (!problem_->is_goal(state)) return false;
    if (same_key(*problem_, key_of(*problem_, state), key_of(*problem_, goal_))) return true;
    if (!search_->may_have_changed()) {
      reject({"is_goal",
              "is_goal accepts a second state, and a search from both ends needs just one goal"});
    }
    search_->give_up_changed();  // The goal may have moved during a pause.
    return false;
  }

  template <class Wanted, class Visit>
  void list_parents(const State& state, const Wanted& wanted, const Visit& visit) {
    static_cast<void>(is_goal(state));
    is_trusted_ &= for_each_parent(*problem_, *predecessors_, state, wanted, visit);
  }
  /// A list that names wrong states may lack right ones, so it proves nothing.
  [[nodiscard]] bool is_trusted() const { return is_trusted_; }

  /// Throws `Error` if the search's check finds a parent that is left out, or a second goal.
  [[gnu::noinline]] void check(Status ending) const {
    if (lists_children && !is_trusted_) return;  // The search never went back.
    const auto parents = [this](const State& state, const auto& visit) {
      static_cast<void>(is_goal(state));
      for_each_parent(
          *problem_, *predecessors_, state, [](const State& /*parent*/) { return true; }, visit);
    };
    search_->template check_way_back<parent_source<P, Predecessors>>(parents, ending);
  }

 private:
  /// A goal may end the game, or lie in a wall. Its children are then not its parents.
  [[nodiscard, gnu::noinline]] bool goal_is_two_way() const {
    std::uint64_t steps_back = 0;
    bool leads_back = true;
    for_each_transition<P>(*problem_, goal_, [&](const Transition<P>& step) {
      if (same_state(*problem_, step.to, goal_)) return;
      leads_back = leads_back && !slip_in_inverse(*problem_, step, steps_back);
    });
    return leads_back && steps_back > 0;
  }

  Search* search_;
  const P* problem_;
  State goal_;
  const Predecessors* predecessors_;
  bool is_trusted_ = true;
};

/// Goes on from the meeting, which is the node `id` of the goal's tree, to the goal.
template <class P, class Tree>
void join(Retrace<P>& trace, const Tree& behind, NodeId id) {
  while ((id = behind.parent(id)) != no_node) trace.step_to(behind[id].state);
}

/// The options of a strategy that searches from both ends.
template <class Goal, class Predecessors>
struct TwoEnded {
  /// `target` must be the only state for which `is_goal` holds. `parents(state, add)` calls
  /// `add(parent)` for each state with an action that leads to `state`.
  explicit TwoEnded(Goal target, Predecessors parents = {})
      : goal(std::move(target)), predecessors(std::move(parents)) {}

  Goal goal;
  [[no_unique_address]] Predecessors predecessors;
};

/// A run whose ending stands only once its way back has been checked.
template <class Search, class Back, class Run>
class CheckedRun {
 public:
  CheckedRun(Search& search, const Back& back) : back_(back), run_(search, back) {}

  std::optional<Status> step() {
    const std::optional<Status> ending = run_.step();
    if (ending) back_.check(*ending);
    return ending;
  }
  [[nodiscard]] auto partial() const { return run_.partial(); }

 private:
  Back back_;
  Run run_;
};

/// `Run<Search, WayBack>` is made from those two.
template <template <class, class> class Run, class Search, class Goal, class Predecessors>
auto begin_two_ended(Search& search, const TwoEnded<Goal, Predecessors>& strategy) {
  using P = typename Search::Problem;
  if constexpr (!diagnose_keys<P>() || !diagnose_way_back<P, Goal, Predecessors>()) {
    return NoRun<Search>{};
  } else {
    using Back = WayBack<Search, Predecessors>;
    return CheckedRun<Search, Back, Run<Search, Back>>(
        search, Back(search, static_cast<typename P::State>(strategy.goal), strategy.predecessors));
  }
}

}  // namespace wend::detail
