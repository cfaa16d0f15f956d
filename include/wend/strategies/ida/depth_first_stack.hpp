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
#include <span>
#include <type_traits>
#include <utility>

#include "wend/containers/transposition_table.hpp"
#include "wend/core/budget.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/observer.hpp"
#include "wend/core/successors.hpp"
#include "wend/strategies/ida/ancestors.hpp"
#include "wend/strategies/ida/nearest_path.hpp"
#include "wend/strategies/ida/reusing_stack.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

/// What the stacks of all threads share.
template <class P>
struct StackContext {
  const P* problem;
  std::span<const typename P::State> starts;
  typename P::Cost max_cost;
  TranspositionTableFor<P>* table = nullptr;
};

template <class P, class H, class O = NoObserver>
class DepthFirstStack final : public ThreadStack<StepOf<P>> {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Step = StepOf<P>;
  using Path = typename Step::Path;
  using Edge = detail::Step<Action, Cost>;

  static constexpr bool recurses = InPlace<P> && !SeesChildren<O, P>;
  /// A child then takes a few instructions, and a look at the limits or the table takes longer.
  static constexpr bool has_cheap_children = recurses && Incremental<H, P>;
  /// Cycles only waste time when each action costs something and a goal is known to exist.
  static constexpr bool checks_cycles = !(UnitCost<P> && Prechecked<P>);
  static constexpr bool counts_moves = UnitCost<P> && std::is_integral_v<Cost>;
  static constexpr int deepest_recursion = 100;

 public:
  DepthFirstStack(const StackContext<P>& context, const H& heuristic, Budget& budget,
                  O* observer = nullptr)
      : context_(context),
        heuristic_(&heuristic),
        observer_(observer),
        budget_(&budget),
        state_(context.starts.front()) {}

  Appetite begin_round(Cost bound, std::uint32_t round) override {
    bound_ = bound;
    round_ = round;
    return {};
  }

  void reset(std::span<const Root<Step>> roots) override {
    const Root<Step>& root = roots.front();
    state_ = context_.starts[root.start];
    start_ = root.start;
    start_estimate_ = root.start_estimate;
    waiting_.cut_to(0);
    path_.cut_to(0);
    nearest_.back_up_to(0);
    arrival_ = Arrival::searched;
    ancestors_.clear();
    note_ancestor(start_estimate_);
    for (const Step* step : root.steps) enter(*step);
  }

  Advance<Cost> advance(std::uint64_t quota) override {
    begin(quota, context_.table);
    do {
      done_.found = !visit();
      if (done_.found || !budget_->proceed()) break;  // A stop may have lost a child.
      done_.finished = !next_node();
    } while (!done_.finished && quota_ + until_poll_ > 0);
    done_.expanded = quota - quota_ - until_poll_;
    return done_;
  }

  /// Leaves out the transposition table, which is not the same in every process.
  Advance<Cost> split(Vector<Step>& children) override {
    begin(1, nullptr);
    done_.found = !visit();
    while (!done_.found && next_node()) {
      const Edge& edge = path_.top();
      children.push_back({edge.action, edge.cost, edge.estimate, state_});
    }
    done_.expanded = 1 - until_poll_;
    done_.finished = !done_.found && !budget_->stopped();
    return done_;
  }

  Path take_solution() override {
    const Cost cost = path_cost().sum;
    return {path_.take([](Edge& edge) -> Action& { return edge.action; }), cost, start_};
  }

  [[nodiscard]] Cost nearest_estimate() const override { return nearest_.estimate(); }
  Path take_nearest() override { return {nearest_.take_actions(), {}, nearest_.start()}; }

  [[nodiscard]] bool overflowed() const override { return overflowed_; }

 private:
  struct NoAction {};
  struct Waiting {
    Action action;
    PathCost<Cost> cost;
    Cost estimate;
    [[no_unique_address]] decltype(Step::state) state;
    std::size_t depth;  ///< Of its parent.
  };

  [[nodiscard]] const P& problem() const { return *context_.problem; }
  [[nodiscard]] PathCost<Cost> path_cost() const {
    return path_.empty() ? PathCost<Cost>{} : path_.top().cost;
  }

  void begin(std::uint64_t quota, TranspositionTableFor<P>* table) {
    done_ = {};
    least_excess_ = cost_ceiling<Cost>;
    table_ = table;
    quota_ = quota;
    draw_on_quota();
  }

  void draw_on_quota() {
    constexpr std::uint64_t between_polls = 256;
    until_poll_ = std::min(quota_, between_polls);
    quota_ -= until_poll_;
  }

  [[gnu::noinline]] void poll() {
    draw_on_quota();
    if (until_poll_ == 0 || !budget_->poll(0)) unwind();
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
    nearest_.offer(path_, start_, estimate);
    if (is_goal(estimate)) {
      // A real cost may have come in as a tie, and yet be dearer than its own rounding explains.
      if (cost.sum <= context_.max_cost && proves_optimal(bound_, cost)) {
        return false;
      }
      note_cut(cost.sum, Cost{0});
      return true;
    }

    const std::size_t waited = waiting_.size();
    threshold_ = nearest_.estimate();
    if (path_.empty()) {
      expand(cost, estimate, NoAction{}, deepest_recursion);
    } else {
      expand_after(Action(path_.top().action), cost, estimate, deepest_recursion);
    }
    std::reverse(waiting_.begin() + waited, waiting_.end());
    if constexpr (recurses) {
      for (; !unwound_.empty(); unwound_.pop()) enter(unwound_.top());
    }
    return true;
  }

  [[gnu::always_inline]] void expand_after(const Action& last, PathCost<Cost> cost, Cost estimate,
                                           int levels) {
    if constexpr (Reversible<P> || PrunesOrders<P>) {
      const bool is_whole = PrunesOrders<P> && arrival_ == Arrival::searched_whole;
      if (!is_whole) return expand(cost, estimate, last, levels);
    }
    expand(cost, estimate, NoAction{}, levels);
  }

  /// Skips the actions that need not follow `last`. The recursion may go `levels` deeper.
  template <class Last>
  [[gnu::noinline, gnu::flatten]] void expand(PathCost<Cost> cost, Cost estimate,
                                              [[maybe_unused]] const Last last, int levels) {
    if (--until_poll_ == 0) [[unlikely]] {
      poll();
    }
    if (levels == 0) [[unlikely]] {
      unwind();
    }
    if constexpr (SeesExpansions<O, P>) observer_->on_expand(std::as_const(state_));
    const auto wanted = [&]([[maybe_unused]] const Action& action) WEND_DETAIL_INLINE {
      if constexpr (!std::is_same_v<Last, NoAction>) {
        if (!is_worth_trying(problem(), last, action)) return false;
      }
      return has_cheap_children || !budget_->interrupted();
    };
    if constexpr (recurses) {
      for_each_action(problem(), state_, wanted, [&](const Action& a, Cost c) WEND_DETAIL_INLINE {
        const PathCost<Cost> next_cost = after(cost, c);
        const Cost next = estimate_in_place(a, estimate);
        if (is_within(next_cost, next)) descend(a, next_cost, next, cost.sum, levels);
      });
    } else {
      list_children(cost, estimate, wanted);
    }
  }

  /// Puts the children that are within the bound on the list. Where moves are counted, it does the
  /// work of `is_within` in locals, which is quicker.
  template <class Wanted>
  [[gnu::always_inline]] void list_children(PathCost<Cost> cost, Cost estimate,
                                            const Wanted& wanted) {
    const std::size_t depth = path_.size();
    [[maybe_unused]] const auto room = static_cast<Cost>(bound_ - cost.sum);
    [[maybe_unused]] Cost least_cut = cost_ceiling<Cost>;
    std::uint64_t generated = 0;
    for_each_child(problem(), state_, wanted, [&](const Action& a, const State& child, Cost c) {
      if constexpr (SeesChildren<O, P>) observer_->on_generate(std::as_const(state_), a, child);
      const PathCost<Cost> next_cost = after(cost, c);
      const Cost next = estimate_child(a, child, estimate);
      if constexpr (counts_moves) {
        ++generated;
        if (next >= room) [[likely]] {
          least_cut = std::min(least_cut, next);
          return;
        }
      } else if (!is_within(next_cost, next)) {
        return;
      }
      waiting_.push({a, next_cost, next, child, depth});
    });
    done_.generated += generated;
    if constexpr (counts_moves) note_cut(after(cost, 1).sum, least_cut);
  }

  static PathCost<Cost> after(PathCost<Cost> cost, [[maybe_unused]] Cost action_cost) {
    if constexpr (counts_moves) {
      return {static_cast<Cost>(cost.sum + 1)};  // It was within a bound, and so cannot wrap.
    } else {
      return cost.plus(action_cost);
    }
  }

  /// A goal, and a node nearer to one than any before, are left to `visit`, which knows the path.
  [[gnu::always_inline]] void descend(const Action& action, PathCost<Cost> cost, Cost estimate,
                                      Cost parent_cost, int levels) {
    if (estimate < threshold_) [[unlikely]] {
      return postpone(action, cost, estimate, levels);
    }
    problem().apply(state_, action);
    const bool at_goal = is_goal(estimate);
    if (!at_goal && !is_duplicate(cost.sum, estimate, parent_cost)) {
      note_ancestor(estimate);
      expand_after(action, cost, estimate, levels - 1);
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

  [[gnu::noinline]] void postpone(Action action, PathCost<Cost> cost, Cost estimate, int levels) {
    unwind();
    const std::size_t depth = path_.size() + static_cast<std::size_t>(deepest_recursion - levels);
    waiting_.push({action, cost, estimate, {}, depth});
  }
  [[gnu::noinline]] void note_unwound(Action action, PathCost<Cost> cost, Cost estimate) {
    unwound_.push({action, cost, estimate, {}});
  }

  Cost estimate_child(const Action& action, const State& child, Cost estimate) const {
    if constexpr (Incremental<H, P>) {
      const auto next = heuristic_->after(state_, action, estimate);
      constexpr bool is_sound =
          std::is_integral_v<Cost> && std::is_same_v<decltype(next), const Cost>;
      return is_sound ? static_cast<Cost>(next) : checked_estimate<Cost>(next);
    } else {
      return checked_estimate<Cost>((*heuristic_)(child));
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
    if constexpr (counts_moves) {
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
  [[gnu::always_inline]] bool is_duplicate(Cost cost, Cost estimate, Cost parent_cost) {
    if constexpr (PrunesOrders<P>) arrival_ = Arrival::searched;
    if constexpr (checks_cycles) {
      // `may_follow` leaves few cycles. A node on the bound has next to nothing below it, and is
      // looked at in the next iteration.
      const bool may_wait = counts_moves && PrunesOrders<P> && estimate == bound_ - cost;
      if (!may_wait && ancestors_.contains(state_, estimate)) return true;
    }
    if (table_ == nullptr) [[likely]] {
      return false;
    }
    return is_transposition(cost, estimate, parent_cost < cost);
  }

  [[gnu::noinline]] bool is_transposition(Cost cost, [[maybe_unused]] Cost estimate,
                                          bool is_dearer_than_parent) {
    if constexpr (has_cheap_children) {
      // Most nodes lie on the bound and have next to nothing below them. Those are looked up only
      // in a long run of them, as on a grid.
      constexpr std::uint64_t long_run = 1024;
      run_on_bound_ = saturating_add(cost, estimate) < bound_ ? 0 : run_on_bound_ + 1;
      if (run_on_bound_ > 0 && run_on_bound_ < long_run) return false;
    }
    const Pruning pruning = !PrunesOrders<P>        ? Pruning::none
                            : is_dearer_than_parent ? Pruning::optional
                                                    : Pruning::forced;
    arrival_ = table_->enter(whole_key(problem(), state_), cost, round_, pruning);
    return arrival_ == Arrival::dropped;
  }

  void note_ancestor([[maybe_unused]] Cost estimate) {
    if constexpr (checks_cycles) ancestors_.push(state_, estimate);
  }

  /// Moves on to the next node that waits, backing up as far as needed. False if there is none.
  bool next_node() {
    for (; !waiting_.empty(); waiting_.pop()) {
      const Waiting& step = waiting_.top();
      while (path_.size() > step.depth) leave();
      go_to(step);
      if (!is_duplicate(step.cost.sum, step.estimate, path_cost().sum)) {
        extend_path(step);
        waiting_.pop();
        return true;
      }
      if constexpr (InPlace<P>) problem().undo(state_, step.action);
    }
    return false;
  }

  template <class Node>
  void go_to(const Node& step) {
    if constexpr (InPlace<P>) {
      problem().apply(state_, step.action);
    } else {
      state_ = step.state;
    }
  }

  template <class Node>
  void extend_path(const Node& step) {
    note_ancestor(step.estimate);
    path_.push({step.action, step.cost, step.estimate, {}});
  }

  void enter(const Step& step) {
    go_to(step);
    extend_path(step);
  }

  void leave() {
    if constexpr (InPlace<P>) problem().undo(state_, path_.top().action);
    if constexpr (checks_cycles) ancestors_.pop();
    path_.pop();
    nearest_.back_up_to(path_.size());
  }

  StackContext<P> context_;
  const H* heuristic_;
  O* observer_;
  Budget* budget_;
  TranspositionTableFor<P>* table_ = nullptr;
  State state_;
  Cost bound_{};
  std::uint32_t round_ = 0;
  Advance<Cost> done_;
  Cost least_excess_{};           // Of a cut-off total over the bound plus 1.
  std::uint64_t until_poll_ = 0;  // Expansions.
  std::uint64_t quota_ = 0;       // The expansions that are left after those.
  Cost threshold_{};  // A child with a lower estimate is postponed; the ceiling, to unwind.
  Arrival arrival_ = Arrival::searched;  // At the node to expand next.
  std::uint64_t run_on_bound_ = 0;
  bool overflowed_ = false;

  std::size_t start_ = 0;
  Cost start_estimate_{};
  ReusingStack<Edge> path_{*budget_};  // To the node where the recursion began.
  ReusingStack<Waiting> waiting_{*budget_};
  ReusingStack<Edge> unwound_{*budget_};  // The recursion's path, deepest first.
  Ancestors<P> ancestors_{problem(), *budget_};
  NearestPath<Action, Cost> nearest_{*budget_};
};

}  // namespace wend::detail
