// When a search tries its problem's claims, and how hard. A workspace keeps this between searches.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace wend::detail {

/// How many steps a look may list. None: it is not due.
struct LookSize {
  std::uint64_t steps = 0;
  bool is_thorough = false;
};

/// The looks at one problem. A listed step costs a fraction of the quickest expansion, so
/// they stay within about 1% of the searches.
class LookSchedule {
 public:
  /// Expansions until the next look.
  [[nodiscard]] std::uint64_t wait() const { return due_ - std::min(due_, expanded_); }

  void count(std::uint64_t expanded) { expanded_ += expanded; }

  /// The look that is due, if one is: at first, after 4,096 expansions, and then at four times as
  /// many as before.
  LookSize take() {
    if (wait() > 0) return {};
    due_ = std::max<std::uint64_t>(4 * expanded_, 4096);
    return {std::min<std::uint64_t>(64 + expanded_ / 512, 8192)};
  }

  /// For a search of this size that has run out of states, which is how most slips end. Ranks that
  /// are worked out from coordinates collide a row apart, and a row is about the square root of
  /// the states. It is made again only for a search that is several times as large.
  LookSize take_thorough(std::uint64_t expanded) {
    const auto doublings = static_cast<unsigned>(std::bit_width(expanded)) / 2;
    const std::uint64_t steps = std::uint64_t{16} << std::clamp(doublings, 4U, 14U);
    if (steps <= most_thorough_) return {};
    most_thorough_ = steps;
    return {steps, true};
  }

 private:
  std::uint64_t expanded_ = 0;
  std::uint64_t due_ = 0;
  std::uint64_t most_thorough_ = 0;
};

/// Those of the last few problems that a workspace has served. They are told apart by type and by
/// `state_count()`, since ranks that are right on a square map may collide on another.
class LookSchedules {
 public:
  template <class Kind>
  LookSchedule& of(std::uint64_t state_count) {
    for (Entry& entry : entries_) {
      if (entry.kind == &tag<Kind> && entry.state_count == state_count) return entry.schedule;
    }
    return (entries_[added_++ % entries_.size()] = {&tag<Kind>, state_count, {}}).schedule;
  }

 private:
  /// Only its address matters.
  template <class Kind>
  static constexpr char tag = 0;

  struct Entry {
    const char* kind = nullptr;
    std::uint64_t state_count = 0;
    LookSchedule schedule;
  };
  std::array<Entry, 8> entries_{};
  std::size_t added_ = 0;
};

}  // namespace wend::detail
