// The costs from many sources to many targets (Knopp et al., 2007). Each target's climb leaves a
// note at every node that it reaches, and each source's climb reads the notes that it finds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/graph/hierarchy/core_search.hpp"
#include "wend/strategies/paths/outcome.hpp"

namespace wend::graph {

/// After a limit it holds the first rows, and their costs are exact.
template <class Cost>
class Matrix : public detail::Outcome {
 public:
  /// Made by `Hierarchy::matrix`. The greatest `Cost` stands for no path.
  Matrix(Outcome outcome, std::size_t sources, std::size_t targets, std::vector<Cost> costs)
      : Outcome(outcome), sources_(sources), targets_(targets), costs_(std::move(costs)) {}

  [[nodiscard]] std::size_t source_count() const { return sources_; }
  [[nodiscard]] std::size_t target_count() const { return targets_; }

  /// By their places in the two lists. Nothing if there is no path, or a limit hid it.
  [[nodiscard]] std::optional<Cost> cost(std::size_t source, std::size_t target) const {
    if (source >= sources_ || target >= targets_) detail::reject("the matrix has no such cell");
    const std::uint64_t cell = std::uint64_t{source} * targets_ + target;
    if (cell >= costs_.size()) return std::nullopt;
    const Cost found = costs_[static_cast<std::size_t>(cell)];
    return found < detail::cost_ceiling<Cost> ? std::optional(found) : std::nullopt;
  }

 private:
  std::size_t sources_;
  std::size_t targets_;
  std::vector<Cost> costs_;
};

}  // namespace wend::graph

namespace wend::detail {

template <class Cost>
class MatrixQuery {
 public:
  MatrixQuery(const HierarchyArcs<Cost>& arcs, GraphSearch<Cost>& search)
      : arcs_(&arcs), search_(&search), notes_(search), row_(search) {}

  /// Adds a row to `costs` for each of the search's starts, until a limit is reached.
  void run(std::span<const int> targets, std::vector<Cost>& costs) {
    const std::uint64_t cells = std::uint64_t{search_->starts().size()} * targets.size();
    if (cells > costs.max_size()) return search_->stop(Status::memory_limit);
    if (cells == 0 || !search_->reserve(cells * sizeof(Cost))) return;
    if (!row_.resize(targets.size()) || !leave_notes(targets)) return;
    costs.reserve(static_cast<std::size_t>(cells));

    Climb<Cost> climb(*arcs_, outward, *search_);
    for (const int source : search_->starts()) {
      if (!fill_row(climb, source)) return;
      for (const auto& [cost, has_path] : row_) {
        if (has_path && cost > search_->max_cost()) search_->drop(cost);
        costs.push_back(cost <= search_->max_cost() ? cost : cost_ceiling<Cost>);
      }
    }
  }

 private:
  struct Note {
    std::uint32_t rank;
    Cost cost;
    std::size_t target;
  };
  struct Cell {
    Cost cost = cost_ceiling<Cost>;
    bool has_path = false;  // Which may cost more than `Cost` holds.
  };

  // Each is false if the search has stopped.

  bool leave_notes(std::span<const int> targets) {
    Climb<Cost> climb(*arcs_, inward, *search_);
    for (std::size_t target = 0; target < targets.size(); ++target) {
      const auto leave = [&](std::uint32_t rank, Cost cost) {
        notes_.push_back({rank, cost, target});
        core_notes_ += rank >= arcs_->header.core_begin;
        return true;
      };
      if (!search_->proceed() || !climb.run(arcs_->ranks[targets[target]], leave)) return false;
    }
    std::sort(notes_.begin(), notes_.end(),
              [](const Note& a, const Note& b) { return a.rank < b.rank; });
    return true;
  }

  bool fill_row(Climb<Cost>& climb, int source) {
    std::fill(row_.begin(), row_.end(), Cell{});
    const auto read = [&](std::uint32_t rank, Cost cost) {
      read_notes(rank, cost);
      return true;
    };
    if (!climb.run(arcs_->ranks[source], read)) return false;
    if (!climb.has_reached_core()) return true;
    CoreSearch<Cost> core(*arcs_, climb, *search_);
    for (std::size_t unread = core_notes_; unread != 0 && core.has_open() && search_->proceed();) {
      const NodeId id = core.settle();
      unread -= read_notes(core.rank(id), core.cost(id));
    }
    return !search_->stopped_by();
  }

  /// Gives their number.
  std::size_t read_notes(std::uint32_t rank, Cost cost) {
    const Note* const first = std::partition_point(
        notes_.begin(), notes_.end(), [&](const Note& note) { return note.rank < rank; });
    const Note* note = first;
    for (; note != notes_.end() && note->rank == rank; ++note) {
      Cell& cell = row_[note->target];
      cell = {std::min(cell.cost, saturating_add(cost, note->cost)), true};
    }
    return static_cast<std::size_t>(note - first);
  }

  const HierarchyArcs<Cost>* arcs_;
  GraphSearch<Cost>* search_;
  Vector<Note> notes_;  // In the order of their ranks.
  std::size_t core_notes_ = 0;
  Vector<Cell> row_;
};

}  // namespace wend::detail
