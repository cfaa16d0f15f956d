// Picks the best few of a layer's children.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

namespace wend::detail {

/// Moves the `count` best of the indices to the front, in rising order. Ties go to the lower index,
/// so the outcome is the same with every standard library.
template <class Score>
void keep_best(std::span<const Score> scores, std::span<std::uint32_t> indices, std::size_t count) {
  const auto end = indices.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(indices.begin(), end, indices.end(), [&](std::uint32_t a, std::uint32_t b) {
    return scores[a] < scores[b] || (!(scores[b] < scores[a]) && a < b);
  });
  std::sort(indices.begin(), end);
}

/// As `select_best`, by counting: only the scores in the bucket where the cut falls are compared.
template <std::same_as<std::int32_t> Score>
void select_by_counting(std::span<const Score> scores, std::size_t count,
                        std::span<std::uint32_t> room) {
  std::int32_t least = scores[0];
  std::int32_t most = scores[0];
  for (const std::int32_t score : scores) {
    least = std::min(least, score);
    most = std::max(most, score);
  }
  const auto excess = [least](std::int32_t score) {
    return static_cast<std::uint32_t>(score) - static_cast<std::uint32_t>(least);
  };
  constexpr int most_bits = 11;
  const int bits = std::min(static_cast<int>(std::bit_width(scores.size())), most_bits);
  const int shift = std::max(static_cast<int>(std::bit_width(excess(most))) - bits, 0);

  std::array<std::uint32_t, 1U << most_bits> sizes;  // NOLINT(*-member-init): cleared as needed
  std::fill_n(sizes.begin(), (excess(most) >> shift) + 1, 0);
  for (const std::int32_t score : scores) ++sizes[excess(score) >> shift];
  std::uint32_t cut = 0;
  std::size_t below = 0;
  while (below + sizes[cut] < count) below += sizes[cut++];

  // Each index is written to both lists and kept by at most one, so nothing here branches.
  const std::span<std::uint32_t> edge = room.subspan(below + 1);
  std::size_t taken = 0;
  std::size_t tied = 0;
  for (std::uint32_t i = 0; i < scores.size(); ++i) {
    const std::uint32_t bucket = excess(scores[i]) >> shift;
    room[taken] = edge[tied] = i;
    taken += static_cast<std::size_t>(bucket < cut);
    tied += static_cast<std::size_t>(bucket == cut);
  }
  if (shift > 0) keep_best(scores, edge.first(tied), count - below);
  std::copy_n(edge.begin(), count - below, edge.begin() - 1);
}

/// How many indices of room `select_best` needs.
constexpr std::size_t selection_room(std::size_t scores) { return scores + 2; }

/// The indices of the `count` least scores, or of all if there are no more. They lie in `room`.
template <class Score>
std::span<const std::uint32_t> select_best(std::span<const Score> scores, std::size_t count,
                                           std::span<std::uint32_t> room) {
  if constexpr (std::same_as<Score, std::int32_t>) {
    if (scores.size() > count) {
      select_by_counting(scores, count, room);
      return room.first(count);
    }
  }
  const std::span<std::uint32_t> all = room.first(scores.size());
  std::iota(all.begin(), all.end(), 0U);
  if (all.size() > count) keep_best(scores, all, count);
  return all.first(std::min(count, all.size()));
}

}  // namespace wend::detail
