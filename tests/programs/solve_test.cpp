#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace solve_program_test {

using namespace wend_test;

const std::string sample = "'1 2 3/4 6 8/7 0 5'";

TEST_CASE("wend-solve gives the documented moves and queue counts") {
  const Shell sh;
  const std::string boards = sample + " '1 2 3/7 4 0/6 5 8' '7 2 5/8 1 -1/6 3 4' --json";
  const auto bfs = sh("wend-solve " + boards).objects();
  const auto tree = sh("wend-solve --strategy bfs-tree " + boards).objects();
  REQUIRE((bfs.size() == 3 && tree.size() == 3));
  const auto counts = [](const nlohmann::json& answer) {
    return answer["moves"].get<std::string>() + ' ' + answer["enqueued"].dump() + ' ' +
           answer["dequeued"].dump();
  };
  CHECK(counts(bfs[0]) == "LDRUL 48 27");
  CHECK(counts(bfs[1]) == "URRDLULDRUL 881 552");
  CHECK(counts(bfs[2]) == "DRUULDRURDDLLUURRDLLU 65074 47745");
  CHECK(counts(tree[0]) == "LDRUL 48 27");
  CHECK(counts(tree[1]) == "URRDLULDRUL 1112 649");
  CHECK(counts(tree[2]) == "DRUULDRURDDLLUURRDLLU 286096 166769");

  CHECK(sh("wend-solve --json " + sample)
            .out.starts_with(R"({"status":"solved","moves":"LDRUL","length":5,"optimal":true,)"
                             R"("lower_bound":5,"strategy":"bfs","enqueued":48,"dequeued":27,)"
                             R"("expanded":27,"generated":47,"seconds":)"));
  const Ran text = sh("wend-solve " + sample);
  CHECK(text.code == 0);
  CHECK(text.err.empty());
  CHECK(contains(text.out, "LDRUL\nLength: 5, proved shortest\n"));
  CHECK(contains(text.out, "48 placed on the queue, 27 removed"));
}

TEST_CASE("wend-solve takes a board in every place") {
  const Shell sh;
  write_file(sh / "a board.txt", "3\n1 2 3\n4 6 8\n7 0 5\n");
  for (const std::string script :
       {"wend-solve 'a board.txt'", "wend-solve - < 'a board.txt'", "cat a*.txt | wend-solve",
        "wend-solve 1 2 3 4 6 8 7 -1 5", "wend-solve '[[1,2,3],[4,6,8],[7,0,5]]'",
        "wend-solve '[1,2,3,4,6,8,7,0,5]'", "wend-solve 1234687x5", "wend-solve 123/468/705"}) {
    CHECK_MESSAGE(sh(script + " --json").object()["moves"] == "LDRUL", script);
  }
  const auto length = [&](const std::string& arguments) {
    return sh("wend-solve --json " + arguments).object()["length"];
  };
  CHECK(length("0xfe169b4c0a73d852") == 52);
  CHECK(length("'3 8 1/6 5 4/0 2 7' --strategy idastar --heuristic linear-conflict") == 26);
  CHECK(length("'-1 1 2/3 4 5/6 7 8' --goal blank-first") == 0);
  CHECK(length("'-,1,2,3' --goal '[1,0,2,3]'") == 1);
  CHECK(length("123456780 --goal 'a board.txt'") == 5);
  CHECK(length("0") == 0);
  CHECK(length("--size 4 --jumble 7 --seed 3") == 7);
}

TEST_CASE("wend-solve answers its own jumble in no more moves, and says how") {
  const Shell sh;
  const std::string command = "wend-solve --size 30 --jumble 900 --seed 1 --node-limit 2000";
  const auto answer = sh(command + " --json").object();
  CHECK(answer["length"] <= 900);
  CHECK(answer["from_jumble"] == true);
  CHECK(contains(sh(command).out, "Source: the jumble"));
}

TEST_CASE("a goal in the file is the goal, for every program") {
  const Shell sh;
  write_file(sh / "labelled", "Start:\n2 8 3\n1 6 4\n7 0 5\nGoal:\n1 2 3\n8 0 4\n7 6 5\n");
  write_file(sh / "bare", "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5\n");
  for (const std::string input : {"labelled", "labelled --goal spiral", "bare --pairs"}) {
    INFO(input);
    CHECK(sh("wend-solve --json " + input).object()["length"] == 5);
    CHECK(sh("wend-showme --json --review " + input + " 6 8 2 1 8").object()["is_goal"] == true);
    CHECK(sh("wend-walk --seed 1 --max-steps 0 " + input).code == 3);
  }
  CHECK(sh("wend-solve --json bare").objects().size() == 2);
  check_failure(sh("wend-solve labelled --goal blank-last"), 2, {"--goal"});
  check_failure(sh("wend-solve 123468705 --pairs"), 2, {"goal"});

  write_file(sh / "frame.csv", "0,1,2,3,4,5,6,7,8\n1,2,3,4,6,8,7,0,5\n");
  check_failure(sh("wend-solve frame.csv"), 2, {"frame.csv, line 1", "two readings", "header"});
}

TEST_CASE("wend-solve mentions --pairs, stops at endless errors, and reads within its memory") {
  const Shell sh;
  write_file(sh / "two", "1 2 3\n4 6 8\n7 0 5\n\n1 2 3\n4 5 6\n7 8 0\n");
  const Ran two = sh("wend-solve two --json");
  check_failure(two, 0, {"note: two, line 5", "--pairs"});
  CHECK(two.objects().size() == 2);
  CHECK(contains(sh("yes '1 1/2 3' | wend-solve").err, "stopped after 100 errors in a row"));
  check_failure(sh("seq -s ' ' 0 999999 | wend-solve --memory-limit 16M"), 2, {"memory limit"});
  write_file(sh / "wide", std::string("\xFF\xFE"
                                      "1\0 \0",
                                      6));
  check_failure(sh("wend-solve wide"), 2, {"UTF-8"});
}

TEST_CASE("the exit code is the first of 2, 3 and 1 that applies, and every board is answered") {
  const Shell sh;
  check_failure(sh("wend-solve 812043765"), 1, {"unsolvable", "--goal spiral"});
  check_failure(sh("wend-solve '2 1 0' --size 3x1"), 1, {"never pass"});
  check_failure(sh("wend-solve 812043765 725810634 --node-limit 100"), 3, {"--node-limit"});
  write_file(sh / "many", "812043765\n1 2 3/4 4 8/7 0 5\n725810634\n123468705\n");
  const Ran ran = sh("wend-solve many missing.txt --node-limit 100 --json");
  check_failure(ran, 2, {"many, line 2, column 9: tile 4 is given twice", "missing.txt: No such"});
  std::string statuses;
  for (const auto& answer : ran.objects()) statuses += answer["status"].get<std::string>() + ' ';
  CHECK(statuses == "unsolvable invalid node_limit solved invalid ");
}

TEST_CASE("a limit ends a hopeless search with advice, and a proof with its best") {
  const Shell sh;
  for (const std::string size : {"4", "100"}) {
    const Ran ran = sh("wend-jumble --seed 1 --size " + size +
                       " | wend-solve --strategy bfs --memory-limit 16M --json");
    check_failure(ran, 3, {"memory limit of 16", "--strategy"});
    CHECK(ran.object()["status"] == "memory_limit");
  }
  const Ran ran =
      sh("wend-jumble --seed 1 --size 6 | wend-solve --optimal --time-limit 0.2 --json");
  check_failure(ran, 3, {"time limit"});
  CHECK(ran.object()["status"] == "solved");
  CHECK(ran.object()["optimal"] == false);
}

TEST_CASE("bad usage and hostile input are refused with the cause") {
  const Shell sh;
  write_file(sh / "huge", "2000000000\n1 2 3\n4 6 8\n7 0 5\n");
  write_file(sh / "long", "1 2 3/4 " + std::string(400, '9') + " 8/7 0 5");
  const auto refused = [&](const std::string& arguments, const std::string& phrase) {
    INFO(arguments);
    check_failure(sh("wend-solve " + arguments), 2, {phrase});
  };
  refused("huge", "too large");
  refused("long", "too long");
  refused("/dev/zero", "binary");
  refused(".", "is a folder");
  refused("", "there is no board");
  refused("puzzle04.txt", "No such file");
  refused("--jumble 5", "--size");
  for (const std::string option :
       {"--threads -1", "--threads 1025", "--time-limit soon", "--time-limit -1",
        "--time-limit nan", "--node-limit 1.5", "--node-limit 99999999999999999999",
        "--memory-limit 5Q", "--memory-limit -5M", "--strategy best", "--size 0", "--goal upward",
        "--seed x", "--bogus", "--size 4", "--animate"}) {
    refused(sample + ' ' + option, option.substr(0, option.find(' ')));
  }
  refused(sample + " --goal '1 2/3 0'", "the goal is 2x2");
  refused(sample + " --html no/folder.html", "cannot write no/folder.html");
  refused(sample + " > /dev/full", "No space left");
  check_failure(sh("WEND_SIMD=wide wend-solve " + sample), 2, {"WEND_SIMD"});
}

TEST_CASE("users' text stays text") {
  const Shell sh;
  const std::string name = "a\"\x1b[31m\xff.txt";
  write_file(sh / name, "1 2 3/4 \x1b]0;x\a 8/7 0 5");
  const Ran ran = sh("wend-solve --json '" + name + "' 'gone\x1b.txt'");
  CHECK(ran.objects().size() == 2);
  CHECK(contains(ran.objects()[0]["error"], "a\""));
  CHECK((ran.out + ran.err).find_first_of("\x1b\a\xff") == std::string::npos);
}

TEST_CASE("a closed pipe ends quietly") {
  const Shell sh;
  const Ran ran = sh("wend-jumble --size 2 --count 1e12 --seed 1 | wend-solve --json | head -1");
  CHECK(ran.objects().size() == 1);
  CHECK(ran.err.empty());
}

TEST_CASE("an answer is out before the next board comes, and a signal ends the wait") {
  const Shell sh;
  const pid_t child = sh.start("mkfifo in; exec 3<>in; echo 123468705 >&3; exec wend-solve <in");
  sh.await(".out", "LDRUL");
  kill(child, SIGINT);
  const Ran ran = sh.finish(child);
  CHECK(ran.signal == SIGINT);
  CHECK(contains(ran.out, "LDRUL"));
}

TEST_CASE("on a terminal, progress shows and Ctrl-C prints what is known") {
  const Shell sh;
  const Ran ran = sh.on_terminal(
      "wend-jumble --size 6 --seed 1 > board; exec wend-solve board --optimal", "", " nodes, ");
  CHECK(ran.signal == SIGINT);
  CHECK(contains(ran.out, "not proved shortest (lower bound"));
}

TEST_CASE("on a terminal with no board, wend-solve asks") {
  const Shell sh;
  const Ran jumbled = sh.on_terminal("wend-solve", "what\nj\n3\n4\n");
  CHECK(contains(jumbled.out, "answer j or t"));
  CHECK(contains(jumbled.out, "Length: 4"));
  CHECK(contains(jumbled.out, "--seed"));
  const Ran typed = sh.on_terminal("wend-solve", "t\n1 2 3\n4 6 8\n7 0 5\n");
  CHECK(contains(typed.out, "LDRUL"));
  CHECK(typed.code == 0);
}

TEST_CASE("wend-solve draws") {
  const Shell sh;
  CHECK(contains(sh("wend-solve --show " + sample).out, "L==>\n1 2 3\n4 5 6\n7 8 0\n"));
  CHECK(sh("wend-solve --html a.html --tree a.dot --tree-levels 1 " + sample).code == 0);
  CHECK(contains(read_file(sh / "a.html"), "data-start=\"1,2,3,4,6,8,7,0,5\""));
  CHECK(contains(read_file(sh / "a.dot"), "n0 -> n2 [label=\"L\", penwidth"));
  CHECK_FALSE(contains(read_file(sh / "a.dot"), "n4 ["));

  const Ran played = sh.on_terminal("wend-solve --animate --speed 1000 " + sample, "");
  CHECK(contains(played.out, "Move 5 of 5: L"));
  const Ran cut = sh.on_terminal("exec wend-solve --animate --speed 0.01 " + sample, "", "Move 0");
  CHECK(cut.signal == SIGINT);
  CHECK(cut.out.rfind("\x1b[?25h") > cut.out.rfind("\x1b[?25l"));
}

TEST_CASE("every program has help with examples, and a version with the vector path") {
  const Shell sh;
  for (const std::string name : {"solve", "showme", "walk", "jumble", "tables"}) {
    CHECK(contains(sh("wend-" + name + " --help").out, "Examples:\n  wend-" + name));
    CHECK(contains(sh("WEND_SIMD=scalar wend-" + name + " --version").out, "scalar"));
  }
}

}  // namespace solve_program_test
