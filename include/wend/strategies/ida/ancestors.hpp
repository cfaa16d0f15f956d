#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "wend/containers/vector.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/ida/reusing_stack.hpp"

namespace wend::detail {

/// The states on the current path, by which a cycle is told in constant time. The first few are
/// compared one by one, which is quicker than hashing. The rest are also in a chained hash table.
template <class P>
class Ancestors {
  using State = typename P::State;
  using Cost = typename P::Cost;

 public:
  Ancestors(const P& problem, Budget& budget)
      : problem_(&problem), states_(budget), links_(budget), heads_(budget) {}

  [[nodiscard]] bool contains(const State& state, Cost estimate) const {
    for (std::size_t depth = std::min(states_.size(), unhashed); depth-- > 0;) {
      if (states_[depth] == state) return true;
    }
    return !links_.empty() && is_in_table(state, estimate);
  }

  void push(const State& state, Cost estimate) {
    states_.push(state);
    if (states_.size() > unhashed) link(hash(state, estimate));
  }

  void pop() {
    states_.pop();
    if (links_.empty()) return;
    heads_[chain_of(links_.back().hash)] = links_.back().next;
    links_.pop_back();
  }

  void clear() {
    while (!states_.empty()) pop();
  }

 private:
  static constexpr std::size_t unhashed = 32;

  /// For the state at depth `unhashed` plus the link's index. Chains hold that index plus 1.
  struct Link {
    std::uint64_t hash;
    std::size_t next;
  };

  /// Equal states have equal estimates, so those stand in where a state has no hash.
  [[nodiscard]] std::uint64_t hash([[maybe_unused]] const State& state,
                                   [[maybe_unused]] Cost estimate) const {
    if constexpr (Rankable<P> || is_hashable<KeyOf<P>>()) {
      return hash_of_key(*problem_, key_of(*problem_, state));
    } else {
      return mix(std::bit_cast<std::uint64_t>(static_cast<double>(estimate)));
    }
  }

  [[nodiscard]] std::size_t chain_of(std::uint64_t hashed) const {
    return static_cast<std::size_t>(hashed) & (heads_.size() - 1);
  }

  [[gnu::noinline]] bool is_in_table(const State& state, Cost estimate) const {
    const std::uint64_t hashed = hash(state, estimate);
    for (std::size_t at = heads_[chain_of(hashed)]; at != 0; at = links_[at - 1].next) {
      if (links_[at - 1].hash == hashed && states_[unhashed + at - 1] == state) return true;
    }
    return false;
  }

  [[gnu::noinline]] void link(std::uint64_t hashed) {
    std::size_t first = links_.size();
    if (links_.size() == heads_.size()) {
      heads_.clear();
      while (heads_.size() < std::max<std::size_t>(2 * first, 64)) heads_.push_back(0);
      first = 0;
    }
    links_.push_back({hashed, 0});
    for (std::size_t at = first; at < links_.size(); ++at) {
      links_[at].next = std::exchange(heads_[chain_of(links_[at].hash)], at + 1);
    }
  }

  const P* problem_;
  ReusingStack<State> states_;
  Vector<Link> links_;
  Vector<std::size_t> heads_;
};

}  // namespace wend::detail
