#pragma once

#include "wend/strategies/proof/prove.hpp"
#include "wend/tiles/solver/dispatch.hpp"
#include "wend/tiles/solver/scouted_tables.hpp"

namespace wend::detail {

/// IDA*, on the tuned path where there are tables.
template <class = void>
void deepen_on(Attempt& attempt, tiles::HeuristicChoice choice, const tiles::PatternTables* tables,
               ProofSetting setting, Allowance allowance = {}) {
  ProofRecord unsaved;
  if (setting.record == nullptr) setting.record = &unsaved;
  const auto make = [&]<int W>(const tiles::Puzzle<W>& puzzle) {
    return RecordedIdaStar<Distance<W>>{Distance(puzzle, choice, tables), setting};
  };
  if (attempt.options().on_generate) {
    attempt.run<ChildRelay>(attempt.puzzle(), make(attempt.puzzle()), allowance);
  } else if (tables != nullptr) {
    const int ranks = setting.team != nullptr ? setting.team->size() : 1;
    attempt.run(attempt.puzzle(),
                RecordedIdaStar<ScoutedTables>{{*tables, setting.threads, ranks}, setting},
                allowance);
  } else {
    run_sized<ProgressRelay, 4>(attempt, make, allowance);
  }
}

}  // namespace wend::detail
