// What searches the subtrees of an iteration of IDA*. The calls are virtual and each does a batch
// of work, so the code that drives a stack is compiled once for all heuristics and observers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/cost.hpp"
#include "wend/strategies/ida/batched.hpp"

namespace wend::detail {

/// In place of a state that is made again by applying the action.
struct NoState {
  NoState() = default;
  template <class State>
  NoState(const State& /*unused*/) {}
};

/// A solution, or the way to a promising node.
template <class Action, class Cost>
struct FoundPath {
  std::vector<Action> actions;
  Cost cost{};
  std::size_t start = 0;
};

/// A node, as the way to it from its parent.
template <class A, class C, class State = NoState>
struct Step {
  using Cost = C;
  using Path = FoundPath<A, C>;

  A action;
  PathCost<Cost> cost;  ///< From the start.
  Cost estimate;
  [[no_unique_address]] State state;
};

template <class P>
using StepOf = Step<typename P::Action, typename P::Cost,
                    std::conditional_t<InPlace<P>, NoState, typename P::State>>;

/// The root of a subtree. It is within the bound.
template <class Step>
struct Root {
  std::size_t start = 0;  ///< Which of the search's starts the steps leave from.
  typename Step::Cost start_estimate{};
  std::vector<const Step*> steps;
};

/// How a stack likes its work. The defaults suit a thread; a GPU needs far more to be busy.
struct Appetite {
  std::size_t most_subtrees = 1;  ///< In one batch.
  std::uint64_t least_quota = 1;  ///< It is asked for fewer nodes only near the node limit.
};

template <class Step>
class Stack {
 public:
  using Cost = typename Step::Cost;
  using Path = typename Step::Path;

  Stack() = default;
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  virtual ~Stack() = default;

  /// Drops whatever is left of the round before. A search's rounds are numbered from 1.
  virtual Appetite begin_round(Cost bound, std::uint32_t round) = 0;
  /// Begins a batch of subtrees.
  virtual void reset(std::span<const Root<Step>> roots) = 0;
  /// Expands up to `quota` nodes.
  virtual Advance<Cost> advance(std::uint64_t quota) = 0;
  /// Once a goal has been found.
  virtual Path take_solution() = 0;
  /// Whether a path was ever dropped because `Cost` cannot hold it.
  [[nodiscard]] virtual bool overflowed() const { return false; }
};

/// A thread's stack, which takes one subtree at a time, and can also split it. Aligned so that no
/// two threads write to one cache line.
template <class Step>
class alignas(128) ThreadStack : public Stack<Step> {
 public:
  using Cost = typename Step::Cost;
  using Path = typename Step::Path;

  /// Expands the root alone, and adds each child that the search would go on to. Every process
  /// must find the same children.
  virtual Advance<Cost> split(Vector<Step>& children) = 0;

  /// The least estimate of any node so far, and the way to that node.
  [[nodiscard]] virtual Cost nearest_estimate() const = 0;
  virtual Path take_nearest() = 0;
};

/// A heuristic's member `device_stack(starts)` hands the large iterations to a device such as a
/// GPU. That is then the process's only worker: a core that began a large subtree would keep it
/// waiting for longer than all the cores had saved it.
template <class Step>
class DeviceStack : public Stack<Step> {
 public:
  explicit DeviceStack(std::uint64_t least_nodes) : least_nodes_(least_nodes) {}

  /// An iteration stays on the threads if the one before it expanded fewer nodes.
  [[nodiscard]] std::uint64_t least_nodes() const { return least_nodes_; }

  /// About the nodes that a core would expand in the time that an iteration of so many took. The
  /// device waits while the threads split the next, so that is what the split is sized by.
  [[nodiscard]] std::uint64_t nodes_of_a_core(std::uint64_t expanded) const {
    constexpr std::uint64_t device_in_cores = 256;
    return std::max(std::min(expanded, least_nodes_), expanded / device_in_cores);
  }

 private:
  std::uint64_t least_nodes_;
};

}  // namespace wend::detail
