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

template <class Search, class Work>
Outcome run_to_outcome(Search& search, const Work& work) {
  run_work(search, work);
  return outcome_of(search);
}

}  // namespace wend::detail
