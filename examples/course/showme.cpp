// ShowMe: prints a board, and the board after each of a list of moves.
//
//   c++ -std=c++20 -O2 -I include examples/course/showme.cpp -o showme
//   ./showme examples/boards/8-puzzle.txt LD
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

#include "wend/tiles/io/read.hpp"
#include "wend/tiles/io/read_moves.hpp"
#include "wend/tiles/io/write.hpp"

using namespace wend::tiles;

int main(int argc, char** argv) try {
  if (argc != 3) throw wend::Error("usage: showme FILE MOVES");
  const std::string path = argv[1];
  std::ifstream file(path, std::ios::binary);
  if (!file) throw wend::Error("cannot read " + path);
  Board<> board = BoardReader(TextSource(file), {path}).only_instance().board;
  const std::vector<Move> moves = parse_moves(argv[2], board);

  std::cout << "OriginalBoard Moves" << (moves.empty() ? "" : " ") << to_letters(moves) << '\n';
  std::cout << draw_rows(board);
  int number = 0;
  for (const Move move : moves) {
    ++number;
    if (!board.can_move(move)) {
      throw wend::Error("move " + std::to_string(number) + ", " + to_string(move) +
                        ", is illegal: no tile can slide that way into the blank");
    }
    board.move(move);
    std::cout << move << "==>\n" << draw_rows(board);
  }
} catch (const std::exception& error) {
  std::cerr << "showme: " << error.what() << '\n';
  return 2;
}
