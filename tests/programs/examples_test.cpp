// The example problems, as built.
#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace examples_test {

using namespace wend_test;

TEST_CASE("the examples give the right answers") {
  const Shell sh;
  CHECK(sh("example-word_ladder").out == "cord\ncard\nward\nwarm\n");
  // Five straight steps and six diagonal ones, all on cells of cost 1.
  CHECK(contains(sh("example-weighted_grid").out, "11 actions at cost 13.485281, optimal"));
  // Six doublings to 64, then 36 steps of one.
  CHECK(sh("example-own_strategy").out ==
        "solved in 42 actions at cost 42, lower bound 0\nnode_limit, lower bound 0\n");

  const Ran pancakes = sh("example-pancakes");
  CHECK(pancakes.err.empty());
  CHECK(lines_of(pancakes.out).size() == 5);
  for (const std::string& line : lines_of(pancakes.out)) CHECK(contains(line, ": 1877 flips"));
}

TEST_CASE("the road map answers each query, and names a bad one") {
  const Shell sh;
  const std::string town = "example-road_map '" WEND_SOURCE_DIR "/examples/problems/town.gr'";
  write_file(sh / "pairs", "1 6\n7 1\n1 8\n");
  const Ran ran = sh(town + " < pairs");
  CHECK(ran.out == "solved in 3 actions at cost 115, optimal: 1 2 5 6\nunsolvable: 7\n");
  CHECK(contains(ran.err, "node 8 is not in the graph"));
}

TEST_CASE("the water jugs answer every question") {
  const Ran jugs = Shell()("example-water_jugs");
  CHECK(jugs.out.starts_with(
      "fill b\npour b into a\nempty a\npour b into a\nfill b\npour b into a\n"));
  CHECK(contains(jugs.out, "3 and 2 litres in 2\n"));
  CHECK(contains(jugs.out, "1 best plan, through 7 states\na plan of 6 begins: fill b\n"));
}

TEST_CASE("the game map draws its path, or the way to a wall, and refuses bad input") {
  const Shell sh;
  const std::string rooms = "example-game_map '" WEND_SOURCE_DIR "/examples/problems/rooms.map' ";
  write_file(sh / "open.map", "type octile\nheight 2\nwidth 3\nmap\n.W.\nSSG\n");
  // No corner may be cut, so the way is round three sides.
  const Ran round = sh("example-game_map open.map 0 0 2 0");
  CHECK(contains(round.err, "4 actions at cost 4"));
  CHECK(contains(round.out, "'#d22' points='0,0 0,1 1,1 2,1 2,0'"));
  CHECK(contains(round.out, "'#183' points='0,0 0,1 2,1 2,0'"));
  CHECK(contains(sh(rooms + "3 9 45 3").err, ", optimal"));

  const Ran walled = sh(rooms + "3 9 45 15");
  CHECK(contains(walled.err, "unsolvable"));
  CHECK(walled.out.ends_with(" 41,15'/>\n</svg>\n"));

  CHECK(contains(sh(rooms + "0 0 3 9").err, "open cell"));
  CHECK(contains(sh("example-game_map none.map 0 0 1 1").err, "cannot be read"));
}

TEST_CASE("the units of the frame loop run their errands") {
  const Ran ran = Shell()("example-frame_loop");
  REQUIRE(contains(ran.out, " errands in 600 frames"));
  CHECK(std::stoi(ran.out) > 0);
}

TEST_CASE("the Hanoi and cube examples give the published figures") {
  const Shell sh;
  // The Frame-Stewart number for 9 disks.
  const auto steps = lines_of(sh("example-hanoi 9").out);
  CHECK(steps.size() == 5);
  for (const std::string& line : steps) CHECK(contains(line, "41 actions at cost 41, optimal"));
  CHECK_FALSE(sh("example-hanoi 17").err.empty());

  // The 3,674,160 positions of the 2x2x2 cube, by their distance in the half-turn metric.
  const std::string cube = sh("example-cube").out;
  CHECK(cube.starts_with("1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644 \n"));
  CHECK(contains(cube, "11 actions at cost 11, optimal"));
}

TEST_CASE("the Sokoban example reads the usual text, and refuses a damaged level") {
  const Shell sh;
  const auto run = [&](const std::string& text, const std::string& level = "") {
    write_file(sh / "levels.xsb", text);
    return sh("example-sokoban levels.xsb " + level);
  };
  const std::string first = "######\n#@$ .#\n######\n";
  const Ran both =
      run("\xef\xbb\xbf" + first + "Level #2\r\n####\r\n#.-#\r\n#$_#\r\n#-@#\r\n####", "2");
  CHECK(lines_of(both.out).size() == 4);
  CHECK(contains(lines_of(both.out).at(2), "at cost 1, optimal"));
  CHECK(both.out.ends_with("\nlU\n"));
  CHECK(run("####\r#@*#\r####\r\r######\r#@$ .#\r######\r", "2").out.ends_with("\nRR\n"));
  CHECK(run("; 1 ###\n" + first).out.ends_with("\nRR\n"));
  CHECK(contains(run("#####\n#$@.#\n#####\n").out, "all cores: unsolvable"));

  CHECK(contains(run(first, "2").err, "the file has 1"));
  CHECK(contains(run("######\n#@$\t.#\n######\n").err, "line 2"));
  CHECK(contains(run("######\n#@$ .#\n### ##\n").err, "do not enclose"));
  CHECK(contains(run("######\n#@$$.#\n######\n").err, "one goal"));
  CHECK(contains(run("######\n# $ .#\n######\n").err, "one keeper"));
}

}  // namespace examples_test
