// The inner loop of IDA*: depth-first search within a bound.
//
// An in-place problem is searched by recursion, which a processor predicts best. To pause, or
// before it gets deep, the recursion unwinds and leaves the nodes that it had yet to visit on a
// list. Any other problem puts every child there, so its `successors` is never called within
// itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/pile.hpp"

namespace wend::detail {

template <class P, class H, class O>
class DepthFirstStack {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

  static constexpr bool in_place = InPlace<P> && !SeesChildren<O, P>;
  /// Cycles only waste time when each action costs something and a goal is known to exist.
  static constexpr bool checks_cycles = !(UnitCost<P> && Prechecked<P>);
  static constexpr int deepest_recursion = 100;

  struct NoAction {};
  struct NoState {
    NoState(const State& /*unused*/) {}
  };

 public:
  /// A node, as the way to it from its parent.
  struct Step {
    Action action;
    Cost cost;  ///< From the start.
    Cost estimate;
    [[no_unique_address]] std::conditional_t<in_place, NoState, State> state;
  };

  DepthFirstStack(const P& problem, const H& heuristic, O& observer, const State& any)
      : problem_(&problem), heuristic_(&heuristic), observer_(&observer), state_(any) {}

  /// Begins with the node that `path` leads to, which is within the bound.
  void reset(const State& start, Cost start_estimate, std::span<const Step> path, Cost bound) {
    state_ = start;
    start_estimate_ = start_estimate;
    bound_ = bound;
    waiting_.cut_to(0);
    path_.cut_to(0);
    ancestors_.cut_to(0);
    for (const Step& step : path) enter(step);
    on_nearest_ = false;
  }

  /// Expands up to `quota` nodes; fewer when it has grown, so that its memory can be counted.
  Advance<Cost> advance(std::uint64_t quota) {
    begin(quota);
    while (fuel_ > 0 && held() <= counted_) {
      done_.found = !visit();
      done_.finished = !done_.found && !next_node();
      if (done_.found || done_.finished) break;
    }
    counted_ = std::max(counted_, held() + held() / 8 + 8);
    done_.expanded = quota - fuel_;
    return done_;
  }

  /// Expands the first node alone, and calls `take(step)` for each child that the search would
  /// go on to.
  template <class Take>
  Advance<Cost> split(Take&& take) {
    begin(1);
    done_.found = !visit();
    while (!done_.found && next_node()) take(path_.top());
    done_.expanded = 1 - fuel_;
    return done_;
  }

  /// The actions to the current node, which is the goal once one has been found.
  [[nodiscard]] std::vector<Action> solution() const {
    std::vector<Action> actions;
    actions.reserve(path_.size());
    for (const Step& step : path_) actions.push_back(step.action);
    return actions;
  }
  [[nodiscard]] Cost cost() const { return path_.size() == 0 ? Cost{0} : path_.top().cost; }

  /// The least estimate of any node so far, and the actions to that node.
  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  [[nodiscard]] const std::vector<Action>& nearest() const { return nearest_; }
  /// Whether a path was dropped because `Cost` cannot hold it.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t growth = 3;  // A vector holds its old and new blocks while it doubles.
    const std::size_t outside = heap_bytes(state_);
    const std::size_t copies = std::size_t{!in_place} + std::size_t{std::is_same_v<Action, State>};
    return outside + counted_ * (growth * sizeof(Waiting) + copies * outside) +
           ancestors_.slot_count() * (growth * sizeof(State) + outside);
  }

 private:
  struct Waiting {
    Step step;
    std::size_t depth;  ///< Of its parent.
  };

  [[nodiscard]] std::size_t held() const { return waiting_.slot_count() + path_.slot_count(); }

  void begin(std::uint64_t quota) {
    done_ = {};
    least_excess_ = cost_ceiling<Cost>;
    fuel_ = quota;
  }

  [[nodiscard]] bool is_goal(Cost estimate) const {
    // An incremental heuristic is exact at the goal, which saves asking anywhere else.
    return (!Incremental<H, P> || estimate == 0) && problem_->is_goal(state_);
  }

  /// Searches below the current node until the recursion ends or unwinds. False at a goal.
  bool visit() {
    const std::size_t depth = path_.size();
    const Cost estimate = depth == 0 ? start_estimate_ : path_.top().estimate;
    if (estimate < nearest_estimate_) note_nearest(estimate);
    if (is_goal(estimate)) return false;

    const std::size_t waited = waiting_.size();
    threshold_ = nearest_estimate_;
    if (depth == 0) {
      expand(Cost{0}, estimate, NoAction{}, deepest_recursion);
    } else {
      expand(path_.top().cost, estimate, back_from(path_.top().action), deepest_recursion);
    }
    std::reverse(waiting_.begin() + waited, waiting_.end());
    for (; unwound_.size() > 0; unwound_.pop()) enter(std::move(unwound_.top()));
    return true;
  }

  [[nodiscard]] auto back_from([[maybe_unused]] const Action& action) const {
    if constexpr (Reversible<P>) {
      return Action(problem_->inverse(action));
    } else {
      return NoAction{};
    }
  }

  /// Skips the action `back`. The recursion may go `levels` deeper.
  template <class Back>
  [[gnu::noinline, gnu::flatten]] void expand(Cost cost, Cost estimate,
                                              [[maybe_unused]] const Back back, int levels) {
    if (--fuel_ == 0 || levels == 0) [[unlikely]] {
      unwind();
    }
    if constexpr (SeesExpansions<O, P>) observer_->on_expand(std::as_const(state_));
    const auto wanted = [&]([[maybe_unused]] const Action& action) {
      if constexpr (std::is_same_v<Back, NoAction>) {
        return true;
      } else {
        return !(action == back);
      }
    };
    if constexpr (in_place) {
      problem_->actions(std::as_const(state_), [&](const Action& action) WEND_DETAIL_INLINE {
        if (!wanted(action)) return;
        const Cost sum = UnitCost<P> ? static_cast<Cost>(cost + 1)
                                     : saturating_add(cost, action_cost(*problem_, state_, action));
        const Cost next = estimate_in_place(action, estimate);
        if (is_within(sum, next)) descend(action, sum, next, levels);
      });
    } else {
      for_each_child(*problem_, state_, wanted, [&](const Action& a, const State& child, Cost c) {
        if constexpr (SeesChildren<O, P>) observer_->on_generate(std::as_const(state_), a, child);
        const Cost sum = saturating_add(cost, c);
        const Cost next = estimate_child(a, child, estimate);
        if (is_within(sum, next)) waiting_.push({{a, sum, next, child}, path_.size()});
      });
    }
  }

  /// A goal, and a node nearer to one than any before, are left to `visit`, which knows the path.
  [[gnu::always_inline]] void descend(const Action& action, Cost cost, Cost estimate, int levels) {
    if (estimate < threshold_) [[unlikely]] {
      return postpone(action, cost, estimate, levels);
    }
    if constexpr (checks_cycles) ancestors_.push(state_);
    problem_->apply(state_, action);
    const bool at_goal = is_goal(estimate);
    if (!at_goal && !repeats()) expand(cost, estimate, back_from(action), levels - 1);
    problem_->undo(state_, action);
    if constexpr (checks_cycles) ancestors_.pop();
    if (at_goal) [[unlikely]] {
      postpone(action, cost, estimate, levels);
    } else if (threshold_ == cost_ceiling<Cost>) [[unlikely]] {
      note_unwound(action, cost, estimate);
    }
  }

  void unwind() { threshold_ = cost_ceiling<Cost>; }

  [[gnu::noinline]] void postpone(Action action, Cost cost, Cost estimate, int levels) {
    unwind();
    const std::size_t depth = path_.size() + static_cast<std::size_t>(deepest_recursion - levels);
    waiting_.push({{action, cost, estimate, state_}, depth});
  }
  [[gnu::noinline]] void note_unwound(Action action, Cost cost, Cost estimate) {
    unwound_.push({action, cost, estimate, state_});
  }

  Cost estimate_child(const Action& action, const State& child, Cost estimate) const {
    if constexpr (Incremental<H, P>) {
      const auto next = heuristic_->after(state_, action, estimate);
      constexpr bool is_sound =
          std::is_integral_v<Cost> && std::is_same_v<decltype(next), const Cost>;
      return is_sound ? static_cast<Cost>(next) : checked_estimate<Cost>(next);
    } else {
      return checked_estimate<Cost>((*heuristic_)(child));
    }
  }

  [[gnu::always_inline]] Cost estimate_in_place(const Action& action, Cost estimate) {
    if constexpr (!Incremental<H, P>) problem_->apply(state_, action);
    estimate = estimate_child(action, state_, estimate);
    if constexpr (!Incremental<H, P>) problem_->undo(state_, action);
    return estimate;
  }

  /// Counts a child, and notes the least total that passes the bound.
  [[gnu::always_inline]] bool is_within(Cost cost, Cost estimate) {
    ++done_.generated;
    if constexpr (UnitCost<P> && std::is_integral_v<Cost>) {
      const auto room = static_cast<Cost>(bound_ + 1 - cost);  // The parent was within the bound.
      if (estimate < room) return true;
      if (estimate - room >= least_excess_) [[likely]] {
        return false;
      }
      if (note_cut(cost, estimate)) least_excess_ = static_cast<Cost>(estimate - room);
    } else {
      if (saturating_add(cost, estimate) <= bound_) return true;
      note_cut(cost, estimate);
    }
    return false;
  }

  /// False if `Cost` cannot hold the total.
  bool note_cut(Cost cost, Cost estimate) {
    const Cost total = saturating_add(cost, estimate);
    done_.next_bound = std::min(done_.next_bound, total);
    if (total < cost_ceiling<Cost>) return true;
    // An estimate of the ceiling itself marks a dead end.
    overflowed_ = overflowed_ || estimate != cost_ceiling<Cost>;
    return false;
  }

  /// Moves on to the next node that waits, backing up as far as needed. False if there is none.
  bool next_node() {
    while (waiting_.size() > 0) {
      while (path_.size() > waiting_.top().depth) leave();
      enter(std::move(waiting_.top().step));
      waiting_.pop();
      if (!repeats()) return true;
    }
    return false;
  }

  void enter(Step step) {
    if constexpr (checks_cycles) ancestors_.push(state_);
    if constexpr (in_place) {
      problem_->apply(state_, step.action);
    } else {
      state_ = step.state;
    }
    path_.push(std::move(step));
  }

  void leave() {
    if constexpr (in_place) {
      problem_->undo(state_, path_.top().action);
    } else if constexpr (checks_cycles) {
      std::swap(state_, ancestors_.top());
    }
    if constexpr (checks_cycles) ancestors_.pop();
    path_.pop();
    on_nearest_ = false;
  }

  [[nodiscard]] bool repeats() const {
    if constexpr (checks_cycles) {
      return std::find(ancestors_.begin(), ancestors_.end(), state_) != ancestors_.end();
    } else {
      return false;
    }
  }

  void note_nearest(Cost estimate) {
    // A long dive improves at every step; copying its whole path each time would be quadratic.
    if (!on_nearest_) nearest_.clear();
    for (const Step* step = path_.begin() + nearest_.size(); step != path_.end(); ++step) {
      nearest_.push_back(step->action);
    }
    nearest_estimate_ = estimate;
    on_nearest_ = true;
  }

  const P* problem_;
  const H* heuristic_;
  O* observer_;
  State state_;
  Cost start_estimate_{};
  Cost bound_{};
  Advance<Cost> done_;
  Cost least_excess_{};     // Of a cut-off total over the bound plus 1.
  std::uint64_t fuel_ = 0;  // The expansions left.
  Cost threshold_{};        // A child with a lower estimate is postponed; the ceiling, to unwind.
  Pile<Step> path_;         // To the node where the recursion began.
  Pile<Waiting> waiting_;
  Pile<Step> unwound_;  // The recursion's path, deepest first.
  Pile<State> ancestors_;
  std::size_t counted_ = 0;
  std::vector<Action> nearest_;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
  bool on_nearest_ = false;  // `nearest_` leads to an ancestor of the current node.
  bool overflowed_ = false;
};

}  // namespace wend::detail
