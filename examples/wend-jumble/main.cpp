// Prints solvable boards.
#include "wend/tiles/jumble.hpp"

#include <cstdint>
#include <optional>

#include "support/boards.hpp"
#include "support/files.hpp"
#include "support/output.hpp"
#include "support/program.hpp"
#include "support/signals.hpp"
#include "wend/tiles/io/write.hpp"

namespace jumbling {

using namespace wend::tiles;

constexpr const char* examples = R"(Examples:
  wend-jumble --size 4 | wend-solve
  wend-jumble --size 3 --moves 10 --count 5 --seed 1
  wend-jumble --size 5x3 --goal spiral --rows)";

cli::Exit run(int argc, char** argv) {
  cli::BoardOptions boards;
  cli::Seed seed;
  std::optional<std::uint64_t> moves;
  std::uint64_t count = 1;
  bool rows = false;
  bool json = false;
  cli::Options options("wend-jumble", "Prints solvable boards, one a line.", examples);
  boards.add_to(options);
  options.number("--moves", "K", moves, 0, max_moves,
                 "Make K random moves from the goal (default: any board, all equally likely)");
  options.number("--jumble", "K", moves, 0, max_moves, "The same as --moves K");
  options.number("--count", "C", count, 0, UINT64_MAX, "Print C boards (default 1)");
  seed.add_to(options);
  options.flag("--rows", rows, "Print a line for each row, and an empty one between boards");
  cli::add_json(options, json);
  const cli::GivenOptions given = options.parse(argc, argv);
  if (rows && json) throw wend::Error("give only one of --rows and --json");
  if (given.has("--moves") && given.has("--jumble")) {
    throw wend::Error("give only one of --moves and --jumble");
  }
  cli::CommandFiles(boards).check();

  const Board<> goal = boards.goal_board();
  wend::Random random(seed.value());
  seed.report();
  for (std::uint64_t made = 0; made < count && !cli::interrupted(); ++made) {
    const Board<> board = moves ? jumble(goal, *moves, random) : random_board(goal, random);
    if (rows && made > 0) cli::print("\n");
    cli::print(rows ? to_rows(board) : (json ? to_json(board) : to_string(board)) + '\n');
  }
  return cli::Exit::ok;
}

}  // namespace jumbling

int main(int argc, char** argv) {
  return cli::run("wend-jumble", [&] { return jumbling::run(argc, argv); });
}
