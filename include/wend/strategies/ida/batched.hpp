// How a heuristic takes over the inner loop of IDA*, to expand and score many nodes at a time.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"

namespace wend {

/// What a depth-first stack did in one call of `advance`.
template <class Cost>
struct Advance {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  /// No path that was cut off can cost less. The greatest `Cost` if none was.
  Cost next_bound = detail::cost_ceiling<Cost>;
  bool finished = false;  ///< Nothing is left to expand.
  bool found = false;     ///< A goal lies within the bound.
};

/// `h.stack(problem)` makes a depth-first stack, one for each thread, with these members:
///
///   reset(start, actions, bound)   begins with the node that the actions lead to
///   children(take)                 calls `take(action, estimate)` for each child of that node
///   advance(n)                     expands up to n nodes within the bound, in any order
///   solution()                     the actions from the start, once `advance` has found a goal
///   bytes()                        the memory that it holds
///
/// Every action must cost 1.
template <class H, class P>
concept Batched =
    Heuristic<H, P> && UnitCost<P> &&
    requires(decltype(std::declval<const H&>().stack(std::declval<const P&>())) stack,
             const typename P::State& start, std::span<const typename P::Action> actions,
             typename P::Cost bound, void (*take)(const typename P::Action&, typename P::Cost)) {
      stack.reset(start, actions, bound);
      stack.children(take);
      { stack.advance(std::uint64_t{1}) } -> std::same_as<Advance<typename P::Cost>>;
      { stack.solution() } -> std::same_as<std::vector<typename P::Action>>;
      { stack.bytes() } -> std::convertible_to<std::size_t>;
    };

}  // namespace wend
