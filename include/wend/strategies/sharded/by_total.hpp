// A*'s order for `ShardedRounds`: a layer is the open nodes whose total is within the proved bound,
// and the least estimate comes first. Any of them that is a goal is a cheapest one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/open_list.hpp"
#include "wend/core/revision.hpp"
#include "wend/strategies/sharded/rounds.hpp"

namespace wend::detail {

/// A run, as run.hpp has it, whose step is a round.
///
/// One thread keeps the open list. So that it has little to do, each shard joins its new nodes of
/// one priority into a batch, which is one entry there.
template <class Search, class H>
class ShardedByTotal {
  using P = typename Search::Problem;
  using Cost = typename P::Cost;

 public:
  /// The heuristic must outlive the run.
  ShardedByTotal(Search& search, const H& heuristic, const Sharding& sharding)
      : search_(&search),
        heuristic_(&heuristic),
        sharding_(sharding),
        rounds_(search, sharding, true),
        open_(search),
        closed_(search),
        batches_(search),
        notes_(shard_count) {
    for (std::size_t i = 0; i < search.starts().size() && (i == 0 || !search.interrupted()); ++i) {
      if (!is_hopeless(search.problem(), search.starts()[i])) rounds_.add_start(*this, i);
    }
  }

  std::optional<Status> step() {
    // 1. Take the best node.
    if (search_->stopped_by()) return Status::gave_up;
    const NodeId best = take();
    if (best == no_node) return run_out();
    if (!close(best)) return std::nullopt;
    const bool is_near_limit = with_slack(level_) > search_->max_cost();
    if (is_near_limit && is_too_dear(best)) return std::nullopt;
    search_->raise_bound(std::min(level_, search_->max_cost()));
    if (search_->best().optimal) return Status::solved;

    // 2. Fill the round with others of its layer.
    Vector<NodeId>& round = rounds_.round();
    round.push_back(best);
    if (!is_near_limit && has_tie()) fill(round);
    patience_ += round.size();

    // 3. Expand them, unless one is a goal.
    const NodeId goal = rounds_.expand(*this);
    return goal == no_node ? std::nullopt : std::optional(reach_goal(goal));
  }

  [[nodiscard]] Route<typename P::Action> partial() const {
    return partial_route(*search_, rounds_.tree(), nearest_.latest);
  }

 private:
  friend ShardedRounds<Search>;

  /// Marks an entry of the open list that is a place in `batches_`, and no node.
  static constexpr NodeId batch_mark = no_parent + 1;
  static constexpr NodeId batch_span = 32;

  /// Some of the nodes that follow `first` in its shard, a bit for each.
  struct Batch {
    NodeId first = 0;
    std::uint32_t members = 0;
    std::uint8_t tie = 0;
  };

  /// A place in the order of the open list.
  struct Priority {
    bool operator==(const Priority&) const = default;

    Cost total;
    std::uint8_t tie;  // The estimate; or with real costs, whether the sum has rounded.
  };

  /// Of the nodes within `max_cost()` that have the least estimate, the latest and the cheapest.
  struct Nearest {
    void add(const Nearest& other) {
      if (other.h > h || other.latest == no_node) return;
      if (other.h < h || other.g < g) *this = other;
      latest = other.latest;
    }

    Cost h = cost_ceiling<Cost>;
    Cost g = cost_ceiling<Cost>;
    NodeId latest = no_node;
    NodeId cheapest = no_node;
  };

  /// What a shard's worker leaves for the open list.
  struct alignas(128) Notes {
    std::vector<std::pair<Priority, Batch>> batches;
    std::vector<NodeId> rewritten;
    Nearest nearest;
  };

  [[nodiscard]] bool has_tie() { return batch_.members != 0 || open_.has_any_up_to(level_); }

  /// `no_node` if none is open; or with `keeps_tie`, if the next batch has another than the last.
  NodeId take(bool keeps_tie = false) {
    if (batch_.members == 0) {
      typename OpenList<Cost>::Entry entry;
      if (!open_.pop(entry)) return no_node;
      level_ = std::max(level_, entry.priority);
      if (entry.id < batch_mark) return entry.id;
      Batch& next = batches_[entry.id - batch_mark];
      if (keeps_tie && next.tie != batch_.tie) {
        open_.push(entry.priority, entry.id, next.tie);
        return no_node;
      }
      batch_ = next;
      next.first = std::exchange(free_batch_, entry.id - batch_mark);
    }
    const auto offset = static_cast<NodeId>(std::countr_zero(batch_.members));
    batch_.members &= batch_.members - 1;
    return batch_.first + offset * shard_count;
  }

  void fill(Vector<NodeId>& round) {
    // Where ties lead straight to a goal, as on an open map, all but one node of a round are
    // wasted. So rounds widen only as long as the search gets no nearer, and halve each time that
    // it does.
    if (nearest_.h < std::exchange(least_h_, nearest_.h)) patience_ /= 2;
    if (patience_ < sharding_.caution * sharding_.least_wide) return;
    const std::size_t width = rounds_.width(patience_ / sharding_.caution);
    while (round.size() < width && has_tie()) {
      // Nearer nodes may make the others needless, so an ample round ends where the estimate rises.
      const NodeId id = take(round.size() >= 32 * sharding_.least_wide);
      if (id == no_node) return;
      if (close(id)) round.push_back(id);
    }
  }

  [[nodiscard]] bool ends_at(const typename P::State& state) const {
    return search_->problem().is_goal(state);
  }

  /// False if it was closed. A node that was rewritten leaves an old entry in the open list.
  bool close(NodeId id) {
    if (!may_rewrite(id)) return false;
    if (id / 64 >= closed_.size() && !closed_.resize(id / 64 + 256)) return false;
    closed_[id / 64] |= std::uint64_t{1} << id % 64;
    return true;
  }
  [[nodiscard]] bool may_rewrite(NodeId id) const {
    return id / 64 >= closed_.size() || (closed_[id / 64] >> id % 64 & 1) == 0;
  }

  void reopen(NodeId id) { notes_[shard_of(id)].rewritten.push_back(id); }
  static bool admits(NodeId /*shard*/, PathCost<Cost> /*g*/) { return true; }

  [[nodiscard]] bool improves(PathCost<Cost> g, PathCost<Cost> known) const {
    // A cost limit is held against the rounded sums, so under one every gain counts.
    return g.sum < known.sum && (g.beats(known) || has_cost_limit(*search_));
  }

  [[nodiscard]] Cost estimate(NodeId id) const {
    return checked_estimate<Cost>((*heuristic_)(rounds_.tree().state(id)));
  }

  /// Nothing for a dead end.
  std::optional<Priority> priority_of(NodeId id, Nearest& nearest) const {
    const PathCost<Cost> g = rounds_.tree().cost(id);
    const Cost h = estimate(id);
    if (is_dead_end(h)) return std::nullopt;
    if (h <= nearest.h && g.sum <= search_->max_cost()) nearest.add({h, g.sum, id, id});
    if constexpr (std::is_integral_v<Cost>) {
      return Priority{g.total(h), saturating_cast<std::uint8_t>(h)};
    } else {
      return Priority{g.total(h), g.rounding() > 0};
    }
  }

  void push(Priority priority, NodeId id) {
    if constexpr (std::is_integral_v<Cost>) {
      open_.push(priority.total, id, priority.tie);
    } else {
      open_.push_near(priority.total, id, priority.tie != 0);
    }
  }

  void open(NodeId id) {
    if (const auto priority = priority_of(id, nearest_)) {
      push(*priority, id);
      ++search_->stats().enqueued;
    }
  }

  void look_over(NodeId shard, NodeId first, Budget& worker) {
    Notes& notes = notes_[shard];
    auto& batches = notes.batches;
    for (; !notes.rewritten.empty() && !worker.interrupted(); notes.rewritten.pop_back()) {
      const NodeId id = notes.rewritten.back();
      const auto priority = priority_of(id, notes.nearest);
      if (priority) batches.push_back({*priority, {id, 1, priority->tie}});
    }

    std::size_t of_span = 0;  // The first batch that begins where this node's would.
    const NodeId end = rounds_.tree().shard(shard).size();
    for (NodeId i = first; i < end && !worker.interrupted(); ++i) {
      const NodeId offset = (i - first) % batch_span;
      if (offset == 0) of_span = batches.size();
      const auto priority = priority_of(node_at(shard, i), notes.nearest);
      if (!priority) continue;
      std::size_t at = of_span;
      while (at < batches.size() && batches[at].first != *priority) ++at;
      if (at == batches.size())
        batches.push_back({*priority, {node_at(shard, i - offset), 0, priority->tie}});
      batches[at].second.members |= 1U << offset;
    }
  }

  void open_shard(NodeId shard, NodeId /*first*/) {
    for (const auto& [priority, batch] : notes_[shard].batches) {
      if (free_batch_ == no_node) {
        free_batch_ = static_cast<NodeId>(batches_.size());
        batches_.push_back({no_node});
      }
      push(priority, free_batch_ + batch_mark);
      free_batch_ = std::exchange(batches_[free_batch_], batch).first;
      search_->stats().enqueued += static_cast<std::uint64_t>(std::popcount(batch.members));
    }
    notes_[shard].batches.clear();
    nearest_.add(std::exchange(notes_[shard].nearest, {}));
  }

  [[gnu::noinline]] bool is_too_dear(NodeId id) {
    const PathCost<Cost> g = rounds_.tree().cost(id);
    const Cost total = g.total(estimate(id));
    if (g.sum <= search_->max_cost()) {
      if (!is_surely_too_dear(*search_, total)) return false;
      if (spare_ > 0 && search_->left().expanded > 0) return --spare_, false;
    }
    search_->drop(std::max(g.sum, total));
    return true;
  }

  [[gnu::noinline]] Status reach_goal(NodeId goal) {
    const Cost cost = rounds_.tree().cost(goal).sum;
    // An estimate that is too high for this path has lifted the level above its cost.
    if (level_ > with_slack(cost)) search_->withdraw_bound();
    const Status ending = offer_route(*search_, route_to(*search_, rounds_.tree(), goal), cost);
    if (ending == Status::solved) search_->raise_bound(cost);
    return ending;
  }

  [[gnu::noinline]] Status run_out() {
    auto route = partial_route(*search_, rounds_.tree(), nearest_.cheapest);
    search_->offer_partial(std::move(route.actions), route.start);
    return Status::unsolvable;
  }

  Search* search_;
  const H* heuristic_;
  Sharding sharding_;
  ShardedRounds<Search> rounds_;
  OpenList<Cost> open_;
  Vector<std::uint64_t> closed_;  // A bit for each node.
  Vector<Batch> batches_;
  std::vector<Notes> notes_;
  NodeId free_batch_ = no_node;        // The free places of `batches_` are linked by `first`.
  Batch batch_;                        // The rest of a batch that has left the open list.
  Cost level_ = 0;                     // The highest priority that has been taken.
  Cost least_h_ = cost_ceiling<Cost>;  // As the last round was filled.
  std::uint64_t patience_ = 0;         // Expansions, halved whenever the least estimate falls.
  std::uint32_t spare_ = 4096;         // Expansions past `max_cost()`, as in `BestFirstRun`.
  Nearest nearest_;
};

template <class Search, class H>
Status search_by_total(Search& search, const H& heuristic, const Sharding& sharding) {
  using P = typename Search::Problem;
  if constexpr (diagnose_keys<P>() && diagnose_heuristic<H, P>()) {
    const auto& current = up_to_date(heuristic, search.problem());
    ShardedByTotal run(search, current, sharding);
    return finish_run(search, run);
  } else {
    return Status::gave_up;
  }
}

}  // namespace wend::detail
