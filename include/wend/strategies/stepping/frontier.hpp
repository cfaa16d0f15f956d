// The heart of every breadth-first search: nodes in an arena, and the intrusive queue through them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/containers/intrusive_queue.hpp"
#include "wend/containers/level_order_tree.hpp"
#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/stepping/child_batch.hpp"
#include "wend/strategies/stepping/route.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

template <class P>
struct QueuedNode : QueueHook {
  template <class Stored>
  QueuedNode(const KeyOf<P>& key, const Stored& action) : state(key), last(action) {}

  KeyOf<P> state;
  [[no_unique_address]] LastAction<P> last;
};

/// Nodes leave the queue in the order of their numbers.
template <class Search, Record record>
class Frontier {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Action = typename P::Action;
  using Last = LastAction<P>;

 public:
  using Node = QueuedNode<P>;

  /// To follow cheaper paths, it keeps each node's cost, drops a child beyond `max_cost()`, and
  /// places a state again when it is reached for less, as in Bellman and Ford's method. So the
  /// first path to reach a goal has the fewest actions of all that are within the limit.
  explicit Frontier(Search& search, CheaperPaths paths = CheaperPaths::ignored)
      : search_(&search),
        keeps_costs_(paths == CheaperPaths::followed || !can_retrace),
        table_(search.problem(), search),
        parents_(search),
        starts_(search),
        costs_(search) {
    if (keeps_costs()) table_.keep_hashed();
  }

  /// Places a root before the first expansion. False if it is there already.
  [[gnu::noinline]] bool add_root(const State& state, std::size_t start) {
    if (!place(no_node, state, 0, Last{})) return false;
    starts_.set(newest(), start);
    ++left_in_layer_;
    ++roots_;
    return true;
  }

  /// Places the search's starts, and gives the first that is a goal, or `no_node`.
  NodeId add_starts() {
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& start = search_->starts()[i];
      if (is_hopeless(search_->problem(), start)) continue;
      if (i > 0 && search_->interrupted()) break;
      if (add_root(start, i) && search_->problem().is_goal(start)) return newest();
    }
    return no_node;
  }

  [[nodiscard]] std::size_t size() const { return queue_.size(); }
  /// Whether every node of the layer has been expanded. The queue then holds just the next layer.
  [[nodiscard]] bool layer_is_done() const { return left_in_layer_ == 0; }
  void begin_layer() {
    bound_ = bound_.plus(cheapest_);
    left_in_layer_ = queue_.size();
  }

  /// The least that a path costs if it has an action for each finished layer.
  [[nodiscard]] Cost bound() const { return bound_.total(0); }
  /// The same with the present layer too: final once that is done, and until then it may fall.
  [[nodiscard]] Cost bound_after_layer() const { return bound_.plus(cheapest_).total(0); }

  /// Lists a node's children for `expand_next`. A search back from the goal lists parents instead.
  struct Children {
    /// Calls `visit(action, child, cost, count)`, which calls `count()` if it looks at the child.
    template <class Visit>
    void operator()(Search& search, const State& state, const Action* last,
                    const Visit& visit) const {
      for_each_child(
          search.problem(), state,
          [&](const Action& action) {
            if constexpr (record == Record::none) {
              return last == nullptr || is_worth_trying(search.problem(), *last, action);
            } else {
              return !undoes(search.problem(), action, last);
            }
          },
          [&](const Action& action, const State& child, Cost cost) {
            visit(action, child, cost, [&] { search.count_generated(state, action, child); });
          });
    }
  };

  /// Removes the first node and places its new children, until `ends(child)` holds for one; gives
  /// that child's node, or `no_node`. `ends` may be asked about any child, and `placed(child)` is
  /// told of each new one, by the end of the layer or `flush`.
  template <class Ends, class Placed, class List = Children>
  NodeId expand_next(const Ends& ends, const Placed& placed, const List& list = {}) {
    ++search_->stats().dequeued;
    NodeId last = no_node;
    const NodeId id = popped_;
    [[maybe_unused]] const bool waits = table_.misses_cache() && !keeps_costs();
    list_next(list, [&](const auto& action, const State& child, Cost cost, const auto& count) {
      if (last != no_node) return;
      count();
      if constexpr (batches) {
        if (waits && !ends(child)) {
          const auto& key = key_of(search_->problem(), child);
          if (batch_.push({table_.prefetch_slot(key), key, Last(action), id})) flush(placed);
          return;
        }
        if (waits) flush(placed);
      }
      if (!place(id, child, cost, action)) return;
      placed(child);
      if (ends(child)) last = newest();
    });
    if (layer_is_done()) flush(placed);
    return last;
  }

  /// Places the children that wait in the batch.
  template <class Placed>
  void flush([[maybe_unused]] const Placed& placed) {
    if constexpr (batches) {
      if (batch_.empty()) return;
      batch_.flush(table_, [&](const Child& child, const auto& found) {
        if (found.id != no_node || search_->stopped_by()) return;
        enqueue(table_.add(found, child.key, child.last), child.parent);
        placed(state_of(search_->problem(), child.key));
      });
    }
  }

  /// Removes the first node, only to learn what its actions cost.
  template <class List>
  [[gnu::noinline]] void price_next(const List& list) {
    list_next(list, [](const auto& /*action*/, const State& /*child*/, Cost /*cost*/,
                       const auto& count) { count(); });
  }

  /// The way to a node, and its cost. Of parallel actions it takes the cheapest.
  [[nodiscard, gnu::noinline]] Retrace<P> trace(NodeId id) const {
    if (search_->may_have_changed() || (!UnitCost<P> && can_retrace)) {
      return retrace(*search_, *this, id);
    }
    Retrace<P> trace(search_->problem(), state_of(search_->problem(), table_[id].state));
    trace.route = route_to(*search_, *this, id);
    trace.cost = {UnitCost<P> ? saturating_cast<Cost>(trace.route.actions.size()) : costs_[id]};
    if (!trace.route.whole) search_->stop(Status::memory_limit);
    return trace;
  }

  /// With no heuristic to judge by, the most promising state is the farthest.
  [[nodiscard]] Route<Action> partial() const { return partial_route(*search_, *this, newest()); }

  [[nodiscard]] NodeId find(const State& state) const { return table_.find(state); }

  // For route.hpp.
  [[nodiscard]] const Node& operator[](NodeId id) const { return table_[id]; }
  [[nodiscard]] NodeId parent(NodeId id) const { return parents_.parent(id); }
  [[nodiscard]] const Action& action(NodeId id) const {
    return action_of<P>(table_[id].state, table_[id].last);
  }
  [[nodiscard]] std::size_t start(NodeId root) const { return starts_[root]; }

 private:
  struct Child {
    std::uint64_t hash;
    KeyOf<P> key;
    [[no_unique_address]] Last last;
    NodeId parent;
  };
  static constexpr bool batches = record == Record::seen && ChildBatch<Child>::is_possible;
  static constexpr bool can_retrace = Rankable<P> || std::equality_comparable<KeyOf<P>>;

  [[nodiscard]] bool keeps_costs() const { return !UnitCost<P> && keeps_costs_; }
  /// `no_node` if there is none.
  [[nodiscard]] NodeId newest() const { return static_cast<NodeId>(table_.size() - 1); }

  /// False if the state is not new.
  template <class Stored>
  bool place(NodeId parent, const State& state, Cost cost, const Stored& action) {
    const auto found = table_.look_up(state);
    if (keeps_costs() ? !is_cheaper(found.id, parent, cost) : found.id != no_node) return false;
    if constexpr (ActionIsChild<P>) {
      enqueue(table_.add(found, key_of(search_->problem(), state), Last{}), parent);
    } else {
      enqueue(table_.add(found, key_of(search_->problem(), state), action), parent);
    }
    return true;
  }

  /// Whether the next node is to be made for this child. If so, notes its cost.
  [[gnu::noinline]] bool is_cheaper(NodeId known, NodeId parent, Cost step) {
    const Cost g = parent == no_node ? Cost{0} : saturating_add(costs_[parent], step);
    if ((known != no_node && costs_[known] <= g) || !search_->add(g, 0)) return false;
    costs_.push_back(g);
    return true;
  }

  void enqueue(NodeId id, NodeId parent) {
    parents_.push(parent);
    queue_.push(table_[id]);
    ++search_->stats().enqueued;
    if constexpr (SmallStates<P>) static_cast<void>(search_->interrupted());
  }

  /// Removes the first node, and calls `visit(action, child, cost, count)` for its children.
  template <class List, class Visit>
  void list_next(const List& list, const Visit& visit) {
    const Node& node = queue_.pop();
    --left_in_layer_;
    const auto& state = state_of(search_->problem(), node.state);
    search_->count_expanded(state);
    const Action* last = nullptr;
    if constexpr (std::same_as<List, Children>) {
      if (popped_ >= roots_) last = &action_of<P>(node.state, node.last);
    }
    ++popped_;
    list(*search_, state, last,
         [&](const auto& action, const State& child, Cost cost, const auto& count) {
           // A small state takes time only if it is placed, and `enqueue` asks then.
           if (SmallStates<P> ? search_->stopped_by().has_value() : search_->interrupted()) return;
           if constexpr (!UnitCost<P>) cheapest_ = std::min(cheapest_, cost);
           visit(action, child, cost, count);
         });
  }

  Search* search_;
  IntrusiveQueue<Node> queue_;
  NodeId roots_ = 0;
  NodeId popped_ = 0;
  std::size_t left_in_layer_ = 0;
  Cost cheapest_ = UnitCost<P> ? Cost{1} : cost_ceiling<Cost>;
  PathCost<Cost> bound_;
  bool keeps_costs_;
  // A hashed record always knows the nodes, so those two kinds are compiled as one.
  StateTable<P, Node, record == Record::seen && !Rankable<P> ? Record::nodes : record> table_;
  LevelOrderTree parents_;
  RootStarts starts_;
  Vector<Cost> costs_;
  ChildBatch<Child> batch_;
};

/// Raises the search's bound as a layer ends, and gives the ending that follows from that, if any.
template <class Search>
std::optional<Status> raise_bound_of_layers(Search& search, typename Search::Cost bound) {
  search.raise_bound(bound);
  if (search.best().optimal) return Status::solved;
  if (!has_cost_limit(search) || !is_surely_too_dear(search, bound)) return std::nullopt;
  search.drop(bound);
  return Status::unsolvable;
}

/// The end of a breadth-first search. Where costs may differ, its path is proved cheapest only when
/// the rest of the layer has no cheaper action.
template <class Search>
class FewestActions {
  using P = typename Search::Problem;
  using Cost = typename P::Cost;

 public:
  /// Looks at one more node of the layer, while the proof may yet succeed; or else offers the path
  /// that `trace()` gives. `before` is the least cost of the actions that the frontier lacks.
  template <class Side, class List, class Trace>
  std::optional<Status> step(Search& search, Side& side, const List& list, const Trace& trace,
                             Cost before) {
    const bool is_first = !path_;
    if (is_first) path_.emplace(trace());
    // NOLINTBEGIN(bugprone-unchecked-optional-access): it was just made
    const bool has_actions = !path_->route.actions.empty();
    const Cost bound = has_actions ? saturating_add(before, side.bound_after_layer()) : 0;
    const bool reaches = proves_optimal(bound, path_->cost);
    const bool knows_layer = UnitCost<P> || side.layer_is_done();
    if (!knows_layer && reaches && path_->cost.sum > search.best().lower_bound &&
        search.proceed()) {
      side.price_next(list);
      return std::nullopt;
    }

    const Cost cost = path_->cost.sum;
    if (!is_first && search.may_have_changed()) path_.emplace(trace());
    if (!path_->route.whole && search.stopped_by()) return Status::gave_up;
    const bool holds = path_->cost.sum == cost;
    const Status ending = offer_retraced(search, std::move(*path_), holds);
    // NOLINTEND(bugprone-unchecked-optional-access)
    if (ending == Status::solved && knows_layer && !search.stopped_by()) {
      search.raise_bound(reaches ? cost : bound);
    }
    return ending;
  }

 private:
  std::optional<Retrace<P>> path_;
};

}  // namespace wend::detail
