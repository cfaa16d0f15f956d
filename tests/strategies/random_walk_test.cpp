#include "wend/strategies/random_walk.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <vector>

#include "support/tiles_reference.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/core/replay.hpp"
#include "wend/core/solve.hpp"
#include "wend/tiles/puzzle.hpp"

namespace random_walk_test {

using wend::OnStuck;
using wend::RandomWalk;
using wend::Status;
using wend::tiles::Board;
using wend::tiles::Move;
using wend::tiles::Puzzle;

/// Every board has the same hash.
struct Colliding : Puzzle<3> {
  [[nodiscard]] std::uint64_t hash_change(const State& /*board*/, Move /*move*/) const { return 0; }
};
/// The walk has to keep whole boards.
struct Unhashed : Puzzle<3> {
  int hash_change = 0;
};
/// The walk has to list the moves itself.
struct Unlisted : Puzzle<3> {
  void onward_actions() const {}
};
static_assert(wend::detail::ListsOnwardActions<Puzzle<>>);
static_assert(!wend::detail::ListsOnwardActions<Unlisted>);
static_assert(wend::IncrementallyHashed<Puzzle<3>> && wend::IncrementallyHashed<Puzzle<>>);
static_assert(wend::IncrementallyHashed<Colliding> && !wend::IncrementallyHashed<Unhashed>);

constexpr OnStuck remedies[] = {OnStuck::stop, OnStuck::forget, OnStuck::backtrack,
                                OnStuck::restart};

Board<3> sample() { return {7, 2, 5, 8, 1, 0, 6, 3, 4}; }

struct Visits {
  std::vector<Board<3>> boards;
  std::uint64_t children = 0;
  void on_expand(const Board<3>& board) { boards.push_back(board); }
  void on_generate(Board<3> parent, Move move, const Board<3>& child) {
    parent.move(move);
    children += static_cast<std::uint64_t>(parent == child);
  }
};

/// The rules as the documentation gives them, on a deque of whole boards.
class Referee {
 public:
  explicit Referee(const RandomWalk& walk) : walk_(walk) {}

  bool allows(const Board<3>& from, const Board<3>& to) {
    std::vector<Board<3>> free = free_neighbours(from);
    if (free.empty()) {
      ++times_stuck;
      if (walk_.on_stuck == OnStuck::stop) return false;
      if (walk_.on_stuck == OnStuck::restart) {
        recent_.clear();
        return to == sample();
      }
      if (walk_.on_stuck == OnStuck::backtrack && !path_.empty()) {
        const bool back = to == path_.back();
        path_.pop_back();
        remember(recent_, from);
        return back;
      }
      for (; free.empty(); free = free_neighbours(from)) recent_.pop_front();
    }
    remember(recent_, from);
    remember(path_, from);
    return std::count(free.begin(), free.end(), to) == 1;
  }

  [[nodiscard]] std::vector<Board<3>> free_neighbours(const Board<3>& board) const {
    std::vector<Board<3>> free;
    for (const auto& [move, next] : wend::tiles::neighbours(board)) {
      if (std::find(recent_.begin(), recent_.end(), next) == recent_.end()) free.push_back(next);
    }
    return free;
  }

  int times_stuck = 0;

 private:
  void remember(std::deque<Board<3>>& list, const Board<3>& board) const {
    list.push_back(board);
    if (list.size() > walk_.tabu) list.pop_front();
  }

  RandomWalk walk_;
  std::deque<Board<3>> recent_;
  std::deque<Board<3>> path_;
};

TEST_CASE("RandomWalk keeps the rules of the tabu list and of each remedy") {
  for (const OnStuck on_stuck : remedies) {
    int times_stuck = 0;
    for (const std::size_t tabu : {0U, 1U, 11U, 32U, 33U, 200U}) {
      const RandomWalk walk{.tabu = tabu, .on_stuck = on_stuck, .seed = tabu, .max_steps = 12'000};
      CAPTURE(walk);
      Visits visits;
      const auto result = wend::solve(Puzzle<3>(), sample(), walk, {}, visits);
      Referee referee(walk);
      std::size_t broken = 0;
      for (std::size_t i = 1; i < visits.boards.size(); ++i) {
        broken += static_cast<std::size_t>(!referee.allows(visits.boards[i - 1], visits.boards[i]));
      }
      CHECK(broken == 0);
      CHECK(visits.children == result.stats.generated);
      times_stuck += referee.times_stuck;
      if (result.status == Status::gave_up) {
        CHECK(on_stuck == OnStuck::stop);
        CHECK(referee.free_neighbours(visits.boards.back()).empty());
        ++times_stuck;
      }
    }
    CHECK(times_stuck > 0);
  }
}

TEST_CASE("RandomWalk takes the same walk whatever the hash") {
  for (const OnStuck on_stuck : remedies) {
    for (const std::size_t tabu : {0U, 12U, 32U, 33U, 64U, 100U}) {
      const RandomWalk walk{.tabu = tabu, .on_stuck = on_stuck, .seed = 5, .max_steps = 1500};
      CAPTURE(walk);
      const auto plain = wend::solve(Unhashed(), sample(), walk);
      for (const auto& other :
           {wend::solve(Puzzle<3>(), sample(), walk), wend::solve(Colliding(), sample(), walk),
            wend::solve(Unlisted(), sample(), walk)}) {
        CHECK(other.stats.expanded == plain.stats.expanded);
        CHECK(other.partial == plain.partial);
      }
    }
  }
}

TEST_CASE("RandomWalk's solutions replay, at a fixed size and at a run-time one") {
  for (const OnStuck on_stuck : {OnStuck::forget, OnStuck::backtrack, OnStuck::restart}) {
    const RandomWalk walk{.tabu = 500, .on_stuck = on_stuck, .seed = 1};
    const auto result = wend::solve(Puzzle<3>(), sample(), walk);
    REQUIRE(result);
    CHECK(wend_test::reaches(sample(), result.actions, Board<3>()));
    CHECK(static_cast<std::size_t>(result.cost) == result.actions.size());
    CHECK_FALSE(result.optimal);
    CHECK(wend::solve(Puzzle<>({3, 3}), Board<>(sample()), walk).actions == result.actions);
  }
}

TEST_CASE("RandomWalk gives a seed's walk on every platform") {
  const auto result = wend::solve(Puzzle<3>(), sample(), RandomWalk{.seed = 1, .max_steps = 20});
  CHECK(to_letters(result.partial) == "URDLDRULURDLDRURULLD");
}

TEST_CASE("RandomWalk obeys every limit") {
  const Puzzle<> puzzle({5, 5});
  wend::Random random(1);
  const Board<> start = wend::tiles::random_board(puzzle.goal(), random);
  const auto ending = [&](const RandomWalk& walk, const wend::Limits& limits) {
    const auto result = wend::solve(puzzle, start, walk, limits);
    CHECK(result.stats.peak_bytes <= limits.max_bytes);
    CHECK(result.stats.expanded <= std::min(walk.max_steps, limits.max_expanded));
    return result.status;
  };
  CHECK(ending({.max_steps = 0}, {}) == Status::node_limit);
  CHECK(ending({}, {.max_expanded = 1000}) == Status::node_limit);
  CHECK(ending({}, {.max_seconds = 0}) == Status::time_limit);
  CHECK(ending({}, {.max_bytes = 20'000}) == Status::memory_limit);
  CHECK(ending({.tabu = SIZE_MAX}, {.max_bytes = 100'000}) == Status::memory_limit);
  wend::StopSource source;
  source.request_stop();
  CHECK(ending({}, {.stop = source.get_token()}) == Status::cancelled);
}

TEST_CASE("RandomWalk on the edges: a solved start, a hopeless one, several starts") {
  const Board<3> hopeless{2, 1, 3, 4, 5, 6, 7, 8, 0};
  CHECK(wend::solve(Puzzle<3>(), Board<3>(), RandomWalk{.max_steps = 0}).optimal);
  CHECK(wend::solve(Puzzle<3>(), hopeless, RandomWalk{}).status == Status::unsolvable);
  const std::vector<Board<3>> starts{hopeless, sample(), hopeless};
  const auto result = wend::solve_from_any(Puzzle<3>(), starts, RandomWalk{});
  CHECK(result.start == 1);
  CHECK(wend_test::reaches(sample(), result.actions, Board<3>()));
}

TEST_CASE("RandomWalk on one-way moves with costs and dead ends") {
  // A binary tree whose leaves are 16 to 31; the move to n costs n.
  const auto tree = wend::make_problem<int>(
      [](int n, auto add) {
        for (int child = 2 * n; n < 16 && child <= 2 * n + 1; ++child) add(child, child);
      },
      [](int n) { return n == 21; });
  for (const OnStuck on_stuck : {OnStuck::backtrack, OnStuck::restart}) {
    const auto result = wend::solve(tree, 1, RandomWalk{.tabu = 100, .on_stuck = on_stuck});
    CHECK(result.actions == std::vector{2, 5, 10, 21});
    CHECK(result.cost == 38);
    CHECK(wend::replay(tree, 1, result).back() == 21);
  }
  for (const OnStuck on_stuck : remedies) {
    CHECK(wend::solve(tree, 30, RandomWalk{.on_stuck = on_stuck}).status == Status::gave_up);
  }
  CHECK(wend::solve(tree, 3, RandomWalk{}).status == Status::gave_up);
}

/// Its states have neither `==` nor a hash, and only their packed form has.
struct PackedRow {
  struct State {
    const char* name;
    int at;
  };
  using Action = int;
  using Cost = double;

  static bool is_goal(State state) { return state.at == 7; }
  static bool is_solvable(State state) { return state.at >= 0; }
  static int pack(State state) { return state.at; }
  static State unpack(int at) { return {"", at}; }
  static void successors(State state, auto add) {
    add(7, unpack(7), std::numeric_limits<double>::infinity());
    add(1, unpack(state.at + 1), 0.5);
    if (state.at > 0) add(-1, unpack(state.at - 1), 0.5);
  }
};

TEST_CASE("RandomWalk on packed states, beside walls, within a cost, and as a stage") {
  const PackedRow row;
  const auto result = wend::solve(row, row.unpack(0), RandomWalk{});
  CHECK(result.actions == std::vector(7, 1));
  CHECK(wend::solve(row, row.unpack(0), RandomWalk{}, {.max_cost = 3.5}).cost == 3.5);
  CHECK(wend::solve(row, row.unpack(0), RandomWalk{}, {.max_cost = 3}).status == Status::gave_up);

  const std::vector hopeless{row.unpack(-1), row.unpack(-2)};
  wend::detail::NoObserver none;
  wend::Search search(row, std::span(hopeless), {}, none);
  CHECK(RandomWalk{}.search(search) == Status::unsolvable);
}

TEST_CASE("RandomWalk counts the choices of a wide state against the memory limit") {
  const auto wide = wend::make_problem<int>(
      [](int n, auto add) {
        for (int i = 1; i <= 1'000'000; ++i) add(n + i);
      },
      [](int /*n*/) { return false; });
  CHECK(wend::solve(wide, 0, RandomWalk{}, {.max_expanded = 1, .max_bytes = 1 << 20}).status ==
        Status::memory_limit);
}

}  // namespace random_walk_test
