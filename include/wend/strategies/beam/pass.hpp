// One beam search of any problem, from its starts until the beam is empty.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/beam/layers.hpp"
#include "wend/strategies/stepping/path_sum.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// What one pass hands on to the next.
template <class Cost>
struct BeamRecord {
  /// The estimate and the cost at the end of the partial path.
  std::pair<Cost, Cost> nearest{cost_ceiling<Cost>, 0};
  Cost excess = 0;  ///< What rounding may have added to the cost of the best solution.
};

template <class Search, class H>
class BeamPass {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Sum = PathSum<Cost>;
  using Estimate = std::remove_cvref_t<std::invoke_result_t<const H&, const State&>>;

 public:
  /// The heuristic and the record must outlive the pass.
  BeamPass(Search& search, const H& heuristic, BeamRecord<Cost>& record)
      : search_(&search),
        heuristic_(&heuristic),
        record_(&record),
        max_total_(has_cost_limit(search) ? with_slack(search.max_cost()) : cost_ceiling<Cost>),
        lease_(search),
        kept_(search.problem(), search),
        layers_(search) {}

  /// Offers what it finds and raises the bound. True if it left out nothing that could matter.
  bool run(std::size_t width, std::size_t most_layers = std::numeric_limits<std::size_t>::max()) {
    const bool ran_out = start() && descend(width, most_layers);
    offer_partial();
    if (!ran_out) return false;
    if (dropped_) {
      raise_bound(*dropped_);
      return false;
    }
    if (search_->best()) {
      search_->raise_bound(search_->best().cost);
    } else if (too_dear_) {
      search_->drop(*too_dear_);
      if (*too_dear_ < cost_ceiling<Cost>) search_->raise_bound(*too_dear_);
    }
    return true;
  }

 private:
  /// A state that has been in the beam, and the least cost at which it was.
  struct Kept {
    KeyOf<P> state;
    Cost g;
    Kept(KeyOf<P> key, Cost cost) : state(std::move(key)), g(cost) {}
  };
  struct Node {
    NodeId id{};  // In `kept_`.
    Sum sum;
    Estimate h{};
  };
  using Layers = BeamLayers<Node, Action>;
  struct Child {
    KeyOf<P> state;
    typename Layers::Step step;
    Sum sum;
    Estimate h;
    Child(KeyOf<P> key, std::uint32_t parent, const Action& action, Sum cost, Estimate estimate)
        : state(std::move(key)), step{parent, action}, sum(cost), h(estimate) {}
  };
  using Score = std::pair<Cost, Cost>;  // g + h, then h.
  /// A layer's children, each state once.
  struct Candidates {
    Candidates(const P& problem, Budget& budget) : children(problem, budget), lease(budget) {}
    StateTable<P, Child, Record::nodes> children;
    Lease lease;
    std::vector<Score> scores;
  };

  bool start() {
    std::vector<Node> roots;
    Cost least = cost_ceiling<Cost>;
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& state = search_->starts()[i];
      if (i > 0 && search_->interrupted()) return false;
      if (is_hopeless(search_->problem(), state)) continue;
      if (search_->problem().is_goal(state)) search_->offer({}, 0, i);
      const Estimate h = (*heuristic_)(state);
      if (!is_within_limit(0, score({}, h))) continue;
      const auto entry = kept_.insert(state, Cost{0});
      if (entry.id == no_node || !lease_.make_room(starts_) || !lease_.make_room(roots))
        return false;
      if (entry.added == nullptr) continue;
      starts_.push_back(i);
      roots.push_back({entry.id, {}, h});
      least = std::min(least, checked_estimate<Cost>(h));
    }
    search_->stats().enqueued += roots.size();
    raise_bound(least);
    return layers_.start(roots);
  }

  /// True if the beam became empty.
  bool descend(std::size_t width, std::size_t most_layers) {
    for (std::size_t depth = 0; !layers_.nodes().empty(); ++depth) {
      if (const std::size_t node = most_promising(); nearness(node) < pinned_) {
        pinned_ = nearness(node);
        layers_.pin(node);
      }
      if (search_->best().optimal || depth == most_layers) return false;
      Candidates candidates(search_->problem(), *search_);
      if (!expand_layer(candidates)) return false;
      if (candidates.scores.empty()) break;
      if (!keep_best(candidates, width)) return false;
    }
    return true;
  }

  bool expand_layer(Candidates& candidates) {
    for (std::uint32_t i = 0; i < layers_.nodes().size(); ++i) {
      const Node& node = layers_.nodes()[i];
      ++search_->stats().dequeued;
      if (!can_improve(score(node.sum, node.h).first)) continue;
      if (search_->best().optimal || !search_->proceed()) return false;
      const auto& state = state_of(search_->problem(), kept_[node.id].state);
      const auto visit = [&](const Action& action, const State& child, Cost cost) {
        if (search_->interrupted()) return;
        consider(candidates, i, state, action, child, node.sum.plus(cost));
      };
      search_->expand(state, visit, layers_.paths().last(i));
    }
    return !search_->stopped_by();
  }

  void consider(Candidates& candidates, std::uint32_t parent, const State& state,
                const Action& action, const State& child, Sum sum) {
    if (const NodeId id = kept_.find(child); id != no_node && kept_[id].g <= sum.g) return;
    if (search_->best() && sum.g >= search_->best().cost) return;
    if (search_->problem().is_goal(child)) {
      if (is_within_limit(sum.g, {sum.g, 0})) offer(parent, action, sum);
      return;
    }
    const Estimate h = estimate(state, layers_.nodes()[parent].h, action, child);
    const Score rating = score(sum, h);
    if (!is_within_limit(sum.g, rating) || !can_improve(rating.first)) return;
    if (!candidates.lease.make_room(candidates.scores)) return;
    const auto entry = candidates.children.insert(child, parent, action, sum, h);
    if (entry.added != nullptr) {
      candidates.scores.push_back(rating);
    } else if (entry.id != no_node && sum.g < candidates.children[entry.id].sum.g) {
      Child& known = candidates.children[entry.id];
      known.step = {parent, action};
      known.sum = sum;
      candidates.scores[entry.id] = rating;
    }
  }

  /// The cheapest solution, if it is not in hand, passes through a child here or one dropped
  /// earlier; so the least of their sums is a bound.
  bool keep_best(Candidates& candidates, std::size_t width) {
    const std::span<const Score> scores(candidates.scores);
    raise_bound(std::min(std::min_element(scores.begin(), scores.end())->first,
                         dropped_.value_or(cost_ceiling<Cost>)));

    std::vector<bool> taken(scores.size());
    const auto make = [&](std::uint32_t index, Node& node) -> std::optional<typename Layers::Step> {
      if (search_->interrupted()) return std::nullopt;
      const Child& child = candidates.children[index];
      const NodeId id = kept_.insert(state_of(search_->problem(), child.state), child.sum.g).id;
      if (id == no_node) return std::nullopt;
      kept_[id].g = child.sum.g;
      node = {id, child.sum, child.h};
      taken[index] = true;
      return child.step;
    };
    if (!layers_.advance(scores, width, make) || search_->stopped_by()) return false;
    search_->stats().enqueued += layers_.nodes().size();
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!taken[i]) dropped_ = std::min(scores[i].first, dropped_.value_or(scores[i].first));
    }
    return true;
  }

  /// False at a dead end too.
  bool is_within_limit(Cost g, Score rating) {
    if (is_dead_end(rating.second)) return false;
    if (g <= search_->max_cost() && rating.first <= max_total_) return true;
    const Cost least = std::max(g, rating.first);
    too_dear_ = std::min(least, too_dear_.value_or(least));
    return false;
  }

  void offer(std::uint32_t parent, const Action& action, Sum sum) {
    Route<Action> path = route(layers_.paths().end_of(parent));
    path.actions.push_back(action);
    if (offer_route(*search_, std::move(path), sum.g) != Status::solved) return;
    if constexpr (std::floating_point<Cost>) record_->excess = sum.drift.excess();
    raise_bound(search_->best().lower_bound);
  }

  /// A bound that differs from the best solution only by rounding proves it optimal.
  void raise_bound(Cost bound) {
    if (bound == cost_ceiling<Cost>) return;
    search_->raise_bound(can_improve(bound) ? std::min(bound, search_->max_cost())
                                            : search_->best().cost);
  }

  /// To the state with the least estimate. Among equals, a limit leaves the way to the latest, and
  /// any other end the way to the cheapest.
  void offer_partial() {
    if (search_->best() || is_dead_end(pinned_.first)) return;
    const bool stopped = search_->stopped_by() && !layers_.nodes().empty();
    NodeId end = layers_.paths().pinned();
    if (stopped && nearness(most_promising()).first <= std::min(pinned_, record_->nearest).first) {
      end = layers_.paths().end_of(most_promising());
    } else if (record_->nearest <= pinned_) {
      return;
    }
    record_->nearest = pinned_;
    Route<Action> path = route(end);
    search_->offer_partial(std::move(path.actions), path.start);
  }

  [[nodiscard]] std::pair<Cost, Cost> nearness(std::size_t node) const {
    return {checked_estimate<Cost>(layers_.nodes()[node].h), layers_.nodes()[node].sum.g};
  }
  [[nodiscard]] std::size_t most_promising() const {
    std::size_t best = 0;
    for (std::size_t node = 1; node < layers_.nodes().size(); ++node) {
      if (nearness(node) < nearness(best)) best = node;
    }
    return best;
  }

  [[nodiscard]] Route<Action> route(NodeId end) const {
    Route<Action> path = route_to(*search_, layers_.paths(), end);
    path.start = starts_[path.start];
    return path;
  }

  Estimate estimate([[maybe_unused]] const State& parent, [[maybe_unused]] Estimate parent_h,
                    [[maybe_unused]] const Action& action,
                    [[maybe_unused]] const State& child) const {
    if constexpr (Incremental<H, P>) {
      return static_cast<Estimate>(heuristic_->after(parent, action, parent_h));
    } else {
      return (*heuristic_)(child);
    }
  }

  static Score score(Sum sum, Estimate estimate) {
    const Cost h = checked_estimate<Cost>(estimate);
    return {sum.total(h), h};
  }
  [[nodiscard]] bool can_improve(Cost f) const {
    return !search_->best() || !proves_optimal(f, search_->best().cost, record_->excess);
  }

  Search* search_;
  const H* heuristic_;
  BeamRecord<Cost>* record_;
  Cost max_total_;
  Lease lease_;
  StateTable<P, Kept, Record::nodes> kept_;
  Layers layers_;
  std::vector<std::size_t> starts_;                      // Of the roots.
  std::pair<Cost, Cost> pinned_{cost_ceiling<Cost>, 0};  // The least `nearness` so far.
  std::optional<Cost> dropped_;   // The least g + h that the width has left out.
  std::optional<Cost> too_dear_;  // The least that `max_cost()` has.
};

}  // namespace wend::detail
