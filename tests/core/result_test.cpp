#include "wend/core/result.hpp"

#include <doctest/doctest.h>

namespace result_test {

TEST_CASE("one action is not in the plural") {
  const wend::Result<int, int> one{.status = wend::Status::solved, .actions = {7}, .cost = 2};
  CHECK(to_string(one) == "solved in 1 action at cost 2, lower bound 0");
}

TEST_CASE("a real cost is printed with six decimals, unless they would lose it") {
  const auto text = [](double bound) {
    return to_string(wend::Result<int, double>{.lower_bound = bound});
  };
  CHECK(text(13.48528137) == "gave_up, lower bound 13.485281");
  CHECK(text(0.1 + 0.2) == "gave_up, lower bound 0.3");
  CHECK(text(2000006) == "gave_up, lower bound 2000006");
  CHECK(text(3e-8) == "gave_up, lower bound 3e-08");
  CHECK(text(9e37) == "gave_up, lower bound 9e+37");
}

}  // namespace result_test
