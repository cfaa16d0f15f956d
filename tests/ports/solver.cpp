// The tile solver where there may be no threads and no files: it proves a 15-puzzle's solution
// shortest with tables that it builds, and solves a large board.
#include <wend/tiles.hpp>

int main() {
  using namespace wend::tiles;
  const auto is_solved = [](const Board<>& board, const Answer& answer) {
    return play(board, answer.actions) == Board<>(board.shape());
  };
  Solver solver({.tables = TableSize::small, .cache_folder = ""});
  const Board<> fifteen = parse_board("13 5 0 12/8 11 10 1/14 2 6 3/15 7 4 9");
  const Answer proved = solver.solve(fifteen);
  if (!proved.optimal || proved.cost != 54 || !is_solved(fifteen, proved)) return 1;

  wend::Random random(1);
  const Board<> large = random_board(Board<>({8, 8}), random);
  return is_solved(large, solver.solve(large, {}, {.max_expanded = 20'000})) ? 0 : 1;
}
