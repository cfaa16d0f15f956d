#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "wend/core/error.hpp"
#include "wend/core/limits.hpp"
#include "wend/core/os.hpp"
#include "wend/core/result.hpp"

namespace wend::detail {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  void set(double seconds) {
    using Clock = std::chrono::steady_clock;
    start_ = Clock::now() -
             std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A search's statistics held against its limits: the part of `Search` that is the same for every
/// problem. Only the const members may be called from several threads.
class Budget {
 public:
  explicit Budget(Limits limits) : limits_(std::move(limits)) {
    if (!(limits_.max_seconds >= 0)) throw Error("the time limit is negative or not a number");
  }

  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] Statistics& stats() { return stats_; }
  [[nodiscard]] const Statistics& stats() const { return stats_; }
  [[nodiscard]] double seconds() const { return clock_.seconds(); }
  /// Puts the clock back to where it stood when the search was paused.
  void resume_at(double seconds) { clock_.set(seconds); }

  /// Counts memory about to be allocated. False, and the search is stopped, if it passes the limit.
  [[nodiscard]] bool reserve(std::uint64_t bytes) {
    if (bytes > free_bytes()) {
      stop(Status::memory_limit);
      return false;
    }
    bytes_ += bytes;
    stats_.peak_bytes = std::max(stats_.peak_bytes, bytes_);
    return true;
  }
  void release(std::uint64_t bytes) { bytes_ -= bytes; }
  [[nodiscard]] std::uint64_t free_bytes() const {
    return limits_.max_bytes - std::min(bytes_, limits_.max_bytes);
  }

  /// Ends the search. The first reason given stands.
  void stop(Status reason) {
    if (!stopped_by_) stopped_by_ = reason;
    next_check_ = 0;
  }
  [[nodiscard]] std::optional<Status> stopped_by() const { return stopped_by_; }

  /// The limit, if any, that forbids another expansion after `expanded` of them. Reads the clock.
  [[nodiscard]] std::optional<Status> limit_reached(std::uint64_t expanded) const {
    if (limits_.stop.stop_requested()) return Status::cancelled;
    if (expanded >= limits_.max_expanded) return Status::node_limit;
    if (seconds() >= limits_.max_seconds) return Status::time_limit;
    return std::nullopt;
  }

 protected:
  [[nodiscard]] bool check_is_due() const { return stats_.expanded >= next_check_; }

  /// Checks the limits and plans the next check: after a thousand expansions, or sooner while
  /// they are slow, so that a costly problem still ends on time.
  bool check() {
    if (const auto limit = limit_reached(stats_.expanded)) stop(*limit);
    if (stopped_by_) return false;
    constexpr double check_seconds = 0.001;
    constexpr std::uint64_t longest_stride = 1024;
    const double now = seconds();
    stride_ = now - stats_.seconds < check_seconds ? std::min(stride_ * 4, longest_stride)
                                                   : (stride_ + 1) / 2;
    stats_.seconds = now;
    next_check_ = stats_.expanded + std::min(stride_, limits_.max_expanded - stats_.expanded);
    return true;
  }

  /// For states that hold memory and do not say how much: counts all growth of the process's heap
  /// instead. Call it after `check`. Looking takes a tenth of the time at most.
  [[gnu::noinline]] bool audit_heap() {
    if (stats_.seconds < next_audit_) return true;
    const std::uint64_t in_use = os::heap_in_use();
    next_audit_ = stats_.seconds + 10 * (seconds() - stats_.seconds);
    least_heap_ = std::min(least_heap_, in_use);
    release(std::exchange(audited_bytes_, 0));
    if (!reserve(in_use - least_heap_)) return false;
    audited_bytes_ = in_use - least_heap_;
    return true;
  }

 private:
  Statistics stats_;
  std::uint64_t next_check_ = 0;
  std::uint64_t stride_ = 1;
  std::uint64_t bytes_ = 0;
  std::optional<Status> stopped_by_;
  Limits limits_;
  Stopwatch clock_;
  double next_audit_ = 0.0002;  // The shortest searches are spared it.
  std::uint64_t least_heap_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t audited_bytes_ = 0;
};

}  // namespace wend::detail
