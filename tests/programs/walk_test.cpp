#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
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

TEST_CASE("a list of remedies runs the same trials with each, and a sweep shows its times") {
  const Shell sh;
  const std::string study = "wend-walk 405/123 --seed 1 --trials 20 --sweep 1,99 --on-stuck ";
  const auto rows = lines_of(sh(study + "forget,backtrack --json").out);
  REQUIRE(rows.size() == 4);
  auto alone =
      sh("wend-walk 405/123 --seed 1 --trials 20 --tabu 99 --on-stuck backtrack --json").object();
  auto listed = nlohmann::json::parse(rows[3]);
  CHECK(alone.erase("seconds") + listed.erase("seconds") == 2);
  CHECK(alone == listed);
  const std::string header = lines_of(sh(study + "forget,restart").out).at(0);
  CHECK((header.find("on_stuck") != header.npos && header.ends_with("seconds")));
}

TEST_CASE("a sweep gives no mean that leaves out the walks which failed") {
  const Shell sh;
  const std::string sweep =
      "wend-walk 450/123 --seed 1 --trials 50 --tabu 99 --on-stuck stop,forget";
  const auto rows = sh(sweep + " --json").objects();
  REQUIRE(rows.size() == 2);
  REQUIRE((rows[0]["solved"] > 0 && rows[0]["solved"] < 50 && rows[1]["solved"] == 50));
  for (const auto& row : rows) {
    CHECK(row["steps_per_solved"].get<double>() ==
          doctest::Approx(row["total_steps"].get<double>() / row["solved"].get<double>()));
  }
  const auto means = lines_of(sh(sweep + " | awk '{ print $7, $9 }'").out);
  REQUIRE(means.size() == 3);
  CHECK(means[0] == "mean_steps steps_per_solved");
  CHECK(means[1].starts_with("- "));
  CHECK(std::abs(std::stod(means[2]) - rows[1]["mean_steps"].get<double>()) < 0.06);
  for (const std::string form : {"", " --csv"})
    check_failure(sh(sweep + form), 0, {"steps_per_solved"});
  CHECK(sh(sweep + " --on-stuck forget,restart").err.empty());
}

TEST_CASE("a sweep's table gives no figure that rests on a few lucky walks") {
  const Shell sh;
  const std::string sweep = "wend-walk 450/123 --seed 1 --sweep 1,99 --on-stuck stop --trials ";
  const std::string solved_and_steps = " | awk 'NR > 1 { print $3, $8 }'";
  CHECK(sh(sweep + "3" + solved_and_steps).out == "3 852.3\n0 too_few\n");
  CHECK(sh(sweep + "50" + solved_and_steps).out == "50 558.4\n7 too_few\n");
  CHECK(sh(sweep + "500" + solved_and_steps).out == "500 464.4\n61 536.3\n");
}

TEST_CASE("--show has every step, retreat, restart and dead end of the walk that is counted") {
  const Shell sh;
  for (const std::string remedy : {"forget", "backtrack", "restart"}) {
    const std::string one = "wend-walk 405/123 --seed 2 --tabu 99 --on-stuck " + remedy;
    const auto counted = sh(one + " --json").object();
    const auto lines = lines_of(sh(one + " --show --watch-steps 100000").out);
    const auto with = [&](const char* part) {
      return std::count_if(lines.begin(), lines.end(),
                           [&](const std::string& line) { return line.find(part) != line.npos; });
    };
    CAPTURE(remedy);
    REQUIRE(counted["times_stuck"] > 0);
    CHECK(counted["total_steps"] == with("Step "));
    CHECK(counted["times_stuck"] == with("stuck)"));
    CHECK(with(remedy == "forget"    ? "forgot"
               : remedy == "restart" ? "restarted"
                                     : "stepped back") >= with("stuck)"));
    CHECK(lines.at(lines.size() - 3) == "4 5 0");
    CHECK(with("longer walk") == 0);
  }
}

TEST_CASE("a long walk shows its beginning, and says so") {
  const Shell sh;
  const std::string out = sh(walk + "--show --watch-steps 3 --html walk.html && cat walk.html").out;
  CHECK(out.find("Step 3:") != out.npos);
  CHECK(out.find("Step 4:") == out.npos);
  CHECK(out.find("These are the first 3 steps of a longer walk") != out.npos);
  CHECK(out.find(": the first 3 steps of a longer walk (tabu 1") != out.npos);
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
