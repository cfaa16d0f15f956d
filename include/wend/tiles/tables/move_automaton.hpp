// Prunes duplicate paths without storing any state (Taylor and Korf, 1993).
//
// A sequence of moves is a duplicate if another has the same effect and is shorter, or as long and
// earlier in the order of moves. The first shortest solution contains no duplicate, so a search may
// drop every path that does. The duplicates up to some length are found by breadth-first search,
// and an Aho-Corasick automaton recognises them in one look-up a move.
//
// It suits a problem of unit costs in which the effect of a sequence depends only on a small part
// of the state, its context: in a tile puzzle, the blank's cell.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "wend/containers/hash_index.hpp"
#include "wend/core/concepts.hpp"
#include "wend/core/random.hpp"
#include "wend/core/successors.hpp"
#include "wend/system/block.hpp"

namespace wend::detail {

/// Up to 15 moves from 0 to 3: two bits each, the last move lowest, below a 1 bit.
using MoveSequence = std::uint32_t;
inline constexpr MoveSequence no_moves = 1;

constexpr int length_of(MoveSequence moves) { return static_cast<int>(std::bit_width(moves)) / 2; }
constexpr std::uint32_t move_at(MoveSequence moves, int index) {
  return moves >> 2 * (length_of(moves) - 1 - index) & 3U;
}

/// Finds the duplicates that begin in one state, a layer of lengths at a time.
template <IncrementallyHashed P>
class DuplicateFinder {
  using State = typename P::State;
  using Action = typename P::Action;

 public:
  DuplicateFinder(const P& problem, const State& start)
      : problem_(&problem), start_(start), state_(start), other_(start) {}

  /// In increasing order: those of up to `longest` moves that are none without their last move.
  /// A move and its inverse are left out.
  std::vector<MoveSequence> find(int longest) {
    std::vector<MoveSequence> duplicates;
    std::vector<Reached> layer{{0, no_moves}};
    make_room(1);
    add(layer.front());
    for (int length = 1; length <= longest; ++length) {
      std::vector<Reached> next = children_of(layer);
      make_room(next.size());
      layer.clear();
      for (std::size_t i = 0; i < next.size(); ++i) {
        constexpr std::size_t ahead = 16;
        if (i + ahead < next.size()) index_.prefetch(mix(next[i + ahead].hash));
        if (add(next[i])) {
          layer.push_back(next[i]);
        } else {
          duplicates.push_back(next[i].moves);
        }
      }
    }
    return duplicates;
  }

 private:
  struct Reached {
    std::uint32_t hash;  ///< Of the state.
    MoveSequence moves;
  };

  /// A layer is in order, so its states are reached in turn by undoing and making a few moves.
  std::vector<Reached> children_of(const std::vector<Reached>& layer) {
    std::vector<Reached> children;
    children.reserve(3 * layer.size() + 1);
    for (const Reached parent : layer) {
      const MoveSequence moves = parent.moves;
      go_to(moves);
      const auto last = static_cast<Action>(moves & 3U);
      const std::size_t first = children.size();
      for_each_action(*problem_, state_, [&](Action action, auto) {
        if (moves != no_moves && undoes(*problem_, action, &last)) return;
        const auto change = static_cast<std::uint32_t>(problem_->hash_change(state_, action));
        children.push_back({parent.hash + change, moves << 2 | static_cast<std::uint32_t>(action)});
      });
      std::sort(children.begin() + static_cast<std::ptrdiff_t>(first), children.end(),
                [](Reached a, Reached b) { return a.moves < b.moves; });
    }
    return children;
  }

  void go_to(MoveSequence moves) {
    const int length = length_of(moves);
    for (; at_ != moves >> 2 * (length - length_of(at_)); at_ >>= 2) {
      problem_->undo(state_, static_cast<Action>(at_ & 3U));
    }
    for (int index = length_of(at_); index < length; ++index) {
      problem_->apply(state_, static_cast<Action>(move_at(moves, index)));
    }
    at_ = moves;
  }

  /// False if its state was reached before. Whole states decide that, not their hashes.
  bool add(Reached reached) {
    const std::uint64_t hash = mix(reached.hash);
    const auto found = index_.find(hash, [&](NodeId id) {
      return seen_[id].hash == reached.hash && lead_alike(seen_[id].moves, reached.moves);
    });
    if (found.id != no_node) return false;
    index_.put(found.place, hash, static_cast<NodeId>(seen_.size()));
    seen_.push_back(reached);
    return true;
  }

  bool lead_alike(MoveSequence earlier, MoveSequence later) {
    go_to(later);
    other_ = start_;
    for (int index = 0; index < length_of(earlier); ++index) {
      problem_->apply(other_, static_cast<Action>(move_at(earlier, index)));
    }
    return other_ == state_;
  }

  void make_room(std::size_t more) {
    const std::size_t size = std::bit_ceil((seen_.size() + more) * 3 / 2 + 1);
    if (size <= index_.slot_count()) return;
    index_ = HashIndex(Allocation(Block::zeroed(size * sizeof(HashIndex::Slot))), size);
    for (NodeId id = 0; id < seen_.size(); ++id) index_.add(mix(seen_[id].hash), id);
  }

  const P* problem_;
  State start_;
  State state_;  // After the moves `at_`.
  State other_;
  MoveSequence at_ = no_moves;
  std::vector<Reached> seen_;
  HashIndex index_;
};

/// A path is known by the edge of the automaton that its last move took. An edge's entry is
///
///   bits 0-3    the moves that may follow
///   bits 4-31   the edge that move 0 takes next; those of the other moves follow it
class MoveAutomaton {
 public:
  static constexpr int moves = 4;
  static constexpr std::uint32_t pruned = 0;  ///< No move may follow this edge.
  static constexpr int illegal = -1;

  /// One context: the context after each move, and what `DuplicateFinder` found from it.
  struct Context {
    std::array<int, moves> after{illegal, illegal, illegal, illegal};
    std::vector<MoveSequence> duplicates;
  };

  explicit MoveAutomaton(std::span<const Context> contexts) {
    // The first states are never entered. Their edges are `pruned`, and a start for each context.
    const std::size_t unused = contexts.size() / moves + 1;
    first_root_ = static_cast<std::uint32_t>(unused);
    next_.resize(moves * (unused + contexts.size()));
    for (std::size_t context = 0; context < contexts.size(); ++context) {
      next_[start(static_cast<int>(context))] = root(context);
      for (const MoveSequence sequence : contexts[context].duplicates) {
        if (!ends_in_a_duplicate(contexts, context, sequence)) insert(root(context), sequence);
      }
    }
    complete(contexts);
    entries_.reserve(next_.size());
    for (const std::uint32_t state : next_) entries_.push_back(entry_for(state));
    next_ = std::vector<std::uint32_t>();
  }

  /// The edge before any move.
  [[nodiscard]] static std::uint32_t start(int context) {
    return static_cast<std::uint32_t>(context + 1);
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t edge, std::uint32_t move) const {
    return (entries_[edge] >> move & 1U) != 0 ? (entries_[edge] >> moves) + move : pruned;
  }
  [[nodiscard]] const std::uint32_t* table() const { return entries_.data(); }
  [[nodiscard]] std::size_t bytes() const { return entries_.size() * sizeof(std::uint32_t); }

 private:
  /// While it is a trie, 0 stands for no child, and this for the end of a duplicate.
  static constexpr std::uint32_t end_mark = ~std::uint32_t{0};

  /// The state in which no move of a duplicate has been made yet.
  [[nodiscard]] std::uint32_t root(std::size_t context) const {
    return first_root_ + static_cast<std::uint32_t>(context);
  }

  [[nodiscard]] std::uint32_t entry_for(std::uint32_t state) const {
    if (state == pruned) return 0;
    std::uint32_t entry = moves * state << moves;
    for (std::uint32_t move = 0; move < moves; ++move) {
      if (next_[moves * state + move] != pruned) entry |= 1U << move;
    }
    return entry;
  }

  /// Then the automaton needs only the shorter one.
  static bool ends_in_a_duplicate(std::span<const Context> contexts, std::size_t context,
                                  MoveSequence sequence) {
    const auto second = static_cast<std::size_t>(contexts[context].after[move_at(sequence, 0)]);
    const MoveSequence top = no_moves << 2 * (length_of(sequence) - 1);
    const auto& known = contexts[second].duplicates;
    return std::binary_search(known.begin(), known.end(), top | (sequence & (top - 1)));
  }

  void insert(std::uint32_t state, MoveSequence sequence) {
    for (int index = 0; index + 1 < length_of(sequence); ++index) {
      const std::size_t edge = std::size_t{moves} * state + move_at(sequence, index);
      if (next_[edge] == 0) {
        next_[edge] = static_cast<std::uint32_t>(next_.size() / moves);
        next_.resize(next_.size() + moves);
      }
      state = next_[edge];
    }
    next_[std::size_t{moves} * state + (sequence & 3U)] = end_mark;
  }

  /// Makes the trie an automaton, shortest prefixes first: a move that leaves the trie leads where
  /// it does from the longest suffix that is in it.
  void complete(std::span<const Context> contexts) {
    std::deque<std::pair<std::uint32_t, std::uint32_t>> queue;  // A state and that suffix.
    const auto settle = [&](std::uint32_t state, std::uint32_t move, std::uint32_t by_suffix) {
      std::uint32_t& edge = next_[std::size_t{moves} * state + move];
      if (edge != 0 && edge != end_mark) queue.emplace_back(edge, by_suffix);
      if (edge == 0) edge = by_suffix;
      if (edge == end_mark) edge = pruned;
    };
    for (std::size_t context = 0; context < contexts.size(); ++context) {
      for (std::uint32_t move = 0; move < moves; ++move) {
        const int after = contexts[context].after[move];
        settle(root(context), move,
               after == illegal ? pruned : root(static_cast<std::size_t>(after)));
      }
    }
    for (; !queue.empty(); queue.pop_front()) {
      const auto [state, suffix] = queue.front();
      for (std::uint32_t move = 0; move < moves; ++move) {
        settle(state, move, next_[std::size_t{moves} * suffix + move]);
      }
    }
  }

  std::uint32_t first_root_ = 0;
  std::vector<std::uint32_t> next_;  // While it is built: the state that each edge leads to.
  std::vector<std::uint32_t> entries_;
};

}  // namespace wend::detail
