// The engine of the parallel searches: delayed duplicate detection (Korf, 2003) over states that
// are sharded by hash. It expands a round, which is a part of a layer, in two steps:
//
//   1. Workers list the children of a few nodes each, and sort them by shard into a parcel.
//   2. Workers take a few shards each, and take in their children from every parcel, in order.
//
// Shards are only read in the first step and have one owner in the second, so no state is locked.
// What a round holds and the order in which a shard meets its children depend on counts alone, and
// never on threads or time. A thin round is done on the search's own thread, without parcels.
//
// An `Order` picks the rounds, and has these members. Workers call those with a star.
//
//   ends_at(state) *                  whether the search ends instead of expanding it
//   improves(g, known) *              where costs are kept: whether a path replaces a known one
//   admits(shard, g) *                and whether it may have a node at all
//   may_rewrite(id) *                 whether that node takes the cheaper path, or a new one does
//   open(id)                          queues a node of a thin round
//   reopen(id) *                      notes a rewritten node of a wide round
//   look_over(shard, first, worker) * prepares those and the shard's new nodes
//   open_shard(shard, first)          and then queues them
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/search.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/strategies/sharded/parcel.hpp"
#include "wend/strategies/sharded/tree.hpp"
#include "wend/strategies/stepping/run.hpp"
#include "wend/system/function_ref.hpp"

namespace wend::detail {

/// Tests change the thresholds, so that small graphs are searched as large ones are.
struct Sharding {
  int threads = 1;
  /// A round of fewer nodes is thin: it would not repay a visit to every shard.
  std::size_t least_wide = 32;
  /// The work for which it pays to wake another thread.
  double seconds_a_thread = 25e-6;
  /// For each node in a round of A*, so many have been expanded without getting nearer to a goal.
  std::uint64_t caution = 16;
  /// For a benchmark: the time of the steps that threads can share is added here.
  double* shared_seconds = nullptr;
};

template <class Search>
class ShardedRounds {
  using P = typename Search::Problem;
  using Observer = typename Search::Observer;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Key = KeyOf<P>;
  using Node = ShardNode<P>;
  using G = PathCost<Cost>;
  using Child = ShardChild<P>;
  using Desk = ShardDesk<P>;

 public:
  /// With `keeps_costs`, a node has its path's cost, and a cheaper path may replace it.
  ShardedRounds(Search& search, const Sharding& sharding, bool keeps_costs)
      : search_(&search),
        sharding_(sharding),
        keeps_costs_(keeps_costs),
        workers_(search, SeesNodes<Observer, P> ? 1 : thread_count(sharding.threads),
                 [&search] { search.report_progress(); }),
        own_(search),
        round_(search),
        tree_(search.problem(), search, keeps_costs) {}

  [[nodiscard]] const ShardedTree<P>& tree() const { return tree_; }
  /// The least cost of any action that has been listed.
  [[nodiscard]] Cost cheapest() const { return own_.cheapest; }

  /// Makes a root of the search's start with that index, unless its state is one already.
  template <class Order>
  [[gnu::noinline]] void add_start(Order& order, std::size_t start) {
    const Key& key = key_of(problem(), search_->starts()[start]);
    Child root{shard_hash(problem(), key), key, no_parent, {search_->start_cost(start)}, {}};
    const NodeId id = take_in(order, root, own_);
    if (id == no_node) return;
    tree_.set_start(id, start);
    order.open(id);
  }

  /// The nodes of the next round, for the order to fill in.
  [[nodiscard]] Vector<NodeId>& round() { return round_; }

  /// How many of so many waiting nodes the next round may have; at least 1. Its children take a
  /// small part of the memory that nodes do, and it ends where the node limit does.
  [[nodiscard]] std::size_t width(std::uint64_t waiting) const {
    const Statistics& stats = search_->stats();
    const std::uint64_t limit = search_->limits().max_expanded;
    waiting = std::min(waiting, limit - std::min(limit, stats.expanded));
    if (waiting > sharding_.least_wide) {
      const auto children = std::clamp<std::uint64_t>(node_count() / 128, 1U << 12, 1U << 18);
      const std::uint64_t branching = stats.generated / (stats.expanded + 1) + 1;
      waiting = std::clamp<std::uint64_t>(children / branching, sharding_.least_wide, waiting);
    }
    return static_cast<std::size_t>(std::max<std::uint64_t>(waiting, 1));
  }

  /// Expands the round and empties it. Gives its first node at which the search ends, or
  /// `no_node`. Without `keeps_children` it only learns what the actions cost.
  template <class Order>
  NodeId expand(Order& order, bool keeps_children = true) {
    search_->stats().dequeued += round_.size();
    const NodeId end = round_.size() < sharding_.least_wide ? expand_thin(order, keeps_children)
                                                            : expand_wide(order, keeps_children);
    round_.clear();
    return end;
  }

 private:
  /// Whether it is quicker to tell a child from its grandparent than to look it up.
  static constexpr bool skips_way_back =
      !Reversible<P> && std::is_trivially_copyable_v<Key> && sizeof(Key) <= 32;

  [[nodiscard]] const P& problem() const { return search_->problem(); }
  /// Near enough, as the shards are even.
  [[nodiscard]] std::uint64_t node_count() const {
    return std::uint64_t{tree_.shard(0).size()} * shard_count;
  }

  template <class Order>
  NodeId expand_thin(Order& order, bool keeps_children) {
    own_.children.clear();
    for (const NodeId id : round_) {
      const State& state = tree_.state(id);
      if (order.ends_at(state)) return id;
      if (!search_->proceed()) return no_node;
      search_->count_expanded(state);
      search_->stats().generated += list_children(id, state, *search_, own_);
    }
    for (Child& child : own_.children) {
      if (!keeps_children || search_->interrupted()) break;
      if (const NodeId id = take_in(order, child, own_); id != no_node) order.open(id);
    }
    return no_node;
  }

  template <class Order>
  [[gnu::noinline]] NodeId expand_wide(Order& order, bool keeps_children) {
    while (desks_.size() < static_cast<std::size_t>(workers_.threads())) {
      desks_.emplace_back(workers_.worker(desks_.size()));
    }
    search_->check_claims_near(tree_.state(round_[0]));
    // Only the number of threads depends on the time that the last round took.
    const double began = search_->seconds();
    const double work = seconds_a_node_ * static_cast<double>(round_.size());
    std::size_t threads = 1;
    while (threads < desks_.size() &&
           work >= static_cast<double>(threads + 1) * sharding_.seconds_a_thread) {
      ++threads;
    }

    // 1. List the children.
    fill_parcels(order, threads);
    for (const Desk& desk : desks_) own_.cheapest = std::min(own_.cheapest, desk.cheapest);
    if (search_->stopped_by()) return no_node;
    for (const Parcel<P>& parcel : parcels_) {
      if (parcel.end != no_node) return parcel.end;
    }

    // 2. Take them in.
    if (keeps_children) take_in_parcels(order, threads);
    seconds_a_node_ = (search_->seconds() - began) * static_cast<double>(threads) /
                      static_cast<double>(round_.size());
    return no_node;
  }

  void share(std::size_t threads, FunctionRef<void(WorkerBudget&)> work) {
    double* const timed = sharding_.shared_seconds;
    if (timed != nullptr) *timed -= search_->seconds();
    workers_.run(threads, work);
    if (timed != nullptr) *timed += search_->seconds();
  }

  template <class Order>
  void fill_parcels(const Order& order, std::size_t threads) {
    // A parcel fits the cache, and there are enough to share out evenly.
    const std::size_t count = std::clamp<std::size_t>(threads > 1 ? 8 * threads : 1,
                                                      (round_.size() + 1023) / 1024, round_.size());
    const auto bound = [&](std::uint64_t i) { return round_.data() + i * round_.size() / count; };
    parcels_.resize(count);
    std::atomic<std::size_t> next = 0;
    share(threads, [&](WorkerBudget& worker) {
      Desk& desk = desks_[worker.index()];
      desk.children.clear();
      for (std::size_t i = 0; !worker.stopped() && (i = next++) < count;) {
        const std::size_t first = desk.children.size();
        const NodeId end = inline_all<P>(
            [&] { return list_all_children(order, bound(i), bound(i + 1), worker, desk); });
        parcels_[i] = {&desk, end};
        parcels_[i].sort_by_shard(first);
      }
    });
  }

  /// Gives the node at which the search ends, or `no_node`.
  template <class Order>
  NodeId list_all_children(const Order& order, const NodeId* at, const NodeId* end,
                           WorkerBudget& worker, Desk& desk) const {
    for (; at != end; ++at) {
      if (end - at > 16) prefetch(&tree_[at[16]]);
      if (end - at > 16 && keeps_costs_) prefetch(&tree_.cost(at[16]));
      if (skips_way_back && end - at > 8) prefetch(&node_above(at[8]));
      const State& state = tree_.state(*at);
      if (order.ends_at(state)) return *at;
      if (!worker.afford(1, static_cast<std::uint64_t>(end - at))) break;
      if constexpr (SeesExpansions<Observer, P>) search_->observer().on_expand(state);
      worker.count(1, list_children(*at, state, worker, desk));
    }
    return no_node;
  }

  /// Itself, for a root.
  [[nodiscard]] const Node& node_above(NodeId id) const {
    return tree_[tree_[id].parent == no_parent ? id : tree_[id].parent];
  }

  /// Lists a node's children on the desk, but for the way back. Gives how many it has.
  std::uint64_t list_children(NodeId id, const State& state, Budget& budget, Desk& desk) const {
    const auto is_wanted = [&]([[maybe_unused]] const Action& action) {
      if constexpr (Reversible<P>) {
        if (tree_.parent(id) == no_node) return true;
        const Action& last = tree_.action(id);
        return !undoes(problem(), action, &last);
      } else {
        return true;
      }
    };
    const G before = keeps_costs_ ? tree_.cost(id) : G{};
    const Node& above = skips_way_back ? node_above(id) : tree_[id];
    std::uint64_t count = 0;
    const auto list = [&](const Action& action, const State& child, Cost cost) {
      ++count;
      if constexpr (SeesChildren<Observer, P>)
        search_->observer().on_generate(state, action, child);
      if constexpr (!UnitCost<P>) desk.cheapest = std::min(desk.cheapest, cost);
      const Key& key = key_of(problem(), child);
      if ((skips_way_back && same_key(problem(), above.state, key)) || budget.interrupted()) return;
      const G g = keeps_costs_ ? before.plus(cost) : before;
      const std::uint64_t hash = shard_hash(problem(), key);
      if (&desk == &own_) tree_.shard(shard_of(hash)).prefetch_bucket(hash);
      desk.children.push_back({hash, key, id, g, LastAction<P>(action)});
    };
    for_each_child(problem(), state, is_wanted, list);
    return count;
  }

  template <class Order>
  void take_in_parcels(Order& order, std::size_t threads) {
    for (NodeId shard = 0; shard < shard_count; ++shard) firsts_[shard] = tree_.shard(shard).size();

    // Shards with few children are taken several at a time, so that their cache misses overlap.
    const auto groups = static_cast<NodeId>(std::bit_ceil(std::min<std::size_t>(
        std::max(threads > 1 ? 4 * threads : 1, round_.size() / 128), shard_count)));
    const NodeId span = shard_count / groups;
    std::array<std::atomic<bool>, shard_count> is_taken{};
    share(threads, [&](WorkerBudget& worker) {
      // Each begins where it did in the last round, and finds much of those shards in its cache.
      for (NodeId i = 0; i < groups && !worker.stopped(); ++i) {
        const NodeId from = shard_of((worker.index() * groups / threads + i) * span);
        if (is_taken[from].exchange(true)) continue;
        inline_all<P>([&] { take_in_shards(order, from, from + span, worker); });
        for (NodeId shard = from; shard < from + span; ++shard) {
          order.look_over(shard, firsts_[shard], worker);
        }
      }
    });
    for (NodeId shard = 0; shard < shard_count && !search_->stopped_by(); ++shard) {
      order.open_shard(shard, firsts_[shard]);
    }
  }

  /// While one child is taken in, the buckets and nodes of later ones are fetched.
  template <class Order>
  void take_in_shards(Order& order, NodeId from, NodeId end, WorkerBudget& worker) {
    Desk& desk = desks_[worker.index()];
    const std::span<Child*> arrived = collect(parcels_, from, end, desk);
    const std::size_t count = arrived.size();
    constexpr std::size_t ahead = 12;
    const auto home = [&](std::size_t i) -> const Shard<P>& {
      return tree_.shard(shard_of(arrived[i]->hash));
    };
    constexpr std::size_t last = (OwnsBlock<Key> ? 4 : 3) * ahead;
    std::array<NodeId, 32> likely{};
    for (std::size_t i = 0; i < count + last; ++i) {
      // Until a stage begins, its index wraps round and is too large.
      if (i < count) prefetch(arrived[i]);
      if (const auto j = i - ahead; j < count) home(j).prefetch_bucket(arrived[j]->hash);
      if (const auto j = i - 2 * ahead; j < count)
        likely[j % 32] = home(j).prefetch_node(arrived[j]->hash);
      if (const auto j = i - 3 * ahead; OwnsBlock<Key> && j < count && likely[j % 32] != no_node) {
        prefetch_block(arrived[j]->key);
        prefetch_block(home(j)[likely[j % 32]].state);
      }
      if (const auto j = i - last; j < count) {
        Child& child = *arrived[j];
        const Shard<P>& shard = home(j);
        const NodeId known = likely[j % 32];
        const bool is_known =
            known != no_node && same_key(problem(), shard[known].state, child.key);
        if (is_known && !improves(order, child.g, shard, known)) continue;
        if (worker.interrupted()) return;
        const NodeId id = take_in(order, child, desk);
        if (id != no_node && index_of(id) < firsts_[shard_of(id)]) order.reopen(id);
      }
    }
  }

  /// Moves the child into a node, if the order takes it. Else gives `no_node`.
  template <class Order>
  NodeId take_in(Order& order, Child& child, Desk& desk) {
    const NodeId home = shard_of(child.hash);
    Shard<P>& shard = tree_.shard(home);
    const auto found = shard.find(problem(), child.key, child.hash);
    if (found.id != no_node && !improves(order, child.g, shard, found.id)) return no_node;
    if (keeps_costs_ && !order.admits(home, child.g)) return no_node;
    if (found.id != no_node && order.may_rewrite(node_at(home, found.id))) {
      shard.rewrite(found.id, child);
      return node_at(home, found.id);
    }
    shard.add(problem(), desk.supply, found, child);
    return node_at(home, shard.size() - 1);
  }

  template <class Order>
  bool improves(const Order& order, G g, const Shard<P>& shard, NodeId known) const {
    return keeps_costs_ && order.improves(g, shard.cost(known));
  }

  Search* search_;
  Sharding sharding_;
  bool keeps_costs_;
  double seconds_a_node_ = 0;
  SharedBudget workers_;  // Outlives all that its workers allocate.
  Desk own_;              // For thin rounds.
  std::vector<Desk> desks_;
  std::vector<Parcel<P>> parcels_;
  std::array<NodeId, shard_count> firsts_{};  // Each shard's size before the round.
  Vector<NodeId> round_;
  ShardedTree<P> tree_;
};

}  // namespace wend::detail
