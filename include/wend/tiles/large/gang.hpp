// Threads that work under one search's limits.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/threads.hpp"
#include "wend/tiles/large/pace.hpp"

namespace wend::detail {

class Gang {
 public:
  /// One thread's part: its own memory budget, and nodes drawn from the gang's in batches.
  class Member {
   public:
    Member(Gang& gang, std::uint64_t bytes, int index)
        : gang_(&gang), memory_({.max_bytes = bytes}), index_(static_cast<std::size_t>(index)) {}

    [[nodiscard]] std::size_t index() const { return index_; }

    [[nodiscard]] Budget& memory() { return memory_; }
    [[nodiscard]] std::uint64_t spent() const { return memory_.stats().expanded; }
    [[nodiscard]] bool stopped() const { return gang_->stopped() || memory_.stopped_by(); }

    /// Asks for up to `nodes` expansions. False once a limit forbids them.
    [[nodiscard]] bool afford(std::uint64_t nodes) {
      if (spent() + nodes <= drawn_) return true;
      drawn_ += gang_->draw(spent() + nodes - drawn_, index_ == 0);
      return spent() + nodes <= drawn_;
    }
    void count(std::uint64_t expanded, std::uint64_t generated) {
      memory_.stats().expanded += expanded;
      memory_.stats().generated += generated;
    }

   private:
    friend class Gang;
    Gang* gang_;
    Budget memory_;
    std::uint64_t drawn_ = 0;
    std::size_t index_;
  };

  /// The gang stops at the budget's limits, or quietly once its clock shows `deadline`. `on_tick`
  /// is called often, on this thread.
  Gang(Budget& budget, int threads, double deadline, std::function<void()> on_tick = {})
      : budget_(&budget), threads_(threads), deadline_(deadline), on_tick_(std::move(on_tick)) {}

  [[nodiscard]] Budget& budget() const { return *budget_; }
  [[nodiscard]] int threads() const { return threads_; }
  [[nodiscard]] std::uint64_t spent() const { return budget_->stats().expanded; }
  [[nodiscard]] Effort left() const {
    const Limits& limits = budget_->limits();
    return {static_cast<double>(limits.max_expanded - std::min(spent(), limits.max_expanded)),
            std::min(deadline_, limits.max_seconds) - budget_->seconds()};
  }

  /// Not for the members' threads.
  [[nodiscard]] bool proceed() {
    if (const auto limit = budget_->limit_reached(spent())) budget_->stop(*limit);
    return !budget_->stopped_by() && budget_->seconds() < deadline_;
  }

  /// Calls `work(member, next)` on each thread; `next()` deals out the numbers below `jobs`, then
  /// nothing. False if the gang has had to stop.
  using Next = std::function<std::optional<std::size_t>()>;
  bool run(std::size_t jobs, const std::function<void(Member&, const Next&)>& work) {
    if (!proceed()) return false;
    const std::size_t count = std::clamp<std::size_t>(jobs, 1, static_cast<std::size_t>(threads_));
    const std::uint64_t bytes = budget_->free_bytes() / count;
    const std::uint64_t before = spent();
    drawn_ = before;
    halted_ = false;
    std::vector<Statistics> used(count);
    std::atomic<bool> out_of_memory = false;
    std::atomic<std::size_t> dealt = 0;
    const Next next = [&]() -> std::optional<std::size_t> {
      const std::size_t job = dealt++;
      return job < jobs && !halted_ ? std::optional(job) : std::nullopt;
    };
    run_on_threads(static_cast<int>(count), [&](int index) {
      Member member(*this, bytes, index);
      try {
        work(member, next);
      } catch (...) {
        halted_ = true;
        throw;
      }
      used[static_cast<std::size_t>(index)] = member.memory().stats();
      if (member.memory().stopped_by()) out_of_memory = halted_ = true;
    });

    std::uint64_t peak = 0;
    budget_->stats().expanded = before;
    for (const Statistics& stats : used) {
      budget_->stats().expanded += stats.expanded;
      budget_->stats().generated += stats.generated;
      peak += stats.peak_bytes;
    }
    if (budget_->reserve(peak)) budget_->release(peak);
    if (out_of_memory) budget_->stop(Status::memory_limit);
    if (halted_ && proceed()) budget_->stop(Status::node_limit);  // Too few were left for a layer.
    return !halted_;
  }

 private:
  [[nodiscard]] bool stopped() const { return halted_; }

  /// At least `nodes`, or 0.
  std::uint64_t draw(std::uint64_t nodes, bool leads) {
    constexpr std::uint64_t batch = 1024;
    const std::uint64_t limit = budget_->limits().max_expanded;
    std::uint64_t drawn = drawn_;
    std::uint64_t granted = 0;
    do {
      granted = std::min(std::max(nodes, batch), limit - drawn);
    } while (!drawn_.compare_exchange_weak(drawn, drawn + granted));
    if (granted < nodes || budget_->limit_reached(0) || budget_->seconds() >= deadline_) {
      halted_ = true;
    }
    if (leads && on_tick_) {
      budget_->stats().expanded = drawn;
      on_tick_();
    }
    return halted_ ? 0 : granted;
  }

  Budget* budget_;
  int threads_;
  double deadline_;
  std::function<void()> on_tick_;
  std::atomic<std::uint64_t> drawn_ = 0;
  std::atomic<bool> halted_ = false;
};

/// Takes a beam one layer on, as wide as the member's memory allows. False at a limit.
template <class Beam>
[[nodiscard]] bool advance(Beam& beam, Gang::Member& member, std::size_t width) {
  const std::uint64_t fits = member.memory().limits().max_bytes / beam.bytes_per_node();
  width =
      static_cast<std::size_t>(std::max<std::uint64_t>(std::min<std::uint64_t>(width, fits), 1));
  if (!member.afford(std::min(width, beam.children())) || !beam.advance(width)) {
    return false;
  }
  member.count(beam.size(), beam.children());
  return true;
}

}  // namespace wend::detail
