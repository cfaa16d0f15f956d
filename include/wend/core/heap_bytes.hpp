// The memory that a state or an action holds outside itself, which counts against the limit.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/hash.hpp"
#include "wend/system/os.hpp"

namespace wend::detail {

/// What the allocator takes for a block: a header word, rounded up to 16 bytes, and at least 32.
constexpr std::size_t allocation_bytes(std::size_t bytes) {
  return bytes == 0 ? 0 : std::max<std::size_t>((bytes + 8 + 15) / 16 * 16, 32);
}

template <class T>
concept TellsHeapBytes = requires(const T& value) {
  { value.heap_bytes() } -> std::convertible_to<std::size_t>;
};

/// A standard container with one block, as `std::vector` and `std::string` have.
template <class T>
concept OneBlock = requires(const T& value) {
  typename T::allocator_type;
  { value.data() } -> std::same_as<const typename T::value_type*>;
  value.size();
};

/// A standard container with a block for each element, as sets, maps and lists have.
template <class T>
concept ManyBlocks = requires(const T& value) {
  typename T::allocator_type;
  requires !std::random_access_iterator<typename T::const_iterator>;
  value.size();
};

/// Holds its parts within itself, and no memory but theirs.
template <class T>
concept Composite = std::is_array_v<T> || TupleLike<T> || VariantLike<T> || Adaptor<T> ||
                    std::same_as<T, std::optional<typename T::value_type>> ||
                    (PlainStruct<T> && !Sequence<T> && !OptionalLike<T> && !has_union<T>());

/// Whether the type may hold memory that `heap_bytes` does not see. It lies within the `Outer`
/// types, and may be one of them.
template <class T, class... Outer>
constexpr bool hides_heap() {
  if constexpr (std::is_trivially_destructible_v<T> || TellsHeapBytes<T> ||
                (std::same_as<T, Outer> || ...)) {
    return false;
  } else if constexpr (OneBlock<T> || ManyBlocks<T>) {
    return hides_heap<typename T::value_type, T, Outer...>();
  } else if constexpr (Composite<T>) {
    return []<class... Parts>(TypeList<Parts...>) {
      return (hides_heap<Parts, T, Outer...>() || ...);
    }(PartTypes<T>{});
  } else {
    return true;
  }
}

/// For a copy of the value. A user's type that is no plain struct says so with a member
/// `heap_bytes()`.
template <class T>
std::size_t heap_bytes([[maybe_unused]] const T& value) {
  [[maybe_unused]] const auto of_all = [](const auto&... all) -> std::size_t {
    return (heap_bytes(all) + ... + 0);
  };
  if constexpr (std::is_trivially_destructible_v<T>) {
    return 0;
  } else if constexpr (TellsHeapBytes<T>) {
    return allocation_bytes(value.heap_bytes());
  } else if constexpr (std::same_as<T, std::string>) {
    return value.size() <= std::string().capacity() ? 0 : allocation_bytes(value.size() + 1);
  } else if constexpr (OneBlock<T> || ManyBlocks<T>) {
    constexpr std::size_t each = sizeof(typename T::value_type);
    constexpr std::size_t links = 4 * sizeof(void*);
    std::size_t bytes = OneBlock<T> ? allocation_bytes(value.size() * each)
                                    : value.size() * allocation_bytes(each + links);
    for (const auto& element : value) bytes += heap_bytes(element);
    return bytes;
  } else if constexpr (!Composite<T>) {
    return 0;
  } else if constexpr (Sequence<T>) {
    std::size_t bytes = 0;
    for (const auto& element : value) bytes += heap_bytes(element);
    return bytes;
  } else if constexpr (TupleLike<T>) {
    return std::apply(of_all, value);
  } else if constexpr (OptionalLike<T>) {
    return value.has_value() ? heap_bytes(*value) : 0;
  } else if constexpr (VariantLike<T>) {
    return visit(of_all, value);
  } else if constexpr (Adaptor<T>) {
    return heap_bytes(container_of(value));
  } else {
    return visit_members(value, of_all);
  }
}

/// Whether `hidden_heap_bytes` can be more than 0.
template <class T>
concept HidesHeap = hides_heap<T>() && std::is_copy_constructible_v<T>;

/// What a copy of the value holds beyond `heap_bytes`, found by watching the heap while copies are
/// made; 0 where the system cannot show its heap. Slow, so ask about a sample.
///
/// Other threads allocate too. So it takes the median of several tries, less the median growth
/// while it does nothing.
template <class T>
std::size_t hidden_heap_bytes([[maybe_unused]] const T& value) {
  if constexpr (HidesHeap<T>) {
    constexpr std::size_t tries = 5;
    // The allocator's cache of a few small blocks hides single copies.
    constexpr std::int64_t most_copies = 64;
    constexpr std::int64_t enough_bytes = 1 << 16;
    std::vector<T> copies;
    copies.reserve(1 + tries * most_copies);
    std::uint64_t in_use = os::heap_in_use();
    const auto growth_with = [&](std::int64_t count) {
      for (; count > 0; --count) copies.push_back(value);
      const std::uint64_t before = std::exchange(in_use, os::heap_in_use());
      return static_cast<std::int64_t>(in_use - before);
    };
    const auto median = [](std::array<std::int64_t, tries> all) {
      std::nth_element(all.begin(), all.begin() + tries / 2, all.end());
      return all[tries / 2];
    };

    const std::int64_t count = std::clamp<std::int64_t>(
        enough_bytes / std::max<std::int64_t>(growth_with(1), 1), 1, most_copies);
    std::array<std::int64_t, tries> idle{};
    std::array<std::int64_t, tries> copying{};
    for (std::size_t i = 0; i < tries; ++i) {
      idle[i] = growth_with(0);
      copying[i] = growth_with(count);
    }
    const std::int64_t each = (median(copying) - median(idle)) / count;
    return static_cast<std::size_t>(
        std::max<std::int64_t>(each - static_cast<std::int64_t>(heap_bytes(value)), 0));
  } else {
    return 0;
  }
}

}  // namespace wend::detail
