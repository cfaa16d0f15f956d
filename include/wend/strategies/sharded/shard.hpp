// Where the states of one shard are kept: in this process's memory. What goes in is for
// `ShardedRounds` to decide.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/claim_check.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/memory.hpp"
#include "wend/strategies/sharded/bucket_index.hpp"

namespace wend::detail {

/// The same for any number of threads, so that the path is too.
inline constexpr NodeId shard_count = 128;

// A node's number in the whole search has 31 bits: its index in its shard, and then that shard.
inline constexpr NodeId no_parent = no_node / 2;
constexpr NodeId node_at(NodeId shard, NodeId index) { return index * shard_count + shard; }
constexpr NodeId shard_of(std::uint64_t node_or_hash) {
  return static_cast<NodeId>(node_or_hash % shard_count);
}
constexpr NodeId index_of(NodeId node) { return node / shard_count; }

/// A user's own `==` may disagree with the hash. That is checked only where there are no ranks.
template <class P>
std::uint64_t shard_hash(const P& problem, const KeyOf<P>& key) {
  if constexpr (Rankable<P> && !is_standard<KeyOf<P>>()) {
    return mix(static_cast<std::uint64_t>(problem.rank(state_of(problem, key))));
  } else {
    return hash_of_key(problem, key);
  }
}

/// A key such as a string or a vector, whose contents are a cache miss of their own.
template <class Key>
concept OwnsBlock = !std::is_trivially_destructible_v<Key> && requires(const Key& key) {
  { key.data() } -> std::convertible_to<const void*>;
};

template <class Key>
void prefetch_block([[maybe_unused]] const Key& key) {
  if constexpr (OwnsBlock<Key>) prefetch(key.data());
}

/// It holds the state that its own path made. Once it has children it never changes: a cheaper path
/// to its state makes another node, which replaces it in the index.
template <class P>
struct ShardNode {
  using Key = KeyOf<P>;
  static constexpr bool is_realigned =
      alignof(Key) > 4 && sizeof(Key) <= 32 && std::has_unique_object_representations_v<Key>;

  std::conditional_t<is_realigned, Align4<Key>, Key> state;
  NodeId parent : 31;
  NodeId is_replaced : 1;
  [[no_unique_address]] LastAction<P> last;
};

/// The memory for the nodes that one thread makes, in whichever shard. All shards grow together, so
/// they take small chunks; those are cut from blocks that are large enough for huge pages.
class NodeSupply {
 public:
  explicit NodeSupply(Budget& budget) : tally(&budget) {}
  [[nodiscard]] Budget& budget() const { return *tally.budget(); }

  [[gnu::noinline]] std::byte* take(std::size_t bytes) {
    if (blocks_.empty() || taken_ + bytes > blocks_.back().size()) {
      const auto wanted = std::min<std::uint64_t>({total_ / 16, 4U << 20, budget().free_bytes()});
      blocks_.push_back(
          Allocation::needed(&budget(), std::max(static_cast<std::size_t>(wanted), bytes)));
      total_ += blocks_.back().size();
      taken_ = 0;
    }
    return blocks_.back().as<std::byte>() + std::exchange(taken_, taken_ + bytes);
  }

  HeapTally tally;  ///< Of what the nodes hold.

 private:
  std::vector<Allocation> blocks_;
  std::uint64_t total_ = 0;
  std::size_t taken_ = 0;  // Of the last block.
};

/// It passes from thread to thread, and their supplies must outlive it. Nodes never move.
template <class P>
class alignas(128) Shard {
  using Node = ShardNode<P>;
  using G = PathCost<typename P::Cost>;
  static_assert(alignof(Node) <= Block::alignment);

 public:
  /// The owner must empty it, if nodes need destroying.
  void destroy_last() {
    std::destroy_at(address(--size_));
    if (size_ > 0) prefetch_block(address(size_ - 1)->state);
    if (size_ > 1) prefetch(address(size_ - 2));
  }
  /// Before the first node. Each then has the cost of its path.
  void keep_costs() { keeps_costs_ = true; }

  [[nodiscard]] NodeId size() const { return size_; }
  const Node& operator[](NodeId index) const { return *address(index); }
  [[nodiscard]] const G& cost(NodeId index) const { return *in_chunk<G>(index, costs_at); }

  // Two steps before a look-up, so that the cache misses of many overlap.
  void prefetch_bucket(std::uint64_t hash) const { index_.prefetch(hash); }
  /// Gives the node that most likely has that hash, unless the shard is empty.
  [[nodiscard]] NodeId prefetch_node(std::uint64_t hash) const {
    if (size_ == 0) return no_node;
    const NodeId index = index_.guess(hash);
    prefetch(address(index));
    if (keeps_costs_) prefetch(&cost(index));
    return index;
  }

  [[nodiscard]] BucketIndex::Probe find(const P& problem, const KeyOf<P>& key,
                                        std::uint64_t hash) const {
    return index_.find(hash, [&](NodeId at) { return same_key(problem, (*this)[at].state, key); });
  }

  /// Makes a node of a child that was just looked up. Once the search has stopped, the index may
  /// lack states.
  template <class Child>
  void add(const P& problem, NodeSupply& supply, BucketIndex::Probe found, Child& child) {
    if (size_ == chunks_.size() * chunk_size) {
      chunks_.push_back(
          supply.take(costs_at + (keeps_costs_ ? aligned(chunk_size * sizeof(G)) : 0)));
    }
    supply.tally.hold(child.key, child.last);
    ::new (static_cast<void*>(address(size_)))
        Node{std::move(child.key), child.parent & no_parent, 0, std::move(child.last)};
    if (keeps_costs_) ::new (static_cast<void*>(in_chunk<G>(size_, costs_at))) G(child.g);
    if (found.id != no_node) address(found.id)->is_replaced = 1;
    if (size_++ < capacity_) [[likely]] {
      index_.put(found, child.hash, size_ - 1);
    } else {
      grow(problem, supply.budget());
    }
  }

  /// Gives a node the path of a child with an equal state. Costs must be kept.
  template <class Child>
  void rewrite(NodeId index, Child& child) {
    *address(index) = {std::move(child.key), child.parent & no_parent, 0, std::move(child.last)};
    *in_chunk<G>(index, costs_at) = child.g;
  }

 private:
  static constexpr std::size_t aligned(std::size_t bytes) {
    return (bytes + Block::alignment - 1) / Block::alignment * Block::alignment;
  }
  // A chunk has 2 to 4 KiB of nodes, and then their costs if those are kept.
  static constexpr std::size_t chunk_size = std::bit_floor((4095 + sizeof(Node)) / sizeof(Node));
  static constexpr std::size_t costs_at = aligned(chunk_size * sizeof(Node));
  /// Leaves numbers for the nodes that are made before a stopped search notices.
  static constexpr NodeId most_nodes = BucketIndex::id_count - 1024;

  template <class T>
  [[nodiscard]] T* in_chunk(NodeId index, std::size_t offset) const {
    return reinterpret_cast<T*>(chunks_[index / chunk_size] + offset) + index % chunk_size;
  }
  [[nodiscard]] Node* address(NodeId index) const { return in_chunk<Node>(index, 0); }

  /// Small steps take more rebuilding, and pay only where the index is much of the memory.
  static std::size_t buckets_after(std::size_t count) {
    if (count < 256) return std::max<std::size_t>(4 * count, 4);
    return count < 1024 || sizeof(Node) >= 32 ? 2 * count : count + std::bit_floor(count) / 4;
  }

  /// The index is made afresh from the nodes, so the old one is freed first.
  [[gnu::noinline]] void grow(const P& problem, Budget& budget) {
    if (size_ > most_nodes) budget.stop(Status::memory_limit);
    if (budget.stopped()) return;
    const std::size_t count = buckets_after(index_.bucket_count());
    capacity_ = 0;
    index_ = {};
    index_ = BucketIndex(budget, count);
    if (index_.bucket_count() == 0) return;

    std::array<std::uint64_t, 32> hashes;  // NOLINT(*-member-init): written before it is read
    for (NodeId first = 0; first < size_; first += NodeId{hashes.size()}) {
      const NodeId batch = std::min(NodeId{hashes.size()}, size_ - first);
      for (NodeId i = 0; i < batch; ++i) {
        hashes[i] = shard_hash(problem, (*this)[first + i].state);
        prefetch_bucket(hashes[i]);
        if (first + batch + i < size_) prefetch_block((*this)[first + batch + i].state);
      }
      for (NodeId i = 0; i < batch; ++i) {
        if (!(*this)[first + i].is_replaced) index_.add(hashes[i], first + i);
      }
      if (budget.interrupted()) return;
    }
    capacity_ = static_cast<NodeId>(
        std::min<std::size_t>(count * (BucketIndex::bucket_slots - 3), most_nodes));
  }

  BucketIndex index_;
  NodeId size_ = 0;
  NodeId capacity_ = 0;  // The nodes that the index can hold.
  bool keeps_costs_ = false;
  std::vector<std::byte*> chunks_;
};

}  // namespace wend::detail
