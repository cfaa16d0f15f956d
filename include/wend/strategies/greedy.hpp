// Greedy best-first search: expands the state that looks nearest to a goal, whatever it cost.
//
//   Guarantees  a path in a finite space, or the proof that there is none. The path may be long.
//   Needs       what A* needs. The lower bound is the start's estimate, so it holds only if the
//               heuristic never overestimates.
//   Costs       the same for a node as A*. No state is expanded twice, except to keep
//               within `max_cost`.
//
//   auto result = wend::solve(problem, start, wend::Greedy{heuristic});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/strategies/stepping/best_first.hpp"

namespace wend {
namespace detail {

struct ByEstimate {
  static constexpr bool weighs_cost = false;
  static constexpr bool is_sum = false;

  template <class Cost>
  [[nodiscard]] Cost priority(Cost /*g*/, Cost h) const {
    return h;
  }
  template <class Cost>
  [[nodiscard]] Cost bound(Cost /*priority*/) const {
    return 0;
  }
};

}  // namespace detail

template <class H>
struct Greedy {
  explicit Greedy(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

  H heuristic;

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    return detail::begin_best_first(search, heuristic, detail::ByEstimate{});
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
