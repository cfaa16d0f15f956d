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

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/frontier.hpp"

namespace wend {

/// Keeps a record of the states seen, and places each once.
struct Bfs {
  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

/// Keeps no record, and skips only the move back and what `may_follow` rules out.
struct BfsTree {
  template <class Search>
  Status search(Search& search) const {
    return detail::run_to_end(search, *this);
  }
};

namespace detail {

template <class Search, Record record>
class BreadthFirstRun {
  using P = typename Search::Problem;

 public:
  BreadthFirstRun(Search& search, NoSettings /*settings*/, CheaperPaths paths)
      : search_(&search), frontier_(search, paths), goal_(frontier_.add_starts()) {}

  std::optional<Status> step() {
    if (goal_ != no_node) return prove();
    if (frontier_.layer_is_done()) {
      if (const auto ending = begin_layer()) return ending;
    }
    const auto ignore = [](const auto& /*child*/) {};
    if (!search_->proceed()) {
      frontier_.flush(ignore);
      return Status::gave_up;
    }
    const P& problem = search_->problem();
    goal_ =
        frontier_.expand_next([&](const auto& child) { return problem.is_goal(child); }, ignore);
    return std::nullopt;
  }

  [[nodiscard]] auto partial() const { return frontier_.partial(); }

 private:
  [[gnu::noinline]] std::optional<Status> begin_layer() {
    if (search_->stopped_by()) return Status::gave_up;  // A child may have been lost.
    if (frontier_.size() == 0) return Status::unsolvable;
    frontier_.begin_layer();
    return raise_bound_of_layers(*search_,
                                 UnitCost<P> ? frontier_.bound_after_layer() : frontier_.bound());
  }

  [[gnu::noinline]] std::optional<Status> prove() {
    return fewest_.step(
        *search_, frontier_, typename Frontier<Search, record>::Children{},
        [&] { return frontier_.trace(goal_); }, 0);
  }

  Search* search_;
  Frontier<Search, record> frontier_;
  NodeId goal_;
  FewestActions<Search> fewest_;
};

template <class Search>
auto begin_run(Search& search, const Bfs& /*strategy*/) {
  if constexpr (diagnose_keys<typename Search::Problem>()) {
    return Restarting<Search, BreadthFirstRun<Search, Record::seen>, NoSettings>(search, {});
  } else {
    return NoRun<Search>{};
  }
}

template <class Search>
auto begin_run(Search& search, const BfsTree& /*strategy*/) {
  return Restarting<Search, BreadthFirstRun<Search, Record::none>, NoSettings>(search, {});
}

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
