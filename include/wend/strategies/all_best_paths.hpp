// Every cheapest path: their number, their states, and the paths one at a time.
//
//   Guarantees  all of them, if the heuristic never overestimates. A path has no state twice, and
//               ends at the first goal that it meets. Parallel actions make different paths.
//   Needs       states that can be compared and hashed, packed or ranked.
//   Costs       a node for each state that A* could expand, and its actions on cheapest paths.
//               Where actions of no cost form cycles, the paths among those are counted one by one.
//
//   auto best = wend::all_best_paths(problem, start);
//   for (const auto& actions : best) std::cout << actions.size() << " of " << best.count();
#pragma once

#include "wend/system/hide_macros.inc"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/paths/best_path_graph.hpp"
#include "wend/strategies/paths/outcome.hpp"

namespace wend {

/// A range of the paths, each a vector of actions. After a limit it has none.
template <class State, class Action, class Cost>
class AllBestPaths : public detail::Outcome {
  using Graph = detail::BestPathGraph<State, Action, Cost>;

 public:
  /// Walks the paths depth first, and holds only the present one.
  class iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = std::vector<Action>;
    using difference_type = std::ptrdiff_t;
    using pointer = const value_type*;
    using reference = const value_type&;

    iterator() = default;
    reference operator*() const { return actions_; }
    pointer operator->() const { return &actions_; }
    iterator& operator++() {
      do {
        step();
      } while (!stack_.empty() && !graph_->nodes[stack_.back().id].is_goal);
      return *this;
    }
    iterator operator++(int) {
      iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const iterator& other) const { return stack_ == other.stack_; }

   private:
    friend AllBestPaths;

    struct Frame {
      detail::NodeId id;
      std::size_t edge;  // The next to try.
      bool operator==(const Frame&) const = default;
    };

    explicit iterator(const Graph& graph) : graph_(&graph), is_on_stack_(graph.states.size()) {
      if (graph.nodes.empty()) return;
      enter(0);
      if (!graph.nodes[0].is_goal) ++*this;
    }

    void enter(detail::NodeId id) {
      is_on_stack_[graph_->nodes[id].state] = true;
      stack_.push_back({id, graph_->nodes[id].first});
    }

    void step() {
      Frame& top = stack_.back();
      if (top.edge == graph_->nodes[top.id].last) {
        is_on_stack_[graph_->nodes[top.id].state] = false;
        stack_.pop_back();
        if (!stack_.empty()) actions_.pop_back();
        return;
      }
      const auto& edge = graph_->edges[top.edge++];
      if (is_on_stack_[graph_->nodes[edge.to].state]) return;
      actions_.push_back(edge.action);
      enter(edge.to);
    }

    const Graph* graph_ = nullptr;
    std::vector<bool> is_on_stack_;
    std::vector<Frame> stack_;
    std::vector<Action> actions_;
  };

  AllBestPaths() = default;
  /// Made by `all_best_paths`.
  AllBestPaths(Outcome outcome, Graph graph) : Outcome(outcome), graph_(std::move(graph)) {}

  /// The greatest value of its type stands for that many or more.
  [[nodiscard]] std::uint64_t count() const { return graph_.count; }
  /// Those on any of the paths, both ends too.
  [[nodiscard]] const std::vector<State>& states() const& { return graph_.states; }
  [[nodiscard]] std::vector<State> states() const&& { return graph_.states; }
  /// Nothing if no path was found.
  [[nodiscard]] std::optional<Cost> cost() const { return graph_.cost; }

  [[nodiscard]] iterator begin() const { return iterator(graph_); }
  [[nodiscard]] iterator end() const { return {}; }

 private:
  Graph graph_;
};

template <class P, class H>
  requires(!std::same_as<H, Limits>)
auto all_best_paths(const P& problem, const detail::StateOf<P>& start, const H& heuristic,
                    Limits limits = {}) {
  if constexpr (detail::diagnose_problem<P>() && detail::diagnose_keys<P>() &&
                detail::diagnose_heuristic<H, P>()) {
    detail::NoObserver observer;
    Search<P> search(problem, std::span(&start, 1), std::move(limits), observer);
    detail::BestPathGraph<typename P::State, typename P::Action, typename P::Cost> found;
    const detail::Outcome outcome = detail::run_to_outcome(
        search, [&] { detail::BestPathFinder<P, H>(search, heuristic).run(found); });
    return AllBestPaths<typename P::State, typename P::Action, typename P::Cost>(outcome,
                                                                                 std::move(found));
  }
}

template <class P>
auto all_best_paths(const P& problem, const detail::StateOf<P>& start, Limits limits = {}) {
  return all_best_paths(problem, start, detail::no_estimate, std::move(limits));
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
