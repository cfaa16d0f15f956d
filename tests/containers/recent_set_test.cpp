#include "wend/containers/recent_set.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>

#include "wend/core/random.hpp"

namespace recent_set_test {

using wend::detail::Budget;
using wend::detail::RecentSet;

/// The number of look-ups that disagree with a scan of a deque.
int disagreements(std::size_t capacity, std::uint32_t hashes, std::uint32_t first_serial) {
  Budget budget({});
  RecentSet<std::uint32_t> set(capacity, budget, first_serial);
  std::deque<std::uint32_t> newest_first;
  wend::Random random(capacity);
  int wrong = 0;
  for (int i = 0; i < 3000; ++i) {
    const std::uint32_t value = random.below(600);
    const auto at = std::find(newest_first.begin(), newest_first.end(), value);
    const auto expected = at == newest_first.end() ? 0 : at - newest_first.begin() + 1;
    const std::size_t age =
        set.find(value % hashes, [&](std::size_t a) { return set[a] == value; });
    wrong += static_cast<int>(age != static_cast<std::size_t>(expected));
    set.push(value % hashes, value);
    newest_first.push_front(value);
    if (newest_first.size() > capacity) newest_first.pop_back();
    if (random.below(700) == 0) {
      newest_first.resize(newest_first.size() / 3);
      set.keep_newest(newest_first.size());
    }
  }
  return wrong;
}

TEST_CASE("RecentSet finds the newest copy, whatever collides and wherever serials wrap") {
  for (const std::size_t capacity : {0U, 1U, 2U, 7U, 128U, 300U}) {
    for (const std::uint32_t hashes : {1U, 5U, 600U}) {
      for (const std::uint32_t first_serial : {0U, 1U << 31, 0U - 1000U}) {
        CHECK(disagreements(capacity, hashes, first_serial) == 0);
      }
    }
  }
}

TEST_CASE("RecentSet counts what its values hold, stops at the limit and gives all back") {
  Budget budget({.max_bytes = 100'000});
  {
    RecentSet<std::string> set(1'000'000'000, budget);
    std::size_t pushed = 0;
    while (budget.proceed()) set.push(pushed++, std::string(1000, 'x'));
    CHECK(pushed >= 32);
    CHECK(pushed < 100);
    CHECK(budget.stopped_by() == wend::Status::memory_limit);
  }
  CHECK(budget.free_bytes() == 100'000);
}

}  // namespace recent_set_test
