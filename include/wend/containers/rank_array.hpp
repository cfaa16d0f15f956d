#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "wend/system/block.hpp"

namespace wend::detail {

/// An array of words that start as zeroes. If it is `lazy`, each run of 64 is cleared only when one
/// of them is first written, so a search that visits a corner of a large space pays for that
/// corner.
template <bool lazy>
class RankArray {
 public:
  RankArray() = default;
  explicit RankArray(std::size_t size)
      : words_(lazy ? Block(word_bytes(size)) : Block::zeroed(word_bytes(size))),
        cleared_(lazy ? Block::zeroed(flag_bytes(size)) : Block()) {}

  [[nodiscard]] static std::size_t bytes(std::size_t size) {
    return word_bytes(size) + flag_bytes(size);
  }

  explicit operator bool() const { return words_.size() != 0; }

  [[nodiscard]] std::uint32_t get(std::size_t at) const {
    return is_cleared(at / run) ? words_.as<std::uint32_t>()[at] : 0;
  }

  std::uint32_t& operator[](std::size_t at) {
    if (!is_cleared(at / run)) [[unlikely]] {
      clear(at / run);
    }
    return words_.as<std::uint32_t>()[at];
  }

 private:
  static constexpr std::size_t run = 64;
  static std::size_t runs(std::size_t size) { return size / run + 1; }
  static std::size_t word_bytes(std::size_t size) {
    return runs(size) * run * sizeof(std::uint32_t);
  }
  static std::size_t flag_bytes(std::size_t size) { return (runs(size) / 64 + 1) * 8; }

  [[nodiscard]] bool is_cleared(std::size_t index) const {
    return !lazy || (cleared_.as<std::uint64_t>()[index / 64] >> (index % 64) & 1U) != 0;
  }

  [[gnu::noinline]] void clear(std::size_t index) {
    std::fill_n(words_.as<std::uint32_t>() + index * run, run, 0);
    cleared_.as<std::uint64_t>()[index / 64] |= std::uint64_t{1} << (index % 64);
  }

  Block words_;
  Block cleared_;  // A bit for each run.
};

}  // namespace wend::detail
