// Each call of `add` has one meaning, and changes no value.
#include <doctest/doctest.h>

#include <cstdint>
#include <limits>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "wend/core/make_problem.hpp"
#include "wend/core/successors.hpp"

namespace add_test {

using namespace wend;

template <class S, class A, class C, class List, bool unit = false>
struct Members {
  static constexpr bool unit_cost = unit;
  using State = S;
  using Action = A;
  using Cost = C;
  void successors(const State& /*state*/, auto add) const { list(add); }
  List list;
};

template <class State, class Action, class Cost = int>
using Calls = std::vector<std::tuple<Action, State, Cost>>;

template <class P>
auto children_of(const P& problem) {
  Calls<typename P::State, typename P::Action, typename P::Cost> calls;
  detail::for_each_child(problem, {}, [&](const auto&... all) { calls.emplace_back(all...); });
  return calls;
}

/// What the strategies see when a struct with these types calls `list(add)`.
template <class State, class Action, class Cost = int, class List>
auto seen(List list) {
  return children_of(Members<State, Action, Cost, List>{list});
}

/// The same with `unit_cost`, where the action and the state are of one type.
template <class State, class List>
auto seen_unit(List list) {
  return children_of(Members<State, State, int, List, true>{list});
}

constexpr auto never = [](const auto& /*state*/) { return false; };
constexpr double infinity = std::numeric_limits<double>::infinity();

TEST_CASE("two arguments in a struct are an action and a child, unless the second is no child") {
  using Byte = std::uint8_t;
  using Cell = std::pair<int, int>;
  const auto two = [](auto add) { add(3, 7); };
  CHECK(seen_unit<int>(two) == Calls<int, int>{{3, 7, 1}});
  CHECK(seen<int, long>(two) == Calls<int, long>{{3, 7, 1}});
  CHECK(seen_unit<long>(two) == Calls<long, long>{{3, 7, 1}});
  CHECK(seen_unit<Byte>(two) == Calls<Byte, Byte>{{3, 7, 1}});
  CHECK(seen<int, int, double>([](auto add) { add(3, 7.5), add(3), add(3, 7, 2); }) ==
        Calls<int, int, double>{{3, 3, 7.5}, {3, 3, 1}, {3, 7, 2}});
  CHECK(seen<std::string, std::string>([](auto add) { add("a", "b"), add("a", 0), add("a"); }) ==
        Calls<std::string, std::string>{{"a", "b", 1}, {"a", "a", 0}, {"a", "a", 1}});
  CHECK(seen<Cell, Cell>([](auto add) { add({1, 2}, {3, 4}), add({1, 2}, 5); }) ==
        Calls<Cell, Cell>{{{1, 2}, {3, 4}, 1}, {{1, 2}, {1, 2}, 5}});
}

TEST_CASE("the two makers of problems each read two arguments one way") {
  const auto two = [](int /*state*/, auto add) { add(3, 7); };
  CHECK(children_of(make_problem<int>(two, never)) == Calls<int, int>{{3, 3, 7}});
  CHECK(children_of(make_problem_with_actions<int, int>(two, never)) == Calls<int, int>{{3, 7, 1}});
  const auto named = [](int /*state*/, auto add) { add("up", 1), add("down", -1, 2.5); };
  CHECK(children_of(make_problem_with_actions<int, std::string, float>(named, never)) ==
        Calls<int, std::string, float>{{"up", 1, 1}, {"down", -1, 2.5F}});
}

template <class State, class Value>
bool is_taken_as_child(Value value) {
  try {
    return seen<State, char>([=](auto add) { add('a', value); }).size() == 1;
  } catch (const Error& error) {
    CHECK(std::string(error.what()) == "a child does not fit the problem's State type");
    return false;
  }
}

TEST_CASE("a child, an action or a cost that does not fit its type is an error") {
  CHECK(is_taken_as_child<std::uint8_t>(255));
  CHECK_FALSE(is_taken_as_child<std::uint8_t>(256));
  CHECK_FALSE(is_taken_as_child<unsigned>(-1));
  CHECK_FALSE(is_taken_as_child<int>(1U << 31));
  CHECK(is_taken_as_child<int>(-2147483648.0));
  CHECK_FALSE(is_taken_as_child<int>(2147483648.0F));
  CHECK_FALSE(is_taken_as_child<int>(1.5));
  CHECK(is_taken_as_child<float>(1 << 24));
  CHECK_FALSE(is_taken_as_child<float>((1 << 24) + 1));
  CHECK(is_taken_as_child<float>(0.1));
  CHECK_FALSE(is_taken_as_child<float>(-1e39));
  CHECK(is_taken_as_child<std::pair<short, short>>(std::pair{1, -32768}));
  CHECK_FALSE(is_taken_as_child<std::pair<short, short>>(std::pair{1, 32768}));

  CHECK_THROWS_AS((seen<int, std::uint8_t>([](auto add) { add(300, 1); })), Error);
  CHECK_THROWS_AS((seen<int, char, std::uint8_t>([](auto add) { add('a', 1, 256); })), Error);
  CHECK_THROWS_AS((seen<int, char, float>([](auto add) { add('a', 1, 1e39); })), Error);
}

struct Walled {
  using State = int;
  using Action = std::int8_t;
  using Cost = float;
  static void actions(int /*at*/, auto add) { add(1), add(2); }
  static void apply(int& at, Action step) { at += step; }
  static void undo(int& at, Action step) { at -= step; }
  static double cost(int /*at*/, Action step) { return step == 1 ? infinity : 3; }
};

TEST_CASE("an action of infinite cost is no action") {
  CHECK(seen<int, char, float>([](auto add) { add('a', 1, infinity); }).empty());
  const auto wall = [](int /*state*/, auto add) { add(1, infinity); };
  CHECK(children_of(make_problem<int, double>(wall, never)).empty());
  CHECK(children_of(Walled{}) == Calls<int, std::int8_t, float>{{2, 2, 3}});
}

}  // namespace add_test
