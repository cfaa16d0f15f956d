// A search for a goal, in one of the orders of orders.hpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "wend/core/revision.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/stepping/best_first.hpp"

namespace wend::detail {

template <class Search, class Order>
class BestFirstRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Nodes = BestFirst<P, Order>;
  static constexpr bool is_weighted = Order::trusts_estimates && !Order::is_sum;

 public:
  BestFirstRun(Search& search, const Order& order, CheaperPaths paths = CheaperPaths::followed)
      : search_(&search),
        order_(order),
        reopens_(paths == CheaperPaths::followed),
        has_limit_(has_cost_limit(search)),
        nodes_(search.problem(), search, order, paths) {
    nodes_.open_starts(search);
  }

  std::optional<Status> step() {
    // 1. Take the best node.
    if (!nodes_.has_open()) return run_out();
    const NodeId id = nodes_.take();
    const auto& state = nodes_.state(id);
    if (has_limit_ || nodes_[id].g.sum > search_->max_cost()) [[unlikely]] {
      if (is_too_dear(id)) return std::nullopt;
    }

    // 2. End at a goal, or when the solution already in hand cannot be bettered.
    search_->raise_bound(
        std::min(order_.template bound<Cost>(nodes_.level()), search_->max_cost()));
    if (search_->best().optimal) return Status::solved;
    if (search_->problem().is_goal(state)) [[unlikely]] {
      return reach_goal(id);
    }

    // 3. Open each child that is new, or reached more cheaply than before.
    if (!search_->proceed()) return Status::gave_up;
    if constexpr (is_weighted) {
      if (!reopens_) return expand_while_consistent(id, state);
    }
    nodes_.expand(*search_, id, state, nodes_[id].last_action(),
                  [](const State& /*child*/, Cost /*cost*/) { return true; });
    return std::nullopt;
  }

  [[nodiscard]] Route<typename P::Action> partial() const {
    return partial_route(*search_, tree(), nodes_.latest_nearest());
  }

  [[nodiscard]] const Nodes& nodes() const { return nodes_; }

 private:
  /// A node whose total passes `max_cost()` is on no solution. So many of those are expanded all
  /// the same, so that the partial path gets as near to the goal as the limit allows.
  static constexpr std::uint32_t spare_expansions = 4096;

  /// The same type in every order, so that its paths are compiled once.
  [[nodiscard]] const PathTree<P>& tree() const { return nodes_; }

  [[gnu::noinline]] bool is_too_dear(NodeId id) {
    const PathCost<Cost> g = nodes_[id].g;
    const Cost total = Order::trusts_estimates ? g.total(nodes_.estimate(nodes_.state(id))) : g.sum;
    if (g.sum <= search_->max_cost()) {
      if (!is_surely_too_dear(*search_, total)) return false;
      if (spare_ > 0 && search_->left().expanded > 0) return --spare_, false;
    }
    search_->drop(std::max(g.sum, total));
    dropped_ = true;
    return true;
  }

  /// Weighted A* keeps its bound without reopening a node, as long as no estimate falls by more
  /// than an edge costs (Likhachev et al., 2003). The proof needs that only of the edges that it
  /// sees.
  std::optional<Status> expand_while_consistent(NodeId id, const State& state) {
    const Cost h = nodes_.estimate(state);
    bool is_consistent = true;
    nodes_.expand(*search_, id, state, nullptr, [&](const State& child, Cost cost) {
      if (search_->interrupted()) return false;
      is_consistent &= ties_with(h, saturating_add(cost, nodes_.estimate(child)));
      return true;
    });
    return is_consistent ? std::nullopt : std::optional(needs_cheaper_paths);
  }

  [[gnu::noinline]] Status reach_goal(NodeId goal) {
    const PathCost<Cost> cost = nodes_[goal].g;
    // In A*, an estimate that is too high for this path has lifted the level above its cost.
    Cost claimed = order_.template bound<Cost>(nodes_.level());
    for (NodeId id = goal; is_weighted && id != no_node; id = nodes_.parent(id)) {
      claimed = std::max(claimed, nodes_[id].g.total(nodes_.estimate(nodes_.state(id))));
    }
    if (claimed > with_slack(cost.sum)) search_->withdraw_bound();
    const Status ending = offer_path(*search_, tree(), goal);
    if (ending == Status::solved && Order::is_sum) search_->raise_bound(cost.sum);
    return ending;
  }

  [[gnu::noinline]] Status run_out() {
    if (search_->stopped_by()) return Status::gave_up;
    if (dropped_ && !reopens_) return needs_cheaper_paths;
    if (Nodes::informed && !search_->best()) {
      auto route = partial_route(*search_, tree(), nodes_.cheapest_nearest());
      search_->offer_partial(std::move(route.actions), route.start);
    }
    return Status::unsolvable;
  }

  Search* search_;
  Order order_;
  bool reopens_;
  bool has_limit_;
  bool dropped_ = false;
  std::uint32_t spare_ = spare_expansions;
  Nodes nodes_;
};

/// `settings` are the order's members after its heuristic, which must outlive the run.
template <template <class> class By, class Search, class H, class... Settings>
auto begin_best_first(Search& search, const H& heuristic, Settings... settings) {
  using P = typename Search::Problem;
  if constexpr (!diagnose_keys<P>() || !diagnose_heuristic<H, P>()) {
    return NoRun<Search>{};
  } else {
    using Order = By<decltype(up_to_date(heuristic, search.problem()))>;
    const Order order{up_to_date(heuristic, search.problem()), settings...};
    if constexpr (Order::is_sum) {
      return BestFirstRun<Search, Order>(search, order);
    } else {
      return Restarting<Search, BestFirstRun<Search, Order>, Order>(search, order);
    }
  }
}

}  // namespace wend::detail
