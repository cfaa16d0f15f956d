// A problem's actions turned round, and a number by which to know them again.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "wend/containers/vector.hpp"
#include "wend/core/claims.hpp"
#include "wend/core/random.hpp"
#include "wend/strategies/compact/rank_labels.hpp"
#include "wend/strategies/stepping/parents.hpp"

namespace wend::detail {

/// As `LayerSweep` takes them. A listed predecessor with no action to its state is passed over.
template <class P, class Predecessors>
struct BackwardMoves {
  using State = typename P::State;
  static constexpr ParentSource source = parent_source<P, Predecessors>;
  static constexpr bool is_symmetric = source == ParentSource::inverse;

  template <class AnyBudget, class Visit>
  void operator()(const State& state, AnyBudget& budget, const Visit& visit) const {
    for_each_parent(
        *problem, *predecessors, state,
        [&](const State& /*parent*/) { return is_symmetric || !budget.interrupted(); }, visit);
  }

  const P* problem;
  const Predecessors* predecessors;
};

/// Throws `Error` if an action from one of these states is missing from the backward moves, or
/// costs something else there. It tries a few thousand actions.
template <class P, class Moves>
void try_moves_back(const P& problem, const Moves& moves, std::span<const typename P::State> states,
                    Budget& budget) {
  constexpr std::uint64_t most_listed = 1U << 14;
  const auto parents = [&](const auto& state, const auto& visit) { moves(state, budget, visit); };
  std::uint64_t listed = 0;
  for (const auto& state : states) {
    if (listed >= most_listed || budget.interrupted()) return;
    for_each_transition<P>(problem, state, [&](const Transition<P>& step) {
      if (listed >= most_listed || budget.interrupted()) return;
      const Slip slip = slip_in_parents(problem, parents, Moves::source, step, listed);
      if (slip && !budget.stopped_by()) reject(slip);
    });
  }
}

/// A hash of the goals, and of the ranks and costs of the actions into the 2,048 states nearest to
/// them and along a seeded random walk from there. Stored files depend on its value. Nothing if a
/// limit stopped it. It checks those states' ranks, and the way back from them, too.
template <class P, class Moves>
std::optional<std::uint64_t> fingerprint_of(const P& problem, const Moves& moves,
                                            std::span<const typename P::State> goals,
                                            Budget& budget) {
  using State = typename P::State;
  constexpr std::size_t sample = 2048;
  std::uint64_t hash = 0;
  const auto note = [&](const State& state, double cost) {
    const auto rank = static_cast<std::uint64_t>(problem.rank(state));
    hash = mix(mix(hash + rank + 1) ^ std::bit_cast<std::uint64_t>(cost));
    return rank;
  };

  Vector<State> nearest(budget);
  std::unordered_map<std::uint64_t, std::size_t> places;  // In `nearest`, by rank.
  const auto reach = [&](const State& state, auto cost) {
    const std::uint64_t rank = note(state, static_cast<double>(cost));
    if (nearest.size() == sample || budget.stopped_by()) return;
    if (const auto [known, is_new] = places.emplace(rank, nearest.size()); !is_new) {
      if (const Slip slip = slip_in_shared_rank(problem, nearest[known->second], state))
        reject(slip);
      return;
    }
    nearest.push_back(state);
  };
  for (const State& goal : goals) reach(goal, -1);
  // No distance depends on the actions that leave a goal, so predecessors need not list goals.
  const std::size_t unchecked = Moves::is_symmetric ? 0 : nearest.size();
  for (std::size_t i = 0; i < nearest.size() && !budget.interrupted(); ++i) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `reach` may move the vector
    const State state = nearest[i];
    note(state, -2);
    moves(state, budget, reach);
  }
  try_moves_back(problem, moves, std::span<const State>(nearest).subspan(unchecked), budget);

  Random random(1);
  std::optional<State> next;
  for (std::size_t i = 0; i < sample && nearest.size() == sample && !budget.interrupted(); ++i) {
    const State state = std::exchange(next, std::nullopt).value_or(nearest[i]);
    std::uint32_t listed = 0;
    moves(state, budget, [&](const State& parent, auto cost) {
      note(parent, static_cast<double>(cost));
      if (random.below(++listed) == 0) next = parent;
    });
  }
  return budget.stopped_by() ? std::nullopt : std::optional(hash);
}

}  // namespace wend::detail
