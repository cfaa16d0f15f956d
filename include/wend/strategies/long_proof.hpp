// IDA* for proofs that take hours: it can save its progress, and spread over many machines.
//
//   Guarantees  those of `IdaStar`. A crash loses one interval and the subtrees being searched.
//   Needs       what `IdaStar` needs, `==` on actions, and that a state lists its actions in the
//               same order in every process. Neither states nor actions are ever written.
//   Costs       a bit for each subtree of an iteration.
//
//   const wend::LongProof proof{h, {.checkpoint_file = "proof", .label = "to 1000"}};
//   auto result = wend::solve(problem, start, proof);
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/search.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/checkpoint.hpp"
#include "wend/strategies/communicator.hpp"
#include "wend/strategies/ida/driver.hpp"
#include "wend/strategies/proof/checkpoint_scheduler.hpp"
#include "wend/strategies/proof/follower.hpp"
#include "wend/strategies/proof/foreign_record.hpp"
#include "wend/strategies/proof/identity.hpp"
#include "wend/strategies/proof/leader.hpp"

namespace wend {

struct LongProofOptions {
  int threads = 1;  ///< 0 means every core; in a cluster, this rank's share.
  /// Progress is saved in this file, and resumed from it. Empty: none is kept. In a cluster, only
  /// rank 0 uses it.
  std::string checkpoint_file{};
  double checkpoint_seconds = 60;  ///< The interval between saves.
  /// An `mpi::Cluster`. Every rank makes the same call of `solve`, and gets the same solution.
  Communicator* cluster = nullptr;
  /// Names the problem, its goal and the heuristic, since wend cannot compare two goal tests.
  /// `checkpoint_file` needs one, and a file with another label is refused.
  std::string label{};
  /// Told when a save fails.
  std::function<void(const std::string&)> on_message{};
  std::uint64_t transposition_bytes = 0;  ///< As for `IdaStar`, on each rank.
  /// In place of `checkpoint_file`: one that has restored this search, and will save it.
  Checkpoint* checkpoint = nullptr;
};

/// Throws `CheckpointError` for a file that it cannot use, and leaves that as it was.
template <class H>
struct LongProof {
  explicit LongProof(H estimate, LongProofOptions settings = {})
      : heuristic(std::move(estimate)), options(std::move(settings)) {}

  template <class Search>
  Status search(Search& search) const {
    if constexpr (detail::diagnose_heuristic<H, typename Search::Problem>()) {
      const bool opens_file = !options.checkpoint_file.empty() && options.checkpoint == nullptr;
      if (!opens_file || follows()) return prove(search, options.checkpoint);

      // The same three steps as with a checkpoint of the user's own.
      std::optional<Checkpoint> checkpoint;
      prepare([&] { restore(search, checkpoint); });
      if (!checkpoint) return Status::gave_up;
      const Status ending = prove(search, &*checkpoint);
      checkpoint->save(search, search.best().optimal);
      return ending;
    } else {
      return Status::gave_up;
    }
  }

  H heuristic;
  LongProofOptions options;

 private:
  [[nodiscard]] bool follows() const {
    return options.cluster != nullptr && options.cluster->rank() != 0;
  }

  /// Calls `work`, which prepares the proof. If that throws, no other rank waits for this one.
  template <class Work>
  auto prepare(const Work& work) const {
    try {
      return work();
    } catch (...) {
      if (options.cluster == nullptr) throw;
      detail::decline_proof(*options.cluster, detail::message_of(std::current_exception()));
      throw;
    }
  }

  /// Nothing if a limit is reached first, as it may be where expansions are slow.
  template <class Search>
  auto identify(Search& search) const {
    constexpr double grace = 0.02;  // Even a search with no time left gets its saved answer.
    const detail::Stopwatch clock;
    return detail::identify(search, heuristic, options.label, [&] {
      if (options.cluster != nullptr || clock.seconds() < grace) return false;
      search.poll(0);
      return search.stopped_by().has_value();
    });
  }

  /// Leaves `checkpoint` empty if a limit is reached first.
  template <class Search>
  void restore(Search& search, std::optional<Checkpoint>& checkpoint) const {
    if (options.label.empty()) {
      throw CheckpointError("the checkpoint " + options.checkpoint_file +
                            " needs a label that names the problem and its goal");
    }
    auto identity = identify(search);
    if (!identity) return;
    checkpoint.emplace(options.checkpoint_file, options.checkpoint_seconds, options.on_message);
    checkpoint->restore(search, std::move(*identity));
  }

  /// What a checkpoint says is held against the problem, before and after.
  template <class Search>
  Status prove(Search& search, Checkpoint* checkpoint) const {
    using Cost = typename Search::Cost;
    detail::CheckpointFile* const file = checkpoint ? &detail::file_of(*checkpoint) : nullptr;
    // A heuristic with a stack of its own is made for one goal, and may hold a GPU.
    using P = typename Search::Problem;
    if constexpr (!Batched<H, P> && !detail::PicksStack<H, P>) {
      if (file) prepare([&] { detail::check_what_was_ruled_out(search, heuristic, *file); });
    }
    const Status ending = deepen(search, file);
    if (file && detail::contradicts(search, heuristic,
                                    detail::from_code<Cost>(file->found().bounds.lower_bound))) {
      file->refuse_record("a solution is below its bound");
    }
    return ending;
  }

  /// IDA*, with the scheduler that the checkpoint and the cluster call for.
  template <class Search>
  Status deepen(Search& search, detail::CheckpointFile* file) const {
    using Cost = typename Search::Cost;
    Communicator* const ranks = options.cluster;
    const auto coded = detail::CodedSearch::of(search);
    detail::IdaSettings settings{options.threads, options.transposition_bytes};

    detail::LocalScheduler<Cost> unsaved;
    std::optional<detail::CheckpointScheduler<Cost>> saved;
    if (file != nullptr) saved.emplace(coded, *file);
    detail::LocalScheduler<Cost>& local = saved ? *saved : unsaved;
    if (ranks == nullptr) return detail::ida_star(search, heuristic, settings, local);

    const std::uint64_t identity = prepare([&] {
      settings.threads = detail::thread_count(ranks->threads(options.threads));
      return detail::hash_of_identity(identify(search).value());
    });
    if (follows()) {
      detail::Follower<Cost> follower(coded, *ranks, identity, settings.threads);
      return detail::ida_star(search, heuristic, settings, follower);
    }
    detail::Leader<Cost> leader(coded, *ranks, local, identity, settings.threads);
    return detail::ida_star(search, heuristic, settings, leader);
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
