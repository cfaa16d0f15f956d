// Shows the board after each move.
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/json.hpp"
#include "support/output.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "wend/tiles/io/read_moves.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/play.hpp"

namespace showme {

using namespace wend::tiles;

constexpr const char* examples = R"(Examples:
  wend-showme "1 2 3/4 6 8/7 0 5" LD
  wend-showme board.txt "left down R U L" --animate
  wend-showme board.txt @moves.txt --html moves.html
  wend-solve board.txt | wend-showme board.txt - --last)";

/// From the words after the board.
std::vector<Move> read_moves(const std::vector<std::string>& words, MovesOf moves_of) {
  if (words.size() == 2 && (words[1] == "-" || words[1].starts_with('@'))) {
    const auto input = cli::Input::file(words[1] == "-" ? words[1] : words[1].substr(1));
    return parse_moves(input.source(), moves_of, input.name());
  }
  std::string text;
  for (std::size_t i = 1; i < words.size(); ++i) text.append(i > 1 ? " " : "").append(words[i]);
  try {
    return parse_moves(TextSource(text), moves_of, "the moves");
  } catch (const wend::Error&) {
    if (!cli::is_file(text)) throw;
    throw wend::Error("to read the moves from a file, write @" + text);
  }
}

cli::Exit run(int argc, char** argv) {
  std::vector<std::string> words;
  cli::BoardOptions boards;
  cli::Pictures pictures;
  MovesOf moves_of = MovesOf::tile;
  bool last_only = false;
  bool json = false;
  cli::Options options("wend-showme", "Shows the board after each move.", examples);
  options.argument("BOARD_AND_MOVES", words,
                   "A file, - or a board; then the moves, @FILE, or - for standard input");
  boards.add_to(options);
  cli::add_moves_of(options, moves_of);
  options.flag("--last", last_only, "Print only the last board, and whether it is the goal");
  pictures.add_to(options);
  cli::add_json(options, json);
  options.parse(argc, argv);
  pictures.check();

  if (words.empty()) throw wend::Error("give a board and its moves; see --help");
  if (words.size() == 2 && words[0] == "-" && words[1] == "-") {
    throw wend::Error("standard input can give the board or the moves, not both");
  }
  boards.arguments = {words[0]};
  cli::Seed unused;
  const Board<> start = cli::one_board(boards, unused);
  const std::vector<Move> moves = read_moves(words, moves_of);
  const Board<> last = play(start, moves, moves_of);
  const bool is_goal = last == boards.goal().board(last.shape());

  if (json) {
    cli::JsonLine line;
    line.add("board", to_string(last)).add("length", moves.size()).add("is_goal", is_goal).print();
  } else if (last_only) {
    cli::print(to_rows(last) + (is_goal ? "# This is the goal.\n" : "# This is not the goal.\n"));
  } else if (!pictures.is_wanted()) {
    cli::show_steps(start, moves, moves_of);
  }
  pictures.add(start, moves, boards.goal(), moves_of, words[0]);
  pictures.finish();
  return cli::Exit::ok;
}

}  // namespace showme

int main(int argc, char** argv) {
  return cli::run("wend-showme", [&] { return showme::run(argc, argv); });
}
