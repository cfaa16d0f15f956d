#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/replay.hpp"
#include "wend/strategies/ida/batched.hpp"

namespace wend::detail {

/// The stack of a `Batched` heuristic, with the members of `DepthFirstStack`.
template <class P, class H>
class BatchedStack {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  struct Step {
    Action action;
    Cost cost;
    Cost estimate;
  };

  template <class Observer>
  BatchedStack(const P& problem, const H& heuristic, Observer& /*observer*/, const State& /*any*/)
      : problem_(&problem), stack_(heuristic.stack(problem)) {}

  void reset(const State& start, Cost start_estimate, std::span<const Step> path, Cost bound) {
    start_ = &start;
    bound_ = bound;
    actions_.clear();
    for (const Step& step : path) actions_.push_back(step.action);
    stack_.reset(start, std::span<const Action>(actions_), bound);
    estimate_ = path.empty() ? start_estimate : path.back().estimate;
    if (estimate_ >= nearest_estimate_) return;
    nearest_estimate_ = estimate_;
    nearest_ = actions_;
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const Advance<Cost> done = stack_.advance(quota);
    if (done.found) actions_ = stack_.solution();
    return done;
  }

  template <class Take>
  Advance<Cost> split(Take&& take) {
    if (estimate_ == 0 && is_at_goal()) return {.found = true};
    Advance<Cost> done{.expanded = 1};
    const auto next = static_cast<Cost>(cost() + 1);
    stack_.children([&](const Action& action, Cost estimate) {
      ++done.generated;
      const Cost total = saturating_add(next, estimate);
      if (total <= bound_) return take(Step{action, next, estimate});
      done.next_bound = std::min(done.next_bound, total);
    });
    return done;
  }

  [[nodiscard]] const std::vector<Action>& solution() const { return actions_; }
  [[nodiscard]] Cost cost() const { return static_cast<Cost>(actions_.size()); }

  /// Among the nodes that it began with.
  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  [[nodiscard]] const std::vector<Action>& nearest() const { return nearest_; }

  [[nodiscard]] static bool overflowed() { return false; }
  [[nodiscard]] std::size_t bytes() const { return stack_.bytes(); }

 private:
  [[nodiscard]] bool is_at_goal() const {
    State state = *start_;
    for (const Action& action : actions_) try_apply(*problem_, state, action);
    return problem_->is_goal(state);
  }

  const P* problem_;
  decltype(std::declval<const H&>().stack(std::declval<const P&>())) stack_;
  const State* start_ = nullptr;
  Cost bound_{};
  Cost estimate_{};
  std::vector<Action> actions_;  // To the first node, and then to the goal.
  std::vector<Action> nearest_;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
};

}  // namespace wend::detail
