// Problems that change while a search is paused, or after a table was built.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "support/stepped.hpp"

namespace changing_world_test {

using namespace wend;

/// Four rows of four cells, from 0 to 15.
struct Yard {
  using State = int;
  using Action = int;
  using Cost = int;

  [[nodiscard]] bool is_wall(int cell) const { return (*walls >> cell & 1U) != 0; }
  [[nodiscard]] static bool is_goal(int cell) { return cell == 15; }
  void successors(int cell, auto add) const {
    (*this)(cell, [&](int next) { add(next, next, 1); });
  }
  void operator()(int cell, auto add) const {
    for (const int next :
         {cell % 4 < 3 ? cell + 1 : -1, cell + 4, cell % 4 > 0 ? cell - 1 : -1, cell - 4}) {
      if (next >= 0 && next < 16 && !is_wall(cell) && !is_wall(next)) add(next);
    }
  }
  [[nodiscard]] bool is_clear(const std::vector<int>& path) const {
    return std::none_of(path.begin(), path.end(), [&](int cell) { return is_wall(cell); });
  }

  const unsigned* walls;
};

struct RevisedYard : Yard {
  [[nodiscard]] std::uint64_t revision() const { return *walls; }
};

const auto steps_left = [](int cell) { return 6 - cell % 4 - cell / 4; };

TEST_CASE("a paused search never gives a path through a new wall") {
  unsigned walls = 0;
  const Yard yard{&walls};
  wend_test::for_each_pausable(steps_left, 15, yard, [&](const auto& strategy) {
    int changed = 0;
    for (unsigned trial = 0; trial < 14 * 16; ++trial) {
      walls = 0;
      auto search = start_search(yard, 0, strategy);
      if (search.advance(1 + trial / 14)) continue;
      walls = 2U << trial % 14;
      do {
        REQUIRE(yard.is_clear(search.result().partial));
        REQUIRE(yard.is_clear(search.result().actions));
      } while (!search.advance(3));
      const auto result = search.result();
      changed += result.status == Status::problem_changed ? 1 : 0;
      REQUIRE((result || result.status == Status::problem_changed));
      if (result) REQUIRE(replay(yard, 0, result).back() == 15);
    }
    CHECK(changed > 0);
  });
}

TEST_CASE("a revision ends a paused search at once, but not one that has yet to begin") {
  unsigned walls = 0;
  const RevisedYard yard{{&walls}};
  auto search = start_search(yard, 0, AStar{steps_left});
  auto job = start_distances(yard, 0);
  auto paths = paths_by_cost(yard, 0);
  walls = 1U << 5;
  CHECK((!search.advance(2) && !job.advance(2) && paths.begin()->cost == 6));
  walls = 0;
  CHECK(search.result().status == Status::problem_changed);
  CHECK((search.advance(1) && job.advance(1) && ++paths.begin() == paths.end()));
  CHECK((search.result().lower_bound == 0 && search.result().partial.empty()));
  CHECK((job.result().stopped_by == Status::problem_changed && job.result().size() == 0));
  CHECK(paths.stopped_by == Status::problem_changed);
}

TEST_CASE("without a revision, paused questions find a new wall by themselves") {
  unsigned walls = 0;
  const Yard yard{&walls};
  auto job = start_distances(yard, 0);
  job.advance(4);
  auto paths = paths_by_cost(yard, 0);
  auto path = paths.begin();
  walls = 1U << path->actions[0];
  CHECK((job.advance(100) && job.result().stopped_by == Status::problem_changed));
  while (++path != paths.end()) CHECK(yard.is_clear(path->actions));
}

TEST_CASE("paths that an exception has cut short do not pass for all there are") {
  const unsigned walls = 0;
  bool fails = false;
  auto paths = paths_by_cost(
      Yard{&walls}, 0, [&](int /*cell*/) { return fails ? throw std::logic_error("thrown") : 0; });
  auto path = paths.begin();
  fails = true;
  CHECK_THROWS_AS(++path, std::logic_error);
  CHECK((path == paths.end() && paths.stopped_by == Status::cancelled));
}

TEST_CASE("landmarks prove a goal out of reach only while they cannot be stale") {
  constexpr unsigned fence = 0x0f00;
  unsigned walls = fence;
  const Yard plain{&walls};
  const RevisedYard revised{plain};
  const Landmarks unsure(plain, 0);
  const Landmarks sure(revised, 0);
  const MaxOf guide{steps_left, std::vector{sure.to(15)}};
  CHECK(solve(plain, 0, AStar{unsure.to(15)}).stats.expanded == 8);
  const auto at_once = solve(revised, 0, AStar{guide});
  CHECK((at_once.status == Status::unsolvable && at_once.stats.expanded == 0));

  walls = 0;
  CHECK(solve(plain, 0, AStar{unsure.to(15)}).cost == 6);
  CHECK(solve(revised, 0, AStar{guide}).cost == 6);
  CHECK(sure.to(3)(0) == 0);
}

/// A road to 15 that is still being built.
struct Road {
  using State = int;
  using Action = int;
  using Cost = int;
  [[nodiscard]] static bool is_goal(int at) { return at == 15; }
  void successors(int at, auto add) const {
    if (at + 1 < *length) add(at + 1, at + 1, 1);
  }
  [[nodiscard]] static int rank(int at) { return at; }
  [[nodiscard]] int state_count() const { return *length; }
  const int* length;
};

TEST_CASE("a map that grows is no slip in its ranks") {
  int length = 10;
  const Road road{&length};
  const Landmarks marks(road, 0);
  auto search = start_search(road, 0, AStar{marks.to(15)});
  search.advance(3);
  length = 20;
  CHECK((search.advance(100) && search.result().status == Status::problem_changed));
  CHECK(solve(road, 0, AStar{marks.to(15)}).cost == 15);
}

/// A line from 0 to 9, whose ends may come to be joined.
struct Line {
  using State = int;
  using Action = int;
  using Cost = int;
  [[nodiscard]] static bool is_goal(int at) { return at == 9; }
  void successors(int at, auto add) const {
    if (at < 9) add(at + 1, at + 1, 1);
    if (at > 0) add(at - 1, at - 1, 1);
    if (is_joined && at == 0) add(9, 9, 1);
  }
  [[nodiscard]] std::uint64_t revision() const { return is_joined ? 1 : 0; }
  bool is_joined = false;
};

TEST_CASE("landmarks see the revision of a problem that holds its own map") {
  Line line;
  const Landmarks marks(line, 0);
  line.is_joined = true;
  const auto result = solve(line, 2, AStar{marks.to(9)});
  CHECK((result.optimal && result.cost == 3));
}

}  // namespace changing_world_test
