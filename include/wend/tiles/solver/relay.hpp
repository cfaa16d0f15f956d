// The observers of a `Solver`'s searches, which call the functions in its options.
#pragma once

#include "wend/tiles/solver/options.hpp"

namespace wend::detail {

struct ProgressRelay {
  const tiles::SolverOptions* options = nullptr;

  void on_progress(const Progress& progress) const {
    if (options->on_progress) options->on_progress(progress);
  }
};

/// Passes the children on as well. Strategies keep to one thread for it.
struct ChildRelay : ProgressRelay {
  void on_generate(const tiles::Board<>& parent, tiles::Move move,
                   const tiles::Board<>& child) const {
    if (options->on_generate) [[unlikely]] {
      options->on_generate(parent, move, child);
    }
  }
};

}  // namespace wend::detail
