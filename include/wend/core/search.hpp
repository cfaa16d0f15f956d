// A strategy is a value with one member:
//
//   template <class Search> wend::Status search(Search& search) const;
//
// It offers solutions and raises the bound as it goes. It returns `unsolvable` if it has ruled out
// every path that it did not offer, `solved` if it chose to end with a solution, else `gave_up`.
// `solve` makes the result from that, and from the limit that stopped the search, if one did.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/budget.hpp"
#include "wend/core/claim_check.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/diagnose.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/result.hpp"
#include "wend/core/successors.hpp"
#include "wend/system/error.hpp"

namespace wend {
namespace detail {

/// Whether the user has set a `max_cost` that some `Cost` passes.
template <class Search>
bool has_cost_limit(const Search& search) {
  return search.limits().max_cost < static_cast<long double>(cost_ceiling<typename Search::Cost>);
}

/// Drops the paths that cost `least` or more, if that passes the limit.
template <class Search>
[[nodiscard]] bool drop_if_too_dear(Search& search, typename Search::Cost least) {
  if (least <= search.max_cost()) return false;
  search.drop(least);
  return true;
}

/// Whether a bound passes the limit by more than the rounding of its sum can explain.
template <class Search>
[[nodiscard]] bool is_surely_too_dear(const Search& search, typename Search::Cost bound) {
  return bound > with_slack(search.max_cost());
}

/// Memory that the system refuses ends a search as the memory limit does.
template <class Work>
void run_work(Budget& search, const Work& work) {
  WEND_DETAIL_TRY {
    work();
  } WEND_DETAIL_CATCH(const std::bad_alloc&) {
    search.stop(Status::memory_limit);
  }
}

template <class Search, class Strategy>
Status run_strategy(Search& search, const Strategy& strategy) {
  Status ending = Status::gave_up;
  run_work(search, [&] { ending = strategy.search(search); });
  return ending;
}

}  // namespace detail

template <class P>
using ResultOf = Result<typename detail::TypesOf<P>::Action, typename detail::TypesOf<P>::Cost>;

/// One search: the problem and its starts, and the keeping of limits, statistics,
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
      : Budget(std::move(limits), reports_progress),
        problem_(&problem),
        starts_(starts),
        observer_(&observer),
        max_cost_(greatest_cost_within(this->limits().max_cost)) {}

  [[nodiscard]] const P& problem() const { return *problem_; }
  [[nodiscard]] std::span<const State> starts() const { return starts_; }
  /// What it costs to begin at `starts()[start]`.
  [[nodiscard]] Cost start_cost(std::size_t start) const {
    return start_costs_.empty() ? Cost{0} : start_costs_[start];
  }
  void set_start_costs(std::span<const Cost> costs) { start_costs_ = costs; }
  [[nodiscard]] O& observer() const { return *observer_; }
  /// The best solution and bound so far.
  [[nodiscard]] const ResultOf<P>& best() const { return result_; }

  /// Ask before each expansion. False once a limit has been reached.
  [[nodiscard]] bool proceed() {
    if (!Budget::proceed()) return false;
    if (reports_progress && stats().seconds >= next_report_) report_progress();
    return true;
  }

  /// Calls `visit(action, child, cost)` for each child; counts them, and tells the observer.
  /// Given the `last` action, a reversible problem skips the move back.
  template <class Visit>
  void expand(const State& state, Visit&& visit, const Action* last = nullptr) {
    note_expanded(state);
    detail::for_each_child(
        problem(), state,
        [&](const Action& action) { return !detail::undoes(problem(), action, last); },
        [&](const Action& action, const State& child, Cost cost) {
          count_generated(state, action, child);
          visit(action, child, cost);
        });
    claims_.at_expansion(*this, problem(),
                         state);  // Before the loop, it would cost the loop registers.
  }

  /// For a strategy that lists children by itself.
  void count_expanded(const State& state) {
    claims_.at_expansion(*this, problem(), state);
    note_expanded(state);
  }
  void count_generated([[maybe_unused]] const State& parent, [[maybe_unused]] const Action& action,
                       [[maybe_unused]] const State& child) {
    ++stats().generated;
    if constexpr (detail::SeesChildren<O, P>) observer_->on_generate(parent, action, child);
  }

  /// Tries the problem's optional members, if that is due, and throws `Error` for a slip. Counting
  /// an expansion and ending the search do so too; a strategy that counts by itself, and that a
  /// slip could keep from ending, calls this between its rounds.
  void check_claims(Status ending = Status::unfinished) {
    if (may_look()) claims_.from_starts(*this, problem(), starts_, found_nothing(ending));
  }
  /// The same from a state that is about to be expanded, for a strategy that hashes states.
  void check_claims_near(const State& state) { claims_.at_expansion(*this, problem(), state); }
  /// Has those checks try the hash of a whole state too, beside any rank or packed form.
  void rely_on_state_hash() { claims_.rely_on_state_hash(); }
  /// The check for a strategy that has gone backwards, at its end. `parents(state, visit)` calls
  /// `visit(parent, cost)`.
  template <detail::ParentSource source, class Parents>
  void check_way_back(const Parents& parents, Status ending) const {
    if (!may_look()) return;
    claims_.template way_back<source>(*this, problem(), starts_, parents, found_nothing(ending));
  }

  /// The greatest cost that is within the limit, and that `Cost` can hold.
  [[nodiscard]] Cost max_cost() const { return max_cost_; }

  /// The sum of two costs, or nothing if it passes `max_cost()`. A search that dropped a path for
  /// that reason ends as `cost_limit` or `cost_overflow` where it would have ended as `unsolvable`.
  [[nodiscard]] std::optional<Cost> add(Cost a, Cost b) {
    const Cost sum = detail::saturating_add(a, b);
    if (sum <= max_cost_) [[likely]] {
      return sum;
    }
    drop(sum);
    return std::nullopt;
  }

  /// Notes that a path was dropped because its solutions cost `least` or more, which passes
  /// `max_cost()`.
  void drop(Cost least) { least_dropped_ = std::min(least_dropped_.value_or(least), least); }

  /// Keeps a solution if it is the best so far, and within `max_cost()`. It leaves
  /// from `starts()[start]`.
  void offer(std::vector<Action> actions, Cost cost, std::size_t start = 0) {
    if (cost > max_cost_) return drop(cost);
    if (result_ && cost >= result_.cost) return;
    result_.status = Status::solved;
    result_.actions = std::move(actions);
    result_.partial.clear();
    result_.cost = cost;
    result_.start = start;
    if (result_.lower_bound > detail::with_slack(cost)) withdraw_bound();
    settle();
    if constexpr (requires { observer_->on_solution(result_); }) {
      result_.stats.seconds = seconds();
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
    if constexpr (!requires { observer_->on_bound(bound); }) {
      if (!result_) {  // A* calls this for every node, and no branch could predict a rise.
        result_.lower_bound = std::max(result_.lower_bound, bound);
        return;
      }
    }
    if (result_ && bound > detail::with_slack(result_.cost)) withdraw_bound();
    if (is_disproved_) return;
    if (result_ && bound > result_.cost) bound = result_.cost;
    if (bound <= result_.lower_bound) return;
    result_.lower_bound = bound;
    result_.optimal = result_ && bound == result_.cost;
    if constexpr (requires { observer_->on_bound(bound); }) observer_->on_bound(bound);
  }

  /// For a heuristic that a solution has shown to overestimate: the stage proves no bound.
  void withdraw_bound() {
    is_disproved_ = true;
    result_.lower_bound = 0;
    result_.optimal = result_ && result_.cost == 0;
  }

  /// Whether the problem may have changed since the search began, without a `revision()` to tell.
  [[nodiscard]] bool may_have_changed() const { return may_have_changed_; }
  void doubt_problem() { may_have_changed_ = true; }
  /// Ends the search as `problem_changed`, whatever else has stopped it, and forgets what it found.
  void give_up_changed() {
    has_changed_ = true;
    stop(Status::problem_changed);
  }

  /// Tells the observer how the search stands, if that is due. `proceed` does so by itself.
  void report_progress([[maybe_unused]] std::optional<double> seconds_left = std::nullopt) {
    if constexpr (reports_progress) {
      const double now = seconds();
      if (now < next_report_) return;
      next_report_ = now + report_interval;
      Progress progress{stats(), static_cast<double>(result_.lower_bound), {}, seconds_left};
      progress.stats.seconds = now;
      if (result_) progress.best = static_cast<double>(result_.cost);
      observer_->on_progress(std::as_const(progress));
    }
  }

  /// Whether another stage could add anything: nothing is proved, and no limit has been reached.
  [[nodiscard]] bool is_open() const { return !result_.optimal && !exhausted_ && !stopped_by(); }

  /// Runs a strategy as one stage of this search, unless it `is_open` no longer. The stage begins
  /// with the best solution and bound so far. Gives what the strategy returned, or `gave_up` if it
  /// was stopped.
  template <class Strategy>
  Status run(const Strategy& strategy, Allowance allowance = {}) {
    if (is_open()) {
      is_disproved_ = false;
      const detail::NarrowedLimits narrowed(*this, allowance);
      const Status ending = detail::run_strategy(*this, strategy);
      conclude(ending);
      if (!stopped_by()) return ending;
    }
    if (exhausted_) return Status::unsolvable;
    return result_.optimal ? Status::solved : Status::gave_up;
  }

  /// As `run`, on another form of this problem: one with the same actions at the same costs, and
  /// the same starts in the same order, whose states are of another type, say.
  template <class Other, class OtherObserver, class Strategy>
  Status run_on(const Other& problem, std::span<const typename Other::State> starts,
                OtherObserver& observer, const Strategy& strategy, Allowance allowance = {}) {
    Search<Other, OtherObserver> other(problem, starts, limits(), observer);
    other.take_over(*this);
    WEND_DETAIL_TRY {
      const Status ending = other.run(strategy, allowance);
      take_over(other);
      return ending;
    } WEND_DETAIL_CATCH(...) {
      take_over(other);
      detail::rethrow();
    }
  }

  /// The result, given what the strategy returned.
  [[nodiscard]] ResultOf<P> finish(Status ending) && {
    conclude(ending);
    if (!result_) result_.status = status_without_solution();
    result_.stopped_by = stopped_by();
    if (has_changed_)
      result_ = {.status = Status::problem_changed, .stopped_by = Status::problem_changed};
    settle();
    result_.stats.seconds = seconds();
    return std::move(result_);
  }

 private:
  template <class, class>
  friend class Search;

  static constexpr bool reports_progress = requires(O& o) { o.on_progress(Progress{}); };
  static constexpr double report_interval = 0.1;

  static Cost greatest_cost_within(long double limit) {
    constexpr Cost ceiling = detail::cost_ceiling<Cost>;
    if (limit < static_cast<long double>(ceiling)) return static_cast<Cost>(limit);
    if constexpr (std::is_floating_point_v<Cost>) {
      return ceiling * (1 - std::numeric_limits<Cost>::epsilon() / 2);
    } else {
      return static_cast<Cost>(ceiling - 1);
    }
  }

  void note_expanded([[maybe_unused]] const State& state) {
    ++stats().expanded;
    if constexpr (detail::SeesExpansions<O, P>) observer_->on_expand(state);
  }

  /// Any other limit leaves no time or memory for a look at the problem's claims.
  [[nodiscard]] bool may_look() const {
    return !stopped_by() || stopped_by() == Status::node_limit;
  }
  [[nodiscard]] bool found_nothing(Status ending) const {
    return ending == Status::unsolvable && !stopped_by() && !result_;
  }

  /// Draws what follows from a strategy's ruling out every path that it did not offer or drop.
  void conclude(Status ending) {
    check_claims(ending);
    if (ending != Status::unsolvable || stopped_by()) return;
    exhausted_ = true;
    if (result_) {
      raise_bound(result_.cost);
    } else if (least_dropped_ < detail::cost_ceiling<Cost>) {
      raise_bound(least_dropped_.value_or(Cost{0}));
    }
  }

  [[nodiscard]] Status status_without_solution() const {
    if (stopped_by()) return *stopped_by();
    if (!least_dropped_) return exhausted_ ? Status::unsolvable : Status::gave_up;
    if (!detail::has_cost_limit(*this)) return Status::cost_overflow;
    return exhausted_ || result_.lower_bound > max_cost_ ? Status::cost_limit : Status::gave_up;
  }

  template <class Other>
  void take_over(Other& other) {
    const auto own_cost = [](auto cost) { return detail::saturating_cast<Cost>(cost); };
    Budget::operator=(static_cast<Budget&&>(other));
    auto& theirs = other.result_;
    result_ = {theirs.status,
               std::move(theirs.actions),
               own_cost(theirs.cost),
               own_cost(theirs.lower_bound),
               theirs.optimal,
               theirs.start,
               std::move(theirs.partial)};
    if (other.least_dropped_) drop(own_cost(*other.least_dropped_));
    exhausted_ = other.exhausted_;
    next_report_ = other.next_report_;
    settle();
  }

  void settle() {
    if (result_ && result_.lower_bound > result_.cost) result_.lower_bound = result_.cost;
    result_.optimal = result_ && result_.lower_bound == result_.cost;
    result_.stats = stats();
  }

  const P* problem_;
  std::span<const State> starts_;
  std::span<const Cost> start_costs_;
  O* observer_;
  ResultOf<P> result_;
  Cost max_cost_;
  detail::ClaimCheck<P> claims_;
  std::optional<Cost> least_dropped_;
  bool exhausted_ = false;
  bool is_disproved_ = false;
  bool may_have_changed_ = false;
  bool has_changed_ = false;
  double next_report_ = report_interval;
};

}  // namespace wend
