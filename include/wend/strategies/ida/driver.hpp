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
#include "wend/core/lease.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/strategies/ida/batched_stack.hpp"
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

/// A stack knows the observer's type only if it has to call it, so that other searches share its
/// code.
template <class Search, class H, class P = typename Search::Problem>
using StackFor = std::conditional_t<
    runs_batched<Search, H>, BatchedStack<P, H>,
    DepthFirstStack<
        P, H, std::conditional_t<shows_nodes<Search>, typename Search::Observer, NoObserver>>>;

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
template <class P>
std::unique_ptr<TranspositionTableFor<P>> make_transposition_table(const P& problem,
                                                                   const typename P::State& start,
                                                                   IdaSettings settings,
                                                                   Lease& lease) {
  if (settings.transposition_bytes == 0) return nullptr;
  if (!has_whole_key<P>) reject("a transposition table needs states that can be hashed or ranked");
  const auto bytes = std::min(settings.transposition_bytes, lease.budget().free_bytes() / 4 * 3);
  if (!lease.take(bytes)) return nullptr;
  return std::make_unique<TranspositionTableFor<P>>(bytes, whole_key(problem, start),
                                                    settings.threads > 1);
}

/// `nullptr` for a heuristic that never has one.
template <class Search, class H>
auto bulk_stack_of([[maybe_unused]] const H& heuristic) {
  if constexpr (runs_batched<Search, H> && requires { heuristic.bulk_stack(); }) {
    return heuristic.bulk_stack();
  } else {
    return nullptr;
  }
}

/// Every cheaper path was ruled out before an iteration begins, so any goal that it finds is
/// optimal, whichever thread finds it.
template <class Search, class H>
Status deepen(Search& search, const H& heuristic, IdaSettings settings,
              Scheduler<typename Search::Cost>& scheduler) {
  using Cost = typename Search::Cost;
  using Stack = StackFor<Search, H>;

  // 1. The first bound is the least estimate of a start, unless more is known.
  Iteration<Cost> iteration{.pieces = scheduler.begin()};
  settings.threads = thread_count(settings.threads);
  if (shows_nodes<Search>) settings.threads = 1;
  if (runs_batched<Search, H>) settings.transposition_bytes = 0;
  const std::vector<Cost> estimates = estimate_starts(search, heuristic);
  if (estimates.empty()) return Status::unsolvable;
  iteration.bound =
      std::max(*std::min_element(estimates.begin(), estimates.end()), search.best().lower_bound);

  const auto& start = search.starts().front();
  Lease lease(search);
  const auto table = make_transposition_table(search.problem(), start, settings, lease);
  typename Stack::Context context{&search.problem(), &heuristic, nullptr, &start,
                                  search.max_cost(), table.get()};
  if constexpr (shows_nodes<Search>) context.observer = &search.observer();
  ParallelIteration<Stack> threads(search, settings.threads, context, scheduler,
                                   [&](auto left) { search.report_progress(left); });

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
    const auto bulk = bulk_stack_of<Search>(heuristic);
    auto [solution, counts] =
        threads.search(search.starts(), estimates, iteration, bulk, last.expanded);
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
    last_work = nodes_of_threads(bulk, last.expanded);
    is_last = iteration.bound >= search.max_cost();
    const auto most = SubtreeSplit<Stack>::pieces_within(search.free_bytes(), start);
    iteration = {last.next_bound, scheduler.next_pieces(last_work, settings.threads, most)};
  }

  if (ending == Status::unsolvable && (iteration.bound < cost_ceiling<Cost> || last.overflowed)) {
    search.drop(iteration.bound);
  }
  auto nearest = threads.take_nearest();
  search.offer_partial(std::move(nearest.actions), nearest.start);
  return ending;
}

/// IDA*, with the subtrees that the scheduler gives out. The scheduler is always told of the end,
/// so that no other process waits for this one.
template <class Search, class H>
Status ida_star(Search& search, const H& heuristic, IdaSettings settings,
                Scheduler<typename Search::Cost>& scheduler) {
  Status ending = Status::gave_up;
  WEND_DETAIL_TRY {
    ending = deepen(search, heuristic, settings, scheduler);
  } WEND_DETAIL_CATCH(const std::bad_alloc&) {
    search.stop(Status::memory_limit);
  } WEND_DETAIL_CATCH(...) {
    scheduler.abandon(std::current_exception());
    rethrow();
  }
  return scheduler.end(ending);
}

}  // namespace wend::detail
