// The outer loop of IDA*, and its one entry.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/transposition_table.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/core/revision.hpp"
#include "wend/strategies/ida/batched_stack.hpp"
#include "wend/strategies/ida/climb.hpp"
#include "wend/strategies/ida/depth_first_stack.hpp"
#include "wend/strategies/ida/parallel_iteration.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/system/error.hpp"
#include "wend/system/worker_group.hpp"

namespace wend::detail {

struct IdaSettings {
  int threads = 1;
  std::uint64_t transposition_bytes = 0;
};

template <class Search>
inline constexpr bool shows_nodes = SeesNodes<typename Search::Observer, typename Search::Problem>;

template <class Search, class H>
inline constexpr bool runs_batched = Batched<H, typename Search::Problem> && !shows_nodes<Search>;

/// A heuristic that is chosen at run time picks its stack.
template <class H, class P>
concept PicksStack = requires(const H& heuristic, StackContext<P> context, Budget& budget) {
  heuristic.make_stack(context, budget);
};

/// A stack knows the observer's type only if it has to call it, so that other searches share its
/// code.
template <class Search, class H, class P = typename Search::Problem>
std::unique_ptr<ThreadStack<StepOf<P>>> make_stack(Search& search, const H& heuristic,
                                                   const StackContext<P>& context, Budget& budget) {
  if constexpr (shows_nodes<Search>) {
    using Stack = DepthFirstStack<P, H, typename Search::Observer>;
    return std::make_unique<Stack>(context, heuristic, budget, &search.observer());
  } else if constexpr (PicksStack<H, P>) {
    return heuristic.make_stack(context, budget);
  } else if constexpr (Batched<H, P>) {
    return std::make_unique<BatchedStack<P, H>>(search.problem(), search.starts(), heuristic,
                                                budget);
  } else {
    return std::make_unique<DepthFirstStack<P, H>>(context, heuristic, budget);
  }
}

/// Null if there is no device.
template <class Search, class H, class P = typename Search::Problem>
std::unique_ptr<DeviceStack<StepOf<P>>> make_device_stack([[maybe_unused]] const Search& search,
                                                          [[maybe_unused]] const H& heuristic) {
  if constexpr (!shows_nodes<Search> && requires { heuristic.device_stack(search.starts()); }) {
    return heuristic.device_stack(search.starts());
  } else {
    return nullptr;
  }
}

/// The heuristic's value for each start; a dead end's for one that is known to be hopeless.
template <class Search, class H>
std::vector<typename Search::Cost> estimate_starts(const Search& search, const H& heuristic) {
  using Cost = typename Search::Cost;
  std::vector<Cost> estimates;
  for (const auto& start : search.starts()) {
    const bool hopeless = is_hopeless(search.problem(), start);
    estimates.push_back(hopeless ? cost_ceiling<Cost> : checked_estimate<Cost>(heuristic(start)));
  }
  return estimates;
}

/// Null if none is asked for. It takes at most three quarters of the memory that is free.
template <class Search, class P = typename Search::Problem>
std::unique_ptr<TranspositionTableFor<P>> make_transposition_table(Search& search,
                                                                   IdaSettings settings) {
  if (settings.transposition_bytes == 0) return nullptr;
  if (!has_whole_key<P>) reject("a transposition table needs states that can be hashed or ranked");
  const auto bytes = std::min(settings.transposition_bytes, search.free_bytes() / 4 * 3);
  return std::make_unique<TranspositionTableFor<P>>(
      search, bytes, whole_key(search.problem(), search.starts().front()), settings.threads > 1);
}

/// Offers the way to the node that seemed nearest to a goal. No iteration passes `max_cost`, so
/// where that ended the search the iterations may have stayed far short of it, or never begun.
template <class Search, class H, class Step>
void offer_nearest(Search& search, const H& heuristic, ThreadStack<Step>* nearest,
                   std::optional<std::size_t> start_to_climb_from) {
  using Cost = typename Search::Cost;
  if (search.best()) return;
  auto path = nearest != nullptr ? nearest->take_nearest() : typename Step::Path{};
  if (start_to_climb_from) {
    auto [climbed, estimate] = climb(search, heuristic, *start_to_climb_from);
    if (estimate < (nearest != nullptr ? nearest->nearest_estimate() : cost_ceiling<Cost>)) {
      path = std::move(climbed);
    }
  }
  search.offer_partial(std::move(path.actions), path.start);
}

/// Every cheaper path was ruled out before an iteration begins, so any goal that it finds is
/// optimal, whichever thread finds it.
template <class Search, class H>
Status deepen(Search& search, const H& heuristic, IdaSettings settings,
              Scheduler<typename Search::Cost>& scheduler) {
  using P = typename Search::Problem;
  using Cost = typename Search::Cost;

  // 1. The first bound is the least estimate of a start, unless more is known.
  Iteration<Cost> iteration{.pieces = scheduler.begin()};
  settings.threads = thread_count(settings.threads);
  if (shows_nodes<Search>) settings.threads = 1;
  if (runs_batched<Search, H>) settings.transposition_bytes = 0;
  const std::vector<Cost> estimates = estimate_starts(search, heuristic);
  if (estimates.empty()) return Status::unsolvable;
  const auto least = std::min_element(estimates.begin(), estimates.end());
  iteration.bound = std::max(*least, search.best().lower_bound);

  const auto table = make_transposition_table(search, settings);
  const StackContext<P> context{&search.problem(), search.starts(), search.max_cost(), table.get()};
  ParallelIteration<StepOf<P>> threads(
      search, settings.threads,
      [&](Budget& budget) { return make_stack(search, heuristic, context, budget); }, scheduler,
      [&](std::optional<double> left) { search.report_progress(left); });

  const auto& start = search.starts().front();
  const std::size_t state_bytes = heap_bytes(start) + hidden_heap_bytes(start);
  IterationCounts<Cost> last;
  std::uint64_t last_work = 0;  // What is done between iterations is in proportion to it.
  Status ending = Status::unsolvable;
  for (bool is_last = false; iteration.bound < cost_ceiling<Cost>;) {
    // 2. No solution is cheaper than the bound. One from elsewhere spares the longest iteration.
    search.check_claims();
    search.raise_bound(iteration.bound);
    const bool is_too_dear = is_last || !ties_with(iteration.bound, search.max_cost());
    if constexpr (requires { heuristic.look_ahead(search, last_work); }) {
      if (!search.best().optimal && !is_too_dear) heuristic.look_ahead(search, last_work);
    }
    if (search.best().optimal) return Status::solved;
    if (is_too_dear) break;

    // 3. Search every path within the bound.
    const auto device = make_device_stack(search, heuristic);
    auto [solution, counts] = threads.search(estimates, iteration, device.get(), last.expanded);
    if (solution) {
      search.offer(std::move(solution->actions), solution->cost, solution->start);
      search.raise_bound(solution->cost);
      return Status::solved;
    }
    if (!counts) {
      ending = Status::gave_up;
      break;
    }

    // 4. The next bound is the least total that passed this one.
    last = *counts;
    last_work = device ? device->nodes_of_a_core(last.expanded) : last.expanded;
    is_last = iteration.bound >= search.max_cost();
    const auto most = SubtreeSplit<StepOf<P>>::pieces_within(search.free_bytes(), state_bytes);
    iteration = {last.next_bound, scheduler.next_pieces(last_work, settings.threads, most)};
  }

  const bool is_cut_off = ending == Status::unsolvable && iteration.bound < cost_ceiling<Cost>;
  if (is_cut_off || (ending == Status::unsolvable && last.overflowed)) search.drop(iteration.bound);
  const auto best_start = static_cast<std::size_t>(least - estimates.begin());
  offer_nearest(search, heuristic, threads.nearest(),
                is_cut_off ? std::optional(best_start) : std::nullopt);
  return ending;
}

/// IDA*, with the subtrees that the scheduler gives out. The scheduler is always told of the end,
/// so that no other process waits for this one.
template <class Search, class H>
Status ida_star(Search& search, const H& heuristic, IdaSettings settings,
                Scheduler<typename Search::Cost>& scheduler) {
  Status ending = Status::gave_up;
  WEND_DETAIL_TRY {
    ending = deepen(search, up_to_date(heuristic, search.problem()), settings, scheduler);
  } WEND_DETAIL_CATCH(const std::bad_alloc&) {
    search.stop(Status::memory_limit);
  } WEND_DETAIL_CATCH(...) {
    scheduler.abandon(std::current_exception());
    rethrow();
  }
  return scheduler.end(ending);
}

}  // namespace wend::detail
