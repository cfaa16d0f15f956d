// Which nodes each launch expands, and where their children go.
//
// A launch cannot push where it pops. So two stacks grow towards each other from the ends of one
// array, and a launch pops from the one that has the newest nodes and pushes on the other.
//
// No node is ever dropped. Launches narrow as the array fills, down to one node. That is a plain
// depth-first search below the newest node, for which a reserve is kept: three slots for each move.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/cuda/node.hpp"
#include "wend/system/error.hpp"

namespace wend::detail::gpu {

class TwoStacks {
 public:
  struct Move {
    Slots parents;
    std::uint32_t count;
    Slots children;
  };

  TwoStacks() = default;
  /// For paths of up to `depth` moves.
  TwoStacks(std::uint32_t capacity, std::uint32_t depth)
      : capacity_(capacity), reserve_(3 * depth + 4) {
    if (capacity <= reserve_) throw DeviceError("the GPU's stack is too small for one path");
  }

  [[nodiscard]] std::uint32_t most_roots() const { return (capacity_ - reserve_ + 7) / 8; }
  [[nodiscard]] bool empty() const { return sides_[0].size + sides_[1].size == 0; }

  /// Leaves only the nodes in the first slots.
  void reset(std::uint32_t roots) {
    sides_ = {};
    popped_ = 1;
    push(roots);
  }

  /// Pops at least one node and at most `most`. `push` must follow.
  Move pop(std::uint64_t most) {
    popped_ = sides_[1].newest() > sides_[0].newest() ? 1 : 0;
    Side& from = sides_[popped_];
    const std::uint32_t free = capacity_ - sides_[0].size - sides_[1].size;
    // A node has up to four children. Half as many parents leave room for the launches that follow.
    const std::uint32_t width = std::max((free - std::min(free, reserve_)) / 8, 1U);
    const auto count =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(std::min(width, from.size), most));
    from.size -= count;
    while (!from.pushes.empty() && from.pushes.back().begin >= from.size) from.pushes.pop_back();
    return {top(popped_), count, top(1 - popped_)};
  }

  void push(std::uint32_t children) {
    if (children == 0) return;
    Side& to = sides_[1 - popped_];
    to.pushes.push_back({to.size, ++clock_});
    to.size += children;
  }

 private:
  struct Push {
    std::uint32_t begin;
    std::uint64_t time;
  };
  struct Side {
    std::uint32_t size = 0;
    std::vector<Push> pushes;  ///< Those of which some nodes are left.

    [[nodiscard]] std::uint64_t newest() const { return pushes.empty() ? 0 : pushes.back().time; }
  };

  /// The slots above a stack.
  [[nodiscard]] Slots top(std::size_t side) const {
    return {side == 0 ? sides_[0].size : capacity_ - 1 - sides_[1].size, side == 1};
  }

  std::uint32_t capacity_ = 0;
  std::uint32_t reserve_ = 0;
  std::array<Side, 2> sides_;
  std::size_t popped_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace wend::detail::gpu
