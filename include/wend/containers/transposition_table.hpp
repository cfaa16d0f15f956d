// The least cost at which a depth-first search has entered each state (Reinefeld and Marsland,
// 1994), shared by its threads.
//
// A node may be dropped if its state was entered more cheaply at any time, since it is then on no
// best path. It may also be dropped if the state was entered at the same cost in this round, since
// whoever did so searches all that lies below it. Work is given up only when a round ends, so no
// entry outlives the work that it promises.
//
// With `may_follow`, a node skips some of its children, and so cannot stand in for another that
// came by a different action. The second to arrive at the same cost is therefore searched whole,
// as a start is, and only the third is dropped.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/cost.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/core/memory.hpp"
#include "wend/system/spin_lock.hpp"

namespace wend::detail {

template <class P>
inline constexpr bool has_whole_key =
    Rankable<P> || (std::equality_comparable<KeyOf<P>> && is_hashable<KeyOf<P>>());

/// The smallest value that tells a state from every other.
template <class P>
decltype(auto) whole_key(const P& problem, const typename P::State& state) {
  if constexpr (Packable<P> && std::is_integral_v<KeyOf<P>>) {
    return problem.pack(state);
  } else if constexpr (Rankable<P>) {
    return static_cast<std::uint64_t>(problem.rank(state));
  } else if constexpr (has_whole_key<P>) {
    return key_of(problem, state);
  } else {
    return 0;
  }
}

/// Whether a node's last action rules out some of its children, by `may_follow`.
enum class Pruning : std::uint8_t {
  none,
  optional,
  /// The node cannot be searched whole, as after a free action: its best path may lead through an
  /// ancestor, which the check for cycles forbids.
  forced,
};

/// What is to be done with a node.
enum class Arrival : std::uint8_t { dropped, searched, searched_whole };

/// A set-associative cache. It begins small and doubles in place, so a short search touches little
/// memory. Keys are compared whole and under a lock, so no torn entry is ever seen.
template <class Key, class Cost>
class TranspositionTable {
 public:
  /// Takes at most `bytes`, with what the keys own.
  TranspositionTable(Budget& budget, std::uint64_t bytes, const Key& sample, bool shared)
      : reserved_for_keys_(&budget), shared_(shared) {
    constexpr std::uint64_t first_size = 1024;
    constexpr std::size_t most_stripes = 256;
    const std::uint64_t owned =
        owns_memory ? std::max(heap_bytes(sample) + hidden_heap_bytes(sample), sizeof(Entry)) : 0;
    const std::uint64_t fit = std::max<std::uint64_t>(bytes / (sizeof(Bucket) + ways * owned), 1);
    most_buckets_ = static_cast<std::size_t>(std::bit_floor(fit));
    room_for_keys_ = bytes - std::min<std::uint64_t>(bytes, most_buckets_ * sizeof(Bucket));
    memory_ = Allocation::needed(&budget, most_buckets_ * sizeof(Bucket));
    if (owns_memory) reserved_for_keys_.add(room_for_keys_);
    size_ = static_cast<std::size_t>(std::min<std::uint64_t>(most_buckets_, first_size));
    stripes_ = std::vector<Stripe>(shared ? std::min(size_, most_stripes) : 1);
    std::uninitialized_value_construct_n(buckets(), size_);
  }
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { std::destroy_n(buckets(), size_); }

  /// Rounds are numbered from 1, and one ends before the next begins.
  Arrival enter(const Key& key, Cost cost, std::uint32_t round, Pruning pruning = Pruning::none) {
    const auto hash = static_cast<std::size_t>(hash_of(key));
    Stripe& stripe = stripes_[hash & (stripes_.size() - 1)];
    Arrival arrival{};
    bool is_crowded = false;
    {
      const Lock lock(std::span(&stripe, shared_ ? 1 : 0));
      Bucket& bucket = buckets()[hash & (size_ - 1)];
      const Mark mark{cost, 2 * round + (pruning == Pruning::none ? 1 : 0)};
      arrival = enter(bucket, key, mark, pruning, stripe);
      is_crowded = should_grow(stripe);
    }
    if (is_crowded) grow(stripe);
    return arrival;
  }

 private:
  static constexpr bool owns_memory = !std::is_trivially_destructible_v<Key>;
  static constexpr std::size_t ways = 4;

  struct Mark {
    Cost cost;
    std::uint32_t stamp;  // Twice the round, plus 1 if the node is searched whole.
  };
  struct Entry {
    std::conditional_t<std::default_initializable<Key>, Key, std::optional<Key>> key{};
    Cost cost{};
    std::uint32_t stamp = 0;  // 0 where the entry is empty.
  };
  using Bucket = std::array<Entry, ways>;

  /// The buckets whose indices agree in their lowest bits share a lock.
  struct alignas(64) Stripe {
    SpinLock lock;
    std::size_t entries = 0;
  };

  class Lock {
   public:
    explicit Lock(std::span<Stripe> stripes) : stripes_(stripes) {
      for (Stripe& stripe : stripes_) stripe.lock.lock();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      for (Stripe& stripe : stripes_) stripe.lock.unlock();
    }

   private:
    std::span<Stripe> stripes_;
  };

  [[nodiscard]] Bucket* buckets() const { return memory_.template as<Bucket>(); }

  static const Key& key_in(const Entry& entry) {
    if constexpr (std::default_initializable<Key>) {
      return entry.key;
    } else {
      return *entry.key;  // NOLINT(bugprone-unchecked-optional-access): the entry is not empty
    }
  }

  Arrival enter(Bucket& bucket, const Key& key, Mark mark, Pruning pruning, Stripe& stripe) {
    // An empty entry is taken first, and else the dearest, which has the least below it.
    Entry* spare = bucket.data();
    for (Entry& entry : bucket) {
      if (entry.stamp != 0 && key_in(entry) == key) return enter_again(entry, mark, pruning);
      if (spare->stamp != 0 && (entry.stamp == 0 || entry.cost > spare->cost)) spare = &entry;
    }
    stripe.entries -= spare->stamp != 0 ? 1U : 0U;
    Entry fresh = make_room_for(key, *spare) ? Entry{key, mark.cost, mark.stamp} : Entry{};
    std::swap(*spare, fresh);
    stripe.entries += spare->stamp != 0 ? 1U : 0U;
    return Arrival::searched;
  }

  static Arrival enter_again(Entry& entry, Mark mark, Pruning pruning) {
    // Of two orders of the same actions, one may be cheaper by rounding alone.
    const Cost least = pruning == Pruning::none ? entry.cost : with_slack(entry.cost);
    const std::uint32_t whole = mark.stamp | 1U;
    if (least < mark.cost || (entry.cost <= mark.cost && entry.stamp == whole)) {
      return Arrival::dropped;
    }
    const bool is_second = pruning == Pruning::optional && (entry.stamp | 1U) == whole &&
                           entry.cost <= with_slack(mark.cost);
    entry.cost = mark.cost;
    entry.stamp = is_second ? whole : mark.stamp;
    return is_second ? Arrival::searched_whole : Arrival::searched;
  }

  /// Counts what the key owns in place of what the old entry's did. False if it does not fit.
  bool make_room_for([[maybe_unused]] const Key& key, [[maybe_unused]] const Entry& old) {
    if constexpr (owns_memory) {
      const std::scoped_lock lock(keys_lock_);
      if (old.stamp != 0) keys_.drop(key_in(old));
      keys_.hold(key);
      if (keys_.held() <= room_for_keys_) return true;
      keys_.drop(key);
      return false;
    } else {
      return true;
    }
  }

  [[nodiscard]] bool should_grow(const Stripe& stripe) const {
    return size_ < most_buckets_ && 2 * stripe.entries * stripes_.size() > ways * size_;
  }

  /// Splits each bucket by one more bit of the hash.
  [[gnu::noinline]] void grow(const Stripe& crowded) {
    const Lock lock(stripes_);
    if (!should_grow(crowded)) return;
    const std::size_t half = size_;
    std::uninitialized_value_construct_n(buckets() + half, half);
    size_ = 2 * half;
    for (std::size_t index = 0; index < half; ++index) {
      for (std::size_t way = 0; way < ways; ++way) {
        Entry& entry = buckets()[index][way];
        if (entry.stamp == 0 || (hash_of(key_in(entry)) & half) == 0) continue;
        std::swap(entry, buckets()[half + index][way]);
      }
    }
  }

  Allocation memory_;
  HeapTally reserved_for_keys_;
  bool shared_;
  std::size_t size_ = 0;  // Of the buckets that are in use: a power of two.
  std::size_t most_buckets_ = 0;
  std::vector<Stripe> stripes_;
  std::uint64_t room_for_keys_ = 0;
  // The keys are counted apart from the search, as running out of their room must not end it.
  Budget no_limits_{Limits{}};
  HeapTally keys_{&no_limits_};
  SpinLock keys_lock_;
};

template <class P>
using TranspositionTableFor =
    TranspositionTable<std::remove_cvref_t<decltype(whole_key(
                           std::declval<const P&>(), std::declval<const typename P::State&>()))>,
                       typename P::Cost>;

}  // namespace wend::detail
