// Depth-first searches to a rising bound on the cost: IDA* without a heuristic.
//
//   Guarantees  the cheapest solution.
//   Needs       `==` on states.
//   Costs       memory for one path, and time for every path that is cheaper than the solution.
//
//   auto result = wend::solve(problem, start, wend::IterativeDeepening{});
#pragma once

#include "wend/system/hide_macros.inc"

#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"

namespace wend {

struct IterativeDeepening {
  int threads = 1;  ///< 0 means every core.

  template <class Search>
  Status search(Search& search) const {
    return IdaStar{detail::no_estimate, threads}.search(search);
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
