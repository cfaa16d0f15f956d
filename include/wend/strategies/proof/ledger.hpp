#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wend/strategies/proof/checkpoint_file.hpp"
#include "wend/strategies/proof/dealer.hpp"
#include "wend/strategies/proof/record.hpp"

namespace wend::detail {

/// Deals out the subtrees that a record does not show as finished, and keeps it up to date.
class Ledger final : public Dealer {
 public:
  /// `file` holds the record, or is null.
  Ledger(ProofRecord& record, CheckpointFile* file) : record_(&record), file_(file) {}

  std::uint32_t begin(Budget& budget, Standing& standing) override {
    budget_ = &budget;
    earlier_ = record_->stats;
    standing.merge(record_->standing);
    record_->standing = standing;
    if (file_ != nullptr) file_->save_if_cheap();
    return std::max(record_->round.pieces, 1U);
  }

  [[nodiscard]] std::uint64_t workers(int threads) const override {
    return static_cast<std::uint64_t>(threads);
  }

  void open(const Deal& deal) override {
    if (deal.round == 0) {
      open_iteration(deal);
    } else {
      later_round_ = {0, deal.fingerprint, std::vector<bool>(deal.subtrees), {}};
      round_ = &later_round_;
    }
    const std::vector<bool>& finished = round_->finished;
    unfinished_ = static_cast<std::size_t>(std::count(finished.begin(), finished.end(), false));
    untaken_ = unfinished_;
    next_ = 0;
  }

  std::optional<std::size_t> take() override {
    if (untaken_ == 0) return std::nullopt;
    --untaken_;
    while (round_->finished[next_]) ++next_;
    return next_++;
  }
  [[nodiscard]] std::size_t untaken() const { return untaken_; }

  void finish(std::size_t subtree, const Tally<Code>& tally) override {
    if (subtree >= round_->finished.size() || round_->finished[subtree]) {
      throw Error("a subtree was finished that was not being searched");
    }
    round_->finished[subtree] = true;
    round_->tally += tally;
    --unfinished_;
    if (round_ == &later_round_) {
      unrecorded_ += tally;
    } else {
      record_->stats.expanded += tally.expanded;
      record_->stats.generated += tally.generated;
    }
  }
  [[nodiscard]] std::size_t unfinished() const { return unfinished_; }

  bool tick() override {
    record_->stats.seconds = earlier_.seconds + budget_->seconds();
    if (file_ != nullptr) file_->touch();
    return true;
  }

  [[nodiscard]] double progress() const override {
    const std::size_t all = std::max<std::size_t>(round_->finished.size(), 1);
    return 1 - static_cast<double>(unfinished_) / static_cast<double>(all);
  }

  std::optional<RoundEnd<Code>> close(const std::function<void()>& /*waiting*/) override {
    return unfinished_ == 0 ? std::optional(round_end()) : std::nullopt;
  }

  /// If the round were to end now.
  [[nodiscard]] RoundEnd<Code> round_end() const {
    RoundEnd<Code> end{round_->tally, {}};
    for (std::size_t subtree = 0; end.stragglers.size() < unfinished_; ++subtree) {
      if (!round_->finished[subtree]) end.stragglers.push_back(subtree);
    }
    return end;
  }

  void end(Standing& standing, Status& /*ending*/) override {
    if (standing.lower_bound != record_->standing.lower_bound) {
      // It ended while dividing the next iteration, so this one will not be divided again.
      record_->stats.expanded += unrecorded_.expanded;
      record_->stats.generated += unrecorded_.generated;
      record_->round = {record_->round.pieces, 0, {}, {}};
    }
    record_->standing = standing;
    if (standing.is_proved()) {
      record_->ended = true;
      record_->stats = followed_by(earlier_, budget_->stats());
      record_->round = {};
    }
    tick();
    save_if_cancelled();
    if (file_ != nullptr) file_->save_if_cheap();
  }

  /// Whoever cancelled the search may kill the process next.
  void save_if_cancelled() {
    if (file_ != nullptr && budget_->stopped_by() == Status::cancelled) file_->save();
  }

  void abandon(const std::string& /*cause*/) override {
    if (file_ != nullptr) file_->save();
  }

 private:
  void open_iteration(const Deal& deal) {
    round_ = &record_->round;
    // Other subtrees than those recorded, as from another release: the bound still stands.
    if (round_->fingerprint != deal.fingerprint || round_->finished.size() != deal.subtrees) {
      *round_ = {deal.iteration.pieces, deal.fingerprint, std::vector<bool>(deal.subtrees), {}};
    }
    record_->standing.merge(deal.standing);
    record_->standing.lower_bound = deal.iteration.bound;
    unrecorded_ = deal.top;
    record_->stats = followed_by(earlier_, budget_->stats());
    record_->stats.expanded -= deal.top.expanded;
    record_->stats.generated -= deal.top.generated;
  }

  ProofRecord* record_;
  CheckpointFile* file_;
  Budget* budget_ = nullptr;
  Statistics earlier_;
  Round later_round_;  // Not saved: to the record, the stragglers are still in flight.
  Round* round_ = &later_round_;
  Tally<Code> unrecorded_;  // A resumed search does this work again, and counts it then.
  std::size_t unfinished_ = 0;
  std::size_t untaken_ = 0;
  std::size_t next_ = 0;
};

}  // namespace wend::detail
