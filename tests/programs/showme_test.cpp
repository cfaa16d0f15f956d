// wend-showme and wend-jumble, and how the programs read each other.
#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "support/shell.hpp"

namespace showme_program_test {

using namespace wend_test;

TEST_CASE("wend-showme prints exactly the documented text") {
  const Shell sh;
  const std::string expected =
      "OriginalBoard Moves LD\n1 2 3\n4 6 8\n7 0 5\nL==>\n1 2 3\n4 6 8\n7 5 0\n"
      "D==>\n1 2 3\n4 6 0\n7 5 8\n";
  write_file(sh / "moves", "left\ndown\n");
  for (const std::string moves : {"LD", "l d", "\"['Left', 'Down']\"", "@moves", "- < moves"}) {
    CHECK_MESSAGE(sh("wend-showme '1 2 3/4 6 8/7 0 5' " + moves).out == expected, moves);
  }
  CHECK(contains(sh("wend-showme 123468705 RU --moves-of blank").out, "U==>\n1 2 3\n4 6 0\n"));
  CHECK(contains(sh("wend-showme 0x123456789abcdef0 R2").out, " 9 10 11 12\n13  0 14 15\n"));
}

TEST_CASE("wend-showme names a wrong move") {
  const Shell sh;
  write_file(sh / "saved.txt", "L");
  check_failure(sh("wend-showme 123468705 LL"), 2, {"move 2, L, is illegal", "right column"});
  check_failure(sh("wend-showme 123468705 LQ"), 2, {"column 2", "not a move"});
  check_failure(sh("wend-showme 123468705 R99999999999"), 2, {"a run has from 1 to"});
  check_failure(sh("wend-showme 123468705 saved.txt"), 2, {"@saved.txt"});
  check_failure(sh("wend-showme"), 2, {"--help"});
}

TEST_CASE("wend-jumble repeats with a seed, and reports one that it chose") {
  const Shell sh;
  const Ran chosen = sh("wend-jumble --size 4x3 --count 3");
  const Ran again =
      sh("wend-jumble --size 4x3 --count 3 " + chosen.err.substr(chosen.err.find("--")));
  CHECK(lines_of(chosen.out).size() == 3);
  CHECK(again.out == chosen.out);
  CHECK(again.err.empty());
  CHECK(sh("wend-jumble --size 3 --moves 0 --goal spiral").out == "1 2 3/8 0 4/7 6 5\n");
  check_failure(sh("wend-jumble"), 2, {"--size"});
}

TEST_CASE("wend-jumble's moves lead from the goal to its boards, which still read") {
  const Shell sh;
  const std::string jumble = "wend-jumble --size 4x3 --goal spiral --moves 9 --count 3 --seed 1";
  const auto boards = lines_of(sh(jumble).out);
  for (const std::string of : {" --moves-of tile", " --moves-of blank"}) {
    const auto lines = lines_of(sh(jumble + " --show-moves" + of).out);
    const auto objects = sh(jumble + " --show-moves --json" + of).objects();
    REQUIRE((lines.size() == 6 && objects.size() == 3));
    for (std::size_t i = 0; i < 3; ++i) {
      const std::string moves = objects[i]["moves"];
      CHECK(lines[2 * i] == boards[i]);
      CHECK(lines[2 * i + 1] == "# Moves: " + moves);
      const auto end = sh("wend-showme '1 2 3 4/10 11 0 5/9 8 7 6' --json " + moves + of).object();
      CHECK((end["board"] == boards[i] && end["length"] == 9));
    }
  }
  const std::string solve = " | wend-solve --goal spiral | grep -E '^(Title|Board)'";
  for (const std::string form : {"", " --rows", " --json"}) {
    CHECK_MESSAGE(sh(jumble + " --show-moves" + form + solve).out == sh(jumble + solve).out, form);
  }
}

TEST_CASE("a page says why moves miss the goal, and what the goal is") {
  const Shell sh;
  const auto page = [&](const std::string& command) {
    sh(command + " --html page");
    return read_file(sh / "page");
  };
  CHECK(contains(page("wend-showme 123468705 LL"),
                 "Move 2, L, is illegal: the blank is in the right column"));
  CHECK(contains(page("wend-showme 123468705 L"), "blank last: 1 2 3/4 5 6/7 8 0."));
  CHECK(contains(page("wend-showme 123468705 L --goal spiral"), "No moves lead"));
  CHECK(contains(page("wend-walk 123468705 --goal spiral"), "spiral: 1 2 3/8 0 4/7 6 5."));
  CHECK(contains(page("wend-solve 1230 --goal 2130"), "as they were given: 2 1/3 0."));
  write_file(sh / "class", "Ann: L\nBo: Q\n");
  CHECK(contains(page("wend-showme 123468705 @class --each"), ">2. Bo: invalid<"));
}

TEST_CASE("what one program prints, the others read") {
  const Shell sh;
  for (const std::string size : {"1", "4x1", "1x4", "2x3", "3"}) {
    for (const std::string form : {"", " --rows", " --json"}) {
      const std::string options = " --goal spiral --seed 1 --size " + size;
      const Ran ran =
          sh("wend-jumble --count 20" + options + form + " | wend-solve --goal spiral --json");
      CHECK_MESSAGE(ran.code == 0, size, form, ran.err);
      CHECK(ran.objects().size() == 20);
    }
  }
  sh("wend-jumble --size 4x3 --seed 2 > small; wend-jumble --size 100 --seed 2 > large");
  for (const std::string form : {"", "--json", "--runs", "--show"}) {
    const std::string blank = " small --moves-of blank ";
    CHECK_MESSAGE(sh("wend-solve" + blank + form + " | wend-showme" + blank + "- --last")
                      .out.ends_with("This is the goal.\n"),
                  form);
  }
  const auto last = sh("wend-solve large --strategy instant | wend-showme large - --json").object();
  CHECK(last["is_goal"] == true);
  CHECK(last["length"] > 2'000'000);
  CHECK(sh("wend-showme 123468705 L --last | wend-solve --json").object()["moves"] == "DRUL");
}

}  // namespace showme_program_test
