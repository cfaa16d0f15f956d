// Whether two values are the same in every part, whatever their `operator==` says.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstring>
#include <iterator>
#include <tuple>
#include <type_traits>

#include "wend/core/hash.hpp"

namespace wend::detail {

/// A class whose parts cannot be seen is taken at its own word.
template <class T>
bool identical([[maybe_unused]] const T& a, [[maybe_unused]] const T& b) {
  [[maybe_unused]] const auto in_pairs = [](const auto&... first) {
    return [&](const auto&... second) { return (identical(first, second) && ...); };
  };
  if constexpr (std::has_unique_object_representations_v<T>) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;
  } else if constexpr (Sequence<T> && !requires { typename T::hasher; }) {
    return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b),
                      [](const auto& x, const auto& y) { return identical(x, y); });
  } else if constexpr (TupleLike<T> && requires { std::get<0>(a); }) {
    return std::apply([&](const auto&... all) { return std::apply(in_pairs(all...), b); }, a);
  } else if constexpr (OptionalLike<T>) {
    return a.has_value() == b.has_value() && (!a.has_value() || identical(*a, *b));
  } else if constexpr (requires { requires PlainStruct<T> && !has_union<T>(); }) {
    return visit_members(a, [&](const auto&... all) { return visit_members(b, in_pairs(all...)); });
  } else if constexpr (std::equality_comparable<T>) {
    return a == b;
  } else {
    return true;
  }
}

}  // namespace wend::detail
