// Maps, and the files that they are read from.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "support/grid_reference.hpp"

namespace grid_map_test {

using namespace wend_test::grids;
using doctest::Contains;

std::string picture(const Map& map) {
  std::string text;
  for_each_cell(map, [&](Cell cell) {
    text += "#.W"[static_cast<int>(map.surface(cell))];
    if (cell.x + 1 == map.width()) text += '/';
  });
  return text;
}

TEST_CASE("a map knows its cheapest cell, and whether all cost the same, through any changes") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Seeded world(seed, 4);
    for (int i = 0; i < 100; ++i) {
      world.change();
      double least = no_way;
      double most = 0;
      for_each_cell(world.map, [&](Cell cell) {
        if (!world.map.is_open(cell)) return;
        least = std::min(least, world.map.cost(cell));
        most = std::max(most, world.map.cost(cell));
      });
      if (least == no_way) continue;
      REQUIRE(world.map.least_cost() == least);
      REQUIRE(world.map.is_uniform() == (least == most));
    }
  }
}

TEST_CASE("a map's revision changes just when a cell does") {
  Map map(3, 3);
  map.block({1, 1});
  const auto blocked = map.revision();
  map.block({1, 1});
  map.set_cost({0, 0}, 1);
  CHECK(map.revision() == blocked);
  map.set_cost({1, 1}, 2.5);
  CHECK(map.revision() != blocked);
  CHECK(map.cost({1, 1}) == 2.5);
}

TEST_CASE("a map refuses bad sizes, cells and costs by name") {
  CHECK_THROWS_WITH_AS(Map(0, 5), Contains("width must be from 1 to 16384, not 0"), wend::Error);
  CHECK_THROWS_WITH_AS(Map(5, 16385), Contains("height must be from 1 to 16384"), wend::Error);
  Map map(4, 3);
  CHECK_THROWS_WITH_AS(map.block({4, 0}), Contains("(4, 0) is off the map"), wend::Error);
  CHECK_THROWS_WITH_AS(map.set_cost({0, -1}, 2), Contains("(0, -1) is off the map"), wend::Error);
  using Real = std::numeric_limits<double>;
  for (const double cost : {0.0, -0.0, -1.0, 1e30, Real::infinity(), Real::quiet_NaN()}) {
    CHECK_THROWS_WITH_AS(map.set_cost({1, 1}, cost), Contains("must be positive"), wend::Error);
  }
  CHECK(map.revision() == 0);
}

TEST_CASE("a map in UTF-16 is refused with the remedy") {
  CHECK_THROWS_WITH(drawn(std::string("\xFF\xFE.\0#\0", 6)),
                    "the map has zero bytes, as UTF-16 has: save it as UTF-8");
}

TEST_CASE("a map reads the same however it was saved") {
  const std::string expected = "...#/###W/";
  for (const std::string header : {"", "type octile\nheight 2\nwidth 4\nmap\n"}) {
    for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n", " \t\n"}) {
      for (const std::string tail : {"", "\n", "\n\n \n"}) {
        std::string text;
        for (const char c : header + ".GS#\n@OTW" + tail) text += c == '\n' ? end : std::string{c};
        for (const std::string& saved : {text, "\xEF\xBB\xBF" + text}) {
          CHECK(picture(drawn(saved)) == expected);
        }
      }
    }
  }
}

TEST_CASE("a bad map file is refused by its cause") {
  const auto refused = [](const std::string& text, const char* cause) {
    CHECK_THROWS_WITH_AS(drawn(text), Contains(cause), wend::Error);
  };
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  refused(" \n", "empty");
  refused("...\n..\n...", "line 2 of the map: the row has 2 cells, but the width is 3");
  refused("...\n\n...", "line 2 of the map: the row has 0 cells");
  refused("...\n.x.", "line 2 of the map: column 2 has 'x'");
  refused(header + "...\n", "cut short: the height is 2, but there are 1 rows");
  refused(header + "...\n...\n...", "too long");
  refused(header + "....\n....", "line 5 of the map: the row has 4 cells");
  refused("type hex\nheight 1\nwidth 1\nmap\n.", "type octile");
  refused("type octile\nheight 1\nmap\n.", "needs a height and a width");
  refused("height 99999999999999999999999\nwidth 1\nmap\n.", "whole number from 1 to 16384");
  refused("height -1\nwidth 1\nmap\n.", "whole number from 1 to 16384");
  refused(std::string(16385, '.'), "at most 16384");
  const std::string whole = header + "...\n...";
  for (std::size_t size = 0; size < whole.size(); ++size) refused(whole.substr(0, size), "map");

  std::ifstream missing("no such file.map");
  CHECK_THROWS_WITH_AS(grid::read_map(missing), Contains("cannot be read"), wend::Error);
}

}  // namespace grid_map_test
