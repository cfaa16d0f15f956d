// The rules that keep the ranks of a cluster equally busy. A benchmark simulates them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace wend::detail {

/// How many subtrees a rank of so many threads gets: several while there are plenty, to save
/// messages, and else one for each thread. Neighbours are alike in size, so a long run of them may
/// be more than the rank's whole share.
constexpr std::size_t grant_size(std::size_t untaken, std::size_t ranks, std::size_t threads) {
  const std::size_t least = std::min(threads, (untaken + ranks - 1) / ranks);
  return std::clamp(untaken / (256 * ranks), least, 32 * threads);
}

/// A follower asks again while it still has work for the time that the answer takes.
constexpr bool runs_low(std::size_t queued, std::size_t last_grant) {
  return queued <= last_grant / 2;
}

/// How a round stands once all its subtrees are handed out.
struct Tail {
  int round = 0;
  std::uint64_t workers = 0;
  std::size_t unfinished = 0;
  double handing_out = 0;  ///< Seconds, as is the next.
  double waiting = 0;
};

/// Whether to give up the unfinished subtrees and share them out in another round. No estimate
/// picks out every large subtree beforehand, but with few workers none is a large part of a share.
/// Their work so far is lost, so the wait must first be about as long as doing it again.
inline bool ends_early(const Tail& tail) {
  constexpr double cost_of_a_round = 0.01;
  constexpr int last_round = 4;  // A long, narrow tree gains nothing from more.
  if (tail.workers < 32 || tail.round == last_round) return false;
  const double busy = static_cast<double>(tail.unfinished) / static_cast<double>(tail.workers);
  return busy <= 0.5 &&
         tail.waiting >= cost_of_a_round + busy * (tail.handing_out + tail.waiting) / 4;
}

}  // namespace wend::detail
