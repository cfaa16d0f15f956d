// Breadth-first search in a bit or two for every rank, on as many threads as are asked for.
//
//   Guarantees  the fewest actions, called optimal only if proved cheapest too, as by `Bfs`. The
//               result does not depend on the threads. After a limit there is no partial path.
//   Needs       a `Rankable` problem.
//   Costs       2 bits for every rank, or 1 to count layers, and the states of about one layer.
//               `unrank` spares the large layers. One-way actions may need more bits.
//
//   auto result = wend::solve(hanoi, start, wend::CompactBfs{threads});
//   wend::Layers layers = wend::count_layers(hanoi, start, wend::CompactBfs{threads});
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/compact/shortest_path.hpp"
#include "wend/strategies/layers.hpp"
#include "wend/strategies/paths/outcome.hpp"

namespace wend {
namespace detail {

/// Gives `work(labels)`, for labels that are yet to be `reset`.
template <class Search, class Work>
auto with_rank_labels(Search& search, int threads, const Work& work) {
  const int wanted = thread_count(threads);
  SharedBudget workers(search,
                       SeesNodes<typename Search::Observer, typename Search::Problem> ? 1 : wanted,
                       [&] { search.report_progress(); });
  RankLabels labels(workers, static_cast<std::uint64_t>(search.problem().state_count()));
  return work(labels);
}

template <class Search>
void count_compactly(Search& search, RankLabels& labels, std::vector<std::uint64_t>& sizes) {
  using P = typename Search::Problem;
  using Moves = ForwardMoves<Search, false>;
  if (!labels.reset(Unrankable<P> ? 2 : 1)) return;
  Moves moves{&search, &labels.workers()};
  LayerSweep<P, Moves> sweep(search.problem(), moves, labels, Depths::none);
  HeapTally memory(&search);
  bool whole = sweep.start(search.starts(), [](const auto& /*start*/) { return true; });
  for (; whole && sweep.size() != 0 && memory.make_room(sizes); whole = sweep.advance()) {
    sizes.push_back(sweep.size());
  }
}

}  // namespace detail

struct CompactBfs {
  int threads = 1;  ///< 0 means every core.

  template <class Search>
  Status search(Search& search) const {
    using P = typename Search::Problem;
    if constexpr (detail::diagnose_ranks<P>()) {
      for (std::size_t i = 0; i < search.starts().size(); ++i) {
        if (!search.problem().is_goal(search.starts()[i])) continue;
        search.offer({}, 0, i);
        return Status::solved;
      }
      const Status ending = detail::with_rank_labels(search, threads, [&](auto& labels) {
        return detail::CompactPathRun<Search>(search, labels).run();
      });
      // Whether a path with more actions is cheap enough takes a cost for each state to tell.
      if constexpr (!UnitCost<P>) {
        if (ending == Status::cost_overflow) return Bfs{}.search(search);
      }
      return ending;
    } else {
      return Status::gave_up;
    }
  }
};

template <class P, std::same_as<CompactBfs> Strategy, class Observer = detail::NoObserver>
Layers count_layers(const P& problem, const detail::StateOf<P>& start, Strategy strategy,
                    Limits limits = {}, Observer&& observer = {}) {
  Layers layers;
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_ranks<P>()) {
    Search<P, std::remove_reference_t<Observer>> search(problem, std::span(&start, 1),
                                                        std::move(limits), observer);
    const detail::Outcome outcome = detail::run_to_outcome(search, [&] {
      detail::with_rank_labels(search, strategy.threads, [&](detail::RankLabels& labels) {
        detail::count_compactly(search, labels, layers.sizes);
      });
    });
    layers.stopped_by = outcome.stopped_by;
    layers.stats = outcome.stats;
  }
  return layers;
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
