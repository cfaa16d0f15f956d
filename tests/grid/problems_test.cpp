// The problems over a map under plain strategies, straight lines, and flow fields.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/grid_reference.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional_dijkstra.hpp"
#include "wend/strategies/ida_star.hpp"

namespace grid_problems_test {

using namespace wend_test::grids;
using wend::Status;

/// By geometry: on which side of the line each corner of each cell lies.
bool is_clear(const Map& map, Cell a, Cell b) {
  const auto side = [&](int x, int y) {  // Of a cell's top left corner.
    return (b.x - a.x) * (2 * y - 1 - 2 * a.y) - (b.y - a.y) * (2 * x - 1 - 2 * a.x);
  };
  const auto is_other = [&](int x, int y) { return map.surface({x, y}) != map.surface(a); };
  const Cell low{std::min(a.x, b.x), std::min(a.y, b.y)};
  for (int y = low.y; y <= std::max(a.y, b.y); ++y) {
    for (int x = low.x; x <= std::max(a.x, b.x); ++x) {
      const auto [least, most] =
          std::minmax({side(x, y), side(x + 1, y), side(x, y + 1), side(x + 1, y + 1)});
      if (least < 0 && most > 0 && is_other(x, y)) return false;
      if (x == low.x || y == low.y || side(x, y) != 0) continue;
      const auto walls = std::ranges::count(std::vector{is_other(x, y), is_other(x - 1, y),
                                                        is_other(x, y - 1), is_other(x - 1, y - 1)},
                                            true);
      if (walls > (map.moves() == Moves::eight_cutting_corners ? 1 : 0)) return false;
    }
  }
  return map.is_open(a);
}

/// What the lines cost, once each is seen to be clear.
double along_lines(const Map& map, Cell at, const std::vector<Cell>& corners, Cell goal) {
  double cost = 0;
  for (const Cell corner : corners) {
    REQUIRE(is_clear(map, at, corner));
    cost += grid::line_cost(map, at, corner).value_or(no_way);
    at = corner;
  }
  REQUIRE(at == goal);
  return cost;
}

TEST_CASE("steps and jumps have the same cheapest cost under any strategy") {
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    const Map& map = world.map;
    const Cell start = world.any();
    const Cell goal = world.any();
    const double truth = Truth(map, start)[goal];
    const auto check = [&](const auto& result, const std::vector<Cell>& cells, bool is_cheapest) {
      REQUIRE(result.status == (truth < no_way ? Status::solved : Status::unsolvable));
      if (!result) return;
      CHECK(is_near(walked(map, start, cells), result.cost));
      if (is_cheapest) CHECK((result.optimal && is_near(result.cost, truth)));
    };

    const grid::Steps steps(map, goal);
    for (const auto& result : {wend::solve(steps, start, wend::AStar{steps.heuristic()}),
                               wend::solve(steps, start, wend::BidirectionalDijkstra{goal})}) {
      check(result, result.actions, true);
    }
    const grid::Jumps jumps(map, goal);
    const auto best = wend::solve(jumps, start, wend::AStar{jumps.heuristic()});
    check(best, jumps.cells(start, best.actions), true);
    const auto fewest = wend::solve(jumps, start, wend::Bfs{});
    check(fewest, jumps.cells(start, fewest.actions), false);
    if (best && map.is_uniform() && best.actions.size() < 5) {
      const auto deepened = wend::solve(jumps, start, wend::IdaStar{jumps.heuristic()});
      check(deepened, jumps.cells(start, deepened.actions), true);
    }
  }
}

/// Its list of predecessors makes every step dearer than it is.
struct Careless : grid::Steps {
  using Steps::Steps;
  void predecessors(Cell cell, auto add) const {
    Steps::predecessors(cell, [&](Cell before, double cost) { add(before, 2 * cost); });
  }
};

TEST_CASE_TEMPLATE("with a landmark on each cell, estimates are exact", P, grid::Steps, Careless) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Seeded world(seed, 5);
    const Cell start = world.any();
    const Truth truth(world.map, start);
    const wend::Landmarks marks(P(world.map, start), start, 100);
    for_each_cell(world.map, [&](Cell goal) {
      if (truth[goal] == no_way) return;
      const double estimate = marks.to(goal)(start);
      CHECK((estimate <= truth[goal] && estimate > truth[goal] - 1e-4));
    });
  }
}

TEST_CASE("the problems refuse a cell that is off the map") {
  const Map map(4, 4);
  const grid::Jumps jumps(map, {3, 3});
  const auto solve = [&](Cell start) { wend::solve(jumps, start, wend::Bfs{}); };
  for (const Cell off : {Cell{4, 0}, Cell{-1, 0}, Cell{16384, 0}}) {
    CHECK_THROWS_WITH_AS(solve(off), doctest::Contains("off the map"), wend::Error);
    CHECK_THROWS_WITH_AS(grid::Steps(map, off), doctest::Contains("off the map"), wend::Error);
  }
}

TEST_CASE("straight lines pass through no wall, and cost no more than the steps") {
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    const Map& map = world.map;
    const Cell start = world.any();
    grid::Pathfinder finder(map);
    for (int i = 0; i < 3; ++i) {
      const Cell goal = world.any();
      CHECK(grid::line_cost(map, start, goal).has_value() == is_clear(map, start, goal));
      const grid::Path path = finder.find(start, goal);
      const grid::AnyAngle lines(map, goal);
      const auto theta = wend::solve(lines, start, wend::AStar{lines.heuristic()});
      REQUIRE(theta.status == path.status);
      if (!path) continue;
      const auto corners = grid::straighten(map, start, path.actions);
      CHECK(along_lines(map, start, corners, goal) <= path.cost * (1 + 1e-9));
      CHECK(is_near(along_lines(map, start, lines.corners(theta.actions), goal), theta.cost));
      CHECK(theta.cost <= path.cost * (1 + 1e-6));
    }
  }
}

TEST_CASE("straight lines go round a pinch and a swamp, and across open ground") {
  const auto corners = [](const Map& map, Cell goal) {
    return grid::straighten(map, {0, 0}, grid::Pathfinder(map).find({0, 0}, goal).actions);
  };
  Map open(40, 20);
  CHECK(corners(open, {39, 7}) == std::vector<Cell>{{39, 7}});
  CHECK(corners(open, {0, 0}).empty());
  const grid::AnyAngle lines(open, {39, 7});
  CHECK(
      is_near(wend::solve(lines, {0, 0}, wend::AStar{lines.heuristic()}).cost, std::hypot(39, 7)));

  open.set_cost({5, 0}, 9);
  CHECK(corners(open, {10, 0}).size() > 1);
  const Map pinch = drawn("..#.\n.#..\n....", Moves::eight_cutting_corners);
  CHECK_FALSE(grid::line_cost(pinch, {1, 0}, {2, 1}));
  CHECK_THROWS_WITH_AS(grid::straighten(pinch, {0, 0}, std::vector<Cell>{{1, 0}, {2, 1}}),
                       doctest::Contains("blocked on its way to cell (2, 1)"), wend::Error);
}

TEST_CASE("a flow field leads from every cell by a cheapest way, built at once or in slices") {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    const Map& map = world.map;
    const Cell goal = world.any();
    const Truth truth(map, goal, true);
    const auto check = [&](const grid::FlowField& field, double known_up_to) {
      bool holds = true;
      for_each_cell(map, [&](Cell cell) {
        const auto next = field.next(cell);
        const auto cost = field.cost(cell);
        holds &= cost ? is_near(*cost, truth[cell]) : truth[cell] >= known_up_to;
        holds &= next.has_value() == (cost && cell != goal);
        if (next) holds &= is_near(step_cost(map, cell, *next) + truth[*next], truth[cell], 1e-12);
      });
      CHECK(holds);
    };
    const grid::FlowField whole(map, goal);
    CHECK_FALSE(whole.stopped_by);
    check(whole, no_way);
    check(grid::FlowField(map, goal, {.max_cost = 5.01}), 5.01);

    auto job = grid::start_flow_field(map, goal);
    if (!job.advance(20)) check(job.result(), 0);
    while (!job.advance_for(0)) continue;
    check(job.result(), no_way);
  }
}

TEST_CASE("a flow field takes about 5 bytes a cell, and notices limits and changes") {
  Map map(400, 400);
  const grid::FlowField field(map, {200, 200});
  CHECK(field.stats.peak_bytes < 400 * 400 * 7);
  CHECK_THROWS_WITH_AS(void(field.next({400, 0})), doctest::Contains("off the map"), wend::Error);
  const grid::FlowField starved(map, {0, 0}, {.max_bytes = 100'000});
  CHECK((starved.stopped_by == Status::memory_limit && !starved.next({1, 1})));

  auto job = grid::start_flow_field(map, {0, 0});
  job.advance(50);
  map.block({1, 1});
  CHECK(job.advance(50));
  CHECK((job.result().stopped_by == Status::problem_changed && !job.result().next({2, 2})));
  CHECK(field.revision() != map.revision());
}

}  // namespace grid_problems_test
