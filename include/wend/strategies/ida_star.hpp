// Iterative-deepening A* (Korf, 1985): depth-first searches that cut off every path whose cost plus
// estimate passes a bound, which rises each time to the least value that passed it.
//
//   Guarantees  the cheapest solution, if the heuristic never overestimates. It ends in a finite
//               space, unless every action costs 1 and `is_solvable` accepts a hopeless start.
//   Needs       a heuristic, and `==` on states. It is fastest for a problem that is in place and
//               reversible, with an incremental or batched heuristic. With several threads, the
//               problem and the heuristic are called from all of them at once.
//   Costs       memory for one path. It searches a state again for each path to it, and repeats
//               everything for each bound, so it suits few duplicates and few distinct costs.
//
//   auto result = wend::solve(problem, start, wend::IdaStar{heuristic});
#pragma once

#include "wend/core/concepts.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/ida/deepen.hpp"

namespace wend {

template <class H>
struct IdaStar {
  H heuristic;
  int threads = 1;  ///< 0 means every core.

  template <class Search>
  Status search(Search& search) const {
    if constexpr (detail::diagnose_heuristic<H, typename Search::Problem>()) {
      detail::LocalSchedule<typename Search::Cost> schedule;
      return detail::deepen(search, heuristic, threads, schedule);
    } else {
      return Status::gave_up;
    }
  }
};

template <class H>
IdaStar(H) -> IdaStar<H>;
template <class H>
IdaStar(H, int) -> IdaStar<H>;

}  // namespace wend
