// The pancake puzzle: sort a stack by turning over its top few, as seldom as possible.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <wend/wend.hpp>

namespace pancakes {

inline constexpr std::size_t count = 20;
/// The sizes from the top down. The last is the plate, which never moves.
using Stack = std::array<std::uint8_t, count + 1>;

inline void flip(Stack& stack, std::size_t top) { std::reverse(stack.data(), stack.data() + top); }
inline bool is_sorted(const Stack& stack) { return std::is_sorted(stack.begin(), stack.end()); }
inline int gap(int above, int below) { return std::abs(above - below) > 1 ? 1 : 0; }

/// Neighbours whose sizes are not neighbours. A flip closes one such gap at most.
inline int gaps(const Stack& stack) {
  int sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += gap(stack[i], stack[i + 1]);
  return sum;
}

inline auto from_lambdas() {
  const auto successors = [](const Stack& stack, auto add) {
    for (std::size_t top = 2; top <= count; ++top) {
      Stack child = stack;
      flip(child, top);
      add(child);
    }
  };
  return wend::make_problem<Stack>(successors, is_sorted);
}

struct InPlace {
  using State = Stack;
  using Action = std::size_t;  // How many to turn over.
  using Cost = int;

  bool is_goal(const Stack& stack) const { return is_sorted(stack); }
  void actions(const Stack& /*stack*/, auto add) const {
    for (std::size_t top = 2; top <= count; ++top) add(top);
  }
  void apply(Stack& stack, Action top) const { flip(stack, top); }
  void undo(Stack& stack, Action top) const { flip(stack, top); }
};
static_assert(wend::InPlace<InPlace>);

struct Tuned : InPlace {
  Action inverse(Action top) const { return top; }
  bool is_solvable(const Stack& /*stack*/) const { return true; }
};
static_assert(wend::Reversible<Tuned> && wend::Prechecked<Tuned>);

struct Gaps {
  int operator()(const Stack& stack) const { return gaps(stack); }
  /// Only the pair where the spatula goes in changes.
  int after(const Stack& stack, std::size_t top, int before) const {
    return before - gap(stack[top - 1], stack[top]) + gap(stack[0], stack[top]);
  }
};
static_assert(wend::Incremental<Gaps, Tuned>);

inline Stack shuffled(std::uint64_t seed) {
  wend::Random random(seed);
  Stack stack{};
  for (std::uint8_t size = 0; size < count; ++size) {
    stack[size] = size;
    std::swap(stack[size], stack[random.below(size + 1U)]);
  }
  stack[count] = count;
  return stack;
}

}  // namespace pancakes
