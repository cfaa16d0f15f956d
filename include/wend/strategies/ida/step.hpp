// The paths of IDA*, which it holds in place of nodes.
#pragma once

#include <cstddef>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/heap_bytes.hpp"

namespace wend::detail {

/// In place of a state that is made again by applying the action.
struct NoState {
  NoState() = default;
  template <class State>
  NoState(const State& /*unused*/) {}
};

/// A node, as the way to it from its parent.
template <class Action, class Cost, class State = NoState>
struct Step {
  Action action;
  PathCost<Cost> cost;  ///< From the start.
  Cost estimate;
  [[no_unique_address]] State state{};

  [[nodiscard]] std::size_t owned_bytes() const { return heap_bytes(action) + heap_bytes(state); }
};

/// The root of a subtree.
template <class State, class Step>
struct Root {
  std::size_t start = 0;  ///< Which of the search's starts the steps leave from.
  const State* start_state = nullptr;
  decltype(Step::estimate) start_estimate{};
  std::vector<const Step*> steps;
};

/// A solution, or the way to a promising node.
template <class Action, class Cost>
struct FoundPath {
  std::vector<Action> actions;
  Cost cost{};
  std::size_t start = 0;
};

}  // namespace wend::detail
