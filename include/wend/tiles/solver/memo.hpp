// A board's place in a solver's checkpoint.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/standing.hpp"
#include "wend/tiles/solver/attempt.hpp"
#include "wend/tiles/solver/plan.hpp"

namespace wend::detail {

class Memo {
 public:
  /// Gives the attempt what earlier runs found. Throws `Error` if the file has another search here.
  Memo(CheckpointFile& file, Attempt& attempt, const Plan& plan)
      : file_(&file),
        record_(&file.next(facts_of(attempt, plan))),
        earlier_(record_->stats),
        was_finished_(record_->ended &&
                      (record_->standing.is_proved() || !attempt.options().optimal)) {
    attempt.run(attempt.puzzle(), Recall{&record_->standing});
  }

  [[nodiscard]] ProofRecord& record() const { return *record_; }
  [[nodiscard]] bool was_finished() const { return was_finished_; }

  /// Records how the attempt ended, and adds the earlier runs' statistics to its own.
  void close(Attempt& attempt, const Plan& plan) {
    tiles::Answer& answer = attempt.answer();
    answer.stats = was_finished_ ? earlier_ : followed_by(earlier_, answer.stats);
    if (was_finished_) return;
    const bool wants_proof = attempt.options().optimal || proves(plan.strategy);
    record_->standing = standing_of(attempt.puzzle(), std::span(&attempt.board(), 1), answer);
    record_->ended =
        answer.optimal || (answer && !wants_proof && answer.stopped_by != Status::cancelled);
    if (record_->ended) record_->stats = answer.stats;
    file_->save_if_cheap();
  }

 private:
  struct Recall {
    const Standing* standing;

    template <class Search>
    Status search(Search& search) const {
      adopt(search, *standing);
      return Status::gave_up;
    }
  };

  static std::vector<Fact> facts_of(const Attempt& attempt, const Plan& plan) {
    std::string heuristic = to_string(plan.heuristic);
    if (plan.heuristic == tiles::HeuristicChoice::tables) {
      heuristic = to_string(plan.tables) + ' ' + heuristic;
    }
    return {{"board", to_string(attempt.board())},
            {"goal", to_string(attempt.puzzle().goal())},
            {"strategy", to_string(plan.strategy)},
            {"heuristic", heuristic}};
  }

  CheckpointFile* file_;
  ProofRecord* record_;
  Statistics earlier_;
  bool was_finished_;
};

}  // namespace wend::detail
