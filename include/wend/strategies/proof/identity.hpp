// What tells one search from another when all that is known of them is their code. Checkpoints
// store these hashes, so they must never change.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/hash.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/proof/coded_search.hpp"
#include "wend/system/checksum.hpp"

namespace wend::detail {

/// Makes an action that `list_actions` gave, even one of infinite cost, and gives its cost.
template <class P>
typename P::Cost apply_listed(const P& problem, typename P::State& state,
                              const typename P::Action& action) {
  if (const auto cost = try_apply(problem, state, action)) return *cost;
  if constexpr (InPlace<P>) {
    problem.apply(state, action);
  } else {
    std::optional<typename P::State> next;
    for_each_listed(problem, state, [&](const auto& other, const auto& child) {
      if (!next && other == action) next = child;
    });
    if (next) state = std::move(*next);
  }
  return cost_ceiling<typename P::Cost>;
}

/// Hashes of the starts, and of what the problem and the heuristic say along a fixed random walk
/// from each. A change that the walks do not meet shows only in the label. Gives nothing if
/// `give_up()`, which is asked at each step.
template <class Search, class H, class GiveUp>
std::optional<std::vector<IdentityField>> identify(const Search& search, const H& heuristic,
                                                   const std::string& label,
                                                   const GiveUp& give_up) {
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
    if constexpr (Rankable<P> || has_hash<KeyOf<P>>()) {
      starts = mix(starts) + hash_of_key(problem, key_of(problem, state));
    }
    if (is_hopeless(problem, state)) continue;
    // Far beyond where the search itself goes, a problem need not work: its numbers may overflow.
    const Cost first = checked_estimate<Cost>(heuristic(state));
    const Cost furthest = saturating_add(first, first);
    Cost cost{};
    for (int step = 0; step < least_steps || (step < most_steps && cost <= furthest); ++step) {
      if (give_up()) return std::nullopt;
      estimates = mix(estimates) + to_code(checked_estimate<Cost>(heuristic(state)));
      if (problem.is_goal(state)) break;
      list_actions(problem, state, legal);
      if (legal.empty()) break;
      const auto count = static_cast<std::uint32_t>(legal.size());
      cost = saturating_add(cost, apply_listed(problem, state, legal[random.below(count)]));
      rules = mix(mix(rules) + count) + to_code(cost);
    }
  }
  return std::vector<IdentityField>{
      {"label", label},
      {"start", hash_mark + std::to_string(starts)},
      {"problem or heuristic", hash_mark + std::to_string(mix(rules) + estimates)}};
}

inline std::uint64_t hash_of_identity(const std::vector<IdentityField>& identity) {
  std::uint64_t hash = 0;
  for (const auto& field : identity) hash = checksum(std::as_bytes(std::span(field.value)), hash);
  return hash;
}

}  // namespace wend::detail
