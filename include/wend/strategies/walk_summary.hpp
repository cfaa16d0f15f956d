// The statistics of many random walks, in little memory.
//
//   wend::WalkSummary summary;
//   trials.run(problem, start, [&](const auto& trial) { summary.add(trial); });
//   std::optional<double> mean = summary.steps.value();
#pragma once

#include "wend/system/hide_macros.inc"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "wend/strategies/walk_trials.hpp"
#include "wend/system/when_called.hpp"

namespace wend {

/// A running mean and its standard error, by Welford's method.
class RunningMean {
 public:
  void add(double value) {
    const double before = value - mean_;
    mean_ += before / static_cast<double>(++count_);
    squares_ += before * (value - mean_);
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] std::optional<double> value() const {
    return count_ == 0 ? std::nullopt : std::optional(mean_);
  }
  [[nodiscard]] std::optional<double> standard_error() const {
    if (count_ < 2) return std::nullopt;
    return std::sqrt(squares_ / static_cast<double>(count_ - 1) / static_cast<double>(count_));
  }

 private:
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// The exact median of walks' lengths, from a count of each. That takes little memory, since n
/// different values add up to at least n(n - 1)/2 steps walked.
class RunningMedian {
 public:
  template <detail::WhenCalled = detail::when_called>
  void add(std::uint64_t value) {
    ++counts_[value];
    ++count_;
  }

  [[nodiscard]] std::optional<double> value() const {
    if (count_ == 0) return std::nullopt;
    return (at((count_ - 1) / 2) + at(count_ / 2)) / 2;
  }

 private:
  [[nodiscard]] double at(std::uint64_t rank) const {
    auto entry = counts_.begin();
    for (; rank >= entry->second; ++entry) rank -= entry->second;
    return static_cast<double>(entry->first);
  }

  std::map<std::uint64_t, std::uint64_t> counts_;
  std::uint64_t count_ = 0;
};

struct WalkSummary {
  template <class Action>
  void add(const WalkTrial<Action>& trial) {
    ++trials;
    total_steps += trial.steps;
    times_stuck += trial.times_stuck;
    if (trial.times_stuck > 0) first_stuck.add(static_cast<double>(trial.first_stuck));
    if (trial.status == Status::solved) {
      steps.add(static_cast<double>(trial.steps));
      median.add(trial.steps);
    } else if (trial.status == Status::gave_up) {
      ++stuck;
    } else {
      ++(trial.status == Status::node_limit ? out_of_steps : cut_short);
    }
    if (drift.size() < trial.samples.size()) drift.resize(trial.samples.size());
    for (std::size_t i = 0; i < trial.samples.size(); ++i) drift[i].add(trial.samples[i]);
  }

  std::uint64_t trials = 0;
  std::uint64_t stuck = 0;
  std::uint64_t out_of_steps = 0;
  std::uint64_t cut_short = 0;  ///< By the time limit, the memory limit or a request to stop.
  std::uint64_t total_steps = 0;
  std::uint64_t times_stuck = 0;
  RunningMean steps;  ///< Of the solved trials, as is the median.
  RunningMedian median;
  RunningMean first_stuck;         ///< Of the trials that were ever stuck.
  std::vector<RunningMean> drift;  ///< Of each of the trials' `samples`.
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
