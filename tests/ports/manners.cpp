// A user's program whose global names are also POSIX's. Without exceptions, it ends in its handler.
#include <cstdio>
#include <cstdlib>
#include <vector>

[[noreturn]] void on_wend_error(const char* message) {
  std::printf("handled: %s\n", message);
  std::exit(0);  // NOLINT(concurrency-mt-unsafe): there is one thread
}

#define WEND_ERROR_HANDLER on_wend_error
#include <wend/wend.hpp>

std::vector<int> open;
std::vector<int> flock;
int rlimit = 0;

int main() {
  const auto doubling = wend::make_problem<int>([](int n, auto add) { add(n + 1), add(n * 2); },
                                                [](int n) { return n == 100; });
  open = flock = wend::solve(doubling, 1, wend::Bfs{}).actions;
  if (open.size() != 8 || rlimit != 0) return 1;
  static_cast<void>(wend::solve(doubling, 1, wend::Bfs{}, {.max_seconds = -1}));
  return 1;
}
