// A*: expands the state with the least sum of cost so far and estimate to go.
//
//   Guarantees  the cheapest path, if the heuristic never overestimates. It need not be consistent:
//               a state is expanded again when a cheaper path to it turns up. Proves a finite space
//               unsolvable.
//   Needs       a heuristic; states that can be compared and hashed, packed or ranked.
//   Costs       a node for every state seen: the state, a cost and some 15 bytes.
//
//   auto result = wend::solve(problem, start, wend::AStar{[](int n) { return n < 100 ? 1 : 0; }});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/strategies/stepping/best_first.hpp"

namespace wend {
namespace detail {

struct BySum {
  static constexpr bool weighs_cost = true;
  static constexpr bool is_sum = true;

  template <class Cost>
  [[nodiscard]] Cost priority(Cost g, Cost h) const {
    return saturating_add(g, h);
  }
  template <class Cost>
  [[nodiscard]] Cost bound(Cost priority) const {
    return priority;
  }
};

}  // namespace detail

template <class H>
struct AStar {
  explicit AStar(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

  H heuristic;

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    return detail::begin_best_first(search, heuristic, detail::BySum{});
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
