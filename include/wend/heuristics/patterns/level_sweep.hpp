// Dijkstra's search over a label for every rank, for uneven costs. The threads share each level:
// the states at one distance, as in Dial's buckets.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/strategies/compact/rank_labels.hpp"

namespace wend::detail {

/// `Moves` is as for `LayerSweep`.
template <class P, class Moves>
class LevelSweep {
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Item = typename Waiting<P>::Item;
  using Key = std::conditional_t<sizeof(Cost) <= 4, std::uint32_t, std::uint64_t>;

 public:
  /// The labels must all be 0.
  LevelSweep(const P& problem, const Moves& moves, RankLabels& labels)
      : problem_(&problem), moves_(&moves), labels_(&labels) {
    for (int i = 0; i < labels.workers().threads(); ++i) {
      queues_.emplace_back(labels.workers().worker(queues_.size()));
    }
  }

  /// False, here and below, at a limit.
  [[nodiscard]] bool start(std::span<const State> roots) {
    const std::uint64_t bytes = PackedArray::bytes_for(labels_->count(), 8 * sizeof(Key));
    keys_ = Allocation(labels_->workers().whole(), bytes, Fill::zeros);
    return keys_ && labels_->workers().run(1, [&](WorkerBudget& /*own*/) {
      for (const State& root : roots) offer(queues_[0], root, 0);
    });
  }

  /// The least cost at which a state waits, if any does.
  [[nodiscard]] std::optional<Cost> least() const {
    std::optional<Cost> least;
    for (const Queue& queue : queues_) {
      if (queue.buckets.empty()) continue;
      const Cost first = queue.buckets.begin()->first;
      least = std::min(first, least.value_or(first));
    }
    return least;
  }

  /// Gives the label to the new states that wait at this cost, which is the least, and expands
  /// them. Actions of no cost leave more to do at the same cost.
  [[nodiscard]] bool settle(Cost cost, std::uint64_t label) {
    constexpr std::size_t slice = 1024;
    std::vector<Bucket> taken(queues_.size());
    std::vector<std::span<const Item>> slices;
    for (std::size_t i = 0; i < queues_.size(); ++i) {
      if (auto node = queues_[i].buckets.extract(cost)) {
        taken[i] = std::move(node.mapped());
        queues_[i].memory.remove(map_node_bytes);
      }
      for (std::span<const Item> left(taken[i]); !left.empty();) {
        slices.push_back(left.first(std::min(slice, left.size())));
        left = left.subspan(slices.back().size());
      }
    }
    return labels_->workers().for_each(slices.size(), [&](std::size_t i, WorkerBudget& own) {
      for (const Item& item : slices[i]) {
        if (!expand(own, Waiting<P>::state(*problem_, item), cost, label)) return;
      }
    });
  }

 private:
  using Bucket = Vector<Item>;
  static constexpr std::size_t map_node_bytes = sizeof(Bucket) + 64;

  /// Each worker has its own.
  struct alignas(128) Queue {
    explicit Queue(Budget& budget) : memory(&budget) {}
    HeapTally memory;  // Of the map.
    std::map<Cost, Bucket> buckets;
  };

  bool expand(WorkerBudget& own, const State& state, Cost cost, std::uint64_t label) {
    const auto rank = static_cast<std::uint64_t>(problem_->rank(state));
    if (labels_->view()[rank] != 0) return true;  // It waited at a lower cost too.
    if (own.stopped() || !own.afford(1)) return false;
    labels_->view().merge(rank, label);
    own.count(1, 0);
    (*moves_)(state, own, [&](const State& next, Cost step) {
      own.count(0, 1);
      offer(queues_[own.index()], next, saturating_add(cost, step));
    });
    return true;
  }

  /// Queues the state unless it waits, or has waited, at this cost or less.
  void offer(Queue& queue, const State& state, Cost cost) {
    const std::uint64_t rank = checked_rank(*problem_, state, labels_->count());
    const AtomicRef<Key> known(keys_.template as<Key>()[rank]);
    const Key key = key_of_cost(cost);
    Key before = known.load(std::memory_order_relaxed);
    do {
      if (before != 0 && before <= key) return;
    } while (!known.compare_exchange_weak(before, key, std::memory_order_relaxed));

    Budget& budget = *queue.memory.budget();
    if (budget.stopped_by()) return;
    const auto [bucket, is_new] = queue.buckets.try_emplace(cost, budget);
    if (is_new) {
      // Real costs make many buckets of one item, for which a vector's first block is too large.
      queue.memory.add(map_node_bytes);
      if (!bucket->second.reserve(2)) return;
    }
    bucket->second.push_back(Waiting<P>::item(*problem_, state, rank));
  }

  /// In the order of the costs, and never 0.
  static Key key_of_cost(Cost cost) {
    if constexpr (std::is_floating_point_v<Cost>) {
      return std::bit_cast<Key>(cost) + 1;
    } else {
      return saturating_add<Key>(static_cast<Key>(cost), 1);
    }
  }

  const P* problem_;
  const Moves* moves_;
  RankLabels* labels_;
  Allocation keys_;  // Of the least cost at which each rank was queued.
  std::deque<Queue> queues_;
};

}  // namespace wend::detail
