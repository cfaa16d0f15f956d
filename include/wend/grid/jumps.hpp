// The way over a map by jumps, as a problem for any strategy. It has the same cheapest cost as
// `Steps`, and far fewer states. An action is the cell that a jump lands on.
//
//   const grid::Jumps jumps(map, goal);
//   auto result = wend::solve(jumps, start, wend::AStar{jumps.heuristic()});
//   std::vector<grid::Cell> cells = jumps.cells(start, result.actions);
//
// See layout.hpp for the paths that it follows. A sweep goes in the heading that comes first in
// those, and makes straight jumps to both sides from each cell, which is itself no state.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <type_traits>
#include <vector>

#include "wend/grid/steps.hpp"

namespace wend::detail {

/// A cell and the heading in which a jump came to it, in one word. A start has no heading.
class JumpPoint {
 public:
  JumpPoint() = default;
  JumpPoint(grid::Cell cell, Heading arrival)
      : word_(static_cast<unsigned>(cell.x) | static_cast<unsigned>(cell.y) << bits |
              arrival << 2 * bits) {}
  JumpPoint(grid::Cell start) : JumpPoint(start, no_heading) {
    if (cell() != start) fail(Error("cell " + to_string(start) + " is off the map"));
  }
  JumpPoint(int x, int y) : JumpPoint(grid::Cell{x, y}) {}

  [[nodiscard]] grid::Cell cell() const {
    return {static_cast<int>(word_ % side), static_cast<int>(word_ / side % side)};
  }
  operator grid::Cell() const { return cell(); }
  [[nodiscard]] Heading arrival() const { return word_ >> 2 * bits; }

 private:
  static constexpr unsigned side = grid::Map::longest_side;
  static constexpr int bits = std::countr_zero(side);
  std::uint32_t word_;
};

class JumpProblem : public MapProblem {
 public:
  using Action = grid::Cell;

  using MapProblem::MapProblem;

  [[nodiscard]] bool is_goal(JumpPoint point) const { return point.cell() == goal(); }
  [[nodiscard]] bool is_solvable(JumpPoint start) const { return may_start_at(start); }

  /// The single steps that one jump stands for.
  [[nodiscard]] std::size_t steps_between(grid::Cell from, grid::Cell to) const {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    return static_cast<unsigned>(has_diagonals() ? std::max(across, down) : across + down);
  }

  /// Every cell after the start, given the cells that the jumps land on.
  [[nodiscard]] std::vector<grid::Cell> cells(grid::Cell start,
                                              std::vector<grid::Cell> path) const {
    std::size_t jumps = path.size();
    const auto before = [&](std::size_t jump) { return jump == 0 ? start : path[jump - 1]; };
    std::size_t end = 0;
    for (std::size_t jump = 0; jump < jumps; ++jump) {
      if (path[jump] == before(jump)) reject("a jump must lead to another cell");
      end += steps_between(checked(before(jump)), checked(path[jump]));
    }
    // In place, from the back, so that no jump is overwritten before it is read.
    path.resize(end);
    while (jumps-- > 0) {
      const grid::Cell from = before(jumps);
      const grid::Cell to = path[jumps];
      const std::size_t steps = steps_between(from, to);
      end -= steps;
      spell_out(from, to, std::span(path).subspan(end, steps));
    }
    return path;
  }

 protected:
  /// Calls `add(cell, point, length)` for each jump that is worth making.
  template <class Cost, class Add>
  void for_each_jump(JumpPoint from, const Add& add) const {
    const grid::Cell cell = checked(from);
    const unsigned sweeps = has_diagonals() ? 0b1010'1010 : 0b0100'0100;
    const unsigned onward = layout().onward(cell, from.arrival());
    Landings<Cost> found;
    for (unsigned left = onward & ~sweeps; left != 0; left &= left - 1) {
      jump(cell, static_cast<Heading>(std::countr_zero(left)), onward, Cost{0}, found);
    }
    for (unsigned left = onward & sweeps; left != 0; left &= left - 1) {
      sweep(cell, static_cast<Heading>(std::countr_zero(left)), found);
    }
    for (std::size_t i = 0; i < found.count; ++i) {
      add(found.points[i].cell(), found.points[i], found.lengths[i]);
    }
  }

  /// The same with costs. A jump crosses no border, so all its cells cost what its first does.
  template <class Add>
  void for_each_priced_jump(JumpPoint from, bool by_steps, const Add& add) const {
    if (layout().is_border(checked(from)) || by_steps) {
      // The three cells behind are cheaper to reach from the one before.
      const bool looks_back = by_steps || from.arrival() == no_heading;
      const unsigned behind =
          std::rotl<std::uint8_t>(0b0011'1000, static_cast<int>(from.arrival()));
      const unsigned exits = layout().exits(from);
      for (unsigned left = looks_back ? exits : exits & ~behind; left != 0; left &= left - 1) {
        const auto heading = static_cast<Heading>(std::countr_zero(left));
        const grid::Cell to = moved(from, heading);
        add(to, JumpPoint(to, heading), step_length<double>(heading) * layout().cost(to));
      }
      return;
    }
    const double cost = layout().cost(from);
    for_each_jump<double>(from, [&](grid::Cell to, JumpPoint point, double length) {
      add(to, point, length * cost);
    });
  }

 private:
  /// A sweep stops at a state after so many steps, so that one which leads away from the goal is
  /// not followed across the map, and no expansion takes long.
  static constexpr int longest_sweep = 32;

  [[nodiscard]] bool has_diagonals() const { return map().moves() != grid::Moves::four; }

  /// Whether a jump lands cannot be predicted, so jumps are gathered here without a branch.
  template <class Cost>
  struct Landings {  // NOLINT(*-member-init): written before they are read
    static constexpr std::size_t most = 8 * longest_sweep + 8;

    void add_if(bool lands, JumpPoint point, Cost length) {
      points[count] = point;
      lengths[count] = length;
      count += static_cast<std::size_t>(lands);
    }

    std::size_t count = 0;
    std::array<JumpPoint, most> points;
    std::array<Cost, most> lengths;
  };

  template <class Cost>
  void jump(grid::Cell from, Heading heading, unsigned onward, Cost so_far,
            Landings<Cost>& found) const {
    const int place = layout().place(from, heading);
    auto [steps, lands] = layout().jump(place);
    const int to_goal = layout().place(goal(), heading) - place;
    if (static_cast<unsigned>(to_goal - 1) < static_cast<unsigned>(steps)) [[unlikely]] {
      steps = to_goal;
      lands = true;
    }
    found.add_if((static_cast<unsigned>(lands) & onward >> heading) != 0,
                 JumpPoint(moved(from, heading, steps), heading),
                 so_far + straight_step<Cost> * steps);
  }

  template <class Cost>
  void sweep(grid::Cell at, Heading heading, Landings<Cost>& found) const {
    const int side = heading % 2 == 1 ? 1 : 2;
    const Heading left = turned(heading, -side);
    const Heading right = turned(heading, side);
    const unsigned usual = 1U << heading | 1U << left | 1U << right;
    for (int steps = 1;; ++steps) {
      at = moved(at, heading);
      const Cost length = step_length<Cost>(heading) * steps;
      const unsigned onward = layout().onward(at, heading);
      if (at == goal() || (onward & ~usual) != 0 || steps == longest_sweep) {
        return found.add_if(true, JumpPoint(at, heading), length);
      }
      jump(at, left, onward, length, found);
      jump(at, right, onward, length, found);
      if (!has_heading(onward, heading)) return;
    }
  }

  /// The sweep, and then the straight jump.
  void spell_out(grid::Cell at, grid::Cell to, std::span<grid::Cell> steps) const {
    const int across = std::abs(to.x - at.x);
    const int down = std::abs(to.y - at.y);
    const auto swept = static_cast<std::size_t>(has_diagonals() ? std::min(across, down) : down);
    grid::Cell step{has_diagonals() ? sign_of(to.x - at.x) : 0, sign_of(to.y - at.y)};
    for (grid::Cell& cell : steps.first(swept)) cell = at = {at.x + step.x, at.y + step.y};
    step = {sign_of(to.x - at.x), sign_of(to.y - at.y)};
    for (grid::Cell& cell : steps.subspan(swept)) cell = at = {at.x + step.x, at.y + step.y};
  }
};

/// For A* alone. A cell is one state whatever the heading, which loses no cheapest path only
/// because A* keeps a cheapest arrival. Whole costs are lengths, for a uniform map.
template <class C>
class CheapestJumps : public JumpProblem {
 public:
  using State = JumpPoint;
  using Cost = C;
  /// See route.hpp.
  static constexpr bool spells_out_steps = true;

  /// With real costs and `by_steps`, no jump is longer than a step.
  CheapestJumps(const grid::Map& map, grid::Cell goal, bool by_steps = false)
      : JumpProblem(map, goal), by_steps_(by_steps) {}

  template <class Add>
  void successors(JumpPoint from, Add add) const {
    if constexpr (std::is_integral_v<Cost>) {
      for_each_jump<Cost>(from, add);
    } else {
      for_each_priced_jump(from, by_steps_, add);
    }
  }
  [[nodiscard]] std::size_t rank(JumpPoint point) const { return layout().index(point); }
  [[nodiscard]] std::size_t state_count() const { return layout().size(); }
  /// A paused search goes on through the map's changes, so its user must check the path.
  [[nodiscard]] static std::uint64_t revision() { return 0; }

 private:
  bool by_steps_;
};

}  // namespace wend::detail

namespace wend::grid {

/// A state converts to and from a `Cell`.
class Jumps : public detail::JumpProblem {
 public:
  struct State : detail::JumpPoint {
    using JumpPoint::JumpPoint;
    State() = default;
    explicit State(JumpPoint point) : JumpPoint(point) {}
    bool operator==(const State& other) const {
      return cell() == other.cell() && arrival() == other.arrival();
    }
  };
  using Cost = double;

  using JumpProblem::JumpProblem;

  [[nodiscard]] detail::OpenGroundCost heuristic() const { return {&map(), goal()}; }

  template <class Add>
  void successors(State from, Add add) const {
    for_each_priced_jump(from, false, [&](Cell to, detail::JumpPoint point, double cost) {
      add(to, State(point), cost);
    });
  }
  [[nodiscard]] std::uint64_t rank(State point) const {
    return std::uint64_t{layout().index(point)} * arrivals + point.arrival();
  }
  [[nodiscard]] std::uint64_t state_count() const { return layout().size() * arrivals; }

 private:
  static constexpr std::uint64_t arrivals = detail::no_heading + 1;
};

}  // namespace wend::grid
