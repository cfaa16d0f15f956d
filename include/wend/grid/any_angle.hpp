// The way over a map in straight lines at any angle, as a problem. With A* it is Theta* (Nash et
// al., 2007): a step to a neighbour keeps the corner behind it, as long as that is in sight.
//
//   const grid::AnyAngle lines(map, goal);
//   auto result = wend::solve(lines, start, wend::AStar{lines.heuristic()});
//   std::vector<grid::Cell> corners = lines.corners(result.actions);
//
// A cell is one state whatever its corner. So the path is short but may not be the shortest in
// straight lines, and a result's `optimal` and `lower_bound` speak only of the lines that were
// tried.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wend/grid/lines.hpp"
#include "wend/grid/steps.hpp"

namespace wend::detail {

/// A cell, and the corner from which a straight line leads to it.
struct LineEnd {
  LineEnd() = default;
  LineEnd(grid::Cell start) : cell(start), corner(start) {}
  LineEnd(int x, int y) : LineEnd(grid::Cell{x, y}) {}
  LineEnd(grid::Cell end, grid::Cell from, double line) : cell(end), corner(from), cost(line) {}

  operator grid::Cell() const { return cell; }
  bool operator==(const LineEnd& other) const { return cell == other.cell; }

  grid::Cell cell;
  grid::Cell corner;
  double cost = 0;  ///< Of the line.
};

}  // namespace wend::detail

namespace wend::grid {

/// A state converts to and from a `Cell`, and an action is the state that it leads to.
class AnyAngle : public detail::MapProblem {
 public:
  using State = detail::LineEnd;
  using Action = State;
  using Cost = double;
  static constexpr bool action_is_child = true;

  using MapProblem::MapProblem;

  /// As the crow flies.
  [[nodiscard]] auto heuristic() const {
    return [&over = map(), to = goal()](Cell cell) {
      return over.least_cost() * detail::line_length(cell, to);
    };
  }

  /// The ends of a path's lines.
  [[nodiscard]] static std::vector<Cell> corners(std::span<const State> path) {
    std::vector<Cell> ends;
    for (std::size_t i = 0; i < path.size(); ++i) {
      if (i + 1 == path.size() || path[i + 1].corner != path[i].corner) ends.push_back(path[i]);
    }
    return ends;
  }

  [[nodiscard]] bool is_goal(const State& end) const { return end.cell == goal(); }
  [[nodiscard]] bool is_solvable(const State& start) const { return may_start_at(start); }

  template <class Add>
  void successors(const State& end, Add add) const {
    for_each_step(end.cell, [&](Cell next, detail::Heading heading) {
      const double step = detail::step_length<double>(heading) * layout().cost(next);
      // A line that is cheaper than the one so far would make the action's cost negative.
      const double line = line_cost(map(), end.corner, next).value_or(0);
      if (line > end.cost && line - end.cost <= step * (1 + 1e-9)) {
        add(State(next, end.corner, line), line - end.cost);
      } else {
        add(State(next, end.cell, step), step);
      }
    });
  }

  [[nodiscard]] std::size_t rank(const State& end) const { return layout().index(end.cell); }
  [[nodiscard]] std::size_t state_count() const { return layout().size(); }
};

}  // namespace wend::grid
