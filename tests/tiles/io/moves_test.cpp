#include "wend/tiles/io/read_moves.hpp"
#include "wend/tiles/io/write.hpp"
#include "wend/tiles/play.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "wend/core/random.hpp"

namespace moves_test {

using namespace wend::tiles;
using doctest::Contains;

TEST_CASE("every way to write moves") {
  for (const char* text :
       {"LDRUL",
        "ldrul",
        "L D R U L",
        "L,D,R,U,L\r\n",
        "left down right up left",
        "LD\nRU # two\nL",
        "['Left', 'Down', 'Right', 'Up', 'Left']",
        "L -> D -> R -> U -> L",
        "L1D1RUL",
        "LeftDownRUL",
        "\u2190\u2193\u2192\u2191\u2190",
        "\xEF\xBB\xBFL-D-R-U-L.",
        "1. left\n2) down\n3: RUL",
        "Answer: LDRUL",
        "5\nleft\ndown\nRUL",
        "5 moves: LDRUL",
        "Moves: 5\nLDRUL",
        "Solution:\nStep 1: L\nStep 2: D\nStep 3: R\nStep 4: U\nStep 5: L",
        "1 L 2 D 3 R 4 U 5 L",

        "1. L 2. D 3. R 4. U 5. L",
        "LDRUL (5 moves)",
        "Action: L\nAction: D\nAction: R\nAction: U\nAction: L",

        "Title: up\nMoves: LDRUL\nSolutions: 2\n  LDRUL\n  UULDR",
        "Moves: LDRUL\nLength: 5\n1 2 3\nL==>\n",
        "Moves: 5\nSolution:\nLDR\nUL",
        "Solved after 5 steps\nMoves (5): LDRUL",
        R"({"status":"solved","moves":"LDRUL","length":5})",
        R"({"moves": ["left", "down", "right", "up", "left"], "optimal": true})"}) {
    CAPTURE(text);
    CHECK(to_letters(parse_moves(text)) == "LDRUL");
  }
  CHECK(to_letters(parse_moves("R2D3 up2")) == "RRDDDUU");
  CHECK(to_letters(parse_moves("LD", MovesOf::blank)) == "RU");
  for (const char* none : {"", "[]", "Moves:\nLength: 0", R"({"moves":"","length":0})"}) {
    CHECK(parse_moves(none).empty());
  }
}

TEST_CASE("bad moves are refused with their place") {
  CHECK_THROWS_WITH(parse_moves("LD\nRXU"), Contains("line 2, column 2: \"XU\" is not a move"));
  CHECK_THROWS_WITH(parse_moves("R99999999999"), Contains("from 1 to 10000"));
  for (const char* mixed : {"left \u2192 down \u2192 right", "L\u2192D", "\u2192 LD"})
    CHECK_THROWS_WITH(parse_moves(mixed), Contains("arrow has two readings"));
  CHECK_THROWS_WITH(parse_moves("Moves: L\nMoves: R"), Contains("a second list"));
  for (const char* bad : {"2R", "R 2", "R0", "lef", "5 8 6", "LD: R", R"({"status":"unsolvable"})",
                          "Unsolvable: no way", "Moves: 5", "# nothing", "Solution:", "...",
                          "4\nLDRUL", "Step 1: L\nStep 3: D", "Moves: LD\nThen: RUL",
                          "LDRUL (4 moves)", "First: L\nSecond: D", "Moves: []\nAnswer: LD"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(parse_moves(bad), wend::Error);
  }
}

TEST_CASE("on a board, moves may name the tiles") {
  const Board<> board({3, 3}, {1, 2, 3, 4, 6, 8, 7, 0, 5});
  for (const char* text :
       {"5 8 6 5 8", "[5, 8, 6, 5, 8]", "5\n5 8 6 5 8", "Moves: 5 8 6 5 8",
        "1. 5\n2. 8\n3. 6\n4. 5\n5. 8", "5 L\n8 D\n6 R\n5 U\n8 L", "5L 8D 6R 5U 8L",
        "5 8 6 5 8 (5 moves)",
        R"([{"tile": 5, "dir": "L"}, {"tile": 8, "dir": "D"}, [6, "R"], [5, "U"], [8, "L"]])",
        "Move tile 5 left, then 8 down, 6 right, 5 up and 8 left"}) {
    CAPTURE(text);
    CHECK(to_letters(parse_moves(text, board)) == "LDRUL");
  }
  CHECK_THROWS_WITH(parse_moves("5 8 1", board),
                    Contains("column 5: move 3: tile 1 is not next to"));
  CHECK_THROWS_WITH(parse_moves("5 U", board), Contains("can only slide left"));
  CHECK_THROWS_WITH(parse_moves("2 2 2", Board<>({2, 2}, {1, 2, 3, 0})), Contains("two readings"));
}

TEST_CASE("written moves read back") {
  wend::Random random(5);
  for (int round = 0; round < 200; ++round) {
    std::vector<Move> moves;
    for (auto runs = random.below(20); runs > 0; --runs) {
      moves.insert(moves.end(), 1 + random.below(round == 0 ? 30'000 : 12),
                   all_moves[random.below(4)]);
    }
    for (const MovesOf of : {MovesOf::tile, MovesOf::blank}) {
      CHECK(parse_moves(to_letters(moves, of), of) == moves);
      CHECK(parse_moves(to_runs(moves, of), of) == moves);
    }
  }
  CHECK(to_runs(parse_moves("RRDDDL")) == "R2D3L");
}

TEST_CASE("an illegal move is named, with the reason") {
  const Board<3> board{1, 2, 3, 4, 6, 8, 7, 0, 5};
  CHECK(play(board, parse_moves("LDRUL")) == Board<3>());
  CHECK_THROWS_WITH(play(board, parse_moves("LL")),
                    "move 2, L, is illegal: the blank is in the right column, so no tile can slide "
                    "left into it");
  CHECK_THROWS_WITH(play(board, parse_moves("RULDR")),
                    Contains("with --moves-of blank the list is legal"));
  CHECK_THROWS_WITH(
      play(board, parse_moves("D", MovesOf::blank), MovesOf::blank),
      Contains("move 1, D, is illegal: the blank is in the bottom row, so it cannot go down"));
}

}  // namespace moves_test
