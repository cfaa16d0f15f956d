#include "wend-solve/request.hpp"

namespace solving {
namespace {

constexpr const char* examples = R"(Examples:
  wend-solve "1 2 3/4 6 8/7 0 5" --show
  wend-solve boards.txt --goal blank-first --json
  wend-solve --size 4 --jumble 200 --animate
  wend-jumble --size 100 | wend-solve --time-limit 5 --html large.html
  wend-solve board.txt --optimal --checkpoint proof.wend

Exit codes: 0 solved, 1 unsolvable, 2 bad usage or input, 3 stopped by a limit, 130 interrupted.)";

}  // namespace

void parse(const std::string& program, int argc, char** argv, Request& request) {
  wend::tiles::SolverOptions& solver = request.solver;
  cli::Options options(program, "Solves sliding-tile puzzles.", examples);
  options.argument("BOARD", request.boards.arguments,
                   "A file of boards, - for standard input, or a board");
  request.boards.add_to(options);
  request.boards.add_jumble_to(options);
  request.seed.add_to(options);

  options.choice("--strategy", solver.strategy, wend::tiles::StrategyChoice::anytime,
                 "auto: bfs up to 9 cells, idastar up to 16, then anytime");
  options.choice("--heuristic", solver.heuristic, wend::tiles::HeuristicChoice::tables,
                 "auto: tables up to 25 cells, where they pay");
  options.choice("--tables", solver.tables, wend::tiles::TableSize::large,
                 "auto: the fastest for this input, set-up included");
  options.flag("--optimal", solver.optimal, "Prove the shortest solution, however long it takes");
  options.number("--beam-width", "N", solver.beam_width, 1, 100'000'000,
                 "The boards that --strategy beam keeps at each depth (default 1000)");
  cli::add_threads(options, solver.threads);
  cli::add_limits(options, request.limits);
  options.text("--checkpoint", "FILE", solver.checkpoint_file,
               "Save progress there, and resume from it");
  options.real("--checkpoint-interval", "SECONDS", solver.checkpoint_seconds,
               "Save so often (default 60)");

  cli::add_moves_of(options, request.moves_of);
  options.flag("--runs", request.runs, "Write the moves in runs, as in R2D3");
  options.flag("--show", request.show, "Print the board after each move");
  request.pictures.add_to(options);
  options.text("--tree", "FILE", request.tree_file,
               "Write the first levels of the first board's search, for Graphviz");
  options.number("--tree-levels", "N", request.tree_levels, 0, 1000, "So many levels (default 3)");
  cli::add_json(options, request.json);
  options.parse(argc, argv);

  // One seed serves the jumble and the search, so that giving it repeats both.
  solver.seed = request.boards.jumble ? request.seed.value() : request.seed.given().value_or(0);
  if (request.json && request.show) throw wend::Error("give only one of --json and --show");
}

}  // namespace solving
