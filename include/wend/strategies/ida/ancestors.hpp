#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/containers/hash_index.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/ida/reusing_stack.hpp"

namespace wend::detail {

/// The states on the current path, by which a cycle is told in constant time. The first few are
/// compared one by one, which is quicker than hashing. The rest are also in a hash table.
template <class P>
class Ancestors {
  using State = typename P::State;
  using Cost = typename P::Cost;

 public:
  Ancestors(const P& problem, Budget& budget)
      : problem_(&problem), budget_(&budget), states_(budget), hashes_(budget) {}

  [[nodiscard]] bool contains(const State& state, Cost estimate) const {
    for (std::size_t depth = std::min(states_.size(), unhashed); depth-- > 0;) {
      if (states_[depth] == state) return true;
    }
    return !hashes_.empty() && is_in_table(state, estimate);
  }

  void push(const State& state, Cost estimate) {
    states_.push(state);
    if (states_.size() > unhashed) enter(hash(state, estimate));
  }

  void pop() {
    states_.pop();
    if (!hashes_.empty()) leave();
  }

  void clear() {
    while (!states_.empty()) pop();
  }

 private:
  static constexpr std::size_t unhashed = 32;

  /// Equal states have equal estimates, so those stand in where a state has no hash.
  [[nodiscard]] std::uint64_t hash([[maybe_unused]] const State& state,
                                   [[maybe_unused]] Cost estimate) const {
    if constexpr (Rankable<P> || is_hashable<KeyOf<P>>()) {
      return hash_of_key(*problem_, key_of(*problem_, state));
    } else {
      return mix(std::bit_cast<std::uint64_t>(static_cast<double>(estimate)));
    }
  }

  [[gnu::noinline]] bool is_in_table(const State& state, Cost estimate) const {
    const auto is_equal = [&](NodeId id) { return states_[unhashed + id] == state; };
    return index_.find(hash(state, estimate), is_equal).id != no_node;
  }

  /// If the table is refused its memory, the search has stopped, and goes without.
  [[gnu::noinline]] void enter(std::uint64_t hashed) {
    auto first = static_cast<NodeId>(hashes_.size());
    hashes_.push_back(hashed);
    if (first >= room_) {
      do {
        room_ = index_.enlarge(*budget_);
      } while (room_ != 0 && room_ <= first);
      first = 0;
    }
    for (NodeId id = first; id < hashes_.size() && room_ != 0; ++id) index_.add(hashes_[id], id);
  }

  [[gnu::noinline]] void leave() {
    const std::uint64_t hashed = hashes_.pop_back();
    if (room_ != 0) index_.remove_newest(hashed, static_cast<NodeId>(hashes_.size()));
  }

  const P* problem_;
  Budget* budget_;
  ReusingStack<State> states_;
  Vector<std::uint64_t> hashes_;  // Of the states from depth `unhashed` on.
  HashIndex index_;
  std::size_t room_ = 0;
};

}  // namespace wend::detail
