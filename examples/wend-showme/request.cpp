#include "wend-showme/request.hpp"

#include <cstddef>

#include "support/files.hpp"

namespace showme {
namespace {

constexpr const char* examples = R"(Examples:
  wend-showme "1 2 3/4 6 8/7 0 5" LD
  wend-showme board.txt "left down R U L" --animate
  wend-showme board.txt @moves.txt --html moves.html
  wend-solve board.txt | wend-showme board.txt - --last
  wend-showme "1 2 3/4 6 8/7 0 5" LDUDRUL --review
  wend-showme board.txt @class.txt --review --each --csv)";

void take_words(const std::vector<std::string>& words, Request& request) {
  if (words.empty()) throw wend::Error("give a board and its moves; see --help");
  request.boards.arguments = {words[0]};
  if (words.size() == 2 && (words[1] == "-" || words[1].starts_with('@'))) {
    request.moves_file = words[1] == "-" ? words[1] : words[1].substr(1);
    if (request.moves_file.empty()) throw wend::Error("give a file's name after the @");
    if (words[0] == "-" && request.moves_file == "-") {
      throw wend::Error("standard input can give the board or the moves, not both");
    }
    return;
  }
  for (std::size_t i = 1; i < words.size(); ++i) {
    request.moves_text.append(i > 1 ? " " : "").append(words[i]);
  }
}

}  // namespace

void parse(int argc, char** argv, Request& request) {
  std::vector<std::string> words;
  cli::Options options("wend-showme", "Shows the board after each move.", examples);
  options.argument("BOARD_AND_MOVES", words,
                   "A file, - or a board; then the moves, @FILE, or - for standard input");
  request.boards.add_to(options);
  request.boards.add_pairs_to(options);
  cli::add_moves_of(options, request.moves_of);
  options.flag("--last", request.last_only,
               "Print only the last board, and whether it is the goal");
  request.pictures.add_to(options);
  options.flag("--review", request.reviews,
               "Compare the moves with the best, and find the first wasted one");
  options.flag("--each", request.each,
               "Review a list of moves on each line, and print a row for each");
  options.flag("--optimal", request.solver.optimal,
               "Prove the best on any board, however long it takes");
  cli::add_threads(options, request.solver.threads);
  cli::add_limits(options, request.limits);
  cli::add_formats(options, request.format);
  cli::GivenOptions given = options.parse(argc, argv);

  request.reviews = request.reviews || request.each;
  take_words(words, request);
  cli::CommandFiles files(request.boards);
  files.add_input("the moves", request.moves_file);
  request.pictures.prepare(given, files, request.moves_of, request.limits.max_bytes);
  files.check();
  if (!request.reviews) {
    given.ignore({"--optimal", "--threads", "--time-limit", "--node-limit"}, "without --review");
  }
  if (request.each) given.ignore({"--last"}, "with --each");
  if (given.has("--json")) given.ignore({"--last"}, "with --json");
  if (given.has("--csv")) given.ignore({"--last"}, "with --csv");
}

}  // namespace showme
