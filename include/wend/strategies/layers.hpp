// Visits or counts every state that can be reached, breadth first. Goals and costs play no part.
//
//   wend::Layers layers = wend::count_layers(puzzle, puzzle.goal());
//   // layers.sizes[d] states are d actions from the start
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/search.hpp"
#include "wend/core/solve.hpp"
#include "wend/core/starts.hpp"
#include "wend/strategies/stepping/frontier.hpp"
#include "wend/strategies/stepping/run.hpp"
#include "wend/system/error.hpp"

namespace wend {

struct Layers {
  /// The number of states at each distance from the starts. Only whole layers are listed.
  std::vector<std::uint64_t> sizes{};
  std::optional<Status> stopped_by{};  ///< Empty if every state was reached.
  Statistics stats{};

  [[nodiscard]] std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const std::uint64_t size : sizes) sum += size;
    return sum;
  }
};

inline std::string to_string(const Layers& layers) {
  return std::to_string(layers.total()) + " states in " + std::to_string(layers.sizes.size()) +
         " layers" + (layers.stopped_by ? ", then " + to_string(*layers.stopped_by) : "");
}

namespace detail {

template <>
inline constexpr bool printable<Layers> = true;

template <class Search, class Visit>
void sweep_layers(Search& search, Visit& visit, std::vector<std::uint64_t>& sizes) {
  Frontier<Search, Record::seen> frontier(search);
  const auto never = [](const auto& /*state*/) { return false; };
  const auto reached = [&](const auto& state) { visit(state, sizes.size()); };
  for (const auto& start : search.starts()) {
    if (frontier.add_root(start, 0)) reached(start);
  }
  while (frontier.size() != 0 && !search.stopped_by()) {
    sizes.push_back(frontier.size());
    frontier.begin_layer();
    while (!frontier.layer_is_done() && search.proceed()) {
      inline_all<typename Search::Problem>([&] { frontier.expand_next(never, reached); });
    }
    frontier.flush(reached);
  }
  search.check_claims(Status::unsolvable);
}

}  // namespace detail

/// Calls `visit(state, depth)` once for each state, nearest to the starts first.
template <class P, class Visit, class Observer = detail::NoObserver>
Layers visit_layers_from_all(const P& problem, const detail::Starts<P>& starts, Visit&& visit,
                             Limits limits = {}, Observer&& observer = {}) {
  Layers layers;
  if constexpr (detail::diagnose_problem<P>()) {
    Search<P, std::remove_reference_t<Observer>> search(problem, starts.states(), std::move(limits),
                                                        observer);
    WEND_DETAIL_TRY {
      if constexpr (detail::diagnose_keys<P>()) detail::sweep_layers(search, visit, layers.sizes);
    } WEND_DETAIL_CATCH(const std::bad_alloc&) {
      search.stop(Status::memory_limit);
    }
    layers.stopped_by = search.stopped_by();
    layers.stats = search.stats();
    layers.stats.seconds = search.seconds();
  }
  return layers;
}

template <class P, class Visit, class Observer = detail::NoObserver>
Layers visit_layers(const P& problem, const detail::StateOf<P>& start, Visit&& visit,
                    Limits limits = {}, Observer&& observer = {}) {
  return visit_layers_from_all(problem, std::span(&start, 1), visit, std::move(limits), observer);
}

template <class P, class Observer = detail::NoObserver>
Layers count_layers(const P& problem, const detail::StateOf<P>& start, Limits limits = {},
                    Observer&& observer = {}) {
  const auto ignore = [](const auto& /*state*/, std::size_t /*depth*/) {};
  return visit_layers(problem, start, ignore, std::move(limits), observer);
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
