// The cost of the cheapest path, and that path, to every state that can be reached. Goals play no
// part.
//
//   Needs   states that can be compared and hashed, packed or ranked.
//   Costs   as `Dijkstra`, and the answer keeps a node for each state. It needs nothing else.
//
//   auto near = wend::distances(problem, start, {.max_cost = 10});
//   for (const auto& [state, cost] : near) std::cout << near.actions_to(state).size();
#pragma once

#include "wend/system/hide_macros.inc"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/paths/distance_run.hpp"
#include "wend/strategies/paths/held.hpp"
#include "wend/strategies/paths/outcome.hpp"
#include "wend/strategies/stepping/slices.hpp"

namespace wend {

/// A range of (state, cost), cheapest first. After a limit it holds the nearest states, and their
/// costs are exact. Copies share one tree, and threads may read it at once.
template <class P>
class Distances : public detail::Outcome {
  using State = typename P::State;
  using Cost = typename P::Cost;
  using Data = detail::SettledStates<P>;

 public:
  class iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = std::pair<State, Cost>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = value_type;

    iterator() = default;
    value_type operator*() const {
      return {data_->nodes()[place_].state, data_->nodes()[place_].cost};
    }
    iterator& operator++() {
      ++place_;
      return *this;
    }
    iterator operator++(int) { return {data_, place_++}; }
    bool operator==(const iterator&) const = default;

   private:
    friend Distances;
    iterator(const Data* data, std::size_t place) : data_(data), place_(place) {}

    const Data* data_ = nullptr;
    std::size_t place_ = 0;
  };

  /// Made by `distances`.
  Distances(Outcome outcome, std::shared_ptr<const Data> data)
      : Outcome(outcome), data_(std::move(data)) {}

  [[nodiscard]] std::size_t size() const { return data_->nodes().size(); }
  [[nodiscard]] iterator begin() const { return {data_.get(), 0}; }
  [[nodiscard]] iterator end() const { return {data_.get(), size()}; }

  /// Nothing if the state was not reached.
  [[nodiscard]] std::optional<Cost> cost(const State& state) const {
    const detail::NodeId id = data_->find(state);
    return id == detail::no_node ? std::nullopt : std::optional(data_->nodes()[id].cost);
  }

  /// The state before this one on its path. Nothing for a start, or a state that was not reached.
  [[nodiscard]] std::optional<State> previous(const State& state) const {
    const detail::NodeId id = data_->find(state);
    if (id == detail::no_node || data_->nodes()[id].parent == detail::no_node) return std::nullopt;
    return data_->nodes()[data_->nodes()[id].parent].state;
  }

  /// Throws `Error` if the state was not reached, as `start_of` does.
  [[nodiscard]] std::vector<typename P::Action> actions_to(const State& state) const {
    std::vector<typename P::Action> actions;
    const auto& nodes = data_->nodes();
    for (auto id = reached(state); nodes[id].parent != detail::no_node; id = nodes[id].parent) {
      actions.push_back(data_->action(id));
    }
    std::reverse(actions.begin(), actions.end());
    return actions;
  }

  /// Which of the starts the path to the state leaves from.
  [[nodiscard]] std::size_t start_of(const State& state) const {
    return data_->nodes()[reached(state)].start;
  }

 private:
  [[nodiscard]] detail::NodeId reached(const State& state) const {
    const detail::NodeId id = data_->find(state);
    if (id == detail::no_node) detail::reject("the state was not reached");
    return id;
  }

  std::shared_ptr<const Data> data_;
};

namespace detail {

/// For `SlicesOf`.
template <class P>
struct DistancesJob {
  using Nodes = Vector<typename SettledStates<P>::Node>;

  static bool is_settled_at_once(const Search<P>& /*search*/) { return false; }
  DistanceRun<P> begin(Search<P>& search) const { return {search, targets}; }

  Distances<P> answer(Search<P>& search, DistanceRun<P>* run, Status /*ending*/) const {
    Nodes nodes = holds(search, run) ? std::move(run->settled()) : Nodes();
    nodes.detach();
    return make(search, std::move(nodes));
  }
  Distances<P> answer_so_far(Search<P>& search, const DistanceRun<P>* run) const {
    Nodes nodes;
    if (holds(search, run)) {
      for (const auto& node : run->settled()) nodes.push_back(node);
    }
    return make(search, std::move(nodes));
  }

  std::optional<std::span<const typename P::State>> targets;
  std::shared_ptr<const P> problem;  ///< Null unless the answer needs it.

 private:
  static bool holds(Search<P>& search, const DistanceRun<P>* run) {
    if (run == nullptr || search.stopped_by() == Status::problem_changed) return false;
    if (!search.may_have_changed() || run->holds()) return true;
    search.give_up_changed();
    return false;
  }
  Distances<P> make(Search<P>& search, Nodes nodes) const {
    auto settled = std::make_shared<const SettledStates<P>>(std::move(nodes), problem);
    return {outcome_of(search), std::move(settled)};
  }
};

/// The job holds `Held`, or else the problem that its answer owns.
template <class Held, class P = std::remove_cvref_t<Held>>
auto start_distances_in(Workspace* workspace, Held&& problem,
                        const Starts<std::remove_cvref_t<Held>>& starts,
                        std::optional<std::span<const StateOf<std::remove_cvref_t<Held>>>> targets,
                        Limits limits) {
  if constexpr (diagnose_problem<P>() && diagnose_keys<P>()) {
    DistancesJob<P> job{targets, nullptr};
    const auto start = [&]<class Kept>(Kept&& kept) {
      return Sliced<Distances<P>>(
          std::make_unique<SlicesOf<Distances<P>, Kept, DistancesJob<P>, NoObserver>>(
              workspace, std::forward<Kept>(kept), starts, job, std::move(limits), NoObserver{}));
    };
    if constexpr (states_stand_alone<P>) {
      return start(std::forward<Held>(problem));
    } else if constexpr (std::is_lvalue_reference_v<Held>) {
      job.problem = own_problem(problem);
      return start(problem);
    } else {
      job.problem = own_problem(std::forward<Held>(problem));
      return start(*job.problem);
    }
  }
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto distances_in(Workspace* workspace, Held&& problem,
                  const Starts<std::remove_cvref_t<Held>>& starts,
                  std::optional<std::span<const StateOf<std::remove_cvref_t<Held>>>> targets,
                  Limits limits) {
  if constexpr (diagnose_problem<P>() && diagnose_keys<P>()) {
    // A temporary lasts as long as this call, so it is moved only if the answer needs it.
    using Passed = std::conditional_t<states_stand_alone<P>, const P&, Held&&>;
    auto job = start_distances_in(workspace, static_cast<Passed>(problem), starts, targets,
                                  std::move(limits));
    job.advance(~std::uint64_t{0});
    return job.result();
  }
}

}  // namespace detail

template <detail::NoWorkspace Held, class P = std::remove_cvref_t<Held>>
auto distances(Held&& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return detail::distances_in(nullptr, std::forward<Held>(problem), std::span(&start, 1),
                              std::nullopt, std::move(limits));
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto distances(Workspace& workspace, Held&& problem, const detail::StateOf<P>& start,
               Limits limits = {}) {
  return detail::distances_in(&workspace, std::forward<Held>(problem), std::span(&start, 1),
                              std::nullopt, std::move(limits));
}

/// To each state from the nearest of the starts.
template <detail::NoWorkspace Held, class P = std::remove_cvref_t<Held>>
auto distances_from_any(Held&& problem, const detail::Starts<P>& starts, Limits limits = {}) {
  return detail::distances_in(nullptr, std::forward<Held>(problem), starts, std::nullopt,
                              std::move(limits));
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto distances_from_any(Workspace& workspace, Held&& problem, const detail::Starts<P>& starts,
                        Limits limits = {}) {
  return detail::distances_in(&workspace, std::forward<Held>(problem), starts, std::nullopt,
                              std::move(limits));
}

/// Ends once the cost of every target is known, and holds the states that are no dearer.
template <detail::NoWorkspace Held, class P = std::remove_cvref_t<Held>>
auto distances_to(Held&& problem, const detail::StateOf<P>& start, const detail::Starts<P>& targets,
                  Limits limits = {}) {
  return detail::distances_in(nullptr, std::forward<Held>(problem), std::span(&start, 1),
                              targets.states(), std::move(limits));
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto distances_to(Workspace& workspace, Held&& problem, const detail::StateOf<P>& start,
                  const detail::Starts<P>& targets, Limits limits = {}) {
  return detail::distances_in(&workspace, std::forward<Held>(problem), std::span(&start, 1),
                              targets.states(), std::move(limits));
}

/// `distances` in slices. A problem that is not a temporary must outlive the job.
template <detail::NoWorkspace Held, class P = std::remove_cvref_t<Held>>
auto start_distances(Held&& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return detail::start_distances_in(nullptr, std::forward<Held>(problem), std::span(&start, 1),
                                    std::nullopt, std::move(limits));
}

template <class Held, class P = std::remove_cvref_t<Held>>
auto start_distances(Workspace& workspace, Held&& problem, const detail::StateOf<P>& start,
                     Limits limits = {}) {
  return detail::start_distances_in(&workspace, std::forward<Held>(problem), std::span(&start, 1),
                                    std::nullopt, std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
