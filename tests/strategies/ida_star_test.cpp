#include "wend/strategies/ida_star.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include "support/tiles_reference.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/iterative_deepening.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"

namespace ida_star_test {

using namespace wend;
using namespace wend::tiles;

const Puzzle<4> puzzle;
const Manhattan<4> manhattan(puzzle);

Board<4> jumbled(std::uint64_t seed, std::uint64_t moves) {
  Random random(seed);
  return jumble(puzzle.goal(), moves, random);
}

/// The children that a textbook recursion generates within a bound.
std::uint64_t count_plainly(const Board<4>& board, int room, std::optional<Move> last) {
  std::uint64_t count = 0;
  for (const auto& [move, child] : neighbours(board)) {
    if (inverse(move) == last) continue;
    count += 1 + (manhattan(child) < room ? count_plainly(child, room - 1, move) : 0);
  }
  return count;
}

/// IDA* with a solution already in hand, so that it runs only iterations that it completes.
struct Confirm {
  ResultOf<Puzzle<4>> known;
  int threads = 1;

  template <class Search>
  Status search(Search& search) const {
    search.offer(known.actions, known.cost);
    return IdaStar{manhattan, threads}.search(search);
  }
};

TEST_CASE("completed iterations generate what a plain recursion does, on any number of threads" *
          doctest::test_suite("threads")) {
  const Board<4> board = jumbled(5, 90);
  const auto known = solve(puzzle, board, IdaStar{manhattan});
  REQUIRE(wend_test::reaches(board, known.actions, puzzle.goal()));
  std::uint64_t expected = 0;
  for (int bound = manhattan(board); bound < known.cost; bound += 2) {
    expected += count_plainly(board, bound, std::nullopt);
  }
  REQUIRE(expected > 300'000);  // Enough to be divided.
  for (const int threads : {1, 2, 5}) {
    const auto confirmed = solve(puzzle, board, Confirm{known, threads});
    CHECK(confirmed.optimal);
    CHECK(confirmed.stats.generated == expected);
    const auto found = solve(puzzle, board, IdaStar{manhattan, threads});
    CHECK(found.optimal);
    CHECK(found.cost == known.cost);
    CHECK(wend_test::reaches(board, found.actions, puzzle.goal()));
  }
}

TEST_CASE("limits end IDA* with a bound and a promising path" * doctest::test_suite("threads")) {
  const Board<4> board = jumbled(1, 10'000);
  for (const int threads : {1, 3}) {
    const IdaStar strategy{manhattan, threads};
    const auto result = solve(puzzle, board, strategy, {.max_expanded = 300'000});
    CHECK(result.status == Status::node_limit);
    CHECK(result.stats.expanded == 300'000);
    CHECK(result.lower_bound > manhattan(board));
    Board<4> nearer = board;
    for (const Move move : result.partial) nearer.move(move);
    CHECK(manhattan(nearer) < manhattan(board) - 10);

    CHECK(solve(puzzle, board, strategy, {.max_seconds = 0}).status == Status::time_limit);
    CHECK(solve(puzzle, board, strategy, {.max_bytes = 100}).status == Status::memory_limit);
    const wend::StopSource source;
    source.request_stop();
    CHECK(solve(puzzle, board, strategy, {.stop = source.get_token()}).status == Status::cancelled);
  }
}

TEST_CASE("a callback that throws ends every thread" * doctest::test_suite("threads")) {
  const auto tree = make_problem<int>(
      [](int n, auto add) {
        if (n == 400'000) throw std::runtime_error("thrown");
        add(2 * n);
        add(2 * n + 1);
      },
      [](int /*n*/) { return false; });
  CHECK_THROWS_WITH(solve(tree, 1, IterativeDeepening{3}), "thrown");
}

struct Corridor {
  using State = int;
  using Action = int;
  using Cost = int;
  static constexpr int length = 1'000'000;

  static bool is_goal(int cell) { return cell == length; }
  static bool is_solvable(int /*cell*/) { return true; }
  template <class Add>
  static void actions(int /*cell*/, Add add) {
    add(-1);
    add(1);
  }
  static void apply(int& cell, int step) { cell += step; }
  static void undo(int& cell, int step) { cell -= step; }
};

TEST_CASE("a path of a million actions does not overflow the stack") {
  const auto result = solve(Corridor{}, 0, IdaStar{[](int at) { return Corridor::length - at; }});
  CHECK(result.optimal);
  CHECK(result.actions == std::vector<int>(Corridor::length, 1));
}

TEST_CASE("the observer sees each node that IDA* counts") {
  struct Counter {
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    void on_expand(const Board<4>& /*board*/) { ++expanded; }
    void on_generate(Board<4> parent, Move move, const Board<4>& child) {
      parent.move(move);
      generated += static_cast<std::uint64_t>(parent == child);
    }
  } counter;
  const auto result = solve(puzzle, jumbled(2, 30), IdaStar{manhattan, 2}, {}, counter);
  CHECK(counter.expanded == result.stats.expanded);
  CHECK(counter.generated == result.stats.generated);
  CHECK(result.stats.generated ==
        solve(puzzle, jumbled(2, 30), IdaStar{manhattan}).stats.generated);
}

TEST_CASE("a long path compares each state with few others, and a long cycle is still found") {
  static int comparisons = 0;
  struct Unhashed {
    explicit Unhashed(int cell) : at(cell) {}
    bool operator==(const Unhashed& other) const { return ++comparisons, at == other.at; }
    int at;
  };
  constexpr int length = 5000;
  const auto line = make_problem<Unhashed>([](Unhashed s, auto add) { add(Unhashed(s.at + 1)); },
                                           [](Unhashed s) { return s.at == length; });
  CHECK(solve(line, Unhashed(0), IdaStar{[](Unhashed s) { return length - s.at; }}).cost == length);
  CHECK(comparisons < 40 * length);

  for (const int back_to : {0, 31, 32, 33, 700}) {
    const auto loop = make_problem<int>(
        [=](int n, auto add) { add(n == length ? back_to : n + 1, 0); }, [](int) { return false; });
    const auto result =
        solve(loop, 0, IterativeDeepening{}, {.max_expanded = std::uint64_t{2} * length});
    CHECK(result.status == Status::unsolvable);
    CHECK(result.stats.expanded == length + 1);
  }
}

TEST_CASE("sums that differ by rounding are ties, and a path that is truly cheaper is not lost") {
  const auto steps = make_problem<std::pair<int, int>, double>(
      [](std::pair<int, int> at, auto add) {
        if (at.first < 100) add(std::pair(at.first + 1, at.second), 0.1);
        if (at.second < 100) add(std::pair(at.first, at.second + 1), 0.7);
      },
      [](std::pair<int, int> at) { return at == std::pair(100, 100); });
  const auto exact = [](auto at) { return 0.1 * (100 - at.first) + 0.7 * (100 - at.second); };
  const auto result = solve(steps, {0, 0}, IdaStar{exact}, {.max_expanded = 1000});
  CHECK(result.optimal);
  CHECK(result.stats.expanded == 200);

  // The first goal is dearer by one unit in the last place, and no sum is rounded.
  const auto close = make_problem<int, float>(
      [](int n, auto add) {
        if (n == 0) add(1, 16'000'001.F), add(2, 16'000'000.F);
      },
      [](int n) { return n > 0; });
  CHECK(solve(close, 0, IdaStar{[](int n) { return n == 0 ? 16e6F : 0.F; }}).actions ==
        std::vector{2});
}

TEST_CASE("under a cost limit, the partial path goes as near as that allows") {
  const auto line = make_problem<int>([](int n, auto add) { add(n - 1), add(n + 1); },
                                      [](int n) { return n == 15; });
  for (const int divisor : {1, 3}) {
    const IdaStar strategy{[=](int n) { return (std::abs(15 - n) + divisor - 1) / divisor; }};
    const auto result = solve(line, 0, strategy, {.max_cost = 12});
    CHECK(result.status == Status::cost_limit);
    CHECK(result.partial.size() == (divisor == 1 ? 12 : 9));
  }
}

TEST_CASE("a heuristic's table is not trusted once the problem has changed") {
  struct Changed : Corridor {
    static bool is_goal(int cell) { return cell == 3; }
    static std::uint64_t revision() { return 1; }
  };
  struct Stored {
    bool is_stale = false;
    int operator()(int /*cell*/) const { return is_stale ? 0 : std::numeric_limits<int>::max(); }
    static Stored at_revision(std::uint64_t revision) { return {revision != 0}; }
  };
  CHECK(solve(Changed{}, 0, IdaStar{Stored{}}).cost == 3);
}

}  // namespace ida_star_test
