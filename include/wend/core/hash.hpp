// Hashes of states, so that standard types need none written.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "wend/core/random.hpp"

namespace wend::detail {

template <class T>
concept HasStdHash = requires(const T& value) {
  { std::hash<T>{}(value) } -> std::convertible_to<std::size_t>;
};

template <class T>
concept Sequence = requires(const T& value) {
  std::begin(value);
  std::end(value);
};

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <class T>
constexpr bool is_hashable() {
  if constexpr (HasStdHash<T>) {
    return true;
  } else if constexpr (Sequence<T>) {
    return is_hashable<std::iter_value_t<decltype(std::begin(std::declval<const T&>()))>>();
  } else if constexpr (TupleLike<T>) {
    return []<std::size_t... i>(std::index_sequence<i...>) {
      return (is_hashable<std::remove_cvref_t<std::tuple_element_t<i, T>>>() && ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>{});
  } else {
    return false;
  }
}

/// Whole numbers side by side, whose bytes can be hashed eight at a time.
template <class T>
concept IntegerRun = requires(const T& value) {
  requires std::integral<std::remove_cvref_t<decltype(*std::data(value))>>;
  requires std::contiguous_iterator<decltype(std::begin(value))>;
  std::size(value);
};

inline std::uint64_t hash_bytes(const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  std::uint64_t hash = size;
  for (; size >= 8; bytes += 8, size -= 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, 8);
    hash = mix(hash ^ word) + 1;
  }
  std::uint64_t rest = 0;
  for (; size > 0; --size) rest = rest << 8 | bytes[size - 1];
  return mix(hash ^ rest);
}

/// `std::hash` where there is one, else the elements' hashes combined; all 64 bits are well mixed.
template <class T>
std::uint64_t hash_of(const T& value) {
  if constexpr (HasStdHash<T>) {
    return mix(std::hash<T>{}(value));
  } else if constexpr (IntegerRun<T>) {
    return hash_bytes(std::data(value), std::size(value) * sizeof(*std::data(value)));
  } else if constexpr (Sequence<T>) {
    // Equal unordered containers may list their elements in different orders.
    constexpr std::uint64_t factor = requires { typename T::hasher; } ? 1 : 0x9e3779b97f4a7c15;
    std::uint64_t hash = 1;
    for (const auto& element : value) hash = hash * factor + hash_of(element);
    return mix(hash);
  } else {
    static_assert(TupleLike<T>, "wend: the State needs a specialisation of std::hash");
    std::uint64_t hash = 1;
    std::apply(
        [&](const auto&... all) { ((hash = hash * 0x9e3779b97f4a7c15 + hash_of(all)), ...); },
        value);
    return mix(hash);
  }
}

}  // namespace wend::detail
