// Solves four-peg Hanoi at each step of hanoi.hpp: example-hanoi [DISKS], from 4 to 16.
#include "hanoi.hpp"

#include <charconv>
#include <chrono>
#include <iostream>
#include <string_view>

int main(int argc, char** argv) {
  using namespace hanoi;
  const std::string_view text = argc > 1 ? argv[1] : "10";
  int disks = 0;
  const char* const end = text.data() + text.size();
  if (argc > 2 || std::from_chars(text.data(), end, disks).ptr != end || disks < 4 || disks > 16) {
    std::cerr << "usage: example-hanoi [DISKS], from 4 to 16\n";
    return 2;
  }
  const auto show = [](const char* step, const auto& solve) {
    const auto began = std::chrono::steady_clock::now();
    const auto result = solve();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
    std::cout << step << ": " << result << "; " << result.stats.expanded << " expanded, "
              << result.stats.peak_bytes / 1'000'000 << " MB, " << took.count() << " s\n";
  };
  const Hanoi problem{disks};
  const Pegs from = start(disks);
  show("lambdas", [&] { return wend::solve(from_lambdas(disks), from, wend::Bfs{}); });
  show("ranks", [&] { return wend::solve(problem, from, wend::Bfs{}); });
  show("compact", [&] { return wend::solve(problem, from, wend::CompactBfs{}); });
  show("all cores", [&] { return wend::solve(problem, from, wend::CompactBfs{0}); });
  show("databases",
       [&] { return wend::solve(problem, from, wend::AStar{additive(disks, disks - 2)}); });
}
