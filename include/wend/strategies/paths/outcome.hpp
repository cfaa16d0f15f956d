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

template <class Work>
struct WorkAsStrategy {
  template <class Search>
  Status search(Search& /*search*/) const {
    work();
    return Status::unsolvable;
  }

  const Work& work;
};

/// Calls `work`, which offers no solution, and ends the search.
template <class Search, class Work>
Outcome run_to_outcome(Search& search, const Work& work) {
  const Status ending = run_strategy(search, WorkAsStrategy<Work>{work});
  const auto result = std::move(search).finish(ending);
  if (result.status == Status::unsolvable) return {std::nullopt, result.stats};
  return {result.status, result.stats};
}

}  // namespace wend::detail
