// Ranks: the arrangements of some kind, numbered from 0 without gaps, as `Rankable` needs them.
//
//   std::array<int, 4> order{2, 0, 3, 1};
//   std::uint64_t rank = wend::rank_permutation(order);   // 13, of wend::permutation_count(4)
//   wend::unrank_permutation(rank, order);
//
// Items are whole numbers or enums in an array, a vector or a span. With a `std::array` the loops
// unroll and the divisions become multiplications. Items or ranks that are out of range, and
// numbers that need more than 64 bits, throw `Error`.
#pragma once

#include "wend/system/hide_macros.inc"

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <type_traits>
#include <utility>

#include "wend/system/error.hpp"

namespace wend {
namespace detail::ranking {

using detail::reject;

inline constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

template <class T>
concept Items = requires(const T& items) {
  std::size(items);
  items[0];
};

/// A negative item becomes a huge one, which the range checks then refuse.
template <Items T>
constexpr std::uint64_t item(const T& items, std::size_t i) {
  return static_cast<std::uint64_t>(items[i]);
}

template <Items T>
constexpr void set_item(T& items, std::size_t i, std::uint64_t value) {
  items[i] = static_cast<std::iter_value_t<decltype(std::begin(items))>>(value);
  if (item(items, i) != value) reject("an unranked item does not fit its type");
}

/// `radices` is a number, or one for each digit.
template <class Radices>
constexpr std::uint64_t radix_at(const Radices& radices, [[maybe_unused]] std::size_t i,
                                 [[maybe_unused]] std::size_t digits) {
  if constexpr (Items<Radices>) {
    if (std::size(radices) != digits) reject("there must be one radix for each digit");
    if (radices[i] < 1) reject("a radix must be at least 1");
    return item(radices, i);
  } else {
    if (radices < 1) reject("a radix must be at least 1");
    return static_cast<std::uint64_t>(radices);
  }
}

/// One step of Horner's rule.
constexpr std::uint64_t append_digit(std::uint64_t number, std::uint64_t radix,
                                     std::uint64_t digit) {
  if ((number | radix) >> 32 != 0 && radix != 0 && number > (largest - digit) / radix) {
    reject("a rank or a count of arrangements does not fit in 64 bits");
  }
  return number * radix + digit;
}

constexpr void expect_nothing_left(std::uint64_t rank) {
  if (rank != 0) reject("the rank is not below the number of arrangements");
}

/// Nibble i holds i.
inline constexpr std::uint64_t nibble_ramp = 0xfedc'ba98'7654'3210;

/// The Lehmer code by its definition: each item's digit counts the smaller items after it.
template <class ItemAt>
[[gnu::noinline]] constexpr std::uint64_t rank_by_comparing(std::size_t size,
                                                            const ItemAt& item_at) {
  std::uint64_t rank = 0;
  for (std::size_t i = 0; i < size; ++i) {
    std::uint64_t digit = 0;
    for (std::size_t j = i + 1; j < size; ++j) {
      if (item_at(j) == item_at(i)) reject("a permutation has an item twice");
      digit += item_at(j) < item_at(i) ? 1U : 0U;
    }
    rank = append_digit(rank, size - i, digit);
  }
  return rank;
}

/// `n` choose `k`, or `largest` if that is less.
constexpr std::uint64_t binomial(std::uint64_t n, std::uint64_t k) {
  if (k > n) return 0;
  std::uint64_t count = 1;
  for (std::uint64_t i = 1; i <= k && i <= n - k; ++i) {
    // count * factor / i, in two parts so that only a result that is too large overflows.
    const std::uint64_t factor = n - i + 1;
    const std::uint64_t rest = count % i * (factor / i) + count % i * (factor % i) / i;
    if (count / i > (largest - rest) / factor) return largest;
    count = count / i * factor + rest;
  }
  return count;
}

/// Pascal's triangle, as `[k][n]`. A template, so that only a file that uses it computes it.
template <std::size_t most>
inline constexpr auto binomials = [] {
  std::array<std::array<std::uint64_t, most + 1>, most + 1> table{};
  table[0].fill(1);
  for (std::size_t k = 1; k <= most; ++k) {
    for (std::size_t n = k; n <= most; ++n) table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
  }
  return table;
}();

/// The greatest `n` with `n` choose `k` at most `rank`, by bisection.
constexpr std::uint64_t greatest_item(std::uint64_t rank, std::uint64_t k) {
  std::uint64_t n = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 63; bit != 0; bit >>= 1) {
    if (binomial(n | bit, k) <= rank) n |= bit;
  }
  return n;
}

/// Entry i has a 1 in each nibble above the i-th. Reading it is quicker than a shift on x86-64.
inline constexpr auto nibbles_above = [] {
  std::array<std::uint64_t, 16> ones{};
  for (std::size_t i = 0; i < ones.size(); ++i) {
    ones[i] = std::uint64_t{0x1111'1111'1111'1110} << 4 * i;
  }
  return ones;
}();

/// The Lehmer code of 1 to 16 items, and whether they are 0 to `size - 1`, without which it is
/// wrong.
template <class ItemAt>
[[gnu::always_inline]] constexpr std::pair<std::uint64_t, bool> rank_by_counting(
    std::size_t size, const ItemAt& item_at) {
  std::uint64_t rank = 0;
  std::uint64_t bits = 0;
  std::uint64_t smaller = nibble_ramp;  // Nibble i counts the items below i that are to come.
#pragma GCC unroll 16
  for (std::size_t i = 0; i < size; ++i) {
    const auto item = static_cast<std::uint64_t>(item_at(i));
    if (i + 1 < size) rank = rank * (size - i) + (smaller >> 4 * (item & 15) & 15);
    smaller -= nibbles_above[item & 15];
    bits |= item;
  }
  // Just the permutations of 0 to size - 1 leave these counts.
  return {rank, bits < 16 && smaller == nibble_ramp << 4 * (size - 1) << 4};
}

}  // namespace detail::ranking

/// The ways to put `k` of `n` things in a row.
constexpr std::uint64_t permutation_count(std::size_t n, std::size_t k) {
  std::uint64_t count = k <= n ? 1 : 0;
  for (std::size_t i = 0; i < k && count != 0; ++i) {
    count = detail::ranking::append_digit(count, n - i, 0);
  }
  return count;
}
/// The factorial.
constexpr std::uint64_t permutation_count(std::size_t n) { return permutation_count(n, n); }

/// The place, in lexicographic order, of `item_at(0)` to `item_at(size - 1)` among their
/// arrangements: their Lehmer code, read as a number. The items may be any distinct values. Those
/// from 0 to `size - 1`, up to 16 of them, take linear time.
template <std::invocable<std::size_t> ItemAt>
[[gnu::always_inline]] constexpr std::uint64_t rank_permutation(std::size_t size,
                                                                const ItemAt& item_at) {
  using namespace detail::ranking;
  if (size >= 1 && size <= 16) {
    if (const auto [rank, holds] = rank_by_counting(size, item_at); holds) [[likely]] {
      return rank;
    }
  }
  return rank_by_comparing(size, item_at);
}

template <detail::ranking::Items Items>
[[gnu::always_inline]] constexpr std::uint64_t rank_permutation(const Items& items) {
  return rank_permutation(std::size(items), [&](std::size_t i) { return items[i]; });
}

/// The place, in lexicographic order, of distinct items below `n`, such as the cells of a few
/// pieces. It is below `permutation_count(n, size(items))`.
template <detail::ranking::Items Items>
constexpr std::uint64_t rank_partial_permutation(const Items& items, std::size_t n) {
  using namespace detail::ranking;
  std::uint64_t rank = 0;
  std::uint64_t smaller = nibble_ramp;  // As in `rank_permutation`.
  std::uint64_t taken = 0;
  const std::size_t size = std::size(items);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t value = item(items, i);
    if (value >= n) reject("an item of a partial permutation is out of range");
    if (n <= 16) {
      if ((taken >> value & 1) != 0) reject("a permutation has an item twice");
      taken |= std::uint64_t{1} << value;
      rank = rank * (n - i) + (smaller >> 4 * value & 15);
      smaller -= nibbles_above[value & 15];
    } else {
      std::uint64_t digit = value;
      for (std::size_t j = 0; j < i; ++j) {
        if (item(items, j) == value) reject("a permutation has an item twice");
        digit -= item(items, j) < value ? 1U : 0U;
      }
      rank = append_digit(rank, n - i, digit);
    }
  }
  return rank;
}

/// Fills `items`, which has the size wanted, with the partial permutation of that rank.
template <detail::ranking::Items Items>
constexpr void unrank_partial_permutation(std::uint64_t rank, Items&& items, std::size_t n) {
  using namespace detail::ranking;
  const std::size_t size = std::size(items);
  if (size > n) reject("a partial permutation has more items than there are");
#pragma GCC unroll 16
  for (std::size_t done = 0; done < size; ++done) {
    const std::size_t i = size - 1 - done;
    set_item(items, i, rank % (n - i));
    rank /= n - i;
    // Each later item steps over this one.
    for (std::size_t j = i + 1; n > 16 && j < size; ++j) {
      set_item(items, j, item(items, j) + (item(items, j) >= item(items, i) ? 1U : 0U));
    }
  }
  expect_nothing_left(rank);
  if (n > 16) return;
  std::uint64_t unused = nibble_ramp;  // The items not yet taken, in rising order.
#pragma GCC unroll 16
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t shift = 4 * item(items, i);
    set_item(items, i, unused >> shift & 15);
    unused ^= (unused ^ unused >> 4) & largest << shift;
  }
}

/// Fills `items` with the permutation of 0 to `size(items) - 1` that has the rank.
template <detail::ranking::Items Items>
constexpr void unrank_permutation(std::uint64_t rank, Items&& items) {
  unrank_partial_permutation(rank, items, std::size(items));
}

/// `n` choose `k`.
constexpr std::uint64_t combination_count(std::size_t n, std::size_t k) {
  const std::uint64_t count = detail::ranking::binomial(n, k);
  if (count == detail::ranking::largest) {
    detail::reject("a rank or a count of arrangements does not fit in 64 bits");
  }
  return count;
}

/// The place of a set of bits among the sets of its size, in the combinatorial number system
/// (colexicographic order). With k bits among the lowest n, it is below `combination_count(n, k)`.
template <std::unsigned_integral Bits>
constexpr std::uint64_t rank_combination(Bits bits) {
  const auto& binomials = detail::ranking::binomials<std::numeric_limits<Bits>::digits>;
  std::uint64_t rank = 0;
  for (std::size_t k = 1; bits != 0; ++k, bits &= static_cast<Bits>(bits - 1U)) {
    rank += binomials[k][static_cast<std::size_t>(std::countr_zero(bits))];
  }
  return rank;
}

/// The same for distinct items in any order, which may be 64 or more.
template <detail::ranking::Items Items>
constexpr std::uint64_t rank_combination(const Items& items) {
  using namespace detail::ranking;
  std::uint64_t rank = 0;
  for (std::size_t i = 0; i < std::size(items); ++i) {
    const std::uint64_t value = item(items, i);
    std::size_t k = 0;
    for (std::size_t j = 0; j < std::size(items); ++j) {
      if (j != i && item(items, j) == value) reject("a combination has an item twice");
      k += item(items, j) <= value ? 1U : 0U;
    }
    if (value >> 63 != 0) reject("an item of a combination is negative");
    const auto& table = binomials<std::numeric_limits<decltype(item(items, i))>::digits>;
    const std::uint64_t term = value < 64 && k <= 64 ? table[k][value] : binomial(value, k);
    if (term >= largest - rank) reject("a rank or a count of arrangements does not fit in 64 bits");
    rank += term;
  }
  return rank;
}

/// The set of `k` bits that has the rank.
template <std::unsigned_integral Bits = std::uint64_t>
constexpr Bits unrank_combination(std::uint64_t rank, std::size_t k) {
  constexpr std::size_t width = std::numeric_limits<Bits>::digits;
  const auto& binomials = detail::ranking::binomials<width>;
  if (k > width || rank >= binomials[k][width]) detail::ranking::expect_nothing_left(1);
  Bits bits = 0;
  for (; k > 0; --k) {
    std::size_t n = 0;
    for (std::size_t step = width / 2; step != 0; step /= 2) {
      n += binomials[k][n + step] <= rank ? step : 0;
    }
    bits |= static_cast<Bits>(Bits{1} << n);
    rank -= binomials[k][n];
  }
  return bits;
}

/// Fills `items`, in rising order, with the combination of that rank.
template <detail::ranking::Items Items>
constexpr void unrank_combination(std::uint64_t rank, Items&& items) {
  using namespace detail::ranking;
  using Bits = decltype(item(items, 0));
  const std::size_t size = std::size(items);
  if (size <= 64 && rank < binomials<std::numeric_limits<Bits>::digits>[size][64]) {
    Bits bits = unrank_combination<Bits>(rank, size);
    for (std::size_t i = 0; i < size; ++i, bits &= bits - 1) {
      set_item(items, i, static_cast<std::uint64_t>(std::countr_zero(bits)));
    }
    return;
  }
  for (std::size_t k = size; k > 0; --k) {
    set_item(items, k - 1, greatest_item(rank, k));
    rank -= binomial(item(items, k - 1), k);
  }
  expect_nothing_left(rank);
}

/// The product of the radices.
template <detail::ranking::Items Radices>
constexpr std::uint64_t mixed_radix_count(const Radices& radices) {
  using namespace detail::ranking;
  std::uint64_t count = 1;
  for (std::size_t i = 0; i < std::size(radices); ++i) {
    count = append_digit(count, radix_at(radices, i, std::size(radices)), 0);
  }
  return count;
}

/// The digits as a number, the most significant first. `radices` has a radix for each digit, or is
/// one number for all. Ranks make good digits, which is how a state of several parts is ranked.
template <detail::ranking::Items Digits, class Radices>
constexpr std::uint64_t rank_mixed_radix(const Digits& digits, const Radices& radices) {
  using namespace detail::ranking;
  std::uint64_t rank = 0;
  const std::size_t size = std::size(digits);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t radix = radix_at(radices, i, size);
    if (item(digits, i) >= radix) reject("a digit is not below its radix");
    rank = append_digit(rank, radix, item(digits, i));
  }
  return rank;
}

template <detail::ranking::Items Digits, class Radices>
constexpr void unrank_mixed_radix(std::uint64_t rank, Digits&& digits, const Radices& radices) {
  using namespace detail::ranking;
  const std::size_t size = std::size(digits);
#pragma GCC unroll 16
  for (std::size_t done = 0; done < size; ++done) {
    const std::uint64_t radix = radix_at(radices, size - 1 - done, size);
    set_item(digits, size - 1 - done, rank % radix);
    rank /= radix;
  }
  expect_nothing_left(rank);
}

}  // namespace wend

#include "wend/system/restore_macros.inc"
