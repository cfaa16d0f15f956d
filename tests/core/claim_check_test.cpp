// Every search tries the problem's claims: a slip is named, and a right problem is left in peace.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "wend/core/check_problem.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
#include "wend/strategies/bidirectional_dijkstra.hpp"
#include "wend/strategies/compact_bfs.hpp"
#include "wend/strategies/dijkstra.hpp"
#include "wend/strategies/distances.hpp"
#include "wend/strategies/iterative_deepening.hpp"
#include "wend/strategies/parallel_bfs.hpp"
#include "wend/strategies/sliced_search.hpp"

namespace claim_check_test {

using namespace wend;

/// The message of the `Error`; empty without one.
std::string complaint(const auto& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

struct Cell {
  int x, y;
  bool operator==(const Cell&) const = default;
};

/// The goal is the top right corner. Each of the last members can make a slip.
struct Field {
  using State = Cell;
  using Action = int;
  using Cost = int;

  [[nodiscard]] bool is_goal(Cell at) const { return at == Cell{width - 1, 0}; }
  void successors(Cell at, auto add) const {
    ++listed;
    if (ends_at_goal && is_goal(at)) return;
    const auto go = [&](int way, Cell to) {
      if (to.x < 0 || to.y < 0 || to.x >= width || to.y >= height || to == wall) return;
      add(way, to, way == -2 ? uphill : 1);
    };
    go(2, {at.x, at.y + 1}), go(-2, {at.x, at.y - 1});
    go(1, {at.x + 1, at.y}), go(-1, {at.x - 1, at.y});
  }
  [[nodiscard]] int inverse(int way) const { return way * turn; }
  [[nodiscard]] int rank(Cell at) const { return at.y * stride + at.x; }
  [[nodiscard]] int state_count() const { return width * height; }

  int width = 4;
  int height = 3;
  int stride = width;
  int turn = -1;
  int uphill = 1;
  Cell wall{-1, -1};
  bool ends_at_goal = false;
  mutable std::uint64_t listed = 0;
};

void check_all_say(const Field& field, Cell start, const std::string& text) {
  const auto check = [&](const auto& call) {
    const std::string said = complaint(call);
    CHECK_MESSAGE((text.empty() ? said.empty() : said.starts_with(text)), said);
  };
  check([&] { solve(field, start, Bfs{}); });
  check([&] { solve(field, start, Dijkstra{}); });
  check([&] { solve(field, start, CompactBfs{}); });
  check([&] { start_search(field, start, Bfs{}).advance(1'000'000); });
  check([&] { count_layers(field, start); });
  check([&] { distances(field, start); });
  check([&] { count_layers(field, start, CompactBfs{}); });
  check([&] { count_layers(field, start, ParallelBfs{1}); });
  if (field.width < 10) check([&] { solve(field, start, IterativeDeepening{}); });
}

TEST_CASE("ranks that collide are named, though the search never expands both states") {
  check_all_say({}, {0, 0}, "");
  check_all_say({.stride = 3}, {0, 0}, "rank is the same");
  check_all_say({.width = 40, .height = 30, .stride = 30}, {0, 0}, "rank is the same");
  check_all_say({.width = 200, .height = 90, .stride = 90}, {70, 40}, "rank is the same");
}

TEST_CASE("an inverse that is wrong, or costs something else, is named") {
  check_all_say({.turn = 1}, {0, 1}, "inverse");
  check_all_say({.uphill = 3}, {0, 1}, "inverse does not cost");
}

TEST_CASE("a unit may start in a wall, which has no way back") {
  check_all_say({.wall = {0, 1}}, {0, 1}, "");
  CHECK(solve(Field{.wall = {0, 1}}, {0, 1}, Bidirectional{Cell{3, 0}}).cost == 4);
}

TEST_CASE("a search from both ends allows for a start or a goal whose steps are one way") {
  const auto check = [](const auto& strategy) {
    Field row{.width = 900, .height = 1, .wall = {890, 0}};
    CHECK(solve_from_any(row, {Cell{0, 0}, Cell{890, 0}, Cell{5, 0}}, strategy).cost == 9);
    row.wall = {899, 0};
    CHECK(solve(row, {5, 0}, strategy).status == Status::unsolvable);
    row = {.width = 900, .height = 1, .ends_at_goal = true};
    for (const int x : {0, 895}) CHECK(solve(row, {x, 0}, strategy).cost == 899 - x);
  };
  check(Bidirectional{Cell{899, 0}});
  check(BidirectionalDijkstra{Cell{899, 0}});
}

/// Roads from 0 to 4. They go both ways but for a short cut, from a town that neither end expands.
struct Roads {
  using State = int;
  using Action = int;
  using Cost = int;
  struct Road {
    int from, to, cost;
  };

  [[nodiscard]] bool is_goal(int at) const { return at == 4 || at == other_goal; }
  void successors(int at, auto add) const {
    for (const auto& [from, to, cost] : all) {
      if (from == at) add(to, to, cost);
    }
  }
  void predecessors(int at, auto add) const {
    for (const auto& [from, to, cost] : all) {
      if (to == at) add(from, from == 1 ? cost + misprice : cost);
    }
  }

  int misprice = 0;
  int other_goal = 4;
  std::vector<Road> all{{0, 1, 5}, {1, 0, 5}, {0, 2, 4}, {2, 0, 4}, {2, 4, 4}, {4, 2, 4},
                        {0, 5, 1}, {5, 0, 1}, {0, 6, 1}, {6, 0, 1}, {1, 4, 1}};
};

TEST_CASE("predecessors may name too many states, but not too few, nor a false cost") {
  const Roads roads;
  const auto children = [&](int at, auto add) {
    roads.successors(at, [&](int /*action*/, int to, int /*cost*/) { add(to); });
  };
  const auto every_town = [](int /*at*/, auto add) {
    for (int town = 0; town < 7; ++town) add(town);
  };
  const std::string missing = "predecessors leaves out";
  CHECK(complaint([&] { solve(roads, 0, Bidirectional{4, children}); }).starts_with(missing));
  CHECK(
      complaint([&] { solve(roads, 0, BidirectionalDijkstra{4, children}); }).starts_with(missing));
  CHECK(solve(roads, 0, BidirectionalDijkstra{4, every_town}).cost == 6);
  CHECK(solve(roads, 0, BidirectionalDijkstra{4}).cost == 6);
  CHECK(complaint([] {
          solve(Roads{9}, 0, BidirectionalDijkstra{4});
        }).starts_with("predecessors gives another cost"));
  CHECK(check_problem(roads, 0).empty());
  CHECK(check_problem(Roads{-1}, 0).at(0).member == "predecessors");
}

TEST_CASE("a second goal is named, though neither end comes to expand it") {
  const auto search = [] { solve(Roads{.other_goal = 5}, 0, BidirectionalDijkstra{4}); };
  CHECK(complaint(search).starts_with("is_goal"));
}

struct Line {
  using State = int;
  using Action = char;
  using Cost = int;
  static constexpr bool unit_cost = true;
  static bool is_goal(int at) { return at == 900; }
};
struct ListedLine : Line {
  static void successors(int at, auto add) { add('+', at + 1, at == 700 ? 5 : 1); }
};
struct LineInPlace : Line {
  static void actions(int /*at*/, auto add) { add('+'); }
  static void apply(int& at, char /*action*/) { ++at; }
  static void undo(int& at, char /*action*/) { --at; }
  static int cost(int at, char /*action*/) { return at == 700 ? 5 : 1; }
};

TEST_CASE("under unit_cost, any step that costs something else is named") {
  CHECK(complaint([] { solve(ListedLine{}, 0, Bfs{}); }).starts_with("unit_cost"));
  CHECK(complaint([] { solve(ListedLine{}, 0, IterativeDeepening{}); }).starts_with("unit_cost"));
  CHECK(complaint([] { solve(LineInPlace{}, 0, Bfs{}); }).starts_with("unit_cost"));
}

/// Has four bits for each coordinate, and its goal in the far corner.
struct Packed {
  using State = Cell;
  using Action = int;
  using Cost = int;
  [[nodiscard]] bool is_goal(Cell at) const { return at == Cell{side - 1, side - 1}; }
  void actions(Cell at, auto add) const {
    if (at.x + 1 < side) add(0);
    if (at.y + 1 < side) add(1);
  }
  static void apply(Cell& at, int way) { ++(way == 0 ? at.x : at.y); }
  void undo(Cell& at, int way) const { (way == 0 ? at.x : at.y) -= back; }
  static int pack(Cell at) { return (at.y & 15) << 4 | (at.x & 15); }
  static Cell unpack(int bits) { return {bits & 15, bits >> 4}; }

  int side = 16;
  int back = 1;
};

TEST_CASE("a pack that loses part of a state, and an undo or unrank that misses, are named") {
  CHECK(solve(Packed{}, {0, 0}, Bfs{}).cost == 30);
  CHECK(complaint([] { solve(Packed{.side = 20}, {0, 0}, Bfs{}); }).starts_with("pack"));
  CHECK(complaint([] { solve(Packed{.back = 0}, {0, 0}, Bfs{}); }).starts_with("undo"));
  struct Swapped : Field {
    [[nodiscard]] Cell unrank(std::uint64_t rank) const {
      return {static_cast<int>(rank) / width, static_cast<int>(rank) % width};
    }
  };
  CHECK(complaint([] { solve(Swapped{}, {0, 0}, Bfs{}); }).starts_with("unrank"));
}

TEST_CASE("a goal that moves during a pause is no slip, and no path leads to where it was") {
  int goal = 0;
  const auto steps = [](int at, auto add) { add(at - 1), add(at + 1); };
  const auto chase = make_problem<int>(steps, [&](int at) { return at == goal; });
  for (const int moved : {7, 12}) {
    goal = 10;
    auto search = start_search(chase, 0, Bidirectional{10, steps});
    search.advance(2);
    goal = moved;
    search.advance(1000);
    CHECK(search.result().status == Status::problem_changed);
  }
}

struct Heading {
  int degrees;
  bool operator==(const Heading& other) const { return (degrees - other.degrees) % 360 == 0; }
};

TEST_CASE("equal states that hash differently are named, where a search hashes them") {
  for (const int step : {90, 10}) {
    const auto turning =
        make_problem<Heading>([=](Heading at, auto add) { add(Heading{at.degrees - step}); },
                              [](Heading at) { return at.degrees == -360 + 1; });
    const Limits limits{.max_expanded = 1000};
    CHECK(complaint([&] { solve(turning, {0}, Bfs{}, limits); }).starts_with("the hash differs"));
    CHECK(complaint([&] { solve(turning, {0}, IterativeDeepening{}, limits); }).empty());
  }
}

/// Mirror images are equal, and have other actions.
struct Mirrored {
  struct State {
    int x;
    bool operator==(const State& other) const { return std::abs(x) == std::abs(other.x); }
  };
  using Action = int;
  using Cost = int;
  static bool is_goal(State at) { return std::abs(at.x) == 9; }
  static void successors(State at, auto add) {
    REQUIRE_FALSE(is_goal(at));
    for (const int step : {-1, 1}) add(step, State{at.x + step}, std::abs(2 * at.x + step));
  }
  static int inverse(int step) { return -step; }
  static int rank(State at) { return std::abs(at.x); }
  static int state_count() { return 10; }
};

TEST_CASE("mirror images are no slip, and the check expands no goal") {
  CHECK(solve(Mirrored{}, {0}, Dijkstra{}).cost == 81);
}

TEST_CASE("the answer of distances finds a state by its hash, so ranks do not excuse that") {
  const auto near = [] { distances(Mirrored{}, {0}, {.max_cost = 9}); };
  CHECK(complaint(near).starts_with("the hash differs"));
}

TEST_CASE("the check is a small part of a search, and a workspace carries its count on") {
  const Field field{.width = 200, .height = 200};
  // A search may also ask again for the steps of its path.
  const auto listed_besides = [&](const auto& result) {
    const std::uint64_t own = result.stats.expanded + result.actions.size();
    return std::max(std::exchange(field.listed, 0), own) - own;
  };
  const auto result = solve(field, {0, 199}, Bfs{});
  CHECK(listed_besides(result) < result.stats.expanded / 100);

  Workspace workspace;
  CHECK(listed_besides(solve(workspace, field, {195, 0}, Bfs{})) > 0);
  for (int query = 0; query < 20; ++query) {
    CHECK(listed_besides(solve(workspace, field, {195, 0}, Bfs{})) == 0);
  }
  struct Other : Field {};
  const Other wrong{{.uphill = 2}};
  CHECK_THROWS_AS(solve(workspace, wrong, {0, 1}, Bfs{}), Error);
  const Field oblong{.width = 4, .height = 3, .stride = 3};
  CHECK_THROWS_AS(solve(workspace, oblong, {0, 0}, Bfs{}), Error);
}

TEST_CASE("a workspace reports the memory that it keeps for the check") {
  Workspace workspace;
  solve(workspace, Field{.width = 300, .height = 300}, {297, 0}, Bfs{});
  const std::uint64_t with_check = workspace.bytes();
  workspace.clear();
  solve(workspace, Field{.width = 300, .height = 300}, {297, 0}, Bfs{});
  CHECK(workspace.bytes() < with_check);
}

}  // namespace claim_check_test
