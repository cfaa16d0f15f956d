// What a project that links with wend::compiled does.

#include <cstdint>
#include <wend/tiles/solver.hpp>

std::int64_t fewest_moves() {
  wend::tiles::Solver solver({.cache_folder = ""});
  return solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5}).cost;
}
