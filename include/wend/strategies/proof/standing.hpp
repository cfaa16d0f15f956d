// Turns a search's solution and bound into numbers and back, so that neither states nor actions
// need a way to be written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/error.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

template <class P>
void list_actions(const P& problem, const typename P::State& state,
                  std::vector<typename P::Action>& actions) {
  using Action = typename P::Action;
  actions.clear();
  if constexpr (InPlace<P>) {
    problem.actions(state, [&](const Action& action) { actions.push_back(action); });
  } else {
    for_each_child(problem, state, [&](const Action& action, const auto& /*child*/, auto /*cost*/) {
      actions.push_back(action);
    });
  }
}

template <class P, class Result>
Standing standing_of(const P& problem, std::span<const typename P::State> starts,
                     const Result& result) {
  Standing standing{to_code(result.lower_bound), std::nullopt};
  if (!result) return standing;
  CodedSolution& route =
      standing.best.emplace(CodedSolution{to_code(result.cost), result.start, {}});
  typename P::State state = starts[result.start];
  std::vector<typename P::Action> legal;
  for (const auto& action : result.actions) {
    list_actions(problem, state, legal);
    std::uint32_t choice = 0;
    while (choice < legal.size() && !(legal[choice] == action)) ++choice;
    route.choices.push_back(choice);
    try_apply(problem, state, action);
  }
  return standing;
}

/// Gives the search a solution and a bound from elsewhere. The solution is replayed first.
template <class Search>
void adopt(Search& search, const Standing& standing) {
  using Cost = typename Search::Cost;
  if (const auto& route = standing.best) {
    const auto misfit = [] {
      return Error("a saved or shared solution does not fit this problem");
    };
    if (route->start >= search.starts().size()) throw misfit();
    const auto start = static_cast<std::size_t>(route->start);
    typename Search::State state = search.starts()[start];
    std::vector<typename Search::Action> legal;
    std::vector<typename Search::Action> actions;
    Cost cost{};
    for (const std::uint32_t choice : route->choices) {
      list_actions(search.problem(), state, legal);
      if (choice >= legal.size()) throw misfit();
      actions.push_back(legal[choice]);
      cost = saturating_add(cost, *try_apply(search.problem(), state, actions.back()));
    }
    if (!search.problem().is_goal(state)) throw misfit();
    search.offer(std::move(actions), cost, start);
  }
  search.raise_bound(from_code<Cost>(standing.lower_bound));
}

}  // namespace wend::detail
