// Measure 4 litres with a jug of 3 and a jug of 5, and ask every path question about it.
#include <algorithm>
#include <iostream>
#include <string>
#include <wend/wend.hpp>

struct Jugs {
  int a = 0, b = 0;
  bool operator==(const Jugs&) const = default;
};

int main() {
  const auto pouring = wend::make_problem_with_actions<Jugs, std::string>(
      [](Jugs j, auto add) {
        add("fill a", Jugs{3, j.b});
        add("fill b", Jugs{j.a, 5});
        add("empty a", Jugs{0, j.b});
        add("empty b", Jugs{j.a, 0});
        const int into_b = std::min(j.a, 5 - j.b);
        const int into_a = std::min(j.b, 3 - j.a);
        add("pour a into b", Jugs{j.a - into_b, j.b + into_b});
        add("pour b into a", Jugs{j.a + into_a, j.b - into_a});
      },
      [](Jugs j) { return j.b == 4; });

  const auto plan = wend::solve(pouring, Jugs{}, wend::Dijkstra{});
  for (const std::string& action : plan.actions) std::cout << action << '\n';

  const auto within_two = wend::distances(pouring, Jugs{}, {.max_cost = 2});
  for (const auto& [jugs, cost] : within_two) {
    std::cout << jugs.a << " and " << jugs.b << " litres in " << cost << '\n';
  }

  const auto best = wend::all_best_paths(pouring, Jugs{});
  std::cout << best.count() << " best plan, through " << best.states().size() << " states\n";

  for (const auto& path : wend::k_best_paths(pouring, Jugs{}, 3)) {
    std::cout << "a plan of " << path.cost << " begins: " << path.actions.front() << '\n';
  }
}
