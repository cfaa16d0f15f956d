// The tables' values and their kernels, against plain searches.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "support/tiles_reference.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace table_values_test {

using namespace wend;
using namespace wend::tiles;
using wend_test::Tiles;

const TableOptions unstored{.cache_folder = ""};

/// The board with every tile outside the group made alike.
Tiles masked(const Board<>& board, const std::vector<int>& group) {
  Tiles tiles = wend_test::tiles_of(board);
  for (int& tile : tiles)
    tile = tile == 0 || std::count(group.begin(), group.end(), tile) ? tile : -1;
  return tiles;
}

/// The fewest moves of the group's own tiles; the others move for nothing.
std::map<Tiles, int> plain_table(const Board<>& goal, const std::vector<int>& group) {
  std::map<Tiles, int> table;
  for (std::deque<std::pair<Board<>, int>> queue{{goal, 0}}; !queue.empty();) {
    const auto [board, value] = queue.front();
    queue.pop_front();
    if (!table.emplace(masked(board, group), value).second) continue;
    for (const auto& [move, next] : neighbours(board)) {
      const bool counts = std::count(group.begin(), group.end(), next[board.blank()]) != 0;
      queue.emplace(counts ? queue.end() : queue.begin(), next, value + (counts ? 1 : 0));
    }
  }
  return table;
}

/// The nodes that a textbook iteration generates.
std::uint64_t plain_count(const PatternTables& tables, const Board<>& board, int left,
                          int back = -1) {
  if (tables(board) > left) return 0;
  std::uint64_t count = 0;
  for (const auto& [move, next] : neighbours(board)) {
    if (static_cast<int>(move) == back) continue;
    count += 1 + plain_count(tables, next, left - 1, static_cast<int>(inverse(move)));
  }
  return count;
}

std::uint64_t kernel_count(const PatternTables& tables, Simd simd, const Board<>& board,
                           int bound) {
  detail::pattern::TableStack<Board<>, int> stack(*detail::TableAccess::set(tables), simd);
  stack.reset(board, {}, bound);
  std::uint64_t count = 0;
  for (std::uint64_t quota = 1;; quota = quota * 3 % 1000) {
    const auto done = stack.advance(quota);
    count += done.generated;
    REQUIRE_FALSE(done.found);
    if (done.finished) return count;
  }
}

TEST_CASE("a partition's estimate is the sum of plain searches of its groups") {
  Random random(1);
  const std::vector<std::pair<Board<>, Partition>> cases{
      {Board<>({4, 3}), {{1, 2, 5}, {3, 8, 11}, {4, 6, 9}, {7, 10}}},
      {Goal::spiral().board({2, 4}), {{1, 2, 3, 4, 7}, {5}, {6}}},
      {Board<>({6, 2}, {1, 2, 0, 3, 4, 5, 6, 7, 8, 9, 10, 11}),
       {{1, 2, 6}, {3, 4, 5}, {7, 8}, {9, 10, 11}}}};
  for (const auto& [goal, partition] : cases) {
    const PatternTables tables(goal, partition, unstored);
    REQUIRE(detail::TableAccess::set(tables)->symmetries() == 1);
    std::vector<std::map<Tiles, int>> plain;
    for (const auto& group : partition) plain.push_back(plain_table(goal, group));
    for (int round = 0; round < 500; ++round) {
      const Board<> board = random_board(goal, random);
      int sum = 0;
      for (std::size_t i = 0; i < plain.size(); ++i)
        sum += plain[i].at(masked(board, partition[i]));
      REQUIRE(tables(board) == sum);
    }
  }
}

TEST_CASE("the tables overestimate on no 3x3 board, and one of all eight tiles is exact") {
  const Board<> goal({3, 3});
  const PatternTables small(goal, TableSize::small, unstored);
  const PatternTables large(goal, TableSize::large, unstored);
  const auto distances = wend_test::distances_from(goal);
  REQUIRE(distances.size() == 181'440);
  int wrong = 0;
  for (const auto& [tiles, distance] : distances) {
    const Board<3> board({3, 3}, tiles);
    wrong += small(board) > distance || large(board) != distance ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the mirror gives a board and its transpose one estimate, also move by move") {
  const Board<> goal = Goal::blank_first().board({4, 4});
  const PatternTables tables(
      goal, Partition{{1, 2, 3}, {4, 5, 8}, {6, 7, 10}, {9, 12, 13}, {11, 14, 15}}, unstored);
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    const Board<> board = random_board(goal, random);
    Tiles mirrored;
    const auto turned = [](int cell) { return cell % 4 * 4 + cell / 4; };
    for (int cell = 0; cell < 16; ++cell) mirrored.push_back(turned(board[turned(cell)]));
    CHECK(tables(board) == tables(Board<>({4, 4}, mirrored)));
    for (const auto& [move, next] : neighbours(board)) {
      CHECK(tables.after(board, move, tables(board)) == tables(next));
    }
  }
}

TEST_CASE("on every shape and goal, each vector path counts and solves as a plain search does" *
          doctest::test_suite("threads")) {
  Random random(3);
  for (const Shape shape : {Shape{2, 2}, Shape{3, 3}, Shape{2, 5}, Shape{4, 3}, Shape{4, 4},
                            Shape{8, 3}, Shape{2, 12}, Shape{5, 5}}) {
    for (const Goal& goal : wend_test::goals_of_each_kind(shape)) {
      const Puzzle<> puzzle(shape, goal);
      Partition threes(static_cast<std::size_t>(shape.cells() + 1) / 3);
      for (int tile = 1; tile < shape.cells(); ++tile) {
        threes[static_cast<std::size_t>(tile - 1) / 3].push_back(tile);
      }
      const PatternTables tables = shape.cells() <= 10
                                       ? PatternTables(puzzle.goal(), TableSize::small, unstored)
                                       : PatternTables(puzzle.goal(), threes, unstored);
      const Board<> board = jumble(puzzle.goal(), 31, random);
      const auto truth = solve(puzzle, board, IdaStar{LinearConflict(puzzle)});
      const auto below = static_cast<int>(truth.cost) - 2;
      const std::uint64_t count = plain_count(tables, board, below);
      for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
        INFO(board, " to ", goal, " by ", simd);
        CHECK(kernel_count(tables, simd, board, below) == count);
        const auto same = detail::TableAccess::wrap(detail::TableAccess::set(tables), simd);
        const auto result = solve(puzzle, board, IdaStar{same, 2});
        CHECK(result.cost == truth.cost);
        CHECK(wend_test::reaches(board, result.actions, puzzle.goal()));
      }
    }
  }
}

TEST_CASE("the standard 4x4 tables keep their node counts") {
  // The first of Korf's 100, which takes 57 moves.
  const Board<> board({4, 4}, {14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3});
  const PatternTables tables(Goal::blank_first().board({4, 4}));
  CHECK(plain_count(tables, board, 53) == 4993);
  for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512}) {
    CHECK(kernel_count(tables, simd, board, 51) == 610);
    CHECK(kernel_count(tables, simd, board, 53) == 4993);
    CHECK(kernel_count(tables, simd, board, 55) == 34696);
  }
}

TEST_CASE("a partition or a board that does not fit is an error") {
  const Board<> goal({3, 2});
  const auto refused = [&](const Partition& partition, const char* phrase) {
    CHECK_THROWS_WITH_AS(PatternTables(goal, partition, unstored), doctest::Contains(phrase),
                         Error);
  };
  refused({{1, 2, 3}, {4}}, "leaves out tile 5");
  refused({{1, 2, 3}, {3, 4, 5}}, "tile 3 twice");
  refused({{0, 1, 2}, {3, 4, 5}}, "no tile 0");
  refused({{}, {1, 2, 3, 4, 5}}, "1 to 8 tiles");
  CHECK_THROWS_AS(PatternTables(Board<>({13, 2})), Error);
  const PatternTables tables(goal, TableSize::small, unstored);
  CHECK_THROWS_AS(tables(Board<3>{}), Error);
  const Puzzle<3, 2> other(Goal::blank_first());
  CHECK_THROWS_AS(solve(other, Board<3, 2>{1, 0, 2, 3, 4, 5}, IdaStar{tables}), Error);
}

}  // namespace table_values_test
