// All the shards, seen as one tree of paths.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/strategies/sharded/shard.hpp"

namespace wend::detail {

template <class P>
class ShardedTree {
  using Node = ShardNode<P>;

 public:
  ShardedTree(const P& problem, Budget& search, bool keeps_costs)
      : problem_(&problem), shards_(shard_count), roots_(search) {
    for (Shard<P>& shard : shards_) {
      if (keeps_costs) shard.keep_costs();
    }
  }
  ShardedTree(const ShardedTree&) = delete;
  ShardedTree& operator=(const ShardedTree&) = delete;
  /// Across the shards, so that memory is freed in about the order of its addresses.
  ~ShardedTree() {
    for (bool any = !std::is_trivially_destructible_v<Node>; std::exchange(any, false);) {
      for (Shard<P>& shard : shards_) {
        if (shard.size() == 0) continue;
        shard.destroy_last();
        any = true;
      }
    }
  }

  [[nodiscard]] Shard<P>& shard(NodeId index) { return shards_[index]; }
  [[nodiscard]] const Shard<P>& shard(NodeId index) const { return shards_[index]; }

  const Node& operator[](NodeId id) const { return shards_[shard_of(id)][index_of(id)]; }
  [[nodiscard]] const auto& cost(NodeId id) const { return shard(shard_of(id)).cost(index_of(id)); }
  [[nodiscard]] decltype(auto) state(NodeId id) const {
    if constexpr (Packable<P> || Node::is_realigned) {
      return typename P::State(state_of(*problem_, (*this)[id].state));
    } else {
      return ((*this)[id].state);
    }
  }

  /// Notes which of the search's starts a root is.
  void set_start(NodeId root, std::size_t start) {
    if (start != 0) roots_.push_back({root, start});
  }

  // For route.hpp.
  [[nodiscard]] NodeId parent(NodeId id) const {
    const NodeId above = (*this)[id].parent;
    return above == no_parent ? no_node : above;
  }
  [[nodiscard]] decltype(auto) action(NodeId id) const {
    if constexpr (ActionIsChild<P>) {
      return state(id);
    } else if constexpr (std::is_same_v<LastAction<P>, typename P::Action>) {
      return ((*this)[id].last);
    } else {
      return *(*this)[id].last;  // NOLINT(bugprone-unchecked-optional-access): it is no root
    }
  }
  [[nodiscard]] std::size_t start(NodeId root) const {
    for (std::size_t i = roots_.size(); i-- > 0;) {
      if (roots_[i].first == root) return roots_[i].second;
    }
    return 0;
  }

 private:
  const P* problem_;
  std::vector<Shard<P>> shards_;
  Vector<std::pair<NodeId, std::size_t>> roots_;
};

}  // namespace wend::detail
