// Iterative-deepening A* (Korf, 1985): depth-first searches that cut off every path whose cost plus
// estimate passes a bound, which rises each time to the least value that passed it.
//
//   Guarantees  the cheapest solution, if the heuristic never overestimates. It ends in a finite
//               space, unless every action costs 1 and `is_solvable` accepts a hopeless start.
//   Needs       a heuristic, and `==` on states. It is fastest for a problem that is in place and
//               reversible, with an incremental or batched heuristic. With several threads, the
//               problem and the heuristic are called from all of them at once.
//   Costs       memory for one path. It searches a state again for each path to it, and repeats
//               everything for each bound, so it suits few distinct costs, and few duplicates
//               unless it is given memory for a transposition table.
//
//   auto result = wend::solve(problem, start, wend::IdaStar{heuristic});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstdint>

#include "wend/core/search.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida/driver.hpp"

namespace wend {

template <class H>
struct IdaStar {
  H heuristic;
  int threads = 1;  ///< 0 means every core.
  /// The most memory for a table of the states that have been entered, which then need a hash or a
  /// rank. The stack of a `Batched` heuristic uses none.
  std::uint64_t transposition_bytes = 0;

  template <class Search>
  Status search(Search& search) const {
    using P = typename Search::Problem;
    constexpr bool compared = Prechecked<P> || std::equality_comparable<typename P::State>;
    static_assert(compared, "wend: the State needs `operator==`");
    if constexpr (compared && detail::diagnose_heuristic<H, P>()) {
      // A batched stack finds its way to a goal again from the root of its subtree, so keep those
      // small.
      detail::LocalScheduler<typename Search::Cost> scheduler(detail::runs_batched<Search, H>);
      return detail::ida_star(search, heuristic, {threads, transposition_bytes}, scheduler);
    } else {
      return Status::gave_up;
    }
  }
};

template <class H>
IdaStar(H) -> IdaStar<H>;
template <class H>
IdaStar(H, int) -> IdaStar<H>;
template <class H>
IdaStar(H, int, std::uint64_t) -> IdaStar<H>;

}  // namespace wend

#include "wend/system/restore_macros.inc"
