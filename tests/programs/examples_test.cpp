// The example problems, as built.
#include <doctest/doctest.h>

#include <string>

#include "support/shell.hpp"

namespace examples_test {

using namespace wend_test;

TEST_CASE("the examples give the right answers") {
  const Shell sh;
  CHECK(sh("example-word_ladder").out == "cord\ncard\nward\nwarm\n");
  // Five straight steps and six diagonal ones, all on cells of cost 1.
  CHECK(contains(sh("example-weighted_grid").out, "11 actions at cost 13.485281, optimal"));
  // Six doublings to 64, then 36 steps of one.
  CHECK(sh("example-own_strategy").out ==
        "solved in 42 actions at cost 42, lower bound 0\nnode_limit, lower bound 0\n");

  const Ran pancakes = sh("example-pancakes");
  CHECK(pancakes.err.empty());
  CHECK(lines_of(pancakes.out).size() == 5);
  for (const std::string& line : lines_of(pancakes.out)) CHECK(contains(line, ": 1877 flips"));
}

}  // namespace examples_test
