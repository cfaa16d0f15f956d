// Vectors that grow within a memory limit, many elements at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "wend/core/lease.hpp"

namespace wend::detail {

/// Gives a vector that grows by no other means room for `count` elements. False, and the search is
/// stopped, if that would pass the limit.
template <class T>
[[nodiscard]] bool reserve_within(Lease& lease, std::vector<T>& items, std::size_t count) {
  const std::size_t old = items.capacity();
  if (count <= old) return true;
  count = std::max(count, old + old / 2);
  if (!lease.take(count * sizeof(T))) return false;
  items.reserve(count);
  lease.give_back(old * sizeof(T));
  return true;
}

/// As `reserve_within`, and the vector then has at least that many elements.
template <class T>
[[nodiscard]] bool enlarge_within(Lease& lease, std::vector<T>& items, std::size_t count) {
  if (count <= items.size()) return true;
  if (!reserve_within(lease, items, count)) return false;
  items.resize(count);
  return true;
}

}  // namespace wend::detail
