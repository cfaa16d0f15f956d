// Which states a beam met in its last several layers, by their hashes alone. It forgets some, and
// takes about one new state in 65,000 for an old one, so nothing may be proved with it.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "wend/containers/vector.hpp"
#include "wend/system/atomic_ref.hpp"

namespace wend::detail {

class SeenFilter {
 public:
  explicit SeenFilter(Budget& budget) : tags_(budget) {}

  void clear() { bits_ = 0; }

  /// Grows, and so forgets everything, if it is too small for layers of this width. False at the
  /// memory limit.
  [[nodiscard]] bool fit(std::size_t width) {
    constexpr int least_bits = 13;
    const int bits = std::max(static_cast<int>(std::bit_width(4 * width)), least_bits);
    if (bits <= bits_) return true;
    if (!tags_.enlarge(std::size_t{1} << bits)) return false;
    std::fill_n(tags_.begin(), std::size_t{1} << bits, 0);
    bits_ = bits;
    return true;
  }

  /// Whether the state is new. Threads may ask at once, and then both may hear that it is.
  bool insert(std::uint64_t hash) {
    const auto tag = static_cast<std::uint16_t>(hash >> 16);
    const AtomicRef<std::uint16_t> stored(*slot(hash));
    const bool is_new = stored.load(std::memory_order_relaxed) != tag;
    stored.store(tag, std::memory_order_relaxed);
    return is_new;
  }
  [[nodiscard]] std::uint16_t* slot(std::uint64_t hash) {
    return &tags_[static_cast<std::size_t>(hash >> (64 - bits_))];
  }

 private:
  Vector<std::uint16_t> tags_;
  int bits_ = 0;
};

}  // namespace wend::detail
