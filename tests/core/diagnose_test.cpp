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

}  // namespace diagnose_test
