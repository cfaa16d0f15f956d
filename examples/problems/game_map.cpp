// The shortest way over a game map in the Moving AI format, drawn as SVG: the path in red, what A*
// searched in yellow, and what it searched with landmarks in blue.
//
//   example-game_map FILE.map START_X START_Y GOAL_X GOAL_Y > picture.svg
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <fstream>
#include <iostream>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>
#include <wend/wend.hpp>

struct Cell {
  int x = 0, y = 0;
  bool operator==(const Cell&) const = default;
};

struct Map {
  using State = Cell;
  using Action = Cell;
  using Cost = double;

  explicit Map(const std::string& path) {
    std::ifstream file(path);
    std::string word;
    file >> word >> word >> word >> height >> word >> width >> word;
    while (file >> word && std::ssize(word) == width) marks += word;
    if (width <= 0 || std::ssize(marks) != std::int64_t{width} * height) {
      throw std::runtime_error(path + " cannot be read as a Moving AI map");
    }
  }

  bool is_open(Cell at) const {
    return at.x >= 0 && at.x < width && at.y >= 0 && at.y < height &&
           (marks[rank(at)] == '.' || marks[rank(at)] == 'G');
  }
  bool is_goal(Cell at) const { return at == goal; }
  void successors(Cell at, auto add) const {
    for (int y = at.y - 1; y <= at.y + 1; ++y) {
      for (int x = at.x - 1; x <= at.x + 1; ++x) {
        // A diagonal step may not cut a corner.
        if (Cell{x, y} != at && is_open({x, y}) && is_open({x, at.y}) && is_open({at.x, y})) {
          add(Cell{x, y}, x != at.x && y != at.y ? std::numbers::sqrt2 : 1);
        }
      }
    }
  }
  std::size_t rank(Cell at) const {
    return static_cast<std::size_t>(std::int64_t{at.y} * width + at.x);
  }
  std::size_t state_count() const { return marks.size(); }

  int width = 0, height = 0;
  std::string marks;
  Cell goal;
};

/// A set of cells in the picture. As an observer it gathers those that a search expands.
struct Layer {
  void on_expand(Cell at) { cells.push_back(at); }
  void draw(const char* colour) const {
    std::cout << "<path fill='" << colour << "' d='";
    for (const Cell at : cells) std::cout << 'M' << at.x << ' ' << at.y << "h1v1h-1z";
    std::cout << "'/>\n";
  }

  std::vector<Cell> cells;
};

int main(int argc, char** argv) try {
  if (argc != 6) throw std::runtime_error("usage: example-game_map FILE.map X Y GOAL_X GOAL_Y");
  Map map(argv[1]);
  const Cell start{std::stoi(argv[2]), std::stoi(argv[3])};
  map.goal = {std::stoi(argv[4]), std::stoi(argv[5])};
  if (!map.is_open(start) || !map.is_open(map.goal)) {
    throw std::runtime_error("the start and the goal must be open cells of the map");
  }

  const auto octile = [&](Cell at) {
    const int dx = std::abs(at.x - map.goal.x);
    const int dy = std::abs(at.y - map.goal.y);
    return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
  };
  Layer searched;
  const auto result = wend::solve(map, start, wend::AStar{octile}, {}, searched);

  const wend::Landmarks marks(map, start, 16);  // A game builds them once for each map.
  Layer guided;
  wend::solve(map, start, wend::AStar{wend::MaxOf{marks.to(map.goal), octile}}, {}, guided);
  std::cerr << result << "; expanded " << searched.cells.size() << ", with landmarks "
            << guided.cells.size() << '\n';

  Layer walls;
  for (Cell at; at.y < map.height; ++at.y) {
    for (at.x = 0; at.x < map.width; ++at.x) {
      if (!map.is_open(at)) walls.cells.push_back(at);
    }
  }
  std::cout << "<svg xmlns='http://www.w3.org/2000/svg' width='640' style='background:white' "
            << "viewBox='0 0 " << map.width << ' ' << map.height << "'>\n";
  walls.draw("#444");
  searched.draw("#fe9");
  guided.draw("#9cf");
  // With no way to the goal, this follows `result.partial`, as close as one can get.
  Layer{wend::replay(map, start, result)}.draw("#d22");
  std::cout << "</svg>\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
