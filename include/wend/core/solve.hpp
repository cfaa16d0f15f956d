#pragma once

#include "wend/system/hide_macros.inc"

#include <span>
#include <type_traits>
#include <utility>

#include "wend/core/concepts.hpp"
#include "wend/core/diagnose.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/search.hpp"
#include "wend/core/starts.hpp"
#include "wend/core/workspace.hpp"

namespace wend {
namespace detail {

/// Asks about every start, so that the problem can reject a bad one wherever it stands.
template <class Search>
bool all_starts_hopeless(const Search& search) {
  bool all = true;
  for (const auto& start : search.starts()) all &= is_hopeless(search.problem(), start);
  return all;
}

template <class P, class Strategy, class Observer>
ResultOf<P> solve_in(Pool* pool, const P& problem, const Starts<P>& starts,
                     const Strategy& strategy, Limits&& limits, Observer& observer) {
  if constexpr (diagnose_problem<P>()) {
    check_start_costs<Strategy>(starts.costs());
    Search<P, Observer> search(problem, starts.states(), std::move(limits), observer);
    search.use_pool(pool);
    search.set_start_costs(starts.costs());
    const Status ending =
        all_starts_hopeless(search) ? Status::unsolvable : run_strategy(search, strategy);
    return std::move(search).finish(ending);
  } else {
    return {};
  }
}

}  // namespace detail

/// Searches from whichever of the starts is best; `Result::start` says which that was.
template <detail::NoWorkspace P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve_from_any(const P& problem, const detail::Starts<P>& starts,
                           const Strategy& strategy, Limits limits = {}, Observer&& observer = {}) {
  return detail::solve_in(nullptr, problem, starts, strategy, std::move(limits), observer);
}

template <class P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve_from_any(Workspace& workspace, const P& problem, const detail::Starts<P>& starts,
                           const Strategy& strategy, Limits limits = {}, Observer&& observer = {}) {
  const detail::WorkspaceClaim claim(&workspace);
  return detail::solve_in(claim.pool(), problem, starts, strategy, std::move(limits), observer);
}

/// Searches for a path from `start` to a goal.
template <detail::NoWorkspace P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve(const P& problem, const detail::StateOf<P>& start, const Strategy& strategy,
                  Limits limits = {}, Observer&& observer = {}) {
  return solve_from_any(problem, std::span(&start, 1), strategy, std::move(limits), observer);
}

template <class P, class Strategy, class Observer = detail::NoObserver>
ResultOf<P> solve(Workspace& workspace, const P& problem, const detail::StateOf<P>& start,
                  const Strategy& strategy, Limits limits = {}, Observer&& observer = {}) {
  return solve_from_any(workspace, problem, std::span(&start, 1), strategy, std::move(limits),
                        observer);
}

/// Only to name the mistake.
template <class P, class Start, class... Rest>
  requires(!std::is_convertible_v<const Start&, const detail::StateOf<P>&>)
ResultOf<P> solve(const P& /*problem*/, const Start& /*start*/, const Rest&... /*rest*/) {
  static_assert(sizeof(Start) == 0,
                "wend: write solve(problem, start, strategy), with the start as one State");
  return {};
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
