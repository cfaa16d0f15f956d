// Who searches which subtree of an iteration. Threads, checkpoints and MPI differ only in this.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/result.hpp"

namespace wend::detail {

/// These two numbers decide an iteration's subtrees, so a subtree's index names it anywhere.
template <class Cost>
struct Iteration {
  Cost bound{};
  std::uint32_t pieces = 1;  ///< The split stops at this many subtrees or more.
};

/// What searching some subtrees to their ends showed.
template <class Cost>
struct IterationCounts {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  Cost next_bound = cost_ceiling<Cost>;
  bool overflowed = false;

  /// Adds other counts, or an `Advance`.
  template <class Other>
  IterationCounts& operator+=(const Other& other) {
    expanded += other.expanded;
    generated += other.generated;
    next_bound = std::min(next_bound, other.next_bound);
    if constexpr (requires { other.overflowed; }) overflowed = overflowed || other.overflowed;
    return *this;
  }
};

/// An iteration is searched in one round, or on a large cluster in a few.
template <class Cost>
struct Round {
  Iteration<Cost> iteration;
  int number = 0;  ///< Within its iteration, from 0.
  std::size_t subtrees = 0;
  std::uint64_t fingerprint = 0;  ///< Of the bound and the subtrees.
  IterationCounts<Cost> above;    ///< Of the nodes above the subtrees.
};

template <class Cost>
struct RoundEnd {
  IterationCounts<Cost> counts;
  /// Subtrees that kept others waiting and were given up. The next round splits them further.
  std::vector<std::size_t> stragglers;
};

inline constexpr std::uint32_t most_pieces = 1U << 18;

/// The pieces for the iteration after one that expanded so many nodes: none so small that starting
/// it costs much, and enough that the largest leaves no worker waiting. Every process splits
/// alone, so among many workers that must not take much of a share. The time to split grows with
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

/// The driver calls `begin`; then for each round `open`, the calls of the workers, and
/// `close`; and last `end` or `abandon`. Calls come from any thread, and never overlap.
template <class Cost>
class Scheduler {
 public:
  Scheduler() = default;
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  virtual ~Scheduler() = default;

  /// Gives the pieces of the first iteration. It may first give the search what is known elsewhere.
  virtual std::uint32_t begin() = 0;
  /// The pieces of the next iteration, given the expansions of the last, the threads of this
  /// process, and the most pieces that its memory holds.
  [[nodiscard]] virtual std::uint32_t next_pieces(std::uint64_t expanded, int threads,
                                                  std::uint64_t most) const = 0;
  virtual void open(const Round<Cost>& round) = 0;

  /// A subtree that no one has, or nothing once there is none.
  virtual std::optional<std::size_t> take() = 0;
  /// From one to `most` of them, while there are any.
  virtual std::vector<std::size_t> take_several(std::size_t most) {
    std::vector<std::size_t> taken;
    while (const auto subtree = taken.size() < most ? take() : std::nullopt) {
      taken.push_back(*subtree);
    }
    return taken;
  }
  virtual void finish(std::size_t subtree, const IterationCounts<Cost>& counts) = 0;
  /// Called about once a millisecond by each thread that works. False ends the round.
  virtual bool poll() = 0;
  /// The share of the round's subtrees that is finished.
  [[nodiscard]] virtual double progress() const = 0;

  /// Called once this process's workers have ended without a solution. Gives nothing if the search
  /// ends with this round unfinished.
  virtual std::optional<RoundEnd<Cost>> close() = 0;

  /// Given how the search ended in this process, gives how it ended in all.
  virtual Status end(Status ending) = 0;
  /// In place of `end`, and perhaps of `begin`, after an exception.
  virtual void abandon(const std::exception_ptr& cause) = 0;
};

/// Hands out the subtrees in order, within one process.
template <class Cost>
class LocalScheduler : public Scheduler<Cost> {
 public:
  explicit LocalScheduler(bool splits_for_one_thread = true) : splits_(splits_for_one_thread) {}

  std::uint32_t begin() override { return 1; }
  [[nodiscard]] std::uint32_t next_pieces(std::uint64_t expanded, int threads,
                                          std::uint64_t most) const override {
    if (threads == 1 && !splits_) return 1;
    const std::uint64_t wanted = pieces_after(expanded, static_cast<std::uint64_t>(threads));
    return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(most, 1, wanted));
  }
  void open(const Round<Cost>& round) override { resume(std::vector<bool>(round.subtrees), {}); }

  std::optional<std::size_t> take() override {
    if (untaken_ == 0) return std::nullopt;
    --untaken_;
    while (finished_[next_]) ++next_;
    return next_++;
  }
  void finish(std::size_t subtree, const IterationCounts<Cost>& counts) override {
    if (subtree >= finished_.size() || finished_[subtree]) {
      reject("a subtree was finished that was not being searched");
    }
    finished_[subtree] = true;
    counts_ += counts;
    --unfinished_;
  }
  bool poll() override { return true; }
  [[nodiscard]] double progress() const override {
    const std::size_t all = std::max<std::size_t>(finished_.size(), 1);
    return 1 - static_cast<double>(unfinished_) / static_cast<double>(all);
  }

  std::optional<RoundEnd<Cost>> close() override {
    return unfinished_ == 0 ? std::optional(round_end()) : std::nullopt;
  }
  Status end(Status ending) override { return ending; }
  void abandon(const std::exception_ptr& /*cause*/) override {}

  [[nodiscard]] std::size_t untaken() const { return untaken_; }
  [[nodiscard]] std::size_t unfinished() const { return unfinished_; }

  /// If the round were to end now.
  [[nodiscard]] RoundEnd<Cost> round_end() const {
    RoundEnd<Cost> end{counts_, {}};
    for (std::size_t subtree = 0; end.stragglers.size() < unfinished_; ++subtree) {
      if (!finished_[subtree]) end.stragglers.push_back(subtree);
    }
    return end;
  }

 protected:
  /// Opens a round of which some subtrees are finished.
  void resume(std::vector<bool> finished, const IterationCounts<Cost>& counts) {
    finished_ = std::move(finished);
    counts_ = counts;
    unfinished_ = static_cast<std::size_t>(std::count(finished_.begin(), finished_.end(), false));
    untaken_ = unfinished_;
    next_ = 0;
  }

 private:
  bool splits_;
  std::vector<bool> finished_;
  IterationCounts<Cost> counts_;  // Of the finished subtrees.
  std::size_t unfinished_ = 0;
  std::size_t untaken_ = 0;
  std::size_t next_ = 0;
};

}  // namespace wend::detail
