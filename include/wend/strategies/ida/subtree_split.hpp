// Splits an iteration into subtrees of like size. A subtree's size depends most on how far its
// root lies under the bound, and then on the distance left, so the root with the least cost plus
// three quarters of its estimate is split first.
//
// Checkpoints and messages name subtrees by their place in the order that is made here.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/containers/vector.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/random.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/strategies/ida/cost_code.hpp"
#include "wend/strategies/ida/scheduler.hpp"
#include "wend/strategies/ida/stack.hpp"

namespace wend::detail {

enum class SplitEnd : std::uint8_t { complete, found_goal, stopped };

template <class Step>
class SubtreeSplit {
  using Cost = typename Step::Cost;

 public:
  /// Begins with one subtree for each start that is within the bound.
  SubtreeSplit(Budget& budget, std::span<const Cost> estimates, Iteration<Cost> iteration)
      : estimates_(estimates),
        pieces_(iteration.pieces),
        links_(budget),
        leaves_(budget),
        children_(budget) {
    round_.iteration = iteration;
    for (std::size_t start = 0; start < estimates.size(); ++start) {
      if (ties_with(estimates[start], iteration.bound) && !is_dead_end(estimates[start])) {
        add_leaf(Cost{0}, estimates[start], start);
      } else {
        round_.above.next_bound = std::min(round_.above.next_bound, estimates[start]);
      }
    }
  }

  /// About the most pieces that so much memory holds, if each state owns so many bytes.
  static std::uint64_t pieces_within(std::uint64_t bytes, std::size_t owned) {
    return bytes / (8 * (sizeof(Link) + sizeof(Leaf) + owned));
  }

  /// Expands the nodes above the subtrees on `stack`, which keeps any goal that it finds.
  SplitEnd split(ThreadStack<Step>& stack, WorkerBudget& budget) {
    // A narrow tree may never have enough subtrees at once.
    const std::uint64_t most_splits = round_.above.expanded + std::uint64_t{8} * pieces_;
    while (!leaves_.empty() && leaves_.size() < pieces_ && round_.above.expanded < most_splits) {
      if (!budget.afford(1)) return SplitEnd::stopped;
      const auto done = split_largest(stack);
      budget.count(done.expanded, done.generated);
      if (done.found) return SplitEnd::found_goal;
      if (!done.finished || budget.stopped()) return SplitEnd::stopped;
    }
    put_in_order();
    round_.subtrees = leaves_.size();
    round_.fingerprint = fingerprint();
    return SplitEnd::complete;
  }

  /// Begins another round: drops all subtrees but these, for `split` to split further.
  void narrow(std::span<const std::size_t> stragglers) {
    std::vector<Leaf> kept;
    for (const std::size_t subtree : stragglers) {
      if (subtree >= leaves_.size()) reject("a subtree was given up that does not exist");
      kept.push_back(leaves_[subtree]);
    }
    leaves_.clear();
    for (const Leaf& leaf : kept) leaves_.push_back(leaf);
    std::make_heap(leaves_.begin(), leaves_.end(), SplitsLater{});
    ++round_.number;
    pieces_ = std::max<std::size_t>(16 * leaves_.size(), round_.iteration.pieces / 16);
    pieces_ = std::min<std::size_t>(pieces_, most_pieces);
  }

  [[nodiscard]] const Round<Cost>& round() const { return round_; }

  void find_root(std::size_t subtree, Root<Step>& root) const {
    trace(leaves_[subtree].node, root);
  }

 private:
  // Nodes are numbered with the starts first, and then those of `links_`.
  struct Link {
    Step step;
    std::size_t parent;
  };
  /// A node that has not been split: the root of a subtree.
  struct Leaf {
    double rank;
    Cost estimate;
    std::size_t node;
  };

  struct SplitsLater {
    bool operator()(const Leaf& a, const Leaf& b) const {
      return std::tie(a.rank, a.node) > std::tie(b.rank, b.node);
    }
  };

  void add_leaf(Cost cost, Cost estimate, std::size_t node) {
    // A division by four is exact, so every machine ranks alike.
    const double rank =
        static_cast<double>(saturating_add(cost, estimate)) - static_cast<double>(estimate) / 4;
    leaves_.push_back({rank, estimate, node});
    std::push_heap(leaves_.begin(), leaves_.end(), SplitsLater{});
  }

  Advance<Cost> split_largest(ThreadStack<Step>& stack) {
    std::pop_heap(leaves_.begin(), leaves_.end(), SplitsLater{});
    const std::size_t node = leaves_.pop_back().node;

    trace(node, root_);
    stack.reset({&root_, 1});
    children_.clear();
    const Advance<Cost> done = stack.split(children_);
    for (const Step& step : children_) {
      add_leaf(step.cost.sum, step.estimate, estimates_.size() + links_.size());
      links_.push_back({step, node});
    }
    round_.above += done;
    round_.above.overflowed = stack.overflowed();
    return done;
  }

  /// Nearest the goal first, so that the last iteration ends sooner. But some subtrees are a
  /// hundred times the mean, and one that is begun late keeps everyone waiting, so the third that
  /// look smallest come last.
  void put_in_order() {
    std::sort_heap(leaves_.begin(), leaves_.end(), SplitsLater{});
    std::reverse(leaves_.begin(), leaves_.end());
    std::sort(leaves_.begin(), leaves_.end() - leaves_.size() / 3,
              [](const Leaf& a, const Leaf& b) {
                return std::tie(a.estimate, a.node) < std::tie(b.estimate, b.node);
              });
  }

  [[nodiscard]] std::uint64_t fingerprint() const {
    std::uint64_t hash = to_code(round_.iteration.bound);
    for (const auto& [step, parent] : links_) {
      hash = mix(mix(hash + parent) + to_code(step.cost.sum)) + to_code(step.estimate);
    }
    for (const Leaf& leaf : leaves_) hash = mix(hash + leaf.node);
    return hash;
  }

  void trace(std::size_t node, Root<Step>& root) const {
    root.steps.clear();
    for (; node >= estimates_.size(); node = links_[node - estimates_.size()].parent) {
      root.steps.push_back(&links_[node - estimates_.size()].step);
    }
    std::reverse(root.steps.begin(), root.steps.end());
    root.start = node;
    root.start_estimate = estimates_[node];
  }

  std::span<const Cost> estimates_;
  std::size_t pieces_;
  Round<Cost> round_;
  Vector<Link> links_;
  Vector<Leaf> leaves_;  // A heap while splitting.
  Vector<Step> children_;
  Root<Step> root_;
};

}  // namespace wend::detail
