// The random mover: moves until the goal, and never to one of the N most recent boards.
//
//   c++ -std=c++20 -O2 -I include examples/course/mover.cpp -o mover
//   ./mover examples/boards/8-puzzle.txt 5 1     # N is 5, and the seed is 1
#include <algorithm>
#include <charconv>
#include <deque>
#include <fstream>
#include <iostream>
#include <random>
#include <string>

#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"

using namespace wend::tiles;

std::uint64_t number(const std::string& text) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end) throw wend::Error(text + " is not a whole number");
  return value;
}

int main(int argc, char** argv) try {
  if (argc < 2 || argc > 5) throw wend::Error("usage: mover FILE [N [SEED [MAX_STEPS]]]");
  const std::string path = argv[1];
  const std::uint64_t list_length = argc > 2 ? number(argv[2]) : 1;
  wend::Random random(argc > 3 ? number(argv[3]) : std::random_device()());
  const std::uint64_t max_steps = argc > 4 ? number(argv[4]) : 10'000'000;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw wend::Error("cannot read " + path);
  const Instance task = BoardReader(TextSource(file), {path}).only_instance();
  Board<> board = task.board;
  const Board<> goal = task.goal.value_or(Goal::blank_last()).board(board.shape());
  if (!is_solvable(board, goal)) {
    std::cout << "Unsolvable: " << why_unsolvable(board, goal) << '\n';
    return 1;
  }

  std::deque<Board<>> recent;  // The N-recent list, oldest first.
  const auto is_recent = [&](const auto& choice) {
    return std::find(recent.begin(), recent.end(), choice.second) != recent.end();
  };
  std::string moves;
  std::uint64_t times_stuck = 0;
  while (board != goal && moves.size() < max_steps) {
    auto choices = neighbours(board);  // Each is a move, and the board after it.
    if (std::ranges::all_of(choices, is_recent)) ++times_stuck;
    while (std::ranges::all_of(choices, is_recent)) recent.pop_front();  // Forgets the oldest.
    std::erase_if(choices, is_recent);

    const auto& [move, next] = choices[random.below(static_cast<std::uint32_t>(choices.size()))];
    recent.push_back(board);
    if (recent.size() > list_length) recent.pop_front();
    board = next;
    moves += to_string(move);
  }
  if (board == goal) std::cout << "Moves: " << moves << '\n';
  std::cout << "Steps: " << moves.size() << (board == goal ? "" : ", and no goal yet") << '\n';
  std::cout << "Stuck: " << times_stuck << '\n';
  return board == goal ? 0 : 3;
} catch (const std::exception& error) {
  std::cerr << "mover: " << error.what() << '\n';
  return 2;
}
