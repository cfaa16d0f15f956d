// What tells one search from another when all that is known of them is their code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/hash.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/proof/standing.hpp"

namespace wend::detail {

/// Hashes of the starts, and of what the problem and the heuristic say along a fixed random walk
/// from each. A change that the walks do not meet shows only in the label.
template <class Search, class H>
std::vector<Fact> facts_of(const Search& search, const H& heuristic, const std::string& label) {
  using P = typename Search::Problem;
  using Cost = typename Search::Cost;
  constexpr int least_steps = 8;
  constexpr int most_steps = 256;
  const P& problem = search.problem();
  std::uint64_t starts = search.starts().size();
  std::uint64_t rules = 0;
  std::uint64_t estimates = 0;
  Random random(1);
  std::vector<typename P::Action> legal;
  for (typename P::State state : search.starts()) {
    if constexpr (Rankable<P> || is_hashable<KeyOf<P>>()) {
      starts = mix(starts) + hash_of_key(problem, key_of(problem, state));
    }
    if (is_hopeless(problem, state)) continue;
    // Far beyond where the search itself goes, a problem need not work: its numbers may overflow.
    const Cost first = checked_estimate<Cost>(heuristic(state));
    const Cost furthest = saturating_add(first, first);
    Cost cost{};
    for (int step = 0; step < least_steps || (step < most_steps && cost <= furthest); ++step) {
      estimates = mix(estimates) + to_code(checked_estimate<Cost>(heuristic(state)));
      if (problem.is_goal(state)) break;
      list_actions(problem, state, legal);
      if (legal.empty()) break;
      const auto count = static_cast<std::uint32_t>(legal.size());
      cost = saturating_add(cost, *try_apply(problem, state, legal[random.below(count)]));
      rules = mix(mix(rules) + count) + to_code(cost);
    }
  }
  return {{"label", label},
          {"start", hash_mark + std::to_string(starts)},
          {"problem or heuristic", hash_mark + std::to_string(mix(rules) + estimates)}};
}

}  // namespace wend::detail
