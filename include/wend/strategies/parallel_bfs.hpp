// Breadth-first search on as many threads as are asked for, over states of any kind.
//
//   Guarantees  those of `Bfs`. The path does not depend on the threads, but may be another than
//               the one that `Bfs` finds.
//   Needs       as `Bfs`; and a problem that several threads may call at once.
//   Costs       a node for every state seen: the state, its last action and some 10 bytes.
//
//   auto result = wend::solve(problem, start, wend::ParallelBfs{threads});
//   wend::Layers layers = wend::count_layers(problem, start, wend::ParallelBfs{threads});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <span>
#include <type_traits>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/sharded/by_depth.hpp"

namespace wend {

struct ParallelBfs {
  int threads = 0;  ///< 0 means every core.

  template <class Search>
  Status search(Search& search) const {
    return detail::search_by_depth(search, {threads});
  }
};

template <class P, std::same_as<ParallelBfs> Strategy, class Observer = detail::NoObserver>
Layers count_layers(const P& problem, const detail::StateOf<P>& start, Strategy strategy,
                    Limits limits = {}, Observer&& observer = {}) {
  Layers layers;
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>()) {
    Search<P, std::remove_reference_t<Observer>> search(problem, std::span(&start, 1),
                                                        std::move(limits), observer);
    const detail::Outcome outcome = detail::run_to_outcome(
        search, [&] { detail::count_by_depth(search, {strategy.threads}, layers.sizes); });
    layers.stopped_by = outcome.stopped_by;
    layers.stats = outcome.stats;
  }
  return layers;
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
