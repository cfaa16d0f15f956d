// Solves a level with the fewest pushes: from lambdas, with a heuristic, and on all cores.
//
//   example-sokoban FILE [LEVEL]
#include "sokoban.hpp"

#include <charconv>
#include <fstream>
#include <iostream>
#include <string_view>

namespace {

using namespace sokoban;

/// The usual notation: l, u, r and d for steps, and capitals for pushes.
std::string moves_of(const Level& level, const std::vector<Push>& pushes) {
  std::string grid = level.walls;
  for (std::size_t i = 0; i + 1 < level.start.size(); ++i) grid[level.start[i]] = '$';
  const auto letter = [&](const char* letters, int step) {
    return letters[std::find(level.steps.begin(), level.steps.end(), step) - level.steps.begin()];
  };
  const auto walk = [&](Cell cell, auto add) {
    for (const int step : level.steps) {
      if (const Cell to = Level::next(cell, step); grid[to] == ' ') add(letter("lurd", step), to);
    }
  };
  std::string moves;
  for (Cell keeper = level.keeper; const Push& push : pushes) {
    const auto is_behind = [&](Cell cell) { return push.from - cell == push.to - push.from; };
    const auto way = wend::make_problem_with_actions<Cell, char>(walk, is_behind);
    for (const char step : wend::solve(way, keeper, wend::Bfs{}).actions) moves += step;
    moves += letter("LURD", push.to - push.from);
    std::swap(grid[push.from], grid[push.to]);
    keeper = push.from;
  }
  return moves;
}

void solve_three_ways(const Level& level) {
  const auto show = [&](const char* name, const auto& strategy) {
    auto result = wend::solve(problem(level), level.start, strategy, {.max_seconds = 30});
    std::cout << name << ": " << result << "; " << result.stats << '\n';
    return result;
  };
  show("lambdas", wend::Bfs{});
  show("a heuristic", wend::AStar{pushes_left(level)});
  const auto result = show("all cores", wend::ParallelAStar{pushes_left(level)});
  if (result) std::cout << moves_of(level, result.actions) << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 3) throw std::invalid_argument("usage: example-sokoban FILE [LEVEL]");
  std::ifstream file(argv[1]);
  if (!file) throw std::invalid_argument(std::string(argv[1]) + " cannot be read");
  const auto levels = read_levels(file);
  const std::string_view text = argc > 2 ? argv[2] : "1";
  std::size_t number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1 ||
      number > levels.size()) {
    throw std::invalid_argument("no such level: the file has " + std::to_string(levels.size()));
  }
  solve_three_ways(Level(levels[number - 1]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
