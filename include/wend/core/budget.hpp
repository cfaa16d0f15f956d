// A search's limits, and the one poll that keeps to them.
//
// `proceed` and `interrupted` count down to the next poll. Reading the clock costs as much as a
// quick expansion, so a poll does that only where time matters, and then sets the countdown by how
// long the last one took.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/limits.hpp"
#include "wend/core/pool.hpp"
#include "wend/core/result.hpp"
#include "wend/system/error.hpp"
#include "wend/system/real.hpp"
#include "wend/system/stopwatch.hpp"
#include "wend/system/when_called.hpp"

namespace wend::detail {

class WorkerGroup;

/// What a search has learnt of the memory that values of one type hide; see `HeapTally`.
struct HeapSample {
  const void* type = nullptr;
  std::uint64_t seen = 0;
  std::uint64_t measured = 0;  ///< How many had been seen at the last measurement.
  std::uint64_t next_look = 0;
  double not_before = 0.0002;  ///< The shortest searches are spared it.
  double mean = 0;
};

/// The part of `Search` that is the same for every problem. Only the const members may be called
/// from several threads; see `SharedBudget`.
class Budget {
 public:
  /// With `reports_progress`, each poll brings `stats().seconds` up to date.
  explicit Budget(Limits limits, bool reports_progress = false)
      : reports_progress_(reports_progress), limits_(std::move(limits)) {
    if (!is_zero_or_more(limits_.max_seconds)) reject("the time limit is negative or not a number");
    if (!is_zero_or_more<long double>(limits_.max_cost))
      reject("the cost limit is negative or not a number");
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Statistics& stats() { return stats_; }
  [[nodiscard]] const Statistics& stats() const { return stats_; }
  [[nodiscard]] double seconds() const { return clock_.seconds(); }

  /// The nodes, time and memory that the limits still allow.
  [[nodiscard]] Allowance left() const {
    return {expansions_left(), std::max(limits_.max_seconds - seconds(), 0.0), free_bytes()};
  }

  /// Ask before each expansion. False once the search has been stopped.
  [[nodiscard]] bool proceed() {
    countdown_ -= expansion_ticks;
    if (countdown_ > 0) [[likely]] {
      return true;
    }
    return poll(stats_.expanded);
  }
  /// Ask for each child, where one expansion could outlast the limits. True once the search has
  /// been stopped. The node limit is left to `proceed`, so that the last expansion is whole.
  [[nodiscard]] bool interrupted() {
    if (--countdown_ > 0) [[likely]] {
      return false;
    }
    return !poll(0);
  }

  /// Looks at the limits now. False, and the search is stopped, if one forbids another expansion
  /// after `expanded` of them.
  [[gnu::noinline]] bool poll(std::uint64_t expanded) {
    countdown_ = 0;
    if (stopped()) return false;
    if (reports_progress_ || limits_.max_seconds < never || pause_at_ < never) {
      read_clock();
    } else {
      stride_ = limits_.stop.stop_possible() ? expansion_ticks : longest_stride;
    }
    if (const auto limit = limit_reached(expanded, stats_.seconds)) {
      stop(*limit);
      return false;
    }
    const auto allowed = std::min<std::uint64_t>(expansions_left(), longest_stride);
    countdown_ = std::min(stride_, static_cast<int>(allowed) * expansion_ticks);
    return true;
  }
  /// What `poll` would stop the search for.
  [[nodiscard]] std::optional<Status> limit_reached(std::uint64_t expanded) const {
    return limit_reached(expanded, seconds());
  }

  /// Ends the search. The first reason given stands.
  void stop(Status reason) {
    if (!stopped_by_) stopped_by_ = reason;
    if (team_ != nullptr) team_->halted = true;
    countdown_ = 0;
  }
  [[nodiscard]] std::optional<Status> stopped_by() const { return stopped_by_; }
  /// For a worker, also whether its team's work has ended.
  [[nodiscard]] bool stopped() const {
    return stopped_by_ || (team_ != nullptr && team_->halted.load(std::memory_order_relaxed));
  }

  /// The first poll after the clock shows `seconds` makes `should_pause` true. It stops nothing.
  void pause_at(double seconds) {
    pause_at_ = seconds;
    restart_polls();
  }
  [[nodiscard]] bool should_pause() const { return should_pause_; }
  /// Sets the clock, so that a pause is not the search's time, and forgets `pause_at`.
  void resume_at(double seconds) {
    clock_.set(seconds);
    stats_.seconds = seconds;
    should_pause_ = false;
    pause_at(never);
  }

  /// Counts memory about to be allocated. False, and the search is stopped, if it passes the limit.
  [[nodiscard, gnu::noinline]] bool reserve(std::uint64_t bytes) {
    const Account<Budget> account(*this);
    // While workers run, each keeps its own news until it hands them in.
    Budget* const told = account->team_ != nullptr ? this : &*account;
    if (bytes > account->unused_bytes()) {
      told->stop(Status::memory_limit);
      return false;
    }
    account->bytes_ += bytes;
    account->trim_pool(0);
    std::uint64_t& peak = told->stats_.peak_bytes;
    peak = std::max(peak, account->bytes_ + account->spare_bytes());
    return true;
  }
  [[gnu::noinline]] void release(std::uint64_t bytes) { Account<Budget>(*this)->bytes_ -= bytes; }
  [[nodiscard, gnu::noinline]] std::uint64_t free_bytes() const {
    return Account<const Budget>(*this)->unused_bytes();
  }

  /// The spare memory of the search's workspace, which counts against the limit. Null without one,
  /// and while workers run, as it is not for several threads.
  [[nodiscard]] Pool* pool() const { return team_ == nullptr ? pool_ : nullptr; }
  void use_pool(Pool* pool) {
    pool_ = pool;
    trim_pool(0);
  }
  /// Frees the spare memory if it stands in the way of so much more.
  void make_room_for(std::uint64_t bytes) const { Account<const Budget>(*this)->trim_pool(bytes); }

  template <WhenCalled = when_called>
  [[nodiscard]] HeapSample& heap_sample(const void* type) {
    for (HeapSample& sample : heap_samples_) {
      if (sample.type == type) return sample;
    }
    return heap_samples_.emplace_back(HeapSample{type});
  }

 private:
  friend class NarrowedLimits;
  friend class SharedBudget;

  /// What the workers of a search have in common.
  struct Team {
    explicit Team(Budget& search) : whole(&search) {}

    Budget* whole;
    std::atomic<bool> halted = false;
    alignas(128) std::mutex memory_mutex;  // Apart from `halted`, which all keep reading.
  };

  /// The budget that memory is counted in: for a worker its search's, which this keeps locked.
  template <class Self>
  class Account {
   public:
    explicit Account(Self& own) : team_(own.team_), budget_(team_ ? team_->whole : &own) {
      if (team_ != nullptr) team_->memory_mutex.lock();
    }
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account() {
      if (team_ != nullptr) team_->memory_mutex.unlock();
    }
    Self& operator*() const { return *budget_; }
    Self* operator->() const { return budget_; }

   private:
    Team* team_;
    Self* budget_;
  };

  /// The search's threads. They move with it, and a copy starts its own.
  struct Threads {
    Threads() = default;
    Threads(const Threads& /*other*/) {}
    Threads(Threads&&) = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is copied
    Threads& operator=(const Threads& /*other*/) { return *this; }
    Threads& operator=(Threads&&) = default;
    ~Threads() = default;

    std::shared_ptr<WorkerGroup> group;
  };

  static constexpr double never = 1e18;
  /// A child counts one tick.
  static constexpr int expansion_ticks = 8;
  /// So a search that suddenly slows down is at most 64 expansions late.
  static constexpr int longest_stride = 64 * expansion_ticks;

  [[nodiscard]] std::uint64_t expansions_left() const {
    return limits_.max_expanded - std::min(limits_.max_expanded, stats_.expanded);
  }
  [[nodiscard]] std::uint64_t unused_bytes() const {
    return limits_.max_bytes - std::min(bytes_, limits_.max_bytes);
  }
  [[nodiscard]] std::uint64_t spare_bytes() const {
    return pool_ != nullptr ? pool_->spare_bytes() : 0;
  }
  void trim_pool(std::uint64_t wanted) const {
    if (pool_ != nullptr && pool_->bytes() + wanted > unused_bytes()) pool_->clear();
  }

  [[nodiscard]] std::optional<Status> limit_reached(std::uint64_t expanded, double now) const {
    if (limits_.stop.stop_requested()) return Status::cancelled;
    if (expanded >= limits_.max_expanded) return Status::node_limit;
    if (now >= limits_.max_seconds) return Status::time_limit;
    return std::nullopt;
  }

  void read_clock() {
    constexpr double long_gap = 50e-6;  // A thousand times what reading the clock takes.
    const double now = seconds();
    stride_ = now - stats_.seconds < long_gap ? std::min(2 * stride_, longest_stride) : 1;
    stats_.seconds = now;
    should_pause_ = now >= pause_at_;
  }

  void restart_polls() {
    countdown_ = 0;
    stride_ = expansion_ticks / 2;
  }

  Statistics stats_;
  int countdown_ = 0;
  int stride_ = expansion_ticks / 2;  // Ticks between polls.
  std::optional<Status> stopped_by_;
  bool should_pause_ = false;
  bool reports_progress_;
  double pause_at_ = never;
  std::uint64_t bytes_ = 0;
  Pool* pool_ = nullptr;
  Team* team_ = nullptr;  // A worker's; and the search's own while its workers run.
  Limits limits_;
  Stopwatch clock_;
  Threads threads_;
  std::vector<HeapSample> heap_samples_;
};

/// Narrows the limits to an allowance for as long as it lives. Reaching the allowance stops the
/// search only for that long.
class NarrowedLimits {
 public:
  NarrowedLimits(Budget& budget, Allowance allowance) : budget_(&budget), whole_(budget.limits_) {
    if (!is_zero_or_more(allowance.seconds)) reject("a stage's time is negative or not a number");
    Limits& limits = budget.limits_;
    const Allowance left = budget.left();
    if (allowance.expanded < left.expanded) {
      limits.max_expanded = budget.stats_.expanded + allowance.expanded;
    }
    limits.max_seconds = std::min(limits.max_seconds, budget.seconds() + allowance.seconds);
    if (allowance.bytes < left.bytes) limits.max_bytes = budget.bytes_ + allowance.bytes;
    budget.restart_polls();
  }
  NarrowedLimits(const NarrowedLimits&) = delete;
  NarrowedLimits& operator=(const NarrowedLimits&) = delete;
  ~NarrowedLimits() {
    const Limits narrow = std::exchange(budget_->limits_, whole_);
    const auto reason = budget_->stopped_by_;
    if ((reason == Status::node_limit && narrow.max_expanded < whole_.max_expanded) ||
        (reason == Status::time_limit && narrow.max_seconds < whole_.max_seconds) ||
        (reason == Status::memory_limit && narrow.max_bytes < whole_.max_bytes)) {
      budget_->stopped_by_.reset();
    }
    budget_->restart_polls();
  }

 private:
  Budget* budget_;
  Limits whole_;
};

}  // namespace wend::detail
