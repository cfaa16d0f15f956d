// The Solver's node counts on one thread. They show any change to a search's order, to the choice
// of tables or to a beam's width, so a change that only rearranges the code must keep them.
#include <doctest/doctest.h>

#include <cmath>
#include <cstdint>
#include <sstream>
#include <string>

#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/tiles/jumble.hpp"
#include "wend/tiles/solver.hpp"

namespace pinned_counts_test {

using namespace wend;
using namespace wend::tiles;
using enum StrategyChoice;

/// "length, lower bound, expanded, generated" for a seeded board; a random one if `moves` is 0.
std::string counts(SolverOptions options, Shape shape, std::uint64_t moves, Limits limits = {}) {
  options.threads = 1;
  options.cache_folder = "";
  options.simd = Simd::scalar;
  Random random(7);
  const Board<> goal(shape);
  const Board<> board = moves == 0 ? random_board(goal, random) : jumble(goal, moves, random);
  const Answer answer = Solver(options).solve(board, {}, std::move(limits));
  CHECK(wend_test::reaches(board, answer.actions, goal));
  return std::to_string(answer.cost) + ' ' + std::to_string(answer.lower_bound) + ' ' +
         std::to_string(answer.stats.expanded) + ' ' + std::to_string(answer.stats.generated);
}

/// The clock decides where the kernel's batches are cut, which reorders a few nodes of an iteration
/// that is not completed. So there the length and bound are exact, and the counts within a tenth.
void check_about(const std::string& found, const std::string& expected) {
  INFO(found, " against ", expected);
  std::istringstream ours(found);
  std::istringstream pinned(expected);
  for (const double tolerance : {0.0, 0.0, 0.1, 0.1}) {
    double count = 0;
    double wanted = -1;
    ours >> count;
    pinned >> wanted;
    CHECK(std::abs(count - wanted) <= tolerance * wanted);
  }
}

TEST_CASE("breadth-first searches keep their counts") {
  CHECK(counts({}, {3, 3}, 0) == "18 18 16669 29362");
  CHECK(counts({}, {4, 2}, 0) == "20 20 3988 6114");
  CHECK(counts({.strategy = bfs}, {4, 4}, 12) == "12 12 9886 20970");
  CHECK(counts({.strategy = bfs_tree}, {3, 3}, 14) == "14 14 3443 5961");
  CHECK(counts({.strategy = bidirectional}, {4, 4}, 22) == "22 22 6115 13032");
  CHECK(counts({.strategy = bidirectional}, {5, 2}, 30) == "22 22 869 1446");
}

TEST_CASE("proofs keep their counts") {
  CHECK(counts({idastar, HeuristicChoice::manhattan}, {4, 4}, 40) == "26 26 262 531");
  CHECK(counts({idastar, HeuristicChoice::linear_conflict}, {4, 3}, 0) == "38 38 129395 227673");
  check_about(counts({}, {4, 4}, 0), "45 45 362982 725600");  // Begins without tables.
  check_about(counts({.optimal = true}, {5, 5}, 90),
              "66 66 1856204 4293233");  // Has a fallback, and beams that look ahead.
  const auto watch = [](const Board<>& /*parent*/, Move, const Board<>& /*child*/) {};
  CHECK(counts({.strategy = idastar, .on_generate = watch}, {3, 3}, 0) == "18 18 202 351");
  const wend_test::Scratch folder;
  check_about(counts({.checkpoint_file = folder / "saved"}, {4, 4}, 0), "45 45 103863 207295");
}

// The beams' scores are rounded from real numbers, which other processors may round otherwise.
TEST_CASE("large boards keep their counts" * doctest::skip(WEND_DETAIL_X86 == 0)) {
  CHECK(counts({.strategy = instant}, {20, 20}, 0) == "19686 5238 396 19686");
  check_about(counts({}, {5, 5}, 0, {.max_expanded = 600'000}), "85 73 600000 1323156");
  CHECK(counts({}, {7, 7}, 0, {.max_expanded = 300'000}) == "305 201 299988 708771");
  CHECK(counts({}, {20, 16}, 0, {.max_expanded = 1'000'000}) == "6520 3718 999986 2697415");
  CHECK(counts({}, {3, 20}, 0, {.max_expanded = 200'000}) == "755 425 199970 424207");
  CHECK(counts({}, {30, 30}, 150, {.max_expanded = 200'000}) == "148 138 199988 571971");
}

}  // namespace pinned_counts_test
