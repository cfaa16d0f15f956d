#include "wend-walk/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "support/output.hpp"
#include "wend/tiles/jumble.hpp"

namespace walk {
namespace {

using cli::counted;
using cli::grouped;
using wend::Status;

constexpr std::uint64_t fewest_to_compare = 10;

std::string rounded(double value) {
  return value < 100 ? cli::fixed(value, 1)
                     : grouped(static_cast<std::uint64_t>(std::llround(value)));
}

/// The mean of few walks is far from normal, so it gets no interval.
std::string with_interval(const wend::RunningMean& mean) {
  std::string text = rounded(*mean.value());
  if (mean.count() < 30) return text;
  return text + " +- " + rounded(1.96 * *mean.standard_error()) + " (95%)";
}

/// What it costs to reach the goal once, if a walk that fails is followed by another.
std::optional<double> steps_per_solved(const Summary& summary) {
  if (summary.steps.count() == 0) return std::nullopt;
  return static_cast<double>(summary.total_steps) / static_cast<double>(summary.steps.count());
}

std::string outcome_name(Status status) {
  if (status == Status::gave_up) return "stuck";
  return status == Status::node_limit ? "out_of_steps" : to_string(status);
}

}  // namespace

Row summary_row(const wend::RandomWalk& walk, const Summary& summary, Format format) {
  const std::uint64_t solved = summary.steps.count();
  const int decimals = format == Format::text ? 1 : 4;
  // The solved walks are the short ones, so their mean makes a row of failures look the best.
  const bool shows_mean = format != Format::text || solved == summary.trials;
  const wend::RunningMean steps = shows_mean ? summary.steps : wend::RunningMean();
  // So can the steps for each solved walk, when a few lucky walks are all that divides them.
  const bool is_too_few = !shows_mean && solved < fewest_to_compare;
  const Field per_solved = is_too_few
                               ? Field("steps_per_solved", "too_few")
                               : Field("steps_per_solved", steps_per_solved(summary), decimals);
  Row row{{"tabu", walk.tabu},
          {"trials", summary.trials},
          {"solved", solved},
          {"stuck", summary.stuck},
          {"out_of_steps", summary.out_of_steps},
          {"mean_steps", steps.value(), decimals},
          {"mean_steps_se", steps.standard_error(), decimals}};
  if (format == Format::text) {
    row.insert(row.end(), {per_solved, {"seconds", summary.seconds, 3}});
    return row;
  }
  row.insert(row.end(), {{"median_steps", summary.median.value(), 1},
                         {"total_steps", summary.total_steps},
                         {"cut_short", summary.cut_short},
                         {"on_stuck", to_string(walk.on_stuck)},
                         {"ever_stuck", summary.first_stuck.count()},
                         {"times_stuck", summary.times_stuck},
                         {"first_stuck", summary.first_stuck.value(), 4},
                         {"first_stuck_se", summary.first_stuck.standard_error(), 4},
                         {"seed", walk.seed},
                         {"seconds", summary.seconds, 6},
                         per_solved});
  return row;
}

Row trial_row(const wend::RandomWalk& walk, std::uint64_t number, const Trial& trial) {
  return {{"tabu", walk.tabu},
          {"trial", number},
          {"steps", trial.steps},
          {"times_stuck", trial.times_stuck},
          {"outcome", outcome_name(trial.status)}};
}

Row drift_row(const wend::RandomWalk& walk, const Summary& summary, std::size_t sample) {
  const wend::RunningMean& distance = summary.drift[sample];
  return {{"tabu", walk.tabu},
          {"step", sample == 0 ? 0 : std::uint64_t{1} << (sample - 1)},
          {"walks", distance.count()},
          {"distance", distance.value(), 3},
          {"distance_se", distance.standard_error(), 3}};
}

std::string describe(const Summary& summary) {
  std::string text = counted(summary.trials, "walk") + ": " + grouped(summary.steps.count()) +
                     " solved, " + grouped(summary.stuck) + " stuck, " +
                     grouped(summary.out_of_steps) + " out of steps";
  if (summary.cut_short > 0) text += ", " + grouped(summary.cut_short) + " cut short";
  if (summary.steps.count() > 0) {
    text += summary.steps.count() == summary.trials ? "\nSteps to the goal"
                                                    : "\nSteps of the solved walks only";
    text += ": mean " + with_interval(summary.steps);
    text += ", median " + rounded(*summary.median.value());
    if (summary.steps.count() < summary.trials) {
      text += "\nSteps of all walks, for each one solved: " + rounded(*steps_per_solved(summary));
    }
  }
  if (summary.times_stuck > 0) {
    text += "\nStuck " + counted(summary.times_stuck, "time") + " in ";
    text += counted(summary.first_stuck.count(), "walk") + ", first at mean step ";
    text += with_interval(summary.first_stuck);
  }
  return text + '\n' + counted(summary.total_steps, "step") + " in " +
         cli::brief_seconds(summary.seconds) + '\n';
}

std::string describe(const Trial& trial, double seconds) {
  std::string text = trial.status == Status::solved       ? "Solved"
                     : trial.status == Status::gave_up    ? "Stuck"
                     : trial.status == Status::node_limit ? "Out of steps"
                                                          : "Cut short";
  text += " after " + counted(trial.steps, "step") + " (" + cli::brief_seconds(seconds) + ")\n";
  if (trial.times_stuck == 0 || trial.status == Status::gave_up) return text;
  return text + "It got stuck " + counted(trial.times_stuck, "time") + ", first at step " +
         grouped(trial.first_stuck) + '\n';
}

std::string why_stuck(const wend::tiles::Board<>& end, std::span<const wend::tiles::Move> moves,
                      wend::tiles::MovesOf moves_of) {
  std::string text;
  for (const auto& [move, next] : wend::tiles::neighbours(end)) {
    wend::tiles::Board<> earlier = end;
    std::size_t age = 0;
    while (age < moves.size() && (earlier.blank() != next.blank() || earlier != next))
      earlier.move(inverse(moves[moves.size() - ++age]));
    text += (text.empty() ? "" : "\n") + to_letters(std::span(&move, 1), moves_of);
    text += " leads to the board of " + counted(age, "step") + " ago";
  }
  return text;
}

}  // namespace walk
