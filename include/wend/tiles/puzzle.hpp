#pragma once

#include "wend/system/hide_macros.inc"

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "wend/core/concepts.hpp"
#include "wend/core/random.hpp"
#include "wend/core/ranking.hpp"
#include "wend/system/error.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/goal.hpp"
#include "wend/tiles/legal_moves.hpp"
#include "wend/tiles/packing.hpp"
#include "wend/tiles/solvable.hpp"

namespace wend::tiles {

/// The sliding-tile puzzle as a problem for `solve`.
template <int W = dynamic, int H = W>
class Puzzle {
 public:
  using State = Board<W, H>;
  using Action = Move;
  /// Distances on the largest boards pass 32 bits.
  using Cost = std::conditional_t<W == dynamic, std::int64_t, int>;

  explicit Puzzle(const Goal& goal = {})
    requires(W != dynamic)
      : Puzzle(Shape{W, H}, goal) {}
  explicit Puzzle(Shape shape, const Goal& goal = {}) : goal_(goal.board(shape)) {}

  [[nodiscard]] const State& goal() const { return goal_; }
  [[nodiscard]] bool is_goal(const State& board) const { return board == goal_; }

  /// Throws `Error` for a board of another shape.
  [[nodiscard]] bool is_solvable(const State& board) const {
    if (board.shape() != goal_.shape()) {
      throw Error("the goal is " + to_string(goal_.shape()) + " but the board is " +
                  to_string(board.shape()));
    }
    return tiles::is_solvable(board, goal_);
  }

  template <class Add>
  void actions(const State& board, Add&& add) const {
    // Written out, so that each call sees a constant move.
    const int blank = board.blank();
    if (detail::is_legal(board.shape(), blank, Move::up)) add(Move::up);
    if (detail::is_legal(board.shape(), blank, Move::down)) add(Move::down);
    if (detail::is_legal(board.shape(), blank, Move::left)) add(Move::left);
    if (detail::is_legal(board.shape(), blank, Move::right)) add(Move::right);
  }
  void apply(State& board, Move move) const { board.move(move); }
  void undo(State& board, Move move) const { board.move(tiles::inverse(move)); }
  [[nodiscard]] Move inverse(Move move) const { return tiles::inverse(move); }

  /// For the random walk: the legal moves, but for the one that undoes `last` unless that is null.
  [[nodiscard]] std::span<const Move> onward_actions(const State& board, const Move* last) const {
    return detail::legal_moves(board.shape(), board.blank(), last);
  }
  /// For the random walk. The hash is the sum of each tile's key times its cell.
  [[nodiscard]] std::uint64_t hash_change(const State& board, Move move) const {
    const int step = detail::blank_step(board.shape(), move);
    const std::uint64_t key = detail::mix(static_cast<std::uint64_t>(board[board.blank() + step]));
    return key * static_cast<std::uint64_t>(-step);
  }

  [[nodiscard]] auto pack(const State& board) const
    requires(detail::packs(W* H))
  {
    return detail::pack_board(board);
  }
  template <class Packed>
    requires(detail::packs(W* H))
  [[nodiscard]] State unpack(const Packed& packed) const {
    return detail::unpack_board<W, H>(packed);
  }

  [[nodiscard]] std::uint64_t rank(const State& board) const
    requires(detail::ranks(W* H))
  {
    const auto tile_at = [&](std::size_t cell) { return board.tiles()[cell]; };
    return detail::ranking::rank_by_counting(std::size_t{W} * H, tile_at).first;
  }
  [[nodiscard]] std::uint64_t state_count() const
    requires(detail::ranks(W* H))
  {
    return permutation_count(std::size_t{W} * H);
  }

 private:
  State goal_;
};

}  // namespace wend::tiles

#include "wend/system/restore_macros.inc"
