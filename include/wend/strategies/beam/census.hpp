// Picks the best few of a layer whose children several threads have made. Each thread counts its
// own by rank; the counts give one cut, which any thread can then apply to any part of the layer.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wend::detail {

class RankCensus {
 public:
  static constexpr int ranks = 1024;
  using Rank = std::uint16_t;

  /// Keeps every rank below one, and a share of that.
  struct Cut {
    Rank rank = ranks;
    std::uint64_t share = 0;  ///< Of 2^32.

    /// Fills `chosen` with the indices that are kept, and gives their number. Rounds the share up.
    std::size_t apply(std::span<const Rank> all, std::span<std::uint32_t> chosen) const {
      constexpr std::uint64_t fraction = (std::uint64_t{1} << 32) - 1;
      std::size_t count = 0;
      std::uint64_t owed = fraction;
      for (std::uint32_t i = 0; i < all.size(); ++i) {
        owed = (owed & fraction) + (all[i] == rank ? share : 0);
        chosen[count] = i;
        count += static_cast<std::size_t>(all[i] < rank) + static_cast<std::size_t>(owed >> 32);
      }
      return count;
    }
  };

  Rank count(int rank) {
    const auto clamped = static_cast<Rank>(std::clamp(rank, 0, ranks - 1));
    ++counts_[clamped];
    return clamped;
  }

  /// Takes over another's counts.
  void absorb(RankCensus& other) {
    for (std::size_t rank = 0; rank < ranks; ++rank) counts_[rank] += other.counts_[rank];
    other = {};
  }

  [[nodiscard]] int best() const {
    const auto is_met = [](std::uint32_t count) { return count != 0; };
    return static_cast<int>(std::find_if(counts_.begin(), counts_.end(), is_met) - counts_.begin());
  }

  /// `width` is at least 1.
  [[nodiscard]] Cut cut(std::size_t width) const {
    for (Rank rank = 0; rank < ranks; width -= counts_[rank++]) {
      if (counts_[rank] >= width) return {rank, (std::uint64_t{width} << 32) / counts_[rank]};
    }
    return {};
  }

 private:
  std::array<std::uint32_t, ranks> counts_{};
};

}  // namespace wend::detail
