// The one best-first loop, as steps that its user drives:
//
//   BestFirst nodes(problem, search, BySum{&heuristic});
//   nodes.open_starts(search);
//   while (nodes.has_open() && search.proceed()) nodes.expand(search, nodes.take());
//
// It keeps paths beyond `max_cost()` too, so its user can tell whether that limit left anything
// out.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

#include "wend/containers/duplicate_filter.hpp"
#include "wend/containers/open_list.hpp"
#include "wend/strategies/stepping/child_batch.hpp"
#include "wend/strategies/stepping/orders.hpp"
#include "wend/strategies/stepping/path_tree.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

template <class P, class Order = ByCost>
class BestFirst : public PathTree<P> {
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Tree = PathTree<P>;
  using Node = typename Tree::Node;
  using H = std::remove_cvref_t<decltype(std::declval<Order>().heuristic)>;

 public:
  using Priority = decltype(std::declval<Order>().priority(PathCost<Cost>{}, Cost{}));
  static constexpr bool informed = !std::same_as<H, NoEstimate>;

  template <class Search>
  BestFirst(const P& problem, Search& search, const Order& order = {},
            CheaperPaths paths = CheaperPaths::followed)
      : Tree(problem, search),
        budget_(&search),
        order_(order),
        max_cost_(saturating_cast<Cost>(search.max_cost())),
        reopens_(paths == CheaperPaths::followed),
        takes_every_gain_(!informed || has_cost_limit(search)),
        open_(search),
        filter_(search) {}

  /// Opens a root, before the first expansion. It is the search's start with that index.
  void open_root(const State& state, PathCost<Cost> g = {}, std::size_t start = 0) {
    const NodeId id = this->link_root(state, g, start);
    if (id != no_node) open(id, g, estimate(state));
  }
  /// Opens each start that is not hopeless.
  template <class Search>
  void open_starts(Search& search) {
    for (std::size_t i = 0; i < search.starts().size() && (i == 0 || !search.interrupted()); ++i) {
      const State& start = search.starts()[i];
      if (!is_hopeless(search.problem(), start)) open_root(start, {search.start_cost(i)}, i);
    }
  }

  /// Whether a node is open. False once the search has stopped, as a better one may have been lost.
  [[nodiscard]] bool has_open() {
    if (next_ == no_node) {
      // A node that was opened again by a cheaper path leaves an old entry behind.
      typename OpenList<Priority>::Entry entry;
      do {
        if constexpr (batches) {
          if (!batch_.empty()) look_after_batch();
        }
        if (!open_.pop(entry)) return false;
      } while ((*this)[entry.id].closed);
      next_ = entry.id;
      least_ = entry.priority;
    }
    return !budget_->stopped_by();
  }
  /// The priority of the best open node. Ask `has_open` first, here and for `take`.
  [[nodiscard]] Priority least() const { return least_; }
  /// Closes the best open node.
  NodeId take() {
    ++budget_->stats().dequeued;
    level_ = std::max(level_, least_);
    (*this)[next_].closed = true;
    ++closed_count_;
    return std::exchange(next_, no_node);
  }
  [[nodiscard]] std::size_t open_count() const { return this->size() - closed_count_; }
  /// The highest priority that has been taken.
  [[nodiscard]] Priority level() const { return level_; }

  /// Opens each child of the node just taken that is new, or reached more cheaply than before.
  template <class Search>
  void expand(Search& search, NodeId id) {
    expand(search, id, this->state(id), (*this)[id].last_action(),
           [](const State& /*child*/, Cost /*cost*/) { return true; });
  }
  /// The same for those with `wanted(child, cost)`, but for the one that undoes `last`.
  template <class Search, class Wanted>
  void expand(Search& search, NodeId id, const State& state, const Action* last,
              const Wanted& wanted) {
    const PathCost<Cost> g = (*this)[id].g;
    [[maybe_unused]] const auto h = estimate_to_update(state, g.sum);
    const auto visit = [&](const Action& action, const State& child, Cost cost) {
      if (!wanted(child, cost)) return;
      if constexpr (Incremental<H, P>) {
        if (budget_->stopped_by()) return;
        reach(id, g, action, child, cost,
              checked_estimate<Cost>(order_.heuristic.after(state, action, h)));
      } else {
        reach(id, g, action, child, cost);
      }
    };
    search.expand(state, visit, last);
  }

  /// One edge from a closed node whose cost is `g`, for a user that lists them itself. The action
  /// may be `LastAction<P>{}`. `updated_h` is the child's estimate, if the heuristic is
  /// incremental.
  template <class Last>
  void reach(NodeId parent, PathCost<Cost> g, const Last& action, const State& child, Cost cost,
             Cost updated_h = 0) {
    if constexpr (Rankable<P> && std::is_trivially_destructible_v<Node>) {
      const auto rank = static_cast<std::uint64_t>(this->problem().rank(child));
      if (this->has_slot(rank)) [[likely]] {
        auto& slot = this->slot(rank);
        if (this->is_filled(slot) && !may_gain(g, cost, slot.note)) [[likely]] {
          return;
        }
        return relax_ranked<Last>(slot, parent, g, action, child, cost, updated_h);
      }
    }
    if constexpr (filters) {
      if (!filter_.passes(child,
                          takes_every_gain_ ? saturating_add(g.sum, cost) : note_of(g, cost)))
        return;
    }
    relax_hashed<Last>(parent, g, action, child, cost, updated_h);
  }

  /// Enters the children that wait in the batch, so that `find` knows of them.
  void flush() {
    if constexpr (batches) {
      if (!batch_.empty()) admit_batch();
    }
  }

  [[nodiscard]] Cost estimate(const State& state) const {
    return checked_estimate<Cost>(order_.heuristic(state));
  }

  /// Of the nodes within `max_cost()` that have the least estimate: the latest, which with no
  /// heuristic is about the farthest; and the cheapest. `no_node` if there is none.
  [[nodiscard]] NodeId latest_nearest() const { return latest_nearest_; }
  [[nodiscard]] NodeId cheapest_nearest() const { return cheapest_nearest_; }

 private:
  struct Child {
    std::uint64_t hash;
    KeyOf<P> key;
    [[no_unique_address]] LastAction<P> action;
    NodeId parent;
    PathCost<Cost> g;
    Cost updated_h;
  };
  struct NoFilter {
    explicit NoFilter(Budget& /*budget*/) {}
  };
  static constexpr bool batches = ChildBatch<Child>::is_possible;
  static constexpr bool filters =
      DuplicateFilter<State, Cost>::is_possible && !Packable<P> && !Rankable<P>;

  /// What a path's cost, with a step added, is first compared by. With a heuristic, real sums that
  /// differ only in how they rounded come out equal.
  static Cost note_of(PathCost<Cost> g, Cost step = 0) {
    return informed ? g.total(step) : saturating_add(g.sum, step);
  }
  [[nodiscard]] bool may_gain(PathCost<Cost> g, Cost step, Cost note) const {
    if constexpr (std::floating_point<Cost> && informed) {
      return g.sum + (step + g.error) < note || takes_every_gain_;
    } else if constexpr (std::is_signed_v<Cost>) {
      return std::floating_point<Cost> ? g.sum + step < note : step < note - g.sum;
    } else {
      return saturating_add(g.sum, step) < note;
    }
  }

  /// The rest of `reach`, for a record by rank.
  template <class Last>
  [[gnu::flatten]] void relax_ranked(typename Tree::Slot& slot, NodeId parent,
                                     PathCost<Cost> before, Argument<Last> action,
                                     Argument<State> child, Cost cost, Cost updated_h) {
    const PathCost<Cost> g = before.plus(cost);
    const auto& key = key_of(this->problem(), child);
    NodeId id = this->id_in(slot);
    if (this->is_filled(slot) && !(*this)[id].closed) {
      if (!takes(g, (*this)[id])) return;
      // Made in place: a copy would wait for the stores that made it.
      ::new (static_cast<void*>(&(*this)[id])) Node(key, parent, action, g);
      slot.note = note_of(g);
    } else {
      if ((this->is_filled(slot) && !takes(g, (*this)[id])) || budget_->interrupted()) return;
      id = this->add_in(slot, note_of(g), key, parent, action, g);
    }
    open(id, g, Incremental<H, P> ? updated_h : estimate(child));
  }

  /// The same for a hashed one. It stands apart, so that the problem's loop over children is short.
  template <class Last>
  [[gnu::noinline, gnu::flatten]] void relax_hashed(NodeId parent, PathCost<Cost> before,
                                                    Argument<Last> action, Argument<State> child,
                                                    Cost cost, Cost updated_h) {
    if (budget_->interrupted()) return;
    if constexpr (filters) filter_.fit(this->size());
    const PathCost<Cost> g = before.plus(cost);
    const auto& key = key_of(this->problem(), child);
    if constexpr (batches) {
      if (this->misses_cache()) {
        const std::uint64_t hash = this->prefetch_slot(key);
        if (batch_.push({hash, key, LastAction<P>(action), parent, g, updated_h})) admit_batch();
        return;
      }
    }
    relax(this->look_up(child), key, parent, action, g,
          [&] { return Incremental<H, P> ? updated_h : estimate(child); });
  }

  /// Gives the state this path if it is the first, or cheaper. `h()` gives its estimate.
  template <class Last, class Estimate>
  void relax(const typename Tree::Lookup& found, const KeyOf<P>& key, NodeId parent,
             const Last& action, PathCost<Cost> g, const Estimate& h) {
    if (found.id != no_node && !takes(g, (*this)[found.id])) return;
    open(this->link(found, key, parent, action, g), g, h());
  }

  [[nodiscard]] bool takes(PathCost<Cost> g, const Node& known) const {
    if (g.sum >= known.g.sum) return false;
    // A cost limit is held against the rounded sums, so under one every gain counts.
    return !known.closed || (reopens_ && (takes_every_gain_ || g.beats(known.g)));
  }

  void open(NodeId id, PathCost<Cost> g, Cost h) {
    if (informed && is_dead_end(h)) return;
    const Priority priority = order_.priority(g, h);
    if constexpr (informed && Order::is_sum && std::floating_point<Cost>) {
      // Totals that differ by rounding alone count as equal, so that the search follows one of many
      // equal paths to its end. A priority is thus too low by its last bits at most.
      open_.push_near(priority, id, g.error != 0);
    } else {
      // Among equal totals, the node that looks nearest to a goal ends the search soonest.
      open_.push(priority, id, Order::is_sum ? saturating_cast<std::uint8_t>(h) : 0);
    }
    ++budget_->stats().enqueued;
    if (h <= least_h_ && g.sum <= max_cost_) note_nearest(id, g.sum, h);
  }

  void note_nearest(NodeId id, [[maybe_unused]] Cost g, [[maybe_unused]] Cost h) {
    latest_nearest_ = id;
    if constexpr (informed) {
      if (h < least_h_ || g < (*this)[cheapest_nearest_].g.sum) cheapest_nearest_ = id;
      least_h_ = h;
    }
  }

  /// Children are looked up in batches, to hide cache misses. A batch is flushed before the total
  /// rises, so no cheaper node is missed.
  void look_after_batch() {
    if (!Order::is_sum || !open_.has_any_up_to(level_)) return admit_batch();
    open_.look_ahead([&](NodeId id) { prefetch(&(*this)[id]); });
  }

  [[gnu::noinline]] void admit_batch() {
    batch_.flush(*this, [&](const Child& child, const auto& found) {
      if (budget_->interrupted()) return;
      relax(found, child.key, child.parent, child.action, child.g, [&] {
        return Incremental<H, P> ? child.updated_h : estimate(state_of(this->problem(), child.key));
      });
    });
  }

  /// The heuristic's own value for the state just taken, if its children's are found from that.
  auto estimate_to_update([[maybe_unused]] const State& state, [[maybe_unused]] Cost g) const {
    if constexpr (Incremental<H, P>) {
      using Value = std::remove_cvref_t<decltype(order_.heuristic(state))>;
      if constexpr (Order::is_sum && std::integral<Cost> && std::integral<Value>) {
        // At either end of its range the estimate may have been cut short.
        if (least_ > g && least_ < cost_ceiling<Cost> - 1) {
          return static_cast<Value>(least_ - g);
        }
      }
      return static_cast<Value>(order_.heuristic(state));
    } else {
      return 0;
    }
  }

  Budget* budget_;
  Order order_;
  Cost max_cost_;
  bool reopens_;
  bool takes_every_gain_;
  Priority level_ = 0;
  Priority least_ = 0;
  NodeId next_ = no_node;  // Popped, and not yet taken.
  Cost least_h_ = cost_ceiling<Cost>;
  NodeId closed_count_ = 0;
  NodeId latest_nearest_ = no_node;
  NodeId cheapest_nearest_ = no_node;
  OpenList<Priority> open_;
  [[no_unique_address]] std::conditional_t<filters, DuplicateFilter<State, Cost>, NoFilter> filter_;
  ChildBatch<Child> batch_;
};

}  // namespace wend::detail
