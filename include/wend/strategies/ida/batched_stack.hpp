#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/memory.hpp"
#include "wend/core/replay.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

/// The stack that a `Batched` heuristic makes, as a `ThreadStack`.
template <class P, class H>
class BatchedStack final : public ThreadStack<StepOf<P>> {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Step = StepOf<P>;
  using Path = typename Step::Path;

 public:
  BatchedStack(const P& problem, std::span<const State> starts, const H& heuristic, Budget& budget)
      : problem_(&problem), starts_(starts), stack_(heuristic.stack(problem)), memory_(&budget) {}

  Appetite begin_round(Cost bound, std::uint32_t /*round*/) override {
    bound_ = bound;
    return {};
  }

  void reset(std::span<const Root<Step>> roots) override {
    const Root<Step>& root = roots.front();
    path_.start = root.start;
    path_.actions.clear();
    for (const Step* step : root.steps) path_.actions.push_back(step->action);
    stack_.reset(starts_[root.start], std::span<const Action>(path_.actions), bound_);
    estimate_ = root.steps.empty() ? root.start_estimate : root.steps.back()->estimate;
    if (estimate_ >= nearest_estimate_) return;
    nearest_estimate_ = estimate_;
    nearest_ = path_;
  }

  Advance<Cost> advance(std::uint64_t quota) override {
    const Advance<Cost> done = stack_.advance(quota);
    if (done.found) path_.actions = stack_.solution();
    if (const std::uint64_t bytes = stack_.bytes(); bytes > most_bytes_) {
      memory_.add(bytes - std::exchange(most_bytes_, bytes));
    }
    return done;
  }

  Advance<Cost> split(Vector<Step>& children) override {
    if (estimate_ == 0 && problem_->is_goal(root_state())) return {.found = true};
    Advance<Cost> done{.expanded = 1, .finished = true};
    const PathCost<Cost> cost{static_cast<Cost>(path_.actions.size() + 1)};
    stack_.children([&](const Action& action, Cost estimate) {
      ++done.generated;
      const Cost total = saturating_add(cost.sum, estimate);
      if (total <= bound_) return children.push_back(step_to(action, cost, estimate));
      done.next_bound = std::min(done.next_bound, total);
    });
    return done;
  }

  Path take_solution() override {
    path_.cost = static_cast<Cost>(path_.actions.size());
    return path_;
  }

  /// Among the nodes that it began with.
  [[nodiscard]] Cost nearest_estimate() const override { return nearest_estimate_; }
  Path take_nearest() override { return nearest_; }

 private:
  [[nodiscard]] State root_state() const {
    State state = starts_[path_.start];
    for (const Action& action : path_.actions) try_apply(*problem_, state, action);
    return state;
  }

  /// This stack follows the actions, so any state will do for a step that has one.
  [[nodiscard]] Step step_to(const Action& action, PathCost<Cost> cost, Cost estimate) const {
    return {action, cost, estimate, starts_[path_.start]};
  }

  const P* problem_;
  std::span<const State> starts_;
  decltype(std::declval<const H&>().stack(std::declval<const P&>())) stack_;
  HeapTally memory_;
  std::uint64_t most_bytes_ = 0;
  Cost bound_{};
  Cost estimate_{};
  Path path_;  // To the root, and then to the goal.
  Path nearest_;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
};

}  // namespace wend::detail
