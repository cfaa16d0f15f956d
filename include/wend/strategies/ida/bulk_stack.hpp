// How a heuristic hands the large iterations of IDA* to a device such as a GPU, which needs many
// subtrees at once to be busy. Such a heuristic has a member `bulk_stack()`, which is called for
// each iteration and may give null.
//
// The device is then the process's only worker: a core that began a large subtree would keep it
// waiting for longer than all the cores had saved it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/replay.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/ida/step.hpp"
#include "wend/system/error.hpp"
#include "wend/system/stopwatch.hpp"

namespace wend::detail {

/// Searches a batch of subtrees as one. Every action costs 1. Throws `DeviceError`.
template <class P>
class BulkStack {
 public:
  using Cost = typename P::Cost;
  using Path = FoundPath<typename P::Action, Cost>;

  BulkStack() = default;
  BulkStack(const BulkStack&) = delete;
  BulkStack& operator=(const BulkStack&) = delete;
  virtual ~BulkStack() = default;

  /// An iteration stays on the threads if the one before it expanded fewer nodes.
  [[nodiscard]] virtual std::uint64_t least_nodes() const = 0;
  /// Drops whatever is left of the round before. Gives the most subtrees that a batch may have.
  virtual std::size_t begin_round(std::span<const typename P::State> starts, Cost bound) = 0;
  /// Begins a batch with the nodes that these paths lead to, which are within the bound.
  virtual void reset(std::vector<Path> roots) = 0;
  /// Expands up to so many nodes, and takes a few milliseconds at most.
  virtual Advance<Cost> advance(std::uint64_t quota) = 0;
  /// Once `advance` has found a goal.
  virtual Path solution() = 0;
};

/// About the nodes that a core would expand in the time that an iteration of so many took. The
/// device waits while the threads split the next, so that is what the split is sized by.
template <class BulkPointer>
std::uint64_t nodes_of_threads([[maybe_unused]] const BulkPointer& bulk, std::uint64_t expanded) {
  if constexpr (!std::is_null_pointer_v<BulkPointer>) {
    constexpr std::uint64_t device_in_cores = 256;
    if (bulk) return std::max(std::min(expanded, bulk->least_nodes()), expanded / device_in_cores);
  }
  return expanded;
}

/// Searches the subtrees of one round on a `BulkStack`. A batch's subtrees are reported finished
/// together, as one may have left a duplicate node to another.
template <class P, class Split>
class BulkWorker {
  using Cost = typename P::Cost;
  using Path = typename BulkStack<P>::Path;

 public:
  BulkWorker(BulkStack<P>& stack, const Split& subtrees, Scheduler<Cost>& scheduler,
             SharedBudget& shared, WorkerBudget& budget)
      : stack_(stack),
        subtrees_(subtrees),
        scheduler_(scheduler),
        shared_(shared),
        budget_(budget) {}

  /// A solution has been replayed.
  std::optional<Path> run(const P& problem, std::span<const typename P::State> starts) {
    const std::size_t most = stack_.begin_round(starts, subtrees_.round().iteration.bound);
    for (std::size_t size = std::min(first_size, most);;) {
      const std::vector<std::size_t> batch = take(size);
      if (batch.empty()) return std::nullopt;
      const Stopwatch clock;
      stack_.reset(roots_of(batch));
      if (search(batch)) return checked(problem, starts, stack_.solution());
      if (clock.seconds() < batch_seconds / 2) size = std::min(2 * size, most);
      if (clock.seconds() > batch_seconds * 2) size = (size + 1) / 2;
    }
  }

 private:
  static constexpr std::size_t first_size = 32;
  /// Long beside the time to fill and drain the device, and short as work to lose at an interrupt.
  static constexpr double batch_seconds = 0.2;

  std::vector<std::size_t> take(std::size_t most) {
    const auto lock = shared_.lock();
    return budget_.stopped() ? std::vector<std::size_t>() : scheduler_.take_several(most);
  }

  [[nodiscard]] std::vector<Path> roots_of(std::span<const std::size_t> batch) const {
    std::vector<Path> paths;
    Root<typename P::State, Step<typename P::Action, Cost>> root;
    for (const std::size_t subtree : batch) {
      subtrees_.find_root(subtree, root);
      Path& path = paths.emplace_back();
      path.start = root.start;
      for (const auto* step : root.steps) path.actions.push_back(step->action);
    }
    return paths;
  }

  /// Whether it found a goal.
  bool search(std::span<const std::size_t> batch) {
    constexpr std::uint64_t slice = std::uint64_t{1} << 30;
    IterationCounts<Cost> counts;
    while (const std::uint64_t quota = budget_.request(1, slice)) {
      const Advance<Cost> done = stack_.advance(quota);
      budget_.count(done.expanded, done.generated);
      counts += done;

      const auto lock = shared_.lock(budget_);
      if (done.finished) {
        // Schedulers keep only the sum of the counts, so the first subtree carries them all.
        for (const std::size_t one : batch) scheduler_.finish(one, std::exchange(counts, {}));
      }
      if (done.found || !scheduler_.poll()) shared_.halt();
      if (done.found || done.finished) return done.found;
    }
    return false;
  }

  [[nodiscard]] Path checked(const P& problem, std::span<const typename P::State> starts,
                             Path path) const {
    typename P::State state = starts[path.start];
    path.cost = static_cast<Cost>(path.actions.size());
    bool holds = path.cost <= subtrees_.round().iteration.bound;
    for (const auto& action : path.actions) holds = holds && try_apply(problem, state, action);
    if (!holds || !problem.is_goal(state)) fail(DeviceError("the device's solution is wrong"));
    return path;
  }

  BulkStack<P>& stack_;
  const Split& subtrees_;
  Scheduler<Cost>& scheduler_;
  SharedBudget& shared_;
  WorkerBudget& budget_;
};

}  // namespace wend::detail
