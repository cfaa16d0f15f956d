// The queue of a breadth-first search, step by step, for --queue.
#pragma once

#include "wend-solve/request.hpp"

namespace solving {

/// Retraces the first steps of the search that gave `answer`, by the rules that `bfs` and
/// `bfs-tree` document. Prints nothing for another strategy.
void print_queue(const cli::PlacedBoard& given, const wend::tiles::Answer& answer,
                 const Request& request);

}  // namespace solving
