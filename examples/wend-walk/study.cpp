#include "wend-walk/study.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/moves.hpp"
#include "support/output.hpp"
#include "support/progress.hpp"
#include "support/signals.hpp"
#include "wend-walk/report.hpp"
#include "wend-walk/watch.hpp"
#include "wend/strategies/walk_trials.hpp"
#include "wend/tiles/erase_loops.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/play.hpp"

namespace walk {
namespace {

using wend::Status;
using wend::tiles::Board;
using wend::tiles::Puzzle;
using Moves = std::vector<wend::tiles::Move>;
using Trials = wend::WalkTrials<Puzzle<>>;
using Visit = std::function<void(const Trial&)>;

/// The walks with one tabu length and remedy after another.
class Study {
 public:
  Study(const Request& request, const Puzzle<>& puzzle, const Board<>& start)
      : request_(&request),
        puzzle_(&puzzle),
        start_(&start),
        trials_{request.walk, request.trials, request.threads, request.limits, request.moves},
        table_(request.format) {
    if (request.drift) {
      trials_.sample = [distance = wend::tiles::Manhattan<>(puzzle)](const Board<>& board) {
        return static_cast<double>(distance(board));
      };
    }
  }

  cli::Exit run(std::size_t tabu, wend::OnStuck remedy, const wend::Limits& limits) {
    trials_.limits = limits;
    trials_.walk.tabu = tabu;
    trials_.walk.on_stuck = remedy;
    trials_.on_progress = [this](std::uint64_t trials, std::uint64_t steps) {
      show(trials, steps);
    };
    stopped_by_.reset();
    Summary summary;
    timer_ = {};
    const auto limit = trials_.run(*puzzle_, *start_, Visit([&](const Trial& trial) {
      summary.add(trial);
      summary.seconds = timer_.seconds();
      if (request_->each) {
        print(trial_row(trials_.walk, summary.trials, trial), trial);
      } else if (request_->is_one_walk() && !request_->drift) {
        print_walk(summary, trial);
      }
    }));
    progress_.clear();
    print_study(summary);
    cli::flush();

    if (limit) stopped_by_ = limit;
    if (stopped_by_) explain(*stopped_by_);
    const bool failed = request_->is_one_walk() && summary.steps.count() == 0;
    return stopped_by_ || failed ? cli::Exit::limit : cli::Exit::ok;
  }

  /// Whether a row of summaries has a walk that did not reach the goal.
  [[nodiscard]] bool has_unsolved() const { return has_unsolved_; }

 private:
  void show(std::uint64_t trials, std::uint64_t steps) {
    // This is called far more often than a label is worth making.
    if (steps - steps_shown_ < 100'000) return;
    steps_shown_ = steps;
    const auto share = [](std::uint64_t part, std::uint64_t whole) {
      return static_cast<double>(part) / static_cast<double>(whole);
    };
    const std::uint64_t max_steps = std::min(trials_.walk.max_steps, trials_.limits.max_expanded);
    progress_.show("tabu " + std::to_string(trials_.walk.tabu) + ": " + cli::grouped(trials) +
                       " of " + cli::grouped(trials_.count) + " walks, " +
                       cli::brief_count(static_cast<double>(steps)) + " steps",
                   std::max(share(trials, trials_.count),
                            share(steps, trials_.count) / static_cast<double>(max_steps)));
  }

  void print_study(const Summary& summary) {
    for (std::size_t sample = 0; sample < summary.drift.size(); ++sample) {
      print_row(drift_row(trials_.walk, summary, sample));
    }
    if (request_->drift || request_->each || request_->is_one_walk()) return;
    if (request_->format == Format::text && !request_->is_sweep()) {
      cli::print(describe(summary));
    } else {
      print_row(summary_row(trials_.walk, summary, request_->format));
      has_unsolved_ = has_unsolved_ || summary.steps.count() < summary.trials;
    }
  }

  void print_walk(const Summary& summary, const Trial& trial) {
    if (request_->format != Format::text) {
      return print(summary_row(trials_.walk, summary, request_->format), trial);
    }
    progress_.clear();
    cli::print(describe(trial, summary.seconds));
    if (trial.status == Status::gave_up) print_dead_end();
    if (!request_->moves) return;
    const auto erased = without_loops(trial);
    const Moves& moves = erased ? *erased : trial.actions;
    cli::print(std::string(erased ? "Moves without loops (" : "Moves (") +
               cli::grouped(moves.size()) + "): ");
    cli::print_moves(moves, {request_->moves_of});
    cli::print("\n");
  }

  /// Takes the walk again to get its moves, so that other walks need no memory for theirs.
  void print_dead_end() const {
    Trials again = trials_;
    again.keep_actions = true;
    again.on_progress = nullptr;
    again.limits = timer_.rest_of(trials_.limits);
    again.run(*puzzle_, *start_, Visit([&](const Trial& trial) {
      if (trial.status != Status::gave_up) return;
      const Board<> end = play(*start_, trial.actions);
      cli::print(draw_rows(end) + why_stuck(end, trial.actions, request_->moves_of) + '\n');
    }));
  }

  void print(Row row, const Trial& trial) {
    const auto erased = without_loops(trial);
    if (request_->moves) {
      const Moves& moves = erased ? *erased : trial.actions;
      row.emplace_back("length", moves.size());
      row.push_back(cli::moves_field("moves", moves, {request_->moves_of}));
    }
    print_row(std::move(row));
  }

  void print_row(Row row) {
    const auto is_remedy = [](const Field& field) { return field.name == "on_stuck"; };
    if (request_->remedies.size() > 1 && std::none_of(row.begin(), row.end(), is_remedy)) {
      row.emplace(row.begin() + 1, "on_stuck", to_string(trials_.walk.on_stuck));
    }
    progress_.clear();
    table_.print(row);
  }

  /// Nothing without --erase-loops, or if a limit leaves the loops in.
  std::optional<Moves> without_loops(const Trial& trial) {
    if (!request_->erase_loops) return std::nullopt;
    wend::Limits limits = timer_.rest_of(trials_.limits);
    limits.max_expanded = wend::Limits().max_expanded;
    limits.max_bytes -= std::min<std::uint64_t>(limits.max_bytes, trial.actions.size());
    auto moves = erase_loops(*start_, trial.actions, limits);
    if (!moves) {
      cli::message("the loops of a walk of " + cli::grouped(trial.steps) + " steps are left in");
      stopped_by_ = limit_behind_failure(timer_, trials_.limits);
    }
    return moves;
  }

  const Request* request_;
  const Puzzle<>* puzzle_;
  const Board<>* start_;
  Trials trials_;
  cli::Table table_;
  cli::Timer timer_;
  cli::ProgressLine progress_;
  std::uint64_t steps_shown_ = 0;
  std::optional<Status> stopped_by_;
  bool has_unsolved_ = false;
};

}  // namespace

void explain(Status limit) {
  if (limit == Status::time_limit) cli::message("stopped at the time limit; see --time-limit");
  if (limit == Status::memory_limit)
    cli::message("stopped at the memory limit; see --memory-limit");
  if (limit == Status::node_limit) cli::message("stopped at the node limit; see --node-limit");
}

Status limit_behind_failure(const cli::Timer& timer, const wend::Limits& limits) {
  if (cli::interrupted()) return Status::cancelled;
  return timer.seconds() >= limits.max_seconds ? Status::time_limit : Status::memory_limit;
}

cli::Exit study(Request& request) {
  const cli::PlacedBoard given =
      cli::one_instance(request.boards, request.seed, request.limits.max_bytes);
  const Board<>& start = given.board;
  const wend::tiles::Goal& goal = given.goal;
  const Puzzle<> puzzle(start.shape(), goal);
  request.walk.seed = request.seed.value();
  if (!puzzle.is_solvable(start)) {
    cli::message("the board is unsolvable: " + cli::explain_unsolvable(start, goal));
    request.pictures.add_unsolved(given, "unsolvable", cli::unsolvable_in_words(given));
    static_cast<void>(request.pictures.finish());
    if (request.format != Format::json) return cli::Exit::unsolvable;

    Row row = summary_row(request.walk, {}, request.format);
    row.emplace(row.begin(), "status", to_string(Status::unsolvable));
    cli::Table(request.format).print(row);
    return cli::Exit::unsolvable;
  }

  request.seed.report();
  if (request.is_watched() && !request.is_one_walk()) cli::message("only the first walk is shown");
  wend::Limits limits = request.limits;
  cli::Exit code = request.is_watched() ? watch(request, puzzle, given, limits) : cli::Exit::ok;
  Study walks(request, puzzle, start);
  for (const std::size_t tabu : request.tabu_lengths) {
    for (const wend::OnStuck remedy : request.remedies) {
      code = cli::worst(code, walks.run(tabu, remedy, std::exchange(limits, request.limits)));
      if (cli::interrupted()) return code;
    }
  }
  if (request.is_sweep() && walks.has_unsolved()) {
    cli::message(
        "note: not every walk was solved, so compare the rows by steps_per_solved: the "
        "steps of all walks, divided by the walks solved. Where few are solved, it is a rough "
        "guess; raise --trials");
  }
  return code;
}

}  // namespace walk
