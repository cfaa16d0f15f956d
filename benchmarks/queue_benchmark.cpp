// Push and pop on the intrusive queue, beside Boost.Intrusive and the standard containers.
#include <benchmark/benchmark.h>

#include <boost/intrusive/slist.hpp>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <vector>

#include "wend/containers/intrusive_queue.hpp"

namespace {

namespace intrusive = boost::intrusive;

struct WendQueue {
  struct Item : wend::QueueHook {
    std::uint64_t value = 1;
  };
  void push(Item& item) { queue.push(item); }
  std::uint64_t pop() { return queue.pop().value; }

  wend::IntrusiveQueue<Item> queue;
};

struct BoostSlist {
  struct Item : intrusive::slist_base_hook<> {
    std::uint64_t value = 1;
  };
  void push(Item& item) { queue.push_back(item); }
  std::uint64_t pop() {
    const Item& item = queue.front();
    queue.pop_front();
    return item.value;
  }

  intrusive::slist<Item, intrusive::cache_last<true>> queue;
};

template <template <class...> class Container>
struct Standard {
  struct Item {
    std::uint64_t value = 1;
  };
  void push(Item& item) { queue.push_back(&item); }
  std::uint64_t pop() {
    const Item* item = queue.front();
    queue.pop_front();
    return item->value;
  }

  Container<Item*> queue;
};

using StdList = Standard<std::list>;
using StdDeque = Standard<std::deque>;

/// Pushes every item, then pops them all.
template <class Queue>
void push_and_pop(benchmark::State& state) {
  std::vector<typename Queue::Item> items(static_cast<std::size_t>(state.range(0)));
  Queue queue;
  for ([[maybe_unused]] auto iteration : state) {
    for (auto& item : items) queue.push(item);
    benchmark::ClobberMemory();
    std::uint64_t sum = 0;
    for (std::size_t left = items.size(); left > 0; --left) sum += queue.pop();
    benchmark::DoNotOptimize(sum);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(push_and_pop<WendQueue>)->Arg(1'000)->Arg(1'000'000);
BENCHMARK(push_and_pop<BoostSlist>)->Arg(1'000)->Arg(1'000'000);
BENCHMARK(push_and_pop<StdList>)->Arg(1'000)->Arg(1'000'000);
BENCHMARK(push_and_pop<StdDeque>)->Arg(1'000)->Arg(1'000'000);

}  // namespace
