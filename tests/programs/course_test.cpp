// The programs of examples/course/, held against the full ones.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "support/shell.hpp"

namespace course_program_test {

using namespace wend_test;

/// The rest of the line that begins with the label.
std::string after(const std::string& text, const std::string& label) {
  for (const std::string& line : lines_of(text)) {
    if (line.starts_with(label)) return line.substr(label.size());
  }
  return "no " + label;
}

TEST_CASE("each is one short file on public headers") {
  for (const std::string name : {"showme", "solver", "mover"}) {
    const std::string source = read_file(WEND_SOURCE_DIR "/examples/course/" + name + ".cpp");
    CHECK(contains(source, "int main("));
    CHECK(lines_of(source).size() <= 80);
    CHECK_FALSE(contains(source, "support/"));
  }
}

TEST_CASE("the solver and ShowMe print what the full programs print") {
  const Shell sh;
  for (const std::string size : {"1", "4x1", "2", "3x2", "3", "4", "7x5"}) {
    INFO(size);
    const auto full =
        sh("wend-solve --strategy bfs --json --jumble 9 --seed 4 --size " + size).object();
    write_file(sh / "board", full["board"]);
    const Ran jumbled = sh("course-solver --jumble 9 " + size + " 4");
    CHECK(jumbled.code == 0);
    CHECK(after(jumbled.out, "Moves: ") == full["moves"].get<std::string>());
    CHECK(after(jumbled.out, "Placed: ") == full["enqueued"].dump());
    CHECK(after(jumbled.out, "Removed: ") == full["dequeued"].dump());
    CHECK(sh("course-solver board").out == jumbled.out);
    const std::string arguments = "showme board " + full["moves"].dump();
    CHECK(sh("course-" + arguments).out == sh("wend-" + arguments).out);
  }
}

TEST_CASE("the mover takes wend-walk's walk where it cannot get stuck") {
  const Shell sh;
  write_file(sh / "board", "4 1 2/5 0 3");
  for (const std::string length : {"0", "1"}) {
    const auto full = sh("wend-walk board --moves --json --seed 5 --tabu " + length).object();
    CHECK(after(sh("course-mover board " + length + " 5").out, "Moves: ") ==
          full["moves"].get<std::string>());
  }
}

TEST_CASE("the mover keeps off its N recent boards, and forgets when it is stuck") {
  const Shell sh;
  write_file(sh / "board", "4 5 0/1 2 3");
  // On 3x2 the shortest loop has 12 moves, so with N at 12 a board returns early only when stuck.
  std::size_t times_stuck = 0;
  for (const std::string seed : {"1", "2", "3", "4"}) {
    const Ran ran = sh("course-mover board 12 " + seed);
    write_file(sh / "moves", after(ran.out, "Moves: "));
    const auto lines = lines_of(sh("wend-showme board @moves").out);
    std::vector<std::string> boards;
    std::size_t early_returns = 0;
    for (std::size_t i = 1; i < lines.size(); i += 3) {
      const auto recent = boards.end() - std::min<std::ptrdiff_t>(std::ssize(boards), 13);
      if (std::find(recent, boards.end(), lines[i] + lines[i + 1]) != boards.end()) ++early_returns;
      boards.push_back(lines[i] + lines[i + 1]);
    }
    CHECK(boards.back() == "1 2 34 5 0");
    CHECK(std::to_string(early_returns) == after(ran.out, "Stuck: "));
    times_stuck += early_returns;
  }
  CHECK(times_stuck > 0);
  CHECK(sh("course-mover board 1 1 3").code == 3);
}

TEST_CASE("the goal in the file is the goal") {
  const Shell sh;
  for (const std::string goal : {"Goal: blank-first", "Goal: 0 1/2 3"}) {
    write_file(sh / "board", "Start: 1 0/2 3\n" + goal);
    CHECK(after(sh("course-solver board").out, "Moves: ") == "R");
    CHECK(sh("course-mover board").code == 0);
    CHECK(sh("course-showme board 1").out == sh("wend-showme board R").out);
  }
}

TEST_CASE("bad input gets its cause") {
  const Shell sh;
  write_file(sh / "twice", "1 2 3\n4 4 8\n7 0 5\n");
  write_file(sh / "good", "1 2 3\n4 6 8\n7 0 5\n");
  write_file(sh / "odd", "2 1\n3 0\n");
  for (const std::string name : {"showme", "solver", "mover"}) {
    const std::string moves = name == "showme" ? " L" : "";
    check_failure(sh("course-" + name), 2, {"usage"});
    check_failure(sh("course-" + name + " missing" + moves), 2, {"cannot read missing"});
    check_failure(sh("course-" + name + " twice" + moves), 2, {"twice, line 2", "tile 4"});
    if (moves.empty()) CHECK(sh("course-" + name + " odd").code == 1);
  }
  check_failure(sh("course-showme good LL"), 2, {"move 2, L, is illegal"});
  check_failure(sh("course-solver --jumble -1 3"), 2, {"not a whole number"});
}

TEST_CASE("each command of the course prints what its page shows") {
  const Shell sh;
  sh("ln -s '" WEND_SOURCE_DIR "/examples' examples");
  std::string shown;
  std::string printed;
  bool is_console = false;
  for (const std::string& line : lines_of(read_file(WEND_SOURCE_DIR "/docs/course.md"))) {
    if (line.starts_with("```")) {
      is_console = line == "```console";
      CHECK(std::exchange(printed, {}) == std::exchange(shown, {}));
    } else if (is_console && line.starts_with("$ ")) {
      printed += sh(line.substr(2)).out;
    } else if (is_console) {
      shown += line + '\n';
    }
  }
  CHECK(contains(read_file(sh / "class.txt"), "Ann"));
}

}  // namespace course_program_test
