// What a project that links with wend::compiled does.

#include <iostream>
#include <wend/tiles/solver.hpp>

int main() {
  wend::tiles::Solver solver({.cache_folder = ""});
  std::cout << solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5}).cost << " moves\n";
}
