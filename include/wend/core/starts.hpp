#pragma once

#include <concepts>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/diagnose.hpp"

namespace wend {

/// One of several starts, and what it costs to begin there.
template <class State, class Cost>
struct Start {
  State state;
  Cost cost;
};
template <class State, class Cost>
Start(State, Cost) -> Start<State, Cost>;

namespace detail {

template <class T>
inline constexpr bool is_start = false;
template <class State, class Cost>
inline constexpr bool is_start<Start<State, Cost>> = true;

/// A parameter that takes several states, or several `Start`s: a vector, an array, a span, or a
/// list in braces.
template <class State, class Cost>
class StateList {
 public:
  template <std::convertible_to<std::span<const State>> Range>
  StateList(Range&& range) : given_(range) {}  // NOLINT(bugprone-forwarding-reference-overload)
  StateList(std::initializer_list<State> list) : given_(list.begin(), list.size()) {}

  template <class Range>
    requires is_start<std::iter_value_t<decltype(std::begin(std::declval<const Range&>()))>>
  StateList(const Range& starts) {
    copy(starts);
  }
  template <class S, class C>
  StateList(std::initializer_list<Start<S, C>> starts) {
    copy(starts);
  }

  [[nodiscard]] std::span<const State> states() const { return costs_.empty() ? given_ : states_; }
  /// Empty where none were given.
  [[nodiscard]] std::span<const Cost> costs() const { return costs_; }

 private:
  template <class Range>
  void copy(const Range& starts) {
    for (const auto& [state, cost] : starts) {
      if constexpr (diagnose_cost<Cost, std::remove_cvref_t<decltype(cost)>>()) {
        states_.push_back(narrow<State>(state, "a start does not fit the problem's State type"));
        costs_.push_back(checked_cost<Cost>(cost));
      }
    }
  }

  std::span<const State> given_;
  std::vector<State> states_;
  std::vector<Cost> costs_;
};

template <class P>
using Starts = StateList<StateOf<P>, typename TypesOf<P>::Cost>;

/// Whether a strategy adds the cost of a `Start` to its paths.
template <class Strategy>
inline constexpr bool takes_start_costs = false;

template <class Strategy, class Cost>
void check_start_costs([[maybe_unused]] std::span<const Cost> costs) {
  if (!takes_start_costs<Strategy> && !costs.empty()) {
    reject(
        "starts with costs need Dijkstra, BidirectionalDijkstra, AStar, ParallelAStar, "
        "WeightedAStar, Greedy or Anytime");
  }
}

}  // namespace detail
}  // namespace wend
