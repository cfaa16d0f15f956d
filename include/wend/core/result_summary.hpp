// The totals of many searches, by which strategies are compared.
//
//   wend::ResultSummary summary;
//   for (int start : starts) summary.add(wend::solve(problem, start, wend::Bfs{}));
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <optional>

#include "wend/core/result.hpp"

namespace wend {

struct ResultSummary {
  template <class Action, class Cost>
  void add(const Result<Action, Cost>& result) {
    ++count;
    stats = detail::followed_by(stats, result.stats);
    if (!result) return;
    ++solved;
    if (result.optimal) ++proved;
    total_cost += static_cast<double>(result.cost);
  }

  /// Of the solved ones; empty if there is none.
  [[nodiscard]] std::optional<double> mean_cost() const {
    if (solved == 0) return std::nullopt;
    return total_cost / static_cast<double>(solved);
  }

  std::uint64_t count = 0;
  std::uint64_t solved = 0;
  std::uint64_t proved = 0;  ///< Solved, and known to be optimal.
  double total_cost = 0;
  Statistics stats{};  ///< Sums, but `peak_bytes` is the greatest.
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
