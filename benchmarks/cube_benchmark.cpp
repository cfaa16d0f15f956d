// IDA* on the first phase of Kociemba's method for Rubik's cube, beside a loop written by hand. The
// phase orients every piece, and brings the four middle edges into their layer.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "wend/core/random.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/ida_star.hpp"

namespace {

/// A turn is 3 * face + quarter turns - 1, with the faces in the order URFDLB.
constexpr std::size_t turns = 18;

using Pieces = std::vector<int>;
using ByFace = std::array<Pieces, 6>;

/// For each number of a coordinate, what each turn makes of it. The solved cube's is 0.
using MoveTable = std::vector<std::array<std::uint16_t, turns>>;

/// A quarter turn fills each place from the one in `from`, and adds `added` to what it brings.
MoveTable make_move_table(const Pieces& solved, const ByFace& from, const ByFace& added,
                          int modulus) {
  std::vector<Pieces> found{solved};
  std::map<Pieces, std::size_t> numbers{{solved, 0}};
  MoveTable table;
  while (table.size() < found.size()) {
    const Pieces before = found[table.size()];
    auto& row = table.emplace_back();
    Pieces pieces;
    for (std::size_t turn = 0; turn < turns; ++turn) {
      const std::size_t face = turn / 3;
      const Pieces last = turn % 3 == 0 ? before : pieces;
      pieces.clear();
      for (std::size_t to = 0; to < last.size(); ++to) {
        const int more = added[face].empty() ? 0 : added[face][to];
        pieces.push_back((last[static_cast<std::size_t>(from[face][to])] + more) % modulus);
      }
      const auto [entry, is_new] = numbers.emplace(pieces, found.size());
      if (is_new) found.push_back(pieces);
      row[turn] = static_cast<std::uint16_t>(entry->second);
    }
  }
  return table;
}

constexpr std::size_t slices = 495;

/// The fewest turns that solve two coordinates, by `first * slices + slice`.
std::vector<std::uint8_t> make_distances(const MoveTable& first, const MoveTable& slice) {
  constexpr std::uint8_t unknown = 255;
  std::vector<std::uint8_t> distances(first.size() * slices, unknown);
  std::vector<std::size_t> queue{0};
  distances.at(0) = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t at = queue[next];
    for (std::size_t turn = 0; turn < turns; ++turn) {
      const std::size_t to = first[at / slices][turn] * slices + slice[at % slices][turn];
      if (distances[to] != unknown) continue;
      distances[to] = static_cast<std::uint8_t>(distances[at] + 1);
      queue.push_back(to);
    }
  }
  return distances;
}

struct Tables {
  Tables() {
    const ByFace corners{{{3, 0, 1, 2, 4, 5, 6, 7},
                          {4, 1, 2, 0, 7, 5, 6, 3},
                          {1, 5, 2, 3, 0, 4, 6, 7},
                          {0, 1, 2, 3, 5, 6, 7, 4},
                          {0, 2, 6, 3, 4, 1, 5, 7},
                          {0, 1, 3, 7, 4, 5, 2, 6}}};
    const ByFace twists{{{},
                         {2, 0, 0, 1, 1, 0, 0, 2},
                         {1, 2, 0, 0, 2, 1, 0, 0},
                         {},
                         {0, 1, 2, 0, 0, 2, 1, 0},
                         {0, 0, 1, 2, 0, 0, 2, 1}}};
    const ByFace edges{{{3, 0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11},
                        {8, 1, 2, 3, 11, 5, 6, 7, 4, 9, 10, 0},
                        {0, 9, 2, 3, 4, 8, 6, 7, 1, 5, 10, 11},
                        {0, 1, 2, 3, 5, 6, 7, 4, 8, 9, 10, 11},
                        {0, 1, 10, 3, 4, 5, 9, 7, 8, 2, 6, 11},
                        {0, 1, 2, 11, 4, 5, 6, 10, 8, 9, 3, 7}}};
    ByFace flips;
    flips[2] = {0, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0};
    flips[5] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 1};
    twist = make_move_table(Pieces(8), corners, twists, 3);
    flip = make_move_table(Pieces(12), edges, flips, 2);
    slice = make_move_table({0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1}, edges, {}, 2);
    twist_distances = make_distances(twist, slice);
    flip_distances = make_distances(flip, slice);
  }

  MoveTable twist;
  MoveTable flip;
  MoveTable slice;
  std::vector<std::uint8_t> twist_distances;
  std::vector<std::uint8_t> flip_distances;
};

struct Cube {
  std::uint16_t twist = 0;
  std::uint16_t flip = 0;
  std::uint16_t slice = 0;
  bool operator==(const Cube&) const = default;
};

struct PhaseOne {
  using State = Cube;
  using Action = std::size_t;
  using Cost = int;
  static constexpr bool unit_cost = true;

  [[nodiscard]] Cube turned(Cube cube, Action turn) const {
    return {tables.twist[cube.twist][turn], tables.flip[cube.flip][turn],
            tables.slice[cube.slice][turn]};
  }
  [[nodiscard]] int estimate(Cube cube) const {
    return std::max(tables.twist_distances[cube.twist * slices + cube.slice],
                    tables.flip_distances[cube.flip * slices + cube.slice]);
  }

  static bool is_goal(Cube cube) { return cube == Cube{}; }
  void successors(Cube cube, auto add) const {
    for (Action turn = 0; turn < turns; ++turn) add(turn, turned(cube, turn));
  }
  /// No face is turned twice running, and opposite faces are turned in one order.
  static bool may_follow(Action last, Action next) {
    return last / 3 != next / 3 && last / 3 != next / 3 + 3;
  }

  Tables tables;
};

/// The promise spares IDA* its check for cycles, which the loop by hand does not make either.
struct SolvablePhaseOne : PhaseOne {
  static bool is_solvable(Cube /*cube*/) { return true; }
};

const SolvablePhaseOne& phase_one() {
  static const SolvablePhaseOne problem;
  return problem;
}

bool search_by_hand(const PhaseOne& problem, Cube cube, std::size_t last_face, int room) {
  if (room == 0) return true;
  for (std::size_t face = 0; face < 6; ++face) {
    if (face == last_face || face + 3 == last_face) continue;
    for (std::size_t turn = 3 * face; turn < 3 * face + 3; ++turn) {
      const Cube child = problem.turned(cube, turn);
      if (problem.estimate(child) < room && search_by_hand(problem, child, face, room - 1)) {
        return true;
      }
    }
  }
  return false;
}

/// Both sides must report the same number of turns.
template <class Solve>
void measure(benchmark::State& state, Solve fewest_turns) {
  const SolvablePhaseOne& problem = phase_one();
  wend::Random random(1);
  std::vector<Cube> cubes(100);
  for (Cube& cube : cubes) {
    for (int i = 0; i < 100; ++i) cube = problem.turned(cube, random.below(std::uint32_t{turns}));
  }
  int sum = 0;
  for ([[maybe_unused]] auto _ : state) {
    sum = 0;
    for (const Cube cube : cubes) sum += fewest_turns(problem, cube);
  }
  state.counters["turns"] = sum;
}

template <class Problem>
void cube_generic(benchmark::State& state) {
  measure(state, [](const Problem& problem, Cube start) {
    const auto estimate = [&](Cube cube) { return problem.estimate(cube); };
    return wend::solve(problem, start, wend::IdaStar{estimate}).cost;
  });
}

void cube_hand_written(benchmark::State& state) {
  measure(state, [](const PhaseOne& problem, Cube start) {
    constexpr std::size_t no_face = 99;
    int bound = problem.estimate(start);
    while (!search_by_hand(problem, start, no_face, bound)) ++bound;
    return bound;
  });
}

BENCHMARK(cube_generic<PhaseOne>)->Unit(benchmark::kMillisecond);
BENCHMARK(cube_generic<SolvablePhaseOne>)->Unit(benchmark::kMillisecond);
BENCHMARK(cube_hand_written)->Unit(benchmark::kMillisecond);

}  // namespace
