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
  /// Names the problem, its goal and the heuristic. A checkpoint with another label is refused.
  /// Without one, wend cannot always tell that a file was saved for another goal.
  std::string label{};
  /// Told when a save fails, or the file is found to be of another search and is left alone.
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
      return opens_file && !follows() ? prove_with_file(search) : prove(search, options.checkpoint);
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

  /// IDA*, with the scheduler that the checkpoint and the cluster call for.
  template <class Search>
  Status prove(Search& search, Checkpoint* checkpoint) const {
    using Cost = typename Search::Cost;
    Communicator* const ranks = options.cluster;
    const auto coded = detail::CodedSearch::of(search);
    detail::IdaSettings settings{options.threads, options.transposition_bytes};

    detail::LocalScheduler<Cost> unsaved;
    std::optional<detail::CheckpointScheduler<Cost>> saved;
    if (checkpoint != nullptr) saved.emplace(coded, checkpoint->file_, checkpoint->earlier_);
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

  template <class Search>
  Status prove_with_file(Search& search) const {
    std::optional<Checkpoint> checkpoint;
    const auto found = prepare([&] { return restore(search, checkpoint); });
    if (search.stopped_by() && options.cluster == nullptr) return Status::gave_up;
    if (!checkpoint) return prove(search, nullptr);

    const Status ending = prove(search, &*checkpoint);
    const auto bound = detail::from_code<typename Search::Cost>(found.bounds.lower_bound);
    if (detail::contradicts(search, heuristic, bound)) {
      checkpoint->file_.current() = found;
      checkpoint->file_.touch();
      checkpoint->file_.refuse("is for another problem or goal: a solution is below its bound");
    }
    checkpoint->save(search, search.best().optimal);
    return ending;
  }

  /// Opens the file and resumes from it, or leaves `checkpoint` empty if the file is of another
  /// search and this one was solved without it. Gives the record as it was found.
  template <class Search>
  detail::ProofRecord restore(Search& search, std::optional<Checkpoint>& checkpoint) const {
    auto identity = identify(search);
    if (!identity) return {};
    checkpoint.emplace(options.checkpoint_file, options.checkpoint_seconds, options.on_message);
    detail::ProofRecord found = checkpoint->open(std::move(*identity));

    auto missed = options.label.empty()
                      ? detail::search_what_was_ruled_out(search, heuristic, found)
                      : ResultOf<typename Search::Problem>{};
    if (missed) {
      search.offer(std::move(missed.actions), missed.cost, missed.start);
      search.raise_bound(missed.cost);
    }
    if (!missed || detail::to_code(missed.cost) >= found.bounds.lower_bound) {
      checkpoint->adopt(search);
      return found;
    }
    checkpoint.reset();
    search.stats() = detail::followed_by(search.stats(), missed.stats);
    if (options.on_message) {
      options.on_message("the checkpoint " + options.checkpoint_file +
                         " seems to be for another goal, and was not used");
    }
    return found;
  }
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
