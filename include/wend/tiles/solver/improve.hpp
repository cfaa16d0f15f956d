// `Refine` as a solver runs it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "wend/tiles/solver/plan.hpp"
#include "wend/tiles/solver/refine.hpp"
#include "wend/tiles/solver/stock.hpp"

namespace wend::detail {

/// A short look without tables. It gives a decent solution, and proves that of an easy board.
template <class = void>
void find_a_fallback(Attempt& attempt) {
  if (!attempt.answer()) attempt.run(attempt.puzzle(), tiles::Instant{});
  if (!attempt.is_open()) return;
  const Limits& limits = attempt.limits();
  const auto nodes = 100'000 + 8 * static_cast<std::uint64_t>(attempt.answer().cost);
  attempt.run(attempt.puzzle(), tiles::Refine{attempt.options().threads, attempt.options().seed},
              {std::min(nodes, limits.max_expanded / 4), limits.max_seconds / 4});
}

template <class = void>
void improve(Attempt& attempt, TableStock& stock, const Plan& plan) {
  const tiles::SolverOptions& options = attempt.options();
  const Limits& limits = attempt.limits();
  const bool is_limited = limits_work(limits);
  const double usual = default_seconds(attempt.board().shape());
  std::optional<tiles::PatternTables> tables;
  if (plan.heuristic == tiles::HeuristicChoice::tables) {
    find_a_fallback(attempt);
    const double seconds =
        std::min(limits.max_seconds, static_cast<double>(limits.max_expanded) / likely_beam_rate);
    tables = stock.tables_for_beams(attempt, is_limited ? seconds : usual);
    if (!attempt.is_open()) return;
  }
  Allowance allowance;
  if (!is_limited || options.optimal) {
    allowance.seconds =
        std::max(std::min(usual, limits.max_seconds / 4) - attempt.answer().stats.seconds, 0.01);
  }
  attempt.run(attempt.puzzle(),
              tiles::Refine{options.threads, options.seed, tables ? &*tables : nullptr}, allowance);
}

}  // namespace wend::detail
