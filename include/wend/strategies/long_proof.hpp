// IDA* for proofs that take hours: it can save its progress, and spread over many machines.
//
//   Guarantees  those of `IdaStar`. A crash loses one interval and the subtrees being searched.
//   Needs       what `IdaStar` needs, `==` on actions, and that a state lists its actions in the
//   same
//               order in every process. Neither states nor actions are ever written.
//   Costs       a bit for each subtree of an iteration.
//
//   auto result = wend::solve(problem, start, wend::LongProof{h, {.checkpoint_file = "proof"}});
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/strategies/proof/facts.hpp"
#include "wend/strategies/proof/prove.hpp"

namespace wend {

struct LongProofOptions {
  int threads = 1;  ///< 0 means every core; in a cluster, this rank's share.
  /// Progress is saved in this file, and resumed from it. Empty: none is kept. In a cluster, only
  /// rank 0 uses it.
  std::string checkpoint_file{};
  double checkpoint_seconds = 60;  ///< The interval between saves.
  /// An `mpi::Cluster`. Every rank makes the same call of `solve`, and gets the same solution.
  detail::Team* cluster = nullptr;
  /// Names the problem, its goal and the heuristic. A checkpoint with another label is refused.
  std::string label{};
  /// Told when a save fails; the search goes on.
  std::function<void(const std::string&)> on_message{};
};

/// Throws `CheckpointError` for a file that it cannot use, and leaves that as it was.
template <class H>
struct LongProof {
  explicit LongProof(H estimate, LongProofOptions settings = {})
      : heuristic(std::move(estimate)), options(std::move(settings)) {}

  template <class Search>
  Status search(Search& search) const {
    if constexpr (detail::diagnose_heuristic<H, typename Search::Problem>()) {
      return prove(search);
    } else {
      return Status::gave_up;
    }
  }

  H heuristic;
  LongProofOptions options;

 private:
  template <class Search>
  Status prove(Search& search) const {
    std::optional<detail::CheckpointFile> file;
    detail::ProofRecord unsaved;
    detail::ProofSetting setting{&unsaved, nullptr, options.cluster, options.threads};
    setting.prepare([&] {
      unsaved.facts = detail::facts_of(search, heuristic, options.label);
      if (options.checkpoint_file.empty() || setting.follows()) return;
      setting.file =
          &file.emplace(options.checkpoint_file, options.checkpoint_seconds, options.on_message);
      setting.record = &setting.file->next(unsaved.facts);
    });
    // The limits are for this run, and the statistics for all runs.
    const Statistics earlier = setting.record->stats;
    const Status ending = detail::RecordedIdaStar<const H&>{heuristic, setting}.search(search);
    search.stats() = detail::followed_by(earlier, search.stats());
    search.resume_at(earlier.seconds + search.seconds());
    return ending;
  }
};

}  // namespace wend
