#include "wend/core/check_problem.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "wend/core/replay.hpp"
#include "wend/tiles/heuristics/linear_conflict.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"

namespace check_problem_test {

using namespace wend;

/// A ring of cells with every optional member, and its own heuristic. One member can be made wrong
/// at one cell.
struct Ring {
  using State = int;
  using Action = int;
  using Cost = int;
  static constexpr int size = 12;

  [[nodiscard]] int slip(const char* member, int cell) const {
    return wrong == member && cell == 3;
  }

  static bool is_goal(int cell) { return cell == 0; }
  template <class Add>
  static void actions(int /*cell*/, Add add) {
    add(1);
    add(-1);
  }
  static void apply(int& cell, int step) { cell = (cell + step + size) % size; }
  void undo(int& cell, int step) const { apply(cell, slip("undo", cell) - step); }
  template <class Add>
  void successors(int cell, Add add) const {
    for (const int step : {-1, 1})
      add(step, (cell + step + size) % size, 1 + slip("successors", cell));
  }
  [[nodiscard]] int cost(int cell, int /*step*/) const { return 1 + slip("cost", cell); }
  [[nodiscard]] int inverse(int step) const { return wrong == "inverse" ? step : -step; }
  [[nodiscard]] char pack(int cell) const { return static_cast<char>(cell + slip("pack", cell)); }
  static int unpack(char packed) { return static_cast<unsigned char>(packed); }
  [[nodiscard]] int rank(int cell) const { return cell + slip("rank", cell); }
  [[nodiscard]] int state_count() const { return size - slip("state_count", 3); }
  [[nodiscard]] bool is_solvable(int cell) const { return slip("is_solvable", cell) == 0; }

  int operator()(int cell) const {
    return std::min(cell, size - cell) + slip("heuristic", cell) + slip("at goal", cell + 3);
  }
  [[nodiscard]] int after(int cell, int step, int /*estimate*/) const {
    apply(cell, step);
    return (*this)(cell) + slip("after", cell);
  }

  std::string wrong;
};
static_assert(InPlace<Ring> && Reversible<Ring> && Packable<Ring> && Rankable<Ring> &&
              Prechecked<Ring> && Incremental<Ring, Ring>);

std::string blamed(const char* wrong, int start = 0) {
  const Ring ring{wrong};
  std::string members;
  for (const auto& fault : check_problem(ring, start, ring))
    members.append(fault.member).append(";");
  return members;
}

TEST_CASE("check_problem names the member that is wrong, and no other") {
  CHECK(blamed("nothing").empty());
  for (const char* member :
       {"undo", "successors", "inverse", "pack", "rank", "is_solvable", "heuristic", "after"}) {
    CHECK(blamed(member) == std::string(member).append(";"));
    CHECK(blamed(member, 6) == std::string(member).append(";"));
  }
  CHECK(blamed("state_count") == "rank;");
  CHECK(blamed("at goal") == "heuristic;");
  CHECK(blamed("cost") == "inverse;successors;");
}

TEST_CASE("a fault comes with the actions that show it") {
  const Ring ring{"undo"};
  const auto faults = check_problem(ring, 0, CheckOptions{.walks = 50, .steps = 10});
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].actions == std::vector{1, 1, 1});
  CHECK(to_string(faults[0]) ==
        "undo does not restore the state that apply changed, 3 actions from the start");
}

template <class S, class List>
struct Listed {
  using State = S;
  using Action = long;
  using Cost = int;
  static bool is_goal(State /*at*/) { return false; }
  void successors(State at, auto add) const { list(at, add); }
  List list;
};

template <class State = int, class List>
std::string fault_of(List list) {
  const auto faults = check_problem(Listed<State, List>{list}, State{});
  return faults.empty() ? "" : faults[0].member + " " + faults[0].reason;
}

TEST_CASE("check_problem finds mistakes in calls of add") {
  CHECK(fault_of([](int n, auto add) { add(0, n + 1), add(1, n + 2), add(1, n + 2, 3); }).empty());
  CHECK(fault_of([](int n, auto add) {
          add(n + 1, 1), add(n + 2, 5);
        }).starts_with("successors gives every state the same children"));
  CHECK(fault_of([](int n, auto add) {
          add(0, n + 1), add(0, n + 2);
        }).starts_with("successors gives one action two different children"));
  CHECK(fault_of<std::uint8_t>([](int n, auto add) { add(0, n + 100); }) ==
        "successors fails: a child does not fit the problem's State type");
  CHECK(fault_of([](int n, auto add) { add(0, n + 1, 5 - n); }) ==
        "successors fails: an action's cost is negative or not a number");
  int calls = 0;
  CHECK(fault_of([&](int /*n*/, auto add) { add(0, ++calls); }) ==
        "successors gives other children when it is called again");
}

TEST_CASE("the puzzle and its heuristics pass") {
  const tiles::Puzzle<3> small;
  CHECK(check_problem(small, small.goal(), tiles::Manhattan(small)).empty());
  const tiles::Puzzle<4, 3> oblong(tiles::Goal::spiral());
  CHECK(check_problem(oblong, oblong.goal(), tiles::LinearConflict(oblong)).empty());
}

}  // namespace check_problem_test
