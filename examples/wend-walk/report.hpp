// What wend-walk says about walks.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "support/table.hpp"
#include "wend/strategies/walk_summary.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/move.hpp"

namespace walk {

using cli::Field;
using cli::Format;
using cli::Row;
using Trial = wend::WalkTrial<wend::tiles::Move>;

struct Summary : wend::WalkSummary {
  double seconds = 0;
};

/// Every figure of a study, or for `Format::text` as many as fit a terminal.
Row summary_row(const wend::RandomWalk& walk, const Summary& summary, Format format);
Row trial_row(const wend::RandomWalk& walk, std::uint64_t number, const Trial& trial);
Row drift_row(const wend::RandomWalk& walk, const Summary& summary, std::size_t sample);

std::string describe(const Summary& summary);
std::string describe(const Trial& trial, double seconds);

/// A line for each neighbour of the board that the moves led to: how long ago the walk was there.
std::string why_stuck(const wend::tiles::Board<>& end, std::span<const wend::tiles::Move> moves,
                      wend::tiles::MovesOf moves_of);

}  // namespace walk
