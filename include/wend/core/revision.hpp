// A world that changes. A problem's `revision()` tells a table or a paused search that it has.
#pragma once

#include <cstdint>

#include "wend/core/concepts.hpp"

namespace wend::detail {

/// Always 0 for a problem that does not tell.
template <class P>
std::uint64_t revision_of([[maybe_unused]] const P& problem) {
  if constexpr (Revised<P>) {
    return static_cast<std::uint64_t>(problem.revision());
  } else {
    return 0;
  }
}

/// Always 0 for a problem without ranks.
template <class P>
std::uint64_t state_count_of([[maybe_unused]] const P& problem) {
  if constexpr (Rankable<P>) {
    return static_cast<std::uint64_t>(problem.state_count());
  } else {
    return 0;
  }
}

/// What a paused search notes of its problem, to tell whether it can go on. Its array of ranks does
/// not fit another `state_count()`, whatever the revision says.
struct ProblemVersion {
  ProblemVersion() = default;
  template <class P>
  explicit ProblemVersion(const P& problem)
      : revision(revision_of(problem)), state_count(state_count_of(problem)) {}
  bool operator==(const ProblemVersion&) const = default;

  std::uint64_t revision = 0;
  std::uint64_t state_count = 0;
};

/// In place of the revision of a problem that has none.
struct NoRevision {};
/// In place of any revision, for a table of another problem than the one that is searched.
struct OtherProblem {};

template <class H, class Revision>
concept RestsOnTable = requires(const H& heuristic) { heuristic.at_revision(Revision{}); };

/// The heuristic that a search of this problem may trust. One that rests on a table has the member
/// `at_revision(revision)`, which gives a copy that knows whether its table is stale.
template <class H, class P>
decltype(auto) up_to_date(const H& heuristic, [[maybe_unused]] const P& problem) {
  if constexpr (Revised<P> && RestsOnTable<H, std::uint64_t>) {
    return heuristic.at_revision(revision_of(problem));
  } else if constexpr (RestsOnTable<H, NoRevision>) {
    return heuristic.at_revision(NoRevision{});
  } else {
    return (heuristic);
  }
}

}  // namespace wend::detail
