// The threads of IDA*. Each searches a subtree for about a millisecond at a time, and between
// those slices holds the one lock, under which the search and the schedule are touched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/threads.hpp"
#include "wend/strategies/ida/division.hpp"
#include "wend/strategies/ida/schedule.hpp"
#include "wend/strategies/ida/worker.hpp"

namespace wend::detail {

template <class Search, class H, class Schedule>
class Crew {
  using Cost = typename Search::Cost;
  using Hand = Worker<Search, H>;

 public:
  using Subtrees = Division<Search, typename Hand::Stack>;

  Crew(Search& search, const H& heuristic, std::span<const Cost> estimates, int threads,
       Schedule& schedule)
      : search_(&search),
        heuristic_(&heuristic),
        estimates_(estimates),
        schedule_(&schedule),
        workers_(static_cast<std::size_t>(threads)) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() {
    for (const auto& worker : workers_) search_->release(worker ? worker->reserved() : 0);
  }

  /// Divides an iteration on `splitter` and searches it. Gives nothing if it is left unfinished.
  std::optional<Tally<Cost>> search(Iteration<Cost> iteration, typename Hand::Stack& splitter) {
    Subtrees subtrees(*search_, splitter, estimates_, iteration);
    for (Tally<Cost> sum; subtrees.complete();) {
      schedule_->open(iteration, subtrees);
      run(subtrees, iteration.bound);
      const auto end = schedule_->close(*search_);
      if (!end) break;
      sum += end->tally;
      if (end->stragglers.empty()) return sum += subtrees.top();
      subtrees.narrow(splitter, end->stragglers);
    }
    return std::nullopt;
  }

  /// Searches the subtrees that the schedule gives out, until there are none, a limit stops the
  /// search, or a goal is found, which is offered.
  void run(const Subtrees& subtrees, Cost bound) {
    ended_ = false;
    finder_ = nullptr;
    started_ = search_->seconds();
    first_share_ = subtrees.size() == 0 ? 0 : schedule_->progress();
    const auto threads = std::clamp<std::size_t>(subtrees.size(), 1, workers_.size());
    run_on_threads(static_cast<int>(threads), [&](int index) {
      try {
        work(static_cast<std::size_t>(index), subtrees, bound);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        ended_ = true;
        throw;
      }
    });
    if (finder_ != nullptr) finder_->offer_solution();
  }

  /// Offers the path to the node that seemed nearest to a goal.
  void offer_nearest() {
    Hand* best = nullptr;
    for (const auto& worker : workers_) {
      if (worker && (best == nullptr || worker->nearest_estimate() < best->nearest_estimate())) {
        best = worker.get();
      }
    }
    if (best != nullptr) best->offer_nearest();
  }

 private:
  void work(std::size_t index, const Subtrees& subtrees, Cost bound) {
    if (!workers_[index]) workers_[index] = std::make_unique<Hand>(*search_, *heuristic_);
    Hand& worker = *workers_[index];
    std::uint64_t slice = 1;
    std::unique_lock lock(mutex_);
    while (const auto subtree = ended_ ? std::nullopt : schedule_->take()) {
      Tally<Cost> tally;
      for (bool fresh = true;; fresh = false) {
        if (!schedule_->tick(*search_)) ended_ = true;
        if (index == 0) report();
        await_unleased_nodes(lock);
        const std::uint64_t quota = lease(slice, worker);
        if (quota == 0) return;

        lock.unlock();
        const Stopwatch clock;
        if (fresh) worker.begin(subtrees, *subtree, estimates_, bound);
        const Advance<Cost> done = worker.advance(quota);
        slice = next_slice(slice, done.expanded == slice, clock.seconds());
        lock.lock();

        leased_ -= quota;
        search_->stats().expanded += done.expanded;
        search_->stats().generated += done.generated;
        tally += done;
        if (done.found) {
          finder_ = &worker;
          ended_ = true;
          return;
        }
        if (done.finished) break;
      }
      tally.overflowed = worker.overflowed();
      schedule_->finish(*subtree, tally);
    }
  }

  /// Others may not use all that they leased, and the node limit is not reached until they have.
  void await_unleased_nodes(std::unique_lock<std::mutex>& lock) const {
    while (leased_ > 0 && !ended_ &&
           search_->stats().expanded + leased_ >= search_->limits().max_expanded) {
      lock.unlock();
      std::this_thread::yield();
      lock.lock();
    }
  }

  /// How many nodes a worker may expand now; none once the search has ended.
  std::uint64_t lease(std::uint64_t wanted, Hand& worker) {
    const std::uint64_t promised = search_->stats().expanded + leased_;
    if (const auto limit = search_->limit_reached(promised); limit && !ended_)
      search_->stop(*limit);
    ended_ = ended_ || search_->stopped_by() || !worker.count_memory();
    if (ended_) return 0;
    const std::uint64_t quota = std::min(wanted, search_->limits().max_expanded - promised);
    leased_ += quota;
    return quota;
  }

  /// Slices start small, so that a costly problem still ends on time.
  static std::uint64_t next_slice(std::uint64_t slice, bool used_up, double seconds) {
    constexpr double longest = 0.001;
    if (seconds > longest) return (slice + 1) / 2;
    if (!used_up || seconds > longest / 4) return slice;
    return slice * 4;
  }

  void report() {
    // The first few subtrees say little about the rest.
    const double share = schedule_->progress();
    std::optional<double> left;
    if (share - first_share_ > 0.02) {
      left = (search_->seconds() - started_) * (1 - share) / (share - first_share_);
    }
    search_->report_progress(left);
  }

  Search* search_;
  const H* heuristic_;
  std::span<const Cost> estimates_;
  Schedule* schedule_;
  std::vector<std::unique_ptr<Hand>> workers_;
  std::mutex mutex_;
  std::uint64_t leased_ = 0;
  Hand* finder_ = nullptr;
  bool ended_ = false;
  double started_ = 0;
  double first_share_ = 0;
};

}  // namespace wend::detail
