// A run is a search that goes one expansion at a time, so that it can be paused:
//
//   std::optional<Status> step();   the ending, once there is one
//   Route<Action> partial() const;  the way to the most promising state so far
#pragma once

#include <optional>
#include <utility>

#include "wend/core/result.hpp"

namespace wend::detail {

template <class Search, class Run>
void offer_partial_if_stopped(Search& search, const Run& run) {
  if (!search.stopped_by() || search.best()) return;
  auto route = run.partial();
  search.offer_partial(std::move(route.actions), route.start);
}

template <class Search, class Run>
Status run_to_end(Search& search, Run run) {
  std::optional<Status> ending;
  while (!ending) ending = run.step();
  offer_partial_if_stopped(search, run);
  return *ending;
}

/// Takes the place of a run that cannot be compiled, once a `static_assert` has said why.
struct NoRun {};

template <class Search>
Status run_to_end(Search& /*search*/, NoRun /*run*/) {
  return Status::gave_up;
}

}  // namespace wend::detail
