// Pattern tables as a long proof uses them: with an automaton that prunes duplicate paths, and with
// the partition that suits the board best.
//
// Both act only within subtrees. The split into subtrees keeps to the standard tables, so their
// numbers mean the same to every checkpoint and process, whatever each has chosen. That is sound
// because every choice is admissible, and no automaton prunes the first shortest solution.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "wend/core/shared_budget.hpp"
#include "wend/tiles/tables/move_automaton.hpp"
#include "wend/tiles/tables/pattern_tables.hpp"

namespace wend::detail::pattern {

/// An iteration is at least about so many times as large as the one before.
inline constexpr double iteration_growth = 5;

/// Knows the duplicates of up to `longest` moves, at most 15. A context is the blank's cell.
inline std::shared_ptr<const MoveAutomaton> make_automaton(tiles::Shape shape, int longest) {
  const tiles::Puzzle<> puzzle(shape);
  std::vector<int> tiles(static_cast<std::size_t>(shape.cells()));
  std::iota(tiles.begin(), tiles.end(), 0);
  std::vector<MoveAutomaton::Context> contexts;
  for (int blank = 0; blank < shape.cells(); ++blank) {
    MoveAutomaton::Context& context = contexts.emplace_back();
    for (const tiles::Move move : tiles::all_moves) {
      if (!is_legal(shape, blank, move)) continue;
      context.after[static_cast<std::size_t>(move)] = blank + blank_step(shape, move);
    }
    context.duplicates = DuplicateFinder(puzzle, tiles::Board<>(shape, tiles)).find(longest);
    std::rotate(tiles.rbegin(), tiles.rbegin() + 1, tiles.rend());
  }
  return std::make_shared<const MoveAutomaton>(contexts);
}

/// What a proof may use beside its standard tables.
struct ProofExtras {
  std::shared_ptr<const MoveAutomaton> automaton{};
  std::vector<std::shared_ptr<const TableSet>> partitions{};
};

/// What the subtrees are searched with.
struct SubtreeTables {
  std::shared_ptr<const TableSet> set;
  std::shared_ptr<const MoveAutomaton> automaton{};

  friend bool operator==(const SubtreeTables&, const SubtreeTables&) = default;
};

/// Splits on the standard tables, and searches on the chosen ones.
template <class Board, class Cost>
class ProofStack {
 public:
  ProofStack(const tiles::PatternTables& standard, const SubtreeTables& chosen)
      : simd_(TableAccess::simd(standard)),
        chosen_(&chosen),
        in_use_{TableAccess::set(standard)},
        standard_(*in_use_.set, simd_) {}

  void reset(const Board& start, std::span<const tiles::Move> moves, Cost bound) {
    if (in_use_ != *chosen_) {
      in_use_ = *chosen_;
      other_.emplace(*in_use_.set, simd_, in_use_.automaton.get());
    }
    standard_.reset(start, moves, bound);
    if (other_) other_->reset(start, moves, bound);
  }

  template <class Take>
  void children(const Take& take) const {
    standard_.children(take);
  }
  Advance<Cost> advance(std::uint64_t quota) { return searcher().advance(quota); }
  std::vector<tiles::Move> solution() { return searcher().solution(); }
  [[nodiscard]] std::size_t bytes() const {
    return standard_.bytes() + (other_ ? other_->bytes() : 0);
  }

 private:
  TableStack<Board, Cost>& searcher() { return other_ ? *other_ : standard_; }

  tiles::Simd simd_;
  const SubtreeTables* chosen_;
  SubtreeTables in_use_;
  TableStack<Board, Cost> standard_;
  std::optional<TableStack<Board, Cost>> other_;
};

/// A heuristic for one proof of one board.
class ProofTables : public tiles::PatternTables {
 public:
  explicit ProofTables(const tiles::PatternTables& standard)
      : PatternTables(standard), chosen_{TableAccess::set(standard)} {}

  template <int W, int H>
  [[nodiscard]] auto stack(const tiles::Puzzle<W, H>& /*puzzle*/) const {
    return ProofStack<tiles::Board<W, H>, typename tiles::Puzzle<W, H>::Cost>(*this, chosen_);
  }

  /// Call this and `use_best` only between iterations.
  void use(std::shared_ptr<const MoveAutomaton> automaton) const {
    chosen_.automaton = std::move(automaton);
  }

  /// Takes the partition, of these and the standard, that expands the fewest nodes in an early
  /// iteration: the first of at least `nodes` nodes, or else the last below `bound`.
  void use_best(std::vector<std::shared_ptr<const TableSet>> partitions,
                const tiles::Board<>& board, std::int64_t bound, std::uint64_t nodes,
                WorkerBudget& budget) const {
    partitions.push_back(TableAccess::set(*this));
    std::uint64_t fewest = 0;
    for (std::int64_t early = (*this)(board); early < bound && fewest < nodes; early += 2) {
      const auto last_best = chosen_.set;
      fewest = expanded(*last_best, board, early, Limits().max_expanded, budget);
      for (const auto& set : partitions) {
        const std::uint64_t count =
            set == last_best ? fewest : expanded(*set, board, early, fewest, budget);
        if (budget.stopped()) return;
        if (count < fewest) chosen_.set = set;
        fewest = std::min(fewest, count);
      }
    }
  }

  /// A rough guess at an iteration's size, from a millisecond of the early ones.
  [[nodiscard]] std::uint64_t likely_nodes(const tiles::Board<>& board, std::int64_t bound) const {
    constexpr std::uint64_t sample = 20'000;
    KernelSearch search(*chosen_.set, TableAccess::simd(*this));
    const TableNode start = chosen_.set->node(board);
    double nodes = 0;
    for (std::int64_t early = start.estimate(); early <= bound; early += 2) {
      if (nodes < sample) search.reset(start, {}, early);
      nodes = nodes < sample ? static_cast<double>(search.advance(2 * sample).expanded)
                             : nodes * iteration_growth;
    }
    return static_cast<std::uint64_t>(std::min(nodes, 1e18));
  }

 private:
  /// The nodes of one iteration, or `most` if it has more.
  std::uint64_t expanded(const TableSet& set, const tiles::Board<>& board, std::int64_t bound,
                         std::uint64_t most, WorkerBudget& budget) const {
    constexpr std::uint64_t batch = 16'384;
    KernelSearch search(set, TableAccess::simd(*this), chosen_.automaton.get());
    search.reset(set.node(board), {}, bound);
    std::uint64_t count = 0;
    for (std::uint64_t quota = 0;
         count < most && (quota = budget.request(1, std::min(batch, most - count))) > 0;) {
      const auto done = search.advance(quota);
      budget.count(done.expanded, done.generated);
      count += done.expanded;
      if (done.finished || done.found) break;
    }
    return count;
  }

  mutable SubtreeTables chosen_;  // The stacks read it, and it changes only while they are idle.
};

}  // namespace wend::detail::pattern
