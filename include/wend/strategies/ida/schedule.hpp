// Who searches which subtree of an iteration. Threads, checkpoints and MPI differ only in this.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "wend/core/cost.hpp"

namespace wend::detail {

/// These two numbers decide an iteration's subtrees, so a subtree's index names it anywhere.
template <class Cost>
struct Iteration {
  Cost bound{};
  std::uint32_t pieces = 1;  ///< The division stops at this many subtrees or more.
};

/// What searching some subtrees to their ends showed.
template <class Cost>
struct Tally {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  Cost next_bound = cost_ceiling<Cost>;
  bool overflowed = false;

  /// Adds a `Tally` or an `Advance`.
  template <class Other>
  Tally& operator+=(const Other& other) {
    expanded += other.expanded;
    generated += other.generated;
    next_bound = std::min(next_bound, other.next_bound);
    if constexpr (requires { other.overflowed; }) overflowed = overflowed || other.overflowed;
    return *this;
  }
};

/// An iteration is searched in one round, or on a large cluster in a few.
template <class Cost>
struct RoundEnd {
  Tally<Cost> tally;
  /// Subtrees that kept others waiting and were given up. The next round divides them further.
  std::vector<std::size_t> stragglers;
};

inline constexpr std::uint32_t most_pieces = 1U << 18;

/// The pieces for the iteration after one that expanded so many nodes: none so small that starting
/// it costs much, and enough that the largest leaves no worker waiting. Every process divides
/// alone, so among many workers that must not take much of a share. The time to divide grows with
/// the pieces and the wait shrinks with them, so the sum is least near a square root.
constexpr std::uint32_t pieces_after(std::uint64_t expanded, std::uint64_t workers) {
  constexpr std::uint64_t nodes_a_piece = 1U << 14;
  if (expanded < nodes_a_piece) return 1;
  const std::uint64_t near_root = std::uint64_t{2} << std::bit_width(expanded) / 2;
  const std::uint64_t for_balance = std::min(32 * workers, near_root);
  const std::uint64_t affordable = expanded / std::max(nodes_a_piece, 128 * workers);
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(std::max(for_balance, affordable), most_pieces));
}

/// Hands out the subtrees in order, within one process. Calls never overlap.
template <class Cost>
class LocalSchedule {
 public:
  /// Whether iterations must be divided even for a single thread.
  static constexpr bool always_divides = false;

  /// The threads of every process, given those of this one.
  [[nodiscard]] static std::uint64_t workers(int threads) {
    return static_cast<std::uint64_t>(threads);
  }

  /// The iteration to begin with; a resumed search gives a later one than that proposed.
  template <class Search>
  Iteration<Cost> first(Search& /*search*/, Iteration<Cost> proposed) {
    return proposed;
  }

  template <class Division>
  void open(Iteration<Cost> /*iteration*/, const Division& division) {
    *this = {};
    subtrees_ = division.size();
  }

  /// A subtree that no one has, or nothing once there is none.
  std::optional<std::size_t> take() {
    return taken_ < subtrees_ ? std::optional(taken_++) : std::nullopt;
  }

  void finish(std::size_t /*subtree*/, const Tally<Cost>& tally) {
    total_ += tally;
    ++finished_;
  }

  /// Called about once a millisecond by each thread that works. False ends the round.
  template <class Search>
  bool tick(Search& /*search*/) {
    return true;
  }

  /// The share of the subtrees that is finished.
  [[nodiscard]] double progress() const {
    return static_cast<double>(finished_) / static_cast<double>(subtrees_);
  }

  /// Called once the workers have ended, and any solution has been offered. Gives nothing
  /// if the search ends with this round unfinished.
  template <class Search>
  std::optional<RoundEnd<Cost>> close(Search& /*search*/) {
    if (finished_ < subtrees_) return std::nullopt;
    return RoundEnd<Cost>{total_, {}};
  }

 private:
  std::size_t subtrees_ = 0;
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  Tally<Cost> total_;
};

}  // namespace wend::detail
