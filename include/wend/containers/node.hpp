#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "wend/containers/intrusive_queue.hpp"

namespace wend {

/// A state and the history that led to it, ready to stand in an `IntrusiveQueue`. Nodes share
/// their history, so a parent must stay in place while its children live, as it does in an `Arena`.
template <class State, class Action>
struct Node : QueueHook {
  explicit Node(State start) : state(std::move(start)) {}
  Node(State child, const Node& from, Action last)
      : parent(&from), state(std::move(child)), action(std::move(last)) {}

  /// The number of actions from the start, found by walking back to it.
  [[nodiscard]] std::size_t depth() const {
    std::size_t count = 0;
    for (const Node* node = parent; node != nullptr; node = node->parent) ++count;
    return count;
  }

  /// The actions from the start.
  [[nodiscard]] std::vector<Action> history() const {
    std::vector<Action> actions;
    for (const Node* node = this; node->parent != nullptr; node = node->parent) {
      actions.push_back(*node->action);
    }
    std::reverse(actions.begin(), actions.end());
    return actions;
  }

  const Node* parent = nullptr;  ///< Null at a start.
  State state;
  std::optional<Action> action;  ///< The last action; empty at a start.
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
