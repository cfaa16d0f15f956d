#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace walk_program_test {

using namespace wend_test;

const std::string walk = "wend-walk '7 2 5/8 1 -1/6 3 4' --seed 1 ";

TEST_CASE("a study has the documented fields, whatever the threads") {
  const Shell sh;
  const std::string study = walk + "--trials 12 --max-steps 100000 --json --threads ";
  const Ran ran = sh(study + "1");
  auto one = ran.object();
  auto three = sh(study + "3").object();
  CHECK(ran.code == 0);
  CHECK(one["trials"] == 12);
  CHECK(one["solved"].get<int>() + one["out_of_steps"].get<int>() == 12);
  CHECK(one["stuck"] == 0);
  CHECK(one["seed"] == 1);
  CHECK(one["total_steps"] >= one["out_of_steps"].get<int>() * 100'000);
  CHECK((one["mean_steps"] < 100'000 && one["median_steps"] < 100'000));
  CHECK(one.erase("seconds") + three.erase("seconds") == 2);
  CHECK(one == three);
}

TEST_CASE("one walk's exit code tells how it ended") {
  const Shell sh;
  CHECK(sh(walk).code == 0);
  CHECK(sh(walk + "--max-steps 10").code == 3);
  const Ran stuck = sh(walk + "--tabu 100 --on-stuck stop");
  CHECK(stuck.code == 3);
  CHECK(contains(stuck.out, "steps ago"));
  check_failure(sh("wend-walk 812043765"), 1, {"unsolvable"});
  check_failure(sh(walk + "--tabu -1"), 2, {"--tabu"});
  check_failure(sh(walk + "--sweep 5-2"), 2, {"backwards"});
}

TEST_CASE("a walk's moves reach the goal, with or without their loops") {
  const Shell sh;
  const std::string check = " | wend-showme 725810634 - --json";
  const auto whole = sh(walk + "--moves" + check).object();
  const auto erased = sh(walk + "--erase-loops --json" + check).object();
  CHECK((whole["is_goal"] == true && erased["is_goal"] == true));
  CHECK(erased["length"] < whole["length"]);
}

TEST_CASE("sweeps and counts come as CSV") {
  const Shell sh;
  const auto rows = lines_of(sh("wend-walk '1 2/0 3' --trials 5 --sweep 0-2,9 --csv").out);
  REQUIRE(rows.size() == 5);
  CHECK(rows[0].starts_with("tabu,trials,solved,stuck,out_of_steps,mean_steps,"));
  CHECK(rows[4].starts_with("9,5,5,0,0,"));
  CHECK(sh("wend-walk --size 2 --layers --csv").out.ends_with("5,2,11\n6,1,12\n"));
  CHECK(sh("wend-walk --size 5 --states").out == "7755605021665492992000000\n");
}

}  // namespace walk_program_test
