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

#include "wend/strategies/ida/batched.hpp"
#include "wend/tiles/tables/kernel/select.hpp"
#include "wend/tiles/tables/move_automaton.hpp"
#include "wend/tiles/tables/table_set.hpp"

namespace wend::detail::pattern {

inline Lookup lookup_of(const TableSet& set, const MoveAutomaton* automaton = nullptr) {
  const Layout& layout = set.layout();
  return {set.transitions(),
          layout.links(),
          layout.shifts().changes(),
          set.words(),
          layout.tables().data(),
          set.groups(),
          set.symmetries(),
          layout.shifts().row_bits(),
          automaton != nullptr ? automaton->table() : nullptr};
}

inline NodeStack empty_stack(const TableSet& set, const MoveAutomaton* automaton = nullptr) {
  return NodeStack(index_fields + 2 * set.symmetries() * set.groups() +
                   (automaton != nullptr ? 1 : 0));
}

/// The most moves that are worth allowing a node. Every solution has the parity of the estimate,
/// and no board of this size is further from its goal than a node's slack field can hold.
inline int usable_room(const TableNode& node, std::int64_t moves) {
  moves = std::min<std::int64_t>(moves, value_mask);
  return static_cast<int>(moves - ((moves - node.estimate()) & 1));
}

/// Leaves on the stack only this node, or nothing if `room` moves are too few for it.
inline void reset_to(NodeStack& stack, const TableNode& node, int room, std::uint32_t path) {
  stack.resize(0);
  if (room < node.estimate()) return;
  stack.make_room();
  stack.resize(1);
  *stack[path_field] = path;
  auto slack = static_cast<std::uint32_t>(node.values[0]) | slack_guards;
  for (std::size_t symmetry = 0; symmetry < 2; ++symmetry) {
    slack += static_cast<std::uint32_t>(room - node.values[symmetry]) / 2 << slack_at(symmetry);
  }
  *stack[slack_field] = slack;
  for (std::size_t index = 0; index_fields + 2 * index + 1 < stack.fields(); ++index) {
    *stack[index_fields + 2 * index] = node.indices[index].occupancy;
    *stack[index_fields + 2 * index + 1] = node.indices[index].address;
  }
}

/// A depth-first search by the kernel, whatever the type of the board.
class KernelSearch {
 public:
  KernelSearch(const TableSet& set, tiles::Simd simd, const MoveAutomaton* automaton = nullptr)
      : set_(&set),
        automaton_(automaton),
        kernel_(kernel_for(simd)),
        stack_(empty_stack(set, automaton)),
        batch_(std::make_unique_for_overwrite<Batch>()) {}

  void reset(const TableNode& start, std::span<const tiles::Move> moves, std::int64_t bound) {
    root_ = start;
    path_.clear();
    edge_ = MoveAutomaton::start(start.blank);
    for (const tiles::Move move : moves) walk(move);
    bound_ = usable_room(start, bound);
    restart();
  }

  /// Of the root, but for the move back.
  template <class Take>
  void children(const Take& take) const {
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(set_->goal().shape(), root_.blank, move)) continue;
      if (!path_.empty() && move == inverse(path_.back())) continue;
      TableNode child = root_;
      set_->step(child, move);
      take(move, child.estimate());
    }
  }

  Advance<std::int64_t> advance(std::uint64_t quota, std::size_t width = batch_nodes) {
    const Lookup lookup = lookup_of(*set_, automaton_);
    Advance<std::int64_t> done;
    while (goal_path_ == 0 && stack_.size() > 0 && done.expanded < quota) {
      const auto count = static_cast<std::size_t>(
          std::min<std::uint64_t>(std::min(stack_.size(), width), quota - done.expanded));
      stack_.make_room();
      const Expansion expansion = kernel_(lookup, stack_, *batch_, count);
      done.expanded += count;
      done.generated += expansion.generated;
      goal_path_ = expansion.goal_path;
    }
    done.next_bound = bound_ + 2;
    done.found = goal_path_ != 0;
    done.finished = !done.found && stack_.size() == 0;
    return done;
  }

  /// A node's path field holds only twelve moves, so the rest is found again from where it ends.
  /// That is a small part of the search, and saves carrying whole paths through it.
  std::vector<tiles::Move> solution() {
    while (root_.values[0] != 0) {
      const std::uint32_t moves = goal_path_ >> blank_state_bits;
      for (int at = static_cast<int>(std::bit_width(moves)) - 3; at >= 0; at -= 2) {
        walk(static_cast<tiles::Move>(moves >> at & 3U));
      }
      restart();
      advance(std::numeric_limits<std::uint64_t>::max(), most_lanes);
    }
    return path_;
  }

  [[nodiscard]] std::size_t bytes() const { return sizeof(Batch) + stack_.bytes(); }

 private:
  void walk(tiles::Move move) {
    set_->step(root_, move);
    path_.push_back(move);
    if (automaton_ != nullptr) {
      edge_ = automaton_->after(edge_, static_cast<std::uint32_t>(move));
    }
  }

  void restart() {
    const int room = bound_ - static_cast<int>(path_.size());
    const std::uint32_t path =
        blank_states |
        (path_.empty() ? blank_state(root_.blank) : blank_state(root_.blank, path_.back()));
    goal_path_ = root_.values[0] == 0 && room >= 0 ? path : 0;
    reset_to(stack_, root_, edge_ == MoveAutomaton::pruned ? -1 : room, path);
    if (automaton_ != nullptr && stack_.size() > 0) *stack_[stack_.fields() - 1] = edge_;
  }

  const TableSet* set_;
  const MoveAutomaton* automaton_;
  Kernel kernel_;
  NodeStack stack_;
  std::unique_ptr<Batch> batch_;
  TableNode root_;
  std::vector<tiles::Move> path_;  // From the start to the root.
  std::uint32_t edge_ = 0;         // Of the automaton, at the root.
  int bound_ = 0;
  std::uint32_t goal_path_ = 0;
};

template <class Board, class Cost>
class TableStack {
 public:
  TableStack(const TableSet& set, tiles::Simd simd, const MoveAutomaton* automaton = nullptr)
      : set_(&set), search_(set, simd, automaton) {}

  void reset(const Board& start, std::span<const tiles::Move> moves, Cost bound) {
    if (start_ != start) start_node_ = set_->node(start_.emplace(start));
    search_.reset(start_node_, moves, bound);
  }

  template <class Take>
  void children(const Take& take) const {
    search_.children(take);
  }

  Advance<Cost> advance(std::uint64_t quota) {
    const auto done = search_.advance(quota);
    return {done.expanded, done.generated, static_cast<Cost>(done.next_bound), done.finished,
            done.found};
  }

  std::vector<tiles::Move> solution() { return search_.solution(); }
  [[nodiscard]] std::size_t bytes() const { return search_.bytes(); }

 private:
  const TableSet* set_;
  KernelSearch search_;
  std::optional<Board> start_;
  TableNode start_node_;
};

}  // namespace wend::detail::pattern
