#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/proof/balance.hpp"
#include "wend/strategies/proof/coded_search.hpp"
#include "wend/strategies/proof/messages.hpp"

namespace wend::detail {

/// Rank 0: searches like the others, and between its slices hands them subtrees from its own
/// local scheduler, which may keep a checkpoint.
template <class Cost>
class Leader final : public Scheduler<Cost> {
 public:
  Leader(CodedSearch search, Communicator& ranks, LocalScheduler<Cost>& local,
         std::uint64_t identity, int threads)
      : search_(std::move(search)),
        ranks_(&ranks),
        local_(&local),
        identity_(identity),
        workers_(static_cast<std::uint64_t>(ranks.size()) * static_cast<std::uint64_t>(threads)) {}

  std::uint32_t begin() override {
    const std::uint32_t pieces = local_->begin();
    ByteWriter out;
    write(out.number(identity_).number(pieces).number(workers_), search_.bounds());
    send_to_followers(*ranks_, MessageType::begin, out.bytes());
    return pieces;
  }

  /// All ranks must say the same, whatever threads and memory each has.
  [[nodiscard]] std::uint32_t next_pieces(std::uint64_t expanded, int /*threads*/,
                                          std::uint64_t /*most*/) const override {
    return pieces_after(expanded, workers_);
  }

  void open(const Round<Cost>& round) override {
    local_->open(round);
    fingerprint_ = round.fingerprint;
    ++round_;
    tail_ = {.round = round.number, .workers = workers_};
    since_open_ = {};
    cut_short_ = false;
  }
  std::optional<std::size_t> take() override { return left_ == 0 ? local_->take() : std::nullopt; }
  void finish(std::size_t subtree, const IterationCounts<Cost>& counts) override {
    local_->finish(subtree, counts);
  }
  bool poll() override {
    answer_all();
    return local_->poll() && left_ == 0 && !is_cut_short();
  }
  [[nodiscard]] double progress() const override { return local_->progress(); }

  std::optional<RoundEnd<Cost>> close() override {
    Budget& budget = *search_.budget;
    for (Stopwatch quiet; local_->unfinished() > 0 && !is_cut_short(); pause_after(quiet)) {
      budget.poll(budget.stats().expanded);
      if (budget.stopped_by() || left_ > 0) return std::nullopt;
      if (answer_all()) quiet = {};
      local_->poll();
      search_.report_progress();
    }
    if (left_ > 0) return std::nullopt;
    RoundEnd<Cost> end = local_->round_end();
    ByteWriter out;
    write(out, end);
    send_to_followers(*ranks_, MessageType::round_end, out.bytes());
    return end;
  }

  Status end(Status ending) override {
    Budget& budget = *search_.budget;
    local_->end(ending);  // It may save, and a rank that is lost never sends its final report.
    gather();
    Bounds bounds = search_.bounds();
    bounds.merge(others_.bounds);
    if (others_.stopped_by && !bounds.is_proved()) budget.stop(*others_.stopped_by);
    announce(*ranks_, {bounds, ending, budget.stopped_by(), others_.failure}, budget.stats());
    search_.adopt(bounds);
    local_->end(ending);
    if (others_.failure) throw Error(*others_.failure);
    return ending;
  }

  void abandon(const std::exception_ptr& cause) override {
    local_->abandon(cause);
    gather();
    announce(*ranks_, {{}, Status::gave_up, {}, "rank 0: " + message_of(cause)}, {});
  }

 private:
  bool is_cut_short() {
    if (local_->untaken() > 0) {
      tail_.handing_out = since_open_.seconds();
    } else if (!cut_short_) {
      tail_.waiting = since_open_.seconds() - tail_.handing_out;
      tail_.unfinished = local_->unfinished();
      cut_short_ = ends_early(tail_);
    }
    return cut_short_;
  }

  /// Whether there was any message.
  bool answer_all() {
    bool any = false;
    for (; const auto message = ranks_->poll(); any = true) answer(*message);
    return any;
  }

  void answer(const Message& message) {
    ByteReader in(message.body);
    WorkDone<Cost> work;
    read(in, work);
    // An earlier round's subtrees were given up, and a request in it has its answer in its end.
    if (work.round != round_) work.finished.clear();
    for (const auto& [subtree, counts] : work.finished) local_->finish(subtree, counts);
    search_.budget->stats().expanded += work.expanded;
    search_.budget->stats().generated += work.generated;
    if (message.type == MessageType::final_report) return note_final_report(message.from, in);

    const std::uint64_t fingerprint = in.number();
    const auto threads = static_cast<std::size_t>(in.number());
    if (threads == 0 || work.round != round_ || halted_) return;
    if (fingerprint != fingerprint_) {
      throw Error("rank " + std::to_string(message.from) +
                  " divides the search in another way: its problem or heuristic differs");
    }
    std::size_t count =
        grant_size(local_->untaken(), static_cast<std::size_t>(ranks_->size()), threads);
    ByteWriter out;
    for (out.number(count); count > 0; --count) out.number(local_->take().value_or(0));
    ranks_->send(message.from, MessageType::grant, out.bytes());
  }

  void note_final_report(int from, ByteReader& in) {
    ProofEnd outcome;
    read(in, outcome);
    ++left_;
    others_.bounds.merge(std::move(outcome.bounds));
    if (!others_.stopped_by) others_.stopped_by = outcome.stopped_by;
    if (!others_.failure && outcome.failure) {
      others_.failure = "rank " + std::to_string(from) + ": " + *outcome.failure;
    }
  }

  void gather() {
    halted_ = true;
    send_to_followers(*ranks_, MessageType::halt, {});
    while (left_ + 1 < ranks_->size()) answer(receive(*ranks_));
  }

  CodedSearch search_;
  Communicator* ranks_;
  LocalScheduler<Cost>* local_;
  std::uint64_t identity_;
  std::uint64_t workers_;  // As if every rank had as many threads as this one.
  std::uint64_t round_ = 0;
  std::uint64_t fingerprint_ = 0;
  Tail tail_;
  Stopwatch since_open_;
  bool cut_short_ = false;
  ProofEnd others_;
  int left_ = 0;  // The ranks that have sent their final report.
  bool halted_ = false;
};

}  // namespace wend::detail
