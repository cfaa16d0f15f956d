// The least cost at which a depth-first search has entered each state (Reinefeld and Marsland,
// 1994), shared by its threads.
//
// A node may be dropped if its state was entered more cheaply at any time, since it is then on no
// best path. It may also be dropped if the state was entered at the same cost in this round, since
// whoever did so searches all that lies below it. Work is given up only when a round ends, so no
// entry outlives the work that it promises.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

#include "wend/core/heap_bytes.hpp"
#include "wend/core/keys.hpp"
#include "wend/system/block.hpp"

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

/// A set-associative cache. It begins small and doubles in place, so a short search touches little
/// memory. Keys are compared whole and under a lock, so no torn entry is ever seen.
template <class Key, class Cost>
class TranspositionTable {
 public:
  /// Takes at most `bytes`, with what the keys own.
  TranspositionTable(std::uint64_t bytes, const Key& sample, bool shared) {
    constexpr std::uint64_t first_size = 1024;
    constexpr std::size_t most_stripes = 256;
    const std::uint64_t owned = owns_memory ? std::max(heap_bytes(sample), sizeof(Entry)) : 0;
    const std::uint64_t fit = std::max<std::uint64_t>(bytes / (sizeof(Bucket) + ways * owned), 1);
    most_buckets_ = static_cast<std::size_t>(std::bit_floor(fit));
    room_for_keys_ = bytes - std::min<std::uint64_t>(bytes, most_buckets_ * sizeof(Bucket));
    block_ = Block(most_buckets_ * sizeof(Bucket));
    size_ = static_cast<std::size_t>(std::min<std::uint64_t>(most_buckets_, first_size));
    stripes_ = std::vector<Stripe>(shared ? std::min(size_, most_stripes) : 1);
    shared_ = shared;
    std::uninitialized_value_construct_n(buckets(), size_);
  }
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { std::destroy_n(buckets(), size_); }

  /// No thread may be in `enter`.
  void begin_round() { ++round_; }

  /// False if the node may be dropped. Otherwise the caller must search below it.
  bool enter(const Key& key, Cost cost) {
    const auto hash = static_cast<std::size_t>(hash_of(key));
    Stripe& stripe = stripes_[hash & (stripes_.size() - 1)];
    bool is_new = false;
    bool is_crowded = false;
    {
      const Lock lock(std::span(&stripe, shared_ ? 1 : 0));
      is_new = enter(buckets()[hash & (size_ - 1)], key, cost, stripe);
      is_crowded = should_grow(stripe);
    }
    if (is_crowded) grow(stripe);
    return is_new;
  }

 private:
  static constexpr bool owns_memory = !std::is_trivially_destructible_v<Key>;
  static constexpr std::size_t ways = 4;

  struct Entry {
    std::conditional_t<std::default_initializable<Key>, Key, std::optional<Key>> key{};
    Cost cost{};
    std::uint32_t round = 0;  // 0 where the entry is empty.
  };
  using Bucket = std::array<Entry, ways>;

  /// The buckets whose indices agree in their lowest bits share a lock.
  struct alignas(64) Stripe {
    std::atomic<bool> locked = false;
    std::size_t entries = 0;
  };

  class Lock {
   public:
    explicit Lock(std::span<Stripe> stripes) : stripes_(stripes) {
      for (Stripe& stripe : stripes_) {
        while (stripe.locked.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
      }
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      for (Stripe& stripe : stripes_) stripe.locked.store(false, std::memory_order_release);
    }

   private:
    std::span<Stripe> stripes_;
  };

  [[nodiscard]] Bucket* buckets() const { return block_.template as<Bucket>(); }

  static const Key& key_in(const Entry& entry) {
    if constexpr (std::default_initializable<Key>) {
      return entry.key;
    } else {
      return *entry.key;  // NOLINT(bugprone-unchecked-optional-access): the entry is not empty
    }
  }

  bool enter(Bucket& bucket, const Key& key, Cost cost, Stripe& stripe) {
    // An empty entry is taken first, and else the dearest, which has the least below it.
    Entry* spare = bucket.data();
    for (Entry& entry : bucket) {
      if (entry.round != 0 && key_in(entry) == key) {
        if (entry.cost < cost || (entry.cost == cost && entry.round == round_)) return false;
        entry.cost = cost;
        entry.round = round_;
        return true;
      }
      if (spare->round != 0 && (entry.round == 0 || entry.cost > spare->cost)) spare = &entry;
    }
    if (!has_room_for(key, *spare)) return true;
    stripe.entries += spare->round == 0 ? 1U : 0U;
    Entry fresh{key, cost, round_};
    std::swap(*spare, fresh);
    return true;
  }

  bool has_room_for([[maybe_unused]] const Key& key, [[maybe_unused]] const Entry& old) {
    if constexpr (owns_memory) {
      const std::uint64_t freed = old.round == 0 ? 0 : heap_bytes(key_in(old));
      const std::uint64_t change = heap_bytes(key) - freed;  // Modulo 2^64.
      const std::uint64_t owned = owned_by_keys_ += change;
      if (owned <= room_for_keys_) return true;
      owned_by_keys_ -= change;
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
        if (entry.round == 0 || (hash_of(key_in(entry)) & half) == 0) continue;
        std::swap(entry, buckets()[half + index][way]);
      }
    }
  }

  Block block_;
  std::size_t size_ = 0;  // Of the buckets that are in use: a power of two.
  std::size_t most_buckets_ = 0;
  std::vector<Stripe> stripes_;
  bool shared_ = false;
  std::uint32_t round_ = 1;
  std::uint64_t room_for_keys_ = 0;
  std::atomic<std::uint64_t> owned_by_keys_ = 0;
};

template <class P>
using TranspositionTableFor =
    TranspositionTable<std::remove_cvref_t<decltype(whole_key(
                           std::declval<const P&>(), std::declval<const typename P::State&>()))>,
                       typename P::Cost>;

}  // namespace wend::detail
