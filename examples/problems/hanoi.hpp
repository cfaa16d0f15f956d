// The Towers of Hanoi with four pegs, and the steps that tune it. All disks go to peg 0.
#pragma once

#include <array>
#include <cstdint>
#include <wend/wend.hpp>

namespace hanoi {

/// Two bits for each disk hold its peg. The smallest disk has the lowest bits.
using Pegs = std::uint32_t;

/// The position with all of so many disks, up to 16, on peg 3.
inline Pegs start(int disks) { return static_cast<Pegs>((std::uint64_t{1} << 2 * disks) - 1); }

/// Calls `visit(change)` for each legal move, which leads to `pegs ^ change`.
void for_each_move(int disks, Pegs pegs, auto visit) {
  const auto top = [&](Pegs peg) {  // The low bit of the peg's smallest disk; 0 if it is empty.
    const Pegs other = pegs ^ peg * 0x5555'5555;
    const Pegs on_peg = ~(other | other >> 1) & start(disks) & 0x5555'5555;
    return on_peg & (0 - on_peg);
  };
  const std::array tops{top(0), top(1), top(2), top(3)};
  const auto between = [&](Pegs a, Pegs b) {  // The smaller top disk moves.
    const Pegs both = tops[a] | tops[b];
    if (both != 0) visit((both & (0 - both)) * (a ^ b));
  };
  between(0, 1), between(0, 2), between(0, 3), between(1, 2), between(1, 3), between(2, 3);
}

inline auto from_lambdas(int disks) {
  const auto successors = [disks](Pegs pegs, auto add) {
    for_each_move(disks, pegs, [&](Pegs change) { add(pegs ^ change); });
  };
  return wend::make_problem<Pegs>(successors, [](Pegs pegs) { return pegs == 0; });
}

struct Hanoi {
  using State = Pegs;
  using Action = Pegs;  // The bits that change.
  using Cost = int;
  static constexpr bool unit_cost = true;

  bool is_goal(Pegs pegs) const { return pegs == 0; }
  void successors(Pegs pegs, auto add) const {
    for_each_move(disks, pegs, [&](Pegs change) { add(change, pegs ^ change); });
  }
  Action inverse(Action change) const { return change; }
  std::uint64_t rank(Pegs pegs) const { return pegs; }
  std::uint64_t state_count() const { return std::uint64_t{1} << 2 * disks; }

  int disks;
};
static_assert(wend::Rankable<Hanoi> && wend::Reversible<Hanoi>);

/// A move takes one disk, so the distances of two groups of disks add up. A table for `few` disks
/// serves any group: the disks that it lacks stay at home, and being the largest they block
/// nothing.
inline auto additive(int disks, int few) {
  const wend::PatternDatabase table(Hanoi{few}, Pegs{0});
  const auto sum = [&](int split) {
    return wend::SumOf{wend::Projection{table, [=](Pegs pegs) { return pegs & start(split); }},
                       wend::Projection{table, [=](Pegs pegs) { return pegs >> 2 * split; }}};
  };
  return wend::MaxOf{sum(few), sum(disks - few)};
}

}  // namespace hanoi
