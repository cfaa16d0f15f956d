// A run is a search that goes one expansion at a time, so that it can be paused:
//
//   std::optional<Status> step();   the ending, once there is one
//   Route<Action> partial() const;  the way to the most promising state so far
//
// A strategy makes one with a private `begin(search)`. The strategy must outlive it.
#pragma once

#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/result.hpp"
#include "wend/strategies/stepping/route.hpp"

namespace wend::detail {

/// Takes the place of a run that cannot be compiled, once a `static_assert` has said why.
template <class Search>
struct NoRun {
  std::optional<Status> step() { return Status::gave_up; }
  [[nodiscard]] Route<typename Search::Action> partial() const { return {}; }
};

/// Whether the user has set a `max_cost` that some `Cost` passes.
template <class Search>
bool has_cost_limit(const Search& search) {
  return search.limits().max_cost < static_cast<long double>(cost_ceiling<typename Search::Cost>);
}

/// What a search that does not go by cost does with a cheaper path to a state that it has reached.
enum class CheaperPaths : bool { ignored, followed };

/// For a run that normally keeps the first path to each state, which may be too dear to lead on to
/// a goal where another would. It follows cheaper paths if there is a cost limit, and begins again
/// to do so if it ends as `cost_overflow`. It is made from the search, `CheaperPaths` and `Args`.
template <class Search, class Run, class... Args>
class WithinMaxCost {
 public:
  explicit WithinMaxCost(Search& search, Args... args) : search_(&search), args_(args...) {
    begin(has_cost_limit(search) ? CheaperPaths::followed : CheaperPaths::ignored);
  }

  std::optional<Status> step() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a failed `begin` ends the search
    const std::optional<Status> ending = run_->step();
    if (ending != Status::cost_overflow) [[likely]] {
      return ending;
    }
    if (paths_ == CheaperPaths::followed) return Status::unsolvable;
    begin(CheaperPaths::followed);
    return std::nullopt;
  }

  [[nodiscard]] Route<typename Search::Action> partial() const {
    return run_ ? run_->partial() : Route<typename Search::Action>{};
  }

 private:
  [[gnu::noinline]] void begin(CheaperPaths paths) {
    paths_ = paths;
    std::apply([&](auto&... args) { run_.emplace(*search_, paths, args...); }, args_);
  }

  Search* search_;
  std::tuple<Args...> args_;
  CheaperPaths paths_ = CheaperPaths::ignored;
  std::optional<Run> run_;
};

/// States for which the chain of callbacks from the problem to the strategy would take much of the
/// time.
template <class P>
concept SmallStates =
    std::is_trivially_destructible_v<typename P::State> && sizeof(typename P::State) <= 64;

/// By value, if that fits in registers.
template <class T>
using Argument =
    std::conditional_t<std::is_trivially_copy_constructible_v<T> && sizeof(T) <= 16, T, const T&>;

template <class Work>
#if defined(__GNUC__) && !defined(__clang__)
[[gnu::noclone]]  // g++ does not flatten the whole of a clone.
#endif
[[gnu::flatten]] decltype(auto)
flattened(const Work& work) {
  return work();
}

/// Calls `work`, which lists a state's children, with all that it calls inlined if states are
/// small.
template <class P, class Work>
decltype(auto) inline_all(const Work& work) {
  if constexpr (SmallStates<P>) {
    return flattened(work);
  } else {
    return work();
  }
}

struct Runs {
  template <class Search, class Strategy>
  static auto begin(Search& search, const Strategy& strategy) -> decltype(strategy.begin(search)) {
    return strategy.begin(search);
  }

  template <class Search, class Strategy>
  static Status to_end(Search& search, const Strategy& strategy) {
    auto run = strategy.begin(search);
    std::optional<Status> ending;
    while (!ending) ending = run.step();
    if (search.stopped_by()) offer_partial(search, run);
    return *ending;
  }

  template <class Search, class Run>
  static void offer_partial(Search& search, const Run& run) {
    if (search.best()) return;
    auto route = run.partial();
    search.offer_partial(std::move(route.actions), route.start);
  }
};

}  // namespace wend::detail
