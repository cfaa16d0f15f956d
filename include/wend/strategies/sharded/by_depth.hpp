// Breadth-first order for `ShardedRounds`: a layer is the nodes at one depth.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/strategies/sharded/rounds.hpp"
#include "wend/strategies/stepping/frontier.hpp"

namespace wend::detail {

/// A run, as run.hpp has it, whose step is a round. It follows cheaper paths as `Frontier` does.
template <class Search>
class ShardedByDepth {
  using P = typename Search::Problem;
  using Cost = typename P::Cost;

 public:
  ShardedByDepth(Search& search, const Sharding& sharding, CheaperPaths paths,
                 bool seeks_goal = true)
      : search_(&search),
        seeks_goal_(seeks_goal),
        rounds_(search, sharding, !UnitCost<P> && paths == CheaperPaths::followed),
        layer_(search),
        next_(search) {
    for (std::size_t i = 0; i < search.starts().size() && goal_ == no_node; ++i) {
      if (i > 0 && search.interrupted()) break;
      if (!seeks_goal || !is_hopeless(search.problem(), search.starts()[i])) {
        rounds_.add_start(*this, i);
      }
    }
    begin_layer();
  }

  std::optional<Status> step() {
    if (goal_ != no_node) [[unlikely]] {
      return prove();
    }
    if (search_->stopped_by()) return Status::gave_up;
    if (layer_is_done()) {
      if (begin_layer() == 0) return run_out();
      bound_ = bound_.plus(rounds_.cheapest());
      const Cost bound = UnitCost<P> ? bound_after_layer() : bound_.total(0);
      if (const auto ending = raise_bound_of_layers(*search_, bound)) return ending;
    }
    expand_round();
    return std::nullopt;
  }

  /// With no heuristic to judge by, the most promising state is the farthest.
  [[nodiscard]] Route<typename P::Action> partial() const {
    return partial_route(*search_, rounds_.tree(), newest_);
  }

  /// The nodes of this layer that are not yet expanded.
  [[nodiscard]] std::uint64_t left_in_layer() const { return left_; }
  [[nodiscard]] bool layer_is_done() const { return left_ == 0; }
  /// Gives its size.
  std::uint64_t begin_layer() {
    layer_.swap(next_);
    next_.clear();
    at_ = 0;
    return left_ = std::exchange(next_size_, 0);
  }

  void expand_round(bool keeps_children = true) {
    for (std::size_t wanted = rounds_.width(left_); wanted > 0; --wanted, --left_) {
      Range& range = layer_[at_];
      rounds_.round().push_back(range.first);
      range.first += shard_count;
      if (--range.count == 0) ++at_;
    }
    rounds_.expand(*this, keeps_children);
  }

  // For `FewestActions`.
  [[nodiscard]] Cost bound_after_layer() const { return bound_.plus(rounds_.cheapest()).total(0); }
  [[gnu::noinline]] void price_next(NoSettings /*list*/) { expand_round(false); }

 private:
  friend ShardedRounds<Search>;

  /// Nodes that follow each other in one shard.
  struct Range {
    NodeId first;
    NodeId count;
  };
  /// What a shard's worker has found.
  struct Notes {
    NodeId goal = no_node;
    std::optional<Cost> least_dropped{};
  };

  /// A cheaper path may have more actions, so it always gets a node of its own.
  static bool may_rewrite(NodeId /*id*/) { return false; }
  static void reopen(NodeId /*id*/) {}
  static bool ends_at(const typename P::State& /*state*/) { return false; }

  static bool improves(PathCost<Cost> g, PathCost<Cost> known) { return g.sum < known.sum; }

  bool admits(NodeId shard, PathCost<Cost> g) {
    if (g.sum <= search_->max_cost()) return true;
    std::optional<Cost>& least = notes_[shard].least_dropped;
    least = std::min(g.sum, least.value_or(g.sum));
    return false;
  }

  [[nodiscard]] bool is_goal(NodeId id) const {
    return seeks_goal_ && search_->problem().is_goal(rounds_.tree().state(id));
  }

  void open(NodeId id) {
    if (goal_ == no_node && is_goal(id)) goal_ = id;
    enqueue({id, 1});
  }

  void look_over(NodeId shard, NodeId first, Budget& worker) {
    const NodeId end = rounds_.tree().shard(shard).size();
    for (NodeId i = first; i < end && !worker.interrupted(); ++i) {
      if (!is_goal(node_at(shard, i))) continue;
      notes_[shard].goal = node_at(shard, i);
      break;
    }
  }

  void open_shard(NodeId shard, NodeId first) {
    if (goal_ == no_node) goal_ = notes_[shard].goal;
    const NodeId count = rounds_.tree().shard(shard).size() - first;
    if (count > 0) enqueue({node_at(shard, first), count});
  }

  void enqueue(Range range) {
    next_.push_back(range);
    next_size_ += range.count;
    search_->stats().enqueued += range.count;
    newest_ = range.first;
  }

  [[gnu::noinline]] Status run_out() {
    for (const Notes& notes : notes_) {
      if (notes.least_dropped) search_->drop(*notes.least_dropped);
    }
    return Status::unsolvable;
  }

  [[gnu::noinline]] std::optional<Status> prove() {
    return fewest_.step(*search_, *this, NoSettings{}, [&] { return trace(); }, 0);
  }

  /// Of parallel actions it takes the cheapest.
  [[nodiscard]] Retrace<P> trace() const {
    if (!UnitCost<P>) return retrace(*search_, rounds_.tree(), goal_);
    Retrace<P> path(search_->problem(), rounds_.tree().state(goal_));
    path.route = route_to(*search_, rounds_.tree(), goal_);
    path.cost = {saturating_cast<Cost>(path.route.actions.size())};
    if (!path.route.whole) search_->stop(Status::memory_limit);
    return path;
  }

  Search* search_;
  bool seeks_goal_;
  ShardedRounds<Search> rounds_;
  Vector<Range> layer_;
  Vector<Range> next_;
  std::size_t at_ = 0;  // The first range of `layer_` that has a node left.
  std::uint64_t left_ = 0;
  std::uint64_t next_size_ = 0;
  NodeId goal_ = no_node;
  NodeId newest_ = no_node;
  PathCost<Cost> bound_;  // The least that a path to this layer costs.
  std::array<Notes, shard_count> notes_{};
  FewestActions<Search> fewest_;
};

template <class Search>
Status search_by_depth(Search& search, const Sharding& sharding) {
  if constexpr (diagnose_keys<typename Search::Problem>()) {
    Restarting<Search, ShardedByDepth<Search>, Sharding> run(search, sharding);
    return finish_run(search, run);
  } else {
    return Status::gave_up;
  }
}

template <class Search>
void count_by_depth(Search& search, const Sharding& sharding, std::vector<std::uint64_t>& sizes) {
  ShardedByDepth run(search, sharding, CheaperPaths::ignored, false);
  HeapTally memory(&search);
  for (; !run.layer_is_done() && !search.stopped_by() && memory.make_room(sizes);
       run.begin_layer()) {
    sizes.push_back(run.left_in_layer());
    while (!run.layer_is_done() && !search.stopped_by()) run.expand_round();
  }
}

}  // namespace wend::detail
