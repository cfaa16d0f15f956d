// Heuristics made of others.
//
//   const wend::SumOf heuristic{wend::Projection{table, small_disks},
//                               wend::Projection{table, large_disks}};
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/cost.hpp"
#include "wend/core/revision.hpp"

namespace wend {
namespace detail {

/// Calls `visit(estimate)` for a heuristic, or for each of a range of them.
template <class H, class State, class Visit>
void for_each_estimate(const H& heuristic, const State& state, const Visit& visit) {
  if constexpr (std::is_invocable_v<const H&, const State&>) {
    visit(heuristic(state));
  } else {
    for (const auto& part : heuristic) visit(part(state));
  }
}

template <class H, class State>
auto estimate_type(const H& heuristic, const State& state) {
  if constexpr (std::is_invocable_v<const H&, const State&>) {
    return heuristic(state);
  } else {
    return (*heuristic.begin())(state);
  }
}

/// Combines the estimates in the type that holds them all, which is never `bool`.
template <class State, class Combine, class... Parts>
auto fold_estimates(const std::tuple<Parts...>& parts, const State& state, const Combine& combine) {
  using Cost = std::common_type_t<decltype(estimate_type(std::declval<const Parts&>(), state))...,
                                  unsigned char>;
  Cost total = 0;
  const auto visit = [&](auto value) { total = combine(total, checked_estimate<Cost>(value)); };
  std::apply([&](const auto&... part) { (for_each_estimate(part, state, visit), ...); }, parts);
  return total;
}

template <class H, class Revision>
concept HoldsTables = RestsOnTable<H, Revision> || RestsOnTable<typename H::value_type, Revision>;

/// A part that holds a lambda cannot be assigned to.
template <class H>
void replace(H& part, H other) noexcept {
  std::destroy_at(&part);
  std::construct_at(&part, std::move(other));
}

/// `at_revision` of a part, or of each in a range of them.
template <class H, class Revision>
H part_at_revision(H part, [[maybe_unused]] Revision revision) {
  if constexpr (RestsOnTable<H, Revision>) {
    return part.at_revision(revision);
  } else {
    if constexpr (HoldsTables<H, Revision>) {
      for (auto& each : part) detail::replace(each, each.at_revision(revision));
    }
    return part;
  }
}

template <class Whole, class Revision>
Whole parts_at_revision(const Whole& whole, Revision revision) {
  return std::apply([&](const auto&... part) { return Whole(part_at_revision(part, revision)...); },
                    whole.parts);
}

}  // namespace detail

/// A heuristic of a smaller problem, asked about `project(state)`. It never overestimates if the
/// projection takes goals to goals, and each action to one that is no dearer or to none.
template <class H, class Project>
struct Projection {
  Projection(H smaller, Project mapping)
      : heuristic(std::move(smaller)), project(std::move(mapping)) {}

  template <class State>
  auto operator()(const State& state) const {
    return heuristic(project(state));
  }

  /// See core/revision.hpp.
  template <class Revision>
    requires detail::RestsOnTable<H, detail::OtherProblem>
  [[nodiscard]] Projection at_revision(Revision /*of_the_larger_problem*/) const {
    return {heuristic.at_revision(detail::OtherProblem{}), project};
  }

  H heuristic;
  Project project;
};

/// The greatest of several estimates. Each part is a heuristic, or a vector or array of them.
template <class... Parts>
struct MaxOf {
  explicit MaxOf(Parts... all) : parts(std::move(all)...) {}

  template <class State>
  auto operator()(const State& state) const {
    return detail::fold_estimates(parts, state, [](auto a, auto b) { return std::max(a, b); });
  }

  /// See core/revision.hpp.
  template <class Revision>
    requires(detail::HoldsTables<Parts, Revision> || ...)
  [[nodiscard]] MaxOf at_revision(Revision revision) const {
    return detail::parts_at_revision(*this, revision);
  }

  std::tuple<Parts...> parts;
};

/// As `MaxOf`, their sum. It never overestimates if no action's cost is counted in two parts.
template <class... Parts>
struct SumOf {
  explicit SumOf(Parts... all) : parts(std::move(all)...) {}

  template <class State>
  auto operator()(const State& state) const {
    return detail::fold_estimates(parts, state, []<class Cost>(Cost a, Cost b) {
      // Only a part marks a dead end, and never a sum that is too large.
      const Cost sum = detail::saturating_add(a, b);
      return detail::is_dead_end(sum) ? std::max(a, b) : sum;
    });
  }

  /// See core/revision.hpp.
  template <class Revision>
    requires(detail::HoldsTables<Parts, Revision> || ...)
  [[nodiscard]] SumOf at_revision(Revision revision) const {
    return detail::parts_at_revision(*this, revision);
  }

  std::tuple<Parts...> parts;
};

}  // namespace wend

#include "wend/system/restore_macros.inc"
