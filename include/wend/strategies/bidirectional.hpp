// Breadth-first search from both ends, a layer at a time on the side with the shorter queue.
//
//   Guarantees  the fewest actions, called optimal only if proved cheapest too, as by `Bfs`.
//               Unsolvable as soon as either side runs out of states.
//   Needs       the problem's one goal; a `Reversible` problem, or a list of predecessors; states
//               that can be compared and hashed, packed or ranked.
//   Costs       about twice the square root of the nodes that `Bfs` makes in a branching space.
//
//   auto result = wend::solve(puzzle, board, wend::Bidirectional{puzzle.goal()});
//   auto ladder = wend::solve(words, "cold", wend::Bidirectional{"warm", neighbours});
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/core/make_problem.hpp"
#include "wend/core/search.hpp"
#include "wend/strategies/graph/frontier.hpp"
#include "wend/strategies/graph/run.hpp"

namespace wend {
namespace detail {

/// A reversible problem's predecessors are its successors.
struct SameBothWays {};

/// `Backward` is a reference to the problem, or a problem whose successors are its predecessors.
template <class Search, class Backward>
class BidirectionalRun {
  using P = typename Search::Problem;
  using State = typename P::State;
  using Action = typename P::Action;
  using Cost = typename P::Cost;
  using Ahead = Frontier<Search, Record::nodes>;
  using Behind = Frontier<Search, Record::nodes, std::remove_cvref_t<Backward>>;

 public:
  BidirectionalRun(Search& search, const State& goal, Backward backward)
      : search_(&search),
        backward_(backward),
        ahead_(search, search.problem()),
        behind_(search, backward_),
        at_goal_(ahead_.plant_starts()) {
    if (!search.problem().is_goal(goal)) throw Error("the state to search back from is not a goal");
    if (at_goal_ == nullptr) behind_.plant(goal, 0);
  }

  std::optional<Status> step() {
    if (at_goal_ != nullptr) return offer_route(*search_, ahead_.route(*at_goal_));
    if (joined_) return forward_ ? ahead_.prove(behind_.bound()) : behind_.prove(ahead_.bound());
    if (ahead_.size() == 0) return Status::unsolvable;
    if (!search_->proceed()) return Status::gave_up;
    return forward_ ? advance(ahead_, behind_) : advance(behind_, ahead_);
  }

  [[nodiscard]] auto partial() const { return ahead_.partial(); }

 private:
  /// The sides share no state before this layer, so the first meeting has the fewest actions.
  template <class Side, class Other>
  std::optional<Status> advance(Side& side, const Other& other) {
    const auto meets = [&](const State& child) { return other.find(child) != nullptr; };
    if (const auto* meeting = side.expand_next(meets)) {
      const Status ending = join(state_of(search_->problem(), meeting->state));
      joined_ = ending == Status::solved;
      return joined_ ? std::nullopt : std::optional(ending);
    }
    if (!side.layer_is_done()) return std::nullopt;
    if (search_->stopped_by()) return Status::gave_up;
    if (side.size() == 0) return Status::unsolvable;
    side.begin_layer();
    forward_ = ahead_.size() <= behind_.size();
    search_->raise_bound(
        saturating_add(UnitCost<P> ? side.bound_after_layer() : side.bound(), other.bound()));
    return search_->best().optimal ? std::optional(Status::solved) : std::nullopt;
  }

  Status join(const State& meeting) {
    Route<Action> route = ahead_.route(*ahead_.find(meeting));
    for (const auto* node = behind_.find(meeting); node->parent != nullptr; node = node->parent) {
      route.actions.push_back(action_between(node->state, node->parent->state));
    }
    return offer_route(*search_, std::move(route));
  }

  /// The cheapest action that the problem itself lists, so a wrong predecessor cannot pass.
  [[nodiscard]] Action action_between(const KeyOf<P>& from, const KeyOf<P>& to) const {
    const P& problem = search_->problem();
    std::optional<std::pair<Action, Cost>> best;
    for_each_child(problem, state_of(problem, from),
                   [&](const Action& action, const State& child, Cost cost) {
                     if (best && best->second <= cost) return;
                     if (same_key(problem, key_of(problem, child), to)) best.emplace(action, cost);
                   });
    if (!best) throw Error("a predecessor has no action that leads to its state");
    return std::move(best->first);
  }

  Search* search_;
  Backward backward_;
  Ahead ahead_;
  Behind behind_;
  const typename Ahead::Node* at_goal_;
  bool forward_ = true;
  bool joined_ = false;
};

}  // namespace detail

template <class Goal, class Predecessors = detail::SameBothWays>
struct Bidirectional {
  /// `goal` must be the only state for which `is_goal` holds. `predecessors(state, add)` calls
  /// `add(parent)` or `add(parent, cost)` for each state with an action that leads to `state`.
  explicit Bidirectional(Goal target, Predecessors parents = {})
      : goal(std::move(target)), predecessors(std::move(parents)) {}

  template <class Search>
  Status search(Search& search) const {
    return detail::Runs::to_end(search, *this);
  }

  Goal goal;
  [[no_unique_address]] Predecessors predecessors;

 private:
  friend detail::Runs;

  template <class Search>
  auto begin(Search& search) const {
    using P = typename Search::Problem;
    using State = typename P::State;
    constexpr bool listed = !std::same_as<Predecessors, detail::SameBothWays>;
    constexpr bool can_go_back = listed || Reversible<P>;
    static_assert(can_go_back,
                  "wend: the problem needs `Action inverse(Action) const`, or else write "
                  "Bidirectional{goal, predecessors}");
    if constexpr (!detail::diagnose_keys<P>() || !can_go_back) {
      return detail::NoRun<Search>{};
    } else if constexpr (listed) {
      const auto backward = make_problem<State, typename P::Cost>(
          [this](const State& state, auto add) { predecessors(state, add); },
          [](const State& /*state*/) { return false; });
      return detail::BidirectionalRun(search, static_cast<State>(goal), backward);
    } else {
      return detail::BidirectionalRun<Search, const P&>(search, static_cast<State>(goal),
                                                        search.problem());
    }
  }
};

}  // namespace wend
