// gpu-rate BOARD SECONDS
// Searches a hard board for the goal blank-first, on the large tables with their mirror and with no
// transposition table. Prints the card's rate, and fails unless it counts the CPU's nodes.
#include <cstdint>
#include <exception>
#include <iostream>
#include <span>
#include <string>

#include "cuda/on_device.hpp"
#include "wend/core/solve.hpp"
#include "wend/cuda/gpu.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/tiles/io/read.hpp"

namespace {

bool measure(const wend::tiles::Board<>& board, double seconds) {
  using namespace wend::tiles;
  wend::cuda::Gpu gpu({.transposition_bytes = 0});
  gpu.open(0);
  const Puzzle<> puzzle(board.shape(), Goal::blank_first());
  const PatternTables tables(puzzle.goal(), TableSize::large);
  const auto search = [&](Device* device, const wend::Limits& limits) {
    return wend::solve(puzzle, board, wend::IdaStar{wend_test::OnDevice{tables, device}, 0},
                       limits);
  };

  // The iterations that the CPU completes in these nodes are large enough to go to the card.
  const auto bound = search(nullptr, {.max_expanded = 100'000'000}).lower_bound;
  const wend::Limits completed{.max_cost = static_cast<long double>(bound - 1)};
  const wend::Statistics on_cpu = search(nullptr, completed).stats;
  const wend::Statistics on_gpu = search(&gpu, completed).stats;
  std::cout << "card: " << gpu.name() << "\ngenerated below " << bound
            << " moves: " << on_cpu.generated << " by the CPU, " << on_gpu.generated
            << " by the card\n";

  const wend::Statistics timed = search(&gpu, {.max_seconds = seconds}).stats;
  std::cout << "G nodes a second: " << static_cast<double>(timed.generated) / timed.seconds / 1e9
            << '\n';
  return on_gpu.expanded == on_cpu.expanded && on_gpu.generated == on_cpu.generated;
}

}  // namespace

int main(int argc, char** argv) {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  try {
    if (arguments.size() != 3) throw wend::Error("give a board and the seconds to search");
    return measure(wend::tiles::parse_board(arguments[1]), std::stod(arguments[2])) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "gpu-rate: " << error.what() << '\n';
    return 2;
  }
}
