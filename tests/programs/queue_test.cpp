// wend-solve --queue.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "support/shell.hpp"

namespace queue_program_test {

using namespace wend_test;

TEST_CASE("the queue's steps are those that the search counted") {
  const Shell sh;
  for (const std::string board : {"123468705", "123740658", "0321", "405/123", "'0 1 2/'", "1230",
                                  "0x123456789abc0def", "1023 --goal blank-first"}) {
    for (const std::string strategy : {"bfs", "bfs-tree"}) {
      const std::string command = "wend-solve " + board + " --strategy " + strategy;
      INFO(command);
      const auto answer = sh(command + " --json").object();
      const auto lines = lines_of(sh(command + " --queue --queue-steps 1e6").out);
      const auto with = [&](const char* part) {
        return std::count_if(lines.begin(), lines.end(),
                             [&](const std::string& line) { return contains(line, part); });
      };
      CHECK(answer["enqueued"] == with("placed as #"));
      CHECK(answer["dequeued"] == with(": remove #"));
      CHECK(with(": the goal") == 1);
      CHECK(with("first") == 0);
    }
  }
}

TEST_CASE("the queue names a board that was seen, and says where it stops") {
  const Shell sh;
  const std::string out = sh("wend-solve 725810634 --queue --moves-of blank").out;
  CHECK(contains(out,
                 "Step 1: remove #1, 7 2 5/8 1 0/6 3 4\n  D  7 2 5/8 1 4/6 3 0  placed as #2\n"));
  CHECK(contains(out, "skipped: seen as #"));
  CHECK(contains(out, "Queue: #101 to #"));
  CHECK(out.ends_with("These are the first 100 of 47,745 steps; see --queue-steps.\n"));

  const std::string limited = sh("wend-solve 0xfe169b4c0a73d852 --queue --node-limit 3").out;
  CHECK((contains(limited, "Search: bfs,") && contains(limited, "Step 3:")));
  CHECK_FALSE(contains(limited, "Step 4:"));
  check_failure(sh("wend-solve 1230 --queue --json"), 2, {"--queue", "--json"});
}

}  // namespace queue_program_test
