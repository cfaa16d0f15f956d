// A search that is run a slice at a time, as a game loop needs. It does the same work, and ends
// with the same result, as `solve`.
//
//   auto search = wend::start_search(problem, start, wend::AStar{heuristic});
//   while (!search.advance_for(0.002)) draw(search.result().partial);
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/stepping/run.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

template <class Action, class Cost>
class Slices {
 public:
  Slices() = default;
  Slices(const Slices&) = delete;
  Slices& operator=(const Slices&) = delete;
  virtual ~Slices() = default;

  virtual void advance(std::uint64_t expansions, std::optional<double> seconds) = 0;
  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual Result<Action, Cost> result() const = 0;
};

/// `HeldProblem` and `HeldObserver` are references, or values to own.
template <class HeldProblem, class Strategy, class HeldObserver>
class SlicesOf final : public Slices<typename std::remove_cvref_t<HeldProblem>::Action,
                                     typename std::remove_cvref_t<HeldProblem>::Cost> {
  using P = std::remove_cvref_t<HeldProblem>;
  using Search = wend::Search<P, std::remove_reference_t<HeldObserver>>;

 public:
  SlicesOf(HeldProblem&& problem, std::span<const typename P::State> starts, Strategy strategy,
           Limits limits, HeldObserver&& observer)
      : problem_(std::forward<HeldProblem>(problem)),
        starts_(starts.begin(), starts.end()),
        strategy_(std::move(strategy)),
        observer_(std::forward<HeldObserver>(observer)),
        search_(problem_, starts_, std::move(limits), observer_) {
    if (all_starts_hopeless(search_)) end(Status::unsolvable);
  }

  void advance(std::uint64_t expansions, std::optional<double> seconds) override {
    if (done()) return;
    search_.resume_at(seconds_);
    WEND_DETAIL_TRY {
      if (const auto ending = run_slice(expansions, seconds)) end(*ending);
    } WEND_DETAIL_CATCH(const std::bad_alloc&) {
      abandon(Status::memory_limit);
    } WEND_DETAIL_CATCH(...) {
      abandon(Status::cancelled);  // Half an expansion is lost, so going on could be wrong.
      rethrow();
    }
    seconds_ = search_.seconds();
  }

  [[nodiscard]] bool done() const override { return final_.has_value(); }

  [[nodiscard]] ResultOf<P> result() const override {
    if (final_) return *final_;
    Search stopped = search_;
    stopped.resume_at(seconds_);
    stopped.stop(Status::unfinished);
    if (running_) Runs::offer_partial(stopped, running_->run);
    ResultOf<P> result = std::move(stopped).finish(Status::gave_up);
    if (result.stopped_by == Status::unfinished) result.stopped_by.reset();
    return result;
  }

 private:
  /// Lets a run, which cannot move, be made in place.
  struct Running {
    Running(Search& search, const Strategy& strategy) : run(Runs::begin(search, strategy)) {}
    decltype(Runs::begin(std::declval<Search&>(), std::declval<const Strategy&>())) run;
  };

  std::optional<Status> run_slice(std::uint64_t expansions, std::optional<double> seconds) {
    if (!running_) running_ = std::make_unique<Running>(search_, strategy_);
    const std::uint64_t before = search_.stats().expanded;
    while (search_.stats().expanded - before < expansions) {
      if (const auto ending = running_->run.step()) {
        if (search_.stopped_by()) Runs::offer_partial(search_, running_->run);
        return ending;
      }
      if (seconds && !(search_.seconds() - seconds_ < *seconds)) break;
    }
    return std::nullopt;
  }

  void end(Status ending) {
    running_.reset();
    final_ = std::move(search_).finish(ending);
  }
  void abandon(Status reason) {
    search_.stop(reason);
    end(Status::gave_up);
  }

  HeldProblem problem_;
  std::vector<typename P::State> starts_;
  Strategy strategy_;
  HeldObserver observer_;
  Search search_;
  std::unique_ptr<Running> running_;
  std::optional<ResultOf<P>> final_;
  double seconds_ = 0;  // Spent in slices.
};

template <class P, class Strategy, class Observer>
concept Pausable = requires(Search<P, Observer>& search, const Strategy& strategy) {
  Runs::begin(search, strategy);
};

}  // namespace detail

/// Made by `start_search`. It can be moved, and its memory is freed when the search ends.
template <class Action, class Cost>
class SlicedSearch {
 public:
  explicit SlicedSearch(std::unique_ptr<detail::Slices<Action, Cost>> slices)
      : slices_(std::move(slices)) {}

  /// Expands at most so many states. True once the search has ended.
  bool advance(std::uint64_t expansions) {
    slices_->advance(expansions, std::nullopt);
    return done();
  }
  /// Searches for about so long, and makes some progress however short that is.
  bool advance_for(double seconds) {
    slices_->advance(std::numeric_limits<std::uint64_t>::max(), seconds);
    return done();
  }

  [[nodiscard]] bool done() const { return slices_->done(); }
  /// Until the end it is `unfinished`, with the bound and the partial path so far.
  [[nodiscard]] Result<Action, Cost> result() const { return slices_->result(); }

 private:
  std::unique_ptr<detail::Slices<Action, Cost>> slices_;
};

/// The limits are for the whole search, and neither the time nor the memory that is taken between
/// slices counts. A problem or an observer that is not a temporary is held by reference, and must
/// outlive the search.
template <class P, class Strategy, class Observer = detail::NoObserver>
auto start_search_from_any(P&& problem, detail::Starts<std::remove_cvref_t<P>> starts,
                           Strategy strategy, Limits limits = {}, Observer&& observer = {}) {
  using Plain = std::remove_cvref_t<P>;
  using Types = detail::TypesOf<Plain>;
  std::unique_ptr<detail::Slices<typename Types::Action, typename Types::Cost>> slices;
  if constexpr (detail::diagnose_problem<Plain>()) {
    constexpr bool pauses = detail::Pausable<Plain, Strategy, std::remove_reference_t<Observer>>;
    static_assert(pauses,
                  "wend: only Bfs, BfsTree, Bidirectional, DepthFirst, Dijkstra, AStar, "
                  "WeightedAStar and Greedy run in slices");
    if constexpr (pauses) {
      slices = std::make_unique<detail::SlicesOf<P, Strategy, Observer>>(
          std::forward<P>(problem), starts.states, std::move(strategy), std::move(limits),
          std::forward<Observer>(observer));
    }
  }
  return SlicedSearch<typename Types::Action, typename Types::Cost>(std::move(slices));
}

template <class P, class Strategy, class Observer = detail::NoObserver>
auto start_search(P&& problem, const detail::StateOf<std::remove_cvref_t<P>>& start,
                  Strategy strategy, Limits limits = {}, Observer&& observer = {}) {
  return start_search_from_any(std::forward<P>(problem), std::span(&start, 1), std::move(strategy),
                               std::move(limits), std::forward<Observer>(observer));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
