// An option either applies or gets a note, and limits hold in the work beside the search.
#include <doctest/doctest.h>

#include <array>
#include <string>
#include <utility>

#include "support/shell.hpp"

namespace options_program_test {

using namespace wend_test;

const std::string solve = "wend-solve 123468705 ";

TEST_CASE("an option that cannot apply gets one note, and the command still runs") {
  const Shell sh;
  for (const auto& [command, option] : std::initializer_list<std::pair<std::string, std::string>>{
           {solve, "--beam-width 5"},
           {solve, "--speed 2"},
           {solve, "--checkpoint-interval 1"},
           {solve, "--tree-levels 2"},
           {solve, "--seed 1"},
           {solve, "--queue-steps 2"},
           {solve + "--strategy astar ", "--queue"},
           {"wend-jumble --size 3 --seed 1 ", "--show-moves"},
           {"wend-jumble --size 3 --seed 1 --moves 2 ", "--moves-of blank"},
           {solve, "--threads 2"},
           {solve + "1230 ", "--heuristic manhattan"},
           {solve + "--strategy bfs ", "--heuristic tables"},
           {solve + "--strategy dfs,dijkstra ", "--tables small"},
           {solve + "--strategy astar --heuristic manhattan ", "--tables small"},
           {"wend-solve --size 6 --jumble 5 --seed 1 ", "--tables large"},
           {"wend-solve --size 6 --jumble 5 --seed 1 ", "--heuristic manhattan"},
           {"wend-showme 123468705 L ", "--speed 2"},
           {"wend-showme 123468705 L ", "--time-limit 2"},
           {"wend-showme 123468705 L --json ", "--last"},
           {"WEND_CACHE_DIR=cache wend-tables clear ", "--tables small"}}) {
    const std::string line = command + option;
    const Ran ran = sh(line);
    INFO(line);
    check_failure(ran, 0, {"note: " + option.substr(0, option.find(' ')) + " is ignored"});
    CHECK(lines_of(ran.err).size() == 1);
  }
  check_failure(sh(solve + "--strategy instant --tree t"), 0, {"note: --tree has only the start"});
}

TEST_CASE("an option that applies gets none") {
  const Shell sh;
  for (const std::string options :
       {"--strategy beam --beam-width 5", "--strategy idastar --threads 2", "--threads 1",
        "--strategy bfs,astar --heuristic manhattan", "--heuristic manhattan,misplaced",
        "--strategy anytime --seed 2", "--tree t --tree-levels 1",
        "--checkpoint c --checkpoint-interval 5"}) {
    CHECK_MESSAGE(sh(solve + options).err == "", options);
  }
}

TEST_CASE("options that exclude each other are refused by name") {
  const Shell sh;
  for (const auto& [command, one, other] : std::initializer_list<std::array<std::string, 3>>{
           {solve, "--json", "--csv"},
           {solve, "--show", "--csv"},
           {"wend-showme 1230 ", "--json", "--csv"},
           {"wend-walk 1230 ", "--tabu=1", "--sweep=1"},
           {"wend-walk 1230 ", "--erase-loops", "--drift"},
           {"wend-walk 1230 ", "--states", "--layers"},
           {"wend-walk 1230 ", "--show", "--json"},
           {"wend-jumble --size 2 ", "--rows", "--json"},
           {"wend-jumble --size 2 ", "--moves=1", "--jumble=1"}}) {
    check_failure(sh(command + one + ' ' + other), 2,
                  {one.substr(0, one.find('=')), "excludes", other.substr(0, other.find('='))});
  }
}

TEST_CASE("amounts of memory and choices have their usual spellings") {
  const Shell sh;
  for (const std::string amount : {"1536", "1.5k", "1.5KB", "1.5KiB", "'1.5 kib'", "1536b"}) {
    check_failure(sh(solve + "--memory-limit " + amount), 3, {"1.50 KiB"});
  }
  CHECK(sh(solve + "--json --strategy AStar").object()["strategy"] == "astar");
  CHECK(sh(solve + "--json --strategy 'bfs, astar,bfs'").objects().size() == 2);
  check_failure(sh(solve + "--strategy bfs,"), 2, {"--strategy", "is not one of"});
}

TEST_CASE("wend-tables keeps to the size that is given") {
  const Shell sh;
  const std::string tables = "WEND_CACHE_DIR=cache wend-tables --json ";
  sh(tables + "build --size 2x3; " + tables + "build --size 2");
  CHECK(sh(tables + "list").objects().size() == 2);
  CHECK(contains(sh(tables + "list --size 3x2").object()["contents"], "2x3"));
  CHECK(contains(sh(tables + "verify --size 2").object()["contents"], "2x2"));
  sh(tables + "clear --size 2");
  CHECK(contains(sh(tables + "list").object()["contents"], "2x3"));
}

TEST_CASE("a tree keeps to the memory limit, and says that it was cut") {
  const Shell sh;
  sh("wend-jumble --size 100 --seed 3 | wend-solve --strategy idastar --tree tree"
     " --tree-levels 100 --memory-limit 8M --node-limit 2000");
  const std::string tree = read_file(sh / "tree");
  CHECK(contains(tree, "only the first"));
  CHECK(tree.size() < 2'000'000);
}

TEST_CASE("counting states obeys the limits") {
  const Shell sh;
  check_failure(sh("wend-walk --size 2000 --states --time-limit .05"), 3, {"time limit"});
  check_failure(sh("wend-walk --size 2000 --states --memory-limit 1M"), 3, {"memory limit"});
}

TEST_CASE("a batch goes on when the system gives no more memory or threads") {
  const Shell sh;
  // A sanitizer needs far more address space than this.
  if (sh("ulimit -v 60000; wend-solve --version").code != 0) return;
  sh("echo 123468705 > mix; wend-jumble --size 4 --seed 3 >> mix; echo 123740658 >> mix");
  const auto answers =
      sh("ulimit -v 60000; wend-solve mix --strategy bfs --memory-limit 1G --json").objects();
  REQUIRE(answers.size() == 3);
  CHECK(answers[1]["status"] == "memory_limit");
  CHECK(answers[2]["length"] == 11);

  const Ran ran =
      sh("ulimit -v 60000; wend-solve --size 6 --jumble 500 --seed 1 --optimal"
         " --threads 64 --node-limit 2e6 --json");
  CHECK(ran.code == 3);
  CHECK(ran.object()["status"] == "solved");
}

}  // namespace options_program_test
