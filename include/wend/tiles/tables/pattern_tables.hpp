// Additive pattern databases (Korf and Felner, 2002), for boards of up to 25 cells. The tiles are
// split into groups, and a group's table has the fewest moves of its own tiles that bring them
// home. The estimate is the sum, or that of the mirrored board if it is greater. Admissible and
// consistent.
//
//   wend::tiles::Puzzle<4> puzzle;
//   wend::tiles::PatternTables tables(puzzle.goal());
//   auto result = wend::solve(puzzle, board, wend::IdaStar{tables, 0});
#pragma once

#include "wend/system/hide_macros.inc"

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "wend/system/error.hpp"
#include "wend/tiles/puzzle.hpp"
#include "wend/tiles/tables/load.hpp"
#include "wend/tiles/tables/options.hpp"
#include "wend/tiles/tables/table_set.hpp"
#include "wend/tiles/tables/table_stack.hpp"

namespace wend::detail {
struct TableAccess;
}

namespace wend::tiles {

/// Copies share the tables, and any number of threads may use them.
class PatternTables {
 public:
  /// Loads the tables from the cache, or builds and stores them. Throws `Error` if the board has
  /// more than 25 cells, if they would pass the memory limit, or if asked to stop.
  explicit PatternTables(const Board<>& goal, TableSize size = TableSize::small,
                         const TableOptions& options = {})
      : PatternTables(
            detail::pattern::load_tables(goal, detail::pattern::map_goal(goal, size), options),
            options.simd) {}

  /// Also throws `Error` unless each tile is in exactly one group, of at most eight.
  PatternTables(const Board<>& goal, const Partition& partition, const TableOptions& options = {})
      : PatternTables(
            detail::pattern::load_tables(goal, detail::pattern::map_goal(goal, partition), options),
            options.simd) {}

  /// The memory that the tables take.
  [[nodiscard]] std::uint64_t bytes() const { return set_->layout().bytes(); }

  /// Where they are cached; empty if there is no cache folder.
  [[nodiscard]] const std::string& path() const { return set_->path(); }

  /// Takes some microseconds. IDA* avoids it, through `stack`.
  template <int W, int H>
  int operator()(const Board<W, H>& board) const {
    if (board.shape() != set_->goal().shape()) {
      throw Error("the tables are for " + to_string(set_->goal().shape()) + " but the board is " +
                  to_string(board.shape()));
    }
    return set_->node(board).estimate();
  }

  template <int W, int H>
  [[nodiscard]] int after(const Board<W, H>& board, Move move, std::int64_t estimate) const {
    return set_->after(board, move, static_cast<int>(estimate));
  }

  /// Throws `Error` if the puzzle has another goal.
  template <int W, int H>
  [[nodiscard]] auto stack(const Puzzle<W, H>& puzzle) const {
    if (Board<>(puzzle.goal()) != set_->goal()) throw Error("the tables are for another goal");
    return detail::pattern::TableStack<Board<W, H>, typename Puzzle<W, H>::Cost>(*set_, simd_);
  }

 private:
  friend detail::TableAccess;

  PatternTables(std::shared_ptr<const detail::TableSet> set, Simd simd)
      : set_(std::move(set)), simd_(simd) {
    if (!set_) throw Error("the build of the tables was cancelled");
  }

  std::shared_ptr<const detail::TableSet> set_;
  Simd simd_;
};

/// The partitions that a `Solver` compares with that of its large tables, once its proofs are long
/// enough. Only 5x5 boards have any.
inline std::vector<Partition> further_partitions(const Board<>& goal) {
  std::vector<Partition> partitions;
  for (const auto& mapping : detail::pattern::further_mappings(goal)) {
    partitions.push_back(detail::pattern::partition_of(goal, mapping));
  }
  return partitions;
}

}  // namespace wend::tiles

namespace wend::detail {

/// For the solver and its beams, which share the tables' insides.
struct TableAccess {
  static const std::shared_ptr<const TableSet>& set(const tiles::PatternTables& tables) {
    return tables.set_;
  }
  static tiles::Simd simd(const tiles::PatternTables& tables) { return tables.simd_; }
  static tiles::PatternTables wrap(std::shared_ptr<const TableSet> set, tiles::Simd simd) {
    return {std::move(set), simd};
  }
};

}  // namespace wend::detail

#include "wend/system/restore_macros.inc"
