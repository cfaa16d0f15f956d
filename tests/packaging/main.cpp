// What a project that includes wend does: solves a puzzle, and a problem of its own.

#include <iostream>
#include <wend/tiles/puzzle.hpp>
#include <wend/wend.hpp>

int main() {
  namespace tiles = wend::tiles;
  const tiles::Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};
  const auto moves = wend::solve(tiles::Puzzle<3>{}, board, wend::Bfs{});

  const auto doubling = wend::make_problem<int>(
      [](int n, auto add) {
        add(n + 1);
        add(n * 2);
      },
      [](int n) { return n == 100; });
  const auto steps = wend::solve(doubling, 1, wend::AStar{[](int n) { return n == 100 ? 0 : 1; }});

  std::cout << "wend " << wend::version << ": " << moves.cost << " moves, " << steps.cost
            << " steps\n";
}
