// A problem that lacks something gets one short error that names it.
#include <doctest/doctest.h>

#include <cstddef>
#include <string>

#include "support/shell.hpp"

namespace diagnose_test {

using namespace wend_test;

TEST_CASE("each missing member is named in one error") {
  const Shell sh;
  write_file(sh / "user.cpp", R"(#include "wend/core/solve.hpp"
#include "wend/strategies/a_star.hpp"
struct Types { using State = int; using Action = int; using Cost = int; };
struct NoGoal : Types { void successors(int, auto) const {} };
struct NoMoves : Types { bool is_goal(int) const; };
struct NoUndo : NoMoves { void actions(int, auto) const {} void apply(int&, int) const; };
struct Whole : NoGoal { bool is_goal(int) const; };
struct Opaque { int n; bool operator==(const Opaque&) const = default; };
struct NoHash : Types {
  using State = Opaque;
  bool is_goal(Opaque) const;
  void successors(Opaque, auto) const {}
};
const wend::AStar blind{[](auto) { return 0; }};
auto a = wend::solve(NoGoal{}, 0, blind);
auto b = wend::solve(NoMoves{}, 0, blind);
auto c = wend::solve(NoUndo{}, 0, blind);
auto d = wend::solve(NoHash{}, {0}, blind);
auto e = wend::solve(Whole{}, 0, wend::AStar{5});
)");
  const Ran ran = sh("'" WEND_CXX_COMPILER "' -std=c++20 -fsyntax-only -I'" WEND_SOURCE_DIR
                     "/include' user.cpp");
  std::string errors;
  for (const std::string& line : lines_of(ran.err))
    errors += contains(line, "error:") ? line + '\n' : "";
  INFO(ran.err);
  CHECK(lines_of(errors).size() == 5);
  CHECK(lines_of(ran.err).size() < 5 * 25);
  for (const char* name :
       {"bool is_goal(", "void successors(", "void undo(", "std::hash", "operator()"}) {
    CHECK_MESSAGE(contains(errors, name), name);
  }
}

}  // namespace diagnose_test
