#include "wend-solve/request.hpp"

#include <algorithm>

#include "support/files.hpp"

namespace solving {
namespace {

using wend::tiles::HeuristicChoice;
using wend::tiles::SolverOptions;
using wend::tiles::StrategyChoice;

constexpr const char* examples = R"(Examples:
  wend-solve "1 2 3/4 6 8/7 0 5" --show
  wend-solve "1 2 3/4 6 8/7 0 5" --queue
  wend-solve boards.txt --goal blank-first --json
  wend-solve boards.txt --strategy bfs,astar,idastar --heuristic misplaced,manhattan --csv
  wend-solve "8 6 7/2 5 4/3 0 1" --all
  wend-solve --size 4 --jumble 200 --animate
  wend-jumble --size 100 | wend-solve --time-limit 5 --html large.html
  wend-solve board.txt --optimal --checkpoint proof.wend

Exit codes: 0 solved, 1 unsolvable, 2 bad usage or input, 3 stopped by a limit.)";

/// Each strategy with each heuristic, or once if it takes none.
std::vector<SolverOptions> methods_of(SolverOptions options, std::vector<StrategyChoice> strategies,
                                      const std::vector<HeuristicChoice>& heuristics) {
  if (heuristics.size() > 1) {
    if (std::ranges::count(strategies, StrategyChoice::idastar) > 0) {
      std::erase(strategies, StrategyChoice::automatic);
    }
    std::ranges::replace(strategies, StrategyChoice::automatic, StrategyChoice::idastar);
  }
  std::vector<SolverOptions> methods;
  for (const StrategyChoice strategy : strategies) {
    for (const HeuristicChoice heuristic : heuristics) {
      options.strategy = strategy;
      options.heuristic = heuristic;
      methods.push_back(options);
      if (!takes_heuristic(strategy)) break;
    }
  }
  return methods;
}

/// A solver's own choices depend on the cores and on which tables are cached, and so would the
/// counts of a comparison.
void make_repeatable(SolverOptions& method, const cli::GivenOptions& given) {
  if (!given.has("--threads")) method.threads = 1;
  if (given.has("--tables") || method.strategy == StrategyChoice::anytime) return;
  if (!given.has("--heuristic")) method.heuristic = HeuristicChoice::linear_conflict;
  if (method.heuristic == HeuristicChoice::tables) method.tables = wend::tiles::TableSize::small;
}

bool names_tables(const SolverOptions& method) {
  return method.heuristic == HeuristicChoice::tables;
}

void check_usage(Request& request) {
  const std::string& checkpoint = request.methods[0].checkpoint_file;
  if (request.compares() && !checkpoint.empty()) {
    throw wend::Error(
        "--checkpoint holds one search of each board; give one strategy and heuristic");
  }
  cli::CommandFiles files(request.boards);
  files.add_checkpoint("--checkpoint", checkpoint);
  files.add_output("--tree", request.tree_file);
  request.pictures.prepare(request.given, files, request.notation.moves_of,
                           request.limits.max_bytes);
  files.check();
  if (checkpoint.empty()) request.given.ignore({"--checkpoint-interval"}, "without --checkpoint");
  if (request.tree_file.empty()) request.given.ignore({"--tree-levels"}, "without --tree");
  if (!request.queue) request.given.ignore({"--queue-steps"}, "without --queue");
  const auto may_use_tables = [](const SolverOptions& method) {
    return names_tables(method) || method.heuristic == HeuristicChoice::automatic;
  };
  if (std::ranges::none_of(request.methods, may_use_tables)) {
    request.given.ignore({"--tables"}, "with this --heuristic");
    if (request.methods[0].device) request.given.ignore({"--device"}, "with this --heuristic");
  }
}

}  // namespace

void parse(const std::string& program, int argc, char** argv, Request& request) {
  SolverOptions solver;
  std::vector strategies{solver.strategy};
  std::vector heuristics{solver.heuristic};
  cli::Options options(program, "Solves sliding-tile puzzles.", examples);
  options.argument("BOARD", request.boards.arguments,
                   "A file of boards, - for standard input, or a board");
  request.boards.add_to(options);
  request.boards.add_pairs_to(options);
  request.boards.add_jumble_to(options);
  request.seed.add_to(options);

  options.choices("--strategy", strategies, StrategyChoice::dijkstra,
                  "auto: bfs up to 9 cells, idastar up to 16, then anytime. A list compares them");
  options.choices("--heuristic", heuristics, HeuristicChoice::misplaced,
                  "auto: tables up to 25 cells, where they pay. A list compares them");
  options.choice("--tables", solver.tables, wend::tiles::TableSize::large,
                 "auto: the fastest for this input, set-up included");
  options.flag("--optimal", solver.optimal, "Prove the shortest solution, however long it takes");
  options.flag("--all", request.all, "List every shortest solution");
  options.number("--beam-width", "N", solver.beam_width, 1, 100'000'000,
                 "The boards that --strategy beam keeps at each depth (default 1000)");
  cli::add_threads(options, solver.threads);
  request.device.add_to(options);
  cli::add_limits(options, request.limits);
  options.text("--checkpoint", "FILE", solver.checkpoint_file,
               "Save progress there, and resume from it");
  options.real("--checkpoint-interval", "SECONDS", solver.checkpoint_seconds,
               "Save so often (default 60)");

  cli::add_moves_of(options, request.notation.moves_of);
  options.flag("--runs", request.notation.runs, "Write the moves in runs, as in R2D3");
  options.flag("--show", request.show, "Print the board after each move");
  options.flag("--queue", request.queue, "Search breadth first, and print the queue at each step");
  options.number("--queue-steps", "N", request.queue_steps, 0, UINT64_MAX,
                 "So many steps (default 100)");
  request.pictures.add_to(options);
  options.text("--tree", "FILE", request.tree_file,
               "Write the first levels of the first board's search, for Graphviz");
  options.number("--tree-levels", "N", request.tree_levels, 0, 1000, "So many levels (default 3)");
  cli::add_formats(options, request.format);
  options.exclude({"--show", "--queue"}, {"--csv", "--json"});
  request.given = options.parse(argc, argv);

  if (request.queue && strategies == std::vector{StrategyChoice::automatic}) {
    strategies = {StrategyChoice::bfs};
  }
  solver.optimal = solver.optimal || request.all;
  solver.device = request.device.make(request.given);
  request.methods = methods_of(solver, strategies, heuristics);
  if (request.compares()) {
    for (SolverOptions& method : request.methods) make_repeatable(method, request.given);
  }
  check_usage(request);
  note_ignored(request, strategies, "");
}

void note_ignored(Request& request, const std::vector<StrategyChoice>& strategies,
                  const std::string& where) {
  using enum StrategyChoice;
  std::string by = "by ";
  for (const StrategyChoice one : strategies)
    by.append(by.size() > 3 ? ", " : "").append(to_string(one));
  by += where;
  const auto runs = [&](StrategyChoice one) { return std::ranges::count(strategies, one) > 0; };
  const SolverOptions& options = request.methods[0];
  cli::GivenOptions& given = request.given;

  const bool is_guided = std::ranges::any_of(strategies, wend::tiles::takes_heuristic);
  if (!is_guided) given.ignore({"--heuristic", "--tables"}, by);
  if (std::ranges::none_of(strategies, is_breadth_first)) {
    given.ignore({"--queue"}, "without --strategy bfs or bfs-tree");
  }
  if (!runs(beam)) given.ignore({"--beam-width"}, "without --strategy beam");
  if (options.device != nullptr && !runs(automatic) && !runs(idastar) &&
      !(runs(anytime) && options.optimal)) {
    given.ignore({"--device"}, by + "; the GPU runs idastar, as --optimal does");
  }
  // A proof of a large board begins with a short anytime search.
  if (runs(automatic) || runs(anytime) || (options.optimal && !runs(bfs))) return;
  if (!request.boards.jumble) given.ignore({"--seed"}, by);
  const bool may_build_tables =
      given.has("--tables") || std::ranges::any_of(request.methods, names_tables);
  if (options.threads < 2 || (is_guided && may_build_tables)) return;
  if (!runs(idastar) && !runs(iddfs)) given.ignore({"--threads"}, by);
  if (!request.tree_file.empty()) given.ignore({"--threads"}, "with --tree");
}

}  // namespace solving
