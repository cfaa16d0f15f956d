// The way over a map by single steps, as a problem for any strategy. An action is the cell entered.
//
//   const grid::Steps steps(map, goal);
//   auto result = wend::solve(steps, start, wend::AStar{steps.heuristic()});
#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/grid/map.hpp"

namespace wend::detail {

/// What the problems over a map have in common. The map must outlive them.
class MapProblem {
 public:
  MapProblem(const grid::Map& map, grid::Cell goal)
      : map_(&map), goal_(MapAccess::checked(map, goal)) {}
  MapProblem(const grid::Map&& map, grid::Cell goal) = delete;

  [[nodiscard]] const grid::Map& map() const { return *map_; }
  [[nodiscard]] grid::Cell goal() const { return goal_; }
  [[nodiscard]] std::uint64_t revision() const { return map_->revision(); }

 protected:
  [[nodiscard]] const GridLayout& layout() const { return MapAccess::layout(*map_); }
  /// Throws `Error` for a cell that is off the map.
  [[nodiscard]] grid::Cell checked(grid::Cell cell) const {
    return MapAccess::checked(*map_, cell);
  }
  [[nodiscard]] bool may_start_at(grid::Cell cell) const { return map_->is_open(checked(cell)); }

  /// Calls `visit(next, heading)` for each legal step.
  template <class Visit>
  void for_each_step(grid::Cell cell, const Visit& visit) const {
    for_each_heading(layout().exits(checked(cell)),
                     [&](Heading heading) { visit(moved(cell, heading), heading); });
  }

 private:
  const grid::Map* map_;
  grid::Cell goal_;
};

/// What the way to the goal would cost with no walls, and every cell as cheap as the cheapest.
struct OpenGroundCost {
  double operator()(grid::Cell cell) const {
    return map->least_cost() * open_distance<double>(map->moves(), cell, goal);
  }

  const grid::Map* map = nullptr;
  grid::Cell goal;
};

}  // namespace wend::detail

namespace wend::grid {

class Steps : public detail::MapProblem {
 public:
  using State = Cell;
  using Action = Cell;
  using Cost = double;
  static constexpr bool action_is_child = true;

  using MapProblem::MapProblem;

  [[nodiscard]] detail::OpenGroundCost heuristic() const { return {&map(), goal()}; }

  [[nodiscard]] bool is_goal(Cell cell) const { return cell == goal(); }
  [[nodiscard]] bool is_solvable(Cell start) const { return may_start_at(start); }

  template <class Add>
  void successors(Cell cell, Add add) const {
    for_each_step(cell, [&](Cell next, detail::Heading heading) {
      add(next, detail::step_length<double>(heading) * layout().cost(next));
    });
  }
  template <class Add>
  void predecessors(Cell cell, Add add) const {
    for_each_step(cell, [&](Cell before, detail::Heading heading) {
      add(before, detail::step_length<double>(heading) * layout().cost(cell));
    });
  }

  [[nodiscard]] std::size_t rank(Cell cell) const { return layout().index(cell); }
  [[nodiscard]] std::size_t state_count() const { return layout().size(); }
  [[nodiscard]] Cell unrank(std::uint64_t rank) const {
    return layout().cell_at(static_cast<std::size_t>(rank));
  }
};

}  // namespace wend::grid
