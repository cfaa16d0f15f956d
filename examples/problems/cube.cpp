// Counts the positions of the 2x2x2 cube by their distance, and solves one of the hardest.
#include "cube.hpp"

#include <array>
#include <iostream>

int main() {
  const cube::Corners<7> pocket;
  const wend::Layers layers = wend::count_layers(pocket, pocket.solved, wend::CompactBfs{0});
  for (const std::uint64_t size : layers.sizes) std::cout << size << ' ';
  std::cout << '\n' << layers << '\n';

  const wend::PatternDatabase distance(pocket, pocket.solved, 0);
  std::uint64_t rank = 0;
  while (distance(pocket.unrank(rank)) < 11) ++rank;
  const auto result = wend::solve(pocket, pocket.unrank(rank), wend::IdaStar{distance});
  for (const std::size_t turn : result.actions) {
    std::cout << cube::face_names[turn / 3] << std::array{" ", "2 ", "' "}[turn % 3];
  }
  std::cout << '\n' << result << ", from a table of " << distance.bytes() << " bytes\n";
}
