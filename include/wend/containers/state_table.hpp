// A search's nodes, and the record of which states they hold.
//
// The record starts as a hash table. For a rankable problem it becomes an array by rank once the
// search is large enough to pay for one, so a short search in a vast space stays cheap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "wend/containers/arena.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/lease.hpp"

namespace wend::detail {

enum class Record : std::uint8_t {
  none,   ///< Every state counts as new.
  seen,   ///< Whether a state has a node.
  nodes,  ///< Which node that is.
};

/// `Node` is made from a key and further arguments, and keeps the key in `state`.
template <class P, class Node, Record record>
class StateTable {
  using State = typename P::State;
  static constexpr bool may_rank = Rankable<P> && record != Record::none;

 public:
  struct Entry {
    Node* added = nullptr;  ///< Null if the state was known, or a limit has stopped the search.
    NodeId id = no_node;    ///< With `Record::nodes`, the state's node unless the search stopped.
  };

  StateTable(const P& problem, Budget& budget) : problem_(&problem), lease_(budget) {}

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Node& operator[](std::size_t id) { return nodes_[id]; }
  const Node& operator[](std::size_t id) const { return nodes_[id]; }

  /// Roots are the first nodes, so the look is short.
  [[nodiscard]] std::size_t id_of_root(const Node& root) const {
    std::size_t id = 0;
    while (&nodes_[id] != &root) ++id;
    return id;
  }

  /// Makes a node for the state unless it has one.
  template <class... Args>
  Entry insert(const State& state, const Args&... args) {
    if constexpr (record == Record::none) {
      return append(key_of(*problem_, state), args...);
    } else {
      if (!has_room()) return {};
      if constexpr (may_rank) {
        if (ranked_) return insert_ranked(state, args...);
      }
      const auto& key = key_of(*problem_, state);
      return insert_hashed(key, hash_of_key(*problem_, key), args...);
    }
  }

  /// Whether the record is a hash table that is too large for the processor's cache.
  [[nodiscard]] bool misses_cache() const { return index_.bytes() > (std::size_t{256} << 10); }
  /// If `misses_cache`: starts to load the key's slot, and gives the hash for `insert_fetched`.
  [[nodiscard]] std::uint64_t fetch(const KeyOf<P>& key) const {
    const std::uint64_t hash = hash_of_key(*problem_, key);
    index_.prefetch(hash);
    return hash;
  }
  Entry insert_fetched(const KeyOf<P>& key, std::uint64_t hash) {
    if (!has_room()) return {};
    if constexpr (may_rank) {
      if (ranked_) return insert_ranked(state_of(*problem_, key));
    }
    return insert_hashed(key, hash);
  }

  /// The state's node, or `no_node`.
  [[nodiscard]] NodeId find(const State& state) const
    requires(record == Record::nodes)
  {
    if (capacity_ == 0) return no_node;
    if constexpr (may_rank) {
      if (ranked_) return by_rank_.as<NodeId>()[rank(state)] - 1;
    }
    const auto& key = key_of(*problem_, state);
    return find_hashed(key, hash_of_key(*problem_, key)).id;
  }

 private:
  static constexpr std::size_t most_slots = std::size_t{1} << (sizeof(std::size_t) > 4 ? 32 : 29);

  bool has_room() { return size() < capacity_ || grow(); }

  template <class... Args>
  Entry insert_hashed(const KeyOf<P>& key, std::uint64_t hash, const Args&... args) {
    const auto probe = find_hashed(key, hash);
    if (probe.id != no_node) return {nullptr, probe.id};
    const Entry entry = append(key, args...);
    if (entry.added != nullptr) index_.put(probe.place, hash, entry.id);
    return entry;
  }

  template <class... Args>
  Entry append(const KeyOf<P>& key, const Args&... args) {
    if (!make_room(nodes_, lease_)) return {};
    const std::size_t outside = (heap_bytes(key) + ... + heap_bytes(args));
    if (outside != 0 && !lease_.take(outside)) return {};
    const auto id = static_cast<NodeId>(size());
    return {&nodes_.emplace(key, args...), id};
  }

  [[nodiscard]] HashIndex::Probe find_hashed(const KeyOf<P>& key, std::uint64_t hash) const {
    return index_.find(hash, [&](NodeId id) { return same_key(*problem_, nodes_[id].state, key); });
  }

  [[nodiscard]] std::size_t rank(const State& state) const {
    const auto rank = static_cast<std::uint64_t>(problem_->rank(state));
    if (rank >= state_count_) reject("a state's rank is not below state_count()");
    return static_cast<std::size_t>(rank);
  }

  template <class... Args>
  Entry insert_ranked(const State& state, const Args&... args) {
    const std::size_t at = rank(state);
    if constexpr (record == Record::seen) {
      if ((by_rank_.as<std::uint32_t>()[at / 32] >> (at % 32) & 1U) != 0) return {};
    } else {
      if (const NodeId known = by_rank_.as<NodeId>()[at]; known != 0) return {nullptr, known - 1};
    }
    const Entry entry = append(key_of(*problem_, state), args...);
    if (entry.added != nullptr) put_ranked(at, entry.id);
    return entry;
  }

  void put_ranked(std::size_t at, [[maybe_unused]] NodeId id) {
    if constexpr (record == Record::seen) {
      by_rank_.as<std::uint32_t>()[at / 32] |= 1U << (at % 32);
    } else {
      by_rank_.as<NodeId>()[at] = id + 1;
    }
  }

  /// The record is made afresh from the nodes, so the old one is freed first.
  [[gnu::noinline]] bool grow() {
    Budget& budget = lease_.budget();
    const std::size_t slot_count = std::max<std::size_t>(index_.slot_count(), 64);
    if (ranked_ || slot_count == most_slots) budget.stop(Status::memory_limit);
    if (budget.stopped_by()) return false;
    lease_.give_back(index_.bytes());
    index_ = {};
    capacity_ = 0;
    if constexpr (may_rank) {
      state_count_ = static_cast<std::uint64_t>(problem_->state_count());
      const std::uint64_t words = record == Record::seen ? state_count_ / 32 + 1 : state_count_;
      if (words <=
          std::min<std::uint64_t>(32 * std::uint64_t{slot_count}, budget.free_bytes() / 8)) {
        return build_ranked(static_cast<std::size_t>(words));
      }
    }
    // While memory is no concern, a sparse table is rebuilt less often and has shorter probes.
    const bool sparse =
        slot_count < (std::size_t{1} << 22) && slot_count < budget.free_bytes() / 256;
    if (!build_hashed(slot_count * (sparse ? 4 : 2))) return false;
    capacity_ =
        index_.slot_count() / 4 * (sparse && index_.slot_count() < (std::size_t{1} << 22) ? 2 : 3);
    return true;
  }

  bool build_ranked(std::size_t words) {
    if (!lease_.take(words * sizeof(NodeId))) return false;
    by_rank_ = Block::zeroed(words * sizeof(NodeId));
    for (NodeId id = 0; id < size(); ++id) {
      if (interrupted(id)) return false;
      put_ranked(rank(state_of(*problem_, nodes_[id].state)), id);
    }
    ranked_ = true;
    capacity_ = no_node - 1;
    return true;
  }

  bool build_hashed(std::size_t slot_count) {
    if (!lease_.take(slot_count * sizeof(NodeId))) return false;
    index_ = HashIndex(slot_count);
    // Hash a batch and fetch its slots before filling any, so that the cache misses overlap.
    std::array<std::uint64_t, 32> hashes{};
    for (NodeId first = 0; first < size(); first += NodeId{hashes.size()}) {
      if (interrupted(first)) return false;
      const std::size_t count = std::min(hashes.size(), size() - first);
      for (NodeId i = 0; i < count; ++i) {
        hashes[i] = hash_of_key(*problem_, nodes_[first + i].state);
        index_.prefetch(hashes[i]);
      }
      for (NodeId i = 0; i < count; ++i) index_.add(hashes[i], first + i);
    }
    return true;
  }

  /// Rebuilding a large record takes long enough to miss a deadline.
  bool interrupted(NodeId done) {
    if (done == 0 || done % 4096 != 0) return false;
    const auto limit = lease_.budget().limit_reached(0);
    if (limit) lease_.budget().stop(*limit);
    return limit.has_value();
  }

  const P* problem_;
  Lease lease_;
  Arena<Node> nodes_;
  std::size_t capacity_ = 0;  // The nodes that the record can hold.
  HashIndex index_;
  Block by_rank_;
  std::uint64_t state_count_ = 0;
  bool ranked_ = false;
};

}  // namespace wend::detail
