// Breadth-first search: every state one action away, then every state two away, and so on.
//
//   Guarantees  the fewest actions. That is called optimal only if it is proved cheapest too, as it
//               is when all actions cost the same. `Bfs` proves a finite space unsolvable;
//               `BfsTree` does so only if it has no cycle, and otherwise runs to a limit.
//   Needs       for `Bfs`, states that can be compared and hashed, packed or ranked.
//   Costs       a node for every state placed: the state, its last action and a link.
//
//   auto result = wend::solve(problem, start, wend::Bfs{});
//
// A start counts as placed on the queue, and the search ends as a goal is placed.
#pragma once

#include "wend/system/hide_macros.inc"

#include <optional>

#include "wend/core/search.hpp"
#include "wend/strategies/stepping/frontier.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend {
namespace detail {

template <class Search, Record record>
class BreadthFirstRun {
  using P = typename Search::Problem;

 public:
  BreadthFirstRun(Search& search, CheaperPaths paths)
      : search_(&search),
        frontier_(search, search.problem(), paths),
        goal_(frontier_.add_starts()) {}

  std::optional<Status> step() {
    if (solved_) return frontier_.prove();
    if (goal_ != no_node) return frontier_.offer(goal_);  // A start.
    if (frontier_.layer_is_done()) {
      if (const auto ending = begin_layer()) return ending;
    }
    const auto ignore = [](const auto& /*child*/) {};
    if (!search_->proceed()) {
      frontier_.flush(ignore);
      return Status::gave_up;
    }

    const P& problem = search_->problem();
    const auto is_goal = [&](const auto& child) { return problem.is_goal(child); };
    goal_ = inline_all<P>([&] { return frontier_.expand_next(is_goal, ignore); });
    if (goal_ == no_node) return std::nullopt;
    const Status ending = frontier_.offer(goal_);
    solved_ = ending == Status::solved;
    return solved_ ? std::nullopt : std::optional(ending);
  }

  [[nodiscard]] auto partial() const { return frontier_.partial(); }

 private:
  std::optional<Status> begin_layer() {
    if (search_->stopped_by()) return Status::gave_up;  // A child may have been lost.
    if (frontier_.size() == 0) return Status::unsolvable;
    frontier_.begin_layer();
    return raise_bound_of_layers(*search_,
                                 UnitCost<P> ? frontier_.bound_after_layer() : frontier_.bound());
  }

  Search* search_;
  Frontier<Search, record> frontier_;
  NodeId goal_;
  bool solved_ = false;
};

template <Record record, class Search>
auto begin_breadth_first(Search& search) {
  return WithinMaxCost<Search, BreadthFirstRun<Search, record>>(search);
}

}  // namespace detail

/// Keeps a record of the states seen, and places each once.
struct Bfs {
  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    if constexpr (detail::diagnose_keys<typename Search::Problem>()) {
      return detail::begin_breadth_first<detail::Record::seen>(search);
    } else {
      return detail::NoRun<Search>{};
    }
  }
};

/// Keeps no record, and only skips the move back where the problem is `Reversible`.
struct BfsTree {
  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    return detail::begin_breadth_first<detail::Record::none>(search);
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
