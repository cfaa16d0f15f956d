#include "wend-walk/watch.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "support/output.hpp"
#include "support/signals.hpp"
#include "support/timer.hpp"
#include "wend-walk/report.hpp"
#include "wend/strategies/walk_trace.hpp"
#include "wend/tiles/io/write.hpp"

namespace walk {
namespace {

using wend::tiles::Board;
using wend::tiles::ReplayStep;
using Step = wend::WalkStep<wend::tiles::Move>;

// By default: what fits a pager, plays in 25 seconds, and holds several dead ends on 3x3.
constexpr std::uint64_t steps_printed = 1000;
constexpr std::uint64_t steps_animated = 100;
constexpr std::uint64_t steps_on_page = 20'000;

constexpr const char* stuck = "stuck";

std::string note_on(const Step& step) {
  std::string note = step.kind == Step::Kind::forget      ? "forgot its oldest boards"
                     : step.kind == Step::Kind::step_back ? "stepped back"
                     : step.kind == Step::Kind::restart   ? "restarted"
                                                          : "";
  return step.ends_stuck ? note + (note.empty() ? "" : ", and is ") + stuck : note;
}

/// The beginning of a walk.
struct Excerpt {
  std::vector<ReplayStep> steps;
  std::uint64_t moves = 0;  ///< The steps that are no restart.
  std::string remark;       ///< How the walk ends, or that it goes on.
  bool is_cut = false;
};

std::string beginning(std::uint64_t moves) {
  return "the first " + cli::counted(moves, "step") + " of a longer walk";
}

void say_it_is_cut(std::uint64_t moves) {
  if (!cli::interrupted()) cli::print("These are " + beginning(moves) + "; see --watch-steps.\n");
}

Excerpt excerpt(const Request& request, const wend::tiles::Puzzle<>& puzzle, const Board<>& start,
                std::uint64_t usual_steps, const cli::Timer& timer) {
  const std::uint64_t most = request.watch_steps.value_or(usual_steps);
  const std::uint64_t limit = std::min(request.walk.max_steps, request.limits.max_expanded);
  wend::RandomWalk walk = request.walk;
  walk.max_steps = std::min(limit, most + 1);  // One more tells whether the last one ends stuck.
  wend::Limits limits = timer.rest_of(request.limits);
  limits.max_bytes /= 24;  // A step with its note takes so much more than a traced one.

  Excerpt part;
  Board<> board = start;
  const std::vector<Step> traced = trace_walk(puzzle, start, walk, limits);
  for (const Step& step : traced) {
    if (part.moves == most) break;
    part.steps.emplace_back(ReplayStep{step.action, note_on(step)}).apply(board, start);
    part.moves += step.action ? 1U : 0U;
  }
  const bool is_stuck = walk.on_stuck == wend::OnStuck::stop && !traced.empty() &&
                        traced.back().ends_stuck && part.steps.size() == traced.size();
  const std::string outcome = puzzle.is_goal(board) ? "solved"
                              : part.moves == limit ? "out of steps"
                              : is_stuck            ? "stuck"
                                                    : "";
  part.is_cut = outcome.empty();
  part.remark =
      part.is_cut ? beginning(part.moves) : outcome + " after " + cli::counted(part.moves, "step");
  return part;
}

/// Adds to the note on each dead end why every move is tabu, for as long as there is time.
void explain_dead_ends(const Request& request, const Board<>& start, Excerpt& part,
                       const cli::Timer& timer) {
  Board<> board = start;
  std::vector<wend::tiles::Move> moves;  // Since the last restart.
  for (ReplayStep& step : part.steps) {
    step.apply(board, start);
    if (step.move) {
      moves.push_back(*step.move);
    } else {
      moves.clear();
    }
    if (!step.note.ends_with(stuck)) continue;
    if (cli::interrupted() || timer.seconds() >= request.limits.max_seconds) return;
    step.note += ": every move is tabu\n" + why_stuck(board, moves, request.moves_of);
  }
}

void print_steps(const Request& request, const Board<>& start, const Excerpt& part,
                 const cli::Timer& timer) {
  Board<> board = start;
  cli::print("Start\n" + draw_rows(board));
  std::uint64_t moves = 0;
  for (const ReplayStep& step : part.steps) {
    if (cli::interrupted() || timer.seconds() >= request.limits.max_seconds) break;
    step.apply(board, start);
    const std::string heading = step.move ? "Step " + std::to_string(++moves) + ": " +
                                                to_letters({&*step.move, 1}, request.moves_of)
                                          : "Start";
    cli::print(heading + (step.note.empty() ? "" : " (" + step.note + ")") + '\n' +
               draw_rows(board));
  }
  if (part.is_cut || moves < part.moves) say_it_is_cut(moves);
}

}  // namespace

cli::Exit watch(Request& request, const wend::tiles::Puzzle<>& puzzle,
                const cli::PlacedBoard& given, wend::Limits& limits_left) {
  const cli::Timer timer;
  if (request.pictures.has_page()) {
    Excerpt part = excerpt(request, puzzle, given.board, steps_on_page, timer);
    explain_dead_ends(request, given.board, part, timer);
    request.pictures.add_steps(given, part.steps,
                               part.remark + " (" + to_string(request.walk) + ")");
  }
  const cli::Exit code = request.pictures.finish();
  if (request.shows) {
    print_steps(request, given.board, excerpt(request, puzzle, given.board, steps_printed, timer),
                timer);
  }
  limits_left = timer.rest_of(request.limits);
  if (request.pictures.animates()) {
    const Excerpt part = excerpt(request, puzzle, given.board, steps_animated, timer);
    request.pictures.play_steps(given, part.steps);
    if (part.is_cut) say_it_is_cut(part.moves);
  }
  return code;
}

}  // namespace walk
