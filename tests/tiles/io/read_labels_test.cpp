// What a text says about its boards: goals, titles, headers and keys.
#include <doctest/doctest.h>

#include <string>

#include "tiles/io/reading.hpp"

namespace read_labels_test {

using namespace reading_test;

TEST_CASE("a labelled goal goes with its board") {
  const std::string pair = sample + " > " + other;
  instances_are(
      pair,
      {"Start state:\n$aGoal state:\n$b", "Target\n$b\nInitial\n$a", "$a\nGOAL\n$b",
       "From: %a To: %b", "Start\n$aEnd\n$b", "$aFinal state\n$b", "# start\n$a# goal\n$b",
       "[%b] # goal\n[%a] # start", "[%a] (start)\n[%b] (goal)", "start,goal\n123468705,812043765",
       "start 123468705 goal 812043765", "int goalState[9] = {%b};\nint start[9] = {%a};",
       "(setq start '(%a))\n(setq goal '(%b))", R"({"goal": [%b], "start": [%a]})",
       R"({"from": {"tiles": [%a]}, "goal": {"tiles": [%b]}})", "1\nStart\n$aGoal\n$b"});
  instances_are(pair + " & " + pair,
                {"Goal: %b\n%a\n%a", "$aGoal\n$b\n$aGoal\n$b", "Goal\n$b\n$aGoal\n$b\n$a",
                 R"({"boards": [[%a], [%a]], "goal": [%b]})"});
  instances_are(
      sample + " & " + pair + " & " + other,
      {R"([{"tiles": [%a]}, {"tiles": [%a], "goal": [%b]}, {"tiles": [%b]}])",
       "- tiles: [%a]\n- tiles: [%a]\n  goal: [%b]\n- tiles: [%b]", "%a\nStart: %a\nGoal: %b\n%b"});
  instances_are(sample + " > spiral", {"Goal: spiral\n$a", R"({"tiles": [%a], "goal": "spiral"})"});
  instances_are(sample + " & " + other,
                {"Start\n$aEnd\nStart\n$bEnd", "# Goal: blank-first.\n$a\n$b"});
  instances_are(other, {"Goal:\n$b"});
  has_only_errors("$a\n$aGoal\n$b", "two readings");
  has_only_errors("$aGoal\n1 2\n3 0", "another shape");
  has_only_errors("$aGoal\n1 2 3\n4 5 5\n7 8 0", "twice");
  has_only_errors(R"({"starts": [[%a], [%b]], "goals": [[%b], [%a]]})", "any board");
  CHECK(instances(filled("$aGoal\n$bGoal\n$a")).ends_with("goes with no board"));
}

TEST_CASE("columns, arrows and other words for a goal") {
  const std::string pair = sample + " > " + other;
  instances_are(
      pair, {"$a**Goal:**\n$b", "$aSolution state\n$b", "src = [%a]\ndst = [%b]",
             "goalstate = [%b]\nstartstate = [%a]", R"({"end": [%b], "board": [%a]})", "%a -> %b",
             "[%a] => [%b]", "123468705-->812043765", "Start -> %a\nGoal -> %b"});
  instances_are(pair + " & " + other + " > " + sample,
                {"id,start,goal,remark\n1,123468705,812043765,a\n2,812043765,123468705,b",
                 "goal,start\n812043765,123468705\n123468705,812043765"});
  instances_are(sample,
                {R"({"tiles": [%a], "goal": null})", "Goal: sort the tiles\n$a", "%a -> 5"});
  has_only_errors(R"({"tiles": [%a], "goal": "reversed"})", "\"reversed\" is not blank-last");
}

TEST_CASE("what may be a goal and may be another board is refused with both readings") {
  for (const char* text : {"$aSolved:\n$b", "Start and goal\n$a\n$b", "Start\n$aObjetivo\n$b",
                           "$a=>\n$b", "$aResult:\n$b", "$a5 moves from the goal\n$b",
                           "Solved\n$bStart\n$a", R"({"puzzle": [%a], "solution": [%b]})"}) {
    has_only_errors(text, "two boards or a board and its goal; write Goal:");
  }
  instances_are(sample + " & " + other, {"5 moves from the goal\n$a9 moves from the goal\n$b",
                                         "Start states:\n$a\n$b", "Start:\n$aResult\nStart:\n$b"});
}

TEST_CASE("two boards of which the second is a usual goal are both read, with a note") {
  const std::string goal = "1 2 3/4 5 6/7 8 0";
  CHECK(instances(sample + "\n" + goal, {.pairs_name = "--pairs"}) ==
        sample + " & " + goal +
            " ? line 2, column 1: this is read as a second board; if it is the goal of the first, "
            "give --pairs");
  for (const std::string& text : {goal + "\n" + sample, sample + "\n" + goal + "\n" + goal,
                                  other + "\n" + sample + "\n" + goal, "1 0/2 3\n" + goal})
    CHECK(instances(text).find('?') == std::string::npos);
}

TEST_CASE("a call that gives only a board does not drop a goal") {
  const std::string named = filled(R"({"start": [%a], "goal": "spiral"})");
  for (const std::string& text : {named, filled("8\n4\n$a"), filled("$aGoal\n$b")}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_board(text), doctest::Contains("would be lost"));
    CHECK_THROWS_WITH(parse_board(text, {.goal = Goal::blank_first()}),
                      doctest::Contains("another goal"));
  }
  CHECK(to_string(parse_board(named, {.goal = Goal::spiral()})) == sample);
  CHECK(to_string(parse_board(filled("8\n-1\n$a"))) == sample);
  CHECK(read(filled("8\n-1\n$a")) == sample);
  CHECK(read(named).find("would be lost") != std::string::npos);
}

TEST_CASE("pairs, and a goal among the options") {
  CHECK(instances(filled("$a\n$b\n$b\n$a"), {.pairs = true}) ==
        sample + " > " + other + " & " + other + " > " + sample);
  has_only_errors("$a", "no goal follows", {.pairs = true});
  CHECK(instances(sample, {.goal = Goal::spiral()}) == sample + " > spiral");
  CHECK(instances(filled("$aGoal: 123456780"), {.goal = Goal()}) ==
        sample + " > 1 2 3/4 5 6/7 8 0");
  has_only_errors("$aGoal\n$b", "another goal than --goal",
                  {.goal = Goal(), .goal_name = "--goal"});
}

TEST_CASE("headers as courses write them") {
  instances_are(sample + " & " + other,
                {"3 3 2\n\n$a\n$b", "3 2\n$a$b", "2 3\n$a\n$b", "1.\n$a2.\n$b", "(1) %a\n(2) %b",
                 "1\n$a2\n$b", "[1]\n$a[2]\n$b", "0\n$a1\n$b", "2\n1\n$a2\n$b",
                 "Case #1: %a\nCase #2: %b", "3\n$a3\n$b0\n", "3 3\n$a3 3\n$b0 0", "$a\n$b-1\n",
                 "task(7, 123468705).\ntask(9, 812043765).",
                 "1 & 1 2 3 4 6 8 7 0 5 & 5 & 0.1 & 99\n2 & 8 1 2 0 4 3 7 6 5 & 9 & 0.2 & 99",
                 R"(["123468705", "812043765"])"});
  instances_are(sample + " > blank-last", {"8\n-1\n$a"});
  instances_are(sample + " > 0 1 2/3 4 5/6 7 8 & " + other + " > 1 2 3/4 0 5/6 7 8",
                {"8\n0\n$a8\n4\n$b"});
  has_only_errors("4 4 2\n\n$a", "no size, count or index");
  has_only_errors("Size: 4\n$a", "says 4x4");
  CHECK(instances(filled("$a\n7\n")).ends_with("no board follows it"));
  CHECK(instances(filled("0,1,2,3,4,5,6,7,8\n%a")).find("two readings, a header") !=
        std::string::npos);
}

TEST_CASE("hyphens, Lisp, and any one word as the blank") {
  all_give(
      sample,
      {"1-2-3\n4-6-8\n7-e-5", "1-2-3-4-6-8-7-0-5", "123-468-705", "1 - 2 - 3\n4 - 6 - 8\n7 - 0 - 5",
       "'((1 2 3) (4 6 8) (7 E 5))", "1 2 3\n4 6 8\n7 # 5", "1 2 3 4 6 8 7 hole 5", "1234687#5",
       "[1, 2, 3, 4, 6, 8, 7, '#', 5]", "easy 1 2 3 4 6 8 7 0 5", "1,2,3,4,6,8,7,0,5,easy",
       "Please solve 1 2 3 4 6 8 7 0 5 for me, and say how many moves it takes you in all"});
  all_give("1 2 3/4 5 6/0 7 8", {"1 2 3\n4 5 6\n# 7 8", "1 2 3\n4 5 6\ngap 7 8", "123\n456\n#78"});
  all_give(sample, {"1 2 3\n4 6 8\n7 [] 5"});
  all_give("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", {"1 2 3 4\n5 6 7 8\n9 10 11 12\n## 13 14 15"});
  all_give("0 1 2/3 4 5/6 7 8",
           {"# 1 2\n3 4 5\n6 7 8", "gap 1 2 3 4 5 6 7 8", "3\n# 1 2\n3 4 5\n6 7 8"});
  all_give(sample,
           {"# 1 2\n" + filled("$a"), "# 1 2 3\n" + filled("$a"), "# " + other + "\n" + sample});
  for (const char* cut : {"1 2 3\n4 5 6\n# 7 9", "1 2 3\n4 5 0\nsix 7 8", "1 2 0\n3 4 5\n6 7",
                          "1 2 0\n3 4 5\n6", "easy: 12346870"}) {
    has_only_errors(cut, "line");
  }
}

TEST_CASE("a line with the tiles of one more row is no title, comment or other board") {
  for (const std::string line : {"# 7 8", "six 7 8", "6 7", "6", "6 7 8 8"})
    has_only_errors("1 2 3\n4 5 0\n" + line, "line ");
  has_only_errors("1 2 0\n3 4 5\n3 4 8", "tile 3 is given twice");
  has_only_errors("1 2 3 0\n4 5 6 7\n1 2 3 11\n12 13 14 15", "tile 1 is given twice");
  instances_are("1 2 3/4 5 0", {"1 2 3\n4 5 0\n\n# 7 8 6", "Exercise 6.7\n1 2 3\n4 5 0"});
  instances_are("1 2 3 0/4 5 6 7 & 1 2 3 4/5 6 0 7", {"1 2 3 0\n4 5 6 7\n1 2 3 4\n5 6 0 7"});
}

TEST_CASE("no part of a faulty board becomes a header, a title or a comment") {
  for (const std::string bad : {"153\n*O4\nGoal:\n123/4*5",
                                "?O3\n152",
                                "461\n2#O\n853",
                                "51##\n234",
                                "42\n301",
                                "2 3\n514\n514\n23*",
                                "8#O634125",
                                "4 2\n2 4 1 3\n6 5\n7 0",
                                "O4#\n125",
                                "| 1 | 4 | 2 | 3 |\n| 5 | O | 7 | gap |",
                                "hard: 1 6 # 5 8 2",
                                "21 #\n2 1",
                                "hard: 2 # 3 5 8 1 7 O 6",
                                "2 # #/1 3",
                                "6, gap, 3, 5\n6, gap, 3, 5",
                                "6#8/5O2/173",
                                "213\nO#4",
                                "[[5null], [4, 3], [2, 1]]",
                                "hard: 6 8\n1 3 4\n2 x 5",
                                "3#1\n3#1",
                                "78-6\n4-gap-5\n2-1-3",
                                "| 4 | 5 |\n| #7 |\n| 2 | 6 |\n| 1 | 3 |",
                                "9 2\n9 2\n4 3\n7 @\n6 8\n5 1",
                                "1 # 5 4 7 8",
                                "hard: 6 # 8 6 # 8 3 4 1",
                                "hard: 2 4\n5 # 3",
                                "hard: | 76 | 8 |\n| # | 1 | 5 |\n| 3 | 2 | 4 |",
                                "6 1 3\n7 4 _ 2 5 8",
                                "2x5\n9 4\n6 7 5 8\n1 3\n2 _",
                                "3 2\n1 3 @ 2\n4 5",
                                "50\n4 1\n3 2",
                                "3 2\ngap,5,5\n3,2\n4,1",
                                "3 2\n| 0 | 4 |\n| 5 | 1 |",
                                "4 2\n| 3 | 1 |\n| 6 | 4 |\n| 3 | 1 |\n| 5 | 2 |"}) {
    const std::string result = instances(bad + "\n\n3 2\n| 0 | 1 |\n| 3 | 5 |\n| 4 | 2 |\n");
    CAPTURE(bad);
    CAPTURE(result);
    CHECK(result.starts_with('!'));
    CHECK(result.substr(result.find(" & ") + 3).starts_with("0 1/3 5/4 2"));
  }
  CHECK(read("Puzzle 1\n1, 2\n@\n\nPuzzle 2\n@, 3\n2, 1") ==
        "!line 3, column 1: row 2 has 1 cell where the others have 2; every row must be of one "
        "length & 0 3/2 1");
  all_give("0 1 2/4 5 3", {"2 3\nStart\n# 1 2\n4 5 3", "2 3\nStart\n#12\n453"});
  all_give(sample, {"3#size\n1 2 3#4 5 6\n4 6 8 #\n7 0 5#1 2 3"});
  CHECK(
      instances("2 2\n1\n2 0\n\n2 2\n3 1\n2 0\nGoal\n3 1\n0 2").ends_with(" & 3 1/2 0 > 3 1/0 2"));
  for (const char* text :
       {"1\n0 2\n\n2 0\n1 3", "3#1\n3#1\n\n254\n#13", "1;2\n3;3;gap\n\n2 0\n1 3"}) {
    CAPTURE(text);
    const Texts found = results(BoardReader(TextSource(std::string_view(text))));
    REQUIRE(found.size() == 2);
    CHECK((found[0].starts_with('!') && !found[1].starts_with('!')));
  }
  CHECK(read("425\n#10\n\n345/12#\n\n124\n53#").ends_with("missing & 3 4 5/1 2 0 & 1 2 4/5 3 0"));
  CHECK(read("2 3\n#23\n514\n\n2 3\n43/1#2").starts_with("0 2 3/5 1 4 & !line"));
  all_give("0 7 1/3 5 4/6 8 2 & 7 1 0/5 2 8/4 6 3", {"#71\n354\n682\n71#\n528\n463"});
  CHECK(read("1.\n2\n1 3\n\n2.\n1 2\ngap 3").ends_with("leave them out & 1 2/0 3"));
  CHECK(read("3\n1 2 3 4 6 8 7 0 5\n3\n11 12 13 14 15 6 7 8").starts_with(sample + " & !line"));
  all_give("1 5 4/0 3 2", {"2 3\n154\n#32"});
  all_give("2 0 3/1 4 5/6 7 8", {"2 3\n145\n678"});
  // The second line would be whole if its index were a tile.
  const std::string lines = read("1 8 7 6 5 4 0 3 2 1\n2 1 0 7 5 6 4 8 3 13\n3 2 8 4 3 6 0 5 7 1");
  CHECK(lines.starts_with("8 7 6/5 4 0/3 2 1 & !line 2"));
  CHECK(lines.ends_with(" & 2 8 4/3 6 0/5 7 1"));
}

TEST_CASE("one word among several numbers is a row, and never a title") {
  for (const std::string cut : {"gap 5 6 3", "gap 4 3\ngap 4 3", "4 gap 3\n4 gap 3", "#37254"}) {
    CAPTURE(cut);
    const std::string result = instances(cut + filled("\nGoal:\n$b\n$a"));
    CHECK(result.starts_with("!line "));
    CHECK(result.substr(result.find(" & ") + 3) == sample);  // Without the goal of the first.
  }
  all_give(sample,
           {filled("Puzzle 1/3\n$a"), filled("3 May 2024\n$a"), filled("3 by 3\n$a"),
            filled("Round 10\n$a"), filled("P1\n$a"), filled("Column 1,Column 2,Column 3\n$a"),
            filled("3 #\n$a"), filled(R"({"tiles": [%a], "made": "2024-01-05T12:30:00Z"})"),
            filled("Set 2, board 5 of 12\n$a")});
}

TEST_CASE("a faulty board is one error up to its empty line, and leaves no header and no scrap") {
  for (const std::string bad :
       {"2\n3;1\n_", "_\n1 2", "2 # O/1 3", "3,0\n2,1\n3,0", "1 2\n1 0", "0\n2 4\n3 1",
        "7 7 _\n5 6\n3 4\n2 1", "3 2\n5 4\n@ 1\n@ 1\n2 3", "678\n#51\n#51\n432",
        "1 2 3\n4 5 6\n7 x 7", "| 2 | 3 |\n| 4 | 6 |\n| 2 | 3 |\n| 1 | 5 |", "213\n456\n#877",
        "[5 E; 1 2 3 4]", "[[O, E], [1, 2], [3, 4]]", "9 2 0 4 1 3 7 8 6 5 14 13",
        "1 2 3 0 # 5 6 7 8", "hard: 4_74_7386", "1 2 3 4\n\n5 6 7 8\n\n9 10 11 11"}) {
    CAPTURE(bad);
    const Texts found = results(BoardReader(TextSource(bad + "\n\n2 0\n1 3")));
    REQUIRE(found.size() == 2);
    CHECK(found[0].starts_with("!line "));
    CHECK(found[1] == "2 0/1 3");
  }
  all_give("1 2/0 3 & 2 0/1 3", {"1 2 # 3\n2 0/1 3", "2\n1 2 # 3\n2\n2 # 1 3\n0"});
}

TEST_CASE("a board is found wherever it stands on its line") {
  instances_are(
      sample + " & " + other,
      {"123/468/705 812/043/765", "First try 123/468/705, which is easy\n812/043/765 20",
       "123468705: easy\n812043765: 20", "(a) 123/468/705\n(b) 812/043/765", "a) %a\nb) %b",
       "(easy) %a\n[hard] %b", "%a | %b", "very easy;%a;5\nlevel 2;%b;about 20", "3x3 2\n$a\n$b",
       "201734568: %a\n20240105:\n$b"});
  instances_are(sample + " > " + other,
                {"id;start;goal\n1;%a;%b", "S: %a\nG: %b", "Start\n$a->\n$b",
                 "start(1/2/3/4/6/8/7/0/5).\ngoal(8/1/2/0/4/3/7/6/5)."});
  CHECK(instances(filled(",0,1,2,3,4,5,6,7,8\n0,%a\n1,%b")).ends_with(sample + " & " + other));
  for (const std::string name : {"\"easy; short\"", "\"a,\tb\"", "a\tb", "a&nbsp;b", "a|b",
                                 "spiral 2", "\"a: (b\"", "\"two\nlines\""}) {
    CAPTURE(name);
    CHECK(instances("id,name,start,goal\n1," + name + ",1 2 3 4 6 8 7 0 5,8 1 2 0 4 3 7 6 5") ==
          sample + " > " + other);
  }
  instances_are(sample + " > " + other,
                {"start,goal\n\"[%a]\",\"[[8, 1, 2], [0, 4, 3], [7, 6, 5]]\""});
  instances_are(sample + " > spiral", {"goal;board\nspiral;%a"});
}

TEST_CASE("a blank that looks like punctuation, and a title that looks like a row") {
  all_give(sample, {"1234687-5", "123/468/7-5", "123\n468\n7-5", "--- 1 ---\n" + filled("$a"),
                    "1 2 3/4 6 8/7 # 5 (5 moves)"});
  all_give("1 2 3/4 5 6/7 8 0", {"12345678.", "123\n456\n78.", "123\n456\n78-",
                                 "1 2 3\n4 5 6\n7 8 x (0 moves)", "123456780\nBest = 23\n-1"});
  all_give("1 2/3 0 & 1 2/3 4/5 0", {"Round 4\n1 2\n3 0\nRound 3\n1 2\n3 4\n5 0"});
  all_give("5 4/1 2/3 0", {"Case 1: 5 4\n1 2\n3 0"});
  has_only_errors("easy: 670/2/413", "line 1");
  all_give("0 1 2/3 4 5/6 7 8", {"1. #12345678,", "#12345678 (0 moves)"});
  all_give("3 1/0 5/2 4", {"Level 2\n3 1\n0 5\n2 4", "1\n3 2\n3 1\n0 5\n2 4"});
  has_only_errors("285\n473\n1e6 17 moves", "line");
  has_only_errors("*387/325/614", "line");
  all_give("0 3/2 1", {"easy: 03/21\n0"});
  all_give("2 1/0 3", {"Homework 3\n\n((2 1) (0 3))"});
}

TEST_CASE("nothing that is said of a goal or of the tiles is passed over in silence") {
  instances_are(sample + " > blank-first", {"Goal: blank first\n$a"});
  has_only_errors("Goal: blank in the middle\n$a", "is not blank-last");
  has_only_errors("id,start,goal\n1,123468705,\n2,812043765,", "a board and its goal");
  has_only_errors("$aGoal:\n", "line 4, column 1: no board follows");
  has_only_errors(R"({"tiles": {"1": 0, "2": 1, "3": 2, "0": 3}})", "no board");
  instances_are(sample, {R"({"tiles": [%a], "moves": [1, 2, 3, 4], "solution": [5, 8, 6, 5, 8]})"});
  has_only_errors("easy: 1230", "two readings, a figure and a board");
}

TEST_CASE("an object's keys in any order, and its own shape") {
  instances_are(
      "1 2 3/4 0 5 & 1 2/3 4/0 5",
      {R"([{"width":3,"height":2,"tiles":[1,2,3,4,0,5]},{"tiles":[1,2,3,4,0,5],"height":3,"width":2}])",
       "{\"tiles\": [1,2,3,4,0,5],\n\"size\": {\"rows\": 2, \"cols\": 3}}\n{\"tiles\": "
       "[1,2,3,4,0,5],\n\"shape\": [3, 2]}",
       "- tiles: [1,2,3,4,0,5]\n  w: 3\n  h: 2\n- tiles: [1,2,3,4,0,5]\n  w: 2\n  h: 3"});
  instances_are(sample,
                {R"({"tiles": [%a], "blank": [2, 1], "h": 4, "moves": ["L"], "time": 1.5})"});
  has_only_errors(R"({"width": 4, "height": 2, "tiles": [%a]})", "says 4x2, but there are 9 cells");
  for (const std::string size : {"0", "-3", "2.5"})
    has_only_errors(R"({"tiles": [%a], "width": )" + size + "}", "no size");
  CHECK(instances(filled(R"({"tiles": [%a], "name": "\"caf\u00e9\" [1]: #2"} {"tiles": [%b]})"), {},
                  true) == sample + " (\"caf\u00e9\" [1]: #2) & " + other + " ()");
  CHECK(instances(filled("Level 3 (easy)\nBoard:\n$ahard: 812/043/765"), {}, true) ==
        sample + " (Level 3 (easy)) & " + other + " (hard)");
}

}  // namespace read_labels_test
