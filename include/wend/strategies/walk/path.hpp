#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/strategies/walk/walker.hpp"

namespace wend::detail {

/// The actions from a walk's start to where it stands, without those taken back or abandoned.
template <class P>
class WalkPath {
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  explicit WalkPath(Budget& budget) : memory_(&budget), totals_(budget) {}

  /// False if the walk cannot go on: it is stuck, or at a limit.
  [[nodiscard]] bool follow(WalkEvent event, const Walker<P>& walker) {
    switch (event) {
      case WalkEvent::moved: return add(walker.last_action(), walker.last_cost());
      case WalkEvent::stepped_back: shorten_to(actions_.size() - 1); return true;
      case WalkEvent::restarted: shorten_to(0); return true;
      default: return false;
    }
  }

  /// Stops at `cost_ceiling`.
  [[nodiscard]] Cost cost() const {
    if constexpr (UnitCost<P>) {
      return saturating_cast<Cost>(actions_.size());
    } else {
      return totals_.empty() ? Cost{0} : totals_.back();
    }
  }
  [[nodiscard]] std::vector<Action> actions() && { return std::move(actions_); }

 private:
  bool add(const Action& action, [[maybe_unused]] Cost action_cost) {
    if (!memory_.make_room(actions_)) return false;
    memory_.hold<Action>(action);
    if constexpr (!UnitCost<P>) totals_.push_back(saturating_add(cost(), action_cost));
    actions_.push_back(action);
    return true;
  }

  void shorten_to(std::size_t size) {
    for (; actions_.size() > size; actions_.pop_back()) memory_.drop<Action>(actions_.back());
    totals_.truncate(size);
  }

  HeapTally memory_;  ///< Of the actions.
  std::vector<Action> actions_;
  Vector<Cost> totals_;  ///< The cost after each action, unless each costs 1.
};

}  // namespace wend::detail
