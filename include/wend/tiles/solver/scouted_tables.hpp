#pragma once

#include <cstdint>
#include <limits>
#include <utility>

#include "wend/tiles/large/table_beam.hpp"

namespace wend::detail {

/// Pattern tables for IDA*, with a beam before each long iteration. The beam often finds a shortest
/// solution in a small part of the nodes that the iteration would take.
struct ScoutedTables : tiles::PatternTables {
  int threads = 1;
  int ranks = 1;  ///< Every rank runs the same beam, so it must be that much smaller.

  template <class Search>
  void scout(Search& search, std::uint64_t last_expanded) const {
    constexpr double worth_it = 20'000;
    constexpr double no_deadline = std::numeric_limits<double>::infinity();
    constexpr double share = 0.12;
    const double nodes = share * static_cast<double>(last_expanded) / ranks;
    if (nodes < worth_it) return;
    Gang gang(search, threads, no_deadline, [&] { search.report_progress(); });
    const std::int64_t bound = search.best() ? search.best().cost : 2 * search.best().lower_bound;
    auto moves =
        pattern::TableBeam(*this, search.starts().front(), gang).run(bound, {nodes, no_deadline});
    if (!moves) return;
    const std::int64_t length = std::ssize(*moves);
    search.offer(std::move(*moves), length);
  }
};

}  // namespace wend::detail
