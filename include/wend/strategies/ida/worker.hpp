#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/observer.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

/// One thread's part of IDA*: a stack, batched where the heuristic offers one, and what is known
/// of it. Aligned so that no two threads write to one cache line.
template <class Search, class H>
class alignas(128) Worker {
  using P = typename Search::Problem;
  using Action = typename P::Action;
  using Cost = typename P::Cost;

 public:
  using Plain = DepthFirstStack<P, H, typename Search::Observer>;
  static constexpr bool batched = Batched<H, P> && !SeesNodes<typename Search::Observer, P>;

  Worker(Search& search, const H& heuristic)
      : search_(&search), stack_(make_stack(search, heuristic)) {}

  template <class Division>
  void begin(const Division& division, std::size_t subtree, std::span<const Cost> estimates,
             Cost bound) {
    start_ = division.path_to(subtree, path_);
    const auto& start = search_->starts()[start_];
    if constexpr (batched) {
      actions_.clear();
      for (const auto& step : path_) actions_.push_back(step.action);
      stack_.reset(start, std::span<const Action>(actions_), bound);
      if (is_nearest(path_.empty() ? estimates[start_] : path_.back().estimate))
        nearest_ = actions_;
    } else {
      stack_.reset(start, estimates[start_], path_, bound);
    }
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const Advance<Cost> done = stack_.advance(quota);
    if constexpr (!batched) is_nearest(stack_.nearest_estimate());
    return done;
  }

  [[nodiscard]] bool overflowed() const {
    if constexpr (batched) {
      return false;
    } else {
      return stack_.overflowed();
    }
  }

  /// Counts what the stack has grown by. False if that passes the memory limit.
  bool count_memory() {
    const std::uint64_t bytes = stack_.bytes();
    if (bytes <= reserved_) return true;
    if (!search_->reserve(bytes - reserved_)) return false;
    reserved_ = bytes;
    return true;
  }
  [[nodiscard]] std::uint64_t reserved() const { return reserved_; }

  void offer_solution() {
    std::vector<Action> actions = stack_.solution();
    auto cost = static_cast<Cost>(actions.size());
    if constexpr (!batched) cost = stack_.cost();
    search_->offer(std::move(actions), cost, start_);
  }

  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  void offer_nearest() {
    if constexpr (!batched) nearest_ = stack_.nearest();
    search_->offer_partial(nearest_, nearest_start_);
  }

 private:
  static auto make_stack(Search& search, const H& heuristic) {
    if constexpr (batched) {
      return heuristic.stack(search.problem());
    } else {
      return Plain(search.problem(), heuristic, search.observer(), search.starts().front());
    }
  }

  /// Notes the estimate if it is the least so far.
  bool is_nearest(Cost estimate) {
    if (estimate >= nearest_estimate_) return false;
    nearest_estimate_ = estimate;
    nearest_start_ = start_;
    return true;
  }

  Search* search_;
  decltype(make_stack(std::declval<Search&>(), std::declval<const H&>())) stack_;
  std::vector<typename Plain::Step> path_;
  std::vector<Action> actions_;
  std::size_t start_ = 0;
  std::uint64_t reserved_ = 0;
  std::vector<Action> nearest_;
  std::size_t nearest_start_ = 0;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
};

}  // namespace wend::detail
