// One side of a query: the cheapest ways from a node that only rise in rank, as far as the core.
//
// Such ways have no cycles, so a node's cost is final once all lower ranks are done. A bit map then
// gives the next node, and no open list is needed.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "wend/containers/vector.hpp"
#include "wend/core/cost.hpp"
#include "wend/graph/hierarchy/arcs.hpp"

namespace wend::detail {

template <class Cost>
class Climb {
 public:
  /// The search is stopped if there is no memory for it.
  Climb(const HierarchyArcs<Cost>& arcs, Side side, Budget& budget)
      : arcs_(&arcs), budget_(&budget), side_(side), reached_(budget) {
    const std::uint64_t nodes = arcs.header.node_count;
    const std::size_t word_count = arcs.header.node_count / 64 + 1;
    const std::size_t group_count = word_count / 64 + 1;
    memory_ = Allocation(budget, 8 * (word_count + group_count) + nodes * sizeof(Label),
                         Fill::zeros, Stamp::left_zero);
    if (!memory_) return;
    words_ = memory_.as<std::uint64_t>();
    groups_ = {words_ + word_count, group_count};
    labels_ = reinterpret_cast<Label*>(groups_.data() + group_count);
  }
  Climb(const Climb&) = delete;
  Climb& operator=(const Climb&) = delete;
  ~Climb() { clear(); }

  /// Climbs afresh, and goes on from each node for which `visit(rank, cost)` is true. False if the
  /// search has stopped.
  template <class Visit>
  bool run(std::uint32_t root, const Visit& visit) {
    if (budget_->stopped_by()) return false;
    clear();
    labels_[root] = {0, at_root};
    mark(root);
    drain([&](std::uint32_t rank) {
      reached_.push_back(rank);
      if (visit(rank, cost(rank)) && rank < arcs_->header.core_begin && budget_->proceed()) {
        expand(rank);
      }
    });
    return !budget_->stopped_by();
  }

  [[nodiscard]] Side side() const { return side_; }
  [[nodiscard]] bool has_reached(std::uint32_t rank) const { return labels_[rank].via != 0; }
  [[nodiscard]] Cost cost(std::uint32_t rank) const { return labels_[rank].cost; }
  /// The ranks, in rising order.
  [[nodiscard]] const Vector<std::uint32_t>& reached() const { return reached_; }
  [[nodiscard]] bool has_reached_core() const {
    return reached_.back() >= arcs_->header.core_begin;
  }

  /// Adds the arcs from a node that was reached, back to the root.
  void trace(std::uint32_t rank, Vector<std::uint32_t>& path) const {
    for (; labels_[rank].via != at_root; rank = arcs_->parts[path.back()].owner) {
      path.push_back(labels_[rank].via - 1);
    }
  }

 private:
  struct Label {
    Cost cost;
    std::uint32_t via;  // 0 until the node is reached. Then `at_root`, or one more than its arc.
  };
  static constexpr std::uint32_t at_root = ~std::uint32_t{0};

  static std::size_t lowest_bit(std::uint64_t word) {
    return static_cast<std::size_t>(std::countr_zero(word));
  }

  void mark(std::uint32_t rank) {
    words_[rank / 64] |= std::uint64_t{1} << (rank % 64);
    groups_[rank / 4096] |= std::uint64_t{1} << (rank / 64 % 64);
  }

  /// Calls `take(rank)` for the lowest marked rank and unmarks it, until none is left.
  template <class Take>
  void drain(const Take& take) {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      while (groups_[group] != 0) {
        const std::size_t word = 64 * group + lowest_bit(groups_[group]);
        take(static_cast<std::uint32_t>(64 * word + lowest_bit(words_[word])));
        words_[word] &= words_[word] - 1;
        groups_[group] &= groups_[group] - std::uint64_t{words_[word] == 0};
      }
    }
  }

  void expand(std::uint32_t rank) {
    const Cost so_far = cost(rank);
    const auto row = arcs_->row(rank, side_);
    ++budget_->stats().expanded;
    budget_->stats().generated += row.size();
    for (const auto& arc : row) {
      Label& label = labels_[arc.to];
      // No branch could predict which is cheaper, so both are stored and one is picked by index.
      const Label both[2] = {label, {saturating_add(so_far, arc.cost), arcs_->number_of(arc) + 1}};
      label = both[(label.via == 0) | (both[1].cost < label.cost)];
      mark(arc.to);
    }
  }

  /// Leaves the memory all zeros, even after an exception, in the time that the climb took.
  void clear() {
    // The next user may have another layout, so a label's padding must be zeros too.
    const auto wipe = [&](std::uint32_t rank) { std::memset(labels_ + rank, 0, sizeof(Label)); };
    for (const std::uint32_t rank : reached_) wipe(rank);
    reached_.clear();
    drain(wipe);
  }

  const HierarchyArcs<Cost>* arcs_;
  Budget* budget_;
  Side side_;
  Allocation memory_;
  std::uint64_t* words_ = nullptr;   // A bit for each rank that waits.
  std::span<std::uint64_t> groups_;  // A bit for each word that has any.
  Label* labels_ = nullptr;
  Vector<std::uint32_t> reached_;
};

}  // namespace wend::detail
