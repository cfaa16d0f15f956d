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

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/path_tree.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend {

struct DepthFirst {
  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

namespace detail {

template <class Search>
class DepthFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  DepthFirstRun(Search& search, NoSettings /*settings*/, CheaperPaths paths)
      : search_(&search),
        reopens_(paths == CheaperPaths::followed),
        tree_(search.problem(), search),
        stack_(search) {
    for (std::size_t i = 0; i < search.starts().size() && (i == 0 || !search.interrupted()); ++i) {
      if (is_hopeless(search.problem(), search.starts()[i])) continue;
      const NodeId root = tree_.link_root(search.starts()[i], {}, i);
      if (root != no_node) stack_.push_back(root);
    }
    std::reverse(stack_.begin(), stack_.end());
    roots_ = tree_.size();
  }

  std::optional<Status> step() {
    if (search_->stopped_by()) return Status::gave_up;
    if (stack_.empty()) return dropped_ ? needs_cheaper_paths : Status::unsolvable;
    const NodeId id = stack_.pop_back();
    auto& node = tree_[id];
    if (node.closed) return std::nullopt;  // A deeper path reached it first.
    node.closed = true;
    current_ = id;
    const auto& state = tree_.state(id);
    if (search_->problem().is_goal(state)) return offer_path(*search_, tree_, id);

    if (!search_->proceed()) return Status::gave_up;
    const std::size_t siblings = stack_.size();
    search_->expand(
        state,
        [&](const Action& action, const State& child, Cost cost) {
          reach(child, action, node.g.plus(cost));
        },
        node.last_action());
    std::reverse(stack_.begin() + siblings, stack_.end());
    return std::nullopt;
  }

  [[nodiscard]] Route<Action> partial() const { return partial_route(*search_, tree_, current_); }

 private:
  /// A state that waits on the stack becomes the current node's child, as it would in a recursion.
  [[gnu::noinline]] void reach(const State& child, const Action& action, PathCost<Cost> g) {
    if (search_->interrupted()) return;
    const auto found = tree_.look_up(child);
    if (g.sum > search_->max_cost()) {
      if (found.id == no_node) search_->drop(g.sum);
      dropped_ = true;
      return;
    }
    if (found.id != no_node) {
      const auto& known = tree_[found.id];
      const bool cheaper = g.sum < known.g.sum;
      const bool takes =
          reopens_ ? cheaper : !known.closed && (known.parent != current_ || cheaper);
      if (!takes || found.id < roots_) return;
    }
    stack_.push_back(tree_.link(found, key_of(search_->problem(), child), current_, action, g));
  }

  Search* search_;
  bool reopens_;
  bool dropped_ = false;
  PathTree<P> tree_;
  Vector<NodeId> stack_;
  std::size_t roots_ = 0;
  NodeId current_ = no_node;
};

template <class Search>
auto begin_run(Search& search, const DepthFirst& /*strategy*/) {
  if constexpr (diagnose_keys<typename Search::Problem>()) {
    return Restarting<Search, DepthFirstRun<Search>, NoSettings>(search, {});
  } else {
    return NoRun<Search>{};
  }
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
