#include <doctest/doctest.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "wend/containers/arena.hpp"
#include "wend/containers/node.hpp"
#include "wend/containers/open_list.hpp"
#include "wend/core/random.hpp"

namespace queues_test {

using namespace wend;

struct Job : QueueHook {
  std::size_t id = 0;
};

TEST_CASE("the intrusive queue behaves as a deque does") {
  std::vector<Job> jobs(20);
  IntrusiveQueue<Job> queue;
  std::deque<Job*> expected;
  Random random(1);
  for (int step = 0; step < 5000; ++step) {
    Job& job = jobs[random.below(20)];
    if (random.below(2) == 0 && !job.is_linked()) {
      queue.push(job);
      expected.push_back(&job);
      REQUIRE(&queue.back() == &job);
    } else if (!expected.empty()) {
      REQUIRE(&queue.pop() == expected.front());
      REQUIRE_FALSE(expected.front()->is_linked());
      expected.pop_front();
    }
    if (step % 7 == 0) {
      IntrusiveQueue<Job> moved(std::move(queue));
      queue = std::move(moved);
    }
    std::deque<Job*> listed;
    for (Job& item : queue) listed.push_back(&item);
    REQUIRE(listed == expected);
    REQUIRE(queue.size() == expected.size());
  }
}

TEST_CASE("a hook copies as unlinked, and assignment leaves an item in its queue") {
  Job job;
  IntrusiveQueue<Job> queue;
  queue.push(job);
  Job copy = job;
  CHECK_FALSE(copy.is_linked());
  copy.id = 5;
  job = copy;
  CHECK((job.is_linked() && queue.front().id == 5));
  queue.clear();
  CHECK((queue.empty() && !job.is_linked()));
}

TEST_CASE("an arena keeps its objects in place, and destroys those that it made") {
  struct Holder {
    Holder(std::shared_ptr<int> shared, bool fails) : held(std::move(shared)) {
      if (fails) throw std::logic_error("thrown");
    }
    std::shared_ptr<int> held;
  };
  const auto shared = std::make_shared<int>();
  Arena<Holder> arena;
  std::vector<const Holder*> places(100'000);
  for (auto& place : places) place = &arena.emplace(shared, false);
  CHECK_THROWS_AS(arena.emplace(shared, true), std::logic_error);
  Arena<Holder> moved = std::move(arena);
  REQUIRE(moved.size() == places.size());
  for (std::size_t i = 0; i < places.size(); i += 97) REQUIRE(&moved[i] == places[i]);
  CHECK(shared.use_count() == 100'001);
  moved = {};
  CHECK(shared.use_count() == 1);
}

TEST_CASE("a node knows its history") {
  const Node<int, char> start(1);
  const Node<int, char> child(2, start, 'a');
  const Node<int, char> grandchild(4, child, 'b');
  CHECK(start.history().empty());
  CHECK(grandchild.depth() == 2);
  CHECK(grandchild.history() == std::vector{'a', 'b'});
}

/// `draw(last)` gives a priority to push, from the last one popped.
template <class Priority>
void check_open_list(const std::function<Priority(Priority, Random&)>& draw) {
  detail::Budget budget({});
  detail::OpenList<Priority> open(budget);
  std::set<std::pair<Priority, detail::NodeId>> expected;
  Random random(2);
  Priority last = 0;
  typename detail::OpenList<Priority>::Entry entry;
  for (detail::NodeId id = 0; id < 20'000 || !expected.empty(); ++id) {
    const bool filling = id < 20'000 && random.below(10) < (id / 2500 % 2 == 0 ? 8U : 2U);
    if (filling) {
      const Priority priority = draw(last, random);
      expected.emplace(priority, id);
      open.push(priority, id);
    } else if (!expected.empty()) {
      last = expected.begin()->first;
      REQUIRE((open.has_any_up_to(last) && open.pop(entry) && entry.priority == last));
      REQUIRE(expected.erase({last, entry.id}) == 1);
    } else {
      REQUIRE_FALSE(open.pop(entry));
    }
  }
}

TEST_CASE("the open list gives the least priority, however priorities are spread") {
  using Whole = std::uint64_t;
  for (const std::uint32_t spread : {1U, 10U, 60U, 1025U, 16'000U, 17'000U, 1U << 30}) {
    check_open_list<Whole>([=](Whole last, Random& random) { return last + random.below(spread); });
    check_open_list<Whole>([=](Whole, Random& random) { return ~Whole{0} - random.below(spread); });
    check_open_list<double>([=](double last, Random& r) { return last + r.below(spread) * 0.1; });
  }
  // Steps that grow until no window is wide enough, and priorities that fall.
  std::uint32_t spread = 100;
  check_open_list<Whole>([&](Whole last, Random& r) { return last + r.below(spread += 3); });
  check_open_list<int>([](int last, Random& r) {
    return last < 100 ? 9000 - static_cast<int>(r.below(300))
                      : last + 90 - static_cast<int>(r.below(100));
  });
  check_open_list<Whole>([](Whole, Random& random) { return random.next() >> random.below(64); });
  check_open_list<double>([](double, Random& random) { return random.below(100) * 5e-324; });
  check_open_list<double>([](double, Random& random) {
    return random.below(50) == 0 ? std::numeric_limits<double>::infinity() : random.below(1000);
  });
}

TEST_CASE("among equal priorities the least tie comes first, and then the latest") {
  detail::Budget budget({});
  detail::OpenList<int> open(budget);
  constexpr detail::NodeId count = 30'000;
  for (const std::uint64_t tie : {2U, 1U}) {
    for (detail::NodeId id = 0; id < count; ++id) open.push(7, id, tie);
  }
  open.push(8, 0, 0);
  detail::OpenList<int>::Entry entry;
  for (detail::NodeId left = 2 * count; left-- > 0;) {
    REQUIRE((open.pop(entry) && entry.id == left % count));
  }
  CHECK((open.pop(entry) && entry.priority == 8));
}

}  // namespace queues_test
