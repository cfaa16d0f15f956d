// A path with the fewest actions, from labels that hold each state's depth modulo a small number.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "wend/strategies/compact/layer_sweep.hpp"

namespace wend::detail {

/// A search's successors as `LayerSweep` takes them. It may look for goals among them, and then
/// keeps the one of least rank, so that the threads' order does not matter.
template <class Search, bool seeks_goal>
struct ForwardMoves {
  using P = typename Search::Problem;
  using State = typename P::State;
  static constexpr bool is_symmetric = false;

  template <class Visit>
  void operator()(const State& state, WorkerBudget& /*own*/, const Visit& visit) {
    if constexpr (SeesExpansions<typename Search::Observer, P>) search->observer().on_expand(state);
    for_each_child(*problem, state,
                   [&]([[maybe_unused]] const auto& action, const State& child, auto cost) {
                     if constexpr (SeesChildren<typename Search::Observer, P>) {
                       search->observer().on_generate(state, action, child);
                     }
                     if (seeks_goal && problem->is_goal(child)) [[unlikely]] {
                       note_goal(child);
                     }
                     visit(child, cost);
                   });
  }

  [[gnu::noinline]] void note_goal(State child) {
    const auto lock = workers->lock();
    if (!goal || problem->rank(child) < problem->rank(*goal)) goal = std::move(child);
  }

  Search* search = nullptr;
  SharedBudget* workers = nullptr;
  const P* problem = &search->problem();
  std::optional<State> goal{};
};

template <class Search>
class CompactPathRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Moves = ForwardMoves<Search, true>;

 public:
  CompactPathRun(Search& search, RankLabels& labels)
      : search_(&search), problem_(&search.problem()), labels_(&labels), path_(search) {}

  /// Two bits nearly always show the way. If they do not, it searches again with more; once no two
  /// layers share a label, they must. `cost_overflow` means that the path was too dear.
  Status run() {
    for (unsigned bits = 2; bits <= 32 && labels_->reset(bits); bits *= 2) {
      if (const auto ending = find_goal()) return *ending;
      if (walk_back() || descend()) return offer();
      if (search_->stopped_by()) break;
      if (depth_ < labels_->array().greatest()) {
        reject("a state's successors changed during the search, or two states have one rank");
      }
    }
    return Status::gave_up;
  }

 private:
  /// Nothing if a goal was found.
  std::optional<Status> find_goal() {
    Moves moves{search_, &labels_->workers()};
    LayerSweep<P, Moves> sweep(*problem_, moves, *labels_, Depths::cyclic);
    const auto is_hopeful = [&](const State& start) { return !is_hopeless(*problem_, start); };
    if (!sweep.start(search_->starts(), is_hopeful)) return Status::gave_up;
    for (bound_ = 0; !moves.goal;) {
      if (!sweep.advance()) return Status::gave_up;
      if (sweep.size() == 0) return Status::unsolvable;
      bound_ = saturating_add(bound_, sweep.cheapest());
      if ((has_cost_limit(*search_) || moves.goal) && drop_if_too_dear(*search_, bound_)) {
        return Status::unsolvable;
      }
      search_->raise_bound(std::min(bound_, search_->max_cost()));
      if (search_->best().optimal) return Status::solved;
    }
    depth_ = sweep.depth();
    goal_ = std::move(moves.goal);
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t rank(const State& state) const {
    return checked_rank(*problem_, state, labels_->count());
  }
  [[nodiscard]] bool has_label_of(const State& state, std::size_t depth) const {
    return labels_->array()[rank(state)] == 1 + depth % labels_->array().greatest();
  }

  template <class Test>
  std::optional<State> first_child(const State& state, const Test& test) const {
    std::optional<State> found;
    for_each_child(*problem_, state, [&](const auto& /*action*/, const State& child, Cost) {
      if (!found && !search_->interrupted() && test(child)) found = child;
    });
    return found;
  }

  bool extend(const State& state) {
    path_.push_back(state);
    return !search_->stopped_by();
  }

  /// From the goal, by actions that can be taken back. A child with an action to this state is one
  /// layer away at most, so its label tells its depth.
  bool walk_back() {
    for (std::optional<State> at = goal_; at && extend(*at);) {
      if (path_.size() > depth_) {
        std::reverse(path_.begin(), path_.end());
        return true;
      }
      const State& state = path_.back();
      at = first_child(state, [&](const State& parent) {
        return has_label_of(parent, depth_ - path_.size()) && step_cost(*problem_, parent, state);
      });
    }
    path_.clear();
    return false;
  }

  /// For one-way actions: depth first from the starts, to children with the next label, which is
  /// then erased. It can fail only by taking an old state for a deep one.
  bool descend() {
    for (const State& start : search_->starts()) {
      if (is_hopeless(*problem_, start) || !extend(start)) continue;
      while (!path_.empty()) {
        if (!search_->proceed()) return false;
        search_->count_expanded(path_.back());
        const bool is_last = path_.size() == depth_;
        const auto next = first_child(path_.back(), [&](const State& child) {
          return is_last ? static_cast<bool>(problem_->is_goal(child))
                         : has_label_of(child, path_.size());
        });
        if (!next) {
          path_.pop_back();
          continue;
        }
        if (!extend(*next) || is_last) return !search_->stopped_by();
        labels_->view().clear(rank(*next));
      }
    }
    return false;
  }

  Status offer() {
    std::size_t start = 0;
    while (rank(search_->starts()[start]) != rank(path_[0])) ++start;
    Retrace<P> trace(*problem_, search_->starts()[start]);
    trace.route.start = start;
    for (std::size_t i = 1; i <= depth_; ++i) trace.step_to(key_of(*problem_, path_[i]));
    const PathCost<Cost> cost = trace.cost;
    const Status ending = offer_retraced(*search_, std::move(trace));
    // Where every action costs the same, the bound has rounded just as the cost has.
    if (ending == Status::solved && proves_optimal(bound_, cost)) search_->raise_bound(cost.sum);
    return ending;
  }

  Search* search_;
  const P* problem_;
  RankLabels* labels_;
  std::optional<State> goal_;
  std::size_t depth_ = 0;
  Cost bound_ = 0;  // The least that so many actions cost.
  Vector<State> path_;
};

}  // namespace wend::detail
