// One beam search of any problem, from its starts until the beam is empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "wend/containers/state_table.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/beam/layers.hpp"
#include "wend/strategies/stepping/run.hpp"

namespace wend::detail {

/// It takes any score for a heuristic, and so proves nothing from it.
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
        layers_(search),
        starts_(search) {}

  /// Offers what it finds.
  void run(std::size_t width) {
    if (start()) descend(width);
    offer_partial();
  }

 private:
  /// A state that has been in the beam, and what it cost. A cheaper path makes a new one.
  struct Kept {
    KeyOf<P> state;
    Cost g;
    Kept(KeyOf<P> key, Cost cost) : state(std::move(key)), g(cost) {}
  };
  struct Node {
    NodeId id{};  // In `kept_`.
    PathCost<Cost> g;
    Estimate h{};
  };
  using Layers = BeamLayers<Node, Action>;
  struct Child {
    KeyOf<P> state;
    typename Layers::Step step;
    PathCost<Cost> g;
    Estimate h;
    Child(KeyOf<P> key, std::uint32_t parent, const Action& action, PathCost<Cost> cost,
          Estimate estimate)
        : state(std::move(key)), step{parent, action}, g(cost), h(estimate) {}
  };
  using Score = std::pair<Cost, Cost>;  // g + h, then h.
  /// A layer's children, each state once.
  struct Candidates {
    Candidates(const P& problem, Budget& budget) : children(problem, budget), scores(budget) {}
    StateTable<P, Child> children;
    Vector<Score> scores;
  };

  bool start() {
    Vector<Node> roots(*search_);
    for (std::size_t i = 0; i < search_->starts().size(); ++i) {
      const State& state = search_->starts()[i];
      if (i > 0 && search_->interrupted()) return false;
      if (is_hopeless(search_->problem(), state)) continue;
      if (search_->problem().is_goal(state)) search_->offer({}, 0, i);
      const Estimate h = (*heuristic_)(state);
      const auto found = kept_.look_up(state);
      if (is_dead_end(checked_estimate<Cost>(h)) || found.id != no_node) continue;
      starts_.push_back(i);
      roots.push_back({kept_.add(found, key_of(search_->problem(), state), Cost{0}), {}, h});
    }
    search_->stats().enqueued += roots.size();
    return layers_.start(roots);
  }

  void descend(std::size_t width) {
    while (!layers_.nodes().empty()) {
      if (const std::size_t node = most_promising(); nearness(node) < pinned_) {
        pinned_ = nearness(node);
        layers_.pin(node);
      }
      Candidates candidates(search_->problem(), *search_);
      if (!expand_layer(candidates) || candidates.scores.empty() || !keep_best(candidates, width)) {
        return;
      }
    }
  }

  bool expand_layer(Candidates& candidates) {
    for (std::uint32_t i = 0; i < layers_.nodes().size(); ++i) {
      const Node& node = layers_.nodes()[i];
      ++search_->stats().dequeued;
      if (!looks_better(score(node.g, node.h).first)) continue;
      if (search_->best().optimal || !search_->proceed()) return false;
      const auto& state = state_of(search_->problem(), kept_[node.id].state);
      const auto visit = [&](const Action& action, const State& child, Cost cost) {
        if (search_->interrupted()) return;
        consider(candidates, i, state, action, child, node.g.plus(cost));
      };
      search_->expand(state, visit, layers_.paths().last(i));
    }
    return !search_->stopped_by();
  }

  void consider(Candidates& candidates, std::uint32_t parent, const State& state,
                const Action& action, const State& child, PathCost<Cost> g) {
    if (const NodeId id = kept_.find(child); id != no_node && kept_[id].g <= g.sum) return;
    if (!looks_better(g.sum) || !search_->add(g.sum, 0)) return;
    if (search_->problem().is_goal(child)) return offer(parent, action, g.sum);
    const Estimate h = estimate(state, layers_.nodes()[parent].h, action, child);
    const Score rating = score(g, h);
    if (is_dead_end(rating.second) || !looks_better(rating.first)) return;
    const auto found = candidates.children.look_up(child);
    const auto& key = key_of(search_->problem(), child);
    if (found.id == no_node) {
      candidates.children.add(found, key, parent, action, g, h);
      candidates.scores.push_back(rating);
    } else if (g.sum < candidates.children[found.id].g.sum) {
      candidates.children[found.id] = Child(key, parent, action, g, h);
      candidates.scores[found.id] = rating;
    }
  }

  bool keep_best(Candidates& candidates, std::size_t width) {
    const auto make = [&](std::uint32_t index, Node& node) -> std::optional<typename Layers::Step> {
      if (search_->interrupted()) return std::nullopt;
      const Child& child = candidates.children[index];
      const auto found = kept_.look_up(state_of(search_->problem(), child.state));
      node = {kept_.add(found, child.state, child.g.sum), child.g, child.h};
      return child.step;
    };
    const std::span<const Score> scores(candidates.scores);
    if (!layers_.advance(scores, width, make) || search_->stopped_by()) return false;
    search_->stats().enqueued += layers_.nodes().size();
    return true;
  }

  void offer(std::uint32_t parent, const Action& action, Cost cost) {
    Route<Action> path = route(layers_.paths().end_of(parent));
    path.actions.push_back(action);
    offer_route(*search_, std::move(path), cost);
  }

  /// To the state with the least estimate. Among equals, a limit leaves the way to the latest, and
  /// any other end the way to the cheapest.
  void offer_partial() {
    if (search_->best() || is_dead_end(pinned_.first)) return;
    const bool takes_latest = search_->stopped_by() && !layers_.nodes().empty() &&
                              nearness(most_promising()).first <= pinned_.first;
    Route<Action> path =
        route(takes_latest ? layers_.paths().end_of(most_promising()) : layers_.paths().pinned());
    search_->offer_partial(std::move(path.actions), path.start);
  }

  [[nodiscard]] std::pair<Cost, Cost> nearness(std::size_t node) const {
    return {checked_estimate<Cost>(layers_.nodes()[node].h), layers_.nodes()[node].g.sum};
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

  static Score score(PathCost<Cost> g, Estimate estimate) {
    const Cost h = checked_estimate<Cost>(estimate);
    return {g.total(h), h};
  }
  /// Than the solution in hand.
  [[nodiscard]] bool looks_better(Cost total) const {
    return !search_->best() || total < search_->best().cost;
  }

  Search* search_;
  const H* heuristic_;
  StateTable<P, Kept> kept_;
  Layers layers_;
  Vector<std::size_t> starts_;                           // Of the roots.
  std::pair<Cost, Cost> pinned_{cost_ceiling<Cost>, 0};  // The least `nearness` so far.
};

}  // namespace wend::detail
