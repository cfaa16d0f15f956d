// A random walk as it happened, with the steps that its path leaves out.
//
//   for (const auto& step : wend::trace_walk(problem, start, wend::RandomWalk{.max_steps = 100}))
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "wend/strategies/random_walk.hpp"

namespace wend {

template <class Action>
struct WalkStep {
  enum class Kind : std::uint8_t {
    move,
    forget,     ///< A move that was freed by dropping the oldest entries of the tabu list.
    step_back,  ///< For a problem that is `Reversible`, its action undoes an earlier one.
    restart,
  };

  Kind kind = Kind::move;
  std::optional<Action> action{};  ///< None for a restart.
  bool ends_stuck = false;         ///< It leads to a state from which every move is tabu.
};

/// The walk that `solve` takes, up to a goal, `walk.max_steps` or a limit.
template <Problem P>
std::vector<WalkStep<typename P::Action>> trace_walk(const P& problem,
                                                     const typename P::State& start,
                                                     const RandomWalk& walk,
                                                     const Limits& limits = {}) {
  using Step = WalkStep<typename P::Action>;
  using detail::WalkEvent;
  detail::Budget budget(limits);
  const std::uint64_t max_steps = std::min(walk.max_steps, limits.max_expanded);
  detail::Walker<P> walker(problem, start, walk.tabu, walk.on_stuck, Random(walk.seed), budget);
  detail::HeapTally memory(&budget);
  std::vector<Step> steps;
  while (walker.steps() < max_steps && !problem.is_goal(walker.state()) && !budget.interrupted() &&
         memory.make_room(steps)) {
    const std::uint64_t times_stuck = walker.times_stuck();
    const WalkEvent event = walker.advance();
    const bool was_stuck = walker.times_stuck() > times_stuck;
    if (was_stuck && !steps.empty()) steps.back().ends_stuck = true;
    if (event == WalkEvent::stuck || event == WalkEvent::stopped) break;

    if (event == WalkEvent::restarted) {
      steps.push_back({Step::Kind::restart});
    } else if (event == WalkEvent::stepped_back) {
      steps.push_back({Step::Kind::step_back, walker.last_action()});
    } else {
      steps.push_back({was_stuck ? Step::Kind::forget : Step::Kind::move, walker.last_action()});
    }
  }
  return steps;
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
