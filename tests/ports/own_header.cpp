// Compiled with one strategy's header and nothing else, and with STRATEGY set to a use of it.
#ifndef STRATEGY
#include <wend/strategies/bfs.hpp>
#define STRATEGY Bfs()
#endif

struct Line {
  using State = int;
  using Action = int;
  using Cost = int;
  [[nodiscard]] static bool is_goal(int at) { return at == 9; }
  static void successors(int at, auto add) {
    if (at < 9) add(1, at + 1, 1);
    if (at > 0) add(-1, at - 1, 1);
  }
  [[nodiscard]] static int inverse(int step) { return -step; }
  [[nodiscard]] static int rank(int at) { return at; }
  [[nodiscard]] static int state_count() { return 10; }
};

struct Idle {
  static wend::Status search(auto& /*search*/) { return wend::Status::gave_up; }
};

int main() {
  [[maybe_unused]] const auto h = [](int at) { return 9 - at; };
  const auto lambdas = wend::make_problem<int>([](int n, auto add) { add(n + 1); }, Line::is_goal);
  const auto result = wend::solve(Line{}, 0, wend::STRATEGY, {.max_seconds = 1});
  return lambdas.is_goal(9) && !to_string(result).empty() ? 0 : 1;
}
