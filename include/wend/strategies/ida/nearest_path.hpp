#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/strategies/ida/reusing_stack.hpp"

namespace wend::detail {

/// The way to the node with the least estimate that a depth-first search has met. A long dive
/// improves on it at every step, so only the actions that are new are copied.
template <class Action, class Cost>
class NearestPath {
 public:
  explicit NearestPath(Budget& budget) : actions_(budget) {}

  [[nodiscard]] Cost estimate() const { return estimate_; }
  [[nodiscard]] std::size_t start() const { return start_; }
  std::vector<Action> take_actions() {
    return actions_.take([](Action& action) -> Action& { return action; });
  }

  /// Keeps the search's current path, whose steps each have an `action`, if it ends nearer.
  template <class Steps>
  void offer(const Steps& path, std::size_t start, Cost estimate) {
    if (estimate >= estimate_) return;
    actions_.cut_to(shared_);
    for (; shared_ < path.size(); ++shared_) actions_.push(path[shared_].action);
    estimate_ = estimate;
    start_ = start;
  }

  /// The search must call it whenever its path gets shorter.
  void back_up_to(std::size_t depth) { shared_ = std::min(shared_, depth); }

 private:
  ReusingStack<Action> actions_;
  Cost estimate_ = cost_ceiling<Cost>;
  std::size_t start_ = 0;
  std::size_t shared_ = 0;  // How many of the actions begin the search's path too.
};

}  // namespace wend::detail
