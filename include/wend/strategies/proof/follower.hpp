#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wend/strategies/proof/dealer.hpp"
#include "wend/strategies/proof/team.hpp"

namespace wend::detail {

/// Any other rank: divides each iteration as the leader does, and asks it which subtrees to search.
class Follower final : public Dealer {
 public:
  Follower(Team& team, const std::vector<Fact>& facts, int threads)
      : team_(&team), identity_(identity_of(facts)), threads_(threads) {}

  std::uint32_t begin(Budget& budget, Standing& standing) override {
    budget_ = &budget;
    const Message message = receive(*team_);
    if (message.subject != Subject::begin) throw Error(*take_leave({}).failure);
    ByteReader in(message.body);
    if (in.number() != identity_) throw Error("its search is not the one that rank 0 runs");
    const auto pieces = static_cast<std::uint32_t>(in.number());
    workers_ = in.number();
    read(in, standing);
    return pieces;
  }

  [[nodiscard]] std::uint64_t workers(int /*threads*/) const override { return workers_; }

  void open(const Deal& deal) override {
    ++round_;
    work_ = {};
    fingerprint_ = deal.fingerprint;
    reported_ = budget_->stats();  // The leader counts the division, once.
    searching_ = true;
    drained_ = asked_ = false;
    last_grant_ = 0;
    sum_.reset();
  }

  std::optional<std::size_t> take() override {
    listen();
    if (queue_.empty()) report(!drained_ && !asked_);
    for (const Stopwatch waiting; queue_.empty() && !drained_; pause_after(waiting)) listen();
    if (queue_.empty()) return std::nullopt;
    const std::size_t subtree = queue_.front();
    queue_.pop_front();
    if (!drained_ && !asked_ && runs_low(queue_.size(), last_grant_)) report(true);
    return subtree;
  }

  void finish(std::size_t subtree, const Tally<Code>& tally) override {
    work_.finished.emplace_back(subtree, tally);
  }

  bool tick() override {
    constexpr double longest_silence = 0.05;
    listen();
    if (since_report_.seconds() >= longest_silence) report(false);
    return !halted_ && !sum_;
  }

  [[nodiscard]] double progress() const override { return 0; }

  std::optional<RoundEnd<Code>> close(const std::function<void()>& waiting) override {
    if (budget_->stopped_by()) return std::nullopt;
    for (const Stopwatch clock; !sum_ && !halted_; pause_after(clock)) {
      listen();
      waiting();
    }
    searching_ = !sum_;
    return sum_;
  }

  void end(Standing& standing, Status& ending) override {
    Outcome verdict = take_leave({standing, ending, budget_->stopped_by(), {}});
    if (verdict.failure) throw Error(*verdict.failure);
    if (verdict.stopped_by) budget_->stop(*verdict.stopped_by);
    standing = std::move(verdict.standing);
    ending = verdict.ending;
  }

  void abandon(const std::string& cause) override {
    if (!has_left_) take_leave({{}, Status::gave_up, {}, cause});
  }

 private:
  /// Reads no further than the end of this round.
  void listen() {
    while (!sum_ && !halted_) {
      const auto message = team_->poll();
      if (!message) return;
      ByteReader in(message->body);
      if (message->subject == Subject::grant) {
        last_grant_ = in.count();
        while (!in.at_end()) queue_.push_back(static_cast<std::size_t>(in.number()));
        drained_ = last_grant_ == 0;
        asked_ = false;
      } else if (message->subject == Subject::sum) {
        read(in, sum_.emplace());
        queue_.clear();
        drained_ = true;
      } else {
        queue_.clear();
        halted_ = drained_ = true;
      }
    }
  }

  ByteWriter take_work() {
    if (searching_) {
      work_.expanded = budget_->stats().expanded - reported_.expanded;
      work_.generated = budget_->stats().generated - reported_.generated;
      reported_ = budget_->stats();
    }
    work_.round = round_;
    ByteWriter out;
    write(out, std::exchange(work_, {}));
    return out;
  }

  void report(bool asking) {
    since_report_ = {};
    if (!asking && work_.finished.empty() && budget_->stats().expanded == reported_.expanded)
      return;
    ByteWriter out = take_work();
    out.number(fingerprint_).number(asking ? static_cast<Code>(threads_) : 0);
    team_->send(0, Subject::report, out.bytes());
    asked_ = asked_ || asking;
  }

  /// Says farewell and gives the verdict.
  Outcome take_leave(const Outcome& own) {
    has_left_ = true;
    ByteWriter out = take_work();
    write(out, own);
    team_->send(0, Subject::farewell, out.bytes());

    Message message;
    while (message.subject != Subject::verdict) message = receive(*team_);
    ByteReader in(message.body);
    Outcome verdict;
    Statistics stats;
    read(in, verdict);
    read(in, stats);
    if (budget_ != nullptr) budget_->stats() = stats;
    return verdict;
  }

  Team* team_;
  std::uint64_t identity_;
  int threads_;
  std::uint64_t workers_ = 1;
  Budget* budget_ = nullptr;
  std::uint64_t round_ = 0;
  std::uint64_t fingerprint_ = 0;
  std::deque<std::size_t> queue_;
  std::size_t last_grant_ = 0;
  WorkDone work_;
  Statistics reported_;
  Stopwatch since_report_;
  std::optional<RoundEnd<Code>> sum_;
  bool searching_ = false;  // Between a round's division and its sum.
  bool asked_ = false;
  bool drained_ = false;  // No more subtrees will come in this round.
  bool halted_ = false;
  bool has_left_ = false;
};

}  // namespace wend::detail
