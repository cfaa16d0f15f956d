// wend-solve's comparisons and --all, and wend-showme's marking.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>

#include "support/shell.hpp"

namespace compare_program_test {

using namespace wend_test;

const std::string lists = " --strategy bfs,astar,idastar --heuristic misplaced,manhattan";

TEST_CASE("each strategy runs with each heuristic, and counts as it does alone") {
  const Shell sh;
  const auto rows = sh("wend-solve 123468705 123740658 --json" + lists).objects();
  std::string order;
  for (auto row : rows) {
    const std::string heuristic = row["heuristic"].is_null() ? "auto" : row["heuristic"];
    const std::string method = row["strategy"].get<std::string>() + " --heuristic " + heuristic;
    order += row["index"].dump() + method.front() + heuristic[1] + ' ';
    const std::string board = row["index"] == 1 ? "123468705" : "123740658";
    const auto alone =
        sh("wend-solve --json --threads 1 " + board + " --strategy " + method).object();
    for (const char* key : {"moves", "expanded", "generated", "peak_bytes"})
      CHECK(row[key] == alone[key]);
  }
  CHECK(order == "1bu 1ai 1aa 1ii 1ia 2bu 2ai 2aa 2ii 2ia ");
}

TEST_CASE("with a list of heuristics, auto uses them, and the counts repeat") {
  const Shell sh;
  for (const std::string options :
       {"--heuristic manhattan,linear-conflict,tables", "--strategy astar,idastar"}) {
    const std::string command = "WEND_CACHE_DIR=cache wend-solve 867254301 --json " + options;
    const auto first = sh("rm -rf cache; " + command).objects();
    const auto second = sh(command).objects();
    REQUIRE(first.size() == second.size());
    std::set<int> counts;
    for (std::size_t i = 0; i < first.size(); ++i) {
      CHECK(first[i]["length"] == 31);
      CHECK(first[i]["generated"] == second[i]["generated"]);
      counts.insert(first[i]["generated"].get<int>());
    }
    CHECK(counts.size() == first.size());
  }
}

TEST_CASE("the other searches reach the goal") {
  const Shell sh;
  const auto rows =
      sh("wend-solve 123740658 --json --strategy dfs,iddfs,greedy,dijkstra").objects();
  REQUIRE(rows.size() == 4);
  for (const auto& row : rows) {
    write_file(sh / "answer", row.dump());
    CHECK(sh("wend-showme 123740658 @answer --json").object()["is_goal"] == true);
  }
  CHECK((rows[1]["length"] == 11 && rows[3]["length"] == 11));
}

TEST_CASE("CSV has JSON's keys, and a title stays text") {
  const Shell sh;
  write_file(sh / "boards", "=A(\"x\",y)\n1 2 3\n4 6 8\n7 0 5\n\n812043765\n1 2 3/4 4 8/7 0 5\n");
  const Ran ran = sh("wend-solve boards --csv --strategy bfs,astar");
  const auto lines = lines_of(ran.out);
  CHECK(ran.code == 2);
  REQUIRE(lines.size() == 6);
  CHECK(lines[1].starts_with(R"csv(1,"'=A(""x"",y)",bfs,,solved,5,true,5,48,27,)csv"));
  CHECK(lines[3].starts_with("2,,bfs,,unsolvable,,"));
  CHECK(std::ranges::count(lines[3], ',') == std::ranges::count(lines[0], ','));
  CHECK(lines[5].starts_with("3,,,,invalid,"));
  const auto objects = sh("wend-solve boards --json").objects();
  CHECK(objects.at(0)["title"] == "=A(\"x\",y)");
  for (const auto& object : objects) {
    for (const auto& item : object.items())
      CHECK(contains(',' + lines[0] + ',', ',' + item.key() + ','));
  }
}

TEST_CASE("a title that a spreadsheet would take for a date or a number gets an apostrophe") {
  const Shell sh;
  const auto field = [&](const std::string& title) {
    write_file(sh / "class", title + ": L\n");
    return lines_of(sh("wend-showme 1203 @class --each --csv").out)
        .at(1)
        .substr(2, title.size() + 3);
  };
  for (const std::string title : {"Mar 3", "Jan-24", "3 March 2024", "SEPT2", "Mon, 3rd Jun", "3/4",
                                  "2024-01-05", "5 PM", "1e5", "12%", "\xe2\x82\xac 5", "TRUE"}) {
    CHECK(field(title) == "\"'" + title + '"');
  }
  for (const std::string title : {"May", "Mark 3", "Puzzle 1", "Maya 2", "June Lee 2", "B2"}) {
    CHECK(field(title) == '"' + title + "\",");
  }
}

TEST_CASE("several boards or strategies end with a summary") {
  const Shell sh;
  const auto last = [&](const std::string& arguments) {
    return sh("wend-solve " + arguments + " | tail -1 | tr -s ' '").out;
  };
  CHECK(last("123468705").starts_with("Search:"));
  CHECK(last("123468705 123740658 812043765").starts_with(" bfs - 3 2 2 8.00 "));
  CHECK(last("123468705" + lists).starts_with(" idastar manhattan 1 1 1 5.00 "));
  check_failure(sh("wend-solve 123468705 --checkpoint c" + lists), 2, {"one strategy"});
}

TEST_CASE("--all lists every shortest solution, within the limits") {
  const Shell sh;
  const auto all = sh("wend-solve 867254301 --all --json --checkpoint c --tree t").object();
  CHECK(all["solutions"].get<std::set<std::string>>().size() == 40);
  CHECK(sh("wend-solve 0xfe169b4c0a73d852 --all --json").object()["solutions"].size() == 2);
  CHECK(sh("wend-solve 123456780 --all --json").object()["solutions"].dump() == R"([""])");
  CHECK(sh("wend-solve 812043765 --all --json").object()["solutions"].dump() == "[]");
  CHECK(contains(sh("wend-solve 0321 --all").out, "Solutions: 2\n  ULDRUL\n  LURDLU\n"));
  CHECK(sh("wend-solve 0321 --all | wend-showme 0321 - --json").object()["is_goal"] == true);

  const Ran cut = sh("wend-solve 867254301 --all --json --node-limit 200000");
  check_failure(cut, 3, {"there may be more", "--node-limit"});
  CHECK(cut.object()["stopped_by"] == "node_limit");
  CHECK_FALSE(cut.object()["solutions"].empty());
  check_failure(sh("wend-solve 123468705 --all --strategy greedy"), 2, {"cannot prove"});
}

TEST_CASE("--review names the first wasted move") {
  const Shell sh;
  const Ran ran = sh("wend-showme 123468705 LDUDRUL --review");
  CHECK(ran.code == 0);
  CHECK(ran.out ==
        "Result: the goal is reached in 7 moves\n"
        "Best:   5 moves, proved shortest; these are 2 more\n"
        "Wasted: move 3, U, is the first after which the goal is no nearer\n");
  const auto verdict = sh("wend-showme 123468705 LD --review --json").object();
  CHECK((verdict["best_length"] == 5 && verdict["best_is_optimal"] == true));
  CHECK((verdict["is_goal"] == false && verdict["first_wasted_move"].is_null()));
  check_failure(sh("wend-showme 812043765 L --review"), 1, {"unsolvable"});
  check_failure(sh("wend-showme 867254301 L --review --node-limit 5"), 3, {"--node-limit"});

  const auto large =
      sh("wend-jumble --size 8 --seed 1 | wend-showme - '' --review --json --node-limit 1e4");
  CHECK(large.code == 0);
  CHECK(large.object()["best_is_optimal"] == false);
}

TEST_CASE("an illegal move gets the boards so far, or a verdict") {
  const Shell sh;
  for (const std::string review : {"", " --review"}) {
    const Ran text = sh("wend-showme 123468705 LLD" + review);
    check_failure(text, 2, {"move 2, L, is illegal"});
    CHECK(contains(text.out, "L==>\n1 2 3\n4 6 8\n7 5 0\n"));
    const Ran json = sh("wend-showme 123468705 LLD --json" + review);
    CHECK(json.code == 2);
    CHECK((json.object()["illegal_move"] == 2 && json.object()["is_goal"] == false));
  }
  check_failure(sh("wend-showme 123046758 rdr"), 2, {"--moves-of blank"});
}

TEST_CASE("--each marks every line, whatever the others hold") {
  const Shell sh;
  write_file(sh / "class",
             "Ann: LDRUL\r\nLulu: LDUDRUL\r\n\r\n# absent\r\nLL\r\n=B: LQ\r\nleft down");
  const Ran ran = sh("wend-showme 123468705 @class --review --each --json");
  check_failure(ran, 2, {"class, line 5: move 2", "class, line 6"});
  std::string marks;
  for (auto row : ran.objects()) {
    for (const char* key : {"line", "title", "length", "is_goal", "first_wasted_move"})
      marks += row[key].dump() + ' ';
    marks.back() = '\n';
  }
  CHECK(marks ==
        "1 \"Ann\" 5 true null\n2 \"Lulu\" 7 true 3\n5 null 2 false null\n"
        "6 \"=B\" null false null\n7 null 2 false null\n");
  CHECK(contains(sh("wend-showme 123468705 @class --review --each --csv").out, "\n6,\"'=B\","));
  CHECK(lines_of(sh("wend-showme 123468705 - --review --each < class").out).size() == 6);
  check_failure(sh("wend-showme 123468705 - --review --each"), 2, {"no list"});
}

}  // namespace compare_program_test
