// Divides an iteration into subtrees of like size. A subtree's size depends most on how far its
// root lies under the bound, and then on the distance left, so the root with the least cost plus
// three quarters of its estimate is split first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/strategies/ida/schedule.hpp"

namespace wend::detail {

template <class Search, class Stack>
class Division {
  using Cost = typename Search::Cost;
  using Step = typename Stack::Step;

 public:
  /// `estimates` are those of the starts. The nodes above the subtrees are expanded on `stack`.
  /// Ends early if it finds a goal, which it offers, or if a limit stops the search.
  Division(Search& search, Stack& stack, std::span<const Cost> estimates, Iteration<Cost> iteration)
      : search_(&search), estimates_(estimates), iteration_(iteration) {
    for (std::size_t start = 0; start < estimates.size(); ++start) {
      if (estimates[start] <= iteration.bound) {
        add_root(Cost{0}, estimates[start], start);
      } else {
        top_.next_bound = std::min(top_.next_bound, estimates[start]);
      }
    }
    divide(stack, iteration.pieces);
  }
  Division(const Division&) = delete;
  Division& operator=(const Division&) = delete;
  ~Division() { search_->release(reserved_); }

  /// About the most memory that a division into so many pieces takes.
  static std::uint64_t bytes(const Search& search, std::uint32_t pieces) {
    return std::uint64_t{4} * pieces * node_bytes(search);
  }

  /// Begins another round: drops all subtrees but these, and divides them further.
  void narrow(Stack& stack, std::span<const std::size_t> stragglers) {
    std::vector<Root> kept;
    for (const std::size_t subtree : stragglers) kept.push_back(roots_.at(subtree));
    roots_ = std::move(kept);
    std::make_heap(roots_.begin(), roots_.end(), SplitsLater{});
    ++round_;
    const std::size_t pieces = std::max<std::size_t>(16 * roots_.size(), iteration_.pieces / 16);
    divide(stack, std::min<std::size_t>(pieces, most_pieces));
  }

  /// From 0.
  [[nodiscard]] int round() const { return round_; }
  [[nodiscard]] bool complete() const { return complete_; }
  [[nodiscard]] std::size_t size() const { return roots_.size(); }
  /// Of the nodes above the subtrees, in all rounds.
  [[nodiscard]] const Tally<Cost>& top() const { return top_; }

  /// Tells this division from another. `code` turns a cost into a whole number.
  template <class Coder>
  [[nodiscard]] std::uint64_t fingerprint(std::uint64_t seed, const Coder& code) const {
    for (const Link& link : links_) {
      seed = mix(mix(seed + link.parent) + code(link.step.cost)) + code(link.step.estimate);
    }
    for (const Root& root : roots_) seed = mix(seed + root.node);
    return seed;
  }

  /// Fills `path` with the way to a subtree, and gives the start that it leaves from.
  std::size_t path_to(std::size_t subtree, std::vector<Step>& path) const {
    return trace(roots_[subtree].node, path);
  }

 private:
  // Nodes are numbered with the starts first, and then those of `links_`.
  struct Link {
    Step step;
    std::size_t parent;
  };
  struct Root {
    double rank;
    Cost estimate;
    std::size_t node;
  };

  struct SplitsLater {
    bool operator()(const Root& a, const Root& b) const {
      return std::tie(a.rank, a.node) > std::tie(b.rank, b.node);
    }
  };

  static std::uint64_t node_bytes(const Search& search) {
    return 2 * (sizeof(Link) + sizeof(Root) + heap_bytes(search.starts().front()));
  }

  void add_root(Cost cost, Cost estimate, std::size_t node) {
    // A division by four is exact, so every machine ranks alike.
    const double rank =
        static_cast<double>(saturating_add(cost, estimate)) - static_cast<double>(estimate) / 4;
    roots_.push_back({rank, estimate, node});
    std::push_heap(roots_.begin(), roots_.end(), SplitsLater{});
  }

  void divide(Stack& stack, std::size_t pieces) {
    complete_ = false;
    // A narrow tree may never have enough roots at once.
    const std::uint64_t most_splits = top_.expanded + std::uint64_t{8} * pieces;
    while (!roots_.empty() && roots_.size() < pieces && top_.expanded < most_splits) {
      if (!search_->proceed() || !split(stack)) return;
    }
    put_in_order();
    complete_ = true;
  }

  /// Nearest the goal first, so that the last iteration ends sooner. But some subtrees are a
  /// hundred times the mean, and one that is begun late keeps everyone waiting, so the third that
  /// look smallest come last.
  void put_in_order() {
    std::sort(roots_.rbegin(), roots_.rend(), SplitsLater{});
    const auto smallest = roots_.end() - std::ssize(roots_) / 3;
    std::sort(roots_.begin(), smallest, [](const Root& a, const Root& b) {
      return std::tie(a.estimate, a.node) < std::tie(b.estimate, b.node);
    });
  }

  std::size_t trace(std::size_t node, std::vector<Step>& path) const {
    path.clear();
    for (; node >= estimates_.size(); node = links_[node - estimates_.size()].parent) {
      path.push_back(links_[node - estimates_.size()].step);
    }
    std::reverse(path.begin(), path.end());
    return node;
  }

  bool split(Stack& stack) {
    std::pop_heap(roots_.begin(), roots_.end(), SplitsLater{});
    const std::size_t node = roots_.back().node;
    roots_.pop_back();

    const std::size_t start = trace(node, path_);
    stack.reset(search_->starts()[start], estimates_[start], path_, iteration_.bound);
    const auto done = stack.split([&](const Step& step) {
      add_root(step.cost, step.estimate, estimates_.size() + links_.size());
      links_.push_back({step, node});
    });
    top_ += done;
    top_.overflowed = stack.overflowed();
    search_->stats().expanded += done.expanded;
    search_->stats().generated += done.generated;
    if (done.found) search_->offer(stack.solution(), stack.cost(), start);

    const std::uint64_t needed = links_.size() * node_bytes(*search_);
    if (done.found || !search_->reserve(needed - reserved_)) return false;
    reserved_ = needed;
    return true;
  }

  Search* search_;
  std::span<const Cost> estimates_;
  Iteration<Cost> iteration_;
  std::vector<Link> links_;
  std::vector<Root> roots_;  // A heap while dividing.
  std::vector<Step> path_;
  Tally<Cost> top_;
  std::uint64_t reserved_ = 0;
  int round_ = 0;
  bool complete_ = false;
};

}  // namespace wend::detail
