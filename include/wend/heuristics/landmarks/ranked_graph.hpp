// A problem that lists its edges both ways and has a state for each rank, seen as a graph of ranks
// and whole costs. That spares the landmarks a copy of the edges, which is larger than their table.
#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/heuristics/landmarks/table.hpp"
#include "wend/strategies/stepping/parents.hpp"
#include "wend/system/mix.hpp"

namespace wend::detail {

/// `States` is the landmarks' record of the states that they cover.
template <class P, class States>
class RankedGraph {
  using State = typename P::State;
  using Cost = typename P::Cost;

 public:
  RankedGraph(const States& states, CostUnit<Cost> unit, bool is_reversed)
      : problem_(&states.problem()), states_(&states), unit_(unit), is_reversed_(is_reversed) {}

  // For `LandmarkTable`.
  [[nodiscard]] std::size_t state_count() const { return states_->size(); }
  [[nodiscard]] std::size_t place_count() const {
    return static_cast<std::size_t>(problem_->state_count());
  }
  [[nodiscard]] NodeId place(NodeId id) const {
    return rank(state_of(*problem_, (*states_)[id].state));
  }
  template <class Visit>
  void for_each_edge(NodeId place, const Visit& visit) const {
    const auto from = static_cast<State>(problem_->unrank(place));
    auto edge = [&](const auto& /*action*/, const State& to, Cost cost) {
      // A predecessor may lie outside the record.
      if (!is_reversed_ || states_->find(to) != no_node) visit(rank(to), unit_.count(cost));
    };
    if (!is_reversed_) return for_each_child(*problem_, from, edge);
    AddParent<P, decltype(edge)> add(edge);
    problem_->predecessors(from, add);
  }
  static void prefetch_edges(NodeId /*place*/) {}

  /// Sums of the edges' hashes, as they are and turned round. They tell equal graphs from others.
  struct Prints {
    std::uint64_t plain = 0;
    std::uint64_t turned = 0;
  };
  [[nodiscard, gnu::flatten]] Prints prints(Budget& search) const {
    Prints sums;
    for (NodeId id = 0; id < state_count() && !search.interrupted(); ++id) {
      const std::uint64_t from = place(id);
      for_each_edge(place(id), [&](std::uint64_t to, NumberedGraph::Units cost) {
        const std::uint64_t salt = mix(static_cast<std::uint64_t>(cost));
        sums.plain += mix((from << 32 | to) + salt);
        sums.turned += mix((to << 32 | from) + salt);
      });
    }
    return sums;
  }

 private:
  [[nodiscard]] NodeId rank(const State& state) const {
    const auto rank = static_cast<std::uint64_t>(problem_->rank(state));
    if (rank >= place_count()) reject("a state's rank is not below state_count()");
    return static_cast<NodeId>(rank);
  }

  const P* problem_;
  const States* states_;
  CostUnit<Cost> unit_;
  bool is_reversed_;
};

}  // namespace wend::detail
