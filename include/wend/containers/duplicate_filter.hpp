// A direct-mapped cache of the latest children and their costs. On a map, most children were
// reached a moment ago at no greater cost. The filter turns those away with one read of memory,
// and calls neither the problem's hash nor its `operator==`. What it forgets, the table of states
// still catches, so a poor spread of the states over its slots costs only time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>

#include "wend/core/hash.hpp"
#include "wend/core/memory.hpp"

namespace wend::detail {

/// Whether a value is its bytes: it has no padding, and owns nothing.
template <class T>
constexpr bool is_plain_bytes() {
  if constexpr (std::has_unique_object_representations_v<T>) {
    return true;
  } else if constexpr (TupleLike<T> && std::is_trivially_copy_constructible_v<T>) {
    return []<class... Parts>(TypeList<Parts...>) {
      return (is_plain_bytes<Parts>() && ...) && (sizeof(Parts) + ... + 0) == sizeof(T);
    }(PartTypes<T>{});
  } else {
    return false;
  }
}

template <class State, class Cost>
class DuplicateFilter {
 public:
  static constexpr bool is_possible = sizeof(State) <= 16 && is_plain_bytes<State>();

  explicit DuplicateFilter(Budget& budget) : budget_(&budget) { resize(first_size); }

  /// False if the state has passed at no greater cost, and is still remembered.
  [[nodiscard]] bool passes(const State& state, Cost g) {
    Words words{};
    std::memcpy(words.data(), static_cast<const void*>(&state), is_possible ? sizeof(State) : 0);
    const std::uint64_t folded =
        words.size() == 1 ? words[0] : words[0] * hash_factor + words.back();
    Slot& slot = memory_.as<Slot>()[static_cast<std::size_t>(folded * hash_factor >> shift_)];
    if (slot.words[0] == words[0] && slot.words.back() == words.back() && slot.g <= g) [[likely]] {
      return false;
    }
    slot = {words, g};
    return true;
  }

  /// Grows with the search, until it would no longer fit in the processor's cache.
  void fit(std::size_t nodes) {
    if (nodes > grows_at_) [[unlikely]] {
      resize(4 * grows_at_);
    }
  }

 private:
  using Words = std::array<std::uint64_t, (sizeof(State) <= 8 ? 1 : 2)>;
  struct Slot {
    Words words;
    Cost g;
  };
  static constexpr std::size_t first_size = 64;
  static constexpr std::size_t last_size = 16384;

  [[gnu::noinline]] void resize(std::size_t size) {
    const std::size_t bytes = size * sizeof(Slot);
    const bool has_room = size == first_size || bytes < budget_->free_bytes() / 64;
    grows_at_ = has_room && size < last_size ? size : ~std::size_t{0};
    if (!has_room) return;
    memory_ = Allocation::needed(budget_, bytes);
    std::memset(memory_.as<void>(), 0, bytes);
    // The state whose bytes are zeros belongs in the first slot, and this one does not.
    memory_.as<Slot>()->words[0] = 1;
    shift_ = 64 - std::countr_zero(size);
  }

  Budget* budget_;
  Allocation memory_;
  std::size_t grows_at_ = 0;
  int shift_ = 0;
};

}  // namespace wend::detail
