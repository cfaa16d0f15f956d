#include "wend-solve/report.hpp"

#include <string_view>
#include <utility>

#include "support/output.hpp"
#include "wend-solve/queue.hpp"
#include "wend/tiles/io/escape.hpp"

namespace solving {
namespace {

using cli::Field;
using cli::Format;
using cli::grouped;
using wend::Status;
using wend::tiles::Answer;
using wend::tiles::StrategyChoice;

/// What ended the search early, and the way out.
std::string advice(const Answer& answer, const Request& request) {
  using enum StrategyChoice;
  const Status status = answer.stopped_by.value_or(answer.status);
  if (status == Status::gave_up) {
    return "this strategy gave up; --strategy anytime always finds a solution";
  }
  const bool stores_boards = answer.strategy != idastar && answer.strategy != iddfs &&
                             answer.strategy != instant && answer.strategy != anytime;
  return cli::why_stopped(status, request.limits) +
         (status == Status::memory_limit && stores_boards
              ? ", or try --strategy auto or idastar, which need far less"
              : "");
}

std::vector<std::string_view> csv_columns(const Request& request) {
  std::vector<std::string_view> columns{
      "index",      "title",       "strategy",      "heuristic",  "status",   "length",
      "optimal",    "lower_bound", "enqueued",      "dequeued",   "expanded", "generated",
      "peak_bytes", "seconds",     "setup_seconds", "stopped_by", "seed",     "moves"};
  if (request.all) columns.insert(columns.end(), {"solution_count", "solutions"});
  columns.insert(columns.end(), {"board", "from_jumble", "error"});
  return columns;
}

/// A list of strings in JSON, and lists between spaces in CSV.
void print_solutions(const wend::tiles::AllShortest& all, cli::Notation notation, Format format) {
  const bool is_json = format == Format::json;
  cli::print(is_json ? "[\"" : "");
  for (const auto& moves : all.solutions) {
    if (&moves != all.solutions.data()) cli::print(is_json ? "\",\"" : " ");
    cli::print_moves(moves, notation);
  }
  cli::print(is_json ? "\"]" : "");
}

std::string describe_work(const Answer& answer, const Request& request) {
  using enum StrategyChoice;
  const wend::Statistics& stats = answer.stats;
  std::string text = request.compares() ? method_name(answer) : to_string(answer.strategy);
  if (answer.strategy == anytime) text += ", seed " + std::to_string(request.methods[0].seed);
  text += ", ";
  if (stats.enqueued > 0 && answer.strategy != anytime && answer.strategy != idastar) {
    text +=
        grouped(stats.enqueued) + " placed on the queue, " + grouped(stats.dequeued) + " removed";
  } else {
    text += grouped(stats.expanded) + " expanded, " + grouped(stats.generated) + " generated";
  }
  text += ", in " + cli::brief_seconds(stats.seconds);
  if (answer.setup_seconds > 0) {
    text += " (and " + cli::brief_seconds(answer.setup_seconds) + " for tables)";
  }
  return text;
}

std::string proof_of(const Answer& answer) {
  if (answer.optimal) return "proved shortest";
  return "not proved shortest (lower bound " +
         grouped(static_cast<std::uint64_t>(answer.lower_bound)) + ')';
}

}  // namespace

Report::Report(const Request& request)
    : request_(&request),
      table_(request.format, csv_columns(request)),
      totals_(request.methods.size()) {}

cli::Exit Report::add(const cli::PlacedBoard& given, std::size_t method, const Outcome& outcome) {
  const Answer& answer = outcome.answer;
  if (request_->format == Format::text) {
    add_to_totals(method, answer);
    print_text(given, outcome);
  } else {
    table_.print(row_of(given, outcome));
  }
  cli::flush();

  if (answer.status == Status::unsolvable) {
    if (method == 0) {
      cli::message(given.place +
                   " is unsolvable: " + cli::explain_unsolvable(given.board, given.goal));
    }
    return cli::Exit::unsolvable;
  }
  if (!answer.device_error.empty()) {
    cli::message(given.place + ": " + answer.device_error);
    return cli::Exit::error;
  }
  std::string why;
  if (!answer || (request_->methods[method].optimal && !answer.optimal)) {
    why = advice(answer, *request_);
  } else if (outcome.all && outcome.all->stopped_by) {
    why = "there may be more solutions: " +
          cli::why_stopped(*outcome.all->stopped_by, request_->limits);
  } else {
    return cli::Exit::ok;
  }
  cli::message(given.place + (request_->compares() ? ", " + method_name(answer) : "") + ": " + why);
  return cli::Exit::limit;
}

cli::Exit Report::add_invalid(const std::string& cause, const std::string& title) {
  if (request_->format != Format::text) {
    cli::Row row{{"status", std::string("invalid")},
                 {"error", cause, Field::Kind::users_text},
                 {"index", index_}};
    if (!title.empty()) row.emplace_back("title", title, Field::Kind::users_text);
    table_.print(row);
  }
  cli::flush();
  cli::message(cause);
  return cli::Exit::error;
}

cli::Row Report::row_of(const cli::PlacedBoard& given, const Outcome& outcome) const {
  const Answer& answer = outcome.answer;
  const wend::Statistics& stats = answer.stats;
  const cli::Notation notation = request_->notation;
  cli::Row row;
  row.reserve(20);
  row.emplace_back("status", to_string(answer.status));
  row.push_back(answer ? cli::moves_field("moves", answer.actions, notation)
                       : Field("moves", std::nullopt));
  row.emplace_back("length", answer ? std::optional(answer.cost) : std::nullopt);
  row.emplace_back("optimal", answer.optimal);
  row.emplace_back("lower_bound", answer.lower_bound);
  row.emplace_back("strategy", to_string(answer.strategy));
  row.emplace_back("enqueued", stats.enqueued);
  row.emplace_back("dequeued", stats.dequeued);
  row.emplace_back("expanded", stats.expanded);
  row.emplace_back("generated", stats.generated);
  row.emplace_back("seconds", stats.seconds);
  row.emplace_back("setup_seconds", answer.setup_seconds);
  if (const auto limit = outcome.all ? outcome.all->stopped_by : answer.stopped_by) {
    row.emplace_back("stopped_by", to_string(*limit));
  }
  if (request_->boards.jumble) row.emplace_back("board", to_string(given.board));
  if (request_->boards.jumble) row.emplace_back("from_jumble", answer.from_known_solution);
  if (request_->boards.jumble || answer.strategy == StrategyChoice::anytime) {
    row.emplace_back("seed", request_->methods[0].seed);
  }
  row.emplace_back("index", index_);
  row.emplace_back("heuristic",
                   answer.heuristic ? std::optional(to_string(*answer.heuristic)) : std::nullopt);
  row.emplace_back("peak_bytes", stats.peak_bytes);
  if (!given.title.empty()) row.emplace_back("title", given.title, Field::Kind::users_text);
  if (!request_->all) return row;
  row.emplace_back("solution_count", outcome.all ? outcome.all->solutions.size() : 0);
  row.emplace_back("solutions", [&outcome, notation](Format format) {
    if (outcome.all) return print_solutions(*outcome.all, notation, format);
    cli::print(format == Format::json ? "[]" : "");
  });
  return row;
}

void Report::print_text(const cli::PlacedBoard& given, const Outcome& outcome) {
  using wend::tiles::escaped;
  const Answer& answer = outcome.answer;
  if (std::exchange(has_text_, true)) cli::print("\n");
  if (!given.title.empty()) cli::print("Title:  " + escaped(given.title) + '\n');
  constexpr int most_cells_to_repeat = 100;
  const bool repeats = given.board.cells() <= most_cells_to_repeat || request_->boards.jumble;
  cli::print("Board:  " + (repeats ? to_string(given.board) : escaped(given.place)) + '\n');
  if (answer) {
    cli::print("Moves:  ");
    cli::print_moves(answer.actions, request_->notation);
    cli::print("\nLength: " + std::to_string(answer.cost) + ", " + proof_of(answer) + '\n');
    if (answer.from_known_solution) cli::print("Source: the jumble, undone and shortened\n");
  } else {
    const std::string detail = " (" + to_string(answer.status) + ", lower bound " +
                               grouped(static_cast<std::uint64_t>(answer.lower_bound)) + ')';
    cli::print("Result: " + describe(answer) + (answer.status == Status::unsolvable ? "" : detail) +
               '\n');
  }
  if (answer.status == Status::unsolvable) return;
  cli::print("Search: " + describe_work(answer, *request_) + '\n');
  if (outcome.all) {
    cli::print("Solutions: " + std::to_string(outcome.all->solutions.size()) +
               (outcome.all->stopped_by ? " or more\n" : "\n"));
    for (const auto& moves : outcome.all->solutions) {
      cli::print("  ");
      cli::print_moves(moves, request_->notation);
      cli::print("\n");
    }
  }
  if (request_->queue) print_queue(given, answer, *request_);
  if (answer && request_->show) {
    cli::show_steps(given.board, answer.actions, request_->notation.moves_of);
  }
}

void Report::add_to_totals(std::size_t method, const Answer& answer) {
  Totals& totals = totals_[method];
  const auto merge = [&](std::string& all, const std::string& one) {
    all = totals.results.count == 0 || all == one ? one : "auto";
  };
  if (totals.results.count == 0 || answer.status != Status::unsolvable) {
    merge(totals.strategy, to_string(answer.strategy));
    merge(totals.heuristic, answer.heuristic ? to_string(*answer.heuristic) : "");
  }
  totals.results.add(answer);
}

void Report::print_summary() const {
  if (!has_text_ || (index_ < 2 && !request_->compares())) return;
  std::vector<cli::Row> rows;
  for (const auto& [results, strategy, heuristic] : totals_) {
    if (results.count == 0) continue;
    rows.push_back({{"strategy", strategy},
                    {"heuristic", heuristic},
                    {"boards", index_},
                    {"solved", results.solved},
                    {"proved", results.proved},
                    {"mean length", results.mean_cost(), 2},
                    {"nodes", grouped(results.stats.generated)},
                    {"memory", cli::brief_bytes(results.stats.peak_bytes)},
                    {"time", cli::brief_seconds(results.stats.seconds)}});
  }
  cli::print("\n");
  cli::print_aligned(rows);
}

std::string describe(const Answer& answer) {
  if (answer.status == Status::unsolvable) return "unsolvable";
  if (answer) return cli::counted(answer.actions.size(), "move") + ", " + proof_of(answer);
  return "no solution found";
}

std::string why_unsolved(const cli::PlacedBoard& given, const Answer& answer,
                         const Request& request) {
  if (answer.status == Status::unsolvable) return cli::unsolvable_in_words(given);
  return cli::sentence(advice(answer, request)) + " Any solution has at least " +
         cli::counted(static_cast<std::uint64_t>(answer.lower_bound), "move") + '.';
}

std::string method_name(const Answer& answer) {
  const std::string strategy = to_string(answer.strategy);
  return answer.heuristic ? strategy + " with " + to_string(*answer.heuristic) : strategy;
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
