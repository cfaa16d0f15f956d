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

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/threads.hpp"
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
  /// `max_expanded` limits the steps of each trial; the others limit the whole run.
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
        threads_(std::min(static_cast<std::uint64_t>(thread_count(plan.threads)), plan.count)),
        whole_run_(whole_run_limits(plan.limits)) {}

  template <class Visit>
  std::optional<Status> run(Visit& visit) {
    const std::uint64_t batch_size = threads_ * (plan_->keep_actions ? 1 : 1024);
    for (; first_ < plan_->count && stopped_by_ == going; first_ += batch_.size()) {
      batch_.assign(static_cast<std::size_t>(std::min(batch_size, plan_->count - first_)), {});
      taken_ = 0;
      run_on_threads(static_cast<int>(threads_), [&](int thread) { work(thread == 0); });
      batch_.resize(std::min(taken_.load(), batch_.size()));
      for (const Trial& trial : batch_) visit(trial);
    }
    return stopped_by_ == going ? std::nullopt : std::optional(stopped_by_.load());
  }

 private:
  static constexpr Status going = Status::solved;
  static constexpr std::uint64_t steps_between_checks = 2048;

  static Limits whole_run_limits(Limits limits) {
    limits.max_expanded = Limits().max_expanded;
    return limits;
  }

  void work(bool reports) {
    Budget memory(Limits{.max_bytes = plan_->limits.max_bytes / threads_});
    const RandomWalk& walk = plan_->walk;
    Walker<P> walker(*problem_, *start_, walk.tabu, walk.on_stuck, Random(0), memory);
    while (stopped_by_ == going) {
      const std::size_t index = taken_++;
      if (index >= batch_.size()) return;
      Trial& trial = batch_[index];
      WalkPath<P> path(memory);
      walker.begin(Random(walk.seed, first_ + index));
      trial.status = finish(walker, path, trial.samples, reports);
      if (memory.stopped_by()) stopped_by_ = trial.status = Status::memory_limit;
      trial.steps = walker.steps();
      trial.times_stuck = walker.times_stuck();
      trial.first_stuck = walker.first_stuck();
      trial.actions = std::move(path).actions();
      ++ended_;
    }
  }

  Status finish(Walker<P>& walker, WalkPath<P>& path, std::vector<double>& samples, bool reports) {
    for (std::uint64_t sample_at = plan_->sample ? 0 : max_steps_;;) {
      const std::uint64_t before = walker.steps();
      if (plan_->sample && before == sample_at) {
        samples.push_back(plan_->sample(walker.state()));
        sample_at = std::max<std::uint64_t>(2 * before, 1);
      }
      if (problem_->is_goal(walker.state())) return Status::solved;
      if (before == max_steps_) return Status::node_limit;
      if (const auto limit = whole_run_.limit_reached(0)) stopped_by_ = *limit;
      if (stopped_by_ != going) return stopped_by_;
      if (reports && plan_->on_progress) plan_->on_progress(ended_, steps_);

      const std::uint64_t until = std::min({before + steps_between_checks, sample_at, max_steps_});
      const bool able = walk_until(until, walker, plan_->keep_actions ? &path : nullptr);
      steps_ += walker.steps() - before;
      if (!able) return Status::gave_up;
    }
  }

  /// Stops early at a goal. False if the walk cannot go on.
  bool walk_until(std::uint64_t until, Walker<P>& walker, WalkPath<P>* path) const {
    do {
      const WalkEvent event = walker.advance();
      if (event == WalkEvent::stuck || event == WalkEvent::out_of_memory) return false;
      if (path != nullptr && !path->follow(event, walker)) return false;
    } while (walker.steps() < until && !problem_->is_goal(walker.state()));
    return true;
  }

  const WalkTrials<P>* plan_;
  const P* problem_;
  const State* start_;
  std::uint64_t max_steps_;
  std::uint64_t threads_;
  Budget whole_run_;
  std::uint64_t first_ = 0;
  std::vector<Trial> batch_;
  // On a cache line of their own, since every step reads the members above.
  alignas(64) std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::uint64_t> ended_ = 0;
  std::atomic<std::uint64_t> steps_ = 0;
  std::atomic<Status> stopped_by_ = going;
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
