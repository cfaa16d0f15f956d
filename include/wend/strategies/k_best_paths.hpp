// The paths with no state twice, cheapest first: the first k, or one at a time.
//
//   Guarantees  the k cheapest, or all there are, if the heuristic never overestimates. A path ends
//               at the first goal that it meets. Parallel actions make different paths.
//   Needs       states that can be compared and hashed, packed or ranked; and a state's children
//               must always be listed in the same order.
//   Costs       up to one A* search for each state of each path, and the memory of one search.
//
//   for (const auto& path : wend::k_best_paths(problem, start, 3)) std::cout << path.cost;
//   for (const auto& path : wend::paths_by_cost(problem, start)) if (suits(path)) break;
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/paths/held.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/paths/path_enumerator.hpp"

namespace wend {

/// A vector of the paths, cheapest first. After a limit it has the cheapest few.
template <class Action, class Cost>
struct KBestPaths : std::vector<Path<Action, Cost>>, detail::Outcome {};

template <class P, class H>
  requires(!std::same_as<H, Limits>)
auto k_best_paths(const P& problem, const detail::StateOf<P>& start, std::size_t k,
                  const H& heuristic, Limits limits = {}) {
  KBestPaths<typename detail::TypesOf<P>::Action, typename detail::TypesOf<P>::Cost> paths;
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>() &&
                detail::diagnose_heuristic<H, P>()) {
    detail::NoObserver observer;
    Search<P> search(problem, std::span(&start, 1), std::move(limits), observer);
    static_cast<detail::Outcome&>(paths) = detail::run_to_outcome(search, [&] {
      detail::PathEnumerator<P, H> enumerator(search, heuristic);
      detail::HeapTally answer(&search);
      while (paths.size() < k) {
        auto path = enumerator.next();
        if (!path) return;
        answer.add(2 * sizeof(*path) + detail::heap_bytes(path->actions));
        // With a heuristic, rounding may bring a path out just after one that is a last bit dearer.
        const auto cheaper = [](const auto& a, const auto& b) { return a.cost < b.cost; };
        paths.insert(std::upper_bound(paths.begin(), paths.end(), *path, cheaper),
                     std::move(*path));
      }
    });
  }
  return paths;
}

template <class P>
auto k_best_paths(const P& problem, const detail::StateOf<P>& start, std::size_t k,
                  Limits limits = {}) {
  return k_best_paths(problem, start, k, detail::no_estimate, std::move(limits));
}

/// A range that can be gone through once, and finds each path as it is asked for. It keeps its own
/// problem and heuristic. `stats` and `stopped_by` are as of the last path.
template <class P, class H>
class PathsByCost : public detail::Outcome {
  using Item = Path<typename P::Action, typename P::Cost>;

 public:
  class iterator {
   public:
    using value_type = Item;
    using difference_type = std::ptrdiff_t;

    const Item& operator*() const { return *range_->work_->path; }  // NOLINT(*-optional-access)
    const Item* operator->() const { return &**this; }
    iterator& operator++() {
      range_->advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return !range_->work_->path; }

   private:
    friend PathsByCost;
    explicit iterator(PathsByCost& range) : range_(&range) {}
    PathsByCost* range_;
  };

  /// Made by `paths_by_cost`.
  PathsByCost(std::shared_ptr<const P> problem, const typename P::State& start, H heuristic,
              Limits limits)
      : work_(std::make_unique<Work>(std::move(problem), start, std::move(heuristic),
                                     std::move(limits))) {}

  /// At the path that the last iterator had come to, or else at the first.
  [[nodiscard]] iterator begin() {
    if (!work_->paths) advance();
    return iterator(*this);
  }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

 private:
  struct Work {
    Work(std::shared_ptr<const P> held, typename P::State first, H estimate, Limits limits)
        : problem(std::move(held)),
          start(std::move(first)),
          heuristic(std::move(estimate)),
          search(*problem, std::span(&start, 1), std::move(limits), observer) {}

    std::shared_ptr<const P> problem;
    typename P::State start;
    H heuristic;
    detail::NoObserver observer;
    Search<P> search;
    std::optional<detail::PathEnumerator<P, H>> paths;
    std::optional<Item> path;
    detail::ProblemVersion version;
  };

  /// The time between paths counts against no limit.
  void advance() {
    Work& work = *work_;
    work.path.reset();
    work.search.resume_at(stats.seconds);
    WEND_DETAIL_TRY {
      detail::run_work(work.search, [&] {
        const detail::ProblemVersion version(*work.problem);
        if (!work.paths) {
          work.version = version;
          work.paths.emplace(work.search, work.heuristic);
        }
        if (version != work.version) work.search.give_up_changed();
        if (!work.search.stopped_by()) work.path = work.paths->next();
      });
    } WEND_DETAIL_CATCH(...) {
      work.search.stop(Status::cancelled);  // Some paths are lost, so going on would be wrong.
      stopped_by = Status::cancelled;
      detail::rethrow();
    }
    if constexpr (!Revised<P>) work.search.doubt_problem();
    stats = work.search.stats();
    stats.seconds = work.search.seconds();
    if (!work.path) stopped_by = detail::outcome_of(work.search).stopped_by;
  }

  std::unique_ptr<Work> work_;
};

template <class Held, class H, class P = std::remove_cvref_t<Held>>
  requires(!std::same_as<H, Limits>)
auto paths_by_cost(Held&& problem, const detail::StateOf<P>& start, H heuristic,
                   Limits limits = {}) {
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>() &&
                detail::diagnose_heuristic<H, P>()) {
    return PathsByCost<P, H>(detail::own_problem(std::forward<Held>(problem)), start,
                             std::move(heuristic), std::move(limits));
  }
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto paths_by_cost(Held&& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return paths_by_cost(std::forward<Held>(problem), start, detail::no_estimate, std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
