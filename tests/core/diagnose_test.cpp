// A problem that lacks something gets one short error that names it.
#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "support/shell.hpp"

namespace diagnose_test {

using namespace wend_test;

/// Compiles the program, which must give one error for each of the texts, and little else.
void check_errors(const std::string& program, const std::vector<std::string>& texts) {
  const Shell sh;
  write_file(sh / "user.cpp", program);
  const Ran ran = sh("'" WEND_CXX_COMPILER "' -std=c++20 -fsyntax-only -I'" WEND_SOURCE_DIR
                     "/include' user.cpp");
  std::string errors;
  for (const std::string& line : lines_of(ran.err))
    errors += contains(line, "error:") ? line + '\n' : "";
  INFO(ran.err);
  CHECK(lines_of(errors).size() == texts.size());
  CHECK(ran.err.size() < texts.size() * 5000);
  for (const std::string& text : texts) CHECK_MESSAGE(contains(errors, text), text);
}

TEST_CASE("each missing member is named in one error") {
  check_errors(R"(#include "wend/core/solve.hpp"
#include "wend/strategies/a_star.hpp"
struct Types { using State = int; using Action = int; using Cost = int; };
struct NoGoal : Types { void successors(int, auto) const {} };
struct NoMoves : Types { bool is_goal(int) const; };
struct NoUndo : NoMoves { void actions(int, auto) const {} void apply(int&, int) const; };
struct Whole : NoGoal { bool is_goal(int) const; };
struct Opaque { int* n; bool operator==(const Opaque&) const = default; };
struct NoHash : Types {
  using State = Opaque;
  bool is_goal(Opaque) const;
  void successors(Opaque, auto) const {}
};
const wend::AStar blind{[](auto) { return 0; }};
auto a = wend::solve(NoGoal{}, 0, blind);
auto b = wend::solve(NoMoves{}, 0, blind);
auto c = wend::solve(NoUndo{}, 0, blind);
auto d = wend::solve(NoHash{}, {}, blind);
auto e = wend::solve(Whole{}, 0, wend::AStar{5});
)",
               {"bool is_goal(", "void successors(", "void undo(", "std::hash", "operator()"});
}

TEST_CASE("each ordinary mistake with lambdas is named in one error") {
  check_errors(R"(#include <vector>
#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
#include "wend/strategies/bfs.hpp"
#include "wend/strategies/bidirectional.hpp"
using namespace wend;
struct C { int x, y; bool operator==(const C&) const = default; };
const auto goal = [](C) { return true; };
const auto next = [](C c, auto add) { add(c); };
const auto list = [](C c) { return std::vector{c}; };
auto a = solve(make_problem<C>([](C c, auto add) { add(c.x, c.y); }, goal), {}, Bfs{});
auto b = solve(make_problem<C>([](C c, auto add) { add(1, c); }, goal), {}, Bfs{});
auto c = solve(make_problem<C>([](C c, auto add) { add(c, 1.5); }, goal), {}, Bfs{});
auto d = solve(make_problem<C>(list, goal), {}, Bfs{});
auto e = solve(make_problem<C>(goal, next), {}, Bfs{});
auto f = solve(make_problem<C>(next, goal), Bfs{}, C{});
auto g = solve(make_problem<C>(next, goal), {}, Bidirectional{C{}, list});
auto h = solve(make_problem_with_actions<C, char>([](C c, auto add) { add(c, 'a'); }, goal), {}, Bfs{});
)",
               {"not add(x, y)", "swapped: write add(child, cost)", "a floating-point Cost",
                "for each child, not return them", "successors comes first",
                "solve(problem, start, strategy)", "for each parent", "or the action is missing"});
}

TEST_CASE("a call of add that may lose a cost or an action does not compile") {
  check_errors(R"(#include "wend/core/make_problem.hpp"
#include "wend/core/solve.hpp"
using namespace wend;
struct Idle { Status search(auto&) const { return Status::gave_up; } };
struct Base { using State = int; using Action = char; using Cost = int; bool is_goal(int) const; };
struct Roads : Base { using Action = int; void successors(int n, auto add) const { add(n + 1, 5); } };
struct Beside : Base { void successors(int n, auto add) const { add('a', n); } int cost(int, char) const; };
struct Moves : Base { void actions(int, auto) const {} void apply(int&, char) const; void undo(int&, char) const; };
struct Static : Moves { static int cost(char); };
struct Changes final : Moves { int cost(const auto&, char) { return 2; } };
class Hidden : public Moves { int cost(int, char) const; };
auto a = solve(Roads{}, 0, Idle{});
auto b = solve(make_problem<int>([](int n, auto add) { add('+', n + 1); }, [](int) { return true; }), 0, Idle{});
auto c = solve(Beside{}, 0, Idle{});
auto d = solve(Static{}, 0, Idle{}), e = solve(Changes{}, 0, Idle{}), f = solve(Hidden{}, 0, Idle{});
)",
               {"two numbers", "looks like an action", "`cost` is not used", "Cost cost(",
                "Cost cost(", "Cost cost("});
}

TEST_CASE("an optional member that cannot be used does not compile, and data of its name does") {
  check_errors(R"(#include "wend/core/diagnose.hpp"
struct Base {
  using State = int; using Action = char; using Cost = int;
  bool is_goal(int) const;
  void successors(int n, auto add) const { add('a', n, 2); }
};
struct A : Base { int rank(int) const; int state_count; };
struct B : Base { int unrank(int) const; };
struct C : Base { char inverse(auto) { return 0; } };
struct D : Base { int pack(int) const; };
struct E : Base { bool is_solvable(int&) const; };
struct F : Base { int revision(); };
struct G : Base { bool may_follow(char) const; };
struct H : Base { void predecessors(int, auto) {} };
struct I : Base { int hash_change(int, char) const; };
struct J : Base { bool unit_cost = true; };
struct Right : Base { int rank, inverse[4], unit_cost; int cost(int, int) const; private: void pack(); };
template <class... P> constexpr bool all = (wend::detail::diagnose_problem<P>() & ...);
auto problems = all<A, B, C, D, E, F, G, H, I, J, Right>;
enum class Other {};
struct Short { int operator()(int) const; int after(int, char) const; };
struct ForOther { int operator()(int) const; int after(int, Other, int) const; };
auto k = wend::detail::diagnose_heuristic<Short, Base>() && wend::detail::diagnose_heuristic<ForOther, Base>();
)",
               {"ranks need both", "unrank must", "inverse must", "packing needs",
                "is_solvable must", "revision must", "may_follow must", "predecessors must",
                "hash_change must", "unit_cost = true", "after must"});
}

}  // namespace diagnose_test
