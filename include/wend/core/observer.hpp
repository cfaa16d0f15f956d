// An observer is any object, passed by reference, with some of these members:
//
//   on_expand(state)                     before a state's children are listed
//   on_generate(parent, action, child)   for each child looked at
//   on_bound(lower_bound)                when the proved lower bound rises
//   on_solution(result)                  for each better solution, with the bound so far
//   on_progress(progress)                about ten times a second
//
// One that is absent costs nothing. All are called on the thread that called `solve`, so a strategy
// uses one thread when the observer has `on_expand` or `on_generate`.
#pragma once

#include <optional>
#include <string>

#include "wend/core/result.hpp"
#include "wend/system/text.hpp"

namespace wend {

struct Progress {
  Statistics stats{};
  double lower_bound = 0;
  std::optional<double> best{};          ///< The cost of the best solution so far.
  std::optional<double> seconds_left{};  ///< An estimate for this iteration, where there is one.
};

inline std::string to_string(const Progress& progress) {
  std::string text = "lower bound " + detail::number_text(progress.lower_bound);
  if (progress.best) text += ", best " + detail::number_text(*progress.best);
  return text + ", " + to_string(progress.stats);
}

namespace detail {

template <>
inline constexpr bool printable<Progress> = true;

struct NoObserver {};

template <class Observer, class P>
concept SeesExpansions =
    requires(Observer& observer, const typename P::State& state) { observer.on_expand(state); };

template <class Observer, class P>
concept SeesChildren =
    requires(Observer& observer, const typename P::State& state, const typename P::Action& action) {
      observer.on_generate(state, action, state);
    };

template <class Observer, class P>
concept SeesNodes = SeesExpansions<Observer, P> || SeesChildren<Observer, P>;

}  // namespace detail
}  // namespace wend
