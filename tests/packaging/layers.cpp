// What a project does that uses every layer: a grid, a graph and the tile solver.

#include <iostream>
#include <vector>
#include <wend/graph.hpp>
#include <wend/grid.hpp>
#include <wend/tiles/solver.hpp>

int main() {
  wend::grid::Map map(3, 2);
  map.block({1, 0});
  wend::grid::Pathfinder finder(map);

  const std::vector<wend::graph::Edge<int>> edges{{0, 1, 7}, {1, 2, 5}, {0, 2, 20}};
  const wend::graph::Graph<int> roads(3, edges);
  wend::Workspace workspace;

  wend::tiles::Solver solver({.cache_folder = ""});

  std::cout << finder.find({0, 0}, {2, 0}).actions.size() << " cells, "
            << wend::graph::Hierarchy(roads).route(workspace, 0, 2).cost << " miles, "
            << solver.solve(wend::tiles::Board<3>{1, 2, 3, 4, 6, 8, 7, 0, 5}).cost << " moves\n";
}
