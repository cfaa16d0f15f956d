// The inner loop of IDA*: depth-first search within a bound.
//
// An in-place problem is searched by recursion, which a processor predicts best. To pause, or
// before it gets deep, the recursion unwinds and leaves the nodes that it had yet to visit on a
// list. Any other problem puts every child there, so its `successors` is never called within
// itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "wend/containers/transposition_table.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/ida/ancestors.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/reusing_stack.hpp"
#include "wend/strategies/ida/step.hpp"

namespace wend::detail {

/// What the stacks of all threads share.
template <class P, class H, class O>
struct StackContext {
  const P* problem;
  const H* heuristic;
  O* observer;
  const typename P::State* any_state;
  typename P::Cost max_cost;
  TranspositionTableFor<P>* table;  ///< May be null.
};

/// One thread's search of a subtree. Aligned so that no two threads write to one cache line.
template <class P, class H, class O>
class alignas(128) DepthFirstStack {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Edge = detail::Step<Action, Cost>;

  static constexpr bool in_place = InPlace<P> && !SeesChildren<O, P>;
  /// A child then takes a few instructions, and a look at the limits or the table takes longer.
  static constexpr bool has_cheap_children = in_place && Incremental<H, P>;
  /// Cycles only waste time when each action costs something and a goal is known to exist.
  static constexpr bool checks_cycles = !(UnitCost<P> && Prechecked<P>);
  static constexpr int deepest_recursion = 100;

 public:
  using Problem = P;
  using Step = detail::Step<Action, Cost, std::conditional_t<in_place, NoState, State>>;
  using Context = StackContext<P, H, O>;

  DepthFirstStack(const Context& context, WorkerBudget& budget)
      : context_(context), budget_(&budget), lease_(budget), state_(*context.any_state) {}

  /// Begins with a node that is within the bound.
  void reset(const Root<State, Step>& root, Cost bound) {
    state_ = *root.start_state;
    start_ = root.start;
    start_estimate_ = root.start_estimate;
    bound_ = bound;
    waiting_.cut_to(0);
    unwound_.cut_to(0);
    path_.cut_to(0);
    on_nearest_ = 0;
    stopped_ = false;
    ancestors_.clear();
    note_ancestor(start_estimate_);
    for (const Step* step : root.steps) enter(*step);
  }

  /// Expands up to `quota` nodes, and fewer if the budget wants to be asked again.
  Advance<Cost> advance(std::uint64_t quota) {
    begin(quota, context_.table);
    while (!stopped_) {
      done_.found = !visit();
      done_.finished = !done_.found && !next_node() && !stopped_;
      if (done_.found || done_.finished || fuel_ == 0 || !budget_->proceed()) break;
    }
    done_.expanded = quota - fuel_;
    return done_;
  }

  /// Expands the first node alone, and calls `take(step)` for each child that the search would
  /// go on to. The transposition table is left out, so that every process finds the same children.
  template <class Take>
  Advance<Cost> split(Take&& take) {
    begin(1, nullptr);
    done_.found = !stopped_ && !visit();
    while (!done_.found && next_node()) {
      const Edge& edge = path_.top();
      take(Step{edge.action, edge.cost, edge.estimate, state_});
    }
    done_.expanded = 1 - fuel_;
    done_.finished = !done_.found && !stopped_;
    return done_;
  }

  /// Once a goal has been found.
  FoundPath<Action, Cost> take_solution() {
    const Cost cost = path_cost().sum;
    return {path_.take([](Edge& edge) -> Action& { return edge.action; }), cost, start_};
  }

  /// The least estimate of any node so far, and the way to that node.
  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  FoundPath<Action, Cost> take_nearest() {
    return {nearest_.take([](Action& action) -> Action& { return action; }), {}, nearest_start_};
  }

  /// Whether a path was dropped because `Cost` cannot hold it.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  struct NoAction {};
  struct Waiting {
    Step step;
    std::size_t depth;  ///< Of its parent.

    [[nodiscard]] std::size_t owned_bytes() const { return step.owned_bytes(); }
  };

  [[nodiscard]] const P& problem() const { return *context_.problem; }
  [[nodiscard]] PathCost<Cost> path_cost() const {
    return path_.empty() ? PathCost<Cost>{} : path_.top().cost;
  }

  void begin(std::uint64_t quota, TranspositionTableFor<P>* table) {
    done_ = {};
    least_excess_ = cost_ceiling<Cost>;
    fuel_ = quota;
    table_ = table;
  }

  [[nodiscard]] bool is_goal(Cost estimate) const {
    // An incremental heuristic is exact at the goal, unless it rounds, which saves asking
    // elsewhere.
    constexpr bool exact = Incremental<H, P> && std::is_integral_v<Cost>;
    return (!exact || estimate == 0) && problem().is_goal(state_);
  }

  /// Searches below the current node until the recursion ends or unwinds. False at a solution.
  bool visit() {
    const PathCost<Cost> cost = path_cost();
    const Cost estimate = path_.empty() ? start_estimate_ : path_.top().estimate;
    if (estimate < nearest_estimate_) note_nearest(estimate);
    if (is_goal(estimate)) {
      // A real cost may have come in as a tie, and yet be dearer than its own rounding explains.
      if (cost.sum <= context_.max_cost && proves_optimal(bound_, cost)) {
        return false;
      }
      note_cut(cost.sum, Cost{0});
      return true;
    }

    const auto waited = static_cast<std::ptrdiff_t>(waiting_.size());
    threshold_ = nearest_estimate_;
    if (path_.empty()) {
      expand(cost, estimate, NoAction{}, deepest_recursion);
    } else {
      expand(cost, estimate, back_from(path_.top().action), deepest_recursion);
    }
    std::reverse(waiting_.begin() + waited, waiting_.end());
    if constexpr (in_place) {
      for (; !unwound_.empty(); unwound_.pop()) enter(unwound_.top());
    }
    return true;
  }

  [[nodiscard]] auto back_from([[maybe_unused]] const Action& action) const {
    if constexpr (Reversible<P>) {
      return Action(problem().inverse(action));
    } else {
      return NoAction{};
    }
  }

  /// Skips the action `back`. The recursion may go `levels` deeper.
  template <class Back>
  [[gnu::noinline, gnu::flatten]] void expand(PathCost<Cost> cost, Cost estimate,
                                              [[maybe_unused]] const Back back, int levels) {
    if (--fuel_ == 0 || levels == 0 || budget_->stopped()) [[unlikely]] {
      unwind();
    }
    if constexpr (SeesExpansions<O, P>) context_.observer->on_expand(std::as_const(state_));
    const auto wanted = [&]([[maybe_unused]] const Action& action) WEND_DETAIL_INLINE {
      if constexpr (!std::is_same_v<Back, NoAction>) {
        if (action == back) return false;
      }
      return has_cheap_children || expect(!stopped_ && !budget_->interrupted());
    };
    if constexpr (in_place) {
      for_each_action(problem(), state_, wanted, [&](const Action& a, Cost c) WEND_DETAIL_INLINE {
        const PathCost<Cost> next_cost = after(cost, c);
        const Cost next = estimate_in_place(a, estimate);
        if (is_within(next_cost, next)) descend(a, next_cost, next, levels);
      });
    } else {
      for_each_child(problem(), state_, wanted, [&](const Action& a, const State& child, Cost c) {
        if constexpr (SeesChildren<O, P>) {
          context_.observer->on_generate(std::as_const(state_), a, child);
        }
        const PathCost<Cost> next_cost = cost.plus(c);
        const Cost next = estimate_child(a, child, estimate);
        if (!is_within(next_cost, next)) return;
        expect(waiting_.push({{a, next_cost, next, child}, path_.size()}));
      });
    }
  }

  static PathCost<Cost> after(PathCost<Cost> cost, [[maybe_unused]] Cost action_cost) {
    if constexpr (UnitCost<P> && std::is_integral_v<Cost>) {
      return {static_cast<Cost>(cost.sum + 1)};  // It was within a bound, and so cannot wrap.
    } else {
      return cost.plus(action_cost);
    }
  }

  /// A goal, and a node nearer to one than any before, are left to `visit`, which knows the path.
  [[gnu::always_inline]] void descend(const Action& action, PathCost<Cost> cost, Cost estimate,
                                      int levels) {
    if (estimate < threshold_) [[unlikely]] {
      return postpone(action, cost, estimate, levels);
    }
    problem().apply(state_, action);
    const bool at_goal = is_goal(estimate);
    if (!at_goal && !is_duplicate(cost.sum, estimate) && note_ancestor(estimate)) {
      expand(cost, estimate, back_from(action), levels - 1);
      if constexpr (checks_cycles) ancestors_.pop();
    }
    problem().undo(state_, action);
    if (at_goal) [[unlikely]] {
      postpone(action, cost, estimate, levels);
    } else if (threshold_ == cost_ceiling<Cost>) [[unlikely]] {
      note_unwound(action, cost, estimate);
    }
  }

  void unwind() { threshold_ = cost_ceiling<Cost>; }

  /// Gives `succeeded` back. If it is false a node has been lost, so the subtree is given up.
  bool expect(bool succeeded) {
    if (succeeded) [[likely]] {
      return true;
    }
    stopped_ = true;
    unwind();
    return false;
  }

  [[gnu::noinline]] void postpone(Action action, PathCost<Cost> cost, Cost estimate, int levels) {
    unwind();
    const std::size_t depth = path_.size() + static_cast<std::size_t>(deepest_recursion - levels);
    expect(!stopped_ && waiting_.push({{action, cost, estimate}, depth}));
  }
  [[gnu::noinline]] void note_unwound(Action action, PathCost<Cost> cost, Cost estimate) {
    expect(unwound_.push({action, cost, estimate}));
  }

  Cost estimate_child(const Action& action, const State& child, Cost estimate) const {
    if constexpr (Incremental<H, P>) {
      const auto next = context_.heuristic->after(state_, action, estimate);
      constexpr bool is_sound =
          std::is_integral_v<Cost> && std::is_same_v<decltype(next), const Cost>;
      return is_sound ? static_cast<Cost>(next) : checked_estimate<Cost>(next);
    } else {
      return checked_estimate<Cost>((*context_.heuristic)(child));
    }
  }

  [[gnu::always_inline]] Cost estimate_in_place(const Action& action, Cost estimate) {
    if constexpr (!Incremental<H, P>) problem().apply(state_, action);
    estimate = estimate_child(action, state_, estimate);
    if constexpr (!Incremental<H, P>) problem().undo(state_, action);
    return estimate;
  }

  /// Counts a child, and notes the least total that passes the bound.
  [[gnu::always_inline]] bool is_within(PathCost<Cost> cost, Cost estimate) {
    ++done_.generated;
    if constexpr (UnitCost<P> && std::is_integral_v<Cost>) {
      const auto room = static_cast<Cost>(bound_ + 1 - cost.sum);  // The parent was within.
      if (estimate < room) return true;
      if (estimate - room >= least_excess_) [[likely]] {
        return false;
      }
      if (note_cut(cost.sum, estimate)) least_excess_ = static_cast<Cost>(estimate - room);
    } else {
      const Cost total = cost.total(estimate);
      if (ties_with(total, bound_) && total < cost_ceiling<Cost>) return true;
      note_cut(cost.total(0), estimate);
    }
    return false;
  }

  /// False if `Cost` cannot hold the total.
  bool note_cut(Cost cost, Cost estimate) {
    const Cost total = saturating_add(cost, estimate);
    done_.next_bound = std::min(done_.next_bound, total);
    if (total < cost_ceiling<Cost>) return true;
    overflowed_ = overflowed_ || !is_dead_end(estimate);
    return false;
  }

  /// Whether the current state closes a cycle, or has been reached as cheaply by another path.
  [[gnu::always_inline]] bool is_duplicate(Cost cost, Cost estimate) {
    if constexpr (checks_cycles) {
      if (ancestors_.contains(state_, estimate)) return true;
    }
    if (table_ == nullptr) [[likely]] {
      return false;
    }
    if constexpr (has_cheap_children) {
      // Most nodes lie on the bound and have next to nothing below them. Those are looked up only
      // in a long run of them, as on a grid.
      constexpr std::uint64_t long_run = 1024;
      run_on_bound_ = saturating_add(cost, estimate) < bound_ ? 0 : run_on_bound_ + 1;
      if (run_on_bound_ > 0 && run_on_bound_ < long_run) return false;
    }
    return is_transposition(cost);
  }

  [[gnu::noinline]] bool is_transposition(Cost cost) {
    return !table_->enter(whole_key(problem(), state_), cost);
  }

  bool note_ancestor([[maybe_unused]] Cost estimate) {
    if constexpr (checks_cycles) {
      return expect(ancestors_.push(state_, estimate));
    } else {
      return true;
    }
  }

  /// Moves on to the next node that waits, backing up as far as needed. False if there is none.
  bool next_node() {
    for (; !stopped_ && !waiting_.empty(); waiting_.pop()) {
      const auto& [step, depth] = waiting_.top();
      while (path_.size() > depth) leave();
      go_to(step);
      if (!is_duplicate(step.cost.sum, step.estimate)) {
        extend_path(step);
        waiting_.pop();
        return !stopped_;
      }
      if constexpr (in_place) problem().undo(state_, step.action);
    }
    return false;
  }

  void go_to(const Step& step) {
    if constexpr (in_place) {
      problem().apply(state_, step.action);
    } else {
      state_ = step.state;
    }
  }

  void extend_path(const Step& step) {
    if (note_ancestor(step.estimate)) expect(path_.push({step.action, step.cost, step.estimate}));
  }

  void enter(const Step& step) {
    if (stopped_) return;
    go_to(step);
    extend_path(step);
  }

  void leave() {
    if constexpr (in_place) problem().undo(state_, path_.top().action);
    if constexpr (checks_cycles) ancestors_.pop();
    path_.pop();
    on_nearest_ = std::min(on_nearest_, path_.size());
  }

  /// A long dive improves at every step; copying its whole path each time would be quadratic.
  void note_nearest(Cost estimate) {
    nearest_.cut_to(on_nearest_);
    while (on_nearest_ < path_.size() && expect(nearest_.push(path_[on_nearest_].action))) {
      ++on_nearest_;
    }
    nearest_estimate_ = estimate;
    nearest_start_ = start_;
  }

  Context context_;
  WorkerBudget* budget_;
  TranspositionTableFor<P>* table_ = nullptr;
  Lease lease_;
  State state_;
  Cost bound_{};
  Advance<Cost> done_;
  Cost least_excess_{};     // Of a cut-off total over the bound plus 1.
  std::uint64_t fuel_ = 0;  // The expansions left.
  Cost threshold_{};        // A child with a lower estimate is postponed; the ceiling, to unwind.
  std::uint64_t run_on_bound_ = 0;
  bool stopped_ = false;
  bool overflowed_ = false;

  std::size_t start_ = 0;
  Cost start_estimate_{};
  ReusingStack<Edge> path_{lease_};  // To the node where the recursion began.
  ReusingStack<Waiting> waiting_{lease_};
  ReusingStack<Edge> unwound_{lease_};  // The recursion's path, deepest first.
  Ancestors<P> ancestors_{problem(), lease_};

  ReusingStack<Action> nearest_{lease_};
  Cost nearest_estimate_ = cost_ceiling<Cost>;
  std::size_t nearest_start_ = 0;
  std::size_t on_nearest_ = 0;  // The actions that `path_` shares with `nearest_`.
};

}  // namespace wend::detail
