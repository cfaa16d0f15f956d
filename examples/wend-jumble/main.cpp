// Prints solvable boards.
#include "wend/tiles/jumble.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/moves.hpp"
#include "support/output.hpp"
#include "support/program.hpp"
#include "support/signals.hpp"
#include "wend/tiles/io/write.hpp"

namespace jumbling {

using namespace wend::tiles;

constexpr const char* examples = R"(Examples:
  wend-jumble --size 4 | wend-solve
  wend-jumble --size 3 --moves 10 --count 5 --seed 1
  wend-jumble --size 3 --moves 10 --show-moves
  wend-jumble --size 5x3 --goal spiral --rows)";

/// The moves are a comment or a further key, so that every program still reads the board.
void print_with_moves(std::string board, bool json, std::span<const Move> moves, MovesOf moves_of) {
  if (json) board.resize(board.rfind('}'));
  cli::print(board);
  cli::print(json ? R"(,"moves":")" : "# Moves: ");
  cli::print_moves(moves, {moves_of});
  cli::print(json ? "\"}\n" : "\n");
}

cli::Exit run(int argc, char** argv) {
  cli::BoardOptions boards;
  cli::Seed seed;
  std::optional<std::uint64_t> moves;
  std::uint64_t count = 1;
  bool rows = false;
  bool json = false;
  bool shows_moves = false;
  MovesOf moves_of = MovesOf::tile;
  cli::Options options("wend-jumble", "Prints solvable boards, one a line.", examples);
  boards.add_to(options);
  options.number("--moves", "K", moves, 0, max_moves,
                 "Make K random moves from the goal (default: any board, all equally likely)");
  options.number("--jumble", "K", moves, 0, max_moves, "The same as --moves K");
  options.number("--count", "C", count, 0, UINT64_MAX, "Print C boards (default 1)");
  seed.add_to(options);
  options.flag("--rows", rows, "Print a line for each row, and an empty one between boards");
  options.flag("--show-moves", shows_moves, "Print the moves that led from the goal to each board");
  cli::add_moves_of(options, moves_of);
  cli::add_json(options, json);
  options.exclude({"--rows"}, {"--json"});
  options.exclude({"--moves"}, {"--jumble"});
  cli::GivenOptions given = options.parse(argc, argv);
  if (!moves) given.ignore({"--show-moves"}, "without --moves");
  if (!given.has("--show-moves")) given.ignore({"--moves-of"}, "without --show-moves");
  shows_moves = shows_moves && moves;
  cli::CommandFiles(boards).check();

  const Board<> goal = boards.goal_board();
  wend::Random random(seed.value());
  seed.report();
  for (std::uint64_t index = 0; index < count && !cli::interrupted(); ++index) {
    std::vector<Move> made;
    const Board<> board = moves ? jumble(goal, *moves, random, shows_moves ? &made : nullptr)
                                : random_board(goal, random);
    if (rows && index > 0) cli::print("\n");
    const std::string text =
        rows ? to_rows(board) : (json ? to_json(board) : to_string(board)) + '\n';
    if (shows_moves) {
      print_with_moves(text, json, made, moves_of);
    } else {
      cli::print(text);
    }
  }
  return cli::Exit::ok;
}

}  // namespace jumbling

int main(int argc, char** argv) {
  return cli::run("wend-jumble", [&] { return jumbling::run(argc, argv); });
}
