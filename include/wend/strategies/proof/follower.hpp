#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/proof/balance.hpp"
#include "wend/strategies/proof/coded_search.hpp"
#include "wend/strategies/proof/messages.hpp"

namespace wend::detail {

/// Any other rank: splits each iteration as the leader does, and asks it which subtrees to search.
template <class Cost>
class Follower final : public Scheduler<Cost> {
 public:
  Follower(CodedSearch search, Communicator& ranks, std::uint64_t identity, int threads)
      : search_(std::move(search)), ranks_(&ranks), identity_(identity), threads_(threads) {}

  std::uint32_t begin() override {
    const Message message = receive(*ranks_);
    if (message.type != MessageType::begin) throw Error(leave({}).failure.value_or("rank 0 ended"));
    ByteReader in(message.body);
    if (in.number() != identity_) throw Error("its search is not the one that rank 0 runs");
    const auto pieces = static_cast<std::uint32_t>(in.number());
    workers_ = in.number();
    Bounds bounds;
    read(in, bounds);
    search_.adopt(bounds);
    return pieces;
  }

  [[nodiscard]] std::uint32_t next_pieces(std::uint64_t expanded, int /*threads*/,
                                          std::uint64_t /*most*/) const override {
    return pieces_after(expanded, workers_);
  }

  void open(const Round<Cost>& round) override {
    ++round_;
    work_ = {};
    fingerprint_ = round.fingerprint;
    reported_ = stats();  // The leader counts the split, once.
    searching_ = true;
    drained_ = asked_ = false;
    last_grant_ = 0;
    round_end_.reset();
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

  /// Asks for them in one message, and waits only for the first.
  std::vector<std::size_t> take_several(std::size_t most) override {
    const int threads = std::exchange(threads_, std::max(threads_, static_cast<int>(most)));
    std::vector<std::size_t> taken;
    while (taken.size() < most && (taken.empty() || !queue_.empty())) {
      const auto subtree = take();
      if (!subtree) break;
      taken.push_back(*subtree);
    }
    threads_ = threads;
    return taken;
  }

  void finish(std::size_t subtree, const IterationCounts<Cost>& counts) override {
    work_.finished.emplace_back(subtree, counts);
  }

  bool poll() override {
    constexpr double longest_silence = 0.05;
    listen();
    if (since_report_.seconds() >= longest_silence) report(false);
    return !halted_ && !round_end_;
  }

  [[nodiscard]] double progress() const override { return 0; }

  std::optional<RoundEnd<Cost>> close() override {
    if (search_.budget->stopped_by()) return std::nullopt;
    for (const Stopwatch clock; !round_end_ && !halted_; pause_after(clock)) {
      listen();
      search_.report_progress();
    }
    searching_ = !round_end_;
    return round_end_;
  }

  Status end(Status ending) override {
    const ProofEnd verdict = leave({search_.bounds(), ending, search_.budget->stopped_by(), {}});
    if (verdict.failure) throw Error(*verdict.failure);
    if (verdict.stopped_by) search_.budget->stop(*verdict.stopped_by);
    search_.adopt(verdict.bounds);
    return verdict.ending;
  }

  void abandon(const std::exception_ptr& cause) override {
    if (!has_left_) leave({{}, Status::gave_up, {}, message_of(cause)});
  }

 private:
  [[nodiscard]] Statistics& stats() const { return search_.budget->stats(); }

  /// Reads no further than the end of this round.
  void listen() {
    while (!round_end_ && !halted_) {
      const auto message = ranks_->poll();
      if (!message) return;
      ByteReader in(message->body);
      if (message->type == MessageType::grant) {
        last_grant_ = in.count();
        while (!in.at_end()) queue_.push_back(static_cast<std::size_t>(in.number()));
        drained_ = last_grant_ == 0;
        asked_ = false;
        continue;
      }
      halted_ = message->type != MessageType::round_end;
      if (!halted_) read(in, round_end_.emplace());
      queue_.clear();
      drained_ = true;
    }
  }

  WorkDone<Cost> take_work() {
    if (searching_) {
      work_.expanded = stats().expanded - reported_.expanded;
      work_.generated = stats().generated - reported_.generated;
      reported_ = stats();
    }
    work_.round = round_;
    return std::exchange(work_, {});
  }

  void report(bool asking) {
    since_report_ = {};
    if (!asking && work_.finished.empty() && stats().expanded == reported_.expanded) return;
    ByteWriter out;
    write(out, take_work());
    out.number(fingerprint_).number(asking ? static_cast<Code>(threads_) : 0);
    ranks_->send(0, MessageType::report, out.bytes());
    asked_ = asked_ || asking;
  }

  /// Sends the final report and gives the verdict.
  ProofEnd leave(const ProofEnd& own) {
    has_left_ = true;
    auto [verdict, all_stats] = take_leave(*ranks_, take_work(), own);
    stats() = all_stats;
    return std::move(verdict);
  }

  CodedSearch search_;
  Communicator* ranks_;
  std::uint64_t identity_;
  int threads_;
  std::uint64_t workers_ = 1;
  std::uint64_t round_ = 0;
  std::uint64_t fingerprint_ = 0;
  std::deque<std::size_t> queue_;
  std::size_t last_grant_ = 0;
  WorkDone<Cost> work_;
  Statistics reported_;
  Stopwatch since_report_;
  std::optional<RoundEnd<Cost>> round_end_;
  bool searching_ = false;  // Between a round's split and its end.
  bool asked_ = false;
  bool drained_ = false;  // No more subtrees will come in this round.
  bool halted_ = false;
  bool has_left_ = false;
};

}  // namespace wend::detail
