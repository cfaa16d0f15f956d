#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/lease.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/replay.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/depth_first_stack.hpp"

namespace wend::detail {

/// The stack of a `Batched` heuristic, with the members of `DepthFirstStack`.
template <class P, class H>
class alignas(128) BatchedStack {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  using Problem = P;
  using Step = detail::Step<Action, Cost>;
  using Context = StackContext<P, H, NoObserver>;

  BatchedStack(const Context& context, WorkerBudget& budget)
      : problem_(context.problem), stack_(context.heuristic->stack(*problem_)), lease_(budget) {}

  void reset(const Root<State, Step>& root, Cost bound) {
    start_state_ = root.start_state;
    bound_ = bound;
    path_.start = root.start;
    path_.actions.clear();
    for (const Step* step : root.steps) path_.actions.push_back(step->action);
    stack_.reset(*start_state_, std::span<const Action>(path_.actions), bound);
    estimate_ = root.steps.empty() ? root.start_estimate : root.steps.back()->estimate;
    if (estimate_ >= nearest_estimate_) return;
    nearest_estimate_ = estimate_;
    nearest_ = path_;
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const Advance<Cost> done = stack_.advance(quota);
    if (done.found) path_.actions = stack_.solution();
    if (const std::uint64_t bytes = stack_.bytes(); bytes > leased_) {
      if (lease_.take(bytes - leased_)) leased_ = bytes;
    }
    return done;
  }

  template <class Take>
  Advance<Cost> split(Take&& take) {
    if (estimate_ == 0 && is_at_goal()) return {.found = true};
    Advance<Cost> done{.expanded = 1, .finished = true};
    const PathCost<Cost> cost{static_cast<Cost>(path_.actions.size() + 1)};
    stack_.children([&](const Action& action, Cost estimate) {
      ++done.generated;
      const Cost total = saturating_add(cost.sum, estimate);
      if (total <= bound_) return take(Step{action, cost, estimate});
      done.next_bound = std::min(done.next_bound, total);
    });
    return done;
  }

  FoundPath<Action, Cost> take_solution() {
    path_.cost = static_cast<Cost>(path_.actions.size());
    return path_;
  }

  /// Among the nodes that it began with.
  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  FoundPath<Action, Cost> take_nearest() { return nearest_; }

  [[nodiscard]] static bool overflowed() { return false; }

 private:
  [[nodiscard]] bool is_at_goal() const {
    State state = *start_state_;
    for (const Action& action : path_.actions) try_apply(*problem_, state, action);
    return problem_->is_goal(state);
  }

  const P* problem_;
  decltype(std::declval<const H&>().stack(std::declval<const P&>())) stack_;
  Lease lease_;
  std::uint64_t leased_ = 0;
  const State* start_state_ = nullptr;
  Cost bound_{};
  Cost estimate_{};
  FoundPath<Action, Cost> path_;  // To the first node, and then to the goal.
  FoundPath<Action, Cost> nearest_;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
};

}  // namespace wend::detail
