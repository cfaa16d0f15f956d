// A run is a search that goes one expansion at a time, so that it can be paused:
//
//   std::optional<Status> step();   the ending, once there is one
//   Route<Action> partial() const;  the way to the most promising state so far
//
// An overload of `begin_run(search, strategy)` makes one. The strategy must outlive it.
#pragma once

#include <optional>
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

/// What a search does with a cheaper path to a state that it has expanded.
enum class CheaperPaths : bool { ignored, followed };

/// How a run ends that has ignored cheaper paths, and finds that it should not have.
inline constexpr Status needs_cheaper_paths = Status::cost_overflow;

/// For a run that normally keeps the first path to each state, which may be too dear to lead on to
/// a goal where another would. It follows cheaper paths if there is a cost limit, and begins again
/// to do so if it `needs_cheaper_paths`. It is made from the search, the `Settings` and that
/// choice.
template <class Search, class Run, class Settings>
class Restarting {
 public:
  Restarting(Search& search, Settings settings) : search_(&search), settings_(std::move(settings)) {
    begin(has_cost_limit(search) ? CheaperPaths::followed : CheaperPaths::ignored);
  }

  std::optional<Status> step() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a failed `begin` ends the search
    const std::optional<Status> ending = run_->step();
    if (ending != needs_cheaper_paths) [[likely]] {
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
    run_.emplace(*search_, settings_, paths);
  }

  Search* search_;
  Settings settings_;
  CheaperPaths paths_ = CheaperPaths::ignored;
  std::optional<Run> run_;
};

struct NoSettings {};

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

template <class Search, class Run>
void offer_partial(Search& search, const Run& run) {
  if (search.best()) return;
  auto route = run.partial();
  search.offer_partial(std::move(route.actions), route.start);
}

/// Steps a run until it ends, or gives nothing once `pauses()` holds after a step.
template <class Search, class Run, class Pauses>
std::optional<Status> advance_run(Search& search, Run& run, const Pauses& pauses) {
  const auto ending = inline_all<typename Search::Problem>([&] {
    std::optional<Status> status;
    do {
      status = run.step();
    } while (!status && !pauses());
    return status;
  });
  if (ending && search.stopped_by()) offer_partial(search, run);
  return ending;
}

template <class Search, class Run>
Status finish_run(Search& search, Run& run) {
  return advance_run(search, run, [] { return false; }).value_or(Status::gave_up);
}

template <class Search, class Strategy>
Status run_to_end(Search& search, const Strategy& strategy) {
  auto run = begin_run(search, strategy);
  return finish_run(search, run);
}

}  // namespace wend::detail
