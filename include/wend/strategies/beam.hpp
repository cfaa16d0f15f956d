// Beam search: goes layer by layer, like breadth-first search, but keeps only the `width` children
// with the least sum of cost so far and estimate to go.
//
//   Guarantees  nothing: it may miss every solution, and then says that it gave up. It ends in a
//               finite space. Any score will do for a heuristic, so it proves no bound.
//   Needs       a heuristic; states that can be compared and hashed, packed or ranked.
//   Costs       time and memory in proportion to the width times the depth.
//
//   auto result = wend::solve(problem, start, wend::Beam{heuristic, 100});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <utility>

#include "wend/core/revision.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/beam/pass.hpp"
#include "wend/system/error.hpp"

namespace wend {

template <class H>
struct Beam {
  explicit Beam(H estimate, std::size_t states = 1000)
      : heuristic(std::move(estimate)), width(states) {}

  template <class Search>
  Status search(Search& search) const {
    using P = typename Search::Problem;
    if constexpr (detail::diagnose_keys<P>() && detail::diagnose_heuristic<H, P>()) {
      if (width == 0) detail::fail(Error("a beam's width must be at least 1"));
      const auto& current = detail::up_to_date(heuristic, search.problem());
      detail::BeamPass<Search, H>(search, current).run(width);
    }
    return search.best() ? Status::solved : Status::gave_up;
  }

  H heuristic;
  std::size_t width;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
