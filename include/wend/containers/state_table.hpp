// A search's nodes, and the record of which states they hold.
//
// The record is a hash table. For a rankable problem it is an array by rank once the search has
// paid for one, so a short search in a vast space stays cheap; or at once, if a workspace will keep
// the array.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "wend/containers/arena.hpp"
#include "wend/containers/hash_index.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

struct NoNote {};

enum class Record : std::uint8_t {
  none,   ///< Every state counts as new.
  seen,   ///< Whether a state has a node: by rank, one bit.
  nodes,  ///< Which node that is.
};

/// `Node` is made from a key and further arguments, and keeps the key in `state`. Nodes are
/// numbered from 0, and never move. Once the search has stopped, the record may lack states.
/// By rank it keeps a `Note` beside each node's number, for a search that needs no more of most
/// nodes.
template <class P, class Node, Record record = Record::nodes, class Note = NoNote>
class StateTable {
  using State = typename P::State;
  static constexpr bool may_rank = Rankable<P> && record != Record::none;

 public:
  /// Where a state is in the record, or would go. It holds until the next node is made.
  struct Lookup {
    NodeId id;           ///< `no_node` if the state is new.
    std::size_t place;   ///< Its slot, or its rank.
    std::uint64_t hash;  ///< Unless the record is by rank.
  };

  StateTable(const P& problem, Budget& budget)
      : problem_(&problem), nodes_(budget), tally_(&budget) {}

  StateTable(const StateTable&) = delete;
  StateTable& operator=(const StateTable&) = delete;
  ~StateTable() {
    if (by_rank_.stamp().next != 0) by_rank_.stamp().next += static_cast<std::uint32_t>(size());
  }

  /// Before the first node: `Record::seen` then gives nodes' numbers too.
  void keep_hashed() { keeps_hashed_ = true; }

  [[nodiscard]] const P& problem() const { return *problem_; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  Node& operator[](std::size_t id) { return *nodes_.address(id); }
  const Node& operator[](std::size_t id) const { return *nodes_.address(id); }

  [[nodiscard]] Lookup look_up(const State& state) const {
    if constexpr (record == Record::none) {
      return {no_node, 0, 0};
    } else {
      if constexpr (may_rank) {
        if (is_ranked()) return look_up_rank(rank(state));
      }
      const auto& key = key_of(*problem_, state);
      return look_up_hash(key, hash_of_key(*problem_, key));
    }
  }
  /// The state's node, or `no_node`. The state may be off the map that the table was made for.
  [[nodiscard]] NodeId find(const State& state) const {
    if constexpr (may_rank) {
      if (is_ranked()) {
        const auto at = static_cast<std::uint64_t>(problem_->rank(state));
        return has_slot(at) ? look_up_rank(static_cast<std::size_t>(at)).id : no_node;
      }
    }
    return look_up(state).id;
  }

  [[nodiscard]] bool is_ranked() const { return may_rank && state_count_ != 0; }

  /// What the record holds for a rank.
  struct Slot {
    std::uint32_t stamp;  // The node's number plus `first_stamp_`. A lesser is an earlier search's.
    [[no_unique_address]] Note note;
  };
  /// False unless the record is by rank, and the rank is in range.
  [[nodiscard]] bool has_slot(std::uint64_t rank) const { return rank < state_count_; }
  [[nodiscard]] Slot& slot(std::uint64_t rank) const { return by_rank_.as<Slot>()[rank]; }
  [[nodiscard]] bool is_filled(const Slot& slot) const { return slot.stamp >= first_stamp_; }
  [[nodiscard]] NodeId id_in(const Slot& slot) const { return slot.stamp - first_stamp_; }
  /// As `add`, for a node that holds no memory.
  template <class... Args>
  NodeId add_in(Slot& slot, Note note, const Args&... args) {
    const auto id = static_cast<NodeId>(size());
    nodes_.emplace(args...);
    slot = {first_stamp_ + id, note};
    if (id >= capacity_) [[unlikely]] {
      grow();
    }
    return id;
  }

  /// Makes a node for a state that was looked up. If it had one, the record names the new one.
  template <class... Args>
  NodeId add([[maybe_unused]] const Lookup& found, const KeyOf<P>& key, const Args&... args) {
    const auto id = static_cast<NodeId>(size());
    tally_.hold(key, args...);
    nodes_.emplace(key, args...);
    if (id >= capacity_) [[unlikely]] {
      grow();
    } else if (is_ranked()) {
      put_ranked(found.place, id);
    } else if (record != Record::none) {
      index_.put(found.place, found.hash, id);
    }
    return id;
  }

  /// Tells the record that a node, which was found so, has another note.
  void update_note([[maybe_unused]] const Lookup& found) {
    if constexpr (may_rank) {
      if (is_ranked()) put_ranked(found.place, found.id);
    }
  }

  /// Calls `visit(id)` for the nodes, in the order of their ranks if the record is by rank.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const std::uint64_t count = is_ranked() ? state_count_ : size();
    for (std::size_t at = 0; at < count && !budget().interrupted(); ++at) {
      const NodeId id = is_ranked() ? look_up_rank(at).id : static_cast<NodeId>(at);
      if (id != no_node) visit(id);
    }
  }

  /// For what a node comes to hold after it was made.
  void count_heap(std::size_t bytes) { tally_.add(bytes); }

  // A look-up in three steps, so that the cache misses of many can overlap: see `ChildBatch`.

  /// Whether the record is a hash table that is too large for the processor's cache.
  [[nodiscard]] bool misses_cache() const { return index_.slot_count() > (std::size_t{1} << 18); }
  /// Starts to load the key's slot, and gives the hash for the other steps.
  [[nodiscard]] std::uint64_t prefetch_slot(const KeyOf<P>& key) const {
    const std::uint64_t hash = hash_of_key(*problem_, key);
    index_.prefetch(hash);
    return hash;
  }
  void prefetch_node(std::uint64_t hash) const {
    const NodeId id = index_.find(hash, [](NodeId /*any*/) { return true; }).id;
    if (id != no_node) prefetch(&(*this)[id]);
  }
  [[nodiscard]] Lookup look_up(const KeyOf<P>& key, std::uint64_t hash) const {
    if constexpr (may_rank) {
      if (is_ranked()) return look_up_rank(rank(state_of(*problem_, key)));
    }
    return look_up_hash(key, hash);
  }

 private:
  /// Leaves numbers for the nodes that are made before a stopped search notices.
  static constexpr NodeId most_nodes = sizeof(std::size_t) > 4 ? 0xbff0'0000 : 1U << 28;

  [[nodiscard]] Budget& budget() const { return *tally_.budget(); }

  [[nodiscard]] Lookup look_up_hash(const KeyOf<P>& key, std::uint64_t hash) const {
    const auto probe =
        index_.find(hash, [&](NodeId id) { return same_key(*problem_, (*this)[id].state, key); });
    return {probe.id, probe.place, hash};
  }

  [[nodiscard]] std::size_t rank(const State& state) const {
    const auto rank = static_cast<std::uint64_t>(problem_->rank(state));
    if (rank >= state_count_) reject("a state's rank is not below state_count()");
    return static_cast<std::size_t>(rank);
  }

  [[nodiscard]] Lookup look_up_rank(std::size_t at) const {
    if constexpr (record == Record::seen) {
      return {(by_rank_.as<std::uint32_t>()[at / 32] >> (at % 32) & 1U) - 1, at, 0};
    } else {
      const Slot& slot = by_rank_.as<Slot>()[at];
      return {is_filled(slot) ? slot.stamp - first_stamp_ : no_node, at, 0};
    }
  }
  void put_ranked(std::size_t at, [[maybe_unused]] NodeId id) {
    if constexpr (record == Record::seen) {
      by_rank_.as<std::uint32_t>()[at / 32] |= 1U << (at % 32);
    } else {
      Slot& slot = by_rank_.as<Slot>()[at];
      slot.stamp = first_stamp_ + id;
      if constexpr (!std::is_empty_v<Note>) slot.note = (*this)[id].note();
    }
  }

  /// The record is made afresh from the nodes, so the old one is freed first.
  [[gnu::noinline]] void grow() {
    if (size() > most_nodes) budget().stop(Status::memory_limit);
    if (budget().stopped_by()) return;
    if constexpr (record == Record::none) {
      capacity_ = most_nodes;
    } else {
      capacity_ = 0;
      if constexpr (may_rank) {
        if (!keeps_hashed_ && build_ranked()) return;
      }
      build_hashed();
    }
  }

  /// False if the array would cost too much.
  bool build_ranked() {
    // Clearing a slot takes about this much less time than making a node.
    constexpr std::uint64_t slots_a_node = 128;
    constexpr std::uint64_t kept_slots = std::uint64_t{1} << 25;
    const auto count = static_cast<std::uint64_t>(problem_->state_count());
    const std::uint64_t length = record == Record::seen ? count / 32 + 1 : count;
    const bool is_kept = record == Record::nodes && budget().pool() != nullptr;
    const std::uint64_t paid = std::max(slots_a_node * (size() + 32), is_kept ? kept_slots : 0);
    if (length > std::min(paid, budget().free_bytes() / 2 / sizeof(Slot))) return false;
    if (count == 0) reject("a state's rank is not below state_count()");

    index_ = {};
    by_rank_ = Allocation(budget(), length * sizeof(Slot), Fill::zeros, is_kept ? sizeof(Slot) : 0);
    if (!by_rank_) return true;
    state_count_ = count;
    first_stamp_ = is_kept ? by_rank_.stamp().next : 1;
    for (NodeId id = 0; id < size(); ++id) {
      if (id % 32 == 31 && budget().interrupted()) return true;
      put_ranked(rank(state_of(*problem_, (*this)[id].state)), id);
    }
    capacity_ = most_nodes;
    return true;
  }

  void build_hashed() {
    const std::size_t room = index_.enlarge(budget());
    if (room == 0) return;

    // The newest first, so that each hides any older node of its state. A batch is hashed and its
    // slots are fetched before any is filled, so that the cache misses overlap.
    std::array<std::uint64_t, 32> hashes;  // NOLINT(*-member-init): written before it is read
    for (auto end = static_cast<NodeId>(size()); end > 0;) {
      const NodeId batch = std::min(NodeId{hashes.size()}, end);
      for (NodeId i = 0; i < batch; ++i) hashes[i] = prefetch_slot((*this)[end - 1 - i].state);
      for (NodeId i = 0; i < batch; ++i) index_.add(hashes[i], --end);
      if (end > 0 && budget().interrupted()) return;
    }
    capacity_ = static_cast<NodeId>(std::min<std::size_t>(room, most_nodes));
  }

  const P* problem_;
  std::uint64_t state_count_ = 0;  // 0 while the record is hashed.
  std::uint32_t first_stamp_ = 1;
  NodeId capacity_ = 0;  // The nodes that the record can hold.
  bool keeps_hashed_ = false;
  Allocation by_rank_;
  Arena<Node> nodes_;
  HashIndex index_;
  HeapTally tally_;
};

}  // namespace wend::detail
