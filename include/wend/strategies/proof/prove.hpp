#pragma once

#include <memory>

#include "wend/core/threads.hpp"
#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/dealer.hpp"
#include "wend/strategies/proof/follower.hpp"
#include "wend/strategies/proof/leader.hpp"
#include "wend/strategies/proof/ledger.hpp"

namespace wend::detail {

/// What a long proof runs with. The file and the team may be null.
struct ProofSetting {
  ProofRecord* record = nullptr;
  CheckpointFile* file = nullptr;
  Team* team = nullptr;
  int threads = 1;

  [[nodiscard]] bool follows() const { return team != nullptr && team->rank() != 0; }
  [[nodiscard]] int own_threads() const {
    return team != nullptr ? team->threads(threads) : threads;
  }

  [[nodiscard]] std::unique_ptr<Dealer> dealer(int own) const {
    if (team == nullptr) return std::make_unique<Ledger>(*record, file);
    if (follows()) return std::make_unique<Follower>(*team, record->facts, own);
    return std::make_unique<Leader>(*team, *record, file, own);
  }

  /// Calls `work`, which prepares the proof. If it throws, no other rank waits for this one.
  template <class Work>
  auto prepare(const Work& work) const {
    ProofRecord none;
    return or_abandon(*ProofSetting{&none, nullptr, team, 1}.dealer(1), work);
  }
};

/// IDA* from where the record stands, shared with the team.
template <class H>
struct RecordedIdaStar {
  H heuristic;
  ProofSetting setting;

  template <class Search>
  Status search(Search& search) const {
    const int threads = setting.prepare([&] { return thread_count(setting.own_threads()); });
    return deepen_with(*setting.dealer(threads), search, heuristic, threads,
                       setting.file != nullptr || setting.team != nullptr);
  }
};

}  // namespace wend::detail
