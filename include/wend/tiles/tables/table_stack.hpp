// The depth-first stack that IDA* runs on pattern tables: see the `Batched` concept.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wend/core/error.hpp"
#include "wend/strategies/ida/batched.hpp"
#include "wend/tiles/tables/kernel/avx2.hpp"
#include "wend/tiles/tables/kernel/avx512.hpp"
#include "wend/tiles/tables/kernel/scalar.hpp"
#include "wend/tiles/tables/table_set.hpp"

namespace wend::detail::pattern {

using Kernel = Expansion (*)(const Lookup&, Columns&, Batch&, std::size_t);

inline Kernel kernel_for([[maybe_unused]] tiles::Simd simd) {
#if WEND_DETAIL_X86
  simd = std::min(simd, supported_simd());
  if (simd == tiles::Simd::avx512) return avx512::expand;
  if (simd == tiles::Simd::avx2) return avx2::expand;
#endif
  return scalar::expand;
}

inline Lookup lookup_of(const TableSet& set) {
  const Layout& layout = set.layout();
  return {
      set.turns(),  layout.links(), layout.shifts().changes(), set.words(), layout.tables().data(),
      set.groups(), set.views(),    layout.shifts().row_bits()};
}

inline Columns columns_for(const TableSet& set) {
  return Columns(part_fields + 2 * set.views() * set.groups());
}

/// The most moves that are worth allowing a node. Every solution has the parity of the estimate,
/// and no board of this size is further from its goal than the budget's fields can hold.
inline int usable_room(const TableNode<most_parts>& node, std::int64_t moves) {
  moves = std::min<std::int64_t>(moves, value_mask);
  return static_cast<int>(moves - ((moves - node.estimate()) & 1));
}

/// Leaves on the stack only this node, or nothing if `room` moves are too few for it.
inline void plant(Columns& stack, const TableNode<most_parts>& node, int room,
                  std::uint32_t trail) {
  stack.resize(0);
  if (room < node.estimate()) return;
  stack.make_room();
  stack.resize(1);
  *stack[trail_field] = trail;
  auto budget = static_cast<std::uint32_t>(node.values[0]) | slack_guards;
  for (std::size_t view = 0; view < 2; ++view) {
    budget += static_cast<std::uint32_t>(room - node.values[view]) / 2 << slack_at(view);
  }
  *stack[budget_field] = budget;
  for (std::size_t part = 0; part_fields + 2 * part < stack.fields(); ++part) {
    *stack[part_fields + 2 * part] = node.parts[part].marks;
    *stack[part_fields + 2 * part + 1] = node.parts[part].place;
  }
}

/// The part that is the same for every type of board.
class Descent {
 public:
  using Node = TableNode<most_parts>;

  Descent(const TableSet& set, tiles::Simd simd)
      : set_(&set),
        kernel_(kernel_for(simd)),
        stack_(columns_for(set)),
        batch_(std::make_unique_for_overwrite<Batch>()) {}

  void reset(const Node& start, std::span<const tiles::Move> moves, std::int64_t bound) {
    root_ = start;
    path_.clear();
    for (const tiles::Move move : moves) walk(move);
    bound_ = usable_room(start, bound);
    plant_root();
  }

  /// Of the root, but for the move back.
  template <class Take>
  void children(const Take& take) const {
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(set_->goal().shape(), root_.blank, move)) continue;
      if (!path_.empty() && move == inverse(path_.back())) continue;
      Node child = root_;
      set_->step(child, move);
      take(move, child.estimate());
    }
  }

  Advance<std::int64_t> advance(std::uint64_t quota, std::size_t width = batch_nodes) {
    const Lookup lookup = lookup_of(*set_);
    Advance<std::int64_t> done;
    while (goal_trail_ == 0 && stack_.size() > 0 && done.expanded < quota) {
      const auto count = static_cast<std::size_t>(
          std::min<std::uint64_t>(std::min(stack_.size(), width), quota - done.expanded));
      stack_.make_room();
      const Expansion expansion = kernel_(lookup, stack_, *batch_, count);
      done.expanded += count;
      done.generated += expansion.generated;
      goal_trail_ = expansion.goal_trail;
    }
    done.next_bound = bound_ + 2;
    done.found = goal_trail_ != 0;
    done.finished = !done.found && stack_.size() == 0;
    return done;
  }

  /// A trail holds only twelve moves, so the rest is found again from where it ends. That is a
  /// small part of the search, and saves carrying whole paths through it.
  std::vector<tiles::Move> solution() {
    while (root_.values[0] != 0) {
      const std::uint32_t moves = goal_trail_ >> arrival_bits;
      for (int at = static_cast<int>(std::bit_width(moves)) - 3; at >= 0; at -= 2) {
        walk(static_cast<tiles::Move>(moves >> at & 3U));
      }
      plant_root();
      advance(std::numeric_limits<std::uint64_t>::max(), most_lanes);
    }
    return path_;
  }

  [[nodiscard]] std::size_t bytes() const { return sizeof(Batch) + stack_.bytes(); }

 private:
  void walk(tiles::Move move) {
    set_->step(root_, move);
    path_.push_back(move);
  }

  void plant_root() {
    const int room = bound_ - static_cast<int>(path_.size());
    const std::uint32_t trail =
        arrivals | (path_.empty() ? arrival(root_.blank) : arrival(root_.blank, path_.back()));
    goal_trail_ = root_.values[0] == 0 && room >= 0 ? trail : 0;
    plant(stack_, root_, room, trail);
  }

  const TableSet* set_;
  Kernel kernel_;
  Columns stack_;
  std::unique_ptr<Batch> batch_;
  Node root_;
  std::vector<tiles::Move> path_;  // From the start to the root.
  int bound_ = 0;
  std::uint32_t goal_trail_ = 0;
};

template <class Board, class Cost>
class TableStack {
 public:
  TableStack(const TableSet& set, tiles::Simd simd) : set_(&set), descent_(set, simd) {}

  void reset(const Board& start, std::span<const tiles::Move> moves, Cost bound) {
    if (start_ != start) start_node_ = set_->node<most_parts>(start_.emplace(start));
    descent_.reset(start_node_, moves, bound);
  }

  template <class Take>
  void children(const Take& take) const {
    descent_.children(take);
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const auto done = descent_.advance(quota);
    return {done.expanded, done.generated, static_cast<Cost>(done.next_bound), done.finished,
            done.found};
  }

  std::vector<tiles::Move> solution() { return descent_.solution(); }
  [[nodiscard]] std::size_t bytes() const { return descent_.bytes(); }

 private:
  const TableSet* set_;
  Descent descent_;
  std::optional<Board> start_;
  Descent::Node start_node_;
};

}  // namespace wend::detail::pattern
