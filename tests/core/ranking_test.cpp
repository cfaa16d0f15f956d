#include "wend/core/ranking.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "wend/core/random.hpp"

namespace ranking_test {

using namespace wend;

static_assert(rank_permutation(std::array{2, 0, 3, 1}) == 13);
static_assert(permutation_count(20) == 2'432'902'008'176'640'000);
static_assert(combination_count(67, 33) == 14'226'520'737'620'288'370U);
static_assert(combination_count(52, 5) == 2'598'960 && combination_count(3, 4) == 0);

TEST_CASE("permutations are ranked in the order of std::next_permutation") {
  for (std::size_t size = 0; size <= 6; ++size) {
    std::vector<int> items(size);
    std::iota(items.begin(), items.end(), 0);
    std::uint64_t rank = 0;
    do {
      std::vector<int> other(size);
      unrank_permutation(rank, other);
      REQUIRE(other == items);
      REQUIRE(rank_permutation(items) == rank);
      for (const int offset : {1, 16, -40}) {
        const auto shifted = [&](std::size_t i) { return items[i] + offset; };
        REQUIRE(rank_permutation(size, shifted) == rank);
      }
      ++rank;
    } while (std::next_permutation(items.begin(), items.end()));
    CHECK(rank == permutation_count(size));
  }
}

TEST_CASE("long permutations come back from their ranks, and the next has the next rank") {
  Random random(1);
  for (std::size_t size = 12; size <= 20; ++size) {
    for (int i = 0; i < 100; ++i) {
      const std::uint64_t rank = random.next() % (permutation_count(size) - 1);
      std::vector<std::uint8_t> items(size);
      unrank_permutation(rank, std::span(items));
      REQUIRE(rank_permutation(items) == rank);
      std::next_permutation(items.begin(), items.end());
      REQUIRE(rank_partial_permutation(items, size) == rank + 1);
    }
  }
}

TEST_CASE("partial permutations are ranked in lexicographic order") {
  for (const int n : {3, 16, 17}) {
    const auto count = static_cast<std::size_t>(n);
    std::uint64_t rank = 0;
    for (int i = 0; i < n * n * n; ++i) {
      const std::array items{i / n / n, i / n % n, i % n};
      if (items[0] == items[1] || items[0] == items[2] || items[1] == items[2]) {
        REQUIRE_THROWS_AS(rank_partial_permutation(items, count), Error);
        continue;
      }
      std::array<int, 3> other{};
      unrank_partial_permutation(rank, other, count);
      REQUIRE(other == items);
      REQUIRE(rank_partial_permutation(items, count) == rank++);
    }
    CHECK(rank == permutation_count(count, 3));
  }
}

TEST_CASE("combinations are ranked in the order of their bits as numbers") {
  std::array<std::uint64_t, 11> ranks{};
  for (unsigned bits = 0; bits < 1024; ++bits) {
    const auto k = static_cast<std::size_t>(std::popcount(bits));
    REQUIRE(rank_combination(bits) == ranks[k]);
    REQUIRE(unrank_combination(ranks[k]++, k) == bits);
  }
  for (std::size_t k = 0; k <= 10; ++k) CHECK(ranks[k] == combination_count(10, k));

  std::uint64_t rank = 0;
  for (int high = 1; high < 80; ++high) {
    for (int low = 0; low < high; ++low) {
      std::array<int, 2> items{};
      unrank_combination(rank, items);
      REQUIRE(items == std::array{low, high});
      REQUIRE(rank_combination(std::array{high, low}) == rank++);
    }
  }
}

TEST_CASE("mixed radix counts as an odometer does") {
  const std::array radices{2, 1, 5, 3};
  CHECK(mixed_radix_count(radices) == 30);
  for (int i = 0; i < 30; ++i) {
    std::array<int, 4> digits{};
    unrank_mixed_radix(static_cast<std::uint64_t>(i), digits, radices);
    REQUIRE(digits == std::array{i / 15, 0, i / 3 % 5, i % 3});
    REQUIRE(rank_mixed_radix(digits, radices) == i);
  }
  CHECK(rank_mixed_radix(std::vector(64, 1), 2) == ~std::uint64_t{0});
}

TEST_CASE("items, ranks and counts that are out of range are refused") {
  std::array<std::uint8_t, 3> items{};
  CHECK_THROWS_AS(rank_permutation(std::array{0, 2, 2}), Error);
  CHECK_THROWS_AS(unrank_permutation(6, items), Error);
  CHECK_THROWS_AS(permutation_count(21), Error);
  CHECK_THROWS_AS(rank_partial_permutation(std::array{0, 5}, 5), Error);
  CHECK_THROWS_AS(rank_partial_permutation(std::array{-1}, 5), Error);
  CHECK_THROWS_AS(unrank_partial_permutation(0, items, 2), Error);
  CHECK_THROWS_AS(unrank_partial_permutation(permutation_count(300, 3) - 1, items, 300), Error);
  CHECK_THROWS_AS(combination_count(68, 34), Error);
  CHECK_THROWS_AS(rank_combination(std::array{3, 3}), Error);
  CHECK_THROWS_AS(rank_combination(std::array{-3}), Error);
  CHECK_THROWS_AS(unrank_combination<std::uint8_t>(28, 2), Error);
  CHECK_THROWS_AS(rank_mixed_radix(std::array{3}, 3), Error);
  CHECK_THROWS_AS(rank_mixed_radix(std::vector(65, 1), 2), Error);
  CHECK_THROWS_AS(rank_mixed_radix(items, std::array{2, 2}), Error);
  CHECK_THROWS_AS(unrank_mixed_radix(8, items, 2), Error);
}

}  // namespace ranking_test
