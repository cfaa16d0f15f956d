#include "wend/tiles/state_count.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>

#include "support/tiles_reference.hpp"

namespace state_count_test {

using wend::tiles::Shape;
using wend::tiles::state_count;

TEST_CASE("state_count gives the known sizes") {
  CHECK(state_count({2, 2}) == "12");
  CHECK(state_count({3, 3}) == "181440");
  CHECK(state_count({4, 4}) == "10461394944000");
  CHECK(state_count({5, 5}) == "7755605021665492992000000");
  CHECK_THROWS_AS(state_count({0, 3}), wend::Error);
}

TEST_CASE("state_count agrees with an exhaustive search") {
  for (const Shape shape : {Shape{1, 1}, {2, 1}, {1, 3}, {7, 1}, {2, 2}, {3, 2}, {2, 4}}) {
    const auto boards = wend_test::distances_from(wend::tiles::Board<>(shape));
    CHECK(state_count(shape) == std::to_string(boards.size()));
  }
}

TEST_CASE("state_count of large shapes has the right length, and remainder by a prime") {
  constexpr std::uint64_t prime = 4'294'967'291;
  for (int width = 2; width <= 100; width += 7) {
    const Shape shape{width, width < 100 ? 23 : 100};
    const std::string digits = state_count(shape);
    std::uint64_t found = 0;
    for (const char digit : digits) {
      found = (found * 10 + static_cast<std::uint64_t>(digit - '0')) % prime;
    }
    std::uint64_t expected = 1;
    double logarithm = 0;
    for (int factor = 3; factor <= shape.cells(); ++factor) {
      expected = expected * static_cast<std::uint64_t>(factor) % prime;
      logarithm += std::log10(factor);
    }
    CHECK(found == expected);
    CHECK(digits.size() == static_cast<std::size_t>(logarithm) + 1);
  }
}

}  // namespace state_count_test
