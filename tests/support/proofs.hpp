// What the tests of checkpoints, ranks and MPI share.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "wend/core/solve.hpp"
#include "wend/strategies/long_proof.hpp"
#include "wend/tiles/heuristics/manhattan.hpp"
#include "wend/tiles/jumble.hpp"

namespace wend_test {

/// A 15-puzzle, and the truth about it from a textbook recursion.
struct KnownProof {
  using Move = wend::tiles::Move;
  using Result = wend::ResultOf<wend::tiles::Puzzle<4>>;

  wend::tiles::Puzzle<4> puzzle;
  wend::tiles::Manhattan<4> manhattan{puzzle};
  wend::tiles::Board<4> board;
  std::vector<Move> solution;
  std::uint64_t generated = 0;  ///< In the iterations before the last.

  explicit KnownProof(std::uint64_t seed = 5, std::uint64_t moves = 90) {
    wend::Random random(seed);
    board = jumble(puzzle.goal(), moves, random);
    std::uint64_t count = 0;
    for (int bound = manhattan(board); !descend(board, bound, count); bound += 2) generated = count;
  }

  [[nodiscard]] int length() const { return static_cast<int>(solution.size()); }

  [[nodiscard]] Result find(const wend::LongProofOptions& options, wend::Limits limits = {}) const {
    return wend::solve(puzzle, board, Run{this, options, false}, std::move(limits));
  }
  /// Starts with the solution in hand, and so runs only iterations that it completes.
  [[nodiscard]] Result confirm(const wend::LongProofOptions& options,
                               wend::Limits limits = {}) const {
    return wend::solve(puzzle, board, Run{this, options, true}, std::move(limits));
  }

 private:
  struct Run {
    const KnownProof* known = nullptr;
    wend::LongProofOptions options;
    bool told = false;

    template <class Search>
    wend::Status search(Search& search) const {
      if (told) search.offer(known->solution, known->length());
      return wend::LongProof{known->manhattan, options}.search(search);
    }
  };

  bool descend(const wend::tiles::Board<4>& at, int room, std::uint64_t& count) {
    if (at == puzzle.goal()) return true;
    for (const Move move : wend::tiles::all_moves) {
      if (!at.can_move(move) || (!solution.empty() && solution.back() == inverse(move))) continue;
      auto child = at;
      child.move(move);
      ++count;
      solution.push_back(move);
      if (manhattan(child) < room && descend(child, room - 1, count)) return true;
      solution.pop_back();
    }
    return false;
  }
};

}  // namespace wend_test
