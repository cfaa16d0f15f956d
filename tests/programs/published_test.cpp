// Published boards with known answers. These run when WEND_DATA_DIR names their folder.
#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "support/shell.hpp"
#include "support/tiles_reference.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/io/read_moves.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/play.hpp"

namespace published_test {

using namespace wend_test;
using namespace wend::tiles;

TEST_CASE("Korf's 100 have their published lengths" * doctest::skip(data_folder().empty())) {
  const Shell sh;
  const std::string path = data_folder() + "/korf100.txt";
  const auto answers = sh("wend-solve --goal blank-first --json '" + path + "'").objects();
  std::size_t count = 0;
  for (const std::string& line : lines_of(read_file(path))) {
    if (line.starts_with('#')) continue;
    const auto& answer = answers.at(count++);
    const auto moves = parse_moves(answer["moves"].get<std::string>());
    CHECK(reaches(parse_board(line), moves, Goal::blank_first().board({4, 4})));
    CHECK(moves.size() == std::stoul(line.substr(line.find("optimal=") + 8)));
    CHECK(answer["optimal"] == true);
  }
  CHECK(count == 100);
}

void check_folder(const std::string& name, const std::string& goal) {
  const Shell sh;
  const std::string folder = data_folder() + '/' + name + '/';
  const auto rows = lines_of(read_file(folder + "expected.tsv"));
  REQUIRE(rows.size() > 10);
  for (const std::string& row : rows) {
    const std::string file = folder + row.substr(0, row.find('\t'));
    const std::string expected = row.substr(row.find('\t') + 1);
    const bool is_length = !expected.ends_with("solvable");
    std::string script = "wend-solve --json --goal " + goal;
    script.append(" '").append(file).append(is_length ? "' --optimal" : "' --strategy instant");
    const auto answer = sh(script).object();
    INFO(row);
    CHECK(answer["status"] == (expected == "unsolvable" ? "unsolvable" : "solved"));
    if (is_length) CHECK(answer["length"] == std::stoi(expected));
    if (expected == "unsolvable") continue;
    const Board<> board = parse_board(read_file(file));
    CHECK(reaches(board, parse_moves(answer["moves"].get<std::string>()),
                  parse_goal(goal).board(board.shape())));
  }
}

TEST_CASE("the courses' files give their expected answers" * doctest::skip(data_folder().empty())) {
  check_folder("princeton", "blank-last");
  check_folder("school42", "spiral");
}

}  // namespace published_test
