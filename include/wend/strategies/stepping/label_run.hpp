// Dijkstra's search with no nodes, for a user who wants the cost of every state and keeps it in an
// array. That takes a sixth of `BestFirst`'s memory, so far more of it stays in the cache. States
// are 32-bit numbers, and wait in the open list themselves. The `Labels` have:
//
//   bool settle(state, cost)         false if the state has been taken at a cost no greater
//   void expand(state, cost, open)   calls open(child, cost) for each path that may be a gain
#pragma once

#include <optional>
#include <utility>

#include "wend/containers/open_list.hpp"

namespace wend::detail {

template <class Cost, class Labels>
class LabelRun {
 public:
  LabelRun(Budget& search, NodeId start, Labels labels)
      : search_(&search), labels_(std::move(labels)), open_(search) {
    open_.push(0, start);
  }

  /// See run.hpp.
  std::optional<Status> step() {
    typename OpenList<Cost>::Entry best;
    if (search_->stopped_by() || !open_.pop(best)) return Status::unsolvable;
    ++search_->stats().dequeued;
    if (!labels_.settle(best.id, best.priority)) return std::nullopt;
    if (!search_->proceed()) return Status::unsolvable;
    ++search_->stats().expanded;
    labels_.expand(best.id, best.priority, [&](NodeId child, Cost cost) {
      open_.push(cost, child);
      ++search_->stats().enqueued;
    });
    return std::nullopt;
  }

  [[nodiscard]] const Labels& labels() const { return labels_; }

 private:
  Budget* search_;
  Labels labels_;
  OpenList<Cost> open_;
};

}  // namespace wend::detail
