// The outer loop of IDA*.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/core/threads.hpp"
#include "wend/strategies/ida/crew.hpp"
#include "wend/strategies/ida/schedule.hpp"

namespace wend::detail {

/// The heuristic's value for each start; the ceiling for one that is known to be hopeless.
template <class Search, class H>
std::vector<typename Search::Cost> estimate_starts(const Search& search, const H& heuristic) {
  using Cost = typename Search::Cost;
  std::vector<Cost> estimates;
  for (const auto& start : search.starts()) {
    const bool hopeless = is_hopeless(search.problem(), start);
    estimates.push_back(hopeless ? cost_ceiling<Cost> : checked_estimate<Cost>(heuristic(start)));
  }
  return estimates;
}

/// Every cheaper path was ruled out before an iteration begins, so any goal that it finds is
/// optimal, whichever thread finds it.
template <class Search, class H, class Schedule>
Status deepen(Search& search, const H& heuristic, int threads, Schedule& schedule) {
  using P = typename Search::Problem;
  using Cost = typename Search::Cost;
  using Hand = Worker<Search, H>;
  using Subtrees = typename Crew<Search, H, Schedule>::Subtrees;

  threads = thread_count(threads);
  if (SeesNodes<typename Search::Observer, P>) threads = 1;
  const bool divides = threads > 1 || Hand::batched || Schedule::always_divides;
  const std::vector<Cost> estimates = estimate_starts(search, heuristic);
  if (estimates.empty()) return Status::unsolvable;

  auto splitter = Hand::make_stack(search, heuristic);
  Crew<Search, H, Schedule> crew(search, heuristic, estimates, threads, schedule);
  const Cost least = *std::min_element(estimates.begin(), estimates.end());
  auto iteration = schedule.first(search, {std::max(least, search.best().lower_bound), 1});
  bool overflowed = false;
  [[maybe_unused]] std::uint64_t last_expanded = 0;

  while (iteration.bound < cost_ceiling<Cost>) {
    search.raise_bound(iteration.bound);
    // A solution that is found by other means spares the last iteration, which is the longest.
    if constexpr (requires { heuristic.scout(search, last_expanded); }) {
      if (!search.best().optimal) heuristic.scout(search, last_expanded);
    }
    if (search.best().optimal) return Status::solved;

    const auto tally = crew.search(iteration, splitter);
    if (search.best().optimal) return Status::solved;
    if (!tally) {
      crew.offer_nearest();
      return Status::gave_up;
    }

    overflowed = tally->overflowed;
    last_expanded = tally->expanded;
    iteration = {tally->next_bound,
                 divides ? pieces_after(tally->expanded, schedule.workers(threads)) : 1};
    // Processes that share an iteration must agree on its pieces, whatever memory each has.
    while (!Schedule::always_divides && iteration.pieces > 1 &&
           Subtrees::bytes(search, iteration.pieces) > search.free_bytes()) {
      iteration.pieces /= 2;
    }
  }
  if (overflowed) static_cast<void>(search.add(cost_ceiling<Cost>, cost_ceiling<Cost>));
  return Status::unsolvable;
}

}  // namespace wend::detail
