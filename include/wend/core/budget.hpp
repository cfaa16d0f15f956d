#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "wend/core/check_trigger.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/pool.hpp"
#include "wend/core/result.hpp"
#include "wend/system/error.hpp"
#include "wend/system/os.hpp"
#include "wend/system/stopwatch.hpp"

namespace wend::detail {

class WorkerGroup;

/// A search's statistics held against its limits: the part of `Search` that is the same for every
/// problem. Only the const members may be called from several threads; see `SharedBudget`.
class Budget {
 public:
  /// `watches_heap` is for states that hold memory and do not say how much: all growth of the
  /// process's heap is then counted.
  explicit Budget(Limits limits, bool watches_heap = false)
      : limits_(std::move(limits)), watches_heap_(watches_heap) {
    if (!(limits_.max_seconds >= 0)) reject("the time limit is negative or not a number");
    if (!(limits_.max_cost >= 0)) reject("the cost limit is negative or not a number");
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Statistics& stats() { return stats_; }
  [[nodiscard]] const Statistics& stats() const { return stats_; }
  [[nodiscard]] double seconds() const { return clock_.seconds(); }

  /// The nodes, time and memory that the limits still allow.
  [[nodiscard]] Allowance left() const {
    return {limits_.max_expanded - std::min(limits_.max_expanded, stats_.expanded),
            std::max(limits_.max_seconds - seconds(), 0.0), free_bytes()};
  }

  /// Counts memory about to be allocated. False, and the search is stopped, if it passes the limit.
  [[nodiscard]] bool reserve(std::uint64_t bytes) {
    if (bytes > free_bytes() || (bytes_ + bytes > borrowed_ && !borrow(bytes_ + bytes))) {
      stop(Status::memory_limit);
      return false;
    }
    bytes_ += bytes;
    make_room_for(0);
    stats_.peak_bytes =
        std::max(stats_.peak_bytes, bytes_ + (pool_ != nullptr ? pool_->bytes() : 0));
    return true;
  }
  void release(std::uint64_t bytes) { bytes_ -= bytes; }
  [[nodiscard]] std::uint64_t free_bytes() const {
    return limits_.max_bytes - std::min(bytes_, limits_.max_bytes);
  }

  /// The spare memory of the search's workspace; null without one. It counts against the limit.
  [[nodiscard]] Pool* pool() const { return pool_; }
  void use_pool(Pool* pool) {
    pool_ = pool;
    make_room_for(0);
  }
  /// Frees the spare memory if it stands in the way of so much more.
  void make_room_for(std::uint64_t bytes) {
    if (pool_ != nullptr && pool_->bytes() + bytes > free_bytes()) pool_->clear();
  }

  /// Ends the search. The first reason given stands.
  void stop(Status reason) {
    if (!stopped_by_) stopped_by_ = reason;
    trigger_.fire();
  }
  [[nodiscard]] std::optional<Status> stopped_by() const { return stopped_by_; }

  /// The limit, if any, that forbids another expansion after `expanded` of them. Reads the clock.
  [[nodiscard]] std::optional<Status> limit_reached(std::uint64_t expanded) const {
    return limit_reached(expanded, seconds());
  }

  /// Ask for each child, where one expansion could outlast the limits. True once the search has
  /// been stopped. The node limit is left to `proceed`, so that the last expansion is whole.
  [[nodiscard]] bool interrupted() {
    if (--children_until_check_ > 0 && !trigger_.has_fired()) [[likely]] {
      return false;
    }
    return !check(0);
  }

  /// Until `resume_at`, neither the time that passes nor the memory that is taken is the search's.
  /// Gives the time so far.
  double pause() {
    trigger_.reset();
    if (watches_heap_) audit_heap();
    return seconds();
  }
  /// Sets the clock, and goes on.
  void resume_at(double seconds) {
    clock_.set(seconds);
    restart_checks(seconds);
    if (watches_heap_) least_heap_ = heap_without_search();
  }

 protected:
  [[nodiscard]] bool check_is_due() const { return trigger_.is_due(stats_.expanded); }

  /// Spares a search of a few expansions the clock, unless some limit needs it from the start.
  void postpone_first_check() {
    if (lacks_timer() || watches_heap_ || limits_.stop.stop_possible()) return;
    stride_ = 32;
    plan_check();
  }

  /// False if a limit forbids another expansion after `expanded` of them. Plans the next check.
  [[gnu::noinline]] bool check(std::uint64_t expanded) {
    if (stopped_by_) return false;
    plan_check();
    const double now = seconds();
    if (const auto limit = limit_reached(expanded, now)) stop(*limit);
    adapt_stride(now);
    if (watches_heap_ && now >= next_audit_ && !stopped_by_) audit_heap();
    return !stopped_by_;
  }

 private:
  friend class NarrowedLimits;
  friend class SharedBudget;
  friend class WorkerBudget;

  /// Where a worker's budget gets its memory from.
  class Lender {
   public:
    virtual bool lend(std::uint64_t bytes) = 0;

   protected:
    ~Lender() = default;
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

  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] std::optional<Status> limit_reached(std::uint64_t expanded, double now) const {
    if (limits_.stop.stop_requested()) return Status::cancelled;
    if (expanded >= limits_.max_expanded) return Status::node_limit;
    if (now >= limits_.max_seconds) return Status::time_limit;
    return std::nullopt;
  }

  /// Borrows a little more than is needed, as each loan takes a lock.
  [[gnu::noinline]] bool borrow(std::uint64_t needed) {
    const std::uint64_t total = needed + std::min(needed / 32 + 1024, unlimited - needed);
    if (!lender_->lend(total - borrowed_)) return false;
    borrowed_ = total;
    return true;
  }

  /// Whether only frequent checks can keep the search to its time limit.
  [[nodiscard]] bool lacks_timer() const {
    return limits_.max_seconds < std::numeric_limits<double>::infinity() && !trigger_.has_timer();
  }
  void start_timer() {
    if (lacks_timer()) trigger_.fire_after(limits_.max_seconds - seconds());
  }

  void plan_check() {
    const std::uint64_t longest = lacks_timer() ? 4 : watches_heap_ ? 64 : 1024;
    const std::uint64_t stride = std::min(stride_, longest);
    const std::uint64_t allowed =
        limits_.max_expanded - std::min(stats_.expanded, limits_.max_expanded);
    trigger_.set(stats_.expanded + std::min(stride, allowed));
    trigger_.fire_on(limits_.stop);
    children_until_check_ = static_cast<std::int64_t>(4 * longest);
  }

  /// Aims at a check each millisecond, for the reports of progress.
  void adapt_stride(double now) {
    constexpr double check_seconds = 0.001;
    stride_ = now - stats_.seconds < check_seconds ? std::min<std::uint64_t>(stride_ * 4, 1024)
                                                   : (stride_ + 1) / 2;
    stats_.seconds = now;
    // Starting a thread takes some 50 microseconds, which a short search is spared.
    constexpr double short_search = 0.002;
    if (now - checks_began_ >= short_search) start_timer();
  }

  void restart_checks(double now) {
    trigger_.reset();
    checks_began_ = now;
  }

  [[nodiscard]] std::uint64_t heap_without_search() const {
    const std::uint64_t in_use = os::heap_in_use();
    return in_use - std::min(in_use, audited_bytes_);
  }

  /// Counts the growth of the heap. Looking takes a tenth of the time at most.
  [[gnu::noinline]] void audit_heap() {
    const double began = seconds();
    const std::uint64_t in_use = os::heap_in_use();
    next_audit_ = began + 10 * (seconds() - began);
    least_heap_ = std::min(least_heap_, in_use);
    release(std::exchange(audited_bytes_, 0));
    if (reserve(in_use - least_heap_)) audited_bytes_ = in_use - least_heap_;
  }

  Statistics stats_;
  CheckTrigger trigger_;
  std::int64_t children_until_check_ = 16;
  std::uint64_t stride_ = 4;  // Expansions between checks.
  std::uint64_t bytes_ = 0;
  std::uint64_t borrowed_ = unlimited;
  Lender* lender_ = nullptr;
  Pool* pool_ = nullptr;
  std::optional<Status> stopped_by_;
  Limits limits_;
  Stopwatch clock_;
  double checks_began_ = 0;
  bool watches_heap_;
  double next_audit_ = 0.0002;  // The shortest searches are spared it.
  std::uint64_t least_heap_ = unlimited;
  std::uint64_t audited_bytes_ = 0;
  Threads threads_;
};

/// Narrows the limits to an allowance for as long as it lives. Reaching the allowance stops the
/// search only for that long.
class NarrowedLimits {
 public:
  NarrowedLimits(Budget& budget, Allowance allowance) : budget_(&budget), whole_(budget.limits_) {
    if (!(allowance.seconds >= 0)) reject("a stage's time is negative or not a number");
    Limits& limits = budget.limits_;
    const Allowance left = budget.left();
    if (allowance.expanded < left.expanded) {
      limits.max_expanded = budget.stats_.expanded + allowance.expanded;
    }
    const double now = budget.seconds();
    limits.max_seconds = std::min(limits.max_seconds, now + allowance.seconds);
    if (allowance.bytes < left.bytes) limits.max_bytes = budget.bytes_ + allowance.bytes;
    budget.restart_checks(now);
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
    budget_->release(std::exchange(budget_->audited_bytes_, 0));
    budget_->restart_checks(budget_->seconds());
  }

 private:
  Budget* budget_;
  Limits whole_;
};

}  // namespace wend::detail
