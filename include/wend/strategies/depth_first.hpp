// Depth-first search: follows the first action that leads to a state not yet visited, and backs up
// when there is none.
//
//   Guarantees  a path in a finite space, or the proof that there is none. The path may be very
//               long, and in an infinite space the search may pass a near goal by.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node, as in A*, for every state seen. No state is expanded twice, except to
//               keep within `max_cost`.
//
//   auto result = wend::solve(problem, start, wend::DepthFirst{});
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/search.hpp"
#include "wend/strategies/stepping/path_tree.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend {
namespace detail {

template <class Search>
class DepthFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  DepthFirstRun(Search& search, CheaperPaths paths)
      : search_(&search), reopens_(paths == CheaperPaths::followed), tree_(search), lease_(search) {
    tree_.add_starts([&](NodeId id, const State& /*start*/) { push(id); });
    std::reverse(stack_.begin(), stack_.end());
    roots_ = tree_.size();
  }

  std::optional<Status> step() {
    if (search_->stopped_by()) return Status::gave_up;
    if (stack_.empty()) return dropped_ ? Status::cost_overflow : Status::unsolvable;
    const NodeId id = stack_.back();
    stack_.pop_back();
    auto& node = tree_[id];
    if (node.closed) return std::nullopt;  // A deeper path reached it first.
    node.closed = true;
    current_ = id;

    const auto& state = state_of(search_->problem(), node.state);
    if (search_->problem().is_goal(state)) return offer(id);
    if (!search_->proceed()) return Status::gave_up;

    const auto siblings = static_cast<std::ptrdiff_t>(stack_.size());
    search_->expand(
        state,
        [&](const Action& action, const State& child, Cost cost) {
          reach(child, action, saturating_add(node.g, cost));
        },
        node.last_action());
    std::reverse(stack_.begin() + siblings, stack_.end());
    return std::nullopt;
  }

  [[nodiscard]] Route<Action> partial() const { return tree_.route(current_); }

 private:
  /// A state that waits on the stack becomes the current node's child, as it would in a recursion.
  void reach(const State& child, const Action& action, Cost g) {
    if (search_->interrupted()) return;
    if (tree_.overflows(g, child)) {
      dropped_ = true;
      return;
    }
    const auto [added, id] = tree_.insert(child);
    if (id == no_node || id < roots_) return;
    auto& node = tree_[id];
    const bool cheaper = added != nullptr || g < node.g;
    if (reopens_ ? !cheaper : node.closed || (node.parent == current_ && !cheaper)) return;
    if (tree_.link(node, current_, action, g)) push(id);
  }

  Status offer(NodeId goal) {
    Route<Action> route = tree_.route(goal);
    // A cheaper path to an ancestor may not have reached the goal yet.
    const Cost cost = reopens_ ? price(search_->problem(), tree_, goal, route).sum : tree_[goal].g;
    return offer_route(*search_, std::move(route), cost);
  }

  void push(NodeId id) {
    if (lease_.make_room(stack_)) stack_.push_back(id);
  }

  Search* search_;
  bool reopens_;
  bool dropped_ = false;
  PathTree<Search> tree_;
  Lease lease_;
  std::vector<NodeId> stack_;
  std::size_t roots_ = 0;
  NodeId current_ = 0;
};

}  // namespace detail

struct DepthFirst {
  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    if constexpr (detail::diagnose_keys<typename Search::Problem>()) {
      return detail::WithinMaxCost<Search, detail::DepthFirstRun<Search>>(search);
    } else {
      return detail::NoRun<Search>{};
    }
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
