// How children get from the worker that lists them to the one that takes in their shard.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/strategies/sharded/shard.hpp"

namespace wend::detail {

template <class P>
struct ShardChild {
  std::uint64_t hash;
  KeyOf<P> key;
  NodeId parent;
  PathCost<typename P::Cost> g;
  [[no_unique_address]] LastAction<P> last;
};

/// What one thread works with.
template <class P>
struct alignas(128) ShardDesk {
  using Cost = typename P::Cost;

  explicit ShardDesk(Budget& budget)
      : children(budget), by_shard(budget), arrived(budget), supply(budget) {}

  Vector<ShardChild<P>> children;  ///< All that it has listed in this round.
  Vector<std::uint32_t> by_shard;  ///< Their places, sorted within each parcel.
  Vector<ShardChild<P>*> arrived;  ///< At the shards that it is taking in.
  NodeSupply supply;
  Cost cheapest = UnitCost<P> ? Cost{1} : cost_ceiling<Cost>;
};

/// The children of some nodes of a round.
template <class P>
struct alignas(128) Parcel {
  /// Makes it of the desk's children from `first` on, by a stable counting sort.
  void sort_by_shard(std::size_t first) {
    const auto& children = desk->children;
    if (!desk->by_shard.enlarge(children.size())) return;
    std::uint32_t* const places = desk->by_shard.data();
    starts[0] = static_cast<std::uint32_t>(first);
    for (std::size_t i = first; i < children.size(); ++i) ++starts[shard_of(children[i].hash) + 1];
    for (NodeId shard = 0; shard < shard_count; ++shard) starts[shard + 1] += starts[shard];
    auto next = starts;
    for (std::uint32_t i = starts[0]; i < starts.back(); ++i) {
      places[next[shard_of(children[i].hash)]++] = i;
    }
  }

  ShardDesk<P>* desk = nullptr;
  NodeId end = no_node;  ///< The first of its nodes at which the search ends.
  std::array<std::uint32_t, shard_count + 1> starts{};  ///< Each shard's, in `desk->by_shard`.
};

/// The children for the shards from `from` to before `end`, in the parcels' order. None if the
/// desk's memory is refused.
template <class P>
std::span<ShardChild<P>*> collect(const std::vector<Parcel<P>>& parcels, NodeId from, NodeId end,
                                  ShardDesk<P>& desk) {
  std::size_t count = 0;
  for (const Parcel<P>& parcel : parcels) count += parcel.starts[end] - parcel.starts[from];
  if (!desk.arrived.enlarge(count)) return {};
  for (ShardChild<P>** to = desk.arrived.data(); const Parcel<P>& parcel : parcels) {
    for (std::size_t i = parcel.starts[from]; i < parcel.starts[end]; ++i, ++to) {
      *to = &parcel.desk->children[parcel.desk->by_shard[i]];
    }
  }
  return {desk.arrived.data(), count};
}

}  // namespace wend::detail
