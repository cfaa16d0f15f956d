// A run is a search that goes one expansion at a time, so that it can be paused:
//
//   std::optional<Status> step();   the ending, once there is one
//   Route<Action> partial() const;  the way to the most promising state so far
//
// A strategy makes one with a private `begin(search)`. The strategy must outlive it.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include "wend/core/result.hpp"
#include "wend/strategies/graph/route.hpp"

namespace wend::detail {

/// Takes the place of a run that cannot be compiled, once a `static_assert` has said why.
template <class Search>
struct NoRun {
  std::optional<Status> step() { return Status::gave_up; }
  [[nodiscard]] Route<typename Search::Action> partial() const { return {}; }
};

template <class Work>
[[gnu::flatten]] decltype(auto) flattened(const Work& work) {
  return work();
}

/// Calls `work`, which lists a state's children. Where states are small, the chain of callbacks
/// from the problem to the strategy would take much of the time, so it is inlined whole.
template <class P, class Work>
decltype(auto) in_one_piece(const Work& work) {
  using State = typename P::State;
  if constexpr (std::is_trivially_destructible_v<State> && sizeof(State) <= 64) {
    return flattened(work);
  } else {
    return work();
  }
}

struct Runs {
  template <class Search, class Strategy>
  static auto begin(Search& search, const Strategy& strategy) -> decltype(strategy.begin(search)) {
    return strategy.begin(search);
  }

  template <class Search, class Strategy>
  static Status to_end(Search& search, const Strategy& strategy) {
    auto run = strategy.begin(search);
    std::optional<Status> ending;
    while (!ending) ending = run.step();
    if (search.stopped_by()) offer_partial(search, run);
    return *ending;
  }

  template <class Search, class Run>
  static void offer_partial(Search& search, const Run& run) {
    if (search.best()) return;
    auto route = run.partial();
    search.offer_partial(std::move(route.actions), route.start);
  }
};

}  // namespace wend::detail
