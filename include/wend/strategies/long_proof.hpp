// IDA* for proofs that take hours: it can save its progress, and spread over many machines.
//
// Guarantees  Those of `IdaStar`. A crash loses one interval and the subtrees being searched.
// Needs       What `IdaStar` needs, `==` on actions, and that a state lists its actions in the same
//             order in every process. Neither states nor actions are ever written.
// Costs       A bit for each subtree of an iteration.
//
//   wend::Checkpoint checkpoint("proof.wend");
//   auto result = wend::solve(problem, start, wend::LongProof{h, {.checkpoint = &checkpoint}});
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/strategies/proof/facts.hpp"
#include "wend/strategies/proof/prove.hpp"

namespace wend {

/// A file that holds the progress of one search, or of several that run in a fixed order.
class Checkpoint {
 public:
  /// Reads the file, or makes it. Throws `Error`, and leaves it as it was, if it cannot be used.
  /// `on_message` is told when a save fails; the search goes on.
  explicit Checkpoint(std::string path, double interval_seconds = 60,
                      std::function<void(const std::string&)> on_message = {})
      : file_(std::move(path), interval_seconds, std::move(on_message)) {}

 private:
  template <class H>
  friend struct LongProof;

  detail::CheckpointFile file_;
};

struct LongProofOptions {
  int threads = 1;                   ///< 0 means every core; in a cluster, this rank's share.
  Checkpoint* checkpoint = nullptr;  ///< In a cluster, only rank 0 needs one.
  /// An `mpi::Cluster`. Every rank makes the same call of `solve`, and gets the same solution.
  detail::Team* cluster = nullptr;
  /// Names the problem, its goal and the heuristic. A checkpoint with another label is refused.
  std::string label{};
};

template <class H>
struct LongProof {
  explicit LongProof(H estimate, LongProofOptions settings = {})
      : heuristic(std::move(estimate)), options(std::move(settings)) {}

  template <class Search>
  Status search(Search& search) const {
    static_assert(Heuristic<H, typename Search::Problem>,
                  "wend: the heuristic must be callable as heuristic(state), and give a cost");
    detail::ProofRecord unsaved;
    detail::ProofSetting setting{&unsaved, nullptr, options.cluster, options.threads};
    setting.prepare([&] {
      unsaved.facts = detail::facts_of(search, heuristic, options.label);
      if (options.checkpoint == nullptr || setting.follows()) return;
      setting.file = &options.checkpoint->file_;
      setting.record = &setting.file->next(unsaved.facts);
    });
    // The limits are for this run, and the statistics for all runs.
    const Statistics earlier = setting.record->stats;
    const Status ending = detail::RecordedIdaStar<const H&>{heuristic, setting}.search(search);
    search.stats() = detail::followed_by(earlier, search.stats());
    search.resume_at(earlier.seconds + search.seconds());
    return ending;
  }

  H heuristic;
  LongProofOptions options;
};

}  // namespace wend
