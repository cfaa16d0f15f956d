// The cheapest way over a map, with diagonal moves. A digit is the cost of entering its cell.
#include <cmath>
#include <iostream>
#include <numbers>
#include <string>
#include <utility>
#include <vector>
#include <wend/wend.hpp>

int main() {
  using Cell = std::pair<std::size_t, std::size_t>;  // Row and column.
  std::vector<std::string> map{"##########",         //
                               "#11191111#",         //
                               "#1#191##1#",         //
                               "#1#111#11#",         //
                               "#1#999#91#",         //
                               "##########"};
  const Cell start{4, 1};
  const Cell goal{4, 8};

  const auto neighbours = [&](Cell from, auto add) {
    for (std::size_t row = from.first - 1; row <= from.first + 1; ++row) {
      for (std::size_t column = from.second - 1; column <= from.second + 1; ++column) {
        if (map[row][column] == '#' || Cell{row, column} == from) continue;
        const bool diagonal = row != from.first && column != from.second;
        add(Cell{row, column}, (map[row][column] - '0') * (diagonal ? std::numbers::sqrt2 : 1));
      }
    }
  };
  const auto as_the_crow_flies = [&](Cell cell) {
    return std::hypot(static_cast<double>(cell.first) - static_cast<double>(goal.first),
                      static_cast<double>(cell.second) - static_cast<double>(goal.second));
  };
  const auto problem =
      wend::make_problem<Cell, double>(neighbours, [&](Cell cell) { return cell == goal; });

  const auto result = wend::solve(problem, start, wend::AStar{as_the_crow_flies});
  for (const auto& [row, column] : wend::replay(problem, start, result)) map[row][column] = '.';
  for (const std::string& row : map) std::cout << row << '\n';
  std::cout << result << '\n';
}
