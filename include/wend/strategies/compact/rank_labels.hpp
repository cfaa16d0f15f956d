// A label of a few bits for every rank of a problem, and the threads that fill them in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "wend/containers/packed_array.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/shared_budget.hpp"
#include "wend/system/when_called.hpp"

namespace wend::detail {

template <class P>
constexpr bool diagnose_ranks() {
  constexpr bool ranked = Rankable<P>;
  static_assert(ranked,
                "wend: the problem needs `std::uint64_t rank(const State&) const` and "
                "`std::uint64_t state_count() const`");
  return ranked;
}

template <class P>
std::uint64_t checked_rank(const P& problem, const typename P::State& state, std::uint64_t count) {
  const auto rank = static_cast<std::uint64_t>(problem.rank(state));
  if (rank >= count) reject("a state's rank is not below state_count()");
  return rank;
}

/// The smallest form in which a state can wait to be expanded: its key, or its rank.
template <class P>
struct Waiting {
  static constexpr bool is_rank =
      Unrankable<P> && (sizeof(KeyOf<P>) > 8 || !std::is_trivially_destructible_v<KeyOf<P>>);
  using Item = std::conditional_t<is_rank, std::uint64_t, KeyOf<P>>;

  static decltype(auto) item([[maybe_unused]] const P& problem,
                             [[maybe_unused]] const typename P::State& state,
                             [[maybe_unused]] std::uint64_t rank) {
    if constexpr (is_rank) {
      return std::uint64_t{rank};
    } else {
      return key_of(problem, state);
    }
  }
  static decltype(auto) state(const P& problem, const Item& item) {
    if constexpr (is_rank) {
      return static_cast<typename P::State>(problem.unrank(item));
    } else {
      return state_of(problem, item);
    }
  }
};

/// The label 0 marks a state that has not been reached.
class RankLabels {
 public:
  RankLabels(SharedBudget& workers, std::uint64_t count) : workers_(&workers), count_(count) {}

  [[nodiscard]] SharedBudget& workers() const { return *workers_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] PackedArray& array() { return *array_; }
  /// It holds until the width changes.
  [[nodiscard]] PackedView view() { return {*array_, workers_->threads() == 1}; }
  template <WhenCalled = when_called>
  [[nodiscard]] std::optional<PackedArray> release() {
    const auto array = std::move(array_);
    if (!array) return std::nullopt;
    array->detach();
    return std::move(*array);
  }

  /// Makes every label 0. False, here and below, if a limit has stopped the search.
  template <WhenCalled = when_called>
  [[nodiscard]] bool reset(unsigned bits) {
    array_.reset();
    array_ = std::make_unique<PackedArray>(workers_->whole(), count_, bits);
    if (!*array_) array_.reset();
    return array_ != nullptr;
  }

  /// Whether no label is 0.
  [[nodiscard]] bool are_all_set() {
    std::uint64_t first_unset = count_;
    view().for_each_equal(0, (count_ + 63) / 64 * 64, 0, 0, [&](std::uint64_t rank) {
      first_unset = rank;
      return false;
    });
    return first_unset >= count_;
  }

  /// Keeps as many low bits of each label as the new width holds.
  template <WhenCalled = when_called>
  [[nodiscard]] bool repack(unsigned bits) {
    PackedArray other(workers_->whole(), count_, bits);
    if (!other) return false;
    const bool done = for_each_block([&](std::uint64_t i, std::uint64_t last, WorkerBudget& own) {
      if (!own.poll(0)) return;
      for (; i < last; ++i) other.set(i, (*array_)[i] & other.greatest());
    });
    if (done) std::swap(*array_, other);
    return done;
  }

  /// Doubles the width if this label needs it.
  template <WhenCalled = when_called>
  [[nodiscard]] bool fit(std::uint64_t label) {
    if (label <= array_->greatest()) return true;
    if (array_->bits() == 32) workers_->whole().stop(Status::memory_limit);
    return array_->bits() < 32 && repack(2 * array_->bits());
  }

  /// The parallel loop over the ranks: calls `body(first, last, worker)`. Both ends are multiples
  /// of 64, so the last may pass `count()`.
  template <class Body>
  bool for_each_block(const Body& body) {
    constexpr std::uint64_t block = 1U << 16;
    const std::uint64_t end = (count_ + 63) / 64 * 64;
    return workers_->for_each(static_cast<std::size_t>((end + block - 1) / block),
                              [&](std::size_t i, WorkerBudget& own) {
                                body(i * block, std::min((i + 1) * block, end), own);
                              });
  }

 private:
  SharedBudget* workers_;
  std::uint64_t count_;
  std::unique_ptr<PackedArray> array_;
};

}  // namespace wend::detail
