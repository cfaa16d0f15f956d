// `Pathfinder`, against a plain Dijkstra and the published scenarios.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <string>

#include "support/grid_reference.hpp"
#include "support/scratch.hpp"

namespace grid_pathfinder_test {

using namespace wend_test::grids;
using wend::Status;

double over_open_ground(const Map& map, Cell a, Cell b) {
  const int across = std::abs(a.x - b.x);
  const int down = std::abs(a.y - b.y);
  const double saved = map.moves() == Moves::four ? 0 : 2 - std::numbers::sqrt2;
  return across + down - saved * std::min(across, down);
}

void check(const Map& map, const Truth& truth, Cell start, Cell goal, const grid::Path& path) {
  INFO(start, " to ", goal, ": ", path);
  if (truth[goal] < no_way) {
    REQUIRE((path && path.optimal && path.partial.empty()));
    REQUIRE((path.actions.empty() ? start : path.actions.back()) == goal);
    REQUIRE(is_near(path.cost, truth[goal]));
    REQUIRE(is_near(walked(map, start, path.actions), path.cost, 1e-12));
    return;
  }
  REQUIRE((path.status == Status::unsolvable && path.actions.empty() && !path.stopped_by));
  if (!map.is_open(start)) {
    REQUIRE(path.partial.empty());
    return;
  }
  const Cell end = path.partial.empty() ? start : path.partial.back();
  REQUIRE(is_near(walked(map, start, path.partial), truth[end]));
  double least = no_way;
  for_each_cell(map, [&](Cell cell) {
    if (truth[cell] < no_way) least = std::min(least, over_open_ground(map, cell, goal));
  });
  REQUIRE(is_near(over_open_ground(map, end, goal), least));
}

TEST_CASE("a pathfinder finds the cheapest path, or the nearest cell, as its map changes") {
  for (std::uint64_t seed = 0; seed < 180; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    grid::Pathfinder finder(world.map);
    for (int round = 0; round < 6; ++round) {
      if (round == 1 || round == 4) finder.prepare(round == 1 ? 16 : 3);
      if (round % 3 == 2 || round == 3) world.change();
      const Cell start = world.any();
      const Truth truth(world.map, start);
      for (int i = 0; i < 8; ++i) {
        const Cell goal = world.any();
        check(world.map, truth, start, goal, finder.find(start, goal));
      }
    }
  }
}

TEST_CASE("a pathfinder is right where steps are lost in the rounding of a vast cost") {
  for (std::uint64_t seed = 0; seed < 240; seed += 4) {
    CAPTURE(seed);
    Seeded world(seed);
    const Cell start = world.any();
    for_each_cell(world.map, [&](Cell cell) {
      if (std::abs(cell.x - start.x) == 1 && world.map.is_open(cell))
        world.map.set_cost(cell, 1e20);
    });
    grid::Pathfinder finder(world.map);
    if (seed % 8 == 0) finder.prepare();
    const Truth truth(world.map, start);
    for (int i = 0; i < 8; ++i) {
      const Cell goal = world.any();
      check(world.map, truth, start, goal, finder.find(start, goal));
    }
  }
}

/// Of a search that the map's changes have overtaken.
void check_holds(const Map& map, Cell start, Cell goal, const grid::Path& path) {
  INFO(start, " to ", goal, ": ", path);
  REQUIRE(path.lower_bound <= Truth(map, start)[goal] * 1.000001);
  REQUIRE(walked(map, start, path.partial) < no_way);
  REQUIRE((path || (path.status == Status::problem_changed && path.actions.empty())));
  if (!path) return;
  REQUIRE((path.actions.empty() ? start : path.actions.back()) == goal);
  REQUIRE(is_near(walked(map, start, path.actions), path.cost, 1e-12));
}

TEST_CASE("a search in slices is exact if its map comes to rest, and else ends with what holds") {
  int overtaken = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    grid::Pathfinder finder(world.map);
    const Cell start = world.any();
    const Cell goal = world.any();
    const bool rests = seed < 200;
    auto search = finder.start_search(start, goal);
    for (int slice = 0; !(seed % 7 == 0 ? search.advance_for(0) : search.advance(3)); ++slice) {
      REQUIRE(slice < 10'000);
      for (int i = rests && slice > 0 ? 0 : 3; i > 0; --i) world.change();
      if (slice == 2 && seed % 2 == 0) finder.prepare();
      if (slice == 6) {
        const Cell other = world.any();
        check(world.map, Truth(world.map, goal), goal, other, finder.find(goal, other));
      }
      const grid::Path so_far = search.result();
      REQUIRE(so_far.status == Status::unfinished);
      REQUIRE(walked(world.map, start, so_far.partial) < no_way);
    }
    const grid::Path path = search.result();
    if (rests || path.optimal || path.status == Status::unsolvable) {
      check(world.map, Truth(world.map, start), start, goal, path);
    } else {
      check_holds(world.map, start, goal, path);
      ++overtaken;
    }
  }
  CHECK(overtaken > 50);
}

TEST_CASE("a door that moves in every frame keeps no search from ending") {
  Map map(40, 41);
  for (int y = 1; y < map.height(); y += 2) {
    for (int x = 1; x < map.width(); ++x) map.block({y % 4 == 1 ? x - 1 : x, y});
  }
  const auto search_for = [&](Cell goal, Cell door) {
    auto search = grid::Pathfinder(map).start_search({0, 0}, goal);
    for (int frame = 0; frame < 1000 && !search.advance(2); ++frame) {
      map.is_open(door) ? map.block(door) : map.set_cost(door, 1);
    }
    check_holds(map, {0, 0}, goal, search.result());
    return search.result();
  };
  CHECK(search_for({0, 40}, {39, 40}).cost == 20 * 39 + 40);
  CHECK(search_for({5, 39}, {39, 40}).partial.back() == Cell{5, 38});  // The goal is a wall.
  const grid::Path through_door = search_for({0, 40}, {39, 1});
  CHECK((through_door ? through_door.actions : through_door.partial).size() >= 39);

  auto search = grid::Pathfinder(map).start_search({0, 0}, {0, 4});
  search.advance(1);
  map = Map(1, 5);
  CHECK(search.result().partial.empty());
  CHECK((search.advance(100) && search.result().optimal && search.result().cost == 4));
}

TEST_CASE("a pathfinder obeys its limits") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Seeded world(seed);
    grid::Pathfinder finder(world.map);
    if (seed % 7 < 3) finder.prepare();
    const Cell start = world.any();
    const Cell goal = world.any();
    const grid::Path whole = finder.find(start, goal);
    if (whole.actions.size() < 2) continue;

    CHECK(is_near(finder.find(start, goal, {.max_cost = whole.cost * 1.00001}).cost, whole.cost));
    const grid::Path cheap = finder.find(start, goal, {.max_cost = whole.cost * 0.99999});
    CHECK(cheap.status == Status::cost_limit);
    CHECK(walked(world.map, start, cheap.partial) < whole.cost);
    CHECK(cheap.lower_bound <= whole.cost * 1.000001);

    const std::uint64_t needed = finder.find(start, goal).stats.expanded;
    const grid::Path cut = finder.find(start, goal, {.max_expanded = needed / 2});
    CHECK((cut.status == Status::node_limit && cut.stats.expanded == needed / 2));
    CHECK(walked(world.map, start, cut.partial) < no_way);
    CHECK(finder.find(start, goal, {.max_seconds = 0}).status == Status::time_limit);
    CHECK(finder.find(start, goal, {.max_bytes = 100}).status == Status::memory_limit);
    CHECK(is_near(finder.find(start, goal).cost, whole.cost));
  }
}

TEST_CASE("landmarks outlast a door that shuts, and are set aside while a new way is open") {
  Map map = drawn("..#..\n..#..\n..#..\n.....");
  grid::Pathfinder finder(map);
  CHECK_FALSE(finder.is_prepared());
  finder.prepare();
  map.block({2, 3});
  CHECK(finder.is_prepared());
  CHECK(finder.find({0, 0}, {4, 0}).partial == std::vector<Cell>{{1, 0}});
  map.set_cost({2, 3}, 1);
  map.set_cost({2, 0}, 1);
  CHECK_FALSE(finder.is_prepared());
  CHECK(finder.find({0, 0}, {4, 0}).cost == 4);
  map.block({2, 0});
  CHECK(finder.is_prepared());
  CHECK(grid::Pathfinder(finder).is_prepared());

  for (const Map& level : {Map(5, 4), Map(70, 2)}) {
    map = level;
    CHECK(finder.find({0, 0}, {4, 0}).cost == 4);
    CHECK_FALSE(finder.is_prepared());
  }
  // Even the regions take time.
  CHECK(grid::Pathfinder(map).prepare(0, {.max_seconds = 0}).stopped_by == Status::time_limit);
  finder.prepare(16, {.max_bytes = 100});
  CHECK(finder.find({0, 0}, {69, 0}).cost == 69);
}

TEST_CASE("a search that waits for the regions still has a partial path") {
  Map map(300, 300);
  for (int x = 0; x < map.width(); ++x) map.block({x, 4});
  for (int x = 2; x < 20; x += 4) map.block({x, 1});
  auto search = grid::Pathfinder(map).start_search({0, 1}, {19, 9});
  search.advance(200);  // More than the search above the wall, and fewer than there are rows.
  CHECK((!search.done() && !search.result().partial.empty()));
}

TEST_CASE("a pathfinder refuses a cell that is off the map") {
  const Map map(4, 4);
  grid::Pathfinder finder(map);
  const doctest::Contains cause("(4, 1) is off the map");
  CHECK_THROWS_WITH_AS(void(finder.find({4, 1}, {0, 0})), cause, wend::Error);
  CHECK_THROWS_WITH_AS(void(finder.find({0, 0}, {4, 1})), cause, wend::Error);
  CHECK_THROWS_WITH_AS(void(finder.start_search({0, 0}, {4, 1})), cause, wend::Error);
}

TEST_CASE("a path may be longer than whole lengths can count") {
  Map map(Map::longest_side, 271);
  for (int y = 1; y < map.height(); y += 2) {
    for (int x = 1; x < map.width(); ++x) map.block({y % 4 == 1 ? x - 1 : x, y});
  }
  const grid::Path path = grid::Pathfinder(map).find({0, 0}, {0, 270});
  CHECK(path.cost == 136 * (map.width() - 1) + 270);
}

TEST_CASE("every Moving AI scenario has its published length") {
  const std::filesystem::path folder = wend_test::data_folder() + "/movingai";
  if (wend_test::data_folder().empty() || !std::filesystem::exists(folder)) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() != ".map") continue;
    const std::string name = entry.path().string();
    CAPTURE(name);
    std::ifstream file(name);
    const Map map = grid::read_map(file);
    grid::Pathfinder plain(map);
    grid::Pathfinder prepared(map);
    prepared.prepare();

    std::ifstream scenario(name + ".scen");
    std::string word;
    std::string version;
    scenario >> word >> version;
    const double rounding = version == "1.0" ? 0.0051 : 0;
    Cell start;
    Cell goal;
    int count = 0;
    int blocked = 0;
    for (double length = 0; scenario >> word >> word >> word >> word >> start.x >> start.y >>
                            goal.x >> goal.y >> length;
         ++count) {
      for (grid::Pathfinder* finder : {&plain, &prepared}) {
        const grid::Path path = finder->find(start, goal);
        INFO(start, " to ", goal, ": ", path, ", not ", length);
        if (!map.is_open(start)) {
          // One of icecrown's queries runs from tree to tree, though the format has them blocked.
          REQUIRE(path.status == Status::unsolvable);
          ++blocked;
          continue;
        }
        // The files have six digits.
        REQUIRE(std::abs(path.cost - length) <= rounding + length * 1e-5);
        REQUIRE((path.actions.empty() ? start : path.actions.back()) == goal);
        REQUIRE(is_near(walked(map, start, path.actions), path.cost, 1e-12));
      }
    }
    CHECK((scenario.eof() && count > 0));
    CHECK(blocked == (entry.path().stem() == "icecrown" ? 2 : 0));  // Once for each finder.
  }
}

}  // namespace grid_pathfinder_test
