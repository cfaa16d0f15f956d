// A strategy of one's own: hill climbing, which takes the best child for as long as that helps.
#include <iostream>
#include <optional>
#include <utility>
#include <vector>
#include <wend/wend.hpp>

template <class Heuristic>
struct HillClimbing {
  Heuristic heuristic;

  template <class Search>
  wend::Status search(Search& search) const {
    struct Step {
      typename Search::Action action;
      typename Search::State state;
      typename Search::Cost cost;
    };
    auto state = search.starts().front();
    std::vector<typename Search::Action> path;
    typename Search::Cost total{};
    while (!search.problem().is_goal(state)) {
      if (!search.proceed()) return wend::Status::gave_up;  // A limit; `solve` says which.
      std::optional<Step> best;
      search.expand(state, [&](const auto& action, const auto& child, auto cost) {
        if (heuristic(child) < heuristic(best ? best->state : state)) best = {action, child, cost};
      });
      const auto sum = best ? search.add(total, best->cost) : std::nullopt;
      if (!sum) return wend::Status::gave_up;
      path.push_back(best->action);
      state = best->state;
      total = *sum;
    }
    search.offer(std::move(path), total);
    return wend::Status::solved;
  }
};

int main() {
  const auto successors = [](int n, auto add) {
    add(n + 1);
    add(n * 2);
  };
  const auto problem = wend::make_problem<int>(successors, [](int n) { return n == 100; });
  const auto below = [](int n) { return n > 100 ? 1000 : 100 - n; };
  const HillClimbing<decltype(below)> climb{below};
  std::cout << wend::solve(problem, 1, climb) << '\n';
  std::cout << wend::solve(problem, 1, climb, {.max_expanded = 5}) << '\n';
}
