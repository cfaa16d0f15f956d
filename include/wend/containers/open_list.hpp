// The priority queue of a best-first search: node numbers in exact order of priority. Among equal
// priorities the least `tie` comes first, and then mostly the latest.
//
// It is a calendar queue (Brown, 1988) with one year. A window of keys is cut into buckets, and a
// bit map finds the first that has any. Each bucket is a pairing heap (Fredman et al., 1986), which
// is a plain stack while its keys are equal. Keys past the window wait unsorted. The window is
// placed afresh when it runs empty, or its heaps have cost more work than that takes. So push and
// pop take about constant time at any scale of costs, and a heap's time at worst.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"
#include "wend/core/cost.hpp"

namespace wend::detail {

/// A priority, which is not negative, and its tie as one `Key`. A key's `position` never falls as
/// the key rises. Real priorities keep no tie.
template <class Priority>
struct QueueKeys {
  static constexpr int tie_bits = 6;
  static constexpr bool is_whole = std::is_integral_v<Priority>;
  static constexpr bool is_one_word = sizeof(Priority) <= (is_whole ? 4 : 8);
  using Key = std::conditional_t<is_one_word, std::uint64_t, std::pair<Priority, std::uint8_t>>;

  /// A bucket has at least 2 to this power of positions, so that keys which differ by rounding
  /// alone seldom fall into two. A `float`'s last place is 2^29 positions.
  static constexpr std::size_t least_shift = is_whole ? 0 : sizeof(Priority) == 4 ? 29 + 6 : 13;

  static Key key(Priority priority, std::uint64_t tie) {
    tie = is_whole ? std::min<std::uint64_t>(tie, (1U << tie_bits) - 1) : 0;
    if constexpr (is_one_word) {
      return word(priority, tie);
    } else {
      return {priority, static_cast<std::uint8_t>(tie)};
    }
  }
  static Key greatest() {
    if constexpr (is_one_word) {
      return ~Key{0};
    } else {
      return {std::numeric_limits<Priority>::max(), 0xff};
    }
  }
  static bool is_just_above(Key key, Key other) {
    if constexpr (is_one_word) {
      constexpr int finer =
          std::numeric_limits<double>::digits - std::numeric_limits<Priority>::digits;
      return key - other <= std::uint64_t{4} << finer;
    } else {
      return other < key && key.first - other.first <= last_bits(key.first);
    }
  }
  static Priority priority(Key key) {
    if constexpr (!is_one_word) {
      return key.first;
    } else if constexpr (is_whole) {
      return static_cast<Priority>(key >> tie_bits);
    } else {
      return static_cast<Priority>(std::bit_cast<double>(key));
    }
  }
  static std::uint64_t position(Key key) {
    if constexpr (is_one_word) {
      return key;
    } else {
      return word(key.first, key.second);
    }
  }

 private:
  static std::uint64_t word(Priority priority, [[maybe_unused]] std::uint64_t tie) {
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;
    if constexpr (is_whole) {
      const auto whole = static_cast<std::uint64_t>(priority);
      return is_one_word || whole < top_bit >> tie_bits ? whole << tie_bits | tie
                                                        : top_bit | whole >> 1;
    } else {
      // The bits of a double are in the order of its size.
      return std::bit_cast<std::uint64_t>(static_cast<double>(priority)) & ~top_bit;
    }
  }
};

template <class Priority>
class OpenList {
  using Keys = QueueKeys<Priority>;
  using Key = typename Keys::Key;

 public:
  struct Entry {
    Priority priority{};
    NodeId id = no_node;
  };

  // NOLINTNEXTLINE(*-member-init): `filled_` is cleared as far as there are buckets
  explicit OpenList(Budget& budget) : runs_(budget), root_store_(budget) {
    static_cast<void>(runs_.reserve(256));
    runs_.push_back({Keys::greatest()});
    filled_[0] = bit_of(beyond_);
  }
  OpenList(const OpenList&) = delete;
  OpenList& operator=(const OpenList&) = delete;
  ~OpenList() = default;

  void push(Priority priority, NodeId id, std::uint64_t tie = 0) {
    const Key key = Keys::key(priority, tie);
    insert(key, bucket_of(key), id);
  }

  /// For real priorities. If `has_rounded`, one that is up to four units in the last place above
  /// the least of its bucket is lowered to that.
  void push_near(Priority priority, NodeId id, bool has_rounded) {
    Key key = Keys::key(priority, 0);
    const std::size_t bucket = bucket_of(key);
    const Key least = runs_[roots_[bucket]].key;
    insert(has_rounded && Keys::is_just_above(key, least) ? least : key, bucket, id);
  }

  [[nodiscard]] bool has_any_up_to(Priority most) {
    const Link link = first_root();
    return link != none && Keys::priority(runs_[link].key) <= most;
  }

  /// False if the list is empty.
  [[nodiscard]] bool pop(Entry& entry) {
    const Link link = first_root();
    if (link == none) return false;
    Run& run = runs_[link];
    entry = {Keys::priority(run.key), run.ids[0]};
    if (run.ids[1] != no_node) {
      run.ids = {run.ids[1], run.ids[2], run.ids[3], no_node};
      return true;
    }
    const Link child = run.child;
    run.sibling = std::exchange(free_, link);
    roots_[first_] = child;
    if (runs_[child].sibling != none) [[unlikely]] {
      merge_pairs();
    }
    return true;
  }

  /// Calls `visit(id)` for a node or none that will be popped soon, so that it can be fetched.
  template <class Visit>
  void look_ahead(const Visit& visit) {
    const Run& run = runs_[first_root()];
    const Run& next = runs_[run.child];
    prefetch(&runs_[next.child]);
    const auto gone = static_cast<std::size_t>(std::count(run.ids.begin(), run.ids.end(), no_node));
    if (run.child != none && next.ids[gone] != no_node) visit(next.ids[gone]);
  }

 private:
  using Link = std::uint32_t;  // A run's place in `runs_`.
  /// Stands for no run. It is full and its key is the greatest, so an empty bucket needs no branch.
  static constexpr Link none = 0;
  static constexpr std::size_t most_buckets = 4096;  // They stay in the cache.
  static constexpr std::size_t first_patience = 64;
  static constexpr std::size_t most_halvings = 8;  // Undoing each takes a pass over the list.

  /// Up to four nodes of one key, the latest first. Where most keys are equal, as in a puzzle, this
  /// makes a node's entry 8 bytes.
  struct Run {
    Key key{};
    Link child = none;
    Link sibling = none;  ///< Or the next free run.
    std::array<NodeId, 4> ids{};
  };

  static std::uint64_t bit_of(std::size_t bucket) { return std::uint64_t{1} << (bucket % 64); }

  void insert(Key key, std::size_t bucket, NodeId id) {
    if (shares_runs_) {
      Run& root = runs_[roots_[bucket]];
      if (root.key == key && root.ids.back() == no_node) {
        root.ids = {id, root.ids[0], root.ids[1], root.ids[2]};
        return;
      }
    }
    if (free_ == none) [[unlikely]] {
      add_free_runs();
    }
    const Link link = std::exchange(free_, runs_[free_].sibling);
    runs_[link].key = key;
    runs_[link].ids[0] = id;
    enter(link, key, bucket);
  }

  [[gnu::noinline]] void add_free_runs() {
    free_ = static_cast<Link>(runs_.size());
    constexpr Link batch = 16;
    const Run spare{{}, none, none, {no_node, no_node, no_node, no_node}};
    const bool has_room = runs_.reserve(std::bit_ceil(std::max<std::size_t>(free_ + batch, 256)));
    if (has_room && runs_.resize(free_ + batch, spare)) {
      Run* const runs = runs_.data();
      for (Link i = 1; i < batch; ++i) runs[free_ + i - 1].sibling = free_ + i;
    } else {
      runs_.push_back(spare);
    }
    // Whether a node can join a run is hard to predict, so that waits until memory matters.
    shares_runs_ = runs_.size() > 4096;
  }

  /// Bucket 0 also takes the keys before the window, and `beyond_` takes those past it.
  [[nodiscard]] std::size_t bucket_of(Key key) const {
    const std::uint64_t offset = std::max(Keys::position(key), low_) - low_;
    return static_cast<std::size_t>(std::min<std::uint64_t>(offset >> shift_, beyond_));
  }

  void enter(Link link, Key key, std::size_t bucket) {
    const Link root = roots_[bucket];
    Run& run = runs_[link];
    const Link rival = bucket != beyond_ ? root : none;
    if (key <= runs_[rival].key || (!Keys::is_one_word && root == none)) [[likely]] {
      run.child = root;
      run.sibling = none;
      roots_[bucket] = link;
    } else {
      run.child = none;
      run.sibling = std::exchange(runs_[root].child, link);
    }
    filled_[bucket / 64] |= bit_of(bucket);
    first_ = std::min(first_, bucket);
  }

  /// Leaves the first bucket, which must be empty. `beyond_` always counts as filled.
  void next_bucket() {
    std::size_t word = first_ / 64;
    std::uint64_t bits = filled_[word] &= ~bit_of(first_);
    while (bits == 0) bits = filled_[++word];
    first_ = 64 * word + static_cast<unsigned>(std::countr_zero(bits));
  }

  Link first_root() {
    while (roots_[first_] == none) {
      next_bucket();
      if (first_ == beyond_ && !place_window()) return none;
    }
    return roots_[first_];
  }

  /// Of two equal roots, the first stays one.
  Link meld(Link first, Link second) {
    if (runs_[second].key < runs_[first].key) std::swap(first, second);
    runs_[second].sibling = std::exchange(runs_[first].child, second);
    return first;
  }

  /// Makes one heap of the first bucket's list: melds them in pairs, then the pairs from the last.
  [[gnu::noinline]] void merge_pairs() {
    Link pairs = none;
    for (Link list = roots_[first_]; list != none; --patience_) {
      const Link second = runs_[list].sibling;
      const Link rest = runs_[second].sibling;
      const Link pair = second == none ? list : meld(list, second);
      runs_[pair].sibling = std::exchange(pairs, pair);
      list = rest;
    }
    Link root = pairs;
    for (Link next = runs_[root].sibling; next != none;) {
      root = meld(std::exchange(next, runs_[next].sibling), root);
    }
    runs_[root].sibling = none;
    roots_[first_] = root;
    if (patience_ < 0) place_window();
  }

  struct Runs {
    Link first = none;
    std::size_t count = 0;
    std::uint64_t least = ~std::uint64_t{0};  // Of their positions.
  };

  /// Empties every bucket into one list, in which equal keys come earliest first.
  Runs take_all() {
    Runs all;
    for (;; next_bucket()) {
      // A run's children take its place among its siblings, so no stack is needed.
      for (Link link = std::exchange(roots_[first_], none); link != none; ++all.count) {
        Run& run = runs_[link];
        Link* next = &run.child;
        while (run.sibling != none && *next != none) next = &runs_[*next].sibling;
        if (run.sibling != none) *next = run.sibling;
        all.least = std::min(all.least, Keys::position(run.key));
        run.sibling = std::exchange(all.first, link);
        link = run.child;
      }
      if (first_ == beyond_) break;
    }
    first_ = 0;
    return all;
  }

  /// False if the list is empty.
  [[gnu::noinline]] bool place_window() {
    const Runs all = take_all();
    if (all.count == 0) return false;
    // The window goes by the spread of three quarters of the keys, so that a few dear edges do not
    // crowd the others together. It is 16 to 32 times as wide, since the keys will rise.
    std::array<std::uint32_t, 65> by_width{};
    for (Link link = all.first; link != none; link = runs_[link].sibling) {
      ++by_width[width_of(Keys::position(runs_[link].key) - all.least)];
    }
    std::size_t spread = 0;
    for (std::size_t covered = by_width[0]; covered < all.count - all.count / 4;) {
      covered += by_width[++spread];
    }
    add_buckets(std::bit_ceil(std::min(all.count, most_buckets / 16) * 16));
    // On roads most steps are far shorter than that. So the window is halved each time that its
    // heaps cost too much work, and doubled again when it runs empty.
    if (patience_ < 0) {
      halvings_ = std::min(halvings_ + 1, most_halvings);
    } else if (halvings_ != 0) {
      --halvings_;
    }
    const std::size_t window =
        std::min<std::size_t>(spread + 4 - std::min(halvings_, spread + 2), 64);
    shift_ = std::clamp<std::size_t>(window - std::min(window, width_of(beyond_ - 1)),
                                     Keys::least_shift, 63);
    // A little room below, for keys that fall. The least lies amid its bucket, with its near ties.
    low_ = all.least - std::min(all.least, (std::uint64_t{beyond_ / 16} << shift_) +
                                               (std::uint64_t{1} << shift_) / 2);
    patience_ = static_cast<std::int64_t>(2 * all.count + first_patience);
    for (Link link = all.first, next = none; link != none; link = next) {
      next = runs_[link].sibling;
      enter(link, runs_[link].key, bucket_of(runs_[link].key));
    }
    return true;
  }

  static std::size_t width_of(std::uint64_t number) {
    return static_cast<std::size_t>(64 - std::countl_zero(number));
  }

  /// The buckets must be empty. At the memory limit the old ones stay.
  void add_buckets(std::size_t count) {
    if (count <= beyond_ || !root_store_.resize(count + 1, none)) return;
    roots_ = root_store_.data();
    beyond_ = count;
    std::fill_n(filled_.begin(), count / 64, 0);
    filled_[count / 64] = bit_of(count);
  }

  Vector<Run> runs_;
  Link free_ = none;
  bool shares_runs_ = false;
  // It begins as one heap, so that a short search has nothing to set up.
  std::uint64_t low_ = ~std::uint64_t{0};  // The window's first position.
  std::size_t shift_ = 0;
  std::size_t halvings_ = 0;
  std::size_t beyond_ = 1;
  std::size_t first_ = 0;                   // The buckets before it are empty.
  std::int64_t patience_ = first_patience;  // The melds until the window is placed again.
  std::array<Link, 2> first_roots_{};
  Link* roots_ = first_roots_.data();
  Vector<Link> root_store_;
  std::array<std::uint64_t, most_buckets / 64 + 1> filled_;
};

}  // namespace wend::detail
