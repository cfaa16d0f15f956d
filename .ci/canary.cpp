// Commits the fault named on the command line, to show that a sanitizer catches it.

#include <atomic>
#include <limits>
#include <string_view>
#include <thread>
#include <vector>

int main(int argc, char** argv) {
  const std::string_view fault = argc > 1 ? argv[1] : "";
  std::vector<int> cells(2);
  if (fault == "bounds") cells[0] = cells.data()[argc];
  if (fault == "overflow") cells[0] = std::numeric_limits<int>::max() + argc;
  // On a thread of its own, so that no stale pointer stays on a live stack.
  if (fault == "leak") std::thread([] { *new int = 1; }).join();
  if (fault == "race") {
    // A relaxed flag puts the writes one after the other without synchronising them.
    std::atomic<bool> written = false;
    std::thread other([&] {
      cells[0] = 1;
      written.store(true, std::memory_order_relaxed);
    });
    while (!written.load(std::memory_order_relaxed)) std::this_thread::yield();
    cells[0] = 2;
    other.join();
  }
}
