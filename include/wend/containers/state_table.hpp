// A search's nodes, and the record of which states they hold.
//
// The record starts as a hash table. For a rankable problem it becomes an array by rank once the
// search is large enough to pay for one, so a short search in a vast space stays cheap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "wend/containers/arena.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/containers/rank_array.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

enum class Record : std::uint8_t {
  none,   ///< Every state counts as new.
  seen,   ///< Whether a state has a node.
  nodes,  ///< Which node that is.
};

/// `Node` is made from a key and further arguments, and keeps the key in `state`. Nodes are
/// numbered from 0, and never move.
template <class P, class Node, Record record>
class StateTable {
  using State = typename P::State;
  static constexpr bool may_rank = Rankable<P> && record != Record::none;
  static constexpr bool is_lazy = record == Record::nodes;  // A bit a state is soon cleared.

 public:
  struct Entry {
    Node* added = nullptr;  ///< Null if the state was known, or a limit has stopped the search.
    NodeId id = no_node;    ///< With `Record::nodes`, the state's node unless the search stopped.
  };

  /// Where a state is in the record, or would go. It holds until the next node is made.
  struct Lookup {
    NodeId id;           ///< `no_node` if the state is new.
    std::size_t place;   ///< Its slot, or its rank.
    std::uint64_t hash;  ///< Unless the record is by rank.
  };

  StateTable(const P& problem, Budget& budget) : problem_(&problem), lease_(budget) {}

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Node& operator[](std::size_t id) { return nodes_[id]; }
  const Node& operator[](std::size_t id) const { return nodes_[id]; }

  /// Makes a node for the state unless it has one.
  template <class... Args>
  Entry insert(const State& state, const Args&... args) {
    if constexpr (record == Record::none) {
      return append(key_of(*problem_, state), args...);
    } else {
      const Lookup found = look_up(state);
      return found.id != no_node ? Entry{nullptr, found.id}
                                 : add(found, key_of(*problem_, state), args...);
    }
  }

  /// The state's node, or `no_node`.
  [[nodiscard]] NodeId find(const State& state) const
    requires(record == Record::nodes)
  {
    return look_up(state).id;
  }

  // `insert` in two steps, for a search that keeps the second out of its hot loop.

  [[nodiscard]] Lookup look_up(const State& state) const {
    if constexpr (may_rank) {
      if (by_rank_) return look_up_rank(rank(state));
    }
    const auto& key = key_of(*problem_, state);
    return look_up_hash(key, hash_of_key(*problem_, key));
  }

  /// Makes a node for a state that the look-up did not find.
  template <class... Args>
  Entry add(Lookup found, const KeyOf<P>& key, const Args&... args) {
    if (size() >= capacity_) [[unlikely]] {
      if (!grow()) return {};
      found = look_up_again(key, found.hash);
    }
    const Entry entry = append(key, args...);
    if (entry.added == nullptr) return {};
    if (may_rank && by_rank_) {
      put_ranked(found.place, entry.id);
    } else {
      index_.put(found.place, found.hash, entry.id);
    }
    return entry;
  }

  /// Makes a node and leaves it out of the record, which must then not be used.
  template <class... Args>
  Entry append(const KeyOf<P>& key, const Args&... args) {
    if (!make_room(nodes_, lease_)) return {};
    const auto id = static_cast<NodeId>(size());
    if (id == no_node) [[unlikely]] {
      lease_.budget().stop(Status::memory_limit);
      return {};
    }
    const std::size_t outside = (heap_bytes(key) + ... + heap_bytes(args));
    if (outside != 0 && !lease_.take(outside)) return {};
    return {&nodes_.emplace(key, args...), id};
  }

  // A look-up in three steps, so that the cache misses of many can overlap: see `ChildBatch`.

  /// Whether the record is a hash table that is too large for the processor's cache.
  [[nodiscard]] bool misses_cache() const {
    return !(may_rank && by_rank_) && index_.bytes() > (std::size_t{1} << 20);
  }
  /// Starts to load the key's slot, and gives the hash for the other steps.
  [[nodiscard]] std::uint64_t prefetch_slot(const KeyOf<P>& key) const {
    const std::uint64_t hash = hash_of_key(*problem_, key);
    index_.prefetch(hash);
    return hash;
  }
  void prefetch_node(std::uint64_t hash) const {
    const NodeId id = index_.find(hash, [](NodeId /*any*/) { return true; }).id;
    if (id != no_node) prefetch(&nodes_[id]);
  }
  [[nodiscard]] Lookup look_up(const KeyOf<P>& key, std::uint64_t hash) const {
    if constexpr (may_rank) {
      if (by_rank_) return look_up_rank(rank(state_of(*problem_, key)));
    }
    return look_up_hash(key, hash);
  }

 private:
  static constexpr std::size_t most_slots = std::size_t{1} << (sizeof(std::size_t) > 4 ? 32 : 29);

  [[nodiscard, gnu::noinline]] Lookup look_up_again(const KeyOf<P>& key, std::uint64_t hash) const {
    return look_up(key, hash);
  }

  [[nodiscard]] Lookup look_up_hash(const KeyOf<P>& key, std::uint64_t hash) const {
    const auto probe =
        index_.find(hash, [&](NodeId id) { return same_key(*problem_, nodes_[id].state, key); });
    return {probe.id, probe.place, hash};
  }

  [[nodiscard]] std::size_t rank(const State& state) const {
    const auto rank = static_cast<std::uint64_t>(problem_->rank(state));
    if (rank >= state_count_) reject("a state's rank is not below state_count()");
    return static_cast<std::size_t>(rank);
  }

  // By rank, `Record::seen` keeps a bit, and `Record::nodes` the node's number + 1.
  [[nodiscard]] Lookup look_up_rank(std::size_t at) const {
    if constexpr (record == Record::seen) {
      return {(by_rank_.get(at / 32) >> (at % 32) & 1U) - 1, at, 0};
    } else {
      return {by_rank_.get(at) - 1, at, 0};
    }
  }
  void put_ranked(std::size_t at, [[maybe_unused]] NodeId id) {
    if constexpr (record == Record::seen) {
      by_rank_[at / 32] |= 1U << (at % 32);
    } else {
      by_rank_[at] = id + 1;
    }
  }

  /// The record is made afresh from the nodes, so the old one is freed first. If that fails, the
  /// search has stopped, and the record may lack states.
  [[gnu::noinline]] bool grow() {
    Budget& budget = lease_.budget();
    const std::size_t slot_count = index_.slot_count();
    if (by_rank_ || slot_count == most_slots) budget.stop(Status::memory_limit);
    if (budget.stopped_by()) return false;
    capacity_ = 0;
    if constexpr (may_rank) {
      state_count_ = static_cast<std::uint64_t>(problem_->state_count());
      const std::uint64_t words = record == Record::seen ? state_count_ / 32 + 1 : state_count_;
      // An array of a few megabytes that is cleared lazily costs little more than is written to it.
      const auto worthwhile =
          std::max<std::uint64_t>(is_lazy ? 1U << 22 : 1U << 14, 32 * std::uint64_t{slot_count});
      if (words <= std::min(worthwhile, (budget.free_bytes() + index_.bytes()) / 8)) {
        return build_ranked(static_cast<std::size_t>(words));
      }
    }
    // While memory is no concern, a sparse table is rebuilt less often and has shorter probes.
    // A very large one grows by 2^k and 1.5 x 2^k, so that a node has at most two slots.
    constexpr std::size_t largest_sparse = std::size_t{1} << 22;
    if (slot_count < largest_sparse && slot_count < budget.free_bytes() / 256) {
      const std::size_t count = std::min(4 * slot_count, largest_sparse);
      return build_hashed(count, count / 4 * (count < largest_sparse ? 2 : 3));
    }
    const bool doubles = slot_count < 8 * largest_sparse && slot_count < budget.free_bytes() / 32;
    const std::size_t count = slot_count + (doubles ? slot_count : std::bit_floor(slot_count) / 2);
    return build_hashed(count, count / 4 * 3);
  }

  bool build_ranked(std::size_t words) {
    if (!index_.reset(lease_, HashIndex::first_size)) return false;
    if (!lease_.take(RankArray<is_lazy>::bytes(words))) return false;
    by_rank_ = RankArray<is_lazy>(words);
    for (NodeId id = 0; id < size(); ++id) {
      if (interrupted(id)) return false;
      put_ranked(rank(state_of(*problem_, nodes_[id].state)), id);
    }
    capacity_ = no_node - 1;
    return true;
  }

  bool build_hashed(std::size_t slot_count, std::size_t capacity) {
    if (!index_.reset(lease_, slot_count)) return false;
    // Hash a batch and fetch its slots before filling any, so that the cache misses overlap.
    std::array<std::uint64_t, 32> hashes{};
    for (NodeId first = 0; first < size(); first += NodeId{hashes.size()}) {
      if (interrupted(first)) return false;
      const std::size_t count = std::min(hashes.size(), size() - first);
      for (NodeId i = 0; i < count; ++i) hashes[i] = prefetch_slot(nodes_[first + i].state);
      for (NodeId i = 0; i < count; ++i) index_.add(hashes[i], first + i);
    }
    capacity_ = capacity;
    return true;
  }

  /// Rebuilding a large record, or one of large states, takes long enough to miss a deadline.
  bool interrupted(NodeId done) { return done % 32 == 0 && lease_.budget().interrupted(); }

  const P* problem_;
  std::uint64_t state_count_ = 0;
  std::size_t capacity_ = HashIndex::first_size / 2;  // The nodes that the record can hold.
  Lease lease_;
  Arena<Node> nodes_;
  RankArray<is_lazy> by_rank_;  // Empty while the record is hashed.
  HashIndex index_;
};

}  // namespace wend::detail
