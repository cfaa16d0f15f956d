#pragma once

#include <concepts>
#include <initializer_list>
#include <span>

#include "wend/core/diagnose.hpp"

namespace wend::detail {

/// A parameter that takes several states: a vector, an array, a span, or a list in braces.
template <class State>
struct StateList {
  template <std::convertible_to<std::span<const State>> Range>
  StateList(Range&& range) : states(range) {}  // NOLINT(bugprone-forwarding-reference-overload)
  StateList(std::initializer_list<State> list) : states(list.begin(), list.size()) {}

  std::span<const State> states;
};

template <class P>
using Starts = StateList<StateOf<P>>;

}  // namespace wend::detail
