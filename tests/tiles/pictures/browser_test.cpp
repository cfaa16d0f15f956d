// The HTML page in Chromium and in Firefox. browser_driver.js does the clicking.
#include <doctest/doctest.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "support/shell.hpp"
#include "wend/core/solve.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/large/instant.hpp"
#include "wend/tiles/pictures/html_page.hpp"

namespace browser_test {

using wend::tiles::Board;
using wend::tiles::Goal;
using wend::tiles::Move;
using Report = std::map<std::string, std::string>;

using wend_test::contains;
using wend_test::Shell;

std::vector<std::string> installed_browsers() {
  std::vector<std::string> found;
  for (const std::string name : {"chromium", "firefox-esr"}) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): one thread, our own command
    if (std::system(("command -v " + name + " >/dev/null").c_str()) == 0) found.push_back(name);
  }
  return found;
}

const std::vector<std::string> browsers = installed_browsers();

/// The command that opens an address and prints the report, with the network shut off.
std::string command_of(const std::string& browser, const Shell& sh) {
  if (browser == "chromium") {
    return std::string("chromium --headless --disable-gpu --disable-quic --no-first-run ") +
           "--disable-background-networking --disable-component-update --disable-sync " +
           "'--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=profile " +
           (geteuid() == 0 ? "--no-sandbox " : "") + "--window-size=900,900 --dump-dom ";
  }
  wend_test::write_file(sh / "user.js", R"(user_pref("browser.dom.window.dump.enabled", true);
                                           user_pref("network.dns.disabled", true);
                                           user_pref("network.proxy.type", 0);)");
  return "HOME=$PWD firefox-esr --headless --offline --no-remote --profile . "
         "--window-size=900,900 --screenshot \"$PWD/shot.png\" ";
}

/// `scene` names what the driver does.
Report run_in(const std::string& browser, std::string html, const std::string& scene,
              const std::string& fragment) {
  const std::string driver =
      wend_test::read_file(WEND_SOURCE_DIR "/tests/tiles/pictures/browser_driver.js");
  html.insert(html.find("<script>"),
              "<script>const scene = '" + scene + "';</script><script>" + driver + "</script>");
  const Shell sh;
  wend_test::write_file(sh / "page.html", html);
  const wend_test::Ran ran =
      sh(command_of(browser, sh) + "\"file://$PWD/page.html#" + fragment + '"');
  const std::string& dom = ran.out;

  REQUIRE_MESSAGE(contains(dom, "report="), ran.err);
  std::stringstream lines;
  for (std::size_t at = dom.find("report=") + 7; dom.at(at) != ';'; at += 2) {
    lines.put(static_cast<char>(std::stoi(dom.substr(at, 2), nullptr, 16)));
  }
  Report report;
  for (std::string line; std::getline(lines, line);) {
    report[line.substr(0, line.find(": "))] = line.substr(line.find(": ") + 2);
  }
  CHECK(report["error"] == "");
  return report;
}

/// Gives `check` what each browser saw.
void in_browsers(const std::string& html, const std::string& scene, const std::string& fragment,
                 const std::function<void(Report&)>& check) {
  for (const std::string& browser : browsers) {
    INFO(browser);
    Report seen = run_in(browser, html, scene, fragment);
    check(seen);
  }
}

void check_small_windows(Report& seen) {
  for (const std::string size : {"320x568", "568x320", "568x270", "640x323", "427x216"}) {
    CHECK_MESSAGE(seen["faults " + size] == "none", size);
  }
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
          wend::tiles::home_colour(board.shape(), homes[static_cast<std::size_t>(board[cell])]);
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

TEST_CASE("The page plays, steps and scrubs" * doctest::skip(browsers.empty())) {
  const Solved small({4, 3}, Goal::spiral());
  const Solved large({100, 100}, Goal::blank_last());
  REQUIRE(large.moves.size() > 1'234'567);
  const std::string name = "</title></option><script>x()</script> <!-- \"a\" &lt; caf\xc3\xa9";
  wend::tiles::HtmlPage page(name, wend::tiles::MovesOf::blank);
  page.add(small.start, small.moves, small.goal, name);
  page.add(large.start, large.moves, large.goal, "large");
  in_browsers(page.html(), "play", "move=7", [&](Report& seen) {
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
    CHECK(seen["before step forward"] == at(2));
    CHECK(seen["step forward in play"] == at(3));
    CHECK(seen["before step back"] == at(2));
    CHECK(seen["step back in play"] == at(1));
    CHECK(seen["speed of another board"] == "4 moves/s");
    CHECK(seen["large end"].ends_with(": solved"));

    CHECK(small.wrong_cells(seen["start"], 0) == 0);
    CHECK(small.wrong_cells(seen["tenth"], 10) == 0);
    CHECK(small.wrong_cells(seen["end"], length) == 0);
    CHECK(seen["pictures of one move"] == "4");
    for (const std::size_t move : {1'000'000U, 999'999U, 80'001U, 1'234'567U}) {
      // The ring around the blank hides a few cells.
      CHECK(large.wrong_cells(seen["large " + std::to_string(move)], move, 7) <= 4);
    }
  });
}

TEST_CASE("The page's menu, keys and notes" * doctest::skip(browsers.empty())) {
  const Board<> start({3, 2}, std::vector{1, 2, 3, 0, 4, 5});
  const std::vector moves{Move::left, Move::left};
  const std::vector<wend::tiles::ReplayStep> walk{
      {Move::left}, {Move::down, "stuck \"<'\n\\n"}, {std::nullopt, "restarted"}, {Move::left}};
  wend::tiles::HtmlPage page("Six entries");
  page.add(start, moves, {}, "solved");
  page.add(Board<>({3, 2}, std::vector{2, 1, 3, 0, 4, 5}), {}, {}, "unsolvable");
  page.add_message("invalid\n'><b>&amp;");
  page.add(start, std::span(moves).first(1), {}, "short");
  page.add_steps(start, walk, {}, "walk");
  page.add(Board<>({2, 8}), {}, {}, "tall");
  in_browsers(page.html(), "menu", "board=2", [](Report& seen) {
    CHECK(seen["opened"] == "unsolvable");
    CHECK(seen["invalid"] == "invalid | '><b>&amp;, false");
    CHECK(seen["missed"] == "Move 1 of 1: not the goal");
    CHECK(seen["address"] == "#board=4");
    CHECK(seen["after back"] == "short, short");
    for (const std::string control : {"#menu", "#scrub"}) {
      CHECK(seen["keys " + control] == "0 Pause Play");
      CHECK(seen["keys " + control + "#first"] == "0 Pause Play");
      CHECK(seen["step " + control] == "Move 1 of 2");
    }
    CHECK(seen["label"] == "A board of 3 columns and 2 rows. Row 1: 1, 2, 3. Row 2: 4, blank, 5.");
    CHECK(seen["spoken"] == "Move 1 of 2. " + seen["label"]);
    CHECK(seen["arrows on the speed"] == "Move 1 of 2");
    CHECK(seen["speed after arrows"] == "8 moves/s");

    CHECK(seen["first note"] == "Move 2 of 3; stuck \"<' | \\n");
    CHECK(seen["board at first note"].ends_with("1, blank, 3. Row 2: 4, 2, 5."));
    CHECK(seen["second note"] == "Move 2 of 3; restarted");
    CHECK(seen["board at second note"].ends_with("1, 2, 3. Row 2: blank, 4, 5."));
    CHECK(seen["board before restart"] == seen["board at first note"]);
    CHECK(seen["address of move 2"] == seen["first note"]);
    CHECK(seen["address of move 3"] == "Move 3 of 3: not the goal; ");
    check_small_windows(seen);
    for (const std::string phone : {"320x568", "568x320"}) CHECK(seen["numbers " + phone] == "15");
  });
}

TEST_CASE("A walk's dead ends can be found, and say why" * doctest::skip(browsers.empty())) {
  const Shell sh;
  const std::string walk = "wend-walk 123468705 --tabu 1000 --seed 1 --max-steps 5000 --on-stuck ";
  // The terminal's account of the same walk, which is first stuck at step 585.
  const std::vector<std::string> stopped = wend_test::lines_of(sh(walk + "stop").out);
  REQUIRE((stopped.size() == 6 && stopped[0].starts_with("Stuck after 585 steps")));
  const std::string dead_end =
      "Move 585 of 5,000; stuck: every move is tabu | " + stopped[4] + " | " + stopped[5];
  std::vector<std::string> marks;
  std::string last_note;
  for (const std::string& line :
       wend_test::lines_of(sh(walk + "backtrack --show --watch-steps 5000 --html page").out)) {
    if (!line.starts_with("Step ")) continue;
    const std::string note = line.substr(line.find(':') + 3);
    if (!note.empty() && note != last_note) marks.push_back(line.substr(5, line.find(':') - 5));
    last_note = note;
  }
  REQUIRE(marks.size() >= 4);
  const std::string onwards = marks[0] + ',' + marks[1] + ',' + marks[2] + ',' + marks[3];
  const std::string back = marks[2] + ',' + marks[1] + ',' + marks[0] + ',' + marks[0];

  in_browsers(wend_test::read_file(sh / "page"), "walk", "move=585", [&](Report& seen) {
    CHECK(seen["opened"] == dead_end);
    CHECK(contains(seen["hint"], "N, P"));
    for (const std::string way : {"button", "key false", "key true"}) {
      CHECK(seen["next by " + way] == onwards);
      CHECK(seen["previous by " + way] == back);
    }
    CHECK(seen["no earlier mark"] == "true");
    CHECK(std::abs(std::stoi(seen["first tick"]) - 585) < 20);
    CHECK(seen["tapped"] == dead_end);
    check_small_windows(seen);
  });
}

TEST_CASE("A board with no solution has its title, the reason and the goal" *
          doctest::skip(browsers.empty())) {
  const Shell sh;
  wend_test::write_file(sh / "boards",
                        "Easy\n1 2 3\n4 6 8\n7 0 5\n\nSwapped\n2 1 3\n4 5 6\n7 8 0\n\n"
                        "Mistyped\n1 2 3\n4 4 8\n7 0 5\n\nHard\n7 2 5\n8 1 0\n6 3 4\n");
  sh("wend-solve boards --node-limit 100 --html page");
  // Other programs' entries join the menu, since a browser is slow to start.
  std::string html = wend_test::read_file(sh / "page");
  for (const std::string command :
       {"wend-showme 123468705 LDUU",
        "wend-walk 123468705 --tabu 1000 --on-stuck restart --seed 1"}) {
    sh(command + " --html other");
    const std::string other = wend_test::read_file(sh / "other");
    const std::size_t entry = other.find("<option");
    html.insert(html.find("</select>"), other, entry, other.find("</select>") - entry);
  }
  in_browsers(html, "file", "board=6&move=15041", [](Report& seen) {
    CHECK(seen["opened"].starts_with("Move 15,041 of 20,000; stuck"));
    const std::string goal = "with the blank last: 1 2 3/4 5 6/7 8 0.";
    CHECK(seen["caption 1"] == "1. Easy: 5 moves, proved shortest");
    CHECK(seen["entry 2"] == "2. Swapped: unsolvable");
    CHECK(contains(seen["caption 2"], "No moves lead from this board to the goal: its parity"));
    CHECK(seen["caption 2"].ends_with(goal));
    CHECK(seen["entry 3"] == "3. Mistyped: invalid");
    CHECK(contains(seen["caption 3"], "tile 4"));
    CHECK(seen["entry 4"] == "4. Hard: no solution found");
    CHECK(contains(seen["caption 4"], "Stopped at the node limit of 100"));
    CHECK(seen["caption 4"].ends_with(goal));
    CHECK(contains(seen["caption 5"], "Move 4, U, is illegal: the blank is in the bottom row"));
    CHECK(seen["caption 5"].ends_with(goal));
    for (const std::string entry : {"1", "5"}) CHECK(seen["plays " + entry] == "true");
    for (const std::string entry : {"2", "3", "4"}) CHECK(seen["plays " + entry] == "false");
    check_small_windows(seen);
  });
}

}  // namespace browser_test
