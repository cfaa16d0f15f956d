#include "wend/system/worker_group.hpp"

#include <doctest/doctest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "wend/core/memory.hpp"
#include "wend/core/shared_budget.hpp"

namespace worker_group_test {

using namespace wend;
using detail::WorkerBudget;

TEST_CASE("a group does each item once, on threads that last" * doctest::test_suite("threads")) {
  detail::WorkerGroup group(3);
  std::vector<int> done(500);
  std::mutex mutex;
  std::set<std::thread::id> threads;
  for (int round = 0; round < 50; ++round) {
    group.for_each(done.size(), [&](std::size_t item, int /*worker*/) {
      ++done[item];
      const std::scoped_lock lock(mutex);
      threads.insert(std::this_thread::get_id());
    });
    const auto fail = [](std::size_t item, int /*worker*/) {
      if (item == 7) throw std::runtime_error("seven");
    };
    CHECK_THROWS_WITH(group.for_each(20, fail), "seven");
  }
  CHECK(done == std::vector(500, 50));
  CHECK(threads.size() <= 3);
}

TEST_CASE("workers together make exactly the expansions that the limit allows" *
          doctest::test_suite("threads")) {
  for (const std::uint64_t limit : {0U, 1U, 1023U, 50'000U}) {
    detail::Budget whole({.max_expanded = limit});
    std::atomic<std::uint64_t> made = 0;
    CHECK_FALSE(detail::SharedBudget(whole, 4).run(4, [&](WorkerBudget& worker) {
      for (; worker.afford(1); ++made) worker.count(1, 2);
    }));
    CHECK(made == limit);
    CHECK(whole.stats().generated == 2 * limit);
    CHECK(whole.stopped_by() == Status::node_limit);
  }
}

TEST_CASE("workers share the memory limit, and give all back" * doctest::test_suite("threads")) {
  constexpr std::uint64_t limit = 1 << 20;
  detail::Budget whole({.max_bytes = limit});
  detail::SharedBudget(whole, 4).run(4, [&](WorkerBudget& worker) {
    detail::HeapTally memory(&worker);
    while (!worker.stopped() && memory.add(1000)) std::this_thread::yield();
  });
  CHECK(whole.stopped_by() == Status::memory_limit);
  CHECK(whole.stats().peak_bytes <= limit);
  CHECK(whole.stats().peak_bytes > limit * 9 / 10);
  CHECK(whole.free_bytes() == limit);
}

}  // namespace worker_group_test
