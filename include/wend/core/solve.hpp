#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/search.hpp"

namespace wend {

/// Searches from whichever of the starts is best; `Result::start` says which that was.
template <class P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve_from_any(const P& problem, std::span<const typename P::State> starts,
                           const Strategy& strategy, Limits limits = {}, Observer&& observer = {}) {
  static_assert(Problem<P>);
  Search<P, std::remove_reference_t<Observer>> search(problem, starts, std::move(limits), observer);
  const bool hopeless = std::all_of(starts.begin(), starts.end(), [&](const auto& start) {
    if constexpr (Prechecked<P>) {
      return !problem.is_solvable(start);
    } else {
      return false;
    }
  });
  const Status ending = hopeless ? Status::unsolvable : strategy.search(search);
  return std::move(search).finish(ending);
}

/// Searches for a path from `start` to a goal.
template <class P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve(const P& problem, const typename P::State& start, const Strategy& strategy,
                  Limits limits = {}, Observer&& observer = {}) {
  return solve_from_any(problem, std::span(&start, 1), strategy, std::move(limits), observer);
}

}  // namespace wend
