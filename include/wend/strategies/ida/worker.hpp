#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "wend/core/observer.hpp"
#include "wend/strategies/ida/batched_stack.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

/// One thread's part of IDA*: a stack, batched where the heuristic offers one, and what is known
/// of it. Aligned so that no two threads write to one cache line.
template <class Search, class H>
class alignas(128) Worker {
  using P = typename Search::Problem;
  using Cost = typename P::Cost;

 public:
  static constexpr bool batched = Batched<H, P> && !SeesNodes<typename Search::Observer, P>;
  using Stack = std::conditional_t<batched, BatchedStack<P, H>,
                                   DepthFirstStack<P, H, typename Search::Observer>>;

  static Stack make_stack(Search& search, const H& heuristic) {
    return {search.problem(), heuristic, search.observer(), search.starts().front()};
  }

  Worker(Search& search, const H& heuristic)
      : search_(&search), stack_(make_stack(search, heuristic)) {}

  template <class Division>
  void begin(const Division& division, std::size_t subtree, std::span<const Cost> estimates,
             Cost bound) {
    start_ = division.path_to(subtree, path_);
    stack_.reset(search_->starts()[start_], estimates[start_], path_, bound);
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const Advance<Cost> done = stack_.advance(quota);
    if (stack_.nearest_estimate() < nearest_estimate_) {
      nearest_estimate_ = stack_.nearest_estimate();
      nearest_start_ = start_;
    }
    return done;
  }

  [[nodiscard]] bool overflowed() const { return stack_.overflowed(); }

  /// Counts what the stack has grown by. False if that passes the memory limit.
  bool count_memory() {
    const std::uint64_t bytes = stack_.bytes();
    if (bytes <= reserved_) return true;
    if (!search_->reserve(bytes - reserved_)) return false;
    reserved_ = bytes;
    return true;
  }
  [[nodiscard]] std::uint64_t reserved() const { return reserved_; }

  void offer_solution() { search_->offer(stack_.solution(), stack_.cost(), start_); }

  [[nodiscard]] Cost nearest_estimate() const { return nearest_estimate_; }
  void offer_nearest() { search_->offer_partial(stack_.nearest(), nearest_start_); }

 private:
  Search* search_;
  Stack stack_;
  std::vector<typename Stack::Step> path_;
  std::size_t start_ = 0;
  std::uint64_t reserved_ = 0;
  std::size_t nearest_start_ = 0;
  Cost nearest_estimate_ = cost_ceiling<Cost>;
};

}  // namespace wend::detail
