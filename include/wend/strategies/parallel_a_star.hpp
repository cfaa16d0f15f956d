// A* on as many threads as are asked for. They share the states whose totals tie.
//
//   Guarantees  those of `AStar`. The path does not depend on the threads, but may be another than
//               the one that `AStar` finds.
//   Needs       as `AStar`; and a problem and a heuristic that several threads may call at once.
//               To gain, it needs hundreds of states with one total, as small whole costs give.
//   Costs       a node for every state seen: the state, its last action, a cost and some 14 bytes.
//
//   auto result = wend::solve(problem, start, wend::ParallelAStar{heuristic, threads});
#pragma once

#include "wend/system/hide_macros.inc"

#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/sharded/by_total.hpp"

namespace wend {

template <class H>
struct ParallelAStar {
  explicit ParallelAStar(H estimate, int thread_count = 0)
      : heuristic(std::move(estimate)), threads(thread_count) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::search_by_total(search, heuristic, {threads});
  }

  H heuristic;
  int threads;  ///< 0 means every core.
};

namespace detail {

template <class H>
inline constexpr bool takes_start_costs<ParallelAStar<H>> = true;

}  // namespace detail
}  // namespace wend

#include "wend/system/restore_macros.inc"
