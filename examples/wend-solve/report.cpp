#include "wend-solve/report.hpp"

#include <cstdint>

#include "support/json.hpp"
#include "support/output.hpp"
#include "wend/tiles/io/write.hpp"

namespace solving {
namespace {

using cli::grouped;
using wend::Status;
using wend::tiles::Answer;
using wend::tiles::StrategyChoice;

std::string moves_of(const Answer& answer, const Request& request) {
  return request.runs ? to_runs(answer.actions, request.moves_of)
                      : to_letters(answer.actions, request.moves_of);
}

/// What ended the search early, and the way out.
std::string why_stopped(const Answer& answer, const Request& request) {
  const wend::Limits& limits = request.limits;
  switch (answer.stopped_by.value_or(answer.status)) {
    case Status::node_limit:
      return "stopped at the node limit of " + grouped(limits.max_expanded) + "; see --node-limit";
    case Status::time_limit:
      return "stopped at the time limit of " + cli::brief_seconds(limits.max_seconds) +
             "; see --time-limit";
    case Status::memory_limit:
      return "stopped at the memory limit of " + cli::brief_bytes(limits.max_bytes) +
             (answer.strategy == StrategyChoice::idastar ||
                      answer.strategy == StrategyChoice::instant ||
                      answer.strategy == StrategyChoice::anytime
                  ? "; see --memory-limit"
                  : "; try --strategy auto or idastar, which need far less, or see --memory-limit");
    case Status::cancelled: return "interrupted";
    default: return "this strategy gave up; --strategy anytime always finds a solution";
  }
}

cli::Exit code_for(const Answer& answer, const Request& request) {
  if (answer.status == Status::unsolvable) return cli::Exit::unsolvable;
  return answer && (answer.optimal || !request.solver.optimal) ? cli::Exit::ok : cli::Exit::limit;
}

void print_json(const cli::PlacedBoard& given, const Answer& answer, const Request& request) {
  cli::JsonLine line;
  line.add("status", to_string(answer.status));
  if (answer) {
    line.add("moves", moves_of(answer, request)).add("length", answer.cost);
  } else {
    line.add_raw("moves", "null").add_raw("length", "null");
  }
  line.add("optimal", answer.optimal).add("lower_bound", answer.lower_bound);
  line.add("strategy", to_string(answer.strategy));
  line.add("enqueued", answer.stats.enqueued).add("dequeued", answer.stats.dequeued);
  line.add("expanded", answer.stats.expanded).add("generated", answer.stats.generated);
  line.add("seconds", answer.stats.seconds).add("setup_seconds", answer.setup_seconds);
  if (answer.stopped_by) line.add("stopped_by", to_string(*answer.stopped_by));
  if (request.boards.jumble) line.add("board", to_string(given.board));
  if (request.boards.jumble || answer.strategy == StrategyChoice::anytime) {
    line.add("seed", request.boards.jumble ? *request.seed.given() : request.solver.seed);
  }
  line.print();
}

std::string describe_work(const Answer& answer, std::uint64_t seed) {
  const wend::Statistics& stats = answer.stats;
  std::string text = "Search: " + to_string(answer.strategy) + ", ";
  if (answer.strategy == StrategyChoice::anytime) text += "seed " + std::to_string(seed) + ", ";
  if (stats.enqueued > 0 && answer.strategy != StrategyChoice::anytime &&
      answer.strategy != StrategyChoice::idastar) {
    text +=
        grouped(stats.enqueued) + " placed on the queue, " + grouped(stats.dequeued) + " removed";
  } else {
    text += grouped(stats.expanded) + " expanded, " + grouped(stats.generated) + " generated";
  }
  text += ", in " + cli::brief_seconds(stats.seconds);
  if (answer.setup_seconds > 0)
    text += " (and " + cli::brief_seconds(answer.setup_seconds) + " for tables)";
  return text + '\n';
}

void print_text(const cli::PlacedBoard& given, const Answer& answer, const Request& request) {
  constexpr int most_cells_to_repeat = 100;
  const bool repeats = given.board.cells() <= most_cells_to_repeat || request.boards.jumble;
  cli::print("Board:  " +
             (repeats ? to_string(given.board) : wend::detail::io::escaped(given.place)) + '\n');
  if (answer.status == Status::unsolvable) return cli::print("Result: unsolvable\n");
  const std::string bound = grouped(static_cast<std::uint64_t>(answer.lower_bound));
  if (answer) {
    cli::print("Moves:  " + moves_of(answer, request) + '\n');
    cli::print("Length: " + std::to_string(answer.cost) +
               (answer.optimal ? ", proved shortest\n"
                               : ", not proved shortest (lower bound " + bound + ")\n"));
  } else {
    cli::print("Result: no solution found (" + to_string(answer.status) + ", lower bound " + bound +
               ")\n");
  }
  cli::print(describe_work(answer, request.solver.seed));
  if (answer && request.show) cli::show_steps(given.board, answer.actions, request.moves_of);
}

}  // namespace

cli::Exit report(const cli::PlacedBoard& given, const Answer& answer, const Request& request) {
  if (request.json) {
    print_json(given, answer, request);
  } else {
    print_text(given, answer, request);
  }
  cli::flush();
  const cli::Exit code = code_for(answer, request);
  if (code == cli::Exit::unsolvable) {
    cli::message(given.place +
                 " is unsolvable: " + cli::why_unsolvable(given.board, request.boards.goal()));
  } else if (code == cli::Exit::limit) {
    cli::message(given.place + ": " + why_stopped(answer, request));
  }
  return code;
}

cli::Exit report_invalid(const std::string& cause, const Request& request) {
  if (request.json) cli::JsonLine().add("status", "invalid").add("error", cause).print();
  cli::flush();
  cli::message(cause);
  return cli::Exit::error;
}

std::string describe(const wend::Progress& progress) {
  const auto whole = [](double value) { return grouped(static_cast<std::uint64_t>(value)); };
  const auto nodes = static_cast<double>(progress.stats.generated);
  std::string text = "bound " + whole(progress.lower_bound);
  if (progress.best) text += ", best " + whole(*progress.best);
  text += ", " + cli::brief_count(nodes) + " nodes, ";
  text += cli::brief_count(nodes / progress.stats.seconds) + "/s";
  if (progress.seconds_left)
    text += ", iteration ends in " + cli::brief_seconds(*progress.seconds_left);
  return text;
}

}  // namespace solving
