// One iteration of IDA* on any number of threads. Each searches a subtree for about a millisecond
// at a time, and between those slices holds the one lock, under which the scheduler is called.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/strategies/ida/bulk_stack.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/ida/step.hpp"
#include "wend/strategies/ida/subtree_split.hpp"
#include "wend/system/stopwatch.hpp"

namespace wend::detail {

/// Keeps a `Stack` for each thread, from one iteration to the next.
template <class Stack>
class ParallelIteration {
  using State = typename Stack::Problem::State;
  using Action = typename Stack::Problem::Action;
  using Cost = typename Stack::Problem::Cost;
  using Split = SubtreeSplit<Stack>;
  using Bulk = BulkStack<typename Stack::Problem>;

 public:
  /// One of the two, or neither if the iteration was left unfinished.
  struct Outcome {
    std::optional<FoundPath<Action, Cost>> solution{};
    std::optional<IterationCounts<Cost>> counts{};
  };

  /// `report(seconds_left)` is called often, on the calling thread.
  ParallelIteration(Budget& budget, int threads, const typename Stack::Context& context,
                    Scheduler<Cost>& scheduler, std::function<void(std::optional<double>)> report)
      : shared_(budget, threads, [this, report = std::move(report)] { report(seconds_left()); }),
        context_(context),
        scheduler_(&scheduler),
        stacks_(static_cast<std::size_t>(shared_.threads())) {}

  /// `estimates` are those of the starts. A large iteration goes to `bulk`, unless that is null or
  /// `nullptr`; `last_expanded` is 0 where no iteration came before.
  template <class BulkPointer>
  Outcome search(std::span<const State> starts, std::span<const Cost> estimates,
                 Iteration<Cost> iteration, const BulkPointer& bulk, std::uint64_t last_expanded) {
    Split subtrees(shared_.whole(), starts, estimates, iteration);
    for (IterationCounts<Cost> counts;;) {
      // 1. Split the tree.
      SplitEnd split = SplitEnd::stopped;
      opened_at_.reset();
      shared_.run(1, [&](WorkerBudget& own) { split = subtrees.split(stack_of(own), own); });
      if (split == SplitEnd::found_goal) return {stacks_[0]->take_solution()};
      if (split == SplitEnd::stopped || shared_.whole().stopped_by()) return {};

      // 2. Search the subtrees that the scheduler gives out.
      bool is_searched = false;
      if constexpr (!std::is_null_pointer_v<BulkPointer>) {
        is_searched = bulk && is_large(subtrees, last_expanded, bulk->least_nodes());
        if (auto found = is_searched ? search_in_bulk(*bulk, starts, subtrees) : std::nullopt) {
          return {std::move(found)};
        }
      }
      if (!is_searched) {
        open(subtrees.round());
        shared_.run(subtrees.round().subtrees, [&](WorkerBudget& own) { work(own, subtrees); });
        if (finder_ != nullptr) return {finder_->take_solution()};
      }

      // 3. Add up what all processes found, and go round again for the subtrees that were given up.
      const auto end = scheduler_->close();
      if (!end) return {};
      counts += end->counts;
      if (end->stragglers.empty()) return {.counts = counts += subtrees.round().above};
      subtrees.narrow(end->stragglers);
    }
  }

  /// The way to the node that seemed nearest to a goal.
  FoundPath<Action, Cost> take_nearest() {
    Stack* best = nullptr;
    for (const auto& stack : stacks_) {
      if (stack && (best == nullptr || stack->nearest_estimate() < best->nearest_estimate())) {
        best = stack.get();
      }
    }
    return best != nullptr ? best->take_nearest() : FoundPath<Action, Cost>{};
  }

 private:
  Stack& stack_of(WorkerBudget& budget) {
    auto& stack = stacks_[budget.index()];
    if (!stack) stack = std::make_unique<Stack>(context_, budget);
    return *stack;
  }

  void open(const Round<Cost>& round) {
    scheduler_->open(round);
    if (context_.table != nullptr) context_.table->begin_round();
    finder_ = nullptr;
    opened_at_ = shared_.whole().seconds();
    share_at_open_ = scheduler_->progress();
  }

  /// A first iteration may be of any size, as after a checkpoint. So one thread tries it for some
  /// milliseconds, and neither that work nor what it finds is kept.
  bool is_large(const Split& subtrees, std::uint64_t last_expanded, std::uint64_t least) {
    if (last_expanded > 0) return last_expanded >= least;
    Root<State, typename Stack::Step> root;
    std::uint64_t left = least / 4 + 1;
    for (std::size_t subtree = 0; subtree < subtrees.round().subtrees && left > 0; ++subtree) {
      subtrees.find_root(subtree, root);
      stacks_[0]->reset(root, subtrees.round().iteration.bound);
      left -= stacks_[0]->advance(left).expanded;
    }
    return left == 0;
  }

  std::optional<FoundPath<Action, Cost>> search_in_bulk(Bulk& bulk, std::span<const State> starts,
                                                        const Split& subtrees) {
    std::optional<FoundPath<Action, Cost>> found;
    open(subtrees.round());
    shared_.run(1, [&](WorkerBudget& own) {
      found = BulkWorker(bulk, subtrees, *scheduler_, shared_, own).run(*context_.problem, starts);
    });
    return found;
  }

  void work(WorkerBudget& budget, const Split& subtrees) {
    Stack& stack = stack_of(budget);
    Root<State, typename Stack::Step> root;
    std::uint64_t slice = 1;
    while (const auto subtree = take(budget)) {
      subtrees.find_root(*subtree, root);
      stack.reset(root, subtrees.round().iteration.bound);
      IterationCounts<Cost> counts;
      for (bool finished = false; !finished;) {
        const std::uint64_t quota = budget.request(1, slice);
        if (quota == 0) return;
        const Stopwatch clock;
        const auto done = stack.advance(quota);
        slice = next_slice(slice, done.expanded == slice, clock.seconds());
        budget.count(done.expanded, done.generated);
        counts += done;
        counts.overflowed = stack.overflowed();
        finished = done.finished;

        const auto lock = shared_.lock(budget);
        if (done.found) finder_ = &stack;
        if (finished) scheduler_->finish(*subtree, counts);
        if (done.found || !scheduler_->poll()) return shared_.halt();
      }
    }
  }

  std::optional<std::size_t> take(WorkerBudget& budget) {
    const auto lock = shared_.lock();
    return budget.stopped() ? std::nullopt : scheduler_->take();
  }

  /// Slices start small, so that a costly problem still ends on time.
  static std::uint64_t next_slice(std::uint64_t slice, bool used_up, double seconds) {
    constexpr double longest = 0.001;
    if (seconds > longest) return (slice + 1) / 2;
    return !used_up || seconds > longest / 4 ? slice : 4 * slice;
  }

  [[nodiscard]] std::optional<double> seconds_left() const {
    constexpr double least_share = 0.02;  // The first few subtrees say little about the rest.
    if (!opened_at_) return std::nullopt;
    const double share = scheduler_->progress();
    if (share - share_at_open_ <= least_share) return std::nullopt;
    return (shared_.whole().seconds() - *opened_at_) * (1 - share) / (share - share_at_open_);
  }

  SharedBudget shared_;
  typename Stack::Context context_;
  Scheduler<Cost>* scheduler_;
  std::vector<std::unique_ptr<Stack>> stacks_;
  Stack* finder_ = nullptr;
  std::optional<double> opened_at_;
  double share_at_open_ = 0;
};

}  // namespace wend::detail
