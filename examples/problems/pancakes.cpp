// Solves the same stacks after each refinement of the problem, and shows what it gained.
#include "pancakes.hpp"

#include <iostream>

int main() {
  using namespace pancakes;
  for (const auto& fault : wend::check_problem(Tuned{}, shuffled(0), Gaps{})) {
    std::cerr << fault << '\n';
  }
  const auto show = [](const char* name, const auto& problem, const auto& strategy) {
    int flips = 0;
    double seconds = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const auto result = wend::solve(problem, shuffled(seed), strategy);
      flips += result.cost;
      seconds += result.stats.seconds;
    }
    std::cout << name << ": " << flips << " flips in " << seconds * 1000 << " ms\n";
  };
  show("lambdas, A*", from_lambdas(), wend::AStar{gaps});
  show("lambdas, IDA*", from_lambdas(), wend::IdaStar{gaps});
  show("in place", InPlace{}, wend::IdaStar{gaps});
  show("incremental", InPlace{}, wend::IdaStar{Gaps{}});
  show("reversible and prechecked", Tuned{}, wend::IdaStar{Gaps{}});
}
