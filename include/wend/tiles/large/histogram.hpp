// Picks the best few of a layer whose children several threads have made. Each thread counts its
// own in buckets of scores; the counts give one cut, which any thread can apply to any part.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wend::detail {

class ScoreHistogram {
 public:
  static constexpr int buckets = 1024;
  using Bucket = std::uint16_t;

  /// Keeps every bucket below one, and a share of that.
  struct Cut {
    Bucket bucket = buckets;
    std::uint64_t share = 0;  ///< Of 2^32.

    /// Fills `chosen` with the indices that are kept, and gives their number. Rounds the share up.
    std::size_t apply(std::span<const Bucket> all, std::span<std::uint32_t> chosen) const {
      constexpr std::uint64_t fraction = (std::uint64_t{1} << 32) - 1;
      std::size_t count = 0;
      std::uint64_t owed = fraction;
      for (std::uint32_t i = 0; i < all.size(); ++i) {
        owed = (owed & fraction) + (all[i] == bucket ? share : 0);
        chosen[count] = i;
        count += static_cast<std::size_t>(all[i] < bucket) + static_cast<std::size_t>(owed >> 32);
      }
      return count;
    }
  };

  Bucket count(int bucket) {
    const auto clamped = static_cast<Bucket>(std::clamp(bucket, 0, buckets - 1));
    ++counts_[clamped];
    return clamped;
  }

  /// Adds the counts of another, and clears them there.
  void merge(ScoreHistogram& other) {
    for (std::size_t bucket = 0; bucket < buckets; ++bucket)
      counts_[bucket] += other.counts_[bucket];
    other = {};
  }

  [[nodiscard]] int best() const {
    const auto is_used = [](std::uint32_t count) { return count != 0; };
    return static_cast<int>(std::find_if(counts_.begin(), counts_.end(), is_used) -
                            counts_.begin());
  }

  /// `width` is at least 1.
  [[nodiscard]] Cut cut(std::size_t width) const {
    for (Bucket bucket = 0; bucket < buckets; width -= counts_[bucket++]) {
      if (counts_[bucket] >= width) return {bucket, (std::uint64_t{width} << 32) / counts_[bucket]};
    }
    return {};
  }

 private:
  std::array<std::uint32_t, buckets> counts_{};
};

}  // namespace wend::detail
