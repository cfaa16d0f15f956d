// Just enough arithmetic on large natural numbers for a factorial.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wend/core/budget.hpp"

namespace wend::detail {

/// Digits in base 10^9, the least first. There may be zeros at the top.
using Natural = std::vector<std::uint32_t>;
using NaturalView = std::span<const std::uint32_t>;
inline constexpr std::uint32_t natural_base = 1'000'000'000;

/// Adds or subtracts `term`, shifted up by `shift` digits. The result must fit, and be natural.
template <int Sign>
void accumulate_natural(Natural& sum, NaturalView term, std::size_t shift = 0) {
  std::int64_t carry = 0;
  for (std::size_t i = 0; i + shift < sum.size() && (i < term.size() || carry != 0); ++i) {
    const std::int64_t digit =
        sum[i + shift] + carry + Sign * std::int64_t{i < term.size() ? term[i] : 0};
    carry = Sign > 0 ? digit >= natural_base : -std::int64_t{digit < 0};
    sum[i + shift] = static_cast<std::uint32_t>(digit - carry * natural_base);
  }
}

inline Natural long_product(NaturalView a, NaturalView b) {
  Natural product(a.size() + b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::uint64_t carry = 0;
    for (std::size_t j = 0; j < b.size(); ++j) {
      carry += product[i + j] + std::uint64_t{a[i]} * b[j];
      product[i + j] = static_cast<std::uint32_t>(carry % natural_base);
      carry /= natural_base;
    }
    product[i + b.size()] = static_cast<std::uint32_t>(carry);
  }
  return product;
}

/// Karatsuba's method: three products of half the length, where long multiplication takes four.
/// Once the budget has a limit reached, this and the next give any number, and soon.
inline Natural natural_product(NaturalView a, NaturalView b, const Budget& budget) {
  const std::size_t half = std::min(a.size(), b.size()) / 2;
  if (half < 12) return long_product(a, b);
  if (half > 100 && budget.limit_reached(0)) return Natural(a.size() + b.size());
  const auto folded = [&](NaturalView number) {
    Natural sum(number.size() - half + 1);
    accumulate_natural<1>(sum, number.first(half));
    accumulate_natural<1>(sum, number.subspan(half));
    return sum;
  };
  Natural product = natural_product(a.first(half), b.first(half), budget);
  const Natural high = natural_product(a.subspan(half), b.subspan(half), budget);
  Natural middle = natural_product(folded(a), folded(b), budget);
  accumulate_natural<-1>(middle, product);
  accumulate_natural<-1>(middle, high);
  product.insert(product.end(), high.begin(), high.end());
  accumulate_natural<1>(product, middle, half);
  return product;
}

/// The product of every `stride`th number from `first` to `last`, each from 1 to below the base.
/// Splitting into alternate numbers keeps the two factors of each product equally long.
inline Natural product_of_range(int first, int last, const Budget& budget, int stride = 1) {
  if (last - first < stride) return {static_cast<std::uint32_t>(first)};
  if ((last - first) / stride > 100 && budget.limit_reached(0)) return {1};
  Natural product =
      natural_product(product_of_range(first, last, budget, 2 * stride),
                      product_of_range(first + stride, last, budget, 2 * stride), budget);
  if (product.back() == 0) product.pop_back();
  return product;
}

/// The top digit must not be zero.
inline std::string decimal_digits(const Natural& number) {
  std::string text = std::to_string(number.back());
  for (std::size_t i = number.size() - 1; i > 0; --i) {
    text.append(std::to_string(natural_base + number[i - 1]), 1);
  }
  return text;
}

}  // namespace wend::detail
