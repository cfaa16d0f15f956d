// One beam search of any problem, from its starts until the beam is empty.
#pragma once

#include <algorithm>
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

namespace wend::detail {

template <class Search, class H>
class BeamPass {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Estimate = std::remove_cvref_t<std::invoke_result_t<const H&, const State&>>;

 public:
  /// The heuristic must outlive the pass.
  BeamPass(Search& search, const H& heuristic)
      : search_(&search),
        heuristic_(&heuristic),
        kept_(search.problem(), search),
        layers_(search) {}

  /// Offers what it finds and raises the bound. True if it left out nothing that could matter.
  bool run(std::size_t width, std::size_t most_layers = std::numeric_limits<std::size_t>::max()) {
    if (!start()) return false;
    for (std::size_t depth = 0; !layers_.nodes().empty(); ++depth) {
      if (search_->best().optimal || depth == most_layers) return false;
      Candidates candidates(search_->problem(), *search_);
      if (!expand_layer(candidates)) return false;
      if (candidates.scores.empty()) break;
      if (!keep_best(candidates, width)) return false;
    }
    if (dropped_ && *dropped_ < cost_ceiling<Cost>) search_->raise_bound(*dropped_);
    if (dropped_) return false;
    if (overflowed_) static_cast<void>(search_->add(cost_ceiling<Cost>, cost_ceiling<Cost>));
    if (search_->best()) search_->raise_bound(search_->best().cost);
    return true;
  }

  /// Offers the path to the last layer's most promising state, unless its estimate is above
  /// `least`, which it then lowers.
  void offer_partial(Cost& least) const {
    const std::span<const Node> nodes = layers_.nodes();
    if (nodes.empty() || search_->best()) return;
    const auto best = std::min_element(nodes.begin(), nodes.end(),
                                       [](const Node& a, const Node& b) { return a.h < b.h; });
    if (checked_estimate<Cost>(best->h) > least) return;
    least = checked_estimate<Cost>(best->h);
    auto path = layers_.paths().path(static_cast<std::size_t>(best - nodes.begin()));
    search_->offer_partial(std::move(path.actions), starts_[path.root]);
  }

 private:
  /// A state that has been in the beam, and the least cost at which it was.
  struct Kept {
    KeyOf<P> state;
    Cost g;
    Kept(KeyOf<P> key, Cost cost) : state(std::move(key)), g(cost) {}
  };
  struct Node {
    NodeId id;  // In `kept_`.
    Cost g;
    Estimate h;
  };
  using Layers = BeamLayers<Node, Action>;
  struct Child {
    KeyOf<P> state;
    typename Layers::Step step;
    Cost g;
    Estimate h;
    Child(KeyOf<P> key, std::uint32_t parent, const Action& action, Cost cost, Estimate estimate)
        : state(std::move(key)), step{parent, action}, g(cost), h(estimate) {}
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
      if (is_hopeless(search_->problem(), state)) continue;
      if (search_->problem().is_goal(state)) search_->offer({}, 0, i);
      const auto entry = kept_.insert(state, Cost{0});
      if (entry.id == no_node) return false;
      if (entry.added == nullptr) continue;
      starts_.push_back(i);
      roots.push_back({entry.id, 0, (*heuristic_)(state)});
      least = std::min(least, checked_estimate<Cost>(roots.back().h));
    }
    search_->stats().enqueued += roots.size();
    if (least < cost_ceiling<Cost>) search_->raise_bound(least);
    return layers_.start(roots);
  }

  bool expand_layer(Candidates& candidates) {
    for (std::uint32_t i = 0; i < layers_.nodes().size(); ++i) {
      const Node& node = layers_.nodes()[i];
      ++search_->stats().dequeued;
      if (!can_improve(score(node.g, node.h).first)) continue;
      if (search_->best().optimal || !search_->proceed()) return false;
      const auto& state = state_of(search_->problem(), kept_[node.id].state);
      const auto visit = [&](const Action& action, const State& child, Cost cost) {
        consider(candidates, i, state, action, child, saturating_add(node.g, cost));
      };
      search_->expand(state, visit, layers_.paths().last(i));
    }
    return !search_->stopped_by();
  }

  void consider(Candidates& candidates, std::uint32_t parent, const State& state,
                const Action& action, const State& child, Cost g) {
    if (const NodeId id = kept_.find(child); id != no_node && kept_[id].g <= g) return;
    overflowed_ |= g == cost_ceiling<Cost>;
    if (g == cost_ceiling<Cost> || !can_improve(g)) return;
    if (search_->problem().is_goal(child)) {
      auto path = layers_.paths().path(parent);
      path.actions.push_back(action);
      search_->offer(std::move(path.actions), g, starts_[path.root]);
      return;
    }
    const Estimate h = estimate(state, layers_.nodes()[parent].h, action, child);
    if (!can_improve(score(g, h).first) || !candidates.lease.make_room(candidates.scores)) return;
    const auto entry = candidates.children.insert(child, parent, action, g, h);
    if (entry.added != nullptr) {
      candidates.scores.push_back(score(g, h));
    } else if (entry.id != no_node && g < candidates.children[entry.id].g) {
      Child& known = candidates.children[entry.id];
      known.step = {parent, action};
      known.g = g;
      candidates.scores[entry.id] = score(g, h);
    }
  }

  /// The cheapest solution, if it is not in hand, passes through a child here or one dropped
  /// earlier; so the least of their sums is a bound.
  bool keep_best(Candidates& candidates, std::size_t width) {
    const std::span<const Score> scores(candidates.scores);
    const Cost least = std::min(std::min_element(scores.begin(), scores.end())->first,
                                dropped_.value_or(cost_ceiling<Cost>));
    if (least < cost_ceiling<Cost>) search_->raise_bound(least);

    std::vector<bool> taken(scores.size());
    const auto make = [&](std::uint32_t index, Node& node) -> std::optional<typename Layers::Step> {
      const Child& child = candidates.children[index];
      const NodeId id = kept_.insert(state_of(search_->problem(), child.state), child.g).id;
      if (id == no_node) return std::nullopt;
      kept_[id].g = child.g;
      node = {id, child.g, child.h};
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

  Estimate estimate([[maybe_unused]] const State& parent, [[maybe_unused]] Estimate parent_h,
                    [[maybe_unused]] const Action& action,
                    [[maybe_unused]] const State& child) const {
    if constexpr (Incremental<H, P>) {
      return static_cast<Estimate>(heuristic_->after(parent, action, parent_h));
    } else {
      return (*heuristic_)(child);
    }
  }

  static Score score(Cost g, Estimate estimate) {
    const Cost h = checked_estimate<Cost>(estimate);
    return {saturating_add(g, h), h};
  }
  [[nodiscard]] bool can_improve(Cost f) const {
    return !search_->best() || f < search_->best().cost;
  }

  Search* search_;
  const H* heuristic_;
  StateTable<P, Kept, Record::nodes> kept_;
  Layers layers_;
  std::vector<std::size_t> starts_;  // Of the roots.
  std::optional<Cost> dropped_;      // The least g + h that the width has left out.
  bool overflowed_ = false;
};

}  // namespace wend::detail
