#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/core/ranking.hpp"
#include "wend/tiles/board.hpp"
#include "wend/tiles/legal_moves.hpp"

namespace wend::detail {

/// The puzzle on any shape of a few cells, for breadth-first search. The blank may have any number.
struct TinyPuzzle {
  /// Four bits for the number in each cell, and the blank's cell in the highest four.
  using State = std::uint64_t;
  using Action = tiles::Move;
  using Cost = int;

  template <class NumberAt>
  static State state_of(tiles::Shape shape, int blank, const NumberAt& number_at) {
    State state = static_cast<State>(blank) << blank_at;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      state |= static_cast<State>(number_at(cell)) << 4 * cell;
    }
    return state;
  }
  static State state_of(const tiles::Board<>& board) {
    return state_of(board.shape(), board.blank(), [&](int cell) { return board[cell]; });
  }

  [[nodiscard]] bool is_goal(State state) const { return state == goal; }
  template <class Add>
  void actions(State state, Add&& add) const {
    for (const tiles::Move move : legal_moves(shape, blank_of(state), nullptr)) add(move);
  }
  void apply(State& state, Action move) const {
    const int to = blank_of(state);
    const int from = to + blank_step(shape, move);
    const State swap = (state >> 4 * from ^ state >> 4 * to) & 15;
    state ^= swap << 4 * from ^ swap << 4 * to ^ static_cast<State>(from ^ to) << blank_at;
  }
  void undo(State& state, Action move) const { apply(state, inverse(move)); }
  [[nodiscard]] static Action inverse(Action move) { return tiles::inverse(move); }

  [[nodiscard]] std::size_t rank(State state) const {
    const auto number_at = [&](std::size_t cell) { return state >> 4 * cell & 15; };
    return static_cast<std::size_t>(rank_permutation(std::size_t(shape.cells()), number_at));
  }
  [[nodiscard]] std::size_t state_count() const {
    return static_cast<std::size_t>(permutation_count(std::size_t(shape.cells())));
  }

  tiles::Shape shape;
  State goal = ~State{0};  ///< By default, none.

 private:
  static constexpr int blank_at = 60;

  static int blank_of(State state) { return static_cast<int>(state >> blank_at); }
};

}  // namespace wend::detail
