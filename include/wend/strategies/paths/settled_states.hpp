// The answer of `distances`, which needs nothing of the search that made it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "wend/containers/hash_index.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/keys.hpp"

namespace wend::detail {

/// Whether a problem's states can be looked up without the problem.
template <class P>
inline constexpr bool states_stand_alone =
    std::equality_comparable<typename P::State> && is_hashable<typename P::State>();

/// The states whose cost is final, cheapest first, each with the last step of its path.
template <class P>
class SettledStates {
  using State = typename P::State;

 public:
  struct Node {
    State state;
    typename P::Cost cost;
    NodeId parent;  ///< `no_node` at a start.
    NodeId start;
    [[no_unique_address]] LastAction<P> last;
  };

  static constexpr std::size_t index_bytes_a_node = 2 * sizeof(HashIndex::Slot);

  /// `problem` is null if its `states_stand_alone`.
  SettledStates(Vector<Node> nodes, std::shared_ptr<const P> problem)
      : problem_(std::move(problem)), nodes_(std::move(nodes)) {
    const std::size_t slot_count =
        nodes_.size() * (index_bytes_a_node / sizeof(HashIndex::Slot)) + 1;
    Allocation zeros = Allocation::needed(nullptr, slot_count * sizeof(HashIndex::Slot));
    std::fill_n(zeros.as<HashIndex::Slot>(), slot_count, 0);
    index_ = HashIndex(std::move(zeros), slot_count);
    for (NodeId id = 0; id < nodes_.size(); ++id) index_.add(hash(nodes_[id].state), id);
  }

  [[nodiscard]] const Vector<Node>& nodes() const { return nodes_; }

  /// `no_node` if the state is not among them.
  [[nodiscard]] NodeId find(const State& state) const {
    return index_.find(hash(state), [&](NodeId id) { return is_same(nodes_[id].state, state); }).id;
  }

  [[nodiscard]] const typename P::Action& action(NodeId id) const {
    if constexpr (ActionIsChild<P>) {
      return nodes_[id].state;
    } else if constexpr (std::default_initializable<typename P::Action>) {
      return nodes_[id].last;
    } else {
      return *nodes_[id].last;
    }
  }

 private:
  [[nodiscard]] std::uint64_t hash(const State& state) const {
    if constexpr (states_stand_alone<P>) {
      return hash_of(state);
    } else {
      return hash_of_key(*problem_, key_of(*problem_, state));
    }
  }
  [[nodiscard]] bool is_same(const State& a, const State& b) const {
    if constexpr (states_stand_alone<P>) {
      return a == b;
    } else {
      return same_key(*problem_, key_of(*problem_, a), key_of(*problem_, b));
    }
  }

  std::shared_ptr<const P> problem_;
  Vector<Node> nodes_;
  HashIndex index_;
};

}  // namespace wend::detail
