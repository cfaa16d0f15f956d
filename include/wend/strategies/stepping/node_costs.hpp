// What a breadth-first search keeps beside its nodes in order to stay within `max_cost()`.
#pragma once

#include "wend/containers/arena.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/strategies/stepping/path_tree.hpp"

namespace wend::detail {

/// The cost of each node, and the least at which each state has been reached. A path with more
/// actions is kept only if it is cheaper, as in Bellman and Ford's method, so the first to reach a
/// goal has the fewest actions of all that are within the limit.
template <class Search, Record record>
class NodeCosts {
  using P = typename Search::Problem;
  using Cost = typename P::Cost;

 public:
  explicit NodeCosts(Search& search) : search_(&search), lease_(search), least_(search) {}

  [[nodiscard]] Cost of(NodeId id) const { return costs_[id]; }

  /// Whether the next node is to be made for this child, whose `parent` is `no_node` at a root.
  [[gnu::noinline]] bool admit(NodeId parent, const typename P::State& child, Cost step) {
    const Cost g = parent == no_node ? Cost{0} : saturating_add(costs_[parent], step);
    if constexpr (record == Record::none) {
      if (!search_->add(g, 0)) return false;
    } else {
      if (least_.overflows(g, child)) return false;
      const auto entry = least_.insert(child);
      if (entry.id == no_node || (entry.added == nullptr && least_[entry.id].g <= g)) return false;
      least_[entry.id].g = g;
    }
    if (!make_room(costs_, lease_)) return false;
    costs_.emplace(g);
    return true;
  }

 private:
  Search* search_;
  Lease lease_;
  Arena<Cost> costs_;
  PathTree<Search> least_;
};

}  // namespace wend::detail
