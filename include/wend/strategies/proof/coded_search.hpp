// Turns a search's solution and bound into numbers and back, so that neither states nor actions
// need a way to be written.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

/// Calls `visit(action, child)` for every action, those of infinite cost too.
template <class P, class Visit>
void for_each_listed(const P& problem, const typename P::State& state, const Visit& visit) {
  struct Listed {
    using SeesWalls [[maybe_unused]] = void;
    const Visit* visit;

    void operator()(const typename P::Action& action, const typename P::State& child,
                    typename P::Cost /*cost*/) const {
      (*visit)(action, child);
    }
  } listed{&visit};
  problem.successors(state, Add<SignatureOf<P>, Listed>(listed));
}

/// An action is stored as its place in this list.
template <class P>
void list_actions(const P& problem, const typename P::State& state,
                  std::vector<typename P::Action>& actions) {
  using Action = typename P::Action;
  actions.clear();
  if constexpr (InPlace<P>) {
    auto add = [&](const Action& action) { actions.push_back(action); };
    problem.actions(state, AddAction<Action, decltype(add)>(add));
  } else {
    for_each_listed(problem, state, [&](const Action& action, const auto& /*child*/) {
      actions.push_back(action);
    });
  }
}

template <class Search>
Bounds bounds_of(const Search& search) {
  const auto& best = search.best();
  Bounds bounds{to_code(best.lower_bound), std::nullopt};
  if (!best) return bounds;
  CodedSolution& coded = bounds.best.emplace(CodedSolution{to_code(best.cost), best.start, {}});
  typename Search::State state = search.starts()[best.start];
  std::vector<typename Search::Action> legal;
  for (const auto& action : best.actions) {
    list_actions(search.problem(), state, legal);
    const auto place = std::find(legal.begin(), legal.end(), action) - legal.begin();
    coded.choices.push_back(static_cast<std::uint32_t>(place));
    try_apply(search.problem(), state, action);
  }
  return bounds;
}

/// Gives the search a solution and a bound from elsewhere. The solution is replayed first. False,
/// with nothing changed, if it does not lead to a goal.
template <class Search>
[[nodiscard]] bool adopt(Search& search, const Bounds& bounds) {
  using Cost = typename Search::Cost;
  if (const auto& coded = bounds.best) {
    if (coded->start >= search.starts().size()) return false;
    const auto start = static_cast<std::size_t>(coded->start);
    typename Search::State state = search.starts()[start];
    std::vector<typename Search::Action> legal;
    std::vector<typename Search::Action> actions;
    Cost cost{};
    for (const std::uint32_t choice : coded->choices) {
      list_actions(search.problem(), state, legal);
      if (choice >= legal.size()) return false;
      const auto step = try_apply(search.problem(), state, legal[choice]);
      if (!step) return false;
      cost = saturating_add(cost, *step);
      actions.push_back(legal[choice]);
    }
    // Of several equal actions the cheapest is replayed, so the cost may fall but never rise.
    if (!search.problem().is_goal(state) || to_code(cost) > coded->cost) return false;
    search.offer(std::move(actions), cost, start);
  }
  search.raise_bound(from_code<Cost>(bounds.lower_bound));
  return true;
}

/// A search of any problem, as a file or another process sees it.
struct CodedSearch {
  template <class Search>
  static CodedSearch of(Search& search) {
    return {&search, [&] { return bounds_of(search); },
            [&](const Bounds& shared) {
              if (!detail::adopt(search, shared)) {
                reject("another rank's solution does not fit this problem");
              }
            },
            [&] { search.report_progress(); }};
  }

  Budget* budget;
  std::function<Bounds()> bounds;
  std::function<void(const Bounds&)> adopt;
  std::function<void()> report_progress;
};

}  // namespace wend::detail
