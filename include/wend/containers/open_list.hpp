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
#include <type_traits>
#include <utility>

#include "wend/containers/node_id.hpp"
#include "wend/containers/vector.hpp"

namespace wend::detail {

/// A priority, which is not negative, and its tie as one `Key`. A key's `position` never falls as
/// the key rises. Real priorities keep no tie.
template <class Priority>
struct QueueKeys {
  static constexpr int tie_bits = 6;
  static constexpr bool is_whole = std::is_integral_v<Priority>;
  static constexpr bool is_one_word = sizeof(Priority) <= (is_whole ? 4 : 8);
  using Key = std::conditional_t<is_one_word, std::uint64_t, std::pair<Priority, std::uint8_t>>;

  static Key key(Priority priority, std::uint64_t tie) {
    tie = is_whole ? std::min<std::uint64_t>(tie, (1U << tie_bits) - 1) : 0;
    if constexpr (is_one_word) {
      return word(priority, tie);
    } else {
      return {priority, static_cast<std::uint8_t>(tie)};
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
    Priority priority;
    NodeId id;
  };

  explicit OpenList(Budget& budget) : runs_(budget), root_store_(budget) {
    runs_.push_back({});
    filled_[0] = 0;
  }
  OpenList(const OpenList&) = delete;
  OpenList& operator=(const OpenList&) = delete;
  ~OpenList() = default;

  [[nodiscard]] bool empty() const { return run_count_ == 0; }

  void push(Priority priority, NodeId id, std::uint64_t tie = 0) {
    const Key key = Keys::key(priority, tie);
    const std::size_t bucket = bucket_of(key);
    Run& root = runs_[roots_[bucket]];
    if (run_count_ > few_runs && root.key == key && root.ids.back() == no_node) {
      root.ids = {id, root.ids[0], root.ids[1], root.ids[2]};
      return;
    }
    if (free_ == none) [[unlikely]] {
      free_ = static_cast<Link>(runs_.size());
      runs_.push_back({});
    }
    const Link link = std::exchange(free_, runs_[free_].sibling);
    runs_[link].key = key;
    runs_[link].ids = {id, no_node, no_node, no_node};
    ++run_count_;
    enter(link, key, bucket);
  }

  /// The list must not be empty, here and below.
  [[nodiscard]] Priority least() { return Keys::priority(first_run().key); }

  Entry pop() {
    const std::size_t bucket = first_bucket();
    const Link link = roots_[bucket];
    Run& run = runs_[link];
    const Entry entry{Keys::priority(run.key), run.ids[0]};
    if (run.ids[1] != no_node) {
      run.ids = {run.ids[1], run.ids[2], run.ids[3], no_node};
      return entry;
    }
    remove_root(bucket);
    run.sibling = std::exchange(free_, link);
    --run_count_;
    return entry;
  }

  /// Calls `visit(id)` for a node or none that will be popped soon, so that it can be fetched.
  template <class Visit>
  void look_ahead(const Visit& visit) {
    const Run& run = first_run();
    const Run& next = runs_[run.child];
    prefetch(&runs_[next.child]);
    const auto left = static_cast<std::size_t>(std::count(run.ids.begin(), run.ids.end(), no_node));
    if (run.child != none && next.ids[left] != no_node) visit(next.ids[left]);
  }

 private:
  using Link = std::uint32_t;  // A run's place in `runs_`.
  /// Stands for no run. It is full, so that nothing joins it.
  static constexpr Link none = 0;
  static constexpr std::size_t most_buckets = 4096;
  static constexpr std::size_t few_runs = 4096;  // They stay in the cache.

  /// Up to four nodes of one key, the latest first. Where most keys are equal, as in a puzzle, this
  /// makes a node's entry 8 bytes.
  struct Run {
    Key key{};
    Link child = none;
    Link sibling = none;  ///< Or the next free run.
    std::array<NodeId, 4> ids{};
  };

  /// Bucket 0 also takes the keys before the window, and `beyond_` takes those past it.
  [[nodiscard]] std::size_t bucket_of(Key key) const {
    const std::uint64_t offset = std::max(Keys::position(key), low_) - low_;
    return static_cast<std::size_t>(std::min<std::uint64_t>(offset >> shift_, beyond_));
  }

  void enter(Link link, Key key, std::size_t bucket) {
    const Link root = roots_[bucket];
    Run& run = runs_[link];
    // As several branches, this would be mispredicted.
    if ((root == none) | (bucket == beyond_) | (key <= runs_[root].key)) [[likely]] {
      run.child = root;
      run.sibling = none;
      roots_[bucket] = link;
    } else {
      run.child = none;
      run.sibling = std::exchange(runs_[root].child, link);
    }
    filled_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
    first_word_ = std::min(first_word_, bucket / 64);
  }

  Link remove_root(std::size_t bucket) {
    const Link link = roots_[bucket];
    Link root = runs_[link].child;
    if (runs_[root].sibling != none) root = merge_pairs(root);
    roots_[bucket] = root;
    filled_[bucket / 64] ^= std::uint64_t{root == none} << (bucket % 64);
    return link;
  }

  std::size_t first_filled() {
    while (filled_[first_word_] == 0) ++first_word_;
    return 64 * first_word_ + static_cast<unsigned>(std::countr_zero(filled_[first_word_]));
  }

  std::size_t first_bucket() {
    const std::size_t bucket = first_filled();
    if (bucket != beyond_ && patience_ >= 0) [[likely]] {
      return bucket;
    }
    place_window();
    return first_filled();
  }

  const Run& first_run() {
    const std::size_t bucket = first_bucket();  // It may move the roots.
    return runs_[roots_[bucket]];
  }

  /// Of two equal roots, the first stays one.
  Link meld(Link first, Link second) {
    if (runs_[second].key < runs_[first].key) std::swap(first, second);
    runs_[second].sibling = std::exchange(runs_[first].child, second);
    return first;
  }

  /// Makes one heap of a list of two or more: melds them in pairs, then the pairs from the last.
  [[gnu::noinline]] Link merge_pairs(Link list) {
    Link pairs = none;
    while (list != none) {
      const Link second = runs_[list].sibling;
      const Link rest = runs_[second].sibling;
      const Link pair = second == none ? list : meld(list, second);
      runs_[pair].sibling = std::exchange(pairs, pair);
      list = rest;
      --patience_;
    }
    Link root = pairs;
    for (Link next = runs_[root].sibling; next != none;) {
      root = meld(std::exchange(next, runs_[next].sibling), root);
    }
    runs_[root].sibling = none;
    return root;
  }

  /// Empties every bucket into one list, in which equal keys come earliest first.
  Link take_all() {
    Link list = none;
    for (std::size_t left = run_count_; left > 0;) {
      const std::size_t bucket = first_filled();
      filled_[bucket / 64] ^= std::uint64_t{1} << (bucket % 64);
      // A run's children take its place among its siblings, so no stack is needed.
      for (Link link = std::exchange(roots_[bucket], none); link != none; --left) {
        Link* next = &runs_[link].child;
        while (*next != none) next = &runs_[*next].sibling;
        *next = std::exchange(runs_[link].sibling, list);
        list = std::exchange(link, runs_[link].child);
      }
    }
    return list;
  }

  [[gnu::noinline]] void place_window() {
    const Link all = take_all();
    std::uint64_t least = ~std::uint64_t{0};
    for (Link link = all; link != none; link = runs_[link].sibling) {
      least = std::min(least, Keys::position(runs_[link].key));
    }
    // The window goes by the spread of three quarters of the keys, so that a few dear edges do not
    // crowd the others together. It is twice as wide, since the keys will rise.
    std::array<std::size_t, 65> by_width{};
    for (Link link = all; link != none; link = runs_[link].sibling) {
      ++by_width[width_of(Keys::position(runs_[link].key) - least)];
    }
    std::size_t spread = 0;
    for (std::size_t covered = by_width[0]; 4 * covered < 3 * run_count_;) {
      covered += by_width[++spread];
    }
    add_buckets(std::bit_ceil(std::min(run_count_, most_buckets / 16) * 16));
    const std::size_t window = std::min<std::size_t>(spread + 1, 64);
    shift_ = std::min<std::size_t>(window - std::min(window, width_of(beyond_ - 1)), 63);
    // A little room below, for keys that fall.
    low_ = least - std::min(least, std::uint64_t{beyond_ / 16} << shift_);
    patience_ = static_cast<std::int64_t>(2 * run_count_ + first_patience);
    first_word_ = 0;
    for (Link link = all, next = none; link != none; link = next) {
      next = runs_[link].sibling;
      enter(link, runs_[link].key, bucket_of(runs_[link].key));
    }
  }

  static std::size_t width_of(std::uint64_t number) {
    return static_cast<std::size_t>(64 - std::countl_zero(number));
  }

  /// The buckets must be empty. At the memory limit the old ones stay.
  void add_buckets(std::size_t count) {
    if (count <= beyond_ || !root_store_.resize(count + 1, none)) return;
    roots_ = root_store_.data();
    beyond_ = count;
    std::fill_n(filled_.begin(), count / 64 + 1, 0);
  }

  static constexpr std::size_t first_patience = 64;

  Vector<Run> runs_;
  std::size_t run_count_ = 0;
  Link free_ = none;
  // It begins as one heap, so that a short search has nothing to set up.
  std::uint64_t low_ = ~std::uint64_t{0};  // The window's first position.
  std::size_t shift_ = 0;
  std::size_t beyond_ = 1;
  std::size_t first_word_ = 0;              // No word of `filled_` before it has a bit.
  std::int64_t patience_ = first_patience;  // The melds until the window is placed again.
  std::array<Link, 2> first_roots_{};
  Link* roots_ = first_roots_.data();
  Vector<Link> root_store_;
  // NOLINTNEXTLINE(*-member-init): cleared as far as there are buckets
  std::array<std::uint64_t, most_buckets / 64 + 1> filled_;
};

}  // namespace wend::detail
