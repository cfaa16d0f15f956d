// Two checks that a record is of this search, for what its identity cannot show. The commonest case
// is a file that was saved for another goal of the same problem.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/strategies/ida/driver.hpp"
#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/coded_search.hpp"

namespace wend::detail {

/// Briefly searches again, from nothing, where the record says that no goal lies. It is a check on
/// the file, so its nodes are not counted as the proof's.
template <class Search, class H>
ResultOf<typename Search::Problem> search_what_was_ruled_out(const Search& search,
                                                             const H& heuristic,
                                                             const ProofRecord& record) {
  using Cost = typename Search::Cost;
  constexpr std::uint64_t most_nodes = 1'000'000;
  const auto& finished = record.iteration.finished;
  auto dearest = from_code<Cost>(record.bounds.lower_bound);
  if (std::find(finished.begin(), finished.end(), true) == finished.end()) {
    if (dearest == 0) return {};
    if constexpr (std::is_integral_v<Cost>) {
      --dearest;
    } else {
      dearest = std::nextafter(dearest, Cost{0});
    }
  }

  // A goal that the saved run would have met is met here in a few times as many nodes.
  const std::uint64_t enough = 8 * std::min(record.stats.expanded, most_nodes) + 1000;
  const Allowance left = search.left();
  NoObserver none;
  wend::Search again(search.problem(), search.starts(),
                     {.max_expanded = std::min({enough, most_nodes, left.expanded}),
                      .max_seconds = left.seconds / 4,
                      .max_bytes = left.bytes,
                      .stop = search.limits().stop,
                      .max_cost = std::min(dearest, search.max_cost())},
                     none);
  LocalScheduler<Cost> scheduler;
  const Status ending = ida_star(again, heuristic, {}, scheduler);
  return std::move(again).finish(ending);
}

/// Before a proof goes on from its file. A goal that turns up at the stored bound is the answer.
template <class Search, class H>
void check_what_was_ruled_out(Search& search, const H& heuristic, CheckpointFile& file) {
  auto missed = search_what_was_ruled_out(search, heuristic, file.found());
  if (!missed) return;
  if (!ties_with(from_code<typename Search::Cost>(file.found().bounds.lower_bound), missed.cost)) {
    file.refuse_record("a solution is below its bound");
  }
  search.offer(std::move(missed.actions), missed.cost, missed.start);
  search.raise_bound(missed.cost);
}

/// Whether the search's solution lies within a lower bound than this, and so would have ended the
/// run that proved the bound.
template <class Search, class H>
bool contradicts(const Search& search, const H& heuristic, typename Search::Cost bound) {
  using Cost = typename Search::Cost;
  const auto& best = search.best();
  if (!best || best.cost >= bound) return false;
  auto state = search.starts()[best.start];
  Cost cost{};
  Cost greatest = checked_estimate<Cost>(heuristic(state));
  for (const auto& action : best.actions) {
    cost = saturating_add(cost, try_apply(search.problem(), state, action).value_or(Cost{0}));
    greatest = std::max(greatest, saturating_add(cost, checked_estimate<Cost>(heuristic(state))));
  }
  const auto rounding =
      static_cast<Cost>(last_bits(bound) * static_cast<Cost>(best.actions.size()));
  return !ties_with(static_cast<Cost>(bound - rounding), greatest);
}

}  // namespace wend::detail
