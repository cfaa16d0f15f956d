#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "support/graphs.hpp"
#include "support/proofs.hpp"
#include "support/scratch.hpp"
#include "support/tiles_reference.hpp"
#include "wend/containers/transposition_table.hpp"
#include "wend/core/make_problem.hpp"
#include "wend/strategies/ida_star.hpp"

namespace transpositions_test {

/// A state whose memory wend cannot see. It counts its copies that hold some.
class Bulky {
 public:
  static constexpr std::size_t bytes = 4000;
  static inline std::size_t alive = 0;
  static inline std::size_t most_alive = 0;

  Bulky() = default;
  explicit Bulky(int id) : id_(id), load_(bytes) { note_copy(); }
  Bulky(const Bulky& other) : id_(other.id_), load_(other.load_) { note_copy(); }
  Bulky& operator=(Bulky other) {
    std::swap(id_, other.id_);
    load_.swap(other.load_);
    return *this;
  }
  ~Bulky() { alive -= load_.size() / bytes; }

  [[nodiscard]] int id() const { return id_; }
  bool operator==(const Bulky& other) const { return id_ == other.id_; }

 private:
  void note_copy() const { most_alive = std::max(most_alive, alive += load_.size() / bytes); }

  int id_ = 0;
  std::vector<char> load_;
};

/// A place on a line, which equals its mirror image, and a clock that `==` ignores.
struct Mirrored {
  int x = 0;
  int clock = 0;
  bool operator==(const Mirrored& other) const { return std::abs(x) == std::abs(other.x); }
};

}  // namespace transpositions_test

template <>
struct std::hash<transpositions_test::Bulky> {
  std::size_t operator()(const transpositions_test::Bulky& state) const {
    return static_cast<std::size_t>(state.id());
  }
};
template <>
struct std::hash<transpositions_test::Mirrored> {
  std::size_t operator()(transpositions_test::Mirrored state) const {
    return static_cast<std::size_t>(std::abs(state.x));
  }
};

namespace transpositions_test {

using namespace wend;

TEST_CASE("the table drops a state that was entered more cheaply, or as cheaply in this round") {
  detail::Budget budget(Limits{});
  std::uint32_t round = 1;
  detail::TranspositionTable<std::string, int> table(budget, 64 << 20, "", false);
  constexpr int keys = 10'000;  // Enough that it doubles.
  const auto entered = [&](int cost) {
    int count = 0;
    for (int i = 0; i < keys; ++i) {
      const std::string key = "a key too long to lie within its string " + std::to_string(i);
      count += table.enter(key, cost, round) != detail::Arrival::dropped;
    }
    return count;
  };
  CHECK(entered(5) == keys);
  CHECK(entered(5) < keys / 10);  // A full bucket forgets a few.
  CHECK(entered(4) == keys);
  ++round;
  CHECK(entered(5) < keys / 10);
  CHECK(entered(4) == keys);
}

TEST_CASE("a table of any size keeps IDA* optimal with inconsistent estimates and uneven costs" *
          doctest::test_suite("threads")) {
  Random random(3);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto graph = wend_test::random_graph<int>(random, 20);
    const auto estimates = wend_test::admissible_estimates(graph, random);
    const auto distance = wend_test::distances_to_goal(graph)[0];
    for (const std::uint64_t bytes : {1U, 200U, 4000U}) {
      const IdaStar strategy{estimates, 1 + trial % 2, bytes};
      const auto result = solve(graph, 0, strategy);
      CHECK(result.status == (distance ? Status::solved : Status::unsolvable));
      CHECK(wend_test::cost_of(graph, 0, result.actions) == distance);
      const auto cut = solve(graph, 0, strategy, {.max_expanded = random.below(30)});
      if (distance) CHECK(cut.lower_bound <= *distance);
    }
  }
}

/// A square grid with a wall across all but its top row, between the start and the goal.
struct WalledGrid {
  using State = int;
  using Action = int;
  using Cost = int;
  static constexpr int side = 40;
  static constexpr int start = side * (side - 1);
  static constexpr int goal = side * side - 1;

  static bool is_goal(int cell) { return cell == goal; }
  static void actions(int cell, auto add) {
    for (const int step : {1, -1, side, -side}) {
      const int to = cell + step;
      const bool is_wall = to % side == side / 2 && to >= side;
      if (to >= 0 && to <= goal && std::abs(to % side - cell % side) <= 1 && !is_wall) add(step);
    }
  }
  static void apply(int& cell, int step) { cell += step; }
  static void undo(int& cell, int step) { cell -= step; }
  static int distance(int cell) { return 2 * (side - 1) - cell % side - cell / side; }
};

struct IncrementalDistance {
  int operator()(int cell) const { return WalledGrid::distance(cell); }
  static int after(int cell, int step, int /*estimate*/) {
    return WalledGrid::distance(cell + step);
  }
};

TEST_CASE("a table makes IDA* usable on a grid" * doctest::test_suite("threads")) {
  const Limits limits{.max_expanded = 2'000'000};
  const auto cost = [&](const auto& strategy) {
    return solve(WalledGrid{}, WalledGrid::start, strategy, limits).cost;
  };
  constexpr int shortest = 3 * (WalledGrid::side - 1);
  CHECK(cost(IdaStar{&WalledGrid::distance}) == 0);
  CHECK(cost(IdaStar{&WalledGrid::distance, 1, 1 << 20}) == shortest);
  CHECK(cost(IdaStar{&WalledGrid::distance, 3, 1 << 20}) == shortest);
  CHECK(cost(IdaStar{IncrementalDistance{}, 1, 1 << 20}) == shortest);
}

TEST_CASE("threads share a table, and a proof with one resumes" * doctest::test_suite("threads")) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const wend_test::KnownProof known(seed, 60);
    for (const std::uint64_t bytes : {1000U, 1U << 22}) {
      const wend_test::Scratch folder;
      const LongProofOptions options{.threads = 3,
                                     .checkpoint_file = folder / "saved",
                                     .label = "known",
                                     .transposition_bytes = bytes};
      wend_test::KnownProof::Result result;
      for (std::uint64_t limit = 1000; !result; limit *= 2) {
        result = known.find(options, {.max_expanded = limit});
      }
      CHECK(result.optimal);
      CHECK(result.cost == known.length());
      CHECK(wend_test::reaches(known.board, result.actions, known.puzzle.goal()));
    }
  }
  const wend_test::KnownProof known;
  CHECK(known.confirm({.transposition_bytes = 1 << 24}).stats.generated < known.generated * 3 / 4);
}

TEST_CASE("a table keeps within the memory limit, and needs states that can be hashed") {
  const auto result = solve(WalledGrid{}, WalledGrid::start,
                            IdaStar{&WalledGrid::distance, 1, 1 << 30}, {.max_bytes = 1 << 20});
  CHECK(result.optimal);
  CHECK(result.stats.peak_bytes <= 1 << 20);

  const auto pointers = make_problem<std::vector<int>::const_iterator>(
      [](auto at, auto add) { add(at + 1); }, [](auto at) { return *at == 2; });
  const std::vector<int> row{0, 1, 2};
  CHECK_THROWS_WITH(solve(pointers, row.begin(), IdaStar{detail::no_estimate, 1, 1000}),
                    doctest::Contains("hashed or ranked"));
}

TEST_CASE("a table keeps to its size where states hide their memory") {
  if (detail::hidden_heap_bytes(Bulky(0)) == 0) return;  // This system cannot show its heap.
  const auto tree = make_problem_with_actions<Bulky, int>(
      [](const Bulky& at, auto add) {
        for (const int side : {0, 1}) add(side, Bulky(2 * at.id() + side));
      },
      [](const Bulky& at) { return at.id() == 8191; });
  constexpr std::size_t size = 8 << 20;
  CHECK(solve(tree, Bulky(1), IdaStar{detail::no_estimate, 1, size}).cost == 12);
  CHECK(Bulky::most_alive * Bulky::bytes < size + size / 10);
  CHECK(Bulky::most_alive * Bulky::bytes > size / 3);
}

TEST_CASE("plans hold where equal states are mirror images, or differ in a clock") {
  Random random(11);
  for (int trial = 0; trial < 200; ++trial) {
    // A step of each length leaves each place at times of its own, and takes 1.
    constexpr int last = 7;
    std::array<std::array<int, 3>, last + 1> period{};
    for (auto& place : period) {
      for (int& every : place) every = 1 + static_cast<int>(random.below(9));
    }
    const auto after = [&](Mirrored at, int step) {
      const int every = period.at(std::size_t(std::abs(at.x))).at(std::size_t(std::abs(step)));
      return Mirrored{at.x + step, (at.clock + every - 1) / every * every + 1};
    };
    const auto line = make_problem_with_actions<Mirrored, int>(
        [&](Mirrored at, auto add) {
          for (const int step : {2, -1, 1, -2}) {
            const Mirrored to = after(at, step);
            if (std::abs(to.x) <= last) add(step, to, to.clock - at.clock);
          }
        },
        [](Mirrored at) { return std::abs(at.x) == last; });

    std::array<int, last + 1> earliest{};
    std::fill(earliest.begin() + 1, earliest.end(), 1000);
    for (int pass = 0; pass < last * (last + 1); ++pass) {
      const int x = pass % (last + 1);
      line.successors({x, earliest.at(std::size_t(x))}, [&](int, Mirrored to, int /*cost*/) {
        int& time = earliest.at(std::size_t(std::abs(to.x)));
        time = std::min(time, to.clock);
      });
    }
    for (const std::uint64_t bytes : {0U, 100U, 10'000U}) {
      const auto result = solve(line, Mirrored{}, IdaStar{detail::no_estimate, 1, bytes});
      Mirrored at;
      for (const int step : result.actions) at = after(at, step);
      CHECK(std::abs(at.x) == last);
      CHECK(at.clock == earliest.back());
      CHECK(result.cost == earliest.back());
    }
  }
}

}  // namespace transpositions_test
