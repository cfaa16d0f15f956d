// One search's limits, kept by all the workers of a group.
//
//   SharedBudget shared(search, threads, [&] { search.report_progress(); });
//   shared.for_each(layer.size(), [&](std::size_t item, WorkerBudget& worker) {
//     if (worker.afford(1)) worker.count(1, expand(layer[item]));
//   });
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/system/error.hpp"
#include "wend/system/when_called.hpp"
#include "wend/system/worker_group.hpp"

namespace wend::detail {

class SharedBudget;

/// One worker's part of a `SharedBudget`. It polls for the time and a stop by itself, and is
/// granted expansions in batches, so that it seldom takes the lock. Its memory is counted in the
/// search's budget. Aligned so that no two workers write to one cache line.
class alignas(128) WorkerBudget : public Budget {
 public:
  WorkerBudget(SharedBudget& shared, int index)
      : Budget({}), shared_(&shared), index_(static_cast<std::size_t>(index)) {}

  [[nodiscard]] std::size_t index() const { return index_; }

  /// Hands in the counts, checks the limits, and gives the expansions that the worker may now make:
  /// from `least` to `most`, or 0 once the work has ended.
  [[nodiscard]] std::uint64_t request(std::uint64_t least, std::uint64_t most);

  /// Whether the worker may make so many more expansions. Mostly a comparison, as they are
  /// requested a batch at a time.
  [[nodiscard]] bool afford(std::uint64_t nodes, std::uint64_t batch = 1024) {
    if (nodes > granted()) return request(nodes, std::max(nodes, batch)) > 0;
    return nodes == 1 ? proceed() : poll(0);
  }

  /// The expansions that are left of the last request.
  [[nodiscard]] std::uint64_t granted() const { return granted_until_ - stats().expanded; }

  void count(std::uint64_t expanded, std::uint64_t generated) {
    stats().expanded += expanded;
    stats().generated += generated;
  }

 private:
  friend class SharedBudget;

  SharedBudget* shared_;
  std::size_t index_;
  Statistics handed_in_;
  std::uint64_t granted_until_ = 0;  // A count of its own expansions.
};

/// Between calls of `run` the search's budget is whole, and its own thread may use it freely. Each
/// worker's budget lasts as long as this object, so its containers may too.
class SharedBudget {
 public:
  /// The threads, 0 for every core, belong to the search and serve all its stages.
  /// `on_check` is called at each request of worker 0, with the lock held.
  template <WhenCalled = when_called>
  SharedBudget(Budget& whole, int threads, std::function<void()> on_check = {})
      : team_(whole), whole_(&whole), group_(whole.threads_.group), on_check_(std::move(on_check)) {
    if (!group_ || group_->size() != WorkerGroup::size_for(threads)) {
      whole.threads_.group = group_ = std::make_shared<WorkerGroup>(threads);
    }
    for (int index = 0; index < group_->size(); ++index) {
      workers_.push_back(std::make_unique<WorkerBudget>(*this, index));
      workers_.back()->team_ = &team_;
      share_limits(*workers_.back());
    }
  }
  SharedBudget(const SharedBudget&) = delete;
  SharedBudget& operator=(const SharedBudget&) = delete;
  ~SharedBudget() = default;

  [[nodiscard]] Budget& whole() const { return *whole_; }
  [[nodiscard]] int threads() const { return group_->size(); }
  [[nodiscard]] WorkerBudget& worker(std::size_t index) const { return *workers_[index]; }

  /// Calls `work(worker)` on up to `most` workers. False if a limit or `halt` ended it.
  template <WhenCalled = when_called>
  bool run(std::size_t most, FunctionRef<void(WorkerBudget&)> work) {
    team_.halted = whole_->stopped_by().has_value();
    const Running running(team_);
    group_->run(most, [&](int index) {
      WorkerBudget& own = worker(static_cast<std::size_t>(index));
      share_limits(own);
      WEND_DETAIL_TRY {
        work(own);
      } WEND_DETAIL_CATCH(...) {
        halt();
        leave(own);
        rethrow();
      }
      leave(own);
    });
    return !team_.halted;
  }

  /// The parallel loop: calls `body(item, worker)` for each item below `count`, until the work
  /// ends.
  template <class Body>
  bool for_each(std::size_t count, const Body& body) {
    std::atomic<std::size_t> next = 0;
    return run(count, [&](WorkerBudget& own) {
      for (std::size_t item = 0; !own.stopped() && (item = next++) < count;) body(item, own);
    });
  }

  /// Ends this call of `run` without stopping the search. The lock may be held.
  void halt() { team_.halted = true; }

  /// During `run`, hold this to touch the search or anything else that workers share. A worker must
  /// not ask for expansions meanwhile.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }
  /// As `lock`, and the search's statistics then hold all of this worker's counts.
  [[nodiscard]] std::unique_lock<std::mutex> lock(WorkerBudget& own) {
    std::unique_lock held(mutex_);
    hand_in(own);
    return held;
  }

 private:
  friend class WorkerBudget;

  /// Makes the search's own budget one of the team for as long as it lives.
  class Running {
   public:
    explicit Running(Budget::Team& team) : whole_(team.whole) { whole_->team_ = &team; }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() {
      whole_->team_ = nullptr;
      whole_->restart_polls();
    }

   private:
    Budget* whole_;
  };

  /// All but the node limit, which is kept by `grant`.
  void share_limits(WorkerBudget& own) const {
    own.limits_ = whole_->limits_;
    own.limits_.max_expanded = std::numeric_limits<std::uint64_t>::max();
    own.clock_ = whole_->clock_;
    own.stats_.seconds = 0;
    own.stopped_by_.reset();
    own.restart_polls();
  }

  /// Adds the worker's counts to the search's, and takes back what it has not used.
  void hand_in(WorkerBudget& own) {
    const Statistics& counts = own.stats();
    whole_->stats().expanded += counts.expanded - own.handed_in_.expanded;
    whole_->stats().generated += counts.generated - own.handed_in_.generated;
    whole_->stats().peak_bytes = std::max(whole_->stats().peak_bytes, counts.peak_bytes);
    granted_ -= own.granted_until_ - own.handed_in_.expanded;
    own.handed_in_ = counts;
    own.granted_until_ = counts.expanded;
    if (own.stopped_by()) whole_->stop(*own.stopped_by());
    handed_in_.notify_all();
  }

  void leave(WorkerBudget& own) {
    const std::scoped_lock lock(mutex_);
    hand_in(own);
  }

  std::uint64_t grant(WorkerBudget& own, std::uint64_t least, std::uint64_t most) {
    std::unique_lock lock(mutex_);
    hand_in(own);
    if (own.index() == 0 && on_check_) on_check_();
    const std::uint64_t limit = whole_->limits().max_expanded;
    const auto ungranted = [&] {
      return limit - std::min(limit, whole_->stats().expanded + granted_);
    };
    // Others may not use all that they were granted, and the limit is not reached until they have.
    handed_in_.wait(lock, [&] { return own.stopped() || granted_ == 0 || ungranted() >= least; });
    if (!whole_->poll(ungranted() < least ? limit : 0)) return 0;
    const std::uint64_t nodes = std::min(most, ungranted());
    granted_ += nodes;
    own.granted_until_ += nodes;
    return nodes;
  }

  Budget::Team team_;
  Budget* whole_;
  std::shared_ptr<WorkerGroup> group_;
  std::function<void()> on_check_;
  std::vector<std::unique_ptr<WorkerBudget>> workers_;
  std::mutex mutex_;
  std::condition_variable handed_in_;
  std::uint64_t granted_ = 0;  // Expansions, not yet handed in.
};

inline std::uint64_t WorkerBudget::request(std::uint64_t least, std::uint64_t most) {
  return shared_->grant(*this, least, most);
}

}  // namespace wend::detail
