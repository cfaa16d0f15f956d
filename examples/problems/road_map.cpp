// Reads a road map in the DIMACS format, and then answers each FROM TO on the standard input.
//
//   echo 1 6 | example-road_map examples/problems/town.gr
#include <exception>
#include <fstream>
#include <iostream>
#include <wend/graph.hpp>

int main(int argc, char** argv) try {
  if (argc != 2) throw wend::Error("usage: example-road_map FILE.gr < PAIRS");
  std::ifstream file(argv[1]);
  const wend::graph::Hierarchy hierarchy(wend::graph::read_dimacs(file));

  wend::Workspace workspace;
  for (int from = 0, to = 0; !(std::cin >> std::ws).eof();) {
    if (!(std::cin >> from >> to)) throw wend::Error("a query is two node numbers");
    const auto route = hierarchy.route(workspace, from, to);
    std::cout << route << ": " << from;
    for (const int node : route.actions) std::cout << ' ' << node;
    std::cout << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
