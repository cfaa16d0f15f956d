// A strategy is a value with one member:
//
//   template <class Search> wend::Status search(Search& search) const;
//
// It offers solutions and raises the bound as it goes. It returns `unsolvable` if it has ruled out
// every path that it did not offer, `solved` if it chose to end with a solution, else `gave_up`.
// `solve` makes the result from that, and from the limit that stopped the search, if one did.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/diagnose.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/core/successors.hpp"

namespace wend {

template <class P>
using ResultOf = Result<typename detail::TypesOf<P>::Action, typename detail::TypesOf<P>::Cost>;

/// One run of a strategy: the problem and its starts, and the keeping of limits, statistics,
/// observer and result, which every strategy shares.
template <class P, class O = detail::NoObserver>
class Search : public detail::Budget {
 public:
  using Problem = P;
  using Observer = O;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

  /// The problem, the starts and the observer must outlive the search.
  Search(const P& problem, std::span<const State> starts, Limits limits, O& observer)
      : Budget(std::move(limits)), problem_(&problem), starts_(starts), observer_(&observer) {}

  [[nodiscard]] const P& problem() const { return *problem_; }
  [[nodiscard]] std::span<const State> starts() const { return starts_; }
  [[nodiscard]] O& observer() const { return *observer_; }
  /// The best solution and bound so far.
  [[nodiscard]] const ResultOf<P>& best() const { return result_; }

  /// Ask before each expansion. False once a limit has been reached.
  [[nodiscard]] bool proceed() {
    if (!check_is_due()) [[likely]] {
      return true;
    }
    return check_limits();
  }

  /// Calls `visit(action, child, cost)` for each child; counts them, and tells the observer.
  /// Given the `last` action, a reversible problem skips the move back.
  template <class Visit>
  void expand(const State& state, Visit&& visit, const Action* last = nullptr) {
    count_expanded(state);
    detail::for_each_child(
        problem(), state,
        [&](const Action& action) { return !detail::undoes(problem(), action, last); },
        [&](const Action& action, const State& child, Cost cost) {
          count_generated(state, action, child);
          visit(action, child, cost);
        });
  }

  /// For a strategy that lists children by itself.
  void count_expanded([[maybe_unused]] const State& state) {
    ++stats().expanded;
    if constexpr (detail::SeesExpansions<O, P>) observer_->on_expand(state);
  }
  void count_generated([[maybe_unused]] const State& parent, [[maybe_unused]] const Action& action,
                       [[maybe_unused]] const State& child) {
    ++stats().generated;
    if constexpr (detail::SeesChildren<O, P>) observer_->on_generate(parent, action, child);
  }

  /// The sum of two costs, or nothing if `Cost` cannot hold it. A search that dropped a path for
  /// that reason ends as `cost_overflow` where it would have ended as `unsolvable`.
  [[nodiscard]] std::optional<Cost> add(Cost a, Cost b) {
    const Cost sum = detail::saturating_add(a, b);
    if (sum < detail::cost_ceiling<Cost>) [[likely]] {
      return sum;
    }
    overflowed_ = true;
    return std::nullopt;
  }

  /// Keeps a solution if it is the best so far. It leaves from `starts()[start]`.
  void offer(std::vector<Action> actions, Cost cost, std::size_t start = 0) {
    if (result_ && cost >= result_.cost) return;
    result_.status = Status::solved;
    result_.actions = std::move(actions);
    result_.partial.clear();
    result_.cost = cost;
    result_.start = start;
    settle();
    if constexpr (requires { observer_->on_solution(result_); }) {
      observer_->on_solution(std::as_const(result_));
    }
  }

  /// Keeps the path to the most promising state, unless there is a solution.
  void offer_partial(std::vector<Action> actions, std::size_t start = 0) {
    if (result_) return;
    result_.partial = std::move(actions);
    result_.start = start;
  }

  /// Records a proof that no solution costs less. A solution at the bound is optimal.
  void raise_bound(Cost bound) {
    if (result_ && bound > result_.cost) bound = result_.cost;
    if (bound <= result_.lower_bound) return;
    result_.lower_bound = bound;
    result_.optimal = result_ && bound == result_.cost;
    if constexpr (requires { observer_->on_bound(bound); }) observer_->on_bound(bound);
  }

  /// Tells the observer how the search stands, if that is due. `proceed` does so by itself.
  void report_progress([[maybe_unused]] std::optional<double> seconds_left = std::nullopt) {
    if constexpr (requires { observer_->on_progress(Progress{}); }) {
      constexpr double interval = 0.1;
      const double now = seconds();
      if (now < last_report_ + interval) return;
      last_report_ = now;
      Progress progress{stats(), static_cast<double>(result_.lower_bound), {}, seconds_left};
      progress.stats.seconds = now;
      if (result_) progress.best = static_cast<double>(result_.cost);
      observer_->on_progress(std::as_const(progress));
    }
  }

  /// The result, given what the strategy returned.
  [[nodiscard]] ResultOf<P> finish(Status ending) && {
    const bool exhausted = ending == Status::unsolvable && !stopped_by();
    if (result_) {
      if (exhausted) raise_bound(result_.cost);
    } else if (overflowed_ && !stopped_by()) {
      result_.status = Status::cost_overflow;
    } else {
      result_.status = stopped_by().value_or(exhausted ? Status::unsolvable : Status::gave_up);
    }
    if (!stopped_by()) result_.partial.clear();
    result_.stopped_by = stopped_by();
    settle();
    return std::move(result_);
  }

 private:
  [[gnu::noinline]] bool check_limits() {
    if (!check()) return false;
    if constexpr (detail::hides_heap<State>() || detail::hides_heap<Action>()) {
      if (!audit_heap()) return false;
    }
    report_progress();
    return true;
  }

  void settle() {
    if (result_ && result_.lower_bound > result_.cost) result_.lower_bound = result_.cost;
    result_.optimal = result_ && result_.lower_bound == result_.cost;
    result_.stats = stats();
    result_.stats.seconds = seconds();
  }

  const P* problem_;
  std::span<const State> starts_;
  O* observer_;
  ResultOf<P> result_;
  double last_report_ = 0;
  bool overflowed_ = false;
};

}  // namespace wend
