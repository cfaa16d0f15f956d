// A search that is run a slice at a time, as a game loop needs. It does the same work, and ends
// with the same result, as `solve`.
//
//   auto search = wend::start_search(problem, start, wend::AStar{heuristic});
//   while (!search.advance_for(0.002)) draw(search.result().partial);
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/slices.hpp"

namespace wend {

template <class Action, class Cost>
using SlicedSearch = Sliced<Result<Action, Cost>>;

namespace detail {

/// For `SlicesOf`.
template <class Strategy>
struct SolveJob {
  template <class Search>
  static bool is_settled_at_once(const Search& search) {
    return all_starts_hopeless(search);
  }

  template <class Search>
  auto begin(Search& search) const {
    return begin_run(search, strategy);
  }

  template <class Search, class Run>
  static auto answer(Search& search, const Run* /*run*/, Status ending) {
    return std::move(search).finish(ending);
  }

  template <class Search, class Run>
  static auto answer_so_far(Search& search, const Run* run) {
    if (run != nullptr && search.stopped_by() == Status::unfinished) offer_partial(search, *run);
    auto result = std::move(search).finish(Status::gave_up);
    if (result.stopped_by == Status::unfinished) result.stopped_by.reset();
    return result;
  }

  Strategy strategy;
};

template <class Held, class Strategy, class Observer, class P = std::remove_cvref_t<Held>>
Sliced<ResultOf<P>> start_search_in(Workspace* workspace, Held&& problem, const Starts<P>& starts,
                                    Strategy strategy, Limits limits, Observer&& observer) {
  std::unique_ptr<Slices<ResultOf<P>>> slices;
  if constexpr (diagnose_problem<P>()) {
    constexpr bool pauses = requires(Search<P, std::remove_reference_t<Observer>>& search) {
      begin_run(search, strategy);
    };
    static_assert(pauses,
                  "wend: only Bfs, BfsTree, DepthFirst, Dijkstra, AStar, WeightedAStar, Greedy and "
                  "the searches from both ends run in slices");
    if constexpr (pauses) {
      check_start_costs<Strategy>(starts.costs());
      slices = std::make_unique<SlicesOf<ResultOf<P>, Held, SolveJob<Strategy>, Observer>>(
          workspace, std::forward<Held>(problem), starts, SolveJob<Strategy>{std::move(strategy)},
          std::move(limits), std::forward<Observer>(observer));
    }
  }
  return Sliced<ResultOf<P>>(std::move(slices));
}

}  // namespace detail

/// The limits are for the whole search, and the time between slices does not count. A problem or an
/// observer that is not a temporary is held by reference, and must outlive the search.
template <detail::NoWorkspace P, class Strategy, class Observer = detail::NoObserver>
auto start_search_from_any(P&& problem, const detail::Starts<std::remove_cvref_t<P>>& starts,
                           Strategy strategy, Limits limits = {}, Observer&& observer = {}) {
  return detail::start_search_in(nullptr, std::forward<P>(problem), starts, std::move(strategy),
                                 std::move(limits), std::forward<Observer>(observer));
}

template <detail::NoWorkspace P, class Strategy, class Observer = detail::NoObserver>
auto start_search(P&& problem, const detail::StateOf<std::remove_cvref_t<P>>& start,
                  Strategy strategy, Limits limits = {}, Observer&& observer = {}) {
  return start_search_from_any(std::forward<P>(problem), std::span(&start, 1), std::move(strategy),
                               std::move(limits), std::forward<Observer>(observer));
}

/// The workspace is in use until the search ends or is destroyed.
template <class P, class Strategy, class Observer = detail::NoObserver>
auto start_search_from_any(Workspace& workspace, P&& problem,
                           const detail::Starts<std::remove_cvref_t<P>>& starts, Strategy strategy,
                           Limits limits = {}, Observer&& observer = {}) {
  return detail::start_search_in(&workspace, std::forward<P>(problem), starts, std::move(strategy),
                                 std::move(limits), std::forward<Observer>(observer));
}

template <class P, class Strategy, class Observer = detail::NoObserver>
auto start_search(Workspace& workspace, P&& problem,
                  const detail::StateOf<std::remove_cvref_t<P>>& start, Strategy strategy,
                  Limits limits = {}, Observer&& observer = {}) {
  return start_search_from_any(workspace, std::forward<P>(problem), std::span(&start, 1),
                               std::move(strategy), std::move(limits),
                               std::forward<Observer>(observer));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
