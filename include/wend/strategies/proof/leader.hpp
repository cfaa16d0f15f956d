#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "wend/strategies/proof/ledger.hpp"
#include "wend/strategies/proof/team.hpp"

namespace wend::detail {

/// Rank 0: searches like the others, and between its slices deals to them from the one ledger.
class Leader final : public Dealer {
 public:
  Leader(Team& team, ProofRecord& record, CheckpointFile* file, int threads)
      : team_(&team),
        ledger_(record, file),
        identity_(identity_of(record.facts)),
        workers_(static_cast<std::uint64_t>(team.size()) * static_cast<std::uint64_t>(threads)) {}

  std::uint32_t begin(Budget& budget, Standing& standing) override {
    budget_ = &budget;
    const std::uint32_t pieces = ledger_.begin(budget, standing);
    ByteWriter out;
    write(out.number(identity_).number(pieces).number(workers_), standing);
    send_to_followers(*team_, Subject::begin, out.bytes());
    return pieces;
  }

  [[nodiscard]] std::uint64_t workers(int /*threads*/) const override { return workers_; }

  void open(const Deal& deal) override {
    ledger_.open(deal);
    fingerprint_ = deal.fingerprint;
    ++round_;
    tail_ = {.round = deal.round, .workers = workers_};
    since_open_ = {};
    cut_short_ = false;
  }
  std::optional<std::size_t> take() override {
    return farewells_ == 0 ? ledger_.take() : std::nullopt;
  }
  void finish(std::size_t subtree, const Tally<Code>& tally) override {
    ledger_.finish(subtree, tally);
  }
  bool tick() override {
    answer_all();
    return ledger_.tick() && farewells_ == 0 && !is_cut_short();
  }
  [[nodiscard]] double progress() const override { return ledger_.progress(); }

  std::optional<RoundEnd<Code>> close(const std::function<void()>& waiting) override {
    for (Stopwatch quiet; ledger_.unfinished() > 0 && !is_cut_short(); pause_after(quiet)) {
      if (const auto limit = budget_->limit_reached(budget_->stats().expanded)) {
        budget_->stop(*limit);
      }
      if (budget_->stopped_by() || farewells_ > 0) return std::nullopt;
      if (answer_all()) quiet = {};
      ledger_.tick();
      waiting();
    }
    if (farewells_ > 0) return std::nullopt;
    RoundEnd<Code> end = ledger_.round_end();
    ByteWriter out;
    write(out, end);
    send_to_followers(*team_, Subject::sum, out.bytes());
    return end;
  }

  void end(Standing& standing, Status& ending) override {
    ledger_.save_if_cancelled();  // A rank that is lost never says farewell.
    gather();
    standing.merge(others_.standing);
    if (others_.stopped_by && !standing.is_proved()) budget_->stop(*others_.stopped_by);
    announce({standing, ending, budget_->stopped_by(), others_.failure});
    ledger_.end(standing, ending);
    if (others_.failure) throw Error(*others_.failure);
  }

  void abandon(const std::string& cause) override {
    ledger_.abandon(cause);
    gather();
    announce({{}, Status::gave_up, {}, "rank 0: " + cause});
  }

 private:
  bool is_cut_short() {
    if (ledger_.untaken() > 0) {
      tail_.dealing = since_open_.seconds();
    } else if (!cut_short_) {
      tail_.waiting = since_open_.seconds() - tail_.dealing;
      tail_.unfinished = ledger_.unfinished();
      cut_short_ = ends_early(tail_);
    }
    return cut_short_;
  }

  /// Whether there was any message.
  bool answer_all() {
    bool any = false;
    for (; const auto message = team_->poll(); any = true) handle(*message);
    return any;
  }

  void handle(const Message& message) {
    ByteReader in(message.body);
    WorkDone work;
    read(in, work);
    // An earlier round's subtrees were given up, and a request in it has its answer in its sum.
    if (work.round != round_) work.finished.clear();
    for (const auto& [subtree, tally] : work.finished) ledger_.finish(subtree, tally);
    if (budget_ != nullptr) {
      budget_->stats().expanded += work.expanded;
      budget_->stats().generated += work.generated;
    }
    if (message.subject == Subject::farewell) return note_farewell(message.from, in);

    const std::uint64_t fingerprint = in.number();
    const auto threads = static_cast<std::size_t>(in.number());
    if (threads == 0 || work.round != round_ || halted_) return;
    if (fingerprint != fingerprint_) {
      throw Error("rank " + std::to_string(message.from) +
                  " divides the search in another way: its problem or heuristic differs");
    }
    std::size_t count =
        grant_size(ledger_.untaken(), static_cast<std::size_t>(team_->size()), threads);
    ByteWriter out;
    for (out.number(count); count > 0; --count) out.number(*ledger_.take());
    team_->send(message.from, Subject::grant, out.bytes());
  }

  void note_farewell(int from, ByteReader& in) {
    Outcome outcome;
    read(in, outcome);
    ++farewells_;
    others_.standing.merge(std::move(outcome.standing));
    if (!others_.stopped_by) others_.stopped_by = outcome.stopped_by;
    if (!others_.failure && outcome.failure) {
      others_.failure = "rank " + std::to_string(from) + ": " + *outcome.failure;
    }
  }

  void gather() {
    halted_ = true;
    send_to_followers(*team_, Subject::halt, {});
    while (farewells_ + 1 < team_->size()) handle(receive(*team_));
  }

  void announce(const Outcome& outcome) {
    ByteWriter out;
    write(out, outcome);
    write(out, budget_ != nullptr ? budget_->stats() : Statistics{});
    send_to_followers(*team_, Subject::verdict, out.bytes());
    team_->flush();
  }

  Team* team_;
  Ledger ledger_;
  std::uint64_t identity_;
  std::uint64_t workers_;  // As if every rank had as many threads as this one.
  Budget* budget_ = nullptr;
  std::uint64_t round_ = 0;
  std::uint64_t fingerprint_ = 0;
  Tail tail_;
  Stopwatch since_open_;
  bool cut_short_ = false;
  Outcome others_;
  int farewells_ = 0;
  bool halted_ = false;
};

}  // namespace wend::detail
