// A look: a small search that tries the rules of `claims.hpp` on the states that it meets. It goes
// its own way, since a slip often lies just where the real search, misled by it, does not go.
//
// A look keeps nothing for the next, so the world may change between two. It calls no observer,
// and does not count in the statistics.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

#include "wend/core/budget.hpp"
#include "wend/core/claims.hpp"
#include "wend/core/heap_bytes.hpp"
#include "wend/core/look_schedule.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// The claims that only some strategies rely on. They are passed as pointers, so that a program
/// compiles one look for each problem, and these only if it uses them.
template <class P>
struct FurtherClaims {
  std::uint64_t (*hash)(const P&, const typename P::State&) = nullptr;
  /// In place of the rule for `inverse`.
  const void* parents = nullptr;
  Slip (*slip_in_parents)(const P&, const void* parents, const Transition<P>&,
                          std::uint64_t&) = nullptr;
};

template <class P>
class Look {
  using State = typename P::State;

 public:
  /// Throws `Error` for a slip.
  [[gnu::noinline, gnu::cold]] static void around(const Budget& budget, const P& problem,
                                                  std::span<const State> roots, LookSize size,
                                                  const FurtherClaims<P>& further) {
    if (roots.empty()) return;
    // 1. Room for the states. A workspace keeps it, so that later looks allocate nothing.
    const std::uint64_t room = std::min<std::uint64_t>(
        budget.free_bytes() / 4, size.is_thorough ? std::size_t{16} << 20 : usual_bytes);
    const auto capacity = static_cast<std::size_t>(
        std::min(size.steps, room / (bytes_per_state + heap_bytes(roots.front()))));
    if (capacity < anchors || alignof(State) > Block::alignment) return;
    Block own;
    Block& block = budget.pool() != nullptr ? budget.pool()->look_block : own;
    const std::size_t bytes = capacity * bytes_per_state + alignof(std::uint64_t);
    if (block.size() < bytes) {
      const auto kept = static_cast<std::size_t>(std::min<std::uint64_t>(room, usual_bytes));
      const std::size_t wanted = std::max(bytes, &block == &own ? 0 : 2 * kept);
      budget.make_room_for(wanted);
      block = Block::try_allocate(wanted, false);
      if (block.size() == 0) return;
    }

    // 2. Far from where the search goes, a child may not fit its type. That is no slip.
    WEND_DETAIL_TRY {
      Look(problem, further, size, block, capacity).explore(budget, roots);
    } WEND_DETAIL_CATCH(const SlipError&) {
      rethrow();
    } WEND_DETAIL_CATCH(const Error&) {           // NOLINT(bugprone-empty-catch): the look just ends
    } WEND_DETAIL_CATCH(const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    }
  }

  Look(const Look&) = delete;
  Look& operator=(const Look&) = delete;
  ~Look() {
    for (std::size_t i = 0; i < count_; ++i) states_[i].~State();
  }

 private:
  static constexpr std::size_t usual_bytes = std::size_t{64} << 10;
  /// The state, its key, its place in the heap, and up to four slots.
  static constexpr std::size_t bytes_per_state = sizeof(State) + 8 + 8 + 4 * sizeof(std::uint32_t);
  static constexpr std::size_t anchors = 8;
  static constexpr unsigned id_bits = 24;

  Look(const P& problem, const FurtherClaims<P>& further, LookSize size, const Block& block,
       std::size_t capacity)
      : problem_(problem),
        further_(further),
        steps_left_(size.steps),
        // A thorough look is for ranks and packing, unless the search went backwards.
        is_deep_(size.is_thorough && further.parents == nullptr),
        most_back_(is_deep_ ? 64 : size.steps),
        capacity_(capacity),
        mask_(std::bit_ceil(2 * capacity) - 1),
        states_(block.as<State>()),
        keys_(block.as<std::uint64_t>() + (capacity * sizeof(State) + 7) / 8),
        open_(keys_ + capacity),
        slots_(reinterpret_cast<std::uint32_t*>(open_ + capacity)) {
    std::fill_n(slots_, mask_ + 1, 0U);
  }

  /// Of the next state to be opened; the least comes first, and then the oldest. Where there are
  /// ranks it goes by those nearest to the first, so that states that share one meet long before a
  /// broad search would reach them. A packed field overflows far from the start, so for those it
  /// goes deep.
  [[nodiscard]] std::uint64_t priority(std::uint64_t key) const {
    if (Rankable<P>) return std::max(key, *keys_) - std::min(key, *keys_);
    return is_deep_ ? capacity_ - count_ : 0;
  }

  void explore(const Budget& budget, std::span<const State> roots) {
    for (const State& root : roots.first(std::min(roots.size(), capacity_ / 2))) meet(root);
    const std::size_t root_count = count_;
    const bool is_timed = budget.limits().max_seconds < 1e9 || budget.limits().stop.stop_possible();
    while (open_count_ > 0 && steps_left_ > 0 && !(is_timed && budget.limit_reached(0))) {
      std::pop_heap(open_, open_ + open_count_--);
      const auto id = static_cast<std::size_t>(~open_[open_count_] % (1U << id_bits));
      // Many problems cannot list the children of a goal, and no path needs them.
      const bool is_root = id < root_count;
      if ((!is_root || further_.parents != nullptr) && problem_.is_goal(states_[id])) continue;
      for_each_transition<P>(problem_, states_[id], [&](const Transition<P>& step) {
        if (steps_left_ == 0) return;
        --steps_left_;
        if (listed_back_ < most_back_) {
          expect(slip_in_undo(problem_, step));
          check_way_back(step, is_root);
        }
        meet(step.to);
      });
    }
  }

  /// A unit may stand in a wall, which it can leave but not enter: a root's steps may be one way.
  void check_way_back(const Transition<P>& step, bool may_be_one_way) {
    ++listed_back_;
    if (further_.parents != nullptr) {
      // Asked for a root too, as the list itself refuses a second goal.
      const Slip slip = further_.slip_in_parents(problem_, further_.parents, step, listed_back_);
      if (!may_be_one_way) expect(slip);
    } else if constexpr (Reversible<P>) {
      if (problem_.is_goal(step.to)) return;
      const Slip slip = slip_in_inverse(problem_, step, listed_back_);
      if (!may_be_one_way || slip.message != no_inverse.message) expect(slip);
    }
  }

  /// Holds a state against those met before, and opens it if it is new.
  void meet(const State& state) {
    std::uint64_t key = count_;
    if constexpr (Rankable<P>) {
      key = static_cast<std::uint64_t>(problem_.rank(state));
      expect(slip_in_range(problem_, key));
    } else if (further_.hash != nullptr) {
      key = further_.hash(problem_, state);
    }
    // Two states that pack alike would pass for one below.
    if constexpr (Packable<P>) expect(slip_in_storing(problem_, state));
    std::size_t slot = static_cast<std::size_t>(key * hash_factor >> 40) & mask_;
    for (; slots_[slot] != 0; slot = (slot + 1) & mask_) {
      const std::size_t id = slots_[slot] - 1;
      if (keys_[id] != key) continue;
      if constexpr (Rankable<P>) {
        expect(slip_in_shared_rank(problem_, states_[id], state));
        const auto hash = further_.hash;
        if (hash != nullptr && hash(problem_, states_[id]) != hash(problem_, state)) {
          expect(slip_in_hashes(problem_, states_[id], state));
        }
        return;
      } else if (same_state(problem_, states_[id], state)) {
        return;
      }
    }
    if (is_like_anchor(state) || count_ == capacity_) return;
    if constexpr (!Packable<P>) expect(slip_in_storing(problem_, state));

    ::new (static_cast<void*>(states_ + count_)) State(state);
    keys_[count_] = key;
    open_[open_count_++] =
        ~(std::min(priority(key), ~std::uint64_t{0} >> id_bits) << id_bits | count_);
    std::push_heap(open_, open_ + open_count_);
    slots_[slot] = static_cast<std::uint32_t>(++count_);
  }

  /// For a state that its key did not find. It is compared with the first few, and then with ever
  /// fewer, which finds any cycle, as in Brent's method.
  [[nodiscard]] bool is_like_anchor([[maybe_unused]] const State& state) const {
    if constexpr (!Rankable<P> && TellsStatesApart<P>) {
      for (std::size_t id = 0; id < count_; id += id < anchors ? 1 : id) {
        const Slip slip = slip_in_hashes(problem_, states_[id], state);
        if (further_.hash != nullptr) expect(slip);
        if (slip) return true;
      }
    }
    return false;
  }

  static void expect(Slip slip) {
    if (slip) reject(slip);
  }

  const P& problem_;
  const FurtherClaims<P>& further_;
  std::uint64_t steps_left_;
  bool is_deep_;
  std::uint64_t most_back_;
  std::uint64_t listed_back_ = 0;
  std::size_t capacity_;
  std::size_t mask_;
  State* states_;
  std::uint64_t* keys_;   // Ranks or hashes.
  std::uint64_t* open_;   // A heap of priorities and state numbers, inverted: least first.
  std::uint32_t* slots_;  // A hash table of those numbers plus 1.
  std::size_t count_ = 0;
  std::size_t open_count_ = 0;
};

}  // namespace wend::detail
