// The shortest way over a game map, drawn as SVG: the path in red and its straight form in green,
// over what A* searches by single steps in yellow, and by jumps in blue.
//
//   example-game_map FILE.map START_X START_Y GOAL_X GOAL_Y > picture.svg
#include <charconv>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>
#include <wend/grid.hpp>

namespace grid = wend::grid;

/// A set of cells in the picture. As an observer it gathers those that a search expands.
struct Layer {
  void on_expand(grid::Cell at) { cells.push_back(at); }
  void draw(const char* colour) const {
    std::cout << "<path fill='" << colour << "' d='";
    for (const grid::Cell at : cells) std::cout << 'M' << at.x << ' ' << at.y << "h1v1h-1z";
    std::cout << "'/>\n";
  }

  std::vector<grid::Cell> cells;
};

Layer all_of(const grid::Map& map, grid::Surface surface) {
  Layer layer;
  for (grid::Cell at; at.y < map.height(); ++at.y) {
    for (at.x = 0; at.x < map.width(); ++at.x) {
      if (map.surface(at) == surface) layer.cells.push_back(at);
    }
  }
  return layer;
}

void draw_line(const char* colour, grid::Cell start, const std::vector<grid::Cell>& path) {
  std::cout << "<polyline transform='translate(.5 .5)' fill='none' stroke-width='2' "
            << "vector-effect='non-scaling-stroke' stroke='" << colour << "' points='" << start.x
            << ',' << start.y;
  for (const grid::Cell at : path) std::cout << ' ' << at.x << ',' << at.y;
  std::cout << "'/>\n";
}

int coordinate(std::string_view text) {
  int value = 0;
  const char* const end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, value);
  if (read.ec == std::errc() && read.ptr == end) return value;
  throw std::runtime_error(std::string(text) + " is not a coordinate");
}

int main(int argc, char** argv) try {
  if (argc != 6) throw std::runtime_error("usage: example-game_map FILE.map X Y GOAL_X GOAL_Y");
  const grid::Cell start{coordinate(argv[2]), coordinate(argv[3])};
  const grid::Cell goal{coordinate(argv[4]), coordinate(argv[5])};
  std::ifstream file(argv[1]);

  const grid::Map map = grid::read_map(file);
  grid::Pathfinder finder(map);
  const grid::Path path = finder.find(start, goal);
  if (!map.is_open(start)) throw std::runtime_error("the start must be an open cell");

  // The rest is for the picture.
  const grid::Steps steps(map, goal);
  Layer stepped;
  wend::solve(steps, start, wend::AStar{steps.heuristic()}, {}, stepped);

  const grid::Jumps jumps(map, goal);
  Layer jumped;
  wend::solve(jumps, start, wend::AStar{jumps.heuristic()}, {}, jumped);

  std::cerr << path << "; expanded " << stepped.cells.size() << " by steps, " << jumped.cells.size()
            << " by jumps\n";
  std::cout << "<svg xmlns='http://www.w3.org/2000/svg' width='640' style='background:white' "
            << "viewBox='0 0 " << map.width() << ' ' << map.height() << "'>\n";
  all_of(map, grid::Surface::wall).draw("#444");
  all_of(map, grid::Surface::water).draw("#bde");
  stepped.draw("#fe9");
  jumped.draw("#59e");
  // With no way to the goal, `partial` leads as near as one can get.
  const std::vector<grid::Cell>& cells = path ? path.actions : path.partial;
  draw_line("#d22", start, cells);
  draw_line("#183", start, grid::straighten(map, start, cells));
  std::cout << "</svg>\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
