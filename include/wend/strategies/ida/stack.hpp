// The inner loop of IDA*: depth-first search within a bound, a node at a time. It keeps its own
// stack, so that it can pause, and so that no depth overflows the thread's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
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
    steps_.cut_to(0);
    frames_.cut_to(0);
    ancestors_.cut_to(0);
    for (const Step& step : path) {
      open_frame();
      steps_.push(step);
      enter();
    }
    on_nearest_ = false;
  }

  /// Expands up to `quota` nodes; fewer when it has grown, so that its memory can be counted.
  Advance<Cost> advance(std::uint64_t quota) {
    Advance<Cost> done;
    while (done.expanded < quota && steps_.size() <= counted_steps_) {
      done.found = !expand(done);
      if (done.found) break;
      done.finished = !next_node();
      if (done.finished) break;
    }
    counted_steps_ = std::max(counted_steps_, steps_.size() + steps_.size() / 8 + 8);
    return done;
  }

  /// Expands the first node alone, and calls `visit(step)` for each child that the search would
  /// go on to.
  template <class Visit>
  Advance<Cost> split(Visit&& visit) {
    Advance<Cost> done;
    done.found = !expand(done);
    while (!done.found && frames_.top().next < steps_.size()) {
      enter();
      if (!repeats()) visit(current());
      leave();
    }
    return done;
  }

  /// The actions to the current node, which is the goal once one has been found.
  [[nodiscard]] std::vector<Action> solution() const {
    std::vector<Action> actions;
    for (std::size_t depth = 0; depth < frames_.size(); ++depth) {
      actions.push_back(steps_[frames_[depth].next - 1].action);
    }
    return actions;
  }
  [[nodiscard]] Cost cost() const { return frames_.size() == 0 ? Cost{0} : current().cost; }

  /// The least estimate of any node so far, and the actions to that node.
  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  [[nodiscard]] const std::vector<Action>& nearest() const { return nearest_; }
  /// Whether a path was dropped because `Cost` cannot hold it.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t growth = 3;  // A vector holds its old and new blocks while it doubles.
    const std::size_t outside = heap_bytes(state_);
    const std::size_t copies = std::size_t{!in_place} + std::size_t{std::is_same_v<Action, State>};
    return outside + counted_steps_ * (growth * (sizeof(Step) + sizeof(Frame)) + copies * outside) +
           ancestors_.slots() * (growth * sizeof(State) + outside);
  }

 private:
  /// One node's children, in `steps_` from `begin`. The one before `next` is on the path.
  struct Frame {
    std::size_t begin;
    std::size_t next;
  };

  [[nodiscard]] const Step& current() const { return steps_[frames_[frames_.size() - 1].next - 1]; }

  /// Lists the current node's children that are within the bound. False if it is a goal instead.
  [[gnu::always_inline]] bool expand(Advance<Cost>& done) {
    if (frames_.size() == 0) [[unlikely]] {
      return expand_start(done);
    }
    const Step& step = current();
    if constexpr (Reversible<P>) {
      const Action back = problem_->inverse(step.action);
      return expand(step.cost, step.estimate, done, [&](const Action& a) { return !(a == back); });
    } else {
      return expand(step.cost, step.estimate, done, [](const Action& /*action*/) { return true; });
    }
  }

  [[gnu::noinline]] bool expand_start(Advance<Cost>& done) {
    return expand(Cost{0}, start_estimate_, done, [](const Action& /*action*/) { return true; });
  }

  template <class Wanted>
  [[gnu::always_inline]] bool expand(Cost cost, Cost estimate, Advance<Cost>& done, Wanted wanted) {
    if (estimate < nearest_estimate_) [[unlikely]] {
      note_nearest(estimate);
    }
    // An incremental heuristic is exact at the goal, which saves asking anywhere else.
    if ((!Incremental<H, P> || estimate == 0) && problem_->is_goal(state_)) return false;

    ++done.expanded;
    if constexpr (SeesExpansions<O, P>) observer_->on_expand(std::as_const(state_));
    open_frame();
    if constexpr (in_place) {
      problem_->actions(std::as_const(state_), [&](const Action& action) {
        if (!wanted(action)) return;
        const Cost sum = saturating_add(cost, action_cost(*problem_, state_, action));
        consider({action, sum, estimate_in_place(action, estimate), state_}, done);
      });
    } else {
      for_each_child(*problem_, state_, wanted, [&](const Action& a, const State& child, Cost c) {
        if constexpr (SeesChildren<O, P>) observer_->on_generate(std::as_const(state_), a, child);
        consider({a, saturating_add(cost, c), estimate_child(a, child, estimate), child}, done);
      });
    }
    return true;
  }

  Cost estimate_child(const Action& action, const State& child, Cost estimate) const {
    if constexpr (Incremental<H, P>) {
      return checked_estimate<Cost>(heuristic_->after(state_, action, estimate));
    } else {
      return checked_estimate<Cost>((*heuristic_)(child));
    }
  }

  Cost estimate_in_place(const Action& action, Cost estimate) {
    if constexpr (!Incremental<H, P>) problem_->apply(state_, action);
    estimate = estimate_child(action, state_, estimate);
    if constexpr (!Incremental<H, P>) problem_->undo(state_, action);
    return estimate;
  }

  [[gnu::always_inline]] void consider(Step&& step, Advance<Cost>& done) {
    ++done.generated;
    const Cost total = saturating_add(step.cost, step.estimate);
    if (total == cost_ceiling<Cost>) [[unlikely]] {
      // An estimate of the ceiling itself marks a dead end.
      overflowed_ = overflowed_ || step.estimate != cost_ceiling<Cost>;
      return;
    }
    const bool within = total <= bound_;
    done.next_bound = std::min(done.next_bound, within ? cost_ceiling<Cost> : total);
    steps_.push(std::move(step), within);
  }

  void open_frame() {
    if constexpr (checks_cycles) ancestors_.push(state_);
    frames_.push({steps_.size(), steps_.size()});
  }

  /// Moves on to the next node, backing up as far as needed. False if there is none.
  [[gnu::always_inline]] bool next_node() {
    for (;;) {
      while (frames_.top().next == steps_.size()) {
        steps_.cut_to(frames_.top().begin);
        frames_.pop();
        if constexpr (checks_cycles) ancestors_.pop();
        if (frames_.size() == 0) return false;
        leave();
      }
      enter();
      if (!repeats()) return true;
      leave();
    }
  }

  void enter() {
    const Step& step = steps_[frames_.top().next++];
    if constexpr (in_place) {
      problem_->apply(state_, step.action);
    } else {
      state_ = step.state;
    }
  }

  void leave() {
    if constexpr (in_place) problem_->undo(state_, current().action);
    on_nearest_ = false;
  }

  [[nodiscard]] bool repeats() const {
    if constexpr (checks_cycles) {
      const State* first = &ancestors_[0];
      return std::find(first, first + ancestors_.size(), state_) != first + ancestors_.size();
    } else {
      return false;
    }
  }

  [[gnu::noinline]] void note_nearest(Cost estimate) {
    // A long dive improves at every step; copying its whole path each time would be quadratic.
    if (!on_nearest_) nearest_.clear();
    for (std::size_t depth = nearest_.size(); depth < frames_.size(); ++depth) {
      nearest_.push_back(steps_[frames_[depth].next - 1].action);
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
  Pile<Step> steps_;
  Pile<Frame> frames_;
  Pile<State> ancestors_;
  std::size_t counted_steps_ = 0;
  std::vector<Action> nearest_;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
  bool on_nearest_ = false;  // `nearest_` leads to an ancestor of the current node.
  bool overflowed_ = false;
};

}  // namespace wend::detail
