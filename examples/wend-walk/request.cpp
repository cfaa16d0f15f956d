#include "wend-walk/request.hpp"

#include <optional>
#include <string>

#include "support/files.hpp"
#include "support/options.hpp"
#include "support/values.hpp"

namespace walk {
namespace {

constexpr std::int64_t longest_tabu = 2'000'000'000;
constexpr std::size_t longest_sweep = 10'000;

constexpr const char* examples = R"(Examples:
  wend-walk "7 2 5/8 1 -1/6 3 4"                     one walk
  wend-walk board.txt --erase-loops                  its moves, without the loops
  wend-walk board.txt --tabu 11 --on-stuck stop      see it get stuck
  wend-walk 405/123 --tabu 99 --on-stuck backtrack --animate
  wend-walk board.txt --trials 200 --seed 1          the mean, with its error
  wend-walk board.txt --trials 200 --sweep 0-2,20,500 --csv
  wend-walk --size 4 --jumble 10 --trials 100 --max-steps 1e5 --drift
  wend-walk --size 3 --layers                        the states at each distance)";

/// Lengths and ranges of lengths, as in `0-12,20,100`.
std::vector<std::size_t> parse_sweep(const std::string& text) {
  const auto length = [](const std::string& part) {
    return static_cast<std::size_t>(cli::parse_integer(part, 0, longest_tabu));
  };
  std::vector<std::size_t> lengths;
  for (const std::string& part : cli::split_list(text)) {
    const std::size_t dash = part.find('-', 1);
    const std::size_t first = length(part.substr(0, dash));
    const std::size_t last = dash == std::string::npos ? first : length(part.substr(dash + 1));
    if (last < first) throw wend::Error("the range " + part + " runs backwards");
    if (lengths.size() + (last - first) >= longest_sweep) {
      throw wend::Error("a sweep has at most " + std::to_string(longest_sweep) + " lengths");
    }
    for (std::size_t next = first; next <= last; ++next) lengths.push_back(next);
  }
  return lengths;
}

void note_ignored(cli::GivenOptions& given, const Request& request) {
  if (request.states) given.ignore({"--goal", "--node-limit"}, "with --states");
  if (request.states || request.layers) {
    given.ignore({"--jumble", "--seed", "--tabu", "--sweep", "--on-stuck", "--max-steps",
                  "--trials", "--threads", "--moves-of", "--show", "--animate", "--html"},
                 request.states ? "with --states" : "with --layers");
  }
  if (request.trials == 1 && request.threads > 1) given.ignore({"--threads"}, "without --trials");
  const bool may_show_dead_end = request.walk.on_stuck == wend::OnStuck::stop &&
                                 request.is_one_walk() && request.format == Format::text;
  if (!request.is_watched()) given.ignore({"--watch-steps"}, "without --show, --animate or --html");
  if (!request.moves && !may_show_dead_end && !request.is_watched())
    given.ignore({"--moves-of"}, "without --moves");
}

}  // namespace

void parse(int argc, char** argv, Request& request) {
  std::optional<std::size_t> tabu;
  cli::Options options("wend-walk", "Moves at random, with a tabu list, until the goal.", examples);
  options.argument("BOARD", request.boards.arguments, "A file, - for standard input, or a board");
  request.boards.add_to(options);
  request.boards.add_pairs_to(options);
  request.boards.add_jumble_to(options);
  request.seed.add_to(options);

  options.number("--tabu", "N", tabu, 0, longest_tabu,
                 "Never move to one of the N states before the current one (default 1)");
  options.value("--sweep", "LIST", "Run at each of these tabu lengths, as in 0-12,20,100",
                [&](const std::string& text) { request.tabu_lengths = parse_sweep(text); });
  options.choices("--on-stuck", request.remedies, wend::OnStuck::restart,
                  "When every move is tabu (default forget); a list runs each");
  options.number("--max-steps", "N", request.walk.max_steps, 0, INT64_MAX,
                 "End each walk after N steps (default 100,000,000)");
  options.number("--trials", "T", request.trials, 1, INT64_MAX, "Take T walks (default 1)");
  cli::add_threads(options, request.threads);
  cli::add_limits(options, request.limits);

  options.flag("--moves", request.moves, "Print each walk's moves");
  options.flag("--erase-loops", request.erase_loops, "Print them with their loops erased");
  cli::add_moves_of(options, request.moves_of);
  options.flag("--show", request.shows, "Print the board after each step of the first walk");
  request.pictures.add_to(options);
  options.number("--watch-steps", "N", request.watch_steps, 0, 10'000'000,
                 "The most steps to show (default 1,000; animated 100; on a page 20,000)");
  options.flag("--each", request.each, "Print a row for each walk");
  options.flag("--drift", request.drift, "Print the mean Manhattan distance at step 0, 1, 2, 4...");
  options.flag("--states", request.states, "Do not walk: print how many states the size has");
  options.flag("--layers", request.layers, "Do not walk: count the states at each distance");
  cli::add_formats(options, request.format);
  options.exclude({"--tabu"}, {"--sweep"});
  options.exclude({"--each", "--moves", "--erase-loops"}, {"--drift", "--states", "--layers"});
  options.exclude({"--drift"}, {"--states", "--layers"});
  options.exclude({"--states"}, {"--layers"});
  options.exclude({"--show", "--animate"}, {"--csv", "--json"});
  cli::GivenOptions given = options.parse(argc, argv);

  request.moves = request.moves || request.erase_loops;
  if (request.tabu_lengths.empty()) request.tabu_lengths = {tabu.value_or(request.walk.tabu)};
  request.each = request.each || (request.moves && !request.is_one_walk());
  request.walk.tabu = request.tabu_lengths[0];
  request.walk.on_stuck = request.remedies[0];
  cli::CommandFiles files(request.boards);
  request.pictures.prepare(given, files, request.moves_of, request.limits.max_bytes);
  files.check();
  note_ignored(given, request);
}

}  // namespace walk
