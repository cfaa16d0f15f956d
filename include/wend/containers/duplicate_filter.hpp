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
#include <utility>

#include "wend/containers/buffer.hpp"
#include "wend/core/cost.hpp"
#include "wend/core/hash.hpp"
#include "wend/core/lease.hpp"
#include "wend/core/parts.hpp"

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

  explicit DuplicateFilter(Budget& budget) : lease_(budget) {
    std::memset(slots_.data(), 0, first_size * sizeof(Slot));
    prepare();
  }

  /// False if the state has passed at no greater cost than `before + step`, and is still
  /// remembered.
  [[nodiscard]] bool passes(const State& state, Cost before, Cost step) {
    const Sum g = sum(before, step);
    Words words{};
    std::memcpy(words.data(), static_cast<const void*>(&state), is_possible ? sizeof(State) : 0);
    const std::uint64_t folded =
        words.size() == 1 ? words[0] : words[0] * hash_factor + words.back();
    Slot& slot = slots_[static_cast<std::size_t>(folded * hash_factor >> shift_)];
    if (slot.words[0] == words[0] && slot.words.back() == words.back() && slot.g <= g) [[likely]]
      return false;
    slot = {words, g};
    return true;
  }

  /// Grows with the search, until it would no longer fit in the processor's cache.
  void fit(std::size_t nodes) {
    if (nodes > grows_at_) [[unlikely]] {
      grow();
    }
  }

 private:
  using Words = std::array<std::uint64_t, (sizeof(State) <= 8 ? 1 : 2)>;
  /// The sum of two signed whole costs always fits the unsigned type.
  static constexpr bool is_signed_whole = std::is_integral_v<Cost> && std::is_signed_v<Cost>;
  using Sum = typename std::conditional_t<is_signed_whole, std::make_unsigned<Cost>,
                                          std::type_identity<Cost>>::type;
  struct Slot {
    Words words;
    Sum g;
  };

  static Sum sum(Cost a, Cost b) {
    if constexpr (is_signed_whole) {
      return static_cast<Sum>(static_cast<Sum>(a) + static_cast<Sum>(b));
    } else {
      return saturating_add(a, b);
    }
  }

  static constexpr std::size_t first_size = 64;
  static constexpr std::size_t last_size = 16384;

  [[gnu::noinline]] void grow() {
    const std::size_t size = std::min(4 * slots_.size(), last_size);
    const bool has_room = size * sizeof(Slot) < lease_.budget().free_bytes() / 64;
    if (has_room) slots_.assign_zeroes(lease_, size);
    prepare();
    grows_at_ = has_room && size < last_size ? size : ~std::size_t{0};
  }

  void prepare() {
    shift_ = 64 - std::countr_zero(slots_.size());
    slots_[0].words[0] =
        1;  // The state whose bytes are zeroes belongs here, and this one does not.
  }

  Lease lease_;
  std::size_t grows_at_ = first_size;
  int shift_ = 0;
  Buffer<Slot, first_size> slots_;
};

}  // namespace wend::detail
