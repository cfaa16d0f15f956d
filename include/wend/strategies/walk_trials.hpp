// Many random walks from one start, on all cores.
//
//   Guarantees  trial i depends only on the seed and i, whatever the number of threads, and trial 0
//               is the walk that `solve` takes.
//   Needs       what `RandomWalk` needs, of a problem that several threads may read at once.
//   Costs       one tabu list a thread, and nothing for each trial that has been visited.
//
//   std::uint64_t steps = 0;
//   wend::WalkTrials<Problem> trials{.walk = {.tabu = 20, .seed = 7}, .count = 1000};
//   trials.run(problem, start, [&](const auto& trial) { steps += trial.steps; });
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/shared_budget.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/random_walk.hpp"

namespace wend {

template <class Action>
struct WalkTrial {
  /// `solved`; `gave_up` if stuck; `node_limit` if out of steps; or the limit that cut it short.
  Status status = Status::gave_up;
  std::uint64_t steps = 0;        ///< Steps back included.
  std::uint64_t times_stuck = 0;  ///< A run of steps back counts once.
  std::uint64_t first_stuck = 0;  ///< The steps made before it was first stuck.
  /// From the start to where it ended, without those taken back or abandoned by a restart.
  std::vector<Action> actions{};
  std::vector<double> samples{};  ///< After 0, 1, 2, 4, 8... steps.
};

template <class P>
struct WalkTrials {
  using State = typename P::State;
  using Trial = WalkTrial<typename P::Action>;

  RandomWalk walk{};
  std::uint64_t count = 1;
  int threads = 0;  ///< 0 means every core.
  /// `max_expanded` limits the steps of each trial, and `max_cost` plays no part. The others limit
  /// the whole run.
  Limits limits{};
  bool keep_actions = false;
  /// Gives each trial's `samples`. Several threads call it at once.
  std::function<double(const State&)> sample{};
  /// Told the trials ended and the steps made so far, often, on the calling thread.
  std::function<void(std::uint64_t trials, std::uint64_t steps)> on_progress{};

  /// Calls `visit(trial)` for each trial begun, in order, on the calling thread. Returns the limit
  /// that cut the run short, if any, or `unsolvable`, with no trial, if the problem says so.
  template <class Visit>
  std::optional<Status> run(const P& problem, const State& start, Visit&& visit) const;
};

namespace detail {

/// The trials run in batches, between which their results are handed over in order.
template <class P>
class TrialRunner {
  using State = typename P::State;
  using Trial = typename WalkTrials<P>::Trial;

 public:
  TrialRunner(const WalkTrials<P>& plan, const P& problem, const State& start)
      : plan_(&plan),
        problem_(&problem),
        start_(&start),
        max_steps_(std::min(plan.walk.max_steps, plan.limits.max_expanded)),
        whole_run_(whole_run_limits(plan.limits)),
        shared_(whole_run_, plan.threads, [this] { report(); }),
        walkers_(static_cast<std::size_t>(shared_.threads())) {}

  template <class Visit>
  std::optional<Status> run(Visit& visit) {
    const std::uint64_t batch_size = walkers_.size() * (plan_->keep_actions ? 1 : 1024);
    std::vector<Trial> batch;
    while (ended_ < plan_->count && !whole_run_.stopped_by()) {
      const std::uint64_t first = ended_;
      batch.assign(static_cast<std::size_t>(std::min(batch_size, plan_->count - first)), {});
      shared_.for_each(batch.size(), [&](std::size_t index, WorkerBudget& budget) {
        batch[index] = run_trial(first + index, budget);
        ++ended_;
      });
      batch.resize(static_cast<std::size_t>(ended_ - first));
      for (Trial& trial : batch) {
        if (trial.status == Status::unfinished) {
          trial.status = whole_run_.stopped_by().value_or(Status::cancelled);
        }
        visit(std::as_const(trial));
      }
    }
    return whole_run_.stopped_by();
  }

 private:
  static Limits whole_run_limits(Limits limits) {
    limits.max_expanded = Limits().max_expanded;
    return limits;
  }

  void report() const {
    if (plan_->on_progress) plan_->on_progress(ended_, whole_run_.stats().expanded);
  }

  Trial run_trial(std::uint64_t number, WorkerBudget& budget) {
    const RandomWalk& walk = plan_->walk;
    auto& walker = walkers_[budget.index()];
    if (!walker) {
      walker = std::make_unique<Walker<P>>(*problem_, *start_, walk.tabu, walk.on_stuck, Random(0),
                                           budget);
    }
    walker->begin(Random(walk.seed, number));
    WalkPath<P> path(budget);
    std::vector<double> samples;
    const Status status =
        walk_to_end(*walker, budget, plan_->keep_actions ? &path : nullptr, samples);
    return {status,
            walker->steps(),
            walker->times_stuck(),
            walker->first_stuck(),
            std::move(path).actions(),
            std::move(samples)};
  }

  /// Gives `unfinished` if a limit of the whole run is reached.
  Status walk_to_end(Walker<P>& walker, WorkerBudget& budget, WalkPath<P>* path,
                     std::vector<double>& samples) const {
    for (std::uint64_t sample_at = plan_->sample ? 0 : max_steps_;;) {
      const std::uint64_t before = walker.steps();
      if (plan_->sample && before == sample_at) {
        samples.push_back(plan_->sample(walker.state()));
        sample_at = std::max<std::uint64_t>(2 * before, 1);
      }
      if (problem_->is_goal(walker.state())) return Status::solved;
      if (before == max_steps_) return Status::node_limit;
      if (!budget.afford(1, 4096)) return Status::unfinished;

      const std::uint64_t until = std::min({before + budget.granted(), sample_at, max_steps_});
      const bool able = walk_until(until, walker, budget, path);
      budget.count(walker.steps() - before, 0);
      if (!able) return budget.stopped() ? Status::unfinished : Status::gave_up;
    }
  }

  /// Stops early at a goal, or to ask about the limits. False if the walk cannot go on.
  bool walk_until(std::uint64_t until, Walker<P>& walker, WorkerBudget& budget,
                  WalkPath<P>* path) const {
    do {
      const WalkEvent event = walker.advance();
      if (event == WalkEvent::stuck || event == WalkEvent::stopped) return false;
      if (path != nullptr && !path->follow(event, walker)) return false;
    } while (walker.steps() < until && !budget.interrupted() && !problem_->is_goal(walker.state()));
    return true;
  }

  const WalkTrials<P>* plan_;
  const P* problem_;
  const State* start_;
  std::uint64_t max_steps_;
  Budget whole_run_;
  SharedBudget shared_;
  std::vector<std::unique_ptr<Walker<P>>> walkers_;
  // On a cache line of its own, since every step reads the members above.
  alignas(64) std::atomic<std::uint64_t> ended_ = 0;
};

}  // namespace detail

template <class P>
template <class Visit>
std::optional<Status> WalkTrials<P>::run(const P& problem, const State& start,
                                         Visit&& visit) const {
  static_assert(Problem<P>);
  detail::TrialRunner<P> runner(*this, problem, start);
  if (detail::is_hopeless(problem, start)) return Status::unsolvable;
  return runner.run(visit);
}

template <class Action>
std::string to_string(const WalkTrial<Action>& trial) {
  return to_string(trial.status) + " after " + std::to_string(trial.steps) + " steps, stuck " +
         std::to_string(trial.times_stuck) + " times";
}

template <class Action>
inline constexpr bool detail::printable<WalkTrial<Action>> = true;

}  // namespace wend

#include "wend/system/restore_macros.inc"
