// States that are equal and yet differ: each plan must work when it is really carried out.
#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <set>
#include <vector>

#include "support/stepped.hpp"
#include "support/wide.hpp"

namespace equal_states_test {

/// A place on a field that is the same to the left and to the right of its middle.
struct Spot {
  int x = 0;
  int y = 0;
  bool operator==(const Spot& other) const {
    return std::abs(x) == std::abs(other.x) && y == other.y;
  }
};

}  // namespace equal_states_test

template <>
struct std::hash<equal_states_test::Spot> {
  std::size_t operator()(equal_states_test::Spot at) const {
    return static_cast<std::size_t>(std::abs(at.x)) * 8 + static_cast<std::size_t>(at.y);
  }
};

namespace equal_states_test {

using namespace wend;

struct Field {
  using State = Spot;
  using Action = std::pair<int, int>;
  using Cost = int;
  static constexpr int side = 3;

  [[nodiscard]] int price(Spot from, Spot to) const {
    const auto code = [](Spot at) { return static_cast<unsigned>(std::abs(at.x) * 4 + at.y); };
    return 1 + static_cast<int>(Random(seed, code(from) * 16 + code(to)).below(spread));
  }
  [[nodiscard]] bool is_goal(Spot at) const { return at == Spot{side, side}; }
  void successors(Spot at, auto add) const {
    for (const auto& [dx, dy] : {Action{2, 0}, {-1, 0}, {0, 1}, {1, 0}, {-2, 0}}) {
      const Spot to{at.x + dx, at.y + dy};
      if (std::abs(to.x) <= side && to.y <= side) add(Action{dx, dy}, to, price(at, to));
    }
  }
  /// Its own list of predecessors.
  void operator()(Spot at, auto add) const {
    for (const int dx : {-2, -1, 1, 2}) {
      if (std::abs(at.x + dx) <= side) add(Spot{at.x + dx, at.y});
    }
    if (at.y > 0) add(Spot{at.x, at.y - 1});
  }

  /// What the moves cost, if they stay on the field and end at a goal.
  [[nodiscard]] std::optional<int> walk(const std::vector<Action>& moves) const {
    Spot at;
    int cost = 0;
    for (const auto& [dx, dy] : moves) {
      const Spot to{at.x + dx, at.y + dy};
      if (std::abs(to.x) > side) return std::nullopt;
      cost += price(std::exchange(at, to), to);
    }
    return is_goal(at) ? std::optional(cost) : std::nullopt;
  }

  std::uint32_t seed;
  std::uint32_t spread;
};

TEST_CASE("plans among mirror images reach the goal, from every strategy and question") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const Field field{seed, seed % 2 == 0 ? 9U : 2U};
    const auto near = distances(field, Spot{});
    const int least = near.cost({3, 3}).value();
    CHECK(field.walk(near.actions_to({3, 3})) == least);

    // Admissible and inconsistent, so that closed states are reached again.
    const auto h = [&](Spot at) {
      return (std::abs(at.x) + at.y) % 2 == 0 ? 0 : solve(field, at, Dijkstra{}).cost;
    };
    const auto check = [&](const auto& strategy) {
      for (const int most : {1000, least + 2}) {
        const auto result = solve(field, Spot{}, strategy, {.max_cost = most});
        CHECK(field.walk(result.actions) == result.cost);
        CHECK((!result.optimal || result.cost == least));
      }
    };
    wend_test::for_each_pausable(h, Spot{3, 3}, field, check);
    check(Beam{h, 100});
    check(Anytime{h});
    check(ParallelBfs{1});
    check(wend_test::WideBfs{2});
    check(ParallelAStar{h, 1});
    check(wend_test::WideAStar<decltype(h)>{h, 2});

    std::set<std::vector<Field::Action>> best;
    const auto all = all_best_paths(field, Spot{}, h);
    for (const auto& moves : all) CHECK((field.walk(moves) == least && best.insert(moves).second));
    CHECK(best.size() == all.count());
    for (const auto& path : k_best_paths(field, Spot{}, 30, h)) {
      CHECK(field.walk(path.actions) == path.cost);
      CHECK(best.contains(path.actions) == (path.cost == least));
    }
  }
}

struct Arrival {
  int stop = 0;
  int time = 0;
  bool operator==(const Arrival& other) const { return stop == other.stop; }
};

TEST_CASE("a cheaper path brings its own clock") {
  // The ferry from stop 1 leaves on the hour. The slow way there misses it.
  const auto timetable = make_problem<Arrival>(
      [](Arrival at, auto add) {
        const auto ride = [&](int stop, int time) { add(Arrival{stop, time}, time - at.time); };
        if (at.stop == 0) ride(1, 70), ride(2, 20);
        if (at.stop == 2) ride(1, at.time + 20);
        if (at.stop == 1) ride(3, (at.time / 60 + 1) * 60 + 15);
      },
      [](Arrival at) { return at.stop == 3; });
  CHECK(solve(timetable, {}, Dijkstra{}).actions.back().time == 75);
  CHECK(solve(timetable, {}, AStar{[](Arrival at) { return at.stop == 2 ? 55 : 0; }}).cost == 75);
  CHECK(solve(timetable, {}, ParallelAStar{[](Arrival) { return 0; }}).actions.back().time == 75);
  CHECK(distances(timetable, {}).previous({3, 0}).value().time == 40);
  CHECK(all_best_paths(timetable, {}).cost() == 75);
  CHECK(k_best_paths(timetable, {}, 2).at(1).cost == 135);
}

}  // namespace equal_states_test
