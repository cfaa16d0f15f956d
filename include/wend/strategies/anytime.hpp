// Anytime search: beam searches of doubling width, each cut off by the best solution so far. An
// observer's `on_solution` gets each better solution with its bound, and a limit ends the search
// with the best in hand.
//
//   Guarantees  given the time and memory, the cheapest path, if the heuristic never overestimates.
//               Proves a finite space unsolvable.
//   Needs       a heuristic; states that can be compared and hashed, packed or ranked.
//   Costs       the memory of its widest beam, and about twice the time of that beam. A* is quicker
//               to a proof.
//
//   auto result = wend::solve(problem, start, wend::Anytime{heuristic}, {.max_seconds = 0.1});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <utility>

#include "wend/core/diagnose.hpp"
#include "wend/strategies/beam/pass.hpp"

namespace wend {

template <class H>
struct Anytime {
  explicit Anytime(H estimate) : heuristic(std::move(estimate)) {}

  template <class Search>
  Status search(Search& search) const {
    using P = typename Search::Problem;
    if constexpr (detail::diagnose_keys<P>() && detail::diagnose_heuristic<H, P>()) {
      // A narrow beam can follow an endless path, so the depth has a limit that grows too.
      constexpr std::size_t layers_per_width = 1024;
      detail::BeamRecord<typename P::Cost> record;
      for (std::size_t width = 1; !search.best().optimal && !search.stopped_by(); width *= 2) {
        detail::BeamPass<Search, H> pass(search, heuristic, record);
        if (pass.run(width, layers_per_width * width)) return Status::unsolvable;
      }
    }
    return search.best() ? Status::solved : Status::gave_up;
  }

  H heuristic;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
