// The HTML page in a real browser. browser_driver.js does the clicking.
#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/pictures/html_page.hpp"

namespace browser_test {

using wend::tiles::Board;
using wend::tiles::Goal;
using wend::tiles::Move;
using Report = std::map<std::string, std::string>;

// NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): one thread, our own command
bool shell(const std::string& command) { return std::system(command.c_str()) == 0; }

std::string read(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Report run_in_chromium(std::string html, const std::string& fragment) {
  const std::string driver = read(WEND_SOURCE_DIR "/tests/tiles/pictures/browser_driver.js");
  html.insert(html.find("<script>"), "<script>" + driver + "</script>");
  const auto folder =
      std::filesystem::temp_directory_path() / ("wend-page-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "page.html") << html;
  shell("cd '" + folder.string() + "' && chromium --headless --disable-gpu --disable-quic " +
        "--no-first-run --disable-background-networking --disable-component-update " +
        "--disable-sync '--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile " +
        (geteuid() == 0 ? "--no-sandbox " : "") + "--window-size=900,900 --dump-dom " +
        "\"file://$PWD/page.html#" + fragment + "\" >dom 2>log");
  const std::string dom = read(folder / "dom");
  const std::string log = read(folder / "log");
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);

  REQUIRE_MESSAGE(dom.find("report=") != std::string::npos, log);
  std::stringstream lines;
  for (std::size_t at = dom.find("report=") + 7; dom.at(at) != ';'; at += 2) {
    lines.put(static_cast<char>(std::stoi(dom.substr(at, 2), nullptr, 16)));
  }
  Report report;
  for (std::string line; std::getline(lines, line);) {
    report[line.substr(0, line.find(": "))] = line.substr(line.find(": ") + 2);
  }
  return report;
}

struct Solved {
  Solved(wend::tiles::Shape shape, const Goal& wanted) : goal(wanted.board(shape)) {
    wend::Random random(1);
    start = wend::tiles::random_board(goal, random);
    moves =
        wend::solve(wend::tiles::Puzzle<>(shape, wanted), start, wend::tiles::Instant{}).actions;
  }

  /// How many of the cells seen do not have the colour of the tile that is there after `made`.
  [[nodiscard]] int wrong_cells(const std::string& seen, std::size_t made, int stride = 1) const {
    Board<> board = start;
    for (const Move move : std::span(moves).first(made)) board.move(move);
    const std::vector<int> homes = wend::detail::cells_by_tile(goal);
    std::istringstream numbers(seen);
    int wrong = 0;
    for (int cell = 0; cell < board.cells(); cell += stride) {
      std::array<int, 4> pixel{-9, -9, -9, -9};
      for (int& channel : pixel) numbers >> channel;
      const auto colour =
          wend::detail::home_colour(board.shape(), homes[static_cast<std::size_t>(board[cell])]);
      const bool same = std::equal(colour.begin(), colour.end(), pixel.begin(),
                                   [](int a, int b) { return std::abs(a - b) <= 1; });
      wrong += static_cast<int>(board[cell] == 0 ? pixel[3] != 0 : !same);
    }
    return wrong;
  }

  Board<> goal;
  Board<> start;
  std::vector<Move> moves;
};

TEST_CASE("The page plays, steps and scrubs in Chromium" *
          doctest::skip(!shell("command -v chromium >/dev/null"))) {
  const Solved small({4, 3}, Goal::spiral());
  const Solved large({100, 100}, Goal::blank_last());
  REQUIRE(large.moves.size() > 1'234'567);
  const std::string name = "</title></option><script>x()</script> <!-- \"a\" &lt; caf\xc3\xa9";
  wend::tiles::HtmlPage page(name, wend::tiles::MovesOf::blank);
  page.add(small.start, small.moves, small.goal, name);
  page.add(large.start, large.moves, large.goal, "large");
  Report seen = run_in_chromium(page.html(), "move=7");

  CHECK(seen["error"] == "");
  for (const char* place : {"title", "heading", "caption"}) CHECK(seen[place] == name);
  const std::size_t length = small.moves.size();
  const auto at = [&](std::size_t move) {
    return "Move " + std::to_string(move) + " of " + std::to_string(length);
  };
  CHECK(seen["address"] == at(7));
  CHECK(seen["home"] == at(0));
  CHECK(seen["right"] == at(1));
  CHECK(seen["shift right, left"] == at(10));
  CHECK(seen["letter"] == to_string(inverse(small.moves[9])));
  CHECK(seen["next, next, back"] == at(11));
  CHECK(seen["playing"] == at(4));
  CHECK(seen["button"] == "Pause");
  CHECK(seen["paused"] == at(5));
  CHECK(seen["faster"] == at(13));
  CHECK(seen["fastest"] == at(length) + ": solved");
  CHECK(seen["again"] == at(1));
  CHECK(seen["large end"].ends_with(": solved"));

  CHECK(small.wrong_cells(seen["start"], 0) == 0);
  CHECK(small.wrong_cells(seen["tenth"], 10) == 0);
  CHECK(small.wrong_cells(seen["end"], length) == 0);
  CHECK(seen["pictures of one move"] == "4");
  for (const std::size_t move : {1'000'000U, 999'999U, 80'001U, 1'234'567U}) {
    // The ring around the blank hides a few cells.
    CHECK(large.wrong_cells(seen["large " + std::to_string(move)], move, 7) <= 4);
  }
}

TEST_CASE("The menu, the keys, a walk and a phone in Chromium" *
          doctest::skip(!shell("command -v chromium >/dev/null"))) {
  const Board<> start({3, 2}, std::vector{1, 2, 3, 0, 4, 5});
  const std::vector moves{Move::left, Move::left};
  const std::vector<wend::tiles::ReplayStep> walk{
      {Move::left}, {Move::down, "stuck \"<'"}, {std::nullopt, "restarted"}, {Move::left}};
  wend::tiles::HtmlPage page("Six entries");
  page.add(start, moves, {}, "solved");
  page.add(Board<>({3, 2}, std::vector{2, 1, 3, 0, 4, 5}), {}, {}, "unsolvable");
  page.add_message("invalid");
  page.add(start, std::span(moves).first(1), {}, "short");
  page.add_steps(start, walk, {}, "walk");
  page.add(Board<>({2, 8}), {}, {}, "tall");
  Report seen = run_in_chromium(page.html(), "board=2");

  CHECK(seen["error"] == "");
  CHECK(seen["opened"] == "unsolvable");
  CHECK(seen["invalid"] == "invalid, hidden");
  CHECK(seen["missed"] == "Move 1 of 1: not the goal");
  CHECK(seen["address"] == "#board=4");
  CHECK(seen["after back"] == "short, short");
  for (const std::string control : {"#menu", "#speed", "#scrub"}) {
    CHECK(seen["keys " + control] == "0 Pause Play");
    CHECK(seen["keys " + control + "#first"] == "0 Pause Play");
    CHECK(seen["step " + control] == "Move 1 of 2");
  }
  CHECK(seen["label"] == "A board of 3 columns and 2 rows. Row 1: 1, 2, 3. Row 2: 4, blank, 5.");
  CHECK(seen["spoken"] == "Move 1 of 2. " + seen["label"]);

  CHECK(seen["first note"] == "Move 2 of 3: stuck \"<'");
  CHECK(seen["board at first note"].ends_with("1, blank, 3. Row 2: 4, 2, 5."));
  CHECK(seen["second note"] == "Move 2 of 3: restarted");
  CHECK(seen["board at second note"].ends_with("1, 2, 3. Row 2: blank, 4, 5."));
  CHECK(seen["board before restart"] == seen["board at first note"]);
  for (const char* phone : {"phone 320", "phone 568"})
    CHECK(seen[phone] == "buttons 44, inside true, stays true, numbers 15");
}

}  // namespace browser_test
