// One iteration of IDA* on any number of threads, or on a device. Each worker searches for about a
// millisecond at a time, and between those slices holds the one lock, under which the scheduler is
// called.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/shared_budget.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/ida/stack.hpp"
#include "wend/strategies/ida/subtree_split.hpp"
#include "wend/system/stopwatch.hpp"

namespace wend::detail {

/// Keeps a stack for each thread, from one iteration to the next.
template <class Step>
class ParallelIteration {
  using Cost = typename Step::Cost;
  using Path = typename Step::Path;
  using Split = SubtreeSplit<Step>;

 public:
  using MakeStack = std::function<std::unique_ptr<ThreadStack<Step>>(WorkerBudget&)>;

  /// One of the two, or neither if the iteration was left unfinished.
  struct Outcome {
    std::optional<Path> solution{};
    std::optional<IterationCounts<Cost>> counts{};
  };

  /// `report(seconds_left)` is called often, on the calling thread.
  ParallelIteration(Budget& budget, int threads, MakeStack make_stack, Scheduler<Cost>& scheduler,
                    std::function<void(std::optional<double>)> report)
      : report_(std::move(report)),
        shared_(budget, threads, [this] { report_(seconds_left()); }),
        make_stack_(std::move(make_stack)),
        scheduler_(&scheduler),
        stacks_(static_cast<std::size_t>(shared_.threads())) {}

  /// `estimates` are those of the starts. A large iteration goes to `device`, unless that is null;
  /// `last_expanded` is 0 where no iteration came before.
  Outcome search(std::span<const Cost> estimates, Iteration<Cost> iteration,
                 DeviceStack<Step>* device = nullptr, std::uint64_t last_expanded = 0) {
    Split subtrees(shared_.whole(), estimates, iteration);
    for (IterationCounts<Cost> counts;;) {
      // 1. Split the tree.
      SplitEnd split = SplitEnd::stopped;
      opened_at_.reset();
      ++rounds_;
      shared_.run(1, [&](WorkerBudget& own) {
        stack_of(own).begin_round(iteration.bound, rounds_);
        split = subtrees.split(stack_of(own), own);
      });
      if (split == SplitEnd::found_goal) return {stacks_[0]->take_solution()};
      if (split == SplitEnd::stopped || shared_.whole().stopped_by()) return {};

      // 2. Search the subtrees that the scheduler gives out.
      if (device != nullptr && !is_large(subtrees, last_expanded, device->least_nodes())) {
        device = nullptr;
      }
      open(subtrees.round());
      shared_.run(device != nullptr ? 1 : subtrees.round().subtrees, [&](WorkerBudget& own) {
        if (device != nullptr) return work(*device, own, subtrees);
        work(stack_of(own), own, subtrees);
      });
      if (finder_ != nullptr) return {finder_->take_solution()};

      // 3. Add up what all processes found, and go round again for the subtrees that were given up.
      const auto end = scheduler_->close();
      if (!end) return {};
      counts += end->counts;
      if (end->stragglers.empty()) return {.counts = counts += subtrees.round().above};
      subtrees.narrow(end->stragglers);
    }
  }

  /// The stack that met the node which seems nearest to a goal. Null if there is none yet.
  [[nodiscard]] ThreadStack<Step>* nearest() const {
    ThreadStack<Step>* best = nullptr;
    for (const auto& stack : stacks_) {
      if (stack && (best == nullptr || stack->nearest_estimate() < best->nearest_estimate())) {
        best = stack.get();
      }
    }
    return best;
  }

 private:
  /// The nodes that a worker asks for at a time. It starts small, so that a costly problem still
  /// ends on time.
  struct Slice {
    std::uint64_t least = 1;
    std::uint64_t nodes = least;

    void adapt(std::uint64_t expanded, double seconds) {
      constexpr double longest = 0.001;
      if (seconds > longest) nodes = std::max((nodes + 1) / 2, least);
      if (seconds < longest / 4 && expanded == nodes) nodes *= 4;
    }
  };

  ThreadStack<Step>& stack_of(WorkerBudget& budget) {
    auto& stack = stacks_[budget.index()];
    if (!stack) stack = make_stack_(budget);
    return *stack;
  }

  void open(const Round<Cost>& round) {
    scheduler_->open(round);
    finder_ = nullptr;
    opened_at_ = shared_.whole().seconds();
    share_at_open_ = scheduler_->progress();
  }

  /// A first iteration may be of any size, as after a checkpoint. So one thread tries it for some
  /// milliseconds, and neither that work nor what it finds is kept.
  bool is_large(const Split& subtrees, std::uint64_t last_expanded, std::uint64_t least) {
    if (last_expanded > 0) return last_expanded >= least;
    Root<Step> root;
    std::uint64_t left = least / 4 + 1;
    for (std::size_t subtree = 0; subtree < subtrees.round().subtrees && left > 0; ++subtree) {
      subtrees.find_root(subtree, root);
      stacks_[0]->reset({&root, 1});
      left -= stacks_[0]->advance(left).expanded;
    }
    ++rounds_;  // What the trial began, it did not finish.
    return left == 0;
  }

  /// Searches batches of subtrees until there are none, or the round has ended.
  void work(Stack<Step>& stack, WorkerBudget& budget, const Split& subtrees) {
    // Long beside the time to fill and drain a device, and short as work to lose at an interrupt.
    constexpr double batch_seconds = 0.2;
    constexpr std::size_t first_size = 32;
    const Appetite appetite = stack.begin_round(subtrees.round().iteration.bound, rounds_);
    Slice slice{appetite.least_quota};
    std::vector<Root<Step>> roots;
    for (std::size_t size = first_size;;) {
      size = std::min(size, appetite.most_subtrees);
      const std::vector<std::size_t> batch = take(budget, size);
      if (batch.empty()) return;
      const Stopwatch clock;
      roots.resize(batch.size());
      for (std::size_t i = 0; i < batch.size(); ++i) subtrees.find_root(batch[i], roots[i]);
      stack.reset(roots);
      if (!finish(stack, budget, batch, slice)) return;
      const double seconds = clock.seconds();
      if (seconds < batch_seconds / 2) size *= 2;
      if (seconds > batch_seconds * 2) size = (size + 1) / 2;
    }
  }

  std::vector<std::size_t> take(WorkerBudget& budget, std::size_t most) {
    const auto lock = shared_.lock();
    return budget.stopped() ? std::vector<std::size_t>() : scheduler_->take_several(most);
  }

  /// False if the round ended first. A batch's subtrees are reported finished together, as one may
  /// have left a duplicate node to another.
  bool finish(Stack<Step>& stack, WorkerBudget& budget, std::span<const std::size_t> batch,
              Slice& slice) {
    IterationCounts<Cost> counts;
    while (const std::uint64_t quota = budget.request(1, slice.nodes)) {
      const Stopwatch clock;
      const Advance<Cost> done = stack.advance(quota);
      slice.adapt(done.expanded, clock.seconds());
      budget.count(done.expanded, done.generated);
      counts += done;
      counts.overflowed = stack.overflowed();

      const auto lock = shared_.lock(budget);
      if (done.found) finder_ = &stack;
      if (done.finished) {
        // Schedulers keep only the sum of the counts, so the first subtree carries them all.
        for (const std::size_t one : batch) scheduler_->finish(one, std::exchange(counts, {}));
      }
      if (done.found || !scheduler_->poll()) {
        shared_.halt();
        return false;
      }
      if (done.finished) return true;
    }
    return false;
  }

  [[nodiscard]] std::optional<double> seconds_left() const {
    constexpr double least_share = 0.02;  // The first few subtrees say little about the rest.
    if (!opened_at_) return std::nullopt;
    const double share = scheduler_->progress();
    if (share - share_at_open_ <= least_share) return std::nullopt;
    return (shared_.whole().seconds() - *opened_at_) * (1 - share) / (share - share_at_open_);
  }

  std::function<void(std::optional<double>)> report_;
  SharedBudget shared_;
  MakeStack make_stack_;
  Scheduler<Cost>* scheduler_;
  std::vector<std::unique_ptr<ThreadStack<Step>>> stacks_;
  Stack<Step>* finder_ = nullptr;
  std::uint32_t rounds_ = 0;
  std::optional<double> opened_at_;
  double share_at_open_ = 0;
};

}  // namespace wend::detail
