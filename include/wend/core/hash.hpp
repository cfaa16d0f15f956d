// Hashes and sizes of states, so that standard types need neither written.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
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

/// `std::hash` where there is one, else the elements' hashes combined; all 64 bits are well mixed.
template <class T>
std::uint64_t hash_of(const T& value) {
  if constexpr (HasStdHash<T>) {
    return mix(std::hash<T>{}(value));
  } else if constexpr (Sequence<T>) {
    std::uint64_t hash = 1;
    for (const auto& element : value) hash = hash * 0x9e3779b97f4a7c15 + hash_of(element);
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

/// What the allocator takes for a block: a header word, rounded up to 16 bytes, and at least 32.
constexpr std::size_t allocation_bytes(std::size_t bytes) {
  return bytes == 0 ? 0 : bytes <= 24 ? 32 : (bytes + 8 + 15) / 16 * 16;
}

/// The memory that a copy of the value holds outside itself. A user's type says so with a member
/// `heap_bytes()`.
template <class T>
std::size_t heap_bytes([[maybe_unused]] const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    return 0;
  } else if constexpr (requires { value.heap_bytes(); }) {
    return allocation_bytes(value.heap_bytes());
  } else if constexpr (std::same_as<T, std::string>) {
    return value.size() <= std::string().capacity() ? 0 : allocation_bytes(value.size() + 1);
  } else if constexpr (TupleLike<T>) {
    return std::apply([](const auto&... all) { return (heap_bytes(all) + ... + std::size_t{0}); },
                      value);
  } else if constexpr (Sequence<T>) {
    using Element = typename T::value_type;
    constexpr std::size_t links = 4 * sizeof(void*);
    std::size_t bytes = std::random_access_iterator<decltype(std::begin(value))>
                            ? allocation_bytes(std::size(value) * sizeof(Element))
                            : std::size(value) * allocation_bytes(sizeof(Element) + links);
    if constexpr (!std::is_trivially_copyable_v<Element>) {
      for (const auto& element : value) bytes += heap_bytes(element);
    }
    return bytes;
  } else {
    return 0;
  }
}

}  // namespace wend::detail
