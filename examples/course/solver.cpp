// The solver: breadth-first search on a linked queue, for a board from a file or a jumbled one.
//
//   c++ -std=c++20 -O2 -I include examples/course/solver.cpp -o solver
//   ./solver examples/boards/8-puzzle.txt
//   ./solver --jumble 20 3 7     # 20 random moves from the 3x3 goal, with seed 7
#include <charconv>
#include <deque>
#include <fstream>
#include <iostream>
#include <random>
#include <string>
#include <unordered_set>
#include <vector>

#include "wend/containers/node.hpp"
#include "wend/tiles/io/read.hpp"
#include "wend/tiles/jumble.hpp"

using namespace wend::tiles;
using Node = wend::Node<Board<>, Move>;  // A board, the move to it, its parent and a queue's link.

constexpr std::size_t memory_limit = 1'000'000'000;  // In bytes.

std::uint64_t number(const std::string& text) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end) throw wend::Error(text + " is not a whole number");
  return value;
}

Instance task_of(const std::vector<std::string>& words) {
  if ((words.size() == 3 || words.size() == 4) && words[0] == "--jumble") {
    wend::Random random(words.size() == 4 ? number(words[3]) : std::random_device()());
    return {jumble(Board<>(parse_shape(words[2])), number(words[1]), random)};
  }
  if (words.size() != 1) throw wend::Error("usage: solver FILE, or solver --jumble K SIZE [SEED]");
  std::ifstream file(words[0], std::ios::binary);
  if (!file) throw wend::Error("cannot read " + words[0]);
  return BoardReader(TextSource(file), {words[0]}).only_instance();
}

int main(int argc, char** argv) try {
  const Instance task = task_of({argv + 1, argv + argc});
  const Board<>& start = task.board;
  const Board<> goal = task.goal.value_or(Goal::blank_last()).board(start.shape());
  std::cout << "Board: " << start << '\n';
  if (!is_solvable(start, goal)) {
    std::cout << "Unsolvable: " << why_unsolvable(start, goal) << '\n';
    return 1;
  }

  std::deque<Node> nodes;  // Owns every node that was placed, and never moves one.
  wend::IntrusiveQueue<Node> queue;
  std::unordered_set<Board<>> seen{start};
  queue.push(nodes.emplace_back(start));
  std::size_t removed = 0;
  while (nodes.back().state != goal) {
    if (nodes.size() * (2 * start.heap_bytes() + 200) > memory_limit) {
      std::cout << "Out of memory after " << nodes.size() << " boards; see memory_limit\n";
      return 3;
    }
    const Node& parent = queue.pop();
    ++removed;
    for (const auto& [move, child] : neighbours(parent.state)) {
      if (!seen.insert(child).second) continue;
      queue.push(nodes.emplace_back(child, parent, move));
      if (child == goal) break;
    }
  }
  std::cout << "Moves: " << to_letters(nodes.back().history()) << '\n';
  std::cout << "Placed: " << nodes.size() << "\nRemoved: " << removed << '\n';
} catch (const std::exception& error) {
  std::cerr << "solver: " << error.what() << '\n';
  return 2;
}
