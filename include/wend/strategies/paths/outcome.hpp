#pragma once

#include <optional>
#include <utility>

#include "wend/core/search.hpp"

namespace wend::detail {

/// How the work on a question ended.
struct Outcome {
  /// Empty if the answer is whole. Else the limit that cut it short, which may be `cost_limit` or
  /// `cost_overflow`.
  std::optional<Status> stopped_by{};
  Statistics stats{};
};

/// Ends a search that has offered no solution.
template <class Search>
Outcome outcome_of(Search& search) {
  const auto result = std::move(search).finish(Status::unsolvable);
  if (result.status == Status::unsolvable) return {std::nullopt, result.stats};
  return {result.status, result.stats};
}

/// For the cheapest goal that A* has taken. A question's answer has no `optimal` to withhold, so an
/// estimate that this path shows to be too high is an error.
template <class Search, class Tree, class Id>
void expect_no_overestimate(Search& search, const Tree& tree, Id goal) {
  if (!Tree::informed || tree.level() <= with_slack(tree[goal].g.sum)) return;
  if (!search.may_have_changed()) reject("the heuristic overestimates the cost to a goal");
  search.give_up_changed();
}

template <class Search, class Work>
Outcome run_to_outcome(Search& search, const Work& work) {
  run_work(search, work);
  return outcome_of(search);
}

}  // namespace wend::detail
