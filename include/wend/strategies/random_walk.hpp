// A random walk: each step goes to a neighbour that is not one of the last `tabu` states, each as
// likely as another.
//
//   Guarantees  nothing: a path that it finds is legal, and seldom short. The tabu list is exact,
//               whatever the hash. A seed gives the same walk on every platform.
//   Needs       states that can be stored, as for `Bfs`, or an `IncrementallyHashed` problem.
//   Costs       constant time a step, whatever `tabu` is; memory for the list and the path.
//
//   auto result = wend::solve(problem, start, wend::RandomWalk{.tabu = 20, .seed = 7});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/core/search.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/walk/on_stuck.hpp"
#include "wend/strategies/walk/path.hpp"
#include "wend/strategies/walk/walker.hpp"

namespace wend {
namespace detail {

/// One of the starts that are not known to be hopeless, if there is one.
template <class Search>
std::optional<std::size_t> random_start(const Search& search, Random& random) {
  std::vector<std::size_t> hopeful;
  for (std::size_t i = 0; i < search.starts().size(); ++i) {
    if (!is_hopeless(search.problem(), search.starts()[i])) hopeful.push_back(i);
  }
  if (hopeful.empty()) return std::nullopt;
  if (search.starts().size() == 1) return 0;
  return hopeful[random.below(static_cast<std::uint32_t>(hopeful.size()))];
}

/// Advances the walker, keeping the search's counts and telling its observer.
template <class Search, class P>
WalkEvent advance_in(Search& search, Walker<P>& walker) {
  search.count_expanded(walker.state());
  if constexpr (SeesChildren<typename Search::Observer, P>) {
    const typename P::State parent = walker.state();
    const WalkEvent event = walker.advance();
    if (event == WalkEvent::moved) {
      search.count_generated(parent, walker.last_action(), walker.state());
    }
    return event;
  } else {
    const WalkEvent event = walker.advance();
    search.stats().generated += static_cast<std::uint64_t>(event == WalkEvent::moved);
    return event;
  }
}

}  // namespace detail

struct RandomWalk {
  std::size_t tabu = 1;  ///< How many states before the current one are forbidden.
  OnStuck on_stuck = OnStuck::forget;
  std::uint64_t seed = 0;
  std::uint64_t max_steps = 100'000'000;  ///< A walk that makes so many ends as `node_limit`.

  template <class Search>
  Status search(Search& search) const {
    using P = typename Search::Problem;
    Random random(seed);
    const auto chosen = detail::random_start(search, random);
    if (!chosen) return Status::unsolvable;
    const std::size_t start = *chosen;
    detail::Walker<P> walker(search.problem(), search.starts()[start], tabu, on_stuck, random,
                             search);
    detail::WalkPath<P> path(search);

    // Only these two remedies ever take back part of the cost.
    const bool can_get_cheaper = on_stuck == OnStuck::backtrack || on_stuck == OnStuck::restart;
    bool goes_on = true;
    while (goes_on && !search.problem().is_goal(walker.state())) {
      if (walker.steps() == max_steps) search.stop(Status::node_limit);
      goes_on = search.proceed() && path.follow(detail::advance_in(search, walker), walker) &&
                (can_get_cheaper || path.cost() <= search.max_cost());
    }
    // A path that is too dear proves nothing about the others, so it is not dropped as such.
    const auto cost = path.cost();
    if (!goes_on || cost > search.max_cost()) {
      if (cost <= search.max_cost()) search.offer_partial(std::move(path).actions(), start);
      return Status::gave_up;
    }
    search.offer(std::move(path).actions(), cost, start);
    return Status::solved;
  }
};

inline std::string to_string(const RandomWalk& walk) {
  return "tabu " + std::to_string(walk.tabu) + ", " + to_string(walk.on_stuck) +
         " when stuck, seed " + std::to_string(walk.seed) + ", at most " +
         std::to_string(walk.max_steps) + " steps";
}

template <>
inline constexpr bool detail::printable<RandomWalk> = true;

}  // namespace wend

#include "wend/system/restore_macros.inc"
