// Every flag of every program, used as a script written against version 1.0 uses it.
// Add to this file; a change to what it has is a break for such scripts.
#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "support/shell.hpp"

namespace flag_promises {

using namespace wend_test;

struct Use {
  std::string arguments;
  std::string shows;  ///< On a terminal, which has both streams.
  int code = 0;
};

/// Also fails for a flag that the program's help lists and that none of the uses has.
void check_uses(const std::string& program, std::vector<Use> uses) {
  const Shell sh;
  write_file(sh / "board", "1 2 3/4 6 8/7 0 5\n");
  write_file(sh / "moves", "LD\n");
  uses.push_back({"--version", program + " 1."});
  uses.push_back({"--help", "Examples:"});
  std::string all;
  for (const Use& use : uses) {
    const Ran ran = sh.on_terminal("WEND_CACHE_DIR=cache " + program + ' ' + use.arguments, "");
    INFO(program, " ", use.arguments, "\n", ran.out);
    CHECK(ran.code == use.code);
    CHECK(contains(ran.out, use.shows));
    all += use.arguments + ' ';
  }
  for (const std::string& line : lines_of(sh(program + " --help").out)) {
    const std::size_t from = line.find_first_not_of(' ');
    if (from > 10 || line.compare(from, 2, "--") != 0) continue;
    const std::string flag = line.substr(from, line.find(' ', from) - from);
    CHECK_MESSAGE(contains(all, flag + ' '), flag);
  }
}

TEST_CASE("wend-solve") {
  std::vector<Use> uses{
      {"board --json",
       R"({"status":"solved","moves":"LDRUL","length":5,"optimal":true,"lower_bound":5,)"
       R"("strategy":"bfs","enqueued":48,"dequeued":27,"expanded":27,"generated":47,"seconds":)"},
      {"- --json < board", R"("setup_seconds":0)"},
      {"board --moves-of blank --goal blank-last", "RULDR"},
      {"'1 2 0 3' --size 2x2 --goal '1 2/3 0' --moves-of tile", "Moves:  L"},
      {"'1 0/2 3' --goal blank-first", "Moves:  R"},
      {"board --goal spiral", "unsolvable", 1},
      {"'0 1 2/' --runs", "L2"},
      {"--size 2 --jumble 3 --seed 1 --json", R"("seed":1)"},
      {"board --strategy beam --beam-width 5 --threads 1", "LDRUL"},
      {"board --node-limit 1 --json", R"("stopped_by":"node_limit")", 3},
      {"board --time-limit 0 --json", R"("status":"time_limit")", 3},
      {"board --memory-limit 1K --json", R"("status":"memory_limit")", 3},
      {"nothing.txt --json", R"({"status":"invalid","error":)", 2},
      {"board --optimal --checkpoint saved --checkpoint-interval 1 && cat saved",
       "wend checkpoint"},
      {"board --show", "L==>"},
      {"board --queue --queue-steps 1", "Queue: #2 #3 #4"},
      {"'1 2 3/4 6 8/7 0 5' '1 2 3/4 6 8/7 5 0' --pairs", "Moves:  L\r"},
      {"board --all", "Solutions: 1"},
      {"board --device cpu --gpu-memory 1G", "LDRUL"},
      {"board --csv", "index,title,strategy,heuristic,status,length,"},
      {"board --animate --speed 1000", "Move 5 of 5"},
      {"board --html page && head -1 page", "<!DOCTYPE html>"},
      {"board --tree tree --tree-levels 1 && cat tree", "digraph"}};
  for (const std::string name :
       {"bfs", "bfs-tree", "bidirectional", "astar", "idastar", "instant", "anytime"}) {
    uses.push_back({"board --strategy " + name, "Search: " + name});
  }
  for (const std::string choice : {"--strategy auto", "--heuristic auto", "--heuristic manhattan",
                                   "--heuristic linear-conflict", "--heuristic tables",
                                   "--tables auto", "--tables small", "--tables large"}) {
    uses.push_back({"'4 1 2/5 0 3' --strategy idastar " + choice, "RDLLU"});
  }
  for (const std::string name : {"dfs", "iddfs", "greedy", "dijkstra"}) {
    uses.push_back({"'1 2/0 3' --strategy " + name, "Search: " + name});
  }
  for (const std::string shows :
       {R"("index":1,"heuristic":null,"peak_bytes":)", R"("heuristic":"misplaced")",
        R"("title":"easy","solution_count":1,"solutions":["L"])"}) {
    uses.push_back(
        {"'easy: 1 2/0 3' --strategy bfs,astar --heuristic misplaced,manhattan --all --json",
         shows});
  }
  check_uses("wend-solve", uses);
}

TEST_CASE("wend-showme") {
  check_uses(
      "wend-showme",
      {{"board LD", "OriginalBoard Moves LD"},
       {"board @moves --json", R"({"board":"1 2 3/4 6 0/7 5 8","length":2,"is_goal":false})"},
       {"board - --last < moves", "not the goal"},
       {"'1 0 2 3' L --size 2 --goal blank-first --moves-of blank --last", "is the goal"},
       {"board U", "illegal", 2},
       {"'1 0 2 3\n0 1 2 3' R --pairs --last", "is the goal"},
       {"board LDUDRUL --review --optimal --threads 1", "Wasted: move 3, U"},
       {"board L --review --time-limit 9 --node-limit 999 --memory-limit 1G", "Best:   5 moves"},
       {"board @moves --review --each --csv", "line,title,board,length,is_goal,best_length,"},
       {"board LL --review --json",
        R"("best_length":5,"best_is_optimal":true,"first_wasted_move":null)", 2},
       {"board LL --review --json", R"("waste_is_known":true)", 2},
       {"board LL --json", R"("illegal_move":2,"error":)", 2},
       {"board 'Ann: L' --review --each --json", R"({"line":1,"title":"Ann",)"},
       {"board L --animate --speed 1000", "Move 1 of 1"},
       {"board L --html page && head -1 page", "<!DOCTYPE html>"}});
}

TEST_CASE("wend-walk") {
  // In a single line, a walk that never turns back has no choice.
  const std::string line = "'0 1 2/' --seed 1 ";
  std::vector<Use> uses{
      {line + "--tabu 1 --trials 2 --threads 1 --json",
       R"("trials":2,"solved":2,"stuck":0,"out_of_steps":0,"mean_steps":2.0)"},
      {line + "--moves --moves-of blank", "RR"},
      {line + "--tabu 0 --erase-loops", "(2): LL"},
      {line + "--max-steps 1", "Out of steps", 3},
      {line + "--node-limit 1 --memory-limit 1G", "Out of steps", 3},
      {line + "--time-limit 0", "time limit", 3},
      {line + "--sweep 1-2 --csv", "tabu,trials,solved,stuck,out_of_steps,mean_steps,"},
      {line + "--trials 2 --each --csv", "1,2,2,0,solved"},
      {line + "--drift --csv", "1,2,1,0.000"},
      {"--size 2 --jumble 0 --goal spiral --json", R"("median_steps":0.0,"total_steps":0)"},
      {"'0 1 2/' '1 0 2/' --pairs --moves", "(1): L"},
      {line + "--on-stuck forget,backtrack --csv", "backtrack"},
      {line + "--show --watch-steps 1", "Step 1: L"},
      {line + "--animate --speed 1000", "Step 2: L"},
      {line + "--html page && head -1 page", "<!DOCTYPE html>"},
      {"--size 3 --states", "181440"},
      {"--size 2 --layers --csv", "6,1,12"}};
  for (const std::string rule : {"stop", "forget", "backtrack", "restart"}) {
    uses.push_back({line + "--json --on-stuck " + rule, R"("on_stuck":")" + rule});
  }
  check_uses("wend-walk", uses);
}

TEST_CASE("wend-jumble") {
  check_uses("wend-jumble",
             {{"--size 3 --seed 1 --count 2",
               "2 5 8/7 6 4/0 1 3\r\n5 2 0/7 6 8/4 3 1"},  // A seed's boards never change.
              {"--size 4x2 --seed 1 --moves 50", "5 3 0 6/2 1 7 4"},
              {"--size 4x2 --seed 1 --jumble 50", "5 3 0 6/2 1 7 4"},
              {"--size 2 --moves 0 --goal spiral --rows", "1 2\r\n0 3"},
              {"--size 3 --seed 1 --moves 5 --show-moves --moves-of tile", "# Moves: DDRRU"},
              {"--size 2 --moves 0 --json", R"({"width":2,"height":2,"tiles":[1,2,3,0]})"}});
}

TEST_CASE("wend-tables") {
  check_uses("wend-tables",
             {{"build --size 3 --tables small --goal spiral --threads 1 --memory-limit 1G", "6-2"},
              {"build --size 2 --all-partitions", "2x2"},
              {"list --json", R"("fault":"")"},
              {"verify", "sound"},
              {"clear --json", R"({"freed_bytes":)"}});
}

}  // namespace flag_promises
