// Breadth-first search: every state one action away, then every state two away, and so on.
//
//   Guarantees  the fewest actions. That is called optimal only if it is proved cheapest too, as it
//               is when all actions cost the same. `Bfs` proves a finite space unsolvable;
//               `BfsTree` does so only if it has no cycle, and otherwise runs to a limit.
//   Needs       for `Bfs`, states that can be compared and hashed, packed or ranked.
//   Costs       a node for every state placed: three pointers' worth and the state.
//
//   auto result = wend::solve(problem, start, wend::Bfs{});
//
// A start counts as placed on the queue, and the search ends as a goal is placed.
#pragma once

#include <optional>

#include "wend/core/search.hpp"
#include "wend/strategies/graph/frontier.hpp"
#include "wend/strategies/graph/run.hpp"

namespace wend {
namespace detail {

template <class Search, Record record>
class BreadthFirstRun {
  using P = typename Search::Problem;
  using Node = typename Frontier<Search, record>::Node;

 public:
  explicit BreadthFirstRun(Search& search)
      : search_(&search), frontier_(search, search.problem()), goal_(frontier_.plant_starts()) {}

  std::optional<Status> step() {
    if (goal_ != nullptr) {
      return goal_->parent == nullptr ? offer_route(*search_, frontier_.route(*goal_))
                                      : frontier_.prove();
    }
    if (frontier_.layer_is_done()) {
      if (search_->stopped_by()) return Status::gave_up;  // A child may have been lost.
      if (frontier_.size() == 0) return Status::unsolvable;
      frontier_.begin_layer();
      search_->raise_bound(UnitCost<P> ? frontier_.bound_after_layer() : frontier_.bound());
      if (search_->best().optimal) return Status::solved;
    }
    if (!search_->proceed()) return Status::gave_up;

    const P& problem = search_->problem();
    goal_ = in_one_piece<P>([&] {
      return frontier_.expand_next([&](const auto& child) { return problem.is_goal(child); });
    });
    if (goal_ == nullptr) return std::nullopt;
    const Status ending = offer_route(*search_, frontier_.route(*goal_));
    return ending == Status::solved ? std::nullopt : std::optional(ending);
  }

  [[nodiscard]] auto partial() const { return frontier_.partial(); }

 private:
  Search* search_;
  Frontier<Search, record> frontier_;
  const Node* goal_;
};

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
      return detail::BreadthFirstRun<Search, detail::Record::seen>(search);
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
    return detail::BreadthFirstRun<Search, detail::Record::none>(search);
  }
};

}  // namespace wend
